//! The public ways to read a pattern.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::facts::Reading;
use super::lines::Lines;
use super::source::Source;
use super::{mistaken, read};
use crate::control::Control;
use crate::format::section;
use crate::format::soup::{self, SoupSymmetry};
use crate::rule::{DEFAULT_ROOM, RuleFile, Search};
use crate::sys::folder;
use crate::{Engine, Error, ErrorKind, Pattern, Result, Rule};

/// The full way to make a pattern: in a chosen engine, under another rule or a [`Control`], and with
/// the warnings that the short forms drop.
///
/// | Short form | Here | From |
/// |---|---|---|
/// | [`Pattern::load`] | [`load`](Self::load) | A file |
/// | [`str::parse`] | [`parse`](Self::parse), [`read`](Self::read) | Text or bytes, a stream |
/// | [`Pattern::named`] | [`named`](Self::named) | The name of a well-known pattern |
/// | [`Pattern::soup`] | [`soup`](Self::soup) | A seed |
/// | [`Pattern::from_cells`] | [`from_cells`](Self::from_cells) | Coordinates |
/// | [`Pattern::from_dense`], [`Pattern::from_states`] | [`from_states`](Self::from_states) | A byte for each cell |
///
/// The format is told from the content: RLE, macrocell, `.cells`, dblife and other pictures,
/// Life 1.05 and 1.06, MCell, an apgcode, a grid of 0 and 1, or a list of coordinates, gzipped or
/// not. In place of a text or of a missing file, `soup:SYMMETRY/SEED` is a [soup](SoupSymmetry).
///
/// ```
/// let loader = hashlife::Loader::new().rule_named("Life");
/// let loaded = loader.parse("x = 5, y = 1, rule = LifeHistory\n3A2B!")?;
/// assert_eq!(loaded.pattern, "3o!".parse()?);
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Loader {
    pub(crate) engine: Option<Engine>,
    rule: Option<Choice>,
    search: Search,
    without_grid: bool,
    pub(crate) symmetry: SoupSymmetry,
    is_saved_by_0_1: bool,
    pub(crate) control: Control,
}

/// The rule that takes the place of a file's.
#[derive(Clone, Debug)]
enum Choice {
    Rule(Rule),
    Named(String),
}

/// What a [`Loader`] has read.
///
/// ```
/// let loaded = hashlife::Loader::new().parse("x,y,colour\n5,7,red")?;
/// assert_eq!(loaded.warnings, ["the column `colour` is ignored"]);
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The pattern, with its rule, generation and notes.
    pub pattern: Pattern,
    /// What the user should be told about how the input was read, one line each.
    pub warnings: Vec<String>,
    /// The line of a further pattern in the text above or below an RLE. That text is kept as
    /// comments, and [`Loader::load_each`] reads every pattern.
    pub another_pattern: Option<u64>,
}

