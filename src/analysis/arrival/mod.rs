//! The first generation with a live cell in a box, and each at which the box comes alive.
//!
//! What happens in the box during 2^k generations depends only on the cells within 2^k of it. If
//! there are none, or the same cells were there before a wait that came to nothing, the pattern
//! leaps. Otherwise the wait is halved. So this is HashLife's memo once more, for one column of
//! spacetime, and a gun that works beside the box costs each of its phases once for each k.
//!
//! Once the future is known, the pattern leaps over the [`QuietTime`] in which nothing can arrive.

mod quiet_time;

use num_bigint::{BigInt, BigUint};
use num_traits::{CheckedSub, One, ToPrimitive, Zero};

use super::budget::WorkAccount;
use super::tiled_plane::TiledPlane;
use crate::error::{Error, ErrorKind, Result};
use crate::integer::Integer;
use crate::pattern::{Pattern, generation_count};
use crate::rule::Transition;
use crate::step::Reporter;
use crate::store::{Allowance, Map};
use crate::tree::Rect;
use quiet_time::QuietTime;

/// A wait of 2 to this power runs only the cells that matter. A longer one runs the whole pattern,
/// as what is cut in two at the edge could explode.
const NEAR: u64 = 8;

/// The memo starts afresh when it has so many entries.
const MAX_MISSES: usize = 1 << 16;

/// The way to the limit is taken from the start again if that saves more steps than this.
const MAX_EXTRA_STEPS: u64 = 64;

/// What the digits of a small number take.
const DIGIT_BYTES: usize = 32;

/// How a wait for a live cell ended. See [`Pattern::until_alive`].
///
/// ```
/// use hashlife::{Pattern, Rect};
///
/// let arrival = Pattern::named("block")?.until_alive(&Rect::new(5, 5, 1, 1), 1000)?;
/// assert_eq!((arrival.reached, arrival.pattern.generation()), (false, 1000_u32.into()));
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Arrival {
    /// Whether a cell came alive within the limit.
    pub reached: bool,
    /// The pattern at the first generation with one, or else at the limit.
    pub pattern: Pattern,
}

/// Each time that a box came alive. See [`Pattern::arrivals`].
///
/// ```
/// use hashlife::{Pattern, Rect};
///
/// let arrivals = "3o!".parse::<Pattern>()?.arrivals(&Rect::new(0, 0, 1, 1), 5)?;
/// assert_eq!(arrivals.generations, [2_u32.into(), 4_u32.into()]);
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Arrivals {
    /// In order, those at which the box had a live cell, and had none the generation before.
    pub generations: Vec<BigUint>,
    /// The pattern at the limit.
    pub pattern: Pattern,
}

/// What a search looks for at each time.
#[derive(Clone, Copy, PartialEq)]
enum Event {
    /// The box has a live cell. The first time ends the search.
    Alive,
    /// It has none, but will have in the next generation.
    Rising,
}

impl Event {
    /// How many generations it looks ahead.
    fn lead(self) -> u32 {
        u32::from(self == Self::Rising)
    }
}

impl Pattern {
    /// Advances to the first generation with a live cell in `rect`, but by `limit` at most.
    ///
    /// That may be the present one. No generation is overlooked, however briefly the cell lives.
    /// A mark of History and its kin is no live cell.
    ///
    /// ```
    /// use hashlife::{Pattern, Rect};
    ///
    /// let far = 10_i64.pow(12);
    /// let arrival = Pattern::named("glider")?.until_alive(&Rect::new(far, far, 1, 1), 10 * far)?;
    /// assert_eq!(arrival.pattern.generation(), 3_999_999_999_992_u64.into());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if `rect` has no cells, and as [`advance`](Self::advance) does.
    pub fn until_alive(&self, rect: &Rect, limit: impl Integer) -> Result<Arrival> {
        let Arrivals {
            generations,
            pattern,
        } = self.watch(rect, limit, Event::Alive)?;
        let reached = !generations.is_empty();
        Ok(Arrival { reached, pattern })
    }

