//! `hashlife soups`.

use hashlife::{Rule, SoupCensus, SoupSearch};
use serde_json::{Map, Value, json};

use crate::args::{Limits, Style};
use crate::census::print_objects;
use crate::failure::{Failure, Outcome};
use crate::identify::Patience;
use crate::numbers::grouped;
use crate::watch::watch;
use crate::{console, numbers};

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
        search.run_with(args.first..end, control)
    })?;
    if args.style.json {
        return console::print_json(&args.to_json(&found));
    }
    let mut fields = vec![
        ("soups", grouped(found.soups)),
        (
            "settled",
            grouped(found.soups - found.unsettled.len() as u64),
        ),
        ("objects", grouped(found.objects.values().sum::<u64>())),
    ];
    let fates: Vec<_> = (found.unsettled.iter())
        .map(|(&number, fate)| (fate.to_string(), args.seed_of(number)))
        .collect();
    fields.extend(fates.iter().map(|(fate, seed)| (&**fate, seed.clone())));
    console::print_fields(&fields)?;
    print_objects(&found.objects, |apgcode| {
        Some(format!("first in {}", args.seed_of(found.samples[apgcode])))
    })
}

impl Args {
    fn seed_of(&self, number: u64) -> String {
        format!("{}{number}", self.seed)
    }

    fn to_json(&self, found: &SoupCensus) -> Value {
        let samples: Map<_, _> = (found.samples.iter())
            .map(|(apgcode, &number)| (apgcode.clone(), self.seed_of(number).into()))
            .collect();
        let unsettled: Map<_, _> = (found.unsettled.iter())
            .map(|(&number, fate)| (self.seed_of(number), fate.to_string().into()))
            .collect();
        json!({
            "rule": self.rule.to_string(),
            "soups": found.soups,
            "objects": found.objects,
            "samples": samples,
            "unsettled": unsettled,
        })
    }
}
