//! `hashlife edit`.

use std::path::PathBuf;

use clap::{ArgMatches, Command, FromArgMatches, ValueHint};
use hashlife::{BigInt, BigUint, Pattern, Rect, Symmetry};

use crate::args::{Output, Style};
use crate::failure::{Failure, Outcome};
use crate::find::Likeness;
use crate::input::Input;
use crate::watch::watch;
use crate::{numbers, signals, summary};

const EXAMPLES: &str = "\
Edits are made in the order given, and each may be repeated. Without --output the result is printed.

Examples:
  hashlife edit a.rle --transform rotate90 --translate 10,20 --union b.rle -o out.rle
  hashlife edit machine.mc --replace old.rle new.rle --any-orientation --any-phase -o out.mc
  hashlife edit glider --translate -9,-9 --union eater | hashlife census -";

/// Move, combine, crop and replace
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    style: Style,

    #[command(flatten)]
    edits: Edits,

    #[command(flatten, next_help_heading = "What --replace matches")]
    likeness: Likeness,
}

/// The edits, option by option.
#[derive(clap::Args)]
#[command(next_help_heading = "Edits")]
struct Options {
    /// Turn or flip about (0, 0): rotate90 (clockwise), rotate180, rotate270, flip_x, flip_y,
    /// transpose or anti_transpose
    #[arg(long, value_name = "SYMMETRY")]
    transform: Vec<Symmetry>,

    /// Move right and down
    #[arg(long, value_name = "DX,DY", value_parser = numbers::offset, allow_hyphen_values = true)]
    translate: Vec<(BigInt, BigInt)>,

    /// Keep only the cells in this box
    #[arg(long, value_name = "X,Y,W,H", value_parser = numbers::region, allow_hyphen_values = true)]
    crop: Vec<Rect>,

    /// Keep only the cells that are connected to this one
    #[arg(long, value_name = "X,Y", value_parser = numbers::offset, allow_hyphen_values = true)]
    component: Vec<(BigInt, BigInt)>,

    /// For --component, cells are connected if they are at most N columns and rows apart [default: 1]
    #[arg(long, value_name = "N", requires = "component")]
    reach: Option<u32>,

    /// Go on by N generations
    #[arg(long, value_name = "N", value_parser = numbers::count, allow_hyphen_values = true)]
    advance: Vec<BigUint>,

    /// Add the cells of this pattern
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    union: Vec<PathBuf>,

    /// Remove the cells of this pattern
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    difference: Vec<PathBuf>,

    /// Keep only the cells that this pattern has too
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    intersection: Vec<PathBuf>,

    /// Keep the cells that are in just one of the two
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    xor: Vec<PathBuf>,

    /// Put NEW wherever OLD occurs, moved as that was
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"], value_hint = ValueHint::FilePath)]
    replace: Vec<PathBuf>,
}

enum Edit {
    Transform(Symmetry),
    Translate((BigInt, BigInt)),
    Crop(Rect),
    Component((BigInt, BigInt), u32),
    Advance(BigUint),
    Combine(fn(Pattern, Pattern) -> hashlife::Result<Pattern>, PathBuf),
    Replace([PathBuf; 2]),
}

/// The same in the order of the command line.
struct Edits(Vec<Edit>);

impl FromArgMatches for Edits {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        use std::ops::{BitAnd, BitOr, BitXor, Sub};

        fn each<T>(values: Vec<T>, edit: impl Fn(T) -> Edit) -> Vec<Edit> {
            values.into_iter().map(edit).collect()
        }
        let given = Options::from_arg_matches(matches)?;
        let combine = |files, operation| each(files, |file| Edit::Combine(operation, file));
        let component = |cell| Edit::Component(cell, given.reach.unwrap_or(1));
        let lists = [
            ("transform", 1, each(given.transform, Edit::Transform)),
            ("translate", 1, each(given.translate, Edit::Translate)),
            ("crop", 1, each(given.crop, Edit::Crop)),
            ("component", 1, each(given.component, component)),
            ("advance", 1, each(given.advance, Edit::Advance)),
            ("union", 1, combine(given.union, BitOr::bitor)),
            ("difference", 1, combine(given.difference, Sub::sub)),
            (
                "intersection",
                1,
                combine(given.intersection, BitAnd::bitand),
            ),
            ("xor", 1, combine(given.xor, BitXor::bitxor)),
            (
                "replace",
                2,
                each(given.replace.as_chunks().0.into(), Edit::Replace),
            ),
        ];
        let mut edits = Vec::new();
        for (name, values, list) in lists {
            let places = matches.indices_of(name).into_iter().flatten();
            edits.extend(places.step_by(values).zip(list));
        }
        edits.sort_by_key(|&(place, _)| place);
        Ok(Self(edits.into_iter().map(|(_, edit)| edit).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|edits| *self = edits)
    }
}

impl clap::Args for Edits {
    fn augment_args(command: Command) -> Command {
        Options::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Options::augment_args_for_update(command)
    }
}

impl Edit {
    fn files(&self) -> &[PathBuf] {
        match self {
            Self::Combine(_, file) => std::slice::from_ref(file),
            Self::Replace(files) => files,
            _ => &[],
        }
    }

    fn apply(&self, pattern: Pattern, args: &Args) -> Outcome<Pattern> {
        let load = |file| args.input.load_alike(&pattern, file);
        Ok(match self {
            Self::Transform(symmetry) => pattern.transform(*symmetry)?,
            Self::Translate((dx, dy)) => pattern.translate(dx, dy)?,
            Self::Crop(rect) => pattern.crop(rect)?,
            Self::Component((x, y), reach) => pattern.component(x, y, *reach)?,
            Self::Advance(generations) => watch("running", |control| {
                pattern.with_control(control).advance(generations)
            })?,
            Self::Combine(operation, file) => operation(pattern.clone(), load(file)?)?,
            Self::Replace([old, new]) => {
                let (finder, new) = (args.likeness.finder(&load(old)?), load(new)?);
                watch("replacing", |control| {
                    finder.replace(&pattern.with_control(control), &new)
                })?
            }
        })
    }
}

pub fn main(mut args: Args) -> Outcome {
    args.output.print_by_default();
    args.output.check(&args.style)?;
    let edits = &args.edits.0;
    args.input
        .check_apart_from(edits.iter().flat_map(Edit::files))?;
    if args.likeness != Likeness::default()
        && !edits.iter().any(|edit| matches!(edit, Edit::Replace(_)))
    {
        return Err(Failure::usage(
            "--any-orientation, --any-phase and --margin need --replace",
        ));
    }
    let start = args.input.load()?;
    args.output.check_rule(start.rule())?;
    let end = (edits.iter()).try_fold(start, |pattern, edit| edit.apply(pattern, &args))?;
    signals::check()?;
    args.output.write(&end)?;
    match args.output.is_printed() {
        true => Ok(()),
        false => summary::print(&end, None, None, &args.style),
    }
}
