//! Advancing a pattern, at once or a slice at a time.

use std::fmt;

use super::{Pattern, generation_count};
use crate::control::Control;
use crate::error::Result;
use crate::integer::Integer;
use crate::step::Reporter;
use crate::step::TreeAdvance;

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
    tree: TreeAdvance,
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
        let later = |cells| Pattern {
            cells,
            ..self.later.clone()
        };
        Ok(self.tree.slice()?.map(later))
    }

    /// An estimate of the part that is done, from 0 to 1. It may fall.
    ///
    /// ```
    /// let advance = hashlife::Pattern::named("acorn")?.begin_advance(5206)?;
    /// assert_eq!(advance.fraction(), 0.0);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn fraction(&self) -> f64 {
        self.tree.fraction()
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

    fn finish_reporting(self, reporter: &mut Reporter<'_>) -> Result<Pattern> {
        Ok(Pattern {
            cells: self.tree.finish(reporter)?,
            ..self.later
        })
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
    /// A step that is cancelled is not wasted: the engine remembers its work, as far as memory allows.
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
        let (machine, from_odd) = (&self.engine.machine, self.generation.bit(0));
        Ok(Advance {
            later: Self {
                generation: generation.into(),
                ..self.unwatched()
            },
            control: self.control.clone(),
            tree: TreeAdvance::new(machine, &self.cells, &self.rule, from_odd, generations),
        })
    }
}
