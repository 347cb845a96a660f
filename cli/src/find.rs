//! `hashlife find`.

use std::path::PathBuf;

use clap::ValueHint;
use hashlife::analysis::Match;
use hashlife::{Finder, Pattern};

use crate::args::{Later, Style};
use crate::console;
use crate::failure::Outcome;
use crate::numbers::{self, grouped};
use crate::watch::watch;

const EXAMPLES: &str = "\
A match is the template advanced by its phase, then transformed, and then translated by x and y.

Examples:
  hashlife find machine.mc eater --any-orientation
  hashlife find r-pentomino -n 1103 glider --any-orientation --any-phase --json";

/// List where a template occurs in a pattern
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    later: Later,

    /// The pattern to look for, given in any way that FILE can be
    #[arg(value_hint = ValueHint::FilePath)]
    template: PathBuf,

    #[command(flatten)]
    likeness: Likeness,

    /// List no more matches than this; all are counted [default: 10,000]
    #[arg(long, value_name = "COUNT")]
    #[arg(value_parser = numbers::small::<usize>, allow_hyphen_values = true)]
    limit: Option<usize>,

    #[command(flatten)]
    style: Style,
}

/// What counts as a match.
#[derive(clap::Args, Default, PartialEq)]
pub struct Likeness {
    /// Match the template turned and flipped too
    #[arg(long)]
    any_orientation: bool,

    /// Match every phase of the template, which is then an oscillator or a spaceship
    #[arg(long)]
    any_phase: bool,

    /// The dead cells that a match needs around it; 0 finds it inside anything [default: 1]
    #[arg(long, value_name = "CELLS")]
    #[arg(value_parser = numbers::small::<u32>, allow_hyphen_values = true)]
    margin: Option<u32>,
}

impl Likeness {
    pub fn finder(&self, template: &Pattern) -> Finder {
        let finder = Finder::new(template)
            .any_orientation(self.any_orientation)
            .any_phase(self.any_phase);
        self.margin.into_iter().fold(finder, Finder::margin)
    }
}

pub fn main(args: Args) -> Outcome {
    let input = &args.later.input;
    input.check_apart_from([&args.template])?;
    let start = input.load()?;
    let finder = args
        .likeness
        .finder(&input.load_alike(&start, &args.template)?);
    let finder = args.limit.into_iter().fold(finder, Finder::limit);
    let pattern = args.later.advance(start)?;
    let found = watch("finding", |control| {
        finder.find(&pattern.with_control(control))
    })?;
    if args.style.json {
        return console::print_json(found);
    }
    let mut fields = vec![("matches", grouped(&found.count))];
    if found.count > found.matches.len().into() {
        fields.push((
            "listed",
            format!(
                "the first {}; --limit lists more",
                grouped(found.matches.len())
            ),
        ));
    }
    console::print_fields(&fields)?;
    let row = |found: &Match| {
        let Match {
            x,
            y,
            symmetry,
            phase,
            ..
        } = found;
        vec![
            format!("({x}, {y})"),
            symmetry.to_string(),
            format!("phase {phase}"),
        ]
    };
    console::print_table(None, found.matches.iter().map(row))
}
