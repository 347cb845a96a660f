//! `hashlife names`.

use crate::args::Style;
use crate::console;
use crate::failure::Outcome;

/// List the well-known patterns that a name gives in place of a file
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    style: Style,
}

pub fn main(args: Args) -> Outcome {
    let names = hashlife::format::names();
    if args.style.json {
        return console::print_json(serde_json::json!({ "names": names }));
    }
    let width = names
        .iter()
        .map(|known| known.about.len())
        .max()
        .unwrap_or(0);
    let fields = names.iter().map(|known| {
        (
            known.name,
            format!("{:width$}  {}", known.about, known.credit),
        )
    });
    console::print_fields(&Vec::from_iter(fields))
}
