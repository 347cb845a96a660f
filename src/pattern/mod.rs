//! [`Pattern`], and the values that its methods give.

mod advance;
mod algebra;
mod arrays;
mod cells;
mod components;
mod copies;
mod digest;
mod grid;
mod marks;
mod search;
mod states;

use std::fmt;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};

pub use advance::Advance;
pub use cells::Cells;
pub use components::Components;
pub use digest::Digest;

use crate::control::Control;
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::integer::Integer;
use crate::leaf::Layout;
use crate::record::record;
use crate::rule::Rule;
use crate::step::{Reporter, Strategy};
use crate::store::Store;
use crate::tree::{Fingerprint, Held, MAX_BITS, Rect, Tree};

/// Live cells, with the rule that they follow and the generation that they are at.
///
/// A pattern never changes: each operation gives a new one. It clones in constant time, can be
/// shared between threads, and keeps its [`Engine`] alive. x grows right and y grows down.
///
/// Two patterns are equal when they have the same cells and the same rule, whatever their
/// generations, notes and engines.
///
/// ```
/// use hashlife::Pattern;
///
/// let glider: Pattern = "bo$2bo$3o!".parse()?;
/// let later = glider.advance(4_000_000_000_u64)?;
/// assert_eq!(later, glider.translate(1_000_000_000, 1_000_000_000)?);
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone)]
pub struct Pattern {
    engine: Engine,
    /// All within the rule's grid, if it has one, and in the layout for its number of states.
    cells: Held,
    rule: Rule,
    generation: Arc<BigUint>,
    notes: Option<Arc<Notes>>,
    /// What advancing it and its forebears has shown about the quickest way.
    strategy: Option<Arc<Strategy>>,
    /// Watches the calls on this value. Nothing that is made from it inherits it.
    control: Control,
}

record! {
    /// What a file says about its pattern. Notes pass on to all that is made from the pattern.
    ///
    /// ```
    /// let glider: hashlife::Pattern = "#N Glider\n#O Richard K. Guy\nbo$2bo$3o!".parse()?;
    /// assert_eq!(glider.notes().name.as_deref(), Some("Glider"));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    #[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub struct Notes {
        /// What the pattern is called.
        pub name: Option<String>,
        /// Who found or built it.
        pub author: Option<String>,
        /// Any other text, a line each.
        pub comments: Vec<String>,
    }
}

impl Pattern {
    pub(crate) fn new(engine: Engine, cells: Held) -> Self {
        Self {
            engine,
            cells,
            rule: Rule::LIFE,
            generation: Arc::default(),
            notes: None,
            strategy: None,
            control: Control::new(),
        }
    }

    pub(crate) fn fingerprint(&self) -> Result<Fingerprint> {
        self.read_with_room(Fingerprint::of)
    }

    /// A Life pattern at generation 0 with these live cells, on an engine of its own.
    ///
    /// ```
    /// let blinker = hashlife::Pattern::from_cells([(0, -1), (0, 0), (0, 1)])?;
    /// assert!(blinker.advance(1)?.contains(-1, 0));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if a coordinate is beyond 2<sup>16384</sup>, or the cells do not fit in memory.
    pub fn from_cells<C: Integer>(cells: impl IntoIterator<Item = (C, C)>) -> Result<Self> {
        Engine::new().pattern(cells)
    }

