//! A pattern that is stepped in place, and looked at between steps.

mod template;

use std::fmt;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::control::Control;
use crate::direct::{RowVisitor, visit_leaf};
use crate::error::{Error, Result};
use crate::integer::Integer;
use crate::pattern::{Pattern, generation_count};
use crate::rule::Rule;
use crate::step::{Cells, Course, Reporter};
use crate::store::Store;
use crate::tree::{Held, Leaves, Rect, Tree};
use template::Templates;

/// A pattern that changes as it is stepped, for work that looks at every generation.
///
/// [`Pattern::advance`] makes a new tree each time. A simulation keeps its cells in whichever form
/// is quickest to step and to measure, so a short step of a small pattern takes under a
/// microsecond. A long step leaps as far as `advance` does.
///
/// A clone goes on by itself, and takes constant time to make.
///
/// ```
/// let mut run = hashlife::Pattern::named("r-pentomino")?.simulation();
/// let mut peak = run.population();
/// for _ in 0..1103 {
///     run.step(1)?;
///     peak = peak.max(run.population());
/// }
/// assert_eq!((peak, run.population()), (319_u32.into(), 116_u32.into()));
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone)]
pub struct Simulation {
    /// For its engine, its rule and its notes.
    start: Pattern,
    generation: BigUint,
    course: Course,
    control: Control,
    templates: Templates,
}

impl Pattern {
    /// A [`Simulation`] that starts from this pattern, which stays as it is. This call does no work.
    ///
    /// ```
    /// let blinker: hashlife::Pattern = "3o!".parse()?;
    /// let mut run = blinker.simulation();
    /// run.step(2)?;
    /// assert_eq!(run.to_pattern()?, blinker);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn simulation(&self) -> Simulation {
        Simulation {
            start: self.unwatched(),
            generation: self.generation(),
            course: self.course().looked_at(),
            control: Control::new(),
            templates: Templates::default(),
        }
    }
}

impl Simulation {
    /// Moves on by `generations`.
    ///
    /// ```
    /// let mut run = hashlife::Pattern::named("gosper-gun")?.simulation();
    /// run.step(1_000_000_000)?;
    /// assert_eq!(run.population(), 166_666_713_u32.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`Pattern::advance`] does. If it is cancelled or runs out of memory, the simulation
    /// is left at a whole generation on the way, which [`generation`](Self::generation) tells.
    pub fn step(&mut self, generations: impl Integer) -> Result<()> {
        let generations = generation_count(generations.into_big())?;
        self.step_reporting(&generations, &mut self.control.reporter())
    }

    pub(crate) fn step_reporting(
        &mut self,
        generations: &BigUint,
        reporter: &mut Reporter<'_>,
    ) -> Result<()> {
        self.generation = generation_count((&self.generation + generations).into())?;
        self.course.begin(generations);
        let outcome = self.course.finish(reporter);
        self.generation -= self.course.end();
        outcome
    }

    /// The same simulation, whose steps are watched by `control`.
    ///
    /// ```
    /// let cancel = hashlife::Cancel::new();
    /// let control = hashlife::Control::new().cancel_on(&cancel);
    /// let mut run = hashlife::Pattern::named("acorn")?.simulation().with_control(&control);
    /// run.step(10)?;
    /// cancel.cancel();
    /// assert!(run.step(10).is_err() && run.generation() == 10_u32.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    #[must_use]
    pub fn with_control(mut self, control: &Control) -> Self {
        self.set_control(control);
        self
    }

    /// As [`with_control`](Self::with_control), in place, for a control that changes between steps.
    ///
    /// ```
    /// let mut run = hashlife::Pattern::named("acorn")?.simulation();
    /// run.set_control(&hashlife::Control::new().on_progress(|done| eprintln!("{done:?}")));
    /// run.step(1_000_000)?;
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn set_control(&mut self, control: &Control) {
        self.control.clone_from(control);
    }

