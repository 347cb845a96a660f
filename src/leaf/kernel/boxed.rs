//! Larger than Life and HROT with their usual neighbourhood: a square, of a range up to 16.
//!
//! A running count down each column fits a byte, and so does the sum of four such counts side by
//! side. The neighbourhood is some of those fours, and one column more or less.

use num_traits::AsPrimitive;

use super::canvas::{ByteSet, CHUNK, Chunk, Cone, Painter, chunk};
use super::sums::{Sum, Verdict, is_box, weight};
use crate::rule::Range;

/// A row of the square is a chunk.
const SIDE: usize = CHUNK;

/// The rows of the square, between two to spare.
type Plane = [Chunk<u8>; SIDE + 2];

#[repr(align(64))]
pub(super) struct Scratch {
    columns: Plane,
    fours: Plane,
}

/// It sums so many `LANES` at a time.
pub(super) struct Boxed<T, const LANES: usize> {
    reach: usize,
    verdicts: [Verdict<T>; 2],
}

pub(super) fn suits(rule: &Range, side: usize) -> bool {
    let is_plain = rule.values.is_none() && weight(rule, 0, 0) == 1;
    side == SIDE && is_plain && is_box(rule)
}

impl<T: Sum, const LANES: usize> Boxed<T, LANES> {
    /// For a rule that it [`suits`].
    pub fn new(rule: &Range, is_odd: bool) -> Self
    where
        i64: AsPrimitive<T>,
    {
        Self {
            reach: rule.reach as usize,
            verdicts: Verdict::by_turns(rule, is_odd),
        }
    }

    /// Writes the cells whose neighbourhoods are so many `FOURS` wide, give or take a column.
    #[inline(always)]
    fn finish<const FOURS: usize>(
        &self,
        scratch: &Scratch,
        cone: &Cone,
        old: &[u8],
        new: &mut [u8],
    ) {
        let (odd_column, sign) = match self.reach % 2 {
            0 => (4 * FOURS, T::zero()),
            _ => (4 * FOURS - 1, !T::zero()),
        };
        let is_narrow = SIDE - 2 * cone.margin <= LANES && LANES < SIDE;
        let columns = if is_narrow {
            SIDE / 4..SIDE / 2
        } else {
            0..SIDE
        };
        let verdict = &self.verdicts[cone.generation % 2];
        for x in columns.step_by(LANES) {
            for y in cone.rows.clone() {
                let first = (y + 1) * SIDE + x - self.reach;
                let fours = &scratch.fours.as_flattened()[first..][..4 * FOURS + LANES];
                let odd = &scratch.columns.as_flattened()[first + odd_column..][..LANES];
                let mut sums = [T::zero(); LANES];
                for at in 0..LANES {
                    let mut sum = (sign ^ odd[at].into()).wrapping_sub(&sign);
                    for four in 0..FOURS {
                        sum = sum.wrapping_add(&fours[4 * four + at].into());
                    }
                    sums[at] = sum;
                }
                let start = cone.corner + y * SIDE + x;
                verdict.apply(&sums, &old[start..], &mut new[start..]);
            }
        }
    }
}

impl<T: Sum, const LANES: usize> Painter for Boxed<T, LANES> {
    type Scratch = Scratch;

    fn scratch(&self, _: usize) -> Scratch {
        Scratch {
            columns: [[0; SIDE]; _],
            fours: [[0; SIDE]; _],
        }
    }

    #[inline(always)]
    fn generation<I: ByteSet>(
        &self,
        scratch: &mut Scratch,
        cone: &Cone,
        old: &[u8],
        new: &mut [u8],
    ) {
        let (rows, reach) = (cone.rows.clone(), self.reach);
        if rows.is_empty() {
            return;
        }
        let (square, mut counts) = (old[cone.corner..].as_chunks::<SIDE>().0, [0_u8; SIDE]);
        for row in &square[rows.start - reach..rows.start + reach] {
            for x in 0..SIDE {
                counts[x] = counts[x].wrapping_add((row[x] == 1).into());
            }
        }
        let ends = (square[rows.start + reach..].iter()).zip(&square[rows.start - reach..]);
        for (columns, (lowest, highest)) in scratch.columns[1..][rows.clone()].iter_mut().zip(ends)
        {
            for x in 0..SIDE {
                columns[x] = counts[x].wrapping_add((lowest[x] == 1).into());
                counts[x] = columns[x].wrapping_sub((highest[x] == 1).into());
            }
        }
        for y in rows.start + 1..=rows.end {
            let columns = &scratch.columns.as_flattened()[y * SIDE..][..SIDE + 3];
            let (mut fours, shifted) = ([0; SIDE], |by| chunk(columns, by));
            for (x, four) in fours.iter_mut().enumerate() {
                let pair = |by| shifted(by)[x].wrapping_add(shifted(by + 1)[x]);
                *four = pair(0).wrapping_add(pair(2));
            }
            scratch.fours[y] = fours;
        }
        match reach.div_ceil(2) {
            1 => self.finish::<1>(scratch, cone, old, new),
            2 => self.finish::<2>(scratch, cone, old, new),
            3 => self.finish::<3>(scratch, cone, old, new),
            4 => self.finish::<4>(scratch, cone, old, new),
            5 => self.finish::<5>(scratch, cone, old, new),
            6 => self.finish::<6>(scratch, cone, old, new),
            7 => self.finish::<7>(scratch, cone, old, new),
            _ => self.finish::<8>(scratch, cone, old, new),
        }
    }
}