    /// Advances by `limit`, and lists each generation at which `rect` goes from empty to alive.
    ///
    /// It leaps from one to the next as [`until_alive`](Self::until_alive) does. The present generation
    /// is never listed.
    ///
    /// ```
    /// use hashlife::{Pattern, Rect};
    ///
    /// let gliders = Pattern::named("gosper-gun")?.arrivals(&Rect::new(110, 98, 4, 4), 1000)?;
    /// assert!(gliders.generations.len() > 20);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`until_alive`](Self::until_alive) does, and if the list does not fit in the memory
    /// limit.
    pub fn arrivals(&self, rect: &Rect, limit: impl Integer) -> Result<Arrivals> {
        self.watch(rect, limit, Event::Rising)
    }

    fn watch(&self, rect: &Rect, limit: impl Integer, event: Event) -> Result<Arrivals> {
        let limit = generation_count(limit.into_big())?;
        if rect.is_empty() {
            return Err(Error::invalid("the box to watch has a side of 0 cells"));
        }
        let living = self.without_marks()?;
        self.control().reporter().part(0.0..1.0, |reporter| {
            if living.rule() == self.rule() {
                return living.watch_cells(rect, &limit, event, reporter);
            }
            let found =
                reporter.part(0.0..0.5, |it| living.watch_cells(rect, &limit, event, it))?;
            let wait = found.pattern.generation() - self.generation();
            let pattern = reporter.part(0.5..1.0, |it| self.advance_reporting(wait, it))?;
            Ok(Arrivals { pattern, ..found })
        })
    }

    /// For a pattern without marks.
    fn watch_cells(
        &self,
        rect: &Rect,
        limit: &BigUint,
        event: Event,
        reporter: &mut Reporter<'_>,
    ) -> Result<Arrivals> {
        let plane = TiledPlane::of(self.rule());
        let rect = &(plane.as_ref()).map_or(rect.clone(), |plane| plane.clip(rect));
        let Some(last) = limit
            .checked_sub(&event.lead().into())
            .filter(|_| !rect.is_empty())
        else {
            return Ok(Arrivals {
                generations: Vec::new(),
                pattern: self.advance_reporting(limit, reporter)?,
            });
        };
        let mut search = ArrivalSearch {
            rect,
            event,
            plane: plane.as_ref(),
            quiet_time: QuietTime::new(rect, event),
            transition: self.rule().transition(),
            found: Vec::new(),
            misses: Map::default(),
            memory: self.read(|store, _| store.allowance()),
            account: WorkAccount::without_limits(reporter),
        };
        let pattern = search.wait(self.clone(), &last, NEAR)?;
        let generations = search.found;
        Ok(Arrivals {
            generations,
            pattern,
        })
    }
}

/// The cells that matter to a wait of 2^k generations, k, and whether it starts at an odd one.
type Wait = (Pattern, u64, bool);

struct ArrivalSearch<'a, 'b> {
    rect: &'a Rect,
    event: Event,
    plane: Option<&'a TiledPlane<'a>>,
    quiet_time: QuietTime<'a>,
    transition: Transition,
    /// The generations at which cells have arrived.
    found: Vec<BigUint>,
    /// The waits that came to nothing.
    misses: Map<Wait, ()>,
    memory: Allowance,
    account: WorkAccount<'a, 'b>,
}

