//! `hashlife census`.

use hashlife::Inquiry;
use hashlife::analysis::Part;

use crate::args::Style;
use crate::failure::Outcome;
use crate::identify::Patience;
use crate::input::Input;
use crate::numbers::grouped;
use crate::watch::watch;
use crate::{console, each};

const EXAMPLES: &str = "\
Examples:
  hashlife census 'b2o$2o$bo!'
  hashlife census acorn --parts
  hashlife census methuselah.rle --budget 1e8 --json
  hashlife census collisions.txt --each";

/// Run a pattern until it has settled, and count the objects
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    patience: Patience,

    /// List each object with its place, and each glider with its lane and timing
    #[arg(long)]
    parts: bool,

    /// Print a line of JSON for each of the file's patterns
    #[arg(long)]
    each: bool,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    style: Style,
}

pub fn main(args: Args) -> Outcome {
    let inquiry = Inquiry::new()
        .budget(args.patience.budget())
        .parts(args.parts);
    if args.each {
        return each::print(
            &args.input,
            |batch, report| inquiry.census_each(batch, report),
            |census| census,
        );
    }
    let pattern = args.input.load_one()?;
    let census = watch("settling", |control| {
        inquiry.census(&pattern.with_control(control))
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
            ("gave up at", grouped(&census.generation)),
            ("population", grouped(&census.population)),
        ],
    });
    console::print_fields(&fields)?;
    let rows = census.commonest_first().into_iter();
    console::print_table(
        None,
        rows.map(|(apgcode, count)| object_row(apgcode, count)),
    )?;
    let title = format!("At generation {}:", grouped(&census.generation));
    console::print_table(Some(&title), census.parts.iter().flatten().map(part_row))
}

fn part_row(part: &Part) -> Vec<String> {
    let (bounds, period) = (&part.bounding_box, grouped(part.period));
    let gait = match (part.displacement, part.period) {
        ((0, 0), 1) => String::new(),
        ((0, 0), _) => format!("period {period}"),
        (shift, _) => format!("{shift:?} in {period}"),
    };
    let track = part.lane.iter().zip(&part.timing);
    vec![
        format!("({}, {})", bounds.x(), bounds.y()),
        format!("{} x {}", bounds.width(), bounds.height()),
        part.name.unwrap_or(&part.apgcode).into(),
        gait,
        track
            .map(|(lane, timing)| format!("lane {lane}, timing {timing}"))
            .collect(),
    ]
}

/// The count, the apgcode and any common name.
pub fn object_row(apgcode: &str, count: u64) -> Vec<String> {
    let name = hashlife::common_name(apgcode).unwrap_or_default();
    vec![grouped(count), apgcode.into(), name.into()]
}
