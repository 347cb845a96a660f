//! `hashlife run`.

use hashlife::BigUint;

use crate::args::{Input, Output, Style};
use crate::failure::{Failure, Outcome};
use crate::watch::watch;
use crate::{numbers, summary};

const EXAMPLES: &str = "\
Examples:
  hashlife run patterns/gosper.rle -n 1e9
  hashlife run 'bo$2bo$3o!' -n 2^100 --json
  hashlife run big.rle -o big.mc.gz";

/// Advance a pattern, or inspect or convert it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Advance by N generations: 1000, 1,000,000, 1e9, 10^30 or 2^100 [default: 0]
    #[arg(short = 'n', long, value_name = "N")]
    #[arg(value_parser = numbers::count, allow_hyphen_values = true)]
    generations: Option<BigUint>,

    /// Advance to generation N, for a file that is already at some generation
    #[arg(long, value_name = "N", conflicts_with = "generations")]
    #[arg(value_parser = numbers::count, allow_hyphen_values = true)]
    to: Option<BigUint>,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    style: Style,
}

pub fn main(args: Args) -> Outcome {
    args.output.check(&args.style)?;
    let start = args.input.load()?;
    let generations = args.generations_from(&start.generation())?;
    let end = watch("running", |control| {
        start.advance_with(generations, control)
    })?;
    args.output.write(&end)?;
    if args.output.is_printed() {
        return Ok(());
    }
    summary::print(&end, &args.style)
}

impl Args {
    fn generations_from(&self, now: &BigUint) -> Outcome<BigUint> {
        match &self.to {
            Some(target) if target < now => Err(Failure::new(format_args!(
                "cannot go back to generation {target}: the pattern is already at {now}"
            ))),
            Some(target) => Ok(target - now),
            None => Ok(self.generations.clone().unwrap_or_default()),
        }
    }
}
