//! Advancing a pattern, at once or a slice at a time.

use std::fmt;

use num_bigint::BigUint;

use super::{Pattern, generation_count};
use crate::control::Control;
use crate::error::Result;
use crate::integer::Integer;
use crate::step::{Cells, Course, Reporter};

/// A pattern on its way to a later generation. See [`Pattern::begin_advance`].
///
/// Between slices it holds no lock, so it can be put down, moved to another thread or dropped, and
/// the engine used for anything else. It needs no thread of its own.
///
/// ```
/// let r_pentomino: hashlife::Pattern = "b2o$2o$bo!".parse()?;
/// let mut advance = r_pentomino.begin_advance(1_000_000_000)?;
/// let later = loop {
///     if let Some(later) = advance.slice()? {
///         break later;
///     }
/// };
/// assert_eq!(later.population(), 116_u32.into());
/// # Ok::<(), hashlife::Error>(())
/// ```
#[must_use = "nothing is advanced until `slice` or `finish` is called"]
pub struct Advance {
    /// The result, but for its cells.
    later: Pattern,
    course: Course,
    control: Control,
}

impl Advance {
    /// Works for some tens of milliseconds or much less, and gives the pattern once it is done.
    ///
    /// ```
    /// let mut advance = hashlife::Pattern::named("acorn")?.begin_advance(5206)?;
    /// while advance.slice()?.is_none() {}
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`Pattern::advance`] does. Another call then tries the same again.
    pub fn slice(&mut self) -> Result<Option<Pattern>> {
        self.control.check()?;
        let is_done = self.course.slice()?;
        is_done
            .then(|| self.later.clone().with_cells_of(&self.course))
            .transpose()
    }

    /// An estimate of the part that is done, from 0 to 1. It may fall.
    ///
    /// ```
    /// let advance = hashlife::Pattern::named("acorn")?.begin_advance(5206)?;
    /// assert_eq!(advance.fraction(), 0.0);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn fraction(&self) -> f64 {
        self.course.fraction()
    }

    /// What is left, watched by `control`. Only [`finish`](Self::finish) reports progress.
    ///
    /// ```
    /// let cancel = hashlife::Cancel::new();
    /// let control = hashlife::Control::new().cancel_on(&cancel);
    /// cancel.cancel();
    /// let advance = hashlife::Pattern::named("acorn")?.begin_advance(5206)?;
    /// assert!(advance.with_control(&control).finish().is_err());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn with_control(self, control: &Control) -> Self {
        let control = control.clone();
        Self { control, ..self }
    }

    /// Does all that is left.
    ///
    /// ```
    /// let advance = hashlife::Pattern::named("acorn")?.begin_advance(5206)?;
    /// assert_eq!(advance.finish()?.population(), 633_u32.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`Pattern::advance`] does.
    pub fn finish(self) -> Result<Pattern> {
        let reporter = &mut self.control.reporter();
        self.finish_reporting(reporter)
    }

    fn finish_reporting(mut self, reporter: &mut Reporter<'_>) -> Result<Pattern> {
        self.course.finish(reporter)?;
        self.later.with_cells_of(&self.course)
    }
}

impl fmt::Debug for Advance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Advance")
            .field("fraction", &self.fraction())
            .finish_non_exhaustive()
    }
}

impl Pattern {
    /// The pattern `generations` later.
    ///
    /// The engine remembers the work of a step that is cancelled, as far as memory allows, unless it
    /// was stepping [directly](crate::Direct).
    ///
    /// ```
    /// let r_pentomino: hashlife::Pattern = "b2o$2o$bo!".parse()?;
    /// assert_eq!(r_pentomino.advance(1_000_000_000)?.population(), 116_u32.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if `generations` is negative, if the generation or a coordinate would reach
    /// 2<sup>16384</sup>, or if the work does not fit in the engine's memory.
    pub fn advance(&self, generations: impl Integer) -> Result<Self> {
        self.advance_reporting(generations, &mut self.control().reporter())
    }

    pub(crate) fn advance_reporting(
        &self,
        generations: impl Integer,
        reporter: &mut Reporter<'_>,
    ) -> Result<Self> {
        self.begin_advance(generations)?.finish_reporting(reporter)
    }

    /// Starts to advance by `generations`, in slices that the caller asks for one by one. That suits
    /// an event loop, or a browser with no threads. This call does no work and takes no lock.
    ///
    /// ```
    /// let mut advance = hashlife::Pattern::named("acorn")?.begin_advance(5206)?;
    /// let later = loop {
    ///     match advance.slice()? {
    ///         Some(later) => break later,
    ///         None => eprintln!("{:.2}", advance.fraction()),
    ///     }
    /// };
    /// assert_eq!(later.population(), 633_u32.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if `generations` is negative, or the generation would reach 2<sup>16384</sup>.
    pub fn begin_advance(&self, generations: impl Integer) -> Result<Advance> {
        let generations = generation_count(generations.into_big())?;
        let generation = generation_count((&*self.generation + &generations).into())?;
        let mut course = self.course();
        course.begin(&generations);
        Ok(Advance {
            later: self.counted_as(generation),
            control: self.control.clone(),
            course,
        })
    }

    /// One that starts from this pattern.
    pub(crate) fn course(&self) -> Course {
        let (machine, known) = (&self.engine.machine, self.strategy.as_deref());
        Course::new(machine, &self.cells, &self.rule, &self.generation, known)
    }

    /// The same cells at a generation that is within the limit.
    pub(crate) fn counted_as(&self, generation: BigUint) -> Self {
        Self {
            generation: generation.into(),
            ..self.unwatched()
        }
    }

    /// This pattern with the cells that a course of its rule has reached.
    pub(crate) fn with_cells_of(self, course: &Course) -> Result<Self> {
        let cells = match course.cells() {
            Cells::Tree(held) => held.clone(),
            Cells::Tiles(tiled) => tiled.to_tree(&self.engine.machine)?,
        };
        Ok(Self {
            strategy: Some(course.strategy_for(&cells).into()),
            cells,
            ..self
        })
    }
}
