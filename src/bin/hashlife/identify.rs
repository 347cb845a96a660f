//! `hashlife identify`.

use hashlife::{Budget, Identity};

use crate::args::{Input, Style};
use crate::failure::Outcome;
use crate::numbers::grouped;
use crate::watch::watch;
use crate::{console, numbers};

const EXAMPLES: &str = "\
Examples:
  hashlife identify 'bo$2bo$3o!'
  hashlife identify loop.rle --budget 1e9 --json";

/// Find a pattern's period, displacement and apgcode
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

/// `--budget`, which `census` and `soups` have too.
#[derive(clap::Args)]
pub struct Patience {
    /// Give up after N generations [default: 2^20, or fewer if they are costly]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = numbers::small::<u64>, allow_hyphen_values = true)]
    budget: Option<u64>,
}

impl Patience {
    pub fn budget(&self) -> Budget {
        self.budget.map(Budget::generations).unwrap_or_default()
    }
}

pub fn main(args: Args) -> Outcome {
    let pattern = args.input.load()?;
    let identity = watch("identifying", |control| {
        pattern.identify_with(args.patience.budget(), control)
    })?;
    if args.style.json {
        console::print_json(identity)
    } else {
        console::print_fields(&to_fields(identity))
    }
}

fn to_fields(identity: Identity) -> Vec<(&'static str, String)> {
    let displacement = identity.displacement.filter(|&shift| shift != (0, 0));
    let no_repeat = || {
        let generations = grouped(identity.searched);
        format!("{generations} generations, without finding a repeat")
    };
    let fields = [
        ("kind", Some(identity.kind.to_string())),
        ("period", identity.period.map(grouped)),
        (
            "displacement",
            displacement.map(|shift| format!("{shift:?}")),
        ),
        ("searched", identity.period.is_none().then(no_repeat)),
        ("onset", identity.onset.map(grouped)),
        ("apgcode", identity.apgcode),
    ];
    (fields.into_iter())
        .filter_map(|(label, value)| Some((label, value?)))
        .collect()
}
