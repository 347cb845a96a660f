//! `hashlife soups`.

use std::path::PathBuf;

use clap::ValueHint;
use hashlife::SoupSearch;
use hashlife::search::{SoupCensus, SoupSymmetry};

use crate::args::{Limits, LongRun, Style, check_output};
use crate::census::object_row;
use crate::failure::{Failure, Outcome};
use crate::identify::Patience;
use crate::input::RuleFolders;
use crate::numbers::grouped;
use crate::watch::watch_soups;
use crate::{console, numbers, signals};

const EXAMPLES: &str = "\
Examples:
  hashlife soups --seed k_ --count 1e5
  hashlife soups --seed k_ --first 1e5 --count 1e5 --rule B36/S23 --json
  hashlife soups --seed k_ -n 1e9 --symmetry D8_1 --checkpoint search.json --timeout 8h
  hashlife census soup:D8_1/k_1234";

/// The text report lists no more of the soups that did not settle.
const MAX_UNSETTLED: usize = 20;

/// The headings of the text report, by the letter of an apgcode that tells its kind.
const KINDS: [(char, &str); 3] = [
    ('s', "still lifes"),
    ('p', "oscillators"),
    ('q', "spaceships"),
];

/// Take a census of many random soups, made as Catagolue makes them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The text that each seed begins with; the soup's number follows it
    #[arg(
        long,
        value_name = "PREFIX",
        default_value = "",
        hide_default_value = true
    )]
    seed: String,

    /// How many soups to run
    #[arg(short = 'n', long, value_name = "N", default_value = "1000")]
    #[arg(value_parser = numbers::small::<u64>, allow_hyphen_values = true)]
    count: u64,

    /// The number of the first soup
    #[arg(long, value_name = "N", default_value = "0")]
    #[arg(value_parser = numbers::small::<u64>, allow_hyphen_values = true)]
    first: u64,

    /// One of Catagolue's, such as C1, C2_4, D2_+1, D8_1 or 1x256
    #[arg(long, value_name = "NAME", default_value_t)]
    symmetry: SoupSymmetry,

    /// The rule that the soups follow
    #[arg(short, long, default_value = "B3/S23")]
    rule: String,

    #[command(flatten)]
    folders: RuleFolders,

    #[command(flatten)]
    patience: Patience,

    /// Give up on a soup that has more cells than this
    #[arg(long, value_name = "N", default_value_t = SoupSearch::DEFAULT_MAX_POPULATION)]
    #[arg(value_parser = numbers::small::<u64>, allow_hyphen_values = true)]
    max_population: u64,

    /// Draw the rarest objects in this .png or .svg file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    gallery: Option<PathBuf>,

    #[command(flatten)]
    style: Style,

    #[command(flatten)]
    long: LongRun,

    #[command(flatten)]
    limits: Limits,
}

pub fn main(args: Args) -> Outcome {
    let numbers = SoupSearch::range(args.first, args.count)
        .map_err(|_| Failure::usage("--first plus --count must be below 2^64"))?;
    args.long.check_apart_from(args.gallery.as_deref())?;
    if let Some(path) = &args.gallery {
        check_output(path, &["png", "svg"])?;
    }
    args.long.start_timer()?;
    let (search, end) = (args.search()?, numbers.end);
    let saved = search.tally(numbers.clone())?.found().soups;
    if let Some(path) = args.long.checkpoint.as_ref().filter(|_| saved > 0) {
        let (next, name) = (args.first + saved, path.display());
        console::note(format_args!("resuming from soup {next} in {name}"));
    }
    let outcome = watch_soups(saved, args.count, |control| {
        search.clone().with_control(control).run(numbers)
    });
    let found = match &outcome {
        Ok(found) => found,
        Err(error) => error.partial().ok_or_else(|| Failure::new(error))?,
    };
    let next = args.first + found.soups;
    let printed = if args.style.json {
        console::print_json(search.summary(args.first, found))
    } else {
        print(&search, found, args.max_population)
    };
    let drawn = (args.gallery.iter()).try_for_each(|path| found.save_gallery(path));
    if !found.out_of_memory.is_empty() {
        console::warn(format_args!(
            "{} of the soups did not fit in memory; a larger --memory may settle them",
            grouped(found.out_of_memory.len())
        ));
    }
    let shown = printed.and(drawn.map_err(Failure::from));
    let (stop, checkpoint) = match &outcome {
        Err(error) if error.kind() != hashlife::ErrorKind::Cancelled => (Failure::new(error), None),
        _ if next == end => return shown.and_then(|()| signals::check()),
        _ => (
            Failure::interrupted(signals::reason()),
            args.long.checkpoint.as_ref(),
        ),
    };
    Err(match (checkpoint, shown) {
        (Some(path), shown) => {
            let stop = stop.and(format_args!(
                "{} soups are saved in {}",
                found.soups,
                path.display()
            ));
            shown.err().into_iter().fold(stop, Failure::and)
        }
        (None, Ok(())) if next == end => stop,
        (None, Ok(())) => stop.and(format_args!(
            "go on with --first {next} --count {}",
            end - next
        )),
        // As when Ctrl-C has also ended the program that reads the output.
        (None, Err(failure)) => stop.and(failure),
    })
}

