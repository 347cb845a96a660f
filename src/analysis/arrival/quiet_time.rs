//! The times at which a pattern whose future is known may first have a cell in a box.
//!
//! If a ship has a cell in the box, it had one there a period earlier too, unless that lay before the
//! edge that the ship comes in by. So it can arrive only while it crosses that edge, and an
//! oscillator only in its first period. Once cells have come, the box can become empty and come alive
//! again only while something is across one of its edges.

use std::cmp::Reverse;
use std::ops::Range;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::Event;
use crate::analysis::budget::WorkAccount;
use crate::analysis::census::settle::{Attempt, attempt, check_rule};
use crate::analysis::identify::cycle_search::{CycleSearch, Repeat};
use crate::analysis::objects::ash::SHORT_WINDOW;
use crate::analysis::objects::contact::laps_within;
use crate::analysis::objects::cycle::MAX_CELLS;
use crate::analysis::objects::species::Catalogue;
use crate::analysis::tiled_plane::TiledPlane;
use crate::error::{ErrorKind, Result};
use crate::pattern::Pattern;
use crate::tree::Rect;

/// The strides of a wait before the first try at a timetable. After a try in vain they are
/// [`PATIENCE`] times as many.
const FIRST_STRIDES: u64 = 16;
const PATIENCE: u64 = 4;

/// A try gets this much work for each of those strides and each distinct square.
const WORK_PER_SQUARE: u64 = 4;

/// Follows a wait for a cell in a box, and finds how long nothing can arrive.
pub(super) struct QuietTime<'a> {
    goal: Goal<'a>,
    timetable: Option<Timetable>,
    /// The strides since the last try, and until the next.
    strides: u64,
    interval: u64,
    /// The pattern at the last try. If it comes back, so does all that happened since.
    mark: Option<Pattern>,
    /// Whether nothing has arrived since then.
    has_missed: bool,
}

#[derive(Clone, Copy)]
struct Goal<'a> {
    rect: &'a Rect,
    event: Event,
}

/// What is known of future arrivals, in the pattern's own generations.
struct Timetable {
    /// When a cell may arrive, the earliest last.
    doubts: Vec<Range<BigInt>>,
    /// From when it knows nothing.
    end: Option<BigInt>,
}

impl<'a> QuietTime<'a> {
    pub fn new(rect: &'a Rect, event: Event) -> Self {
        Self {
            goal: Goal { rect, event },
            timetable: None,
            strides: 0,
            interval: FIRST_STRIDES,
            mark: None,
            has_missed: true,
        }
    }

    pub fn note_arrival(&mut self) {
        self.has_missed = false;
    }

    /// How many generations from `now` on, up to `most`, surely do not have the event. It is called at
    /// each stride, which is even.
    pub fn calm(
        &mut self,
        now: &Pattern,
        most: &BigUint,
        account: &mut WorkAccount,
    ) -> Result<BigUint> {
        if self.has_missed && self.mark.as_ref() == Some(now) {
            return Ok(most.clone());
        }
        let time = BigInt::from(now.generation());
        (self.timetable).take_if(|known| known.end.as_ref().is_some_and(|end| *end <= time));
        self.strides += 1;
        if self.strides >= self.interval && self.timetable.is_none() {
            self.try_to_foresee(now, most, account)?;
        }
        let Some(Timetable { doubts, end }) = &mut self.timetable else {
            return Ok(BigUint::ZERO);
        };
        while doubts.pop_if(|doubt| doubt.end <= time).is_some() {}
        let next = doubts.last().map(|doubt| &doubt.start).into_iter();
        Ok(next.chain(&*end).min().map_or(most.clone(), |next| {
            (next - time)
                .to_biguint()
                .unwrap_or_default()
                .min(most.clone())
        }))
    }

