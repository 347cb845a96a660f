//! `hashlife soups`.

use hashlife::{Rule, SoupCensus, SoupSearch};
use serde_json::{Map, Value, json};

use crate::args::{Limits, Style};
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
    #[arg(short, long, default_value_t)]
    rule: Rule,

    #[command(flatten)]
    patience: Patience,

    #[command(flatten)]
    style: Style,

    #[command(flatten)]
    limits: Limits,
}

pub fn main(args: Args) -> Outcome {
    let end = (args.first.checked_add(args.count))
        .ok_or_else(|| Failure::usage("--first plus --count must be below 2^64"))?;
    let limits = args.limits.engine();
    let search = SoupSearch::new(&args.seed)
        .rule(args.rule.clone())
        .budget(args.patience.budget())
        .threads(limits.threads())
        .memory_limit(limits.memory_limit());
    let found = watch("searching", |control| {
        search.run_partial(args.first..end, control)
    })?;
    let next = args.first + found.soups;
    let printed = if args.style.json {
        console::print_json(&args.to_json(&found, next))
    } else {
        args.print(&found)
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

impl Args {
    fn seed_of(&self, number: u64) -> String {
        format!("{}{number}", self.seed)
    }

    /// The seed for people to read. Unless it is a plain word it is labelled and quoted, so that
    /// it passes neither for a count nor for a command to the terminal.
    fn shown_seed(&self, number: u64) -> String {
        let seed = self.seed_of(number);
        let is_word = seed.starts_with(char::is_alphabetic)
            && (seed.chars()).all(|c| c.is_alphanumeric() || c.is_ascii_graphic());
        if is_word {
            seed
        } else {
            format!("seed {seed:?}")
        }
    }

    fn print(&self, found: &SoupCensus) -> Outcome {
        let mut fields = vec![
            ("soups", grouped(found.soups)),
            (
                "settled",
                grouped(found.soups - found.unsettled.len() as u64),
            ),
            ("objects", grouped(found.objects.values().sum::<u64>())),
        ];
        let fates: Vec<_> = (found.unsettled.iter())
            .map(|(&number, fate)| {
                let remark = found
                    .out_of_memory
                    .contains(&number)
                    .then_some(", out of memory");
                (
                    fate.to_string(),
                    self.shown_seed(number) + remark.unwrap_or(""),
                )
            })
            .collect();
        fields.extend(fates.iter().map(|(fate, seed)| (&**fate, seed.clone())));
        console::print_fields(&fields)?;
        print_objects(&found.objects, |apgcode| {
            Some(format!(
                "first in {}",
                self.shown_seed(found.samples[apgcode])
            ))
        })
    }

    fn to_json(&self, found: &SoupCensus, next: u64) -> Value {
        let samples: Map<_, _> = (found.samples.iter())
            .map(|(apgcode, &number)| (apgcode.clone(), self.seed_of(number).into()))
            .collect();
        let unsettled: Map<_, _> = (found.unsettled.iter())
            .map(|(&number, fate)| (self.seed_of(number), fate.to_string().into()))
            .collect();
        let out_of_memory: Vec<_> = (found.out_of_memory.iter())
            .map(|&number| self.seed_of(number))
            .collect();
        json!({
            "rule": self.rule.to_string(),
            "soups": found.soups,
            "objects": found.objects,
            "samples": samples,
            "unsettled": unsettled,
            "out_of_memory": out_of_memory,
            "next": next.to_string(),
        })
    }
}
