//! The public ways to read a pattern, and the steps that all formats share.

use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::facts::{Facts, Placement};
use super::lines::Lines;
use super::pen::Pen;
use super::recognise::{Syntax, recognise};
use super::source::Source;
use super::{apgcode, life, macrocell, mcell, picture, rle, sheet};
use crate::store::Store;
use crate::tree::Tree;
use crate::{Cancel, Engine, Error, Grid, Pattern, Result, Rule};

/// The full way to read a pattern: from any source, into a chosen engine, under another rule, and
/// with the warnings that [`Pattern::load`] drops.
///
/// The format is told from the content: RLE, macrocell, `.cells`, dblife and other pictures,
/// Life 1.05 and 1.06, MCell, an apgcode, a grid of 0 and 1, or a list of coordinates, gzipped or
/// not.
///
/// ```
/// let loaded = hashlife::Loader::new().parse("x = 3, y = 1, rule = LifeHistory\n3A2B!")?;
/// assert_eq!(loaded.pattern.population(), 3_u8.into());
/// assert!(loaded.warnings[0].contains("LifeHistory"));
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Loader {
    pub(crate) engine: Option<Engine>,
    pub(crate) rule: Option<Rule>,
    cancel: Cancel,
}

/// What a [`Loader`] has read.
///
/// ```
/// let loaded = hashlife::Loader::new().parse("x = 9, y = 1, rule = B3/S23:P5,5\n9o!")?;
/// assert_eq!(loaded.warnings, ["4 cells outside the grid P5,5 are dropped"]);
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The pattern, with its rule, generation and notes.
    pub pattern: Pattern,
    /// What the user should be told about how the input was read, one line each.
    pub warnings: Vec<String>,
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
    /// ```
    /// let loader = hashlife::Loader::new().rule("B36/S23".parse()?);
    /// let pattern = loader.parse("x = 3, y = 1, rule = MyRule\n3o!")?.pattern;
    /// assert_eq!(pattern.rule().to_string(), "B36/S23");
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn rule(mut self, rule: Rule) -> Self {
        self.rule = Some(rule);
        self
    }

    /// Makes reading fail with [`Cancelled`](crate::ErrorKind::Cancelled) soon after `cancel` is
    /// thrown.
    ///
    /// ```
    /// let cancel = hashlife::Cancel::new();
    /// let loader = hashlife::Loader::new().cancel_on(&cancel);
    /// cancel.cancel();
    /// assert_eq!(loader.parse("3o!").unwrap_err().kind(), hashlife::ErrorKind::Cancelled);
    /// ```
    pub fn cancel_on(mut self, cancel: &Cancel) -> Self {
        self.cancel = cancel.clone();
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
        Ok(self.load_with_run_lines(path.as_ref())?.0)
    }

    /// Also gives what follows each of the [`RUN_LABELS`](super::RUN_LABELS) in a checkpoint.
    pub(crate) fn load_with_run_lines(&self, path: &Path) -> Result<(Loaded, Vec<String>)> {
        (self.finish(|engine| Source::open(path, engine)))
            .map_err(|error| error.context(path.display()))
    }

    /// Reads text or the bytes of a file.
    ///
    /// # Errors
    ///
    /// As [`Pattern::load`], except that there is no I/O to fail.
    ///
    /// ```
    /// let glider = hashlife::Loader::new().parse(b"xq4_153")?.pattern;
    /// assert_eq!(glider.population(), 5_u8.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn parse(&self, content: impl AsRef<[u8]>) -> Result<Loaded> {
        Ok(self.finish(|_| Ok(Source::Borrowed(content.as_ref())))?.0)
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
        Ok(self.finish(|engine| Source::copy(stream, engine))?.0)
    }

    fn finish<'a>(
        &self,
        open: impl FnOnce(&Engine) -> Result<Source<'a>>,
    ) -> Result<(Loaded, Vec<String>)> {
        let engine = self.engine.clone().unwrap_or_default();
        let source = &Source::Watched(&open(&engine)?, &self.cancel);
        let (cells, (rule, mut facts)) = engine.build(|store| {
            let Some((syntax, first_line)) = Lines::scan(source, store.allowance(), recognise)?
            else {
                return Err(Error::invalid(
                    "the input is empty or has only comments; an empty pattern is written `!`",
                ));
            };
            let mut facts = Facts::new(self.rule.as_ref(), first_line);
            let tree = read(source, syntax, first_line, store, &mut facts)?;
            let (rule, _) = facts.rule()?;
            Ok((
                place(store, tree, &facts.placement, rule.grid())?,
                (rule, facts),
            ))
        })?;
        let cells = cells.with_generation(facts.generation)?;
        let mut loaded = cells.with_notes(facts.notes).clip_to(rule)?;
        facts.warnings.append(&mut loaded.warnings);
        loaded.warnings = facts.warnings;
        Ok((loaded, facts.run_lines))
    }
}

