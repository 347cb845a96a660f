//! The times at which a pattern whose future is known may first have a cell in a box.
//!
//! If a ship has a cell in the box, it had one there a period earlier too, unless that lay before the
//! edge that the ship comes in by. So it can arrive only while it crosses that edge, and an
//! oscillator only in its first period.

use std::cmp::Reverse;
use std::ops::Range;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

use crate::analysis::budget::WorkAccount;
use crate::analysis::census::settle::{Attempt, attempt, check_rule};
use crate::analysis::identify::cycle_search::{CycleSearch, Repeat};
use crate::analysis::objects::ash::SHORT_WINDOW;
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
    rect: &'a Rect,
    timetable: Option<Timetable>,
    /// The strides since the last try, and until the next.
    strides: u64,
    interval: u64,
    /// The pattern at the last try. If it comes back, so does all that happened since.
    mark: Option<Pattern>,
}

/// What is known of future arrivals, in the pattern's own generations.
struct Timetable {
    /// When a cell may arrive, the earliest last.
    doubts: Vec<Range<BigInt>>,
    /// From when it knows nothing.
    end: Option<BigInt>,
}

impl<'a> QuietTime<'a> {
    pub fn new(rect: &'a Rect) -> Self {
        Self {
            rect,
            timetable: None,
            strides: 0,
            interval: FIRST_STRIDES,
            mark: None,
        }
    }

    /// How many generations from `now` on, up to `most`, surely have no cell in the box. It is
    /// called at each stride, which is even, and no cell has arrived before.
    pub fn calm(
        &mut self,
        now: &Pattern,
        most: &BigUint,
        account: &mut WorkAccount,
    ) -> Result<BigUint> {
        if self.mark.as_ref() == Some(now) {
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
        if now.population() <= last.population() * 2_u32 {
            self.timetable = match foresee(now, self.rect, most, self.interval, account) {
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
    rect: &Rect,
    most: &BigUint,
    strides: u64,
    account: &mut WorkAccount,
) -> Result<Option<Timetable>> {
    let work = (now.fingerprint()?.squares * WORK_PER_SQUARE).saturating_mul(strides);
    match account.aside(work, |mut account| of_objects(now, rect, &mut account))? {
        None => of_whole(now, rect, most, work, account),
        known => Ok(known),
    }
}

/// From the pattern's still lifes, oscillators and spaceships, until two of them touch.
fn of_objects(now: &Pattern, rect: &Rect, account: &mut WorkAccount) -> Result<Option<Timetable>> {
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
    doubts.extend(ash.bodies().iter().filter_map(|body| {
        let (period, shift) = body.gait();
        let laps = crossing(&body.sweep(), [shift.x, shift.y], rect)?;
        Some(laps.start * period + &start..laps.end * period + &start)
    }));
    doubts.sort_by_key(|doubt| Reverse(doubt.start.clone()));
    Ok(Some(Timetable { doubts, end }))
}

/// From a cycle of the whole pattern that closes within `most` generations.
fn of_whole(
    now: &Pattern,
    rect: &Rect,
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
    let time = BigInt::from(now.generation());
    if let Some((onset, Repeat { period, shift })) = cycle(now, account)? {
        let first = account.advance(now, onset)?;
        let (start, reach) = (
            BigInt::from(first.generation()),
            now.rule().transition().reach(),
        );
        let sweep = first.bounding_box().filter(|_| shift != (0, 0));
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
        let laps = crossing(&sweep, [shift.0, shift.1], rect);
        let flight = laps.map(|laps| laps.start * period + &start..laps.end * period + &start);
        let doubts = flight.into_iter().chain([time..start]).collect();
        return Ok(Some(Timetable { doubts, end: None }));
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

/// The periods, counted from 0, in which something may first have a cell in `rect`, if it keeps within
/// `sweep` during the first and moves by `shift` in each.
fn crossing(sweep: &Rect, shift: [i64; 2], rect: &Rect) -> Option<Range<BigInt>> {
    let (mut first, mut last, mut length) = (BigInt::ZERO, None, BigInt::ZERO);
    for (axis, way) in shift.map(BigInt::from).into_iter().enumerate() {
        let ((from, size), (edge, side)) = (sweep.span(axis), rect.span(axis));
        // They overlap when it has moved by this much or more, up to that.
        let (low, high): (BigInt, BigInt) = (edge - from - size + 1, edge + side - 1 - from);
        if shift[axis] == 0 {
            if low.is_positive() || high.is_negative() {
                return None;
            }
            continue;
        }
        let (entry, exit) = if way.is_positive() {
            (low, high)
        } else {
            (high, low)
        };
        first = first.max(entry.div_ceil(&way));
        last = last.into_iter().chain([exit.div_floor(&way)]).min();
        length = length.max(size.div_ceil(&way.abs()));
    }
    let end = &first + length;
    let end = last.map_or(end.clone(), |last| last.min(end)) + 1;
    (first < end).then_some(first..end)
}
