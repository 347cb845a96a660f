//! Advancing a pattern, at once or a slice at a time.

use std::fmt;

use super::{Pattern, generation_count};
use crate::error::Result;
use crate::integer::Integer;
use crate::step::{Control, TreeAdvance};

/// A pattern on its way to a later generation. For the bindings; not part of the stable interface.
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
#[doc(hidden)]
pub struct Advance {
    /// The result, but for its cells.
    later: Pattern,
    tree: TreeAdvance,
}

impl Advance {
    /// Works for some tens of milliseconds or much less, and gives the pattern once it is done.
    ///
    /// After an error, another call tries the same again.
    pub fn slice(&mut self) -> Result<Option<Pattern>> {
        let later = |cells| Pattern {
            cells,
            ..self.later.clone()
        };
        Ok(self.tree.slice()?.map(later))
    }

    /// An estimate of the part that is done, from 0 to 1. It may fall.
    pub fn fraction(&self) -> f64 {
        self.tree.fraction()
    }

    /// Does all that is left.
    pub fn finish(self, control: &mut Control<'_>) -> Result<Pattern> {
        Ok(Pattern {
            cells: self.tree.finish(control)?,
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
        self.advance_with(generations, &mut Control::new())
    }

    /// Like [`advance`](Self::advance), with progress reports and a way to cancel.
    ///
    /// A cancelled step is not wasted: the engine remembers its work, as far as memory allows.
    ///
    /// ```
    /// use hashlife::{Control, Pattern};
    ///
    /// let acorn: Pattern = "bo$3bo$2o2b3o!".parse()?;
    /// let mut control = Control::new().on_progress(|progress| eprintln!("{progress:?}"));
    /// assert_eq!(acorn.advance_with(5206, &mut control)?, acorn.advance(5206)?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`advance`](Self::advance) does, and when it is cancelled.
    pub fn advance_with(
        &self,
        generations: impl Integer,
        control: &mut Control<'_>,
    ) -> Result<Self> {
        self.begin_advance(generations)?.finish(control)
    }

    /// Checks the count, but does no work and takes no lock.
    #[doc(hidden)]
    pub fn begin_advance(&self, generations: impl Integer) -> Result<Advance> {
        let generations = generation_count(generations.into_big())?;
        let generation = generation_count((&*self.generation + &generations).into())?;
        let (machine, from_odd) = (&self.engine.machine, self.generation.bit(0));
        Ok(Advance {
            later: Self {
                generation: generation.into(),
                ..self.clone()
            },
            tree: TreeAdvance::new(machine, &self.cells, &self.rule, from_odd, generations),
        })
    }
}