    /// The number of live cells, which are all but those in state 0. Under a B0 rule, of cells that
    /// differ from the background.
    ///
    /// ```
    /// assert_eq!("3o!".parse::<hashlife::Pattern>()?.population(), 3_u32.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn population(&self) -> BigUint {
        self.read(|store, tree| tree.population(store))
    }

    /// Whether empty space is alive at this generation, as it can be under a B0 rule. The cells that
    /// the pattern counts, lists and saves are then the dead ones.
    ///
    /// ```
    /// let start: hashlife::Pattern = "x = 1, y = 1, rule = B03/S23\no!".parse()?;
    /// assert!(!start.is_background_alive() && start.advance(1)?.is_background_alive());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn is_background_alive(&self) -> bool {
        self.rule.is_background_alive(self.generation.bit(0))
    }

    /// Whether no cell is alive.
    ///
    /// ```
    /// assert!("o!".parse::<hashlife::Pattern>()?.advance(1)?.is_empty());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn is_empty(&self) -> bool {
        self.read(|_, tree| tree.is_empty())
    }

    /// The smallest rectangle around the live cells, or `None` if there are none.
    ///
    /// ```
    /// use hashlife::{Pattern, Rect};
    ///
    /// let blinker = Pattern::from_cells([(0, -1), (0, 0), (0, 1)])?;
    /// assert_eq!(blinker.bounding_box(), Some(Rect::new(0, -1, 1, 3)));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn bounding_box(&self) -> Option<Rect> {
        self.read(|store, tree| tree.bounding_box(store))
    }

    /// Whether the cell at (`x`, `y`) is alive.
    ///
    /// ```
    /// let glider: hashlife::Pattern = "bo$2bo$3o!".parse()?;
    /// assert!(glider.contains(1, 0) && !glider.contains(0, 0));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn contains(&self, x: impl Integer, y: impl Integer) -> bool {
        self.state(x, y) != 0
    }

    /// The generation that the pattern is at.
    ///
    /// ```
    /// assert_eq!("3o!".parse::<hashlife::Pattern>()?.advance(7)?.generation(), 7_u32.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn generation(&self) -> BigUint {
        BigUint::clone(&self.generation)
    }

    /// The same cells, counted as another generation.
    ///
    /// ```
    /// let blinker = "3o!".parse::<hashlife::Pattern>()?.with_generation(100)?;
    /// assert_eq!(blinker.advance(1)?.generation(), 101_u32.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if `generation` is negative, or not below 2<sup>16384</sup>.
    pub fn with_generation(&self, generation: impl Integer) -> Result<Self> {
        Ok(self.counted_as(generation_count(generation.into_big())?))
    }

    /// The rule that the cells follow.
    ///
    /// ```
    /// assert_eq!(*"3o!".parse::<hashlife::Pattern>()?.rule(), hashlife::Rule::LIFE);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The same cells under another rule.
    ///
    /// If some lie outside the rule's grid, the pattern is moved to the middle of it. A History,
    /// Super or Investigator pattern that is given a two-state rule drops its marks, and keeps its
    /// living cells.
    ///
    /// ```
    /// let seeds = "2o!".parse::<hashlife::Pattern>()?.with_rule("B2/S".parse()?)?;
    /// assert_eq!(seeds.advance(1)?.population(), 4_u32.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if a cell has a state that the rule lacks, the pattern is larger than the grid, or the
    /// work does not fit in memory.
    pub fn with_rule(&self, rule: Rule) -> Result<Self> {
        let suited = self.suited_to(&rule)?;
        suited.check_states(&rule)?;
        let layout = Layout::for_states(rule.states());
        let pattern = Self { rule, ..suited };
        if pattern.rule.grid().is_some() || layout != pattern.cells.layout() {
            pattern.derive(|store, tree| pattern.placed(store, tree)?.in_layout(store, layout))
        } else {
            Ok(pattern)
        }
    }

    /// The pattern's name, author and comments.
    ///
    /// ```
    /// let blinker: hashlife::Pattern = "#C The smallest oscillator.\n3o!".parse()?;
    /// assert_eq!(blinker.notes().comments, ["The smallest oscillator."]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn notes(&self) -> &Notes {
        const NONE: &Notes = &Notes {
            name: None,
            author: None,
            comments: Vec::new(),
        };
        self.notes.as_deref().unwrap_or(NONE)
    }

    /// The same pattern with other notes.
    ///
    /// ```
    /// let mut notes = hashlife::pattern::Notes::default();
    /// notes.name = Some("Blinker".into());
    /// let blinker = "3o!".parse::<hashlife::Pattern>()?.with_notes(notes);
    /// assert_eq!(blinker.notes().name.as_deref(), Some("Blinker"));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    #[must_use]
    pub fn with_notes(&self, notes: Notes) -> Self {
        Self {
            notes: Some(notes.into()),
            ..self.unwatched()
        }
    }

    /// The same pattern with the notes of `other`, which are not copied.
    pub(crate) fn with_notes_of(self, other: &Self) -> Self {
        let notes = other.notes.clone();
        Self { notes, ..self }
    }

    /// The engine that holds the pattern.
    ///
    /// ```
    /// let blinker: hashlife::Pattern = "3o!".parse()?;
    /// assert!(blinker.engine().memory_used() < 1 << 20);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// The same pattern, held by `engine`.
    ///
    /// ```
    /// let engine = hashlife::Engine::builder().threads(1).build();
    /// let blinker = "3o!".parse::<hashlife::Pattern>()?.with_engine(&engine)?;
    /// assert_eq!(blinker.engine().threads(), 1);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the pattern does not fit in that engine's memory.
    pub fn with_engine(&self, engine: &Engine) -> Result<Self> {
        if engine.is(&self.engine) {
            return Ok(self.unwatched());
        }
        let cells = engine.machine.import(&self.engine.machine, &self.cells)?;
        Ok(Self {
            engine: engine.clone(),
            cells,
            ..self.unwatched()
        })
    }

    /// The same pattern, whose long calls are watched by `control`.
    ///
    /// They are [`advance`](Self::advance) and whatever advances it, such as
    /// [`identify`](Self::identify) or [`growth`](Self::growth); [`find`](Self::find),
    /// [`replace`](Self::replace), [`convolve`](Self::convolve) and [`metafy`](Self::metafy); and
    /// drawing and writing it. No pattern that is made from this one has the control, so put this
    /// call right before the long one.
    ///
    /// ```
    /// let control = hashlife::Control::new().on_progress(|progress| eprintln!("{progress:?}"));
    /// let acorn = hashlife::Pattern::named("acorn")?;
    /// assert_eq!(acorn.with_control(&control).census()?.population, 633_u32.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    #[must_use]
    pub fn with_control(&self, control: &Control) -> Self {
        Self {
            control: control.clone(),
            ..self.clone()
        }
    }

    pub(crate) fn control(&self) -> &Control {
        &self.control
    }

    /// A copy without the control, from which every result is made.
    pub(crate) fn unwatched(&self) -> Self {
        self.with_control(&Control::new())
    }

    /// Whether the pattern's tree is so small that counting, moving or combining it takes no time
    /// to speak of. A program with an event loop can do that in place, and needs a thread only for
    /// other patterns. Advancing may take long whatever the size.
    ///
    /// ```
    /// assert!(hashlife::Pattern::named("glider")?.advance(1_000_000)?.is_small());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn is_small(&self) -> bool {
        // Up to 512×512 cells, the answer needs no lock.
        self.cells.level() <= 9 || self.read(|store, tree| tree.is_small(store))
    }

    /// Looks at the tree. `look` must not use the engine in any other way.
    pub(crate) fn read<T>(&self, look: impl FnOnce(&Store, Tree) -> T) -> T {
        let store = self.engine.machine.read();
        look(&store, self.cells.tree(&store))
    }

    /// As [`read`](Self::read), for a `look` with side tables. It runs again, after a collection,
    /// if it runs out of memory.
    pub(crate) fn read_with_room<T>(
        &self,
        mut look: impl FnMut(&Store, Tree) -> Result<T>,
    ) -> Result<T> {
        self.engine.with_room(|| self.read(&mut look))
    }

    pub(crate) fn held(&self) -> &Held {
        &self.cells
    }

    /// The tree, given the store of this pattern's engine.
    pub(crate) fn tree(&self, store: &Store) -> Tree {
        self.cells.tree(store)
    }

    /// This pattern with the cells that `work` makes from its own. They must be on the grid.
    ///
    /// `work` runs again, after a collection, if it runs out of memory.
    pub(crate) fn derive(
        &self,
        mut work: impl FnMut(&mut Store, Tree) -> Result<Tree>,
    ) -> Result<Self> {
        let cells = (self.engine.machine).make(|store| work(store, self.tree(store)))?;
        Ok(Self {
            cells,
            ..self.unwatched()
        })
    }

    /// As [`derive`](Self::derive), for work that can be cancelled.
    pub(crate) fn derive_reporting(
        &self,
        reporter: &mut Reporter<'_>,
        mut work: impl FnMut(&mut Store, Tree) -> Result<Tree>,
    ) -> Result<Self> {
        reporter.part(0.0..1.0, |reporter| {
            self.derive(|store, tree| store.watching(reporter.cancel(), |store| work(store, tree)))
        })
    }
}

pub(crate) fn generation_count(count: BigInt) -> Result<BigUint> {
    let count = BigUint::try_from(count)
        .map_err(|_| Error::invalid("a number of generations cannot be negative"))?;
    if count.bits() > u64::from(MAX_BITS) {
        return Err(Error::limit(format!(
            "the generation is beyond the limit of 2^{MAX_BITS}"
        )));
    }
    Ok(count)
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("rule", &self.rule)
            .field("generation", &self.generation)
            .field("population", &self.population())
            .field("bounding_box", &self.bounding_box())
            .finish()
    }
}