impl Loader {
    /// A loader that keeps each file's rule and gives each pattern a default engine.
    ///
    /// ```
    /// assert!(hashlife::Loader::new().parse("3o!").is_ok());
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads into this engine, within its memory limit.
    ///
    /// ```
    /// # use hashlife::{Engine, Loader};
    /// let engine = Engine::builder().memory_limit(64 << 20).build();
    /// let blinker = Loader::new().engine(&engine).parse("3o!")?.pattern;
    /// assert_eq!(blinker.engine().memory_limit(), 64 << 20);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn engine(mut self, engine: &Engine) -> Self {
        self.engine = Some(engine.clone());
        self
    }

    /// Uses this rule and its grid in place of the file's, which then need not be a known one.
    ///
    /// A two-state rule drops the marks of a History, Super or Investigator file.
    ///
    /// ```
    /// let loader = hashlife::Loader::new().rule("B36/S23".parse()?);
    /// let pattern = loader.parse("x = 3, y = 1, rule = MyRule\n3o!")?.pattern;
    /// assert_eq!(pattern.rule().to_string(), "B36/S23");
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn rule(mut self, rule: Rule) -> Self {
        self.rule = Some(Choice::Rule(rule));
        self
    }

    /// Like [`rule`](Self::rule), for a rule that is to be sought as a file's own would be.
    ///
    /// ```
    /// let wire = hashlife::Loader::new().rule_named("WireWorld").parse("BA2C!")?.pattern;
    /// assert_eq!(wire.state(3, 0), 3);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn rule_named(mut self, name: &str) -> Self {
        self.rule = Some(Choice::Named(name.into()));
        self
    }

    /// Adds a folder of `.rule`, `.table` and `.tree` files.
    ///
    /// A rule's name is sought in the pattern's own `@RULE` section, beside its file, in these
    /// folders, in those of `HASHLIFE_RULES`, among the built-in names, and last in an installed
    /// Golly's folder. It never leads outside them.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// let table = "n_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2";
    /// std::fs::write(folder.path().join("Ripen.table"), table)?;
    /// let loader = hashlife::Loader::new().rules(&folder);
    /// assert_eq!(loader.parse("x = 1, y = 1, rule = Ripen\nA!")?.pattern.advance(1)?.state(0, 0), 2);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn rules(mut self, folder: impl AsRef<Path>) -> Self {
        self.search.folders.push(folder.as_ref().into());
        self
    }

    /// Leaves out any bounded grid, so that a pattern is neither centred on it nor limited by it.
    /// That suits a part for another pattern, such as a tile, and a pattern that is to be cropped.
    ///
    /// ```
    /// let loader = hashlife::Loader::new().without_grid();
    /// assert_eq!(loader.parse("x = 9, y = 1, rule = B3/S23:T8,8\n9o!")?.pattern, "9o!".parse()?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn without_grid(mut self) -> Self {
        self.without_grid = true;
        self
    }

    /// Parses a rule, and seeks a name in this loader's folders too.
    ///
    /// ```
    /// assert_eq!(hashlife::Loader::new().rules("my-rules").find_rule("JvN29")?.states(), 29);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for parsing a [`Rule`].
    pub fn find_rule(&self, text: &str) -> Result<Rule> {
        self.search(None).parse(text)
    }

    /// Lets `rule` stand in if its name is found nowhere. So a pattern's own table needs no file when
    /// only its grid is to change.
    ///
    /// ```
    /// let table = "n_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2";
    /// let rule = hashlife::Loader::new().rule_file("Ripen.table", table.as_bytes())?.find_rule("Ripen")?;
    /// assert!(hashlife::Loader::new().spare_rule(rule).find_rule("Ripen:T8,8")?.grid().is_some());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn spare_rule(mut self, rule: Rule) -> Self {
        self.search.spare = Some(rule);
        self
    }

    /// Adds a `.rule`, `.table` or `.tree` file by its name and content, for a program that has
    /// no folder of them.
    ///
    /// ```
    /// let table = "n_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,2";
    /// let loader = hashlife::Loader::new().rule_file("Ripen.table", table.as_bytes())?;
    /// assert_eq!(loader.find_rule("Ripen")?.states(), 3);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the content cannot be read as such a file. Its table is checked when it is used.
    pub fn rule_file(mut self, name: &str, content: &[u8]) -> Result<Self> {
        let file = RuleFile::from_stream(name.as_ref(), content, self.search(None).room)?;
        self.search.given.push(file);
        Ok(self)
    }

    /// Where to look for the rule of a file in the folder `beside`.
    fn search(&self, beside: Option<PathBuf>) -> Search {
        let limit = self
            .engine
            .as_ref()
            .and_then(|engine| engine.machine.peek().known_limit());
        let mut search = self.search.clone();
        search.room = limit.map_or(DEFAULT_ROOM, |limit| DEFAULT_ROOM.min(limit / 2));
        search.folders.splice(..0, beside);
        search
    }

    pub(super) fn has_rule(&self) -> bool {
        self.rule.is_some()
    }

    /// The rule that takes the place of a file's, if one does.
    fn forced_rule(&self, search: &Search) -> Result<Option<Rule>> {
        let rule = self.rule.as_ref().map(|choice| match choice {
            Choice::Rule(rule) => Ok(rule.clone()),
            Choice::Named(name) => search.parse(name),
        });
        rule.transpose()
    }

    /// Makes a pattern that comes from no file, given its engine and its rule.
    pub(crate) fn make(
        &self,
        make: impl FnOnce(&Engine, Rule) -> Result<Pattern>,
    ) -> Result<Loaded> {
        let rule = self.forced_rule(&self.search(None))?.unwrap_or_default();
        let rule = if self.without_grid {
            rule.unbounded()
        } else {
            rule
        };
        let engine = self.engine.clone().unwrap_or_default();
        Ok(Loaded {
            pattern: (self.control.reporter()).part(0.0..1.0, |_| make(&engine, rule))?,
            warnings: Vec::new(),
            another_pattern: None,
        })
    }

    /// The same loader, watched by `control`. That covers reading, and the questions about a
    /// [`Batch`](crate::format::Batch). Only the start and the end are reported.
    ///
    /// ```
    /// let cancel = hashlife::Cancel::new();
    /// let control = hashlife::Control::new().cancel_on(&cancel);
    /// cancel.cancel();
    /// let error = hashlife::Loader::new().with_control(&control).parse("3o!").unwrap_err();
    /// assert_eq!(error.kind(), hashlife::ErrorKind::Cancelled);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn with_control(self, control: &Control) -> Self {
        let control = control.clone();
        Self { control, ..self }
    }

    /// Reads files as release 0.1 meant them. That matters under the few rules that it ran
    /// differently from Golly, and a warning tells of those. Checkpoints need no such call, since
    /// they name their version.
    ///
    /// ```
    /// let loaded = hashlife::Loader::new().saved_by_0_1().load("tests/fixtures/0.1/torus.mc")?;
    /// assert!(loaded.warnings.is_empty());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn saved_by_0_1(mut self) -> Self {
        self.is_saved_by_0_1 = true;
        self
    }

    /// Reads a file.
    ///
    /// # Errors
    ///
    /// As [`Pattern::load`].
    ///
    /// ```
    /// let loaded = hashlife::Loader::new().load("patterns/gosper.rle")?;
    /// assert_eq!(loaded.pattern.population(), 36_u8.into());
    /// assert!(loaded.warnings.is_empty());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Loaded> {
        let path = path.as_ref();
        match soup::typed(path.as_os_str().as_encoded_bytes()) {
            Some(soup) if !path.exists() => self.typed_soup(soup),
            _ => Ok(self.load_with_run_lines(path)?.0),
        }
    }

    /// Also gives what follows each of the [`RUN_LABELS`](crate::format::RUN_LABELS) in a checkpoint.
    pub(crate) fn load_with_run_lines(&self, path: &Path) -> Result<(Loaded, Vec<String>)> {
        (self.finish(Some(folder(path).into()), |engine| {
            Source::open(path, engine)
        }))
        .map_err(|error| error.within(path.display()))
    }

    /// Reads text or the bytes of a file.
    ///
    /// # Errors
    ///
    /// As [`Pattern::load`], except that there is no I/O to fail. The name of a well-known pattern
    /// or the path of a file is an error that says which call takes it.
    ///
    /// ```
    /// let glider = hashlife::Loader::new().parse(b"xq4_153")?.pattern;
    /// assert_eq!(glider.population(), 5_u8.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn parse(&self, content: impl AsRef<[u8]>) -> Result<Loaded> {
        let content = content.as_ref();
        match soup::typed(content) {
            Some(soup) => self.typed_soup(soup),
            None => match self.finish(None, |_| Ok(Source::Borrowed(content))) {
                Err(error) if error.kind() == ErrorKind::InvalidInput => {
                    Err(mistaken::advice(content).unwrap_or(error))
                }
                outcome => Ok(outcome?.0),
            },
        }
    }

    /// Reads a stream to its end. One longer than 8 MiB, or less under a tight memory limit, is
    /// copied to a temporary file first.
    ///
    /// # Errors
    ///
    /// As [`Pattern::load`].
    ///
    /// ```
    /// let stream = std::io::Cursor::new("3o!");
    /// assert_eq!(hashlife::Loader::new().read(stream)?.pattern.population(), 3_u8.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn read(&self, stream: impl Read) -> Result<Loaded> {
        Ok(self.finish(None, |engine| Source::copy(stream, engine))?.0)
    }

    /// This loader for the many patterns of one file or stream, with its rule sought only once.
    pub(super) fn for_batch(mut self, path: Option<&Path>) -> Result<Self> {
        self.search = self.search(path.map(|path| folder(path).into()));
        self.control = self.control.silent();
        self.rule = self.forced_rule(&self.search)?.map(Choice::Rule);
        Ok(self)
    }

    pub(crate) fn finish<'a>(
        &self,
        beside: Option<PathBuf>,
        open: impl FnOnce(&Engine) -> Result<Source<'a>>,
    ) -> Result<(Loaded, Vec<String>)> {
        let engine = self.engine.clone().unwrap_or_default();
        self.control.reporter().part(0.0..1.0, |reporter| {
            let cancel = reporter.cancel().cloned().unwrap_or_default();
            self.read_source(&Source::Watched(&open(&engine)?, &cancel), beside, &engine)
        })
    }

    fn read_source(
        &self,
        source: &Source<'_>,
        beside: Option<PathBuf>,
        engine: &Engine,
    ) -> Result<(Loaded, Vec<String>)> {
        let mut search = self.search(beside);
        if matches!(&self.rule, Some(Choice::Named(name)) if !Rule::is_built_in(name)) {
            let memory = engine.machine.read().allowance();
            search.section = Lines::scan(source, memory, |lines| {
                section::find(lines, false, search.room)
            })?;
        }
        let mut reading = Reading {
            forced_rule: self.forced_rule(&search)?,
            search,
            without_grid: self.without_grid,
        };
        let (cells, found) = engine.build(|store| read(source, store, &mut reading))?;
        let cells = cells.with_generation(found.generation)?;
        let mut loaded = Loaded {
            pattern: cells.with_notes(found.notes).with_rule(found.rule)?,
            warnings: found.warnings,
            another_pattern: found.another_pattern,
        };
        if self.is_saved_by_0_1 || crate::checkpoint::is_earlier(&found.run_lines) {
            let (pattern, warning) = loaded.pattern.migrated(found.written_rule.as_deref())?;
            loaded.pattern = pattern;
            loaded.warnings.extend(warning);
        }
        Ok((loaded, found.run_lines))
    }
}

impl Pattern {
    /// Reads a file in any of the formats that [`Loader`] lists, whatever its name.
    ///
    /// # Errors
    ///
    /// [`Io`](crate::ErrorKind::Io) if the file cannot be read;
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput), with the line, if it is broken or
    /// ambiguous, its rule is not supported or its grid is too small; [`Limit`](crate::ErrorKind::Limit) or
    /// [`OutOfMemory`](crate::ErrorKind::OutOfMemory) if it is too large.
    ///
    /// ```
    /// let gun = hashlife::Pattern::load("patterns/gosper.rle")?;
    /// assert_eq!(gun.population(), 36_u8.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Loader::new().load(path)?.pattern)
    }
}

/// Reads text in any of the formats that [`Loader`] lists. It fails as [`Loader::parse`] does.
///
/// ```
/// let glider: hashlife::Pattern = "bo$2bo$3o!".parse()?;
/// assert_eq!(glider, ".O.\n..O\nOOO".parse()?);
/// # Ok::<(), hashlife::Error>(())
/// ```
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Loader::new().parse(text)?.pattern)
    }
}
