//! `hashlife soups`.

use hashlife::{SoupCensus, SoupSearch};

use crate::args::{Limits, RuleFolders, Style};
use crate::census::print_objects;
use crate::failure::{Failure, Outcome};
use crate::identify::Patience;
use crate::numbers::grouped;
use crate::watch::watch;
use crate::{console, numbers, signals};

const EXAMPLES: &str = "\
Examples:
  hashlife soups --seed k_ --count 1e5
  hashlife soups --seed k_ --first 1e5 --count 1e5 --rule B36/S23 --json";

/// Take a census of many random 16x16 soups, made as Catagolue makes them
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

    /// The rule that the soups follow
    #[arg(short, long, default_value = "B3/S23")]
    rule: String,

    #[command(flatten)]
    folders: RuleFolders,

    #[command(flatten)]
    patience: Patience,

    #[command(flatten)]
    style: Style,

    #[command(flatten)]
    limits: Limits,
}

pub fn main(args: Args) -> Outcome {
    let numbers = SoupSearch::range(args.first, args.count)
        .map_err(|_| Failure::usage("--first plus --count must be below 2^64"))?;
    let end = numbers.end;
    let limits = args.limits.engine();
    let search = SoupSearch::new(&args.seed)
        .rule(args.folders.find(&args.rule)?)
        .budget(args.patience.budget())
        .threads(limits.threads())
        .layers(limits.layers())
        .memory_limit(limits.memory_limit());
    let found = watch("searching", |control| search.run_partial(numbers, control))?;
    let next = args.first + found.soups;
    let printed = if args.style.json {
        console::print_json(search.summary(args.first, &found))
    } else {
        print(&search, &found)
    };
    if !found.out_of_memory.is_empty() {
        console::warn(format_args!(
            "{} of the soups did not fit in memory; a larger --memory may settle them",
            grouped(found.out_of_memory.len())
        ));
    }
    match (next < end, printed) {
        (false, printed) => printed.and_then(|()| signals::check()),
        (true, Ok(())) => Err(Failure::interrupted(signals::reason()).and(format_args!(
            "go on with --first {next} --count {}",
            end - next
        ))),
        // As when Ctrl-C has also ended the program that reads the output.
        (true, Err(failure)) => Err(Failure::interrupted(signals::reason()).and(failure)),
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

fn print(search: &SoupSearch, found: &SoupCensus) -> Outcome {
    let settled = found.soups - found.unsettled.len() as u64;
    let mut fields = vec![
        ("soups", grouped(found.soups)),
        ("settled", grouped(settled)),
        ("objects", grouped(found.objects.values().sum::<u64>())),
    ];
    let fates: Vec<_> = (found.unsettled.iter())
        .map(|(&number, fate)| {
            let remark = (found.out_of_memory.contains(&number)).then_some(", out of memory");
            let seed = shown(search.seed(number));
            (fate.to_string(), seed + remark.unwrap_or(""))
        })
        .collect();
    fields.extend(fates.iter().map(|(fate, seed)| (&**fate, seed.clone())));
    console::print_fields(&fields)?;
    print_objects(&found.commonest_first(), |apgcode| {
        let seed = shown(search.seed(found.samples[apgcode]));
        Some(format!("first in {seed}"))
    })
}
