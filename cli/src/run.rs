//! `hashlife run`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueHint;
use hashlife::{BigUint, Checkpoint, Loader, Pattern, Rect};

use crate::args::{LongRun, Output, Style, When, is_dash};
use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::summary::Watched;
use crate::watch::watch;
use crate::{console, numbers, signals, summary};

const EXAMPLES: &str = "\
Examples:
  hashlife run gosper-gun -n 1e9
  hashlife run 'bo$2bo$3o!' -n 2^100 --json
  hashlife run wires.rle -n 1e6 --rules my-rules -o out.mc
  hashlife run glider --until-alive 1e12,1e12,1,1 -n 1e15
  hashlife run gosper-gun --arrivals 110,98,4,4 -n 1000 --json
  hashlife run synthesis.rle --rewind 100 -o earlier.rle
  hashlife run big.rle -o big.mc.gz
  hashlife run big.rle -n 2^40 --checkpoint progress.mc -o end.mc";

/// Advance a pattern, or inspect or convert it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    when: When,

    #[command(flatten)]
    input: Input,

    /// Stop at the first generation with a live cell in this box; -n or --to is the limit
    #[arg(
        long,
        value_name = "X,Y,W,H",
        requires = "When",
        conflicts_with = "checkpoint"
    )]
    #[arg(value_parser = numbers::region, allow_hyphen_values = true)]
    until_alive: Option<Rect>,

    /// List each generation at which this box goes from empty to alive, up to -n or --to
    #[arg(long, value_name = "X,Y,W,H", requires = "When")]
    #[arg(conflicts_with_all = ["checkpoint", "until_alive"])]
    #[arg(value_parser = numbers::region, allow_hyphen_values = true)]
    arrivals: Option<Rect>,

    /// Make the result a two-state pattern of the cells in these states, such as 1,3,5
    #[arg(long, value_name = "STATES", value_delimiter = ',')]
    select: Option<Vec<u8>>,

    /// Also print the engine's counts of nodes, leaves, RESULT misses and collections
    #[arg(long)]
    counters: bool,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    style: Style,

    #[command(flatten)]
    changes: Changes,

    #[command(flatten)]
    long: LongRun,
}

const BEFORE: &str = "Before the run";

/// What is done to the pattern before it runs, in this order.
#[derive(clap::Args)]
struct Changes {
    /// Put a copy of this pattern at each live cell
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = BEFORE)]
    convolve: Option<PathBuf>,

    /// Put the tile ON for each live cell, and OFF for each dead one in the bounding box
    #[arg(long, num_args = 2, value_names = ["OFF", "ON"], action = clap::ArgAction::Set)]
    #[arg(requires = "pitch", value_hint = ValueHint::FilePath, help_heading = BEFORE)]
    metafy: Option<Vec<PathBuf>>,

    /// The distance from one tile to the next
    #[arg(long, value_name = "CELLS", requires = "metafy", help_heading = BEFORE)]
    #[arg(value_parser = numbers::small::<u32>, allow_hyphen_values = true)]
    pitch: Option<u32>,

    /// Surround the tiles with so many rings of OFF [default: 0]
    #[arg(long, value_name = "TILES", requires = "metafy", help_heading = BEFORE)]
    #[arg(value_parser = numbers::small::<u32>, allow_hyphen_values = true)]
    margin: Option<u32>,

    /// Move free spaceships and oscillators back by N generations
    #[arg(long, value_name = "N", help_heading = BEFORE)]
    #[arg(value_parser = numbers::count, allow_hyphen_values = true)]
    rewind: Option<BigUint>,
}

impl Changes {
    fn apply(&self, mut pattern: Pattern, input: &Input) -> Outcome<Pattern> {
        if let Some(other) = &self.convolve {
            let other = input.load_part(&pattern, other)?;
            pattern = watch("copying", |control| {
                pattern.with_control(control).convolve(&other)
            })?;
        }
        if let (Some([off, on]), Some(pitch)) = (self.metafy.as_deref(), self.pitch) {
            let (off, on) = (
                input.load_part(&pattern, off)?,
                input.load_part(&pattern, on)?,
            );
            let margin = self.margin.unwrap_or(0);
            let tiled = watch("tiling", |control| {
                pattern
                    .with_control(control)
                    .metafy(&off, &on, pitch, margin)
            })?;
            pattern = match input.has_rule() {
                true => tiled.with_rule(pattern.rule().clone())?,
                false => tiled,
            };
        }
        if let Some(generations) = &self.rewind {
            pattern = watch("rewinding", |control| {
                pattern.with_control(control).rewind(generations)
            })?;
        }
        Ok(pattern)
    }
}

