//! `hashlife run`.

use std::path::Path;
use std::time::Duration;

use hashlife::{BigUint, Checkpoint, Loader, Pattern, Rect};

use crate::args::{Input, LongRun, Output, Style, When, is_dash};
use crate::failure::{Failure, Outcome};
use crate::watch::watch;
use crate::{console, signals, summary};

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

    #[command(flatten)]
    long: LongRun,
}

pub fn main(args: Args) -> Outcome {
    args.check_files()?;
    args.long.start_timer()?;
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
    let end = match &args.long.checkpoint {
        Some(path) => {
            let generations = args.when.generations(&start)?;
            advance_saving(start, generations, path, args.long.checkpoint_every)?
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
        Ok(hashlife::check_writable(checkpoint)?)
    }
}
