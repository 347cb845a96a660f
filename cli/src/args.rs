//! Groups of arguments that subcommands share, each for `#[command(flatten)]`.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueHint};
use hashlife::{BigUint, Direct, Engine, Format, Lattice, Layers, Pattern, Rule};

use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::watch::watch;
use crate::{allocator, console, numbers, signals};

const LONG_RUNS: &str = "Long runs";

/// `-n` or `--to`.
#[derive(Args)]
pub struct When {
    /// Advance by N generations: 1000, 1,000,000, 1e9, 10^30 or 2^100 [default: 0]
    #[arg(short = 'n', long, value_name = "N")]
    #[arg(value_parser = numbers::count, allow_hyphen_values = true)]
    generations: Option<BigUint>,

    /// Advance to generation N, for a file that is already at some generation
    #[arg(long, value_name = "N", conflicts_with = "generations")]
    #[arg(value_parser = numbers::count, allow_hyphen_values = true)]
    to: Option<BigUint>,
}

impl When {
    /// The N of `-n`, or else 0.
    pub fn count(&self) -> BigUint {
        self.generations.clone().unwrap_or_default()
    }

    /// How many generations `start` has to go.
    pub fn generations(&self, start: &Pattern) -> Outcome<BigUint> {
        let now = start.generation();
        match &self.to {
            Some(target) if *target < now => Err(Failure::new(format_args!(
                "cannot go back to generation {target}: the pattern is already at {now}"
            ))),
            Some(target) => Ok(target - now),
            None => Ok(self.count()),
        }
    }

    /// Advances `start`, and lets go of it so that it takes no memory from what follows.
    pub fn advance(&self, start: Pattern) -> Outcome<Pattern> {
        let generations = self.generations(&start)?;
        Ok(watch("running", |control| {
            start.with_control(control).advance(generations)
        })?)
    }
}

/// [`Input`] and [`When`], for a subcommand that looks at a later generation.
#[derive(Args)]
pub struct Later {
    #[command(flatten)]
    when: When,

    #[command(flatten)]
    pub input: Input,
}

impl Later {
    pub fn load(&self) -> Outcome<Pattern> {
        self.advance(self.input.load()?)
    }

    pub fn advance(&self, start: Pattern) -> Outcome<Pattern> {
        self.when.advance(start)
    }
}

/// `--memory`, `--threads`, and how steps are taken.
#[derive(Args)]
pub struct Limits {
    /// The most memory to use, such as 512M or 2G [default: half of what is allowed]
    #[arg(long, value_name = "SIZE", help_heading = "Limits")]
    #[arg(value_parser = numbers::size, allow_hyphen_values = true)]
    pub memory: Option<usize>,

    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "COUNT", help_heading = "Limits")]
    #[arg(value_parser = numbers::small::<usize>, allow_hyphen_values = true)]
    pub threads: Option<usize>,

    /// Keep opposing streams of spaceships apart: auto, on or off. It changes no result
    #[arg(long, value_name = "WHEN", default_value_t, help_heading = "Limits")]
    pub layers: Layers,

    /// Step cells in place, without the memo: auto, on or off. It changes no result
    #[arg(long, value_name = "WHEN", default_value_t, help_heading = "Limits")]
    pub direct: Direct,

    /// Where the memo meets the pattern: auto, or cells and generations such as 30,15. It changes
    /// no result
    #[arg(long, value_name = "S,T", default_value_t, help_heading = "Limits")]
    #[arg(allow_hyphen_values = true)]
    pub lattice: Lattice,
}

impl Limits {
    /// An engine that lasts until the process ends, which is the quickest way to free it.
    pub fn engine(&self) -> Engine {
        let mut builder = Engine::builder()
            .threads(self.threads.unwrap_or(0))
            .layers(self.layers)
            .direct(self.direct)
            .lattice(self.lattice);
        if let Some(bytes) = self.memory {
            allocator::release_promptly();
            builder = builder.memory_limit(bytes);
        }
        let engine = builder.build();
        std::mem::forget(engine.clone());
        engine
    }
}

/// `--checkpoint`, `--checkpoint-every` and `--timeout`.
#[derive(Args)]
pub struct LongRun {
    /// Save progress in this file, and resume from it if it exists
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = LONG_RUNS)]
    pub checkpoint: Option<PathBuf>,

    /// The time between checkpoints, such as 30s or 1h [default: 10m]
    #[arg(long, value_name = "TIME", requires = "checkpoint", help_heading = LONG_RUNS)]
    #[arg(value_parser = numbers::duration, allow_hyphen_values = true)]
    pub checkpoint_every: Option<Duration>,

    /// Stop after this time, as Ctrl-C would
    #[arg(long, value_name = "TIME", help_heading = LONG_RUNS)]
    #[arg(value_parser = numbers::duration, allow_hyphen_values = true)]
    timeout: Option<Duration>,
}