pub fn main(args: Args) -> Outcome {
    args.check_files()?;
    args.long.start_timer()?;
    let start = args.changes.apply(args.load()?, &args.input)?;
    let chosen = |pattern: Pattern| match &args.select {
        Some(states) => pattern.select(states.iter().copied()),
        None => Ok(pattern),
    };
    match args.select {
        // Selecting from no cells finds a wrong state before the work starts.
        Some(_) => drop(chosen(start.crop(&Rect::new(0, 0, 0, 0))?)?),
        None => args.output.check_rule(start.rule())?,
    }
    let mut watched = None;
    let end = match (&args.until_alive, &args.arrivals, &args.long.checkpoint) {
        (Some(rect), ..) => {
            let limit = args.when.generations(&start)?;
            let arrival = watch("waiting", |control| {
                start.with_control(control).until_alive(rect, limit)
            })?;
            watched = Some(Watched::Reached(arrival.reached));
            arrival.pattern
        }
        (_, Some(rect), _) => {
            let limit = args.when.generations(&start)?;
            let arrivals = watch("watching", |control| {
                start.with_control(control).arrivals(rect, limit)
            })?;
            watched = Some(Watched::Arrivals(arrivals.generations));
            arrivals.pattern
        }
        (.., Some(path)) => {
            let generations = args.when.generations(&start)?;
            advance_saving(start, generations, path, args.long.checkpoint_every)?
        }
        (None, None, None) => args.when.advance(start)?,
    };
    let counters = args.counters.then(|| end.engine().counters());
    let end = chosen(end)?;
    signals::check()?;
    args.output.write(&end)?;
    if args.output.is_printed() {
        if let Some(Watched::Reached(false)) = watched {
            console::warn("no cell came alive in the box");
        }
        let fields = counters.iter().flat_map(summary::counter_fields);
        fields.for_each(|(label, count)| console::note(format_args!("{label}: {count}")));
        return Ok(());
    }
    summary::print(&end, watched.as_ref(), counters, &args.style)
}

fn advance_saving(
    start: Pattern,
    generations: BigUint,
    path: &Path,
    interval: Option<Duration>,
) -> Outcome<Pattern> {
    let target = Checkpoint::target(&start, generations)?;
    let mut run = Checkpoint::open(path, &start)?;
    // A large start would take memory from the run.
    drop(start);
    if let Some(interval) = interval {
        run = run.every(interval);
    }
    let name = path.display();
    let saved = |run: &Checkpoint| run.saved_generation().filter(|saved| *saved <= target);
    if let Some(generation) = saved(&run) {
        console::note(format_args!(
            "resuming from generation {generation} in {name}"
        ));
    }
    let (end, run) = watch("running", |control| {
        let mut run = run.with_control(control);
        (run.advance_to(&target), run)
    });
    let end = end
        .map_err(Failure::from)
        .and_then(|end| signals::check().map(|()| end));
    end.map_err(|failure| match saved(&run) {
        Some(generation) => failure.and(format_args!("generation {generation} is saved in {name}")),
        None => failure,
    })
}

impl Args {
    /// Where the rule's file has gone, a checkpoint has its table.
    fn load(&self) -> Outcome<Pattern> {
        self.input.load().or_else(|failure| {
            let checkpoint = self
                .long
                .checkpoint
                .as_ref()
                .filter(|_| !is_dash(&self.input.file));
            let saved = checkpoint.filter(|path| path.is_file()).and_then(|path| {
                let loader = Loader::new().engine(&self.input.limits.engine());
                Some(loader.load(path).ok()?.pattern.rule().clone())
            });
            match saved {
                Some(rule) => self.input.load_by(self.input.loader().spare_rule(rule)),
                None => Err(failure),
            }
        })
    }

    /// Finds what is wrong with the files to write before any time is spent on reading.
    fn check_files(&self) -> Outcome {
        self.output.check(&self.style)?;
        if self.arrivals.is_some() && self.output.is_printed() {
            return Err(Failure::usage(
                "--arrivals and the pattern cannot share standard output; name a file with --output",
            ));
        }
        let Some(checkpoint) = &self.long.checkpoint else {
            return Ok(());
        };
        self.long.check_apart_from(self.output.file())?;
        let input = &self.input.file;
        if !is_dash(input) && input.is_file() && self.long.is_checkpoint(input) {
            return Err(Failure::new(format_args!(
                "{} is not a checkpoint of this run but its input; --checkpoint needs a file of \
                 its own, and a run resumes when its command is repeated",
                checkpoint.display()
            )));
        }
        Ok(hashlife::format::check_writable(checkpoint)?)
    }
}
