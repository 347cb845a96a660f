//! Where a pattern and its rule come from.

use std::io;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use hashlife::format::{Batch, Loaded, NamedPattern, is_typed_pattern};
use hashlife::{Engine, Loader, Pattern, Rule};

use crate::args::{Limits, is_dash};
use crate::console;
use crate::failure::{Failure, Outcome};

/// `FILE`, `--rule`, `--rules` and the [`Limits`].
#[derive(Args)]
pub struct Input {
    /// A pattern file, `-` for standard input, or one typed in place: acorn, 'bo$2bo$3o!', soup:C1/k_1
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: PathBuf,

    /// Use this rule instead of the file's: B36/S23, WireWorld, or B3/S23:T64,64 for a torus
    #[arg(short, long)]
    rule: Option<String>,

    #[command(flatten)]
    folders: RuleFolders,

    #[command(flatten)]
    pub limits: Limits,
}

impl Input {
    /// Reads the pattern into a new engine, and shows any warnings.
    pub fn load(&self) -> Outcome<Pattern> {
        self.load_by(self.loader())
    }

    /// As [`Self::load`], for a subcommand that has `--each` for a file of several patterns.
    pub fn load_one(&self) -> Outcome<Pattern> {
        let loaded = self.read(&self.file, &self.loader())?;
        match loaded.another_pattern {
            Some(line) => Err(Failure::new(format_args!(
                "line {line}: the input holds more than one pattern; --each answers for each of them"
            ))),
            None => Ok(warned(loaded)),
        }
    }

    pub fn loader(&self) -> Loader {
        self.loader_into(&self.limits.engine())
    }

    fn loader_into(&self, engine: &Engine) -> Loader {
        let loader = self.folders.loader().engine(engine);
        (self.rule.iter()).fold(loader, |loader, rule| loader.rule_named(rule))
    }

    /// As [`Self::load`], by a loader that comes from [`Self::loader`].
    pub fn load_by(&self, loader: Loader) -> Outcome<Pattern> {
        self.read(&self.file, &loader).map(warned)
    }

    /// Reads a part for `whole`, into its engine and on no grid.
    pub fn load_part(&self, whole: &Pattern, source: &Path) -> Outcome<Pattern> {
        let loader = self.loader_into(whole.engine()).without_grid();
        self.read(source, &loader).map(warned)
    }

    /// As [`Self::load_part`], where states are those of the rule of `whole`.
    pub fn load_alike(&self, whole: &Pattern, source: &Path) -> Outcome<Pattern> {
        if whole.rule().states() == 2 {
            return self.load_part(whole, source);
        }
        let loader = self.loader_into(whole.engine()).without_grid();
        self.read(source, &loader.rule(whole.rule().clone()))
            .map(warned)
    }

    /// Fails if standard input is to be read as more than one of the `FILE` and these.
    pub fn check_apart_from<'a>(&'a self, parts: impl IntoIterator<Item = &'a PathBuf>) -> Outcome {
        let all = parts.into_iter().chain([&self.file]);
        match all.filter(|source| is_dash(source)).count() {
            0 | 1 => Ok(()),
            _ => Err(Failure::usage(
                "only one pattern can come from standard input",
            )),
        }
    }

    /// Whether `--rule` is given.
    pub fn has_rule(&self) -> bool {
        self.rule.is_some()
    }

    fn read(&self, source: &Path, loader: &Loader) -> Outcome<Loaded> {
        read(source, loader).map_err(|(failure, may_be_rule)| match may_be_rule {
            true => self.blame_rule(failure, source, loader),
            false => failure,
        })
    }

    /// The rule may be in the file or beside it, so only after a failure is it known to be wrong.
    pub fn blame_rule(&self, failure: Failure, source: &Path, loader: &Loader) -> Failure {
        match self.rule.as_ref().map(|rule| loader.find_rule(rule)) {
            Some(Err(_)) if source.is_file() => Failure::usage(failure),
            Some(Err(error)) => bad_rule(error),
            _ => failure,
        }
    }

    /// The many patterns of the `FILE`.
    pub fn batch(&self, loader: &Loader) -> Outcome<Batch<'_>> {
        Ok(match Place::of(&self.file)? {
            Place::StandardInput => loader.read_each(io::stdin().lock()),
            Place::Typed(text) | Place::Named(text) => loader.read_each(text.as_bytes()),
            Place::File => loader.load_each(&self.file)?,
        })
    }
}

/// The pattern, once its warnings are shown.
fn warned(loaded: Loaded) -> Pattern {
    loaded.warnings.iter().for_each(console::warn);
    loaded.pattern
}

/// `--rules`.
#[derive(Args)]
pub struct RuleFolders {
    /// Look for .rule, .table and .tree files in this folder; may be repeated
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    rules: Vec<PathBuf>,
}

impl RuleFolders {
    fn loader(&self) -> Loader {
        self.rules.iter().fold(Loader::new(), Loader::rules)
    }

    /// The rule that `--rule` names, where there is no pattern file.
    pub fn find(&self, rule: &str) -> Outcome<Rule> {
        self.loader().find_rule(rule).map_err(bad_rule)
    }
}

/// A fault in a table is one of that file, and any other is one of the argument.
fn bad_rule(error: hashlife::Error) -> Failure {
    match error.line().is_some() || error.io_error().is_some() {
        true => error.into(),
        false => Failure::usage(format_args!("invalid value for '--rule <RULE>': {error}")),
    }
}

/// What a `FILE` stands for.
enum Place<'a> {
    StandardInput,
    Typed(&'a str),
    Named(&'a str),
    File,
}

impl<'a> Place<'a> {
    /// A file comes before anything that its name could also mean.
    fn of(source: &'a Path) -> Outcome<Self> {
        let text = source.to_str().unwrap_or_default();
        if is_dash(source) {
            Ok(Self::StandardInput)
        } else if is_typed_pattern(text) && !source.exists() {
            Ok(Self::Typed(text))
        } else if let Ok(false) = source.try_exists() {
            if NamedPattern::find(text).is_some() {
                return Ok(Self::Named(text));
            }
            let failure = Failure::new(format_args!("{}: no such file exists", source.display()));
            Err(match NamedPattern::nearest(text) {
                Some(near) => failure.and(format_args!("did you mean `{}`?", near.name)),
                None => failure,
            })
        } else if (source.is_dir() || !source.exists()) && NamedPattern::find(text).is_some() {
            Ok(Self::Named(text))
        } else {
            Ok(Self::File)
        }
    }
}

/// A failure comes with whether `--rule` may be its cause.
fn read(source: &Path, loader: &Loader) -> Result<Loaded, (Failure, bool)> {
    let (what, loaded) = match Place::of(source).map_err(|failure| (failure, true))? {
        Place::StandardInput => ("standard input: ", loader.read(io::stdin().lock())),
        Place::Typed(text) => ("the typed pattern: ", loader.parse(text)),
        Place::Named(name) => ("", loader.named(name)),
        Place::File => ("", loader.load(source)),
    };
    loaded.map_err(|error| {
        (
            Failure::new(format_args!("{what}{error}")),
            error.line().is_none(),
        )
    })
}
