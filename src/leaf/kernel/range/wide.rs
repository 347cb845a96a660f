//! The usual neighbourhood, a square, for a long range.
//!
//! Live cells are first counted along the rows, by doubling, in runs that fit a byte. A row of the
//! neighbourhood is up to four runs. Going down a column, one such row comes in and one goes out.

use std::ops::Range;

use super::sums::{Sum, Verdict, add};
use super::{Adder, Totals};
use crate::leaf::kernel::canvas::{CHUNK, Chunk, Cone, chunk, chunk_mut};

/// The cells that are counted together, which stay in the nearest cache.
const BLOCK: usize = 8192;

pub(super) struct Wide {
    pub reach: usize,
}

#[inline(always)]
fn live(cells: &[u8], start: usize) -> Chunk<u8> {
    let (cells, mut live) = (chunk(cells, start), [0; CHUNK]);
    for at in 0..CHUNK {
        live[at] = u8::from(cells[at] == 1);
    }
    live
}

/// Gives each place of `span` the number of live cells in the `run` that starts there.
#[inline(always)]
fn count_runs(runs: &mut [u8], cells: &[u8], span: Range<usize>, run: usize) {
    for start in span.clone().step_by(BLOCK) {
        let block = start..span.end.min(start + BLOCK) + run;
        for place in block.clone().step_by(CHUNK) {
            *chunk_mut(runs, place) = live(cells, place);
        }
        for bit in (0..run.ilog2()).rev() {
            let (half, is_odd) = (run >> (bit + 1), run >> bit & 1 == 1);
            for place in block.clone().step_by(CHUNK) {
                let mut more = *chunk(runs, place + half);
                if is_odd {
                    add(&mut more, &live(cells, place + 2 * half));
                }
                add(chunk_mut(runs, place), &more);
            }
        }
    }
}

impl Wide {
    /// How many runs a row of the neighbourhood has, and their length. A few cells may be left over.
    fn runs(&self) -> (usize, usize) {
        let width = 2 * self.reach + 1;
        let count = width.div_ceil(255);
        (count, width / count)
    }

    /// The live cells within reach of each cell of a chunk, along its row.
    #[inline(always)]
    fn row<T: Sum>(
        &self,
        (count, run): (usize, usize),
        runs: &[u8],
        cells: &[u8],
        start: usize,
    ) -> Chunk<T> {
        let (first, mut sums) = (start - self.reach, [T::zero(); CHUNK]);
        let mut take = |counts: &Chunk<u8>| {
            for at in 0..CHUNK {
                sums[at] = sums[at].wrapping_add(&counts[at].into());
            }
        };
        (0..count).for_each(|number| take(chunk(runs, first + number * run)));
        (first + count * run..start + self.reach + 1).for_each(|place| take(&live(cells, place)));
        sums
    }
}

impl<T: Sum> Adder<T> for Wide {
    #[inline(always)]
    fn generation(
        &self,
        totals: &mut Totals,
        verdict: &Verdict<T>,
        cone: &Cone,
        old: &[u8],
        new: &mut [u8],
    ) {
        let (side, reach, cut, rows) = (cone.side, self.reach, self.runs(), &cone.rows);
        let bytes = side * size_of::<T>();
        let (sums, runs) = totals.take::<u8>(bytes + old.len()).split_at_mut(bytes);
        let sums: &mut [T] = bytemuck::cast_slice_mut(sums);
        sums.fill(T::zero());
        let seen = cone.live.start.max(rows.start - reach)..cone.live.end.min(rows.end + reach);
        let row_start = |y: usize| cone.corner + y * side;
        if !seen.is_empty() {
            let before = reach.next_multiple_of(CHUNK);
            let span = row_start(seen.start) - before..row_start(seen.end) + reach;
            count_runs(runs, old, span, cut.1);
        }
        for lowest in seen.start.min(rows.start + reach)..rows.end + reach {
            let (y, leaving) = (
                lowest.wrapping_sub(reach),
                lowest.wrapping_sub(2 * reach + 1),
            );
            for x in cone.columns(CHUNK) {
                let mut own = *chunk(sums, x);
                if seen.contains(&lowest) {
                    add(&mut own, &self.row(cut, runs, old, row_start(lowest) + x));
                }
                if seen.contains(&leaving) {
                    let gone: Chunk<T> = self.row(cut, runs, old, row_start(leaving) + x);
                    for at in 0..CHUNK {
                        own[at] = own[at].wrapping_sub(&gone[at]);
                    }
                }
                *chunk_mut(sums, x) = own;
                if rows.contains(&y) {
                    let start = row_start(y) + x;
                    verdict.apply(&own, &old[start..], &mut new[start..]);
                }
            }
        }
    }
}
