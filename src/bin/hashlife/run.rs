//! `hashlife run`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueHint;
use hashlife::{BigUint, Checkpoint, Loader, Pattern, Rect};

use crate::args::{Input, Output, Style, When, is_dash};
use crate::failure::{Failure, Outcome};
use crate::watch::watch;
use crate::{console, numbers, signals, summary};

const LONG_RUNS: &str = "Long runs";

const EXAMPLES: &str = "\
Examples:
  hashlife run patterns/gosper.rle -n 1e9
  hashlife run 'bo$2bo$3o!' -n 2^100 --json
  hashlife run wires.rle -n 1e6 --rules my-rules -o out.mc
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

    /// Make the result a two-state pattern of the cells in these states, such as 1,3,5
    #[arg(long, value_name = "STATES", value_delimiter = ',')]
    select: Option<Vec<u8>>,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    style: Style,

    /// Save progress in this macrocell file, and resume from it if it exists
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = LONG_RUNS)]
    checkpoint: Option<PathBuf>,

    /// The time between checkpoints, such as 30s or 1h [default: 10m]
    #[arg(long, value_name = "TIME", requires = "checkpoint", help_heading = LONG_RUNS)]
    #[arg(value_parser = numbers::duration, allow_hyphen_values = true)]
    checkpoint_every: Option<Duration>,

    /// Stop after this time, as Ctrl-C would
    #[arg(long, value_name = "TIME", help_heading = LONG_RUNS)]
    #[arg(value_parser = numbers::duration, allow_hyphen_values = true)]
    timeout: Option<Duration>,
}

pub fn main(args: Args) -> Outcome {
    args.check_files()?;
    if let Some(time) = args.timeout {
        signals::stop_after(time)?;
    }
    let start = args.load()?;
    let chosen = |pattern: Pattern| match &args.select {
        Some(states) => pattern.select(states.iter().copied()),
        None => Ok(pattern),
    };
    match args.select {
        // Selecting from no cells finds a wrong state before the work starts.
        Some(_) => drop(chosen(start.crop(&Rect::new(0, 0, 0, 0))?)?),
        None => args.output.check_rule(start.rule())?,
    }
    let end = match &args.checkpoint {
        Some(path) => {
            let generations = args.when.generations(&start)?;
            advance_saving(start, generations, path, args.checkpoint_every)?
        }
        None => args.when.advance(start)?,
    };
    let end = chosen(end)?;
    signals::check()?;
    args.output.write(&end)?;
    if args.output.is_printed() {
        return Ok(());
    }
    summary::print(&end, &args.style)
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
    let end = watch("running", |control| run.advance_to_with(&target, control));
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
        let Some(checkpoint) = &self.checkpoint else {
            return Ok(());
        };
        let is_checkpoint = |path: &Path| {
            let [path, checkpoint] = [path, checkpoint]
                .map(|path| hashlife::destination(path).or_else(|| path.canonicalize().ok()));
            path.is_some() && path == checkpoint
        };
        if self.output.file().is_some_and(is_checkpoint) || is_dash(checkpoint) {
            return Err(Failure::usage("--checkpoint needs a file of its own"));
        }
        let input = &self.input.file;
        if !is_dash(input) && input.is_file() && is_checkpoint(input) {
            return Err(Failure::new(format_args!(
                "{} is not a checkpoint of this run but its input; --checkpoint needs a file of \
                 its own, and a run resumes when its command is repeated",
                checkpoint.display()
            )));
        }
        Ok(hashlife::check_writable(checkpoint)?)
    }
}
