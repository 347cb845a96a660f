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
        let (side, first) = (cone.side, cone.side - self.reach);
        let length = rows * side;
        let (old, new) = (&old[..length], &mut new[..length]);
        let fours = &counts.fours[first..][..length + 4 * FOURS];
        let odd = &counts.columns[first + odd_column..][..length];
        // Where all columns are wanted, the rows are one long run.
        let is_whole = side - 2 * cone.margin > side - LANES;
        let (runs, step) = if is_whole {
            (1, LANES)
        } else {
            (usize::MAX, side)
        };
        for x in cone.columns(LANES).take(runs) {
            let mut start = x;
            while start < length && length - start >= LANES {
                let (fours, odd) = (&fours[start..][..4 * FOURS + LANES], &odd[start..][..LANES]);
                let mut sums = [T::zero(); LANES];
                for at in 0..LANES {
                    let mut sum = (sign ^ odd[at].into()).wrapping_sub(&sign);
                    for four in 0..FOURS {
                        sum = sum.wrapping_add(&fours[4 * four + at].into());
                    }
                    sums[at] = sum;
                }
                verdict.apply(&sums, &old[start..], &mut new[start..]);
                start += step;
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
                let rows = |from: usize| old[from + x..][..rows * side].chunks_exact(side);
                let ends = rows(start - border).zip(rows(start + border));
                for ((highest, lowest), own) in ends.zip(columns[side + x..].chunks_exact_mut(side))
                {
                    let (highest, lowest, mut column) =
                        (chunk(highest, 0), chunk(lowest, 0), [0; CHUNK]);
                    for at in 0..CHUNK {
                        column[at] = counts[at].wrapping_add((lowest[at] == 1).into());
                        counts[at] = column[at].wrapping_sub((highest[at] == 1).into());
                    }
                    *chunk_mut(own, 0) = column;
                }
                *running = counts;
            }
            // What a row sees beyond its ends is margin, or empty.
            *chunk_mut(columns, side - CHUNK) = [0; CHUNK];
            *chunk_mut(columns, (rows + 1) * side) = [0; CHUNK];
            *chunk_mut(fours, (rows + 1) * side) = [0; CHUNK];
            let span = side - CHUNK..(rows + 1) * side;
            let shifted = |by: usize| {
                columns[span.start + by..span.end + by]
                    .as_chunks::<CHUNK>()
                    .0
            };
            let pairs = (shifted(0).iter().zip(shifted(1))).zip(shifted(2).iter().zip(shifted(3)));
            for (own, ((a, b), (c, d))) in
                fours[span.clone()].as_chunks_mut().0.iter_mut().zip(pairs)
            {
                let mut sums = [0; CHUNK];
                for at in 0..CHUNK {
                    sums[at] = (a[at].wrapping_add(b[at])).wrapping_add(c[at].wrapping_add(d[at]));
                }
                *own = sums;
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
