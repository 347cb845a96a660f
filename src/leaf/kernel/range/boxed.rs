//! The usual neighbourhood, a square, for a range up to 16.
//!
//! A running count down each column fits a byte, and so does the sum of four such counts side by
//! side. The neighbourhood is some of those fours, and one column more or less.

use super::sums::{Sum, Verdict};
use super::{Adder, Totals};
use crate::leaf::kernel::canvas::{CHUNK, Cone, chunk, chunk_mut};

pub(super) const MAX_REACH: u32 = 16;

/// The rows are taken in bands of about so many cells, which stay in the nearest cache.
const BAND: usize = 8192;

/// It sums so many `LANES` at a time.
pub(super) struct Boxed<const LANES: usize> {
    pub reach: usize,
}

/// The counts of a band's rows, between two to spare.
struct Counts<'a> {
    columns: &'a [u8],
    fours: &'a [u8],
}

impl<const LANES: usize> Boxed<LANES> {
    /// Writes the `rows` of a band, whose neighbourhoods are so many `FOURS` wide, give or take a
    /// column. `old` and `new` start with them.
    #[inline(always)]
    fn finish<T: Sum, const FOURS: usize>(
        &self,
        counts: Counts<'_>,
        verdict: &Verdict<T>,
        (cone, rows): (&Cone, usize),
        old: &[u8],
        new: &mut [u8],
    ) {
        let (odd_column, sign) = match self.reach % 2 {
            0 => (4 * FOURS, T::zero()),
            _ => (4 * FOURS - 1, !T::zero()),
        };
        for x in cone.columns(LANES) {
            for y in 0..rows {
                let start = y * cone.side + x;
                let first = start + cone.side - self.reach;
                let fours = &counts.fours[first..][..4 * FOURS + LANES];
                let odd = &counts.columns[first + odd_column..][..LANES];
                let mut sums = [T::zero(); LANES];
                for at in 0..LANES {
                    let mut sum = (sign ^ odd[at].into()).wrapping_sub(&sign);
                    for four in 0..FOURS {
                        sum = sum.wrapping_add(&fours[4 * four + at].into());
                    }
                    sums[at] = sum;
                }
                verdict.apply(&sums, &old[start..], &mut new[start..]);
            }
        }
    }
}

impl<T: Sum, const LANES: usize> Adder<T> for Boxed<LANES> {
    #[inline(always)]
    fn generation(
        &self,
        totals: &mut Totals,
        verdict: &Verdict<T>,
        cone: &Cone,
        old: &[u8],
        new: &mut [u8],
    ) {
        let (side, reach, band) = (cone.side, self.reach, BAND.div_ceil(cone.side));
        let plane = (band.min(cone.rows.len()) + 2) * side;
        let (running, planes) = totals.take::<u8>(side + 2 * plane).split_at_mut(side);
        let (columns, fours) = planes.split_at_mut(plane);
        let (border, span) = (reach * side, cone.span());
        for (x, running) in (0..).step_by(CHUNK).zip(running.as_chunks_mut().0) {
            let mut counts = [0_u8; CHUNK];
            for y in 0..2 * reach {
                let row = chunk(old, span.start - border + y * side + x);
                for at in 0..CHUNK {
                    counts[at] = counts[at].wrapping_add((row[at] == 1).into());
                }
            }
            *running = counts;
        }
        for top in cone.rows.clone().step_by(band) {
            let (start, rows) = (cone.corner + top * side, band.min(cone.rows.end - top));
            for (x, running) in (0..).step_by(CHUNK).zip(running.as_chunks_mut().0) {
                let mut counts: [u8; CHUNK] = *running;
                for y in 0..rows {
                    let (place, mut column) = (y * side + x, [0; CHUNK]);
                    let highest = chunk(old, start + place - border);
                    let lowest = chunk(old, start + place + border);
                    for at in 0..CHUNK {
                        column[at] = counts[at].wrapping_add((lowest[at] == 1).into());
                        counts[at] = column[at].wrapping_sub((highest[at] == 1).into());
                    }
                    *chunk_mut(columns, side + place) = column;
                }
                *running = counts;
            }
            // What a row sees beyond its ends is margin, or empty.
            *chunk_mut(columns, side - CHUNK) = [0; CHUNK];
            *chunk_mut(columns, (rows + 1) * side) = [0; CHUNK];
            *chunk_mut(fours, (rows + 1) * side) = [0; CHUNK];
            for place in (side - CHUNK..(rows + 1) * side).step_by(CHUNK) {
                let columns = &columns[place..][..CHUNK + 3];
                let (mut sums, shifted) = ([0; CHUNK], |by| chunk(columns, by));
                for (x, four) in sums.iter_mut().enumerate() {
                    let pair = |by| shifted(by)[x].wrapping_add(shifted(by + 1)[x]);
                    *four = pair(0).wrapping_add(pair(2));
                }
                *chunk_mut(fours, place) = sums;
            }
            let (counts, rows) = (Counts { columns, fours }, (cone, rows));
            let (old, new) = (&old[start..], &mut new[start..]);
            match reach.div_ceil(2) {
                1 => self.finish::<T, 1>(counts, verdict, rows, old, new),
                2 => self.finish::<T, 2>(counts, verdict, rows, old, new),
                3 => self.finish::<T, 3>(counts, verdict, rows, old, new),
                4 => self.finish::<T, 4>(counts, verdict, rows, old, new),
                5 => self.finish::<T, 5>(counts, verdict, rows, old, new),
                6 => self.finish::<T, 6>(counts, verdict, rows, old, new),
                7 => self.finish::<T, 7>(counts, verdict, rows, old, new),
                _ => self.finish::<T, 8>(counts, verdict, rows, old, new),
            }
        }
    }
}