impl ArrivalSearch<'_, '_> {
    /// Looks at the times from 0 to `limit`, in waits of at least 2^`floor` generations. It gives the
    /// pattern at the time that ends the search, or else at the last that it has looked ahead to.
    fn wait(&mut self, mut pattern: Pattern, limit: &BigUint, floor: u64) -> Result<Pattern> {
        let (start, mut time) = (pattern.clone(), BigUint::ZERO);
        // The waits that have been halved, each with its end.
        let mut open: Vec<(Wait, BigUint)> = Vec::new();
        loop {
            let left = limit - &time;
            let longest = (&left + 1_u32).bits() - 1;
            let mut level = time.trailing_zeros().unwrap_or(0).min(longest).max(floor);
            let calm = match floor {
                0 => BigUint::ZERO,
                _ => {
                    let beyond = &left + (BigUint::one() << floor);
                    self.quiet_time.calm(&pattern, &beyond, &mut self.account)? >> floor << floor
                }
            };
            while calm.is_zero()
                && let Some(wait) = self.in_doubt(&pattern, level)?
            {
                let (near, known) = (wait.0.clone(), self.found.len());
                open.push((wait, &time + (BigUint::one() << level)));
                if level == floor {
                    if level == 0 {
                        self.look(&near)?;
                    } else {
                        let limit = left.clone().min((BigUint::one() << level) - 1_u32);
                        self.wait(near, &limit, 0)?;
                    }
                    match self.found.get(known) {
                        None => {}
                        Some(first) if self.event == Event::Alive => {
                            return self.advance(&pattern, first - pattern.generation());
                        }
                        Some(_) => {
                            open.clear();
                            self.quiet_time.note_arrival();
                        }
                    }
                    break;
                }
                level -= 1;
            }
            let stride = match calm.is_zero() {
                true => BigUint::one() << level,
                false => calm,
            };
            time += &stride;
            while let Some((wait, _)) = open.pop_if(|(_, end)| *end <= time) {
                if self.misses.len() == MAX_MISSES
                    || self.memory.insert(&mut self.misses, wait, ()).is_err()
                {
                    self.misses.clear();
                }
            }
            if stride > left {
                // Only the whole pattern is wanted at the limit. A step is taken for each bit that
                // is set, and a round limit less a short time has very many.
                let (left, whole) = (left + self.event.lead(), limit + self.event.lead());
                return match floor {
                    0 => Ok(pattern),
                    _ if left.count_ones() > whole.count_ones() + MAX_EXTRA_STEPS => {
                        self.advance(&start, whole)
                    }
                    _ => self.advance(&pattern, left),
                };
            }
            if floor > 0 {
                self.account.fraction =
                    ((&time << 16_u32) / limit).to_f64().unwrap_or(0.0) / 65536.0;
            }
            pattern = self.advance(&pattern, stride)?;
        }
    }

    /// Notes the event if it happens now, given the cells that matter to that.
    fn look(&mut self, near: &Pattern) -> Result<()> {
        let is_empty = |cells: &Pattern| Ok::<_, Error>(cells.crop(self.rect)?.is_empty());
        if self.event == Event::Rising
            && (!is_empty(near)? || is_empty(&self.account.advance(near, 1_u32.into())?)?)
        {
            return Ok(());
        }
        let generation = near.generation() + self.event.lead();
        self.memory
            .take(DIGIT_BYTES + generation.bits() as usize / 8)?;
        self.memory.push(&mut self.found, generation)
    }

    /// The wait of 2^`level` generations from now, unless it is known to come to nothing.
    fn in_doubt(&mut self, pattern: &Pattern, level: u64) -> Result<Option<Wait>> {
        let causes = self
            .rect
            .widened(((BigInt::one() << level) - 1 + self.event.lead()) * self.transition.reach());
        let plane = self.plane;
        let near = self.with_room(|_| match plane {
            Some(plane) => plane.seen_in(pattern, &causes),
            None => pattern.crop(&causes),
        })?;
        if near.is_empty()
            && (level == 0 && self.event.lead() == 0 || !self.transition.is_spontaneous())
        {
            return Ok(None);
        }
        let wait = (
            near,
            level,
            self.transition.alternates() && pattern.generation().bit(0),
        );
        Ok((!self.misses.contains_key(&wait)).then_some(wait))
    }

    fn advance(&mut self, pattern: &Pattern, generations: BigUint) -> Result<Pattern> {
        self.with_room(|account| account.advance(pattern, generations.clone()))
    }

    /// Runs `work`, and once more without the memo if that had left it no memory.
    fn with_room(
        &mut self,
        mut work: impl FnMut(&mut WorkAccount) -> Result<Pattern>,
    ) -> Result<Pattern> {
        match work(&mut self.account) {
            Err(error) if error.kind() == ErrorKind::OutOfMemory && !self.misses.is_empty() => {
                self.misses.clear();
                work(&mut self.account)
            }
            outcome => outcome,
        }
    }
}