fn read(
    source: &Source<'_>,
    syntax: Syntax,
    first_line: u64,
    store: &mut Store,
    facts: &mut Facts<'_>,
) -> Result<Tree> {
    facts.warn_of_title = matches!(syntax, Syntax::Picture | Syntax::Dblife | Syntax::Sheet);
    let memory = store.allowance();
    let mut draw = |reader: &dyn Fn(&mut Lines<'_>, &mut Pen, &mut Facts<'_>) -> Result<()>| {
        let mut pen = Pen::new(store);
        Lines::scan(source, store.allowance(), |lines| {
            reader(lines, &mut pen, facts)
        })?;
        pen.finish(store)
    };
    match syntax {
        Syntax::Rle => draw(&rle::read),
        Syntax::Life => draw(&life::read),
        Syntax::Apgcode => draw(&apgcode::read),
        Syntax::Sheet => draw(&sheet::read),
        Syntax::Picture | Syntax::Dblife => {
            let survey = |lines: &mut Lines<'_>| picture::Style::survey(lines, first_line);
            let style = Lines::scan(source, memory, survey)?;
            let may_count = syntax == Syntax::Dblife;
            draw(&|lines, pen, facts| picture::read(lines, &style, may_count, pen, facts))
        }
        Syntax::Macrocell => {
            Lines::scan(source, memory, |lines| macrocell::read(lines, store, facts))
        }
        Syntax::MCell => Lines::scan(source, memory, |lines| mcell::read(lines, store, facts)),
    }
}

/// Moves the cells to where the file puts them.
fn place(
    store: &mut Store,
    tree: Tree,
    placement: &Placement,
    grid: Option<&Grid>,
) -> Result<Tree> {
    let (x, y) = match (placement, grid) {
        (Placement::Shifted((x, y)), _) => return tree.translate(store, &x.to_big(), &y.to_big()),
        (Placement::Exact, _) | (_, None) => return Ok(tree),
        (&Placement::Boxed { width, height }, Some(grid)) => grid.place(width, height),
        (Placement::Loose, Some(grid)) => {
            let Some(rect) = tree.bounding_box(store) else {
                return Ok(tree);
            };
            let size = |end: BigInt| end.to_u64().unwrap_or(u64::MAX);
            grid.place(
                size(rect.x() + rect.width()),
                size(rect.y() + rect.height()),
            )
        }
    };
    tree.translate(store, &x.into(), &y.into())
}

impl Pattern {
    /// Reads a file in any of the formats that [`Loader`] lists, whatever its name.
    ///
    /// # Errors
    ///
    /// [`Io`](crate::ErrorKind::Io) if the file cannot be read;
    /// [`InvalidInput`](crate::ErrorKind::InvalidInput), with the line, if it is broken or
    /// ambiguous or its rule is not supported; [`Limit`](crate::ErrorKind::Limit) or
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

    /// Like [`with_rule`](Self::with_rule), with the warning that a [`Loader`] gives for cells
    /// outside the rule's grid.
    ///
    /// ```
    /// let row: hashlife::Pattern = "9o!".parse()?;
    /// let clipped = row.clip_to("B3/S23:T8,8".parse()?)?;
    /// assert_eq!(clipped.pattern.population(), 4_u8.into());
    /// assert_eq!(clipped.warnings, ["5 cells outside the grid T8,8 are dropped"]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`with_rule`](Self::with_rule).
    pub fn clip_to(&self, rule: Rule) -> Result<Loaded> {
        let pattern = self.with_rule(rule)?;
        let mut warnings = Vec::new();
        if let Some(grid) = pattern.rule().grid()
            && self.read(|store, tree| tree != pattern.tree(store))
        {
            warnings.push(match self.population() - pattern.population() {
                dropped if dropped.bits() == 1 => {
                    format!("1 cell outside the grid {grid} is dropped")
                }
                dropped => format!("{dropped} cells outside the grid {grid} are dropped"),
            });
        }
        Ok(Loaded { pattern, warnings })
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

impl Engine {
    /// Reads a file into this engine.
    ///
    /// # Errors
    ///
    /// As [`Pattern::load`].
    ///
    /// ```
    /// let gun = hashlife::Engine::new().load("patterns/gosper.rle")?;
    /// assert_eq!(gun.population(), 36_u8.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Pattern> {
        Ok(Loader::new().engine(self).load(path)?.pattern)
    }

    /// Reads text into this engine.
    ///
    /// # Errors
    ///
    /// As [`Loader::parse`].
    ///
    /// ```
    /// let glider = hashlife::Engine::new().parse("bo$2bo$3o!")?;
    /// assert_eq!(glider.population(), 5_u8.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn parse(&self, text: &str) -> Result<Pattern> {
        Ok(Loader::new().engine(self).parse(text)?.pattern)
    }
}
