//! Larger than Life and HROT, with any neighbourhood.
//!
//! With running totals down each column, a column of equal weights costs two look-ups however long
//! it is. Where all weights are equal, the cells are first summed along the rows, by doubling, and
//! the whole neighbourhood costs two.

use std::cell::Cell;
use std::sync::Arc;

use num_traits::AsPrimitive;

use super::canvas::{ByteSet, CHUNK, Chunk, Cone, Painter, chunk, chunk_mut};
use super::sums::{Sum, Verdict, is_box, weight};
use crate::rule::Range;

/// The cells that are added up together, which stay in the nearest cache.
const BLOCK: usize = 4096;

/// The running totals that make a sum, as distances on the canvas, for each factor.
type Taps<T> = Vec<(T, Vec<isize>)>;

pub(super) struct Ranged<T> {
    rule: Arc<Range>,
    /// How many cells of a row are summed first.
    window: usize,
    taps: Taps<T>,
    /// On a triangular grid, the taps for the cells whose column and row on the canvas add up to an
    /// odd number.
    odd_taps: Option<Taps<T>>,
    verdicts: [Verdict<T>; 2],
}

impl<T: Sum> Ranged<T>
where
    i64: AsPrimitive<T>,
{
    /// For a canvas of this `side`. The type must have as many values as the rule has sums.
    pub fn new(rule: &Arc<Range>, is_odd: bool, flipped_parity: usize, side: usize) -> Self {
        let (reach, is_box) = (i64::from(rule.reach), is_box(rule));
        let taps = |is_flipped: bool| {
            let weight = |x, y: i64| weight(rule, x, if is_flipped { -y } else { y });
            let mut taps = std::collections::BTreeMap::<_, Vec<_>>::new();
            for y in -reach - 1..=reach {
                for x in -reach..=if is_box { -reach } else { reach } {
                    let distance = y as isize * side as isize + x as isize;
                    match weight(x, y) - weight(x, y + 1) {
                        0 => {}
                        factor => taps.entry(factor).or_default().push(distance),
                    }
                }
            }
            Vec::from_iter(taps.into_iter().map(|(factor, taps)| (factor.as_(), taps)))
        };
        // The corner of every square has an odd x + y.
        Self {
            rule: rule.clone(),
            window: if is_box { 2 * reach as usize + 1 } else { 1 },
            taps: taps(rule.is_triangular && flipped_parity == 1),
            odd_taps: rule.is_triangular.then(|| taps(flipped_parity == 0)),
            verdicts: Verdict::by_turns(rule, is_odd),
        }
    }
}

impl<T: Sum> Ranged<T> {
    #[inline(always)]
    fn values(&self, cells: &Chunk<u8>) -> Chunk<T> {
        let mut values = [T::zero(); CHUNK];
        if let Some(table) = &self.rule.values {
            for at in 0..CHUNK {
                values[at] = table[usize::from(cells[at])].into();
            }
        } else {
            for at in 0..CHUNK {
                values[at] = u8::from(cells[at] == 1).into();
            }
        }
        values
    }

    /// Fills `span` with the totals, down to each cell, of the windows that start in its column.
    #[inline(always)]
    fn add_up(&self, totals: &mut [T], span: std::ops::Range<usize>, side: usize, cells: &[u8]) {
        let chunks = |from: usize| cells[span.start + from..span.end + from].as_chunks().0;
        for (sums, cells) in totals[span.clone()]
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(chunks(0))
        {
            *sums = self.values(cells);
        }
        for bit in (0..self.window.ilog2()).rev() {
            let (half, is_odd) = (self.window >> (bit + 1), self.window >> bit & 1 == 1);
            let shared = Cell::from_mut(&mut *totals).as_slice_of_cells();
            let sums = |from: usize| {
                shared[span.start + from..span.end + from]
                    .as_chunks::<CHUNK>()
                    .0
            };
            for ((own, next), cells) in sums(0).iter().zip(sums(half)).zip(chunks(2 * half)) {
                let mut more = [T::zero(); CHUNK];
                for at in 0..CHUNK {
                    more[at] = own[at].get().wrapping_add(&next[at].get());
                }
                if is_odd {
                    add(&mut more, &self.values(cells));
                }
                for at in 0..CHUNK {
                    own[at].set(more[at]);
                }
            }
        }
        for start in span.step_by(CHUNK) {
            let above = *chunk(totals, start - side);
            add(chunk_mut(totals, start), &above);
        }
    }
}

/// An `if` that the compiler turns into a blend of vectors, and not into a choice of addresses.
#[inline(always)]
fn select<T: Sum>(condition: bool, yes: T, no: T) -> T {
    let mask = T::zero().wrapping_sub(&u8::from(condition).into());
    yes & mask | no & !mask
}

#[inline(always)]
fn add<T: Sum>(sums: &mut Chunk<T>, terms: &Chunk<T>) {
    for at in 0..CHUNK {
        sums[at] = sums[at].wrapping_add(&terms[at]);
    }
}

#[inline(always)]
fn sums<T: Sum>(taps: &Taps<T>, totals: &[T], start: usize) -> Chunk<T> {
    let mut sums = [T::zero(); CHUNK];
    for (factor, distances) in taps {
        let mut terms = [T::zero(); CHUNK];
        for &distance in distances {
            add(
                &mut terms,
                chunk(totals, start.wrapping_add_signed(distance)),
            );
        }
        for at in 0..CHUNK {
            sums[at] = sums[at].wrapping_add(&terms[at].wrapping_mul(factor));
        }
    }
    sums
}

impl<T: Sum> Painter for Ranged<T> {
    type Scratch = Vec<T>;

    fn scratch(&self, canvas_length: usize) -> Vec<T> {
        bytemuck::zeroed_vec(canvas_length + CHUNK)
    }

    #[inline(always)]
    fn generation<I: ByteSet>(&self, totals: &mut Vec<T>, cone: &Cone, old: &[u8], new: &mut [u8]) {
        let aligned = totals.as_ptr().align_offset(CHUNK).min(CHUNK);
        let (totals, span) = (&mut totals[aligned..], cone.span());
        let border = self.rule.reach as usize * cone.side;
        if span.is_empty() {
            return;
        }
        let (end, block) = (span.end + border, BLOCK.max(cone.side));
        for start in (span.start - border..end).step_by(block) {
            self.add_up(totals, start..end.min(start + block), cone.side, old);
        }
        let verdict = &self.verdicts[cone.generation % 2];
        for start in span.clone().step_by(CHUNK) {
            let mut own = sums(&self.taps, totals, start);
            if let Some(taps) = &self.odd_taps {
                let (odd, row) = (sums(taps, totals, start), (start - cone.corner) / cone.side);
                for at in 0..CHUNK {
                    own[at] = select((at + row) % 2 == 1, odd[at], own[at]);
                }
            }
            verdict.apply(&own, &old[start..], &mut new[start..]);
        }
    }
}