    /// It spares itself a pattern that keeps growing.
    fn try_to_foresee(
        &mut self,
        now: &Pattern,
        most: &BigUint,
        account: &mut WorkAccount,
    ) -> Result<()> {
        let last = self.mark.replace(now.clone()).unwrap_or(now.clone());
        self.has_missed = true;
        if now.population() <= last.population() * 2_u32 {
            self.timetable = match foresee(now, self.goal, most, self.interval, account) {
                // The wait may well get by with less memory.
                Err(error) if error.kind() != ErrorKind::Cancelled => None,
                outcome => outcome?,
            };
        }
        let is_far = |end: &BigInt| *end > (now.generation() * 2_u32 - last.generation()).into();
        if !(self.timetable.as_ref()).is_some_and(|known| known.end.as_ref().is_none_or(is_far)) {
            self.interval = self.interval.saturating_mul(PATIENCE);
        }
        self.strides = 0;
        Ok(())
    }
}

/// Takes about as much work as so many `strides`.
fn foresee(
    now: &Pattern,
    goal: Goal<'_>,
    most: &BigUint,
    strides: u64,
    account: &mut WorkAccount,
) -> Result<Option<Timetable>> {
    let work = (now.fingerprint()?.squares * WORK_PER_SQUARE).saturating_mul(strides);
    match account.aside(work, |mut account| {
        of_objects(now, goal, most, &mut account)
    })? {
        None => of_whole(now, goal, most, work, account),
        known => Ok(known),
    }
}

/// From the pattern's still lifes, oscillators and spaceships, until two of them touch.
fn of_objects(
    now: &Pattern,
    goal: Goal<'_>,
    most: &BigUint,
    account: &mut WorkAccount,
) -> Result<Option<Timetable>> {
    let cells = now.population().to_u64().filter(|&n| n <= MAX_CELLS as u64);
    let window = cells.map_or(0, |cells| account.work_left() / cells.max(1));
    let Some(stepper) = check_rule(now.rule())
        .ok()
        .filter(|_| window >= SHORT_WINDOW)
    else {
        return Ok(None);
    };
    let even = account.advance(now, now.generation() % stepper.parity())?;
    let (start, catalogue) = (
        BigInt::from(even.generation()),
        &mut Catalogue::new(now.engine(), stepper),
    );
    let (ash, end) = match attempt(&even, window, catalogue, account)? {
        Attempt::Settled(ash) => (ash, None),
        Attempt::Coasts(ash, time) => (ash, Some(&start + BigInt::from(time))),
        Attempt::Failed => return Ok(None),
    };
    let mut doubts = vec![now.generation().into()..start.clone()];
    for body in ash.bodies() {
        let (period, shift) = body.gait();
        let laps = goal.laps(&body.sweep(), [shift.x, shift.y], most);
        doubts.extend(goal.times(laps, period, &start));
    }
    // What comes after the end may show in the generation before it.
    let end = end.map(|end| end - goal.event.lead());
    Ok(Some(Timetable::new(doubts, end)))
}

