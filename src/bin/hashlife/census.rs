//! `hashlife census`.

use crate::args::{Input, Style};
use crate::console;
use crate::failure::Outcome;
use crate::identify::Patience;
use crate::numbers::grouped;
use crate::watch::watch;

const EXAMPLES: &str = "\
Examples:
  hashlife census 'b2o$2o$bo!'
  hashlife census methuselah.rle --budget 1e8 --json";

/// Run a pattern until it has settled, and count the objects
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    patience: Patience,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    style: Style,
}

pub fn main(args: Args) -> Outcome {
    let pattern = args.input.load()?;
    let census = watch("settling", |control| {
        pattern.census_with(args.patience.budget(), control)
    })?;
    if args.style.json {
        return console::print_json(census);
    }
    let mut fields = vec![("fate", census.fate.to_string())];
    fields.extend(match &census.settled_at {
        Some(generation) => [
            ("settled at", grouped(generation)),
            ("objects", grouped(census.objects.values().sum::<u64>())),
        ],
        None => [
            ("stopped at", grouped(&census.generation)),
            ("population", grouped(&census.population)),
        ],
    });
    console::print_fields(&fields)?;
    let rows = census.commonest_first().into_iter();
    console::print_table(
        None,
        rows.map(|(apgcode, count)| object_row(apgcode, count)),
    )
}

/// The count, the apgcode and any common name.
pub fn object_row(apgcode: &str, count: u64) -> Vec<String> {
    let name = hashlife::common_name(apgcode).unwrap_or_default();
    vec![grouped(count), apgcode.into(), name.into()]
}