impl LongRun {
    pub fn start_timer(&self) -> Outcome {
        self.timeout.map_or(Ok(()), signals::stop_after)
    }

    /// Whether `path` is the checkpoint, by any name.
    pub fn is_checkpoint(&self, path: &Path) -> bool {
        let find =
            |path: &Path| hashlife::format::destination(path).or_else(|| path.canonicalize().ok());
        find(path).is_some_and(|file| Some(file) == self.checkpoint.as_deref().and_then(find))
    }

    /// Fails if the checkpoint is `-`, or the file of the `output`.
    pub fn check_apart_from(&self, output: Option<&Path>) -> Outcome {
        let is_shared = output.is_some_and(|output| self.is_checkpoint(output));
        match is_shared || self.checkpoint.as_deref().is_some_and(is_dash) {
            true => Err(Failure::usage("--checkpoint needs a file of its own")),
            false => Ok(()),
        }
    }
}

/// `--json`.
#[derive(Args)]
pub struct Style {
    /// Print the result as one JSON object
    #[arg(long)]
    pub json: bool,
}

/// `--output` and `--format`, for a subcommand that makes a pattern.
#[derive(Args)]
pub struct Output {
    /// Save the pattern as .rle, .mc, .cells, .lif, .csv or .mcl, with .gz if wanted; `-` prints it
    #[arg(short, long, value_name = "OUT", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    /// Write rle, mc, cells, lif, csv or mcl, whatever the extension; without --output, print it
    #[arg(short, long)]
    format: Option<Format>,
}

impl Output {
    /// Makes it print the pattern, unless a file is named.
    pub fn print_by_default(&mut self) {
        self.output.get_or_insert_with(|| "-".into());
    }

    /// The file to save to, if there is one.
    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !is_dash(path))
    }

    /// Whether the pattern goes to standard output, so that nothing else may.
    pub fn is_printed(&self) -> bool {
        (self.output.as_deref()).map_or(self.format.is_some(), is_dash)
    }

    /// Finds out, before the work starts, whether its result can be written.
    pub fn check(&self, style: &Style) -> Outcome {
        if self.is_printed() && style.json {
            return Err(Failure::usage(
                "--json and the pattern cannot share standard output; name a file with --output",
            ));
        }
        if let Some(path) = self.file() {
            self.format_of(path)?;
            hashlife::format::check_writable(path)?;
        }
        Ok(())
    }

    /// Finds out, before the work starts, whether the format can hold a pattern of `rule`.
    pub fn check_rule(&self, rule: &Rule) -> Outcome {
        let format = self.file().map(|path| self.format_of(path)).transpose()?;
        Ok(format
            .or(self.format)
            .map_or(Ok(()), |format| format.check(rule))?)
    }

    /// Saves or prints the pattern, if either was asked for.
    pub fn write(&self, pattern: &Pattern) -> Outcome {
        if let Some(path) = self.file() {
            let format = self.format_of(path)?;
            match hashlife::format::destination(path) {
                Some(_) => watch("saving", |control| {
                    pattern.with_control(control).save_as(path, format)
                })?,
                // A pipe may block, and a signal must then end the process.
                None => pattern.save_as(path, format)?,
            }
        } else if self.is_printed() {
            let written = pattern.write(io::stdout().lock(), self.format.unwrap_or(Format::Rle));
            written.map_err(|error| match error.io_error() {
                Some(cause) => console::cannot_print(cause),
                None => error.into(),
            })?;
        }
        Ok(())
    }

    fn format_of(&self, path: &Path) -> Outcome<Format> {
        let format = self.format.map_or_else(|| Format::from_path(path), Ok);
        format.map_err(|error| Failure::usage(format_args!("{error}, or give --format")))
    }
}

pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// Finds out, before the work starts, whether a file with one of these extensions can be written.
pub fn check_output(path: &Path, extensions: &[&str]) -> Outcome {
    if let [others @ .., last] = extensions
        && !extensions.iter().any(|known| has_extension(path, known))
    {
        let (name, others) = (path.display(), others.join(", ."));
        return Err(Failure::usage(format_args!(
            "{name}: the extension must be .{others} or .{last}"
        )));
    }
    Ok(hashlife::format::check_writable(path)?)
}