impl Args {
    fn search(&self) -> Outcome<SoupSearch> {
        let limits = self.limits.engine();
        let search = SoupSearch::new(&self.seed)
            .symmetry(self.symmetry)
            .rule(self.folders.find(&self.rule)?)
            .budget(self.patience.budget())
            .max_population(self.max_population)
            .threads(limits.threads())
            .layers(limits.layers())
            .direct(limits.direct())
            .lattice(limits.lattice())
            .memory_limit(limits.memory_limit());
        let search = (self.long.checkpoint.iter()).fold(search, SoupSearch::checkpoint);
        Ok((self.long.checkpoint_every.into_iter()).fold(search, SoupSearch::checkpoint_every))
    }
}

/// A seed for people to read. Unless it is a plain word it is labelled and quoted, so that it
/// passes neither for a count nor for a command to the terminal.
fn shown(seed: String) -> String {
    let is_word = seed.starts_with(char::is_alphabetic)
        && (seed.chars()).all(|c| c.is_alphanumeric() || c.is_ascii_graphic());
    if is_word {
        seed
    } else {
        format!("seed {seed:?}")
    }
}

fn print(search: &SoupSearch, found: &SoupCensus, max_population: u64) -> Outcome {
    let seed = |number: u64| shown(search.seed(number));
    console::print_fields(&overview(search, found, max_population))?;
    let objects = found.commonest_first();
    let row = |apgcode, count, first| {
        [
            object_row(apgcode, count),
            vec![format!("first in {}", seed(first))],
        ]
        .concat()
    };
    for (letter, title) in KINDS {
        let is_of_kind = |code: &str| {
            code.trim_start_matches("ov_")
                .trim_start_matches('x')
                .starts_with(letter)
        };
        let rows = objects.iter().filter(|(code, _)| is_of_kind(code));
        console::print_table(
            Some(title),
            rows.map(|&(code, count)| row(code, count, found.samples[code])),
        )?;
    }
    let growing = (found.growing.iter())
        .filter_map(|(name, numbers)| Some(row(name, numbers.len() as u64, *numbers.first()?)));
    console::print_table(Some("linear growth"), growing)?;
    let lifetimes = found.longest_lived.iter();
    let lifetimes = lifetimes.map(|(number, at)| vec![grouped(at), seed(*number)]);
    console::print_table(Some("longest-lived, in generations"), lifetimes)
}

/// The totals, and the unsettled soups that the tables do not account for.
fn overview(search: &SoupSearch, found: &SoupCensus, max_population: u64) -> Vec<(String, String)> {
    let settled = found.soups - found.unsettled.len() as u64;
    let mut fields = vec![
        ("soups".into(), grouped(found.soups)),
        ("settled".into(), grouped(settled)),
        (
            "objects".into(),
            grouped(found.objects.values().sum::<u64>()),
        ),
    ];
    if let Some(&first) = found.exploded.first() {
        let (count, most) = (grouped(found.exploded.len()), grouped(max_population));
        let first = shown(search.seed(first));
        let text = format!("{count} passed {most} cells, first {first}");
        let verdict = search
            .is_explosive(found)
            .then_some(": the rule is explosive");
        fields.push(("exploded".into(), text + verdict.unwrap_or("")));
    }
    let mut others = found.unsettled.iter().filter(|(number, _)| {
        !found.exploded.contains(number)
            && !found.growing.values().any(|named| named.contains(number))
    });
    fields.extend(others.by_ref().take(MAX_UNSETTLED).map(|(&number, fate)| {
        let remark = (found.out_of_memory.contains(&number)).then_some(", out of memory");
        (
            fate.to_string(),
            shown(search.seed(number)) + remark.unwrap_or(""),
        )
    }));
    if let more @ 1.. = others.count() {
        fields.push((
            String::new(),
            format!("and {} more, which --json lists", grouped(more)),
        ));
    }
    fields
}