    /// The generation that it is at.
    ///
    /// ```
    /// let mut run = hashlife::Pattern::named("glider")?.with_generation(100)?.simulation();
    /// run.step(5)?;
    /// assert_eq!(run.generation(), 105_u32.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn generation(&self) -> BigUint {
        self.generation.clone()
    }

    /// The rule that the cells follow.
    ///
    /// ```
    /// assert_eq!(*hashlife::Pattern::named("glider")?.simulation().rule(), hashlife::Rule::LIFE);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn rule(&self) -> &Rule {
        self.start.rule()
    }

    /// The number of live cells, as [`Pattern::population`] counts them.
    ///
    /// ```
    /// assert_eq!(hashlife::Pattern::named("glider")?.simulation().population(), 5_u32.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn population(&self) -> BigUint {
        match self.course.cells() {
            Cells::Tree(held) => self.read(held, |store, tree| tree.population(store)),
            Cells::Tiles(tiled) => tiled.population(),
        }
    }

    /// The smallest rectangle around the live cells, or `None` if there are none.
    ///
    /// ```
    /// let mut run = "3o!".parse::<hashlife::Pattern>()?.simulation();
    /// run.step(1)?;
    /// assert_eq!(run.bounding_box(), Some(hashlife::Rect::new(1, -1, 1, 3)));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn bounding_box(&self) -> Option<Rect> {
        match self.course.cells() {
            Cells::Tree(held) => self.read(held, |store, tree| tree.bounding_box(store)),
            Cells::Tiles(tiled) => tiled.bounding_box(),
        }
    }

    /// The state of the cell at (`x`, `y`), as [`Pattern::state`] gives it.
    ///
    /// ```
    /// let mut run = "3o!".parse::<hashlife::Pattern>()?.simulation();
    /// run.step(1)?;
    /// assert_eq!([run.state(1, -1), run.state(0, 0)], [1, 0]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn state(&self, x: impl Integer, y: impl Integer) -> u8 {
        let (x, y) = (x.into_big(), y.into_big());
        match self.course.cells() {
            Cells::Tree(held) => self.read(held, |store, tree| tree.state(store, &x, &y)),
            Cells::Tiles(tiled) => tiled.reader()(&x.into(), &y.into()),
        }
    }

    /// The cells of `window` row by row, as [`Pattern::to_dense`] gives them.
    ///
    /// ```
    /// let mut run = "3o!".parse::<hashlife::Pattern>()?.simulation();
    /// run.step(1)?;
    /// assert_eq!(run.to_dense(&hashlife::Rect::new(0, 0, 3, 2))?, [0, 1, 0, 0, 1, 0]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the bytes do not fit in the engine's memory limit.
    pub fn to_dense(&self, window: &Rect) -> Result<Vec<u8>> {
        let mut bytes = self.start.bytes_for(window)?;
        self.to_dense_into(window, &mut bytes).map(|()| bytes)
    }

    /// As [`to_dense`](Self::to_dense), into bytes that are there already.
    ///
    /// ```
    /// let (run, mut frame) = ("3o!".parse::<hashlife::Pattern>()?.simulation(), [9; 4]);
    /// run.to_dense_into(&hashlife::Rect::new(0, 0, 4, 1), &mut frame)?;
    /// assert_eq!(frame, [1, 1, 1, 0]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails, and writes nothing, if `out` has not one byte for each cell of the window.
    pub fn to_dense_into(&self, window: &Rect, out: &mut [u8]) -> Result<()> {
        let (width, height, count) = (window.width(), window.height(), out.len());
        if width * height != count.into() {
            return Err(Error::invalid(format!(
                "`out` has {count} bytes, which is not one for each cell of a {width}×{height} window"
            )));
        }
        match self.course.cells() {
            Cells::Tree(held) => {
                out.fill(0);
                self.read(held, |store, tree| tree.draw(store, window, out));
            }
            Cells::Tiles(tiled) => tiled.draw(window, out),
        }
        self.rule().add_background(self.generation.bit(0), out);
        Ok(())
    }

    /// The cells as they are now, with the rule, the generation and the notes.
    ///
    /// ```
    /// let glider = hashlife::Pattern::named("glider")?;
    /// let mut run = glider.simulation();
    /// run.step(4)?;
    /// assert_eq!(run.to_pattern()?, glider.translate(1, 1)?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the pattern does not fit in the engine's memory, or a coordinate is beyond
    /// 2<sup>16384</sup>.
    pub fn to_pattern(&self) -> Result<Pattern> {
        (self.start.counted_as(self.generation())).with_cells_of(&self.course)
    }

    /// Whether stepping by `generations`, and any look after that, is known to take no time to speak
    /// of. A program with an event loop can do that in place, and needs a thread only otherwise.
    ///
    /// ```
    /// let run = hashlife::Pattern::named("glider")?.simulation();
    /// assert!(run.is_brief(1) && !run.is_brief(1_000_000_000));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn is_brief(&self, generations: u64) -> bool {
        self.course.is_brief(generations)
    }

    /// Visits blocks that have all the live cells, which are within 2^60 of the origin along an
    /// unbounded side. No engine is locked meanwhile.
    pub(crate) fn visit_rows(&self, visit: &mut RowVisitor<'_>) -> Result<()> {
        let held = match self.course.cells() {
            Cells::Tiles(tiled) => return tiled.visit_rows(visit),
            Cells::Tree(held) => held,
        };
        let (mut walk, mut leaves) = (
            self.read(held, |_, tree| Leaves::new(tree, None)),
            Vec::new(),
        );
        loop {
            self.read(held, |store, tree| {
                walk.visit(store, tree, Leaves::AT_ONCE, |x, y, leaf| {
                    leaves.push(([x, y].map(|start| start.to_i64().unwrap_or(0)), *leaf));
                });
            });
            if leaves.is_empty() {
                return Ok(());
            }
            (leaves.drain(..))
                .try_for_each(|(corner, leaf)| visit_leaf(held.layout(), corner, &leaf, visit))?;
        }
    }

    fn read<T>(&self, held: &Held, look: impl FnOnce(&Store, Tree) -> T) -> T {
        let store = self.start.engine().machine.read();
        look(&store, held.tree(&store))
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation")
            .field("rule", self.rule())
            .field("generation", &self.generation)
            .finish_non_exhaustive()
    }
}
