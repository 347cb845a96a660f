//! A lattice that has been taken up, and the tests that it has to pass to stay.
//!
//! - The tree must not swell when it is cut for the lattice, or back from it.
//! - In a *race*, it has to go as far as plain HashLife did with about as many misses.
//! - Now and then plain HashLife may *challenge* it, with a small part of the work.

use std::ops::Range;

use crate::leaf::Geometry;
use crate::rule::Transition;
use crate::step::misses::{MemoWork, Misses};

/// A way needs this many generations to gain from a lattice.
pub(super) const LEAST_GENERATIONS: f64 = 1024.0;

/// Cutting a tree may take so much work for each of its distinct squares, and so much besides.
const RETILING: usize = 6;
const LEAST_RETILING: usize = 4000;

/// A challenge is over a stretch that took the lattice a part in so many of its misses, within these
/// bounds. Plain HashLife wins it with half of those.
const CHALLENGED_PART: usize = 8;
const CHALLENGED: Range<usize> = 160_000..1 << 20;

#[derive(Clone, Debug)]
pub(super) struct Probation {
    pub lattice: Geometry,
    /// The odd factor that it was chosen for.
    pub factor: u32,
    /// Shorter ways than this have spent more on cutting trees than on stepping.
    pub least_generations: f64,
    /// The work that is left for the first way in.
    retiling: Option<usize>,
    pub race: Option<Stretch>,
    /// What the way into the passage in hand took.
    entry: Option<usize>,
    /// From the start of that passage, for the next challenge.
    stretch: Option<Stretch>,
    least_stretch: usize,
}

/// So many generations in so many misses.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    pub generations: f64,
    pub misses: usize,
}

/// How a passage by a lattice stands after a slice.
pub(in crate::step) struct Progress {
    /// Whether the tree has been cut for it.
    pub has_entered: bool,
    /// The generations of its whole steps, and all its work.
    pub generations: f64,
    pub misses: Misses,
    pub is_over: bool,
}

pub(super) enum Ruling {
    GoOn,
    /// With the lattice as it now is.
    StartAgain,
    /// This one is no good.
    Lost,
    /// None would be.
    Hopeless,
}

impl Probation {
    /// For a tree with so many distinct `squares`.
    pub fn new(lattice: Geometry, factor: u32, squares: usize, race: Option<Stretch>) -> Self {
        Self {
            lattice,
            factor,
            least_generations: LEAST_GENERATIONS,
            retiling: Some(
                squares
                    .saturating_mul(RETILING)
                    .saturating_add(LEAST_RETILING),
            ),
            race,
            entry: None,
            stretch: None,
            least_stretch: CHALLENGED.start,
        }
    }

    pub fn begin_leg(&mut self) {
        (self.stretch, self.entry) = (None, None);
    }

    /// After how much more work a test would be failed.
    pub fn work_to_ruling(&self) -> usize {
        let race = self.race.map(|race| race.misses);
        self.retiling.or(race).unwrap_or(usize::MAX)
    }

    /// Books a slice of a passage. The pattern has had so many misses `in_all`.
    pub fn book(
        &mut self,
        work: MemoWork,
        passage: &Progress,
        in_all: usize,
        transition: &Transition,
    ) -> Ruling {
        let retiling = self.retiling.filter(|_| !passage.has_entered);
        self.retiling = retiling.map(|left| left.saturating_sub(work.misses.retiled));
        if self.retiling == Some(0) {
            // The pattern is laid out in powers of two, as metapixels are. Only time can be fitted.
            let side = self.lattice.side().next_power_of_two();
            let Some(lattice) =
                Geometry::on_lattice(transition, side, self.lattice.base_generations)
            else {
                return Ruling::Lost;
            };
            (self.lattice, self.retiling) = (lattice, None);
            return Ruling::StartAgain;
        }
        let Misses { all, retiled, .. } = passage.misses;
        if passage.is_over && retiled > 2 * all + LEAST_RETILING {
            self.least_generations = 2.0 * passage.generations;
        }
        // A pattern that fills an area with a regular weave can be far dearer to cut than to run.
        if passage.has_entered
            && retiled - *self.entry.get_or_insert(retiled) > in_all
            && !passage.is_over
        {
            return Ruling::Hopeless;
        }
        if work.landed > 0.0 && (self.least_stretch..CHALLENGED.end).contains(&all) {
            let (generations, misses) = (passage.generations, all);
            self.stretch.get_or_insert(Stretch {
                generations,
                misses,
            });
        }
        if let Some(race) = &mut self.race {
            race.generations -= work.landed;
            race.misses = race.misses.saturating_sub(work.misses.all);
            if race.generations <= 0.0 {
                self.race = None;
            } else if race.misses == 0 {
                return Ruling::Lost;
            }
        }
        Ruling::GoOn
    }

    /// Whether plain HashLife is to have a try, in a passage that has had so many `misses`.
    pub fn is_challenge_due(&self, misses: usize) -> bool {
        (self.stretch).is_some_and(|stretch| misses >= CHALLENGED_PART * stretch.misses)
    }

    /// What plain HashLife has to do from the start of the passage.
    pub fn take_challenge(&mut self) -> Option<Stretch> {
        let stretch = self.stretch.take()?;
        self.least_stretch = CHALLENGED_PART * stretch.misses;
        let misses = stretch.misses / 2;
        Some(Stretch { misses, ..stretch })
    }
}