/// From a cycle of the whole pattern that closes within `most` generations.
fn of_whole(
    now: &Pattern,
    goal: Goal<'_>,
    most: &BigUint,
    work: u64,
    account: &mut WorkAccount,
) -> Result<Option<Timetable>> {
    let cycle = |start: &Pattern, account: &mut WorkAccount| {
        account.aside(work, |mut account| {
            account.horizon = most.to_u64().unwrap_or(u64::MAX).min(account.horizon);
            CycleSearch::new(start, account).cycle()
        })
    };
    let (time, rect) = (BigInt::from(now.generation()), goal.rect);
    // On a grid, cells may come round again and again.
    if goal.event == Event::Rising && now.rule().grid().is_some() {
        return Ok(None);
    }
    if let Some((onset, Repeat { period, shift })) = cycle(now, account)? {
        let first = account.advance(now, onset)?;
        let (start, reach) = (
            BigInt::from(first.generation()),
            now.rule().transition().reach(),
        );
        let sweep = first.bounding_box().filter(|_| shift != (0, 0));
        if sweep.is_none() && goal.event == Event::Rising {
            return Ok(None);
        }
        let sweep = sweep.map_or(rect.clone(), |bounds| {
            let sweep = bounds.widened(BigInt::from(period) * reach);
            // Across a tube it may be anywhere.
            let [(x, width), (y, height)] = [0, 1].map(|axis| {
                let is_bounded =
                    (now.rule().grid()).is_some_and(|grid| grid.sides()[axis].is_some());
                if is_bounded { rect } else { &sweep }.span(axis)
            });
            Rect::new(x, y, width, height)
        });
        let laps = goal.laps(&sweep, [shift.0, shift.1], most);
        let flight = goal.times(laps, period, &start);
        return Ok(Some(Timetable::new(
            flight.chain([time..start.clone()]).collect(),
            None,
        )));
    }
    // A ship takes too long to come round a large grid for that, but its gait tells when it will.
    if let Some(plane) = TiledPlane::of(now.rule())
        && let Some(unfolded) = plane.unfold(now, account)?
        && let Some((_, repeat)) = cycle(&unfolded, account)?
        && let period = plane.moves_round(repeat.shift) * repeat.period
        && period.magnitude() < most
        && account.advance(now, period.magnitude().clone())? == *now
    {
        let doubts = vec![time.clone()..time + period];
        return Ok(Some(Timetable { doubts, end: None }));
    }
    Ok(None)
}

impl Timetable {
    fn new(mut doubts: Vec<Range<BigInt>>, end: Option<BigInt>) -> Self {
        doubts.sort_by_key(|doubt| Reverse(doubt.start.clone()));
        Self { doubts, end }
    }
}

impl Goal<'_> {
    /// The periods, counted from 0, in which something may bring the event about, if it keeps within
    /// `sweep` during the first and moves by `shift` in each. None after `most` is of interest.
    fn laps(self, sweep: &Rect, shift: [i64; 2], most: &BigUint) -> Vec<Range<BigInt>> {
        let end = BigInt::from(most + 1_u32);
        let Some(meets) = laps_in_box(sweep, shift, self.rect, false, &end) else {
            return Vec::new();
        };
        if self.event == Event::Alive {
            let crossing = |axis: usize| match shift[axis] {
                0 => BigInt::ZERO,
                way => sweep.span(axis).1.div_ceil(&way.abs().into()),
            };
            let end = &meets.start + crossing(0).max(crossing(1)) + 1;
            return vec![meets.start..meets.end.min(end)];
        }
        // While it is all inside, the box stays alive.
        match laps_in_box(sweep, shift, self.rect, true, &end) {
            Some(inside) => vec![meets.start..inside.start, inside.end..meets.end],
            None => vec![meets],
        }
    }

    /// The generations at which the event may happen, for laps that count from `start`.
    fn times(
        self,
        laps: Vec<Range<BigInt>>,
        period: u64,
        start: &BigInt,
    ) -> impl Iterator<Item = Range<BigInt>> {
        let lead = self.event.lead();
        (laps.into_iter())
            .map(move |laps| laps.start * period + start - lead..laps.end * period + start)
    }
}

/// The periods before `end` in which a `sweep` that moves by `shift` in each meets `rect`, or is
/// `wholly` in it.
fn laps_in_box(
    sweep: &Rect,
    shift: [i64; 2],
    rect: &Rect,
    wholly: bool,
    end: &BigInt,
) -> Option<Range<BigInt>> {
    let ways = [0, 1].map(|axis| {
        let ((from, size), (edge, side)) = (sweep.span(axis), rect.span(axis));
        // It does so when it has moved by this much or more, up to that.
        match wholly {
            true => (edge - from, edge + side - from - size, shift[axis]),
            false => (edge - from - size + 1, edge + side - 1 - from, shift[axis]),
        }
    });
    let laps = laps_within(ways, BigInt::ZERO..end.clone())?;
    let laps = laps.start.max(BigInt::ZERO)..laps.end.min(end.clone());
    (!laps.is_empty()).then_some(laps)
}
