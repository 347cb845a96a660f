//! Any neighbourhood, with any weights.
//!
//! With running totals down each column, a column of equal weights costs two look-ups, or *taps*,
//! however long it is. With running totals down both diagonals, a whole diamond costs eight.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_traits::AsPrimitive;

use super::sums::{Sum, Verdict, add, weight};
use super::{Adder, Totals};
use crate::leaf::kernel::canvas::{CHUNK, Chunk, Cone, chunk, chunk_mut};
use crate::rule::Range;

/// From this range on, a canvas is more than a chunk wide, as diagonal totals need.
const DIAGONAL_REACH: u32 = 17;

/// For each factor, where the totals are that make a sum: how far to the right, and how far down.
type Taps<T> = Vec<(T, Vec<[isize; 2]>)>;

pub(super) struct Shaped<T> {
    rule: Arc<Range>,
    is_diagonal: bool,
    /// On a triangular grid, a second set is for the cells whose column and row on the canvas add up
    /// to an odd number.
    taps: Vec<Taps<T>>,
}

fn taps<T: Sum>(rule: &Range, is_diagonal: bool, is_flipped: bool) -> Taps<T>
where
    i64: AsPrimitive<T>,
{
    let weight = |x, y: i64| weight(rule, x, if is_flipped { -y } else { y });
    let (reach, mut taps) = (i64::from(rule.reach), BTreeMap::<_, Vec<_>>::new());
    for y in -reach - 2..=reach {
        for x in -reach - 1..=reach + 1 {
            let factor = match is_diagonal {
                true => {
                    weight(x, y) - weight(x - 1, y + 1) - weight(x + 1, y + 1) + weight(x, y + 2)
                }
                false => weight(x, y) - weight(x, y + 1),
            };
            if factor != 0 {
                taps.entry(factor)
                    .or_default()
                    .push([x, y].map(|by| by as isize));
            }
        }
    }
    Vec::from_iter(taps.into_iter().map(|(factor, taps)| (factor.as_(), taps)))
}

impl<T: Sum> Shaped<T>
where
    i64: AsPrimitive<T>,
{
    /// The type must have as many values as the rule has sums.
    pub fn new((rule, flipped_parity): (&Arc<Range>, usize)) -> Self {
        let by = |is_diagonal| {
            // The corner of every canvas has an odd x + y.
            let flips: &[bool] = match rule.is_triangular {
                true => &[flipped_parity == 1, flipped_parity == 0],
                false => &[false],
            };
            Self {
                rule: rule.clone(),
                is_diagonal,
                taps: Vec::from_iter(flips.iter().map(|&flip| taps(rule, is_diagonal, flip))),
            }
        };
        let count = |own: &Self| own.taps[0].iter().map(|taps| taps.1.len()).sum::<usize>();
        let (straight, diagonal) = (by(false), (rule.reach >= DIAGONAL_REACH).then(|| by(true)));
        (diagonal.filter(|diagonal| count(diagonal) < count(&straight))).unwrap_or(straight)
    }
}

impl<T: Sum> Shaped<T> {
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

    /// Fills `span` with running totals. Whatever they start from cancels in a sum.
    #[inline(always)]
    fn add_up(&self, totals: &mut [T], span: std::ops::Range<usize>, side: usize, cells: &[u8]) {
        for start in span.step_by(CHUNK) {
            let mut own = self.values(chunk(cells, start));
            if self.is_diagonal {
                add(&mut own, chunk(totals, start - side - 1));
                add(&mut own, chunk(totals, start - side + 1));
                let twice = chunk(totals, start - 2 * side);
                for at in 0..CHUNK {
                    own[at] = own[at].wrapping_sub(&twice[at]);
                }
            } else {
                add(&mut own, chunk(totals, start - side));
            }
            *chunk_mut(totals, start) = own;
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
fn sums<T: Sum>(taps: &Taps<T>, totals: &[T], start: usize, side: usize) -> Chunk<T> {
    let mut sums = [T::zero(); CHUNK];
    for (factor, places) in taps {
        let mut terms = [T::zero(); CHUNK];
        for &[x, y] in places {
            let place = start.wrapping_add_signed(y * side as isize + x);
            add(&mut terms, chunk(totals, place));
        }
        for at in 0..CHUNK {
            sums[at] = sums[at].wrapping_add(&terms[at].wrapping_mul(factor));
        }
    }
    sums
}

impl<T: Sum> Adder<T> for Shaped<T> {
    #[inline(always)]
    fn generation(
        &self,
        totals: &mut Totals,
        verdict: &Verdict<T>,
        cone: &Cone,
        old: &[u8],
        new: &mut [u8],
    ) {
        let (totals, span, side) = (totals.take(old.len()), cone.span(), cone.side);
        let border = self.rule.reach as usize * side;
        self.add_up(totals, span.start - border..span.end + border, side, old);
        for y in cone.rows.clone() {
            for x in cone.columns(CHUNK) {
                let start = cone.corner + y * side + x;
                let mut own = sums(&self.taps[0], totals, start, side);
                if let Some(taps) = self.taps.get(1) {
                    let odd = sums(taps, totals, start, side);
                    for at in 0..CHUNK {
                        own[at] = select((x + at + y) % 2 == 1, odd[at], own[at]);
                    }
                }
                verdict.apply(&own, &old[start..], &mut new[start..]);
            }
        }
    }
}
