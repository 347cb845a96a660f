//! Any rule at all on a square in AVX2 or NEON, by byte shuffles, where something happens.
//!
//! Each cell has a byte of its own. Its western column and itself pick a byte from each of four
//! 16-byte tables, its northern and southern neighbours pick one of the four, and its eastern
//! column picks a bit of that.
//!
//! That is still more work than a bit-sliced rule, so it pays to skip empty space and ash. A
//! generation overwrites the one before last, and only near cells that did not just repeat with period 2.

#[cfg_attr(target_arch = "x86_64", path = "avx2.rs")]
#[cfg_attr(target_arch = "aarch64", path = "neon.rs")]
mod bytes;

use std::array;
use std::ops::Range;

use bytemuck::{Pod, Zeroable, cast};

use self::bytes::{Bytes, are_apart, blend, look_up, or, pack, sub, unpack, xor};
use super::Job;
use super::forms::Compiled;
use super::rows::Squares;
use crate::leaf::Leaf;
use crate::rule::TruthTable;

/// The kernel for squares, which `enter` runs. It leaves those with walls to `walled`.
pub(super) fn compile(
    tables: &[TruthTable; 2],
    enter: fn(Job<'_>, &[Shuffles; 2]),
    walled: Compiled<Squares>,
) -> Compiled<Squares> {
    let rules = tables.each_ref().map(Shuffles::new);
    Box::new(move |job| match job.walls {
        None => enter(job, &rules),
        Some(_) => walled(job),
    })
}

/// Whether this kernel would skip so much of a job that it beats one which is three times as quick.
#[cfg(target_arch = "x86_64")]
pub(super) fn is_sparse(job: &Job<'_>) -> bool {
    let sample = &job.squares[..job.squares.len().min(4)];
    let rows = sample.as_flattened().iter().flat_map(|leaf| leaf.0);
    job.walls.is_none() && rows.filter(|&row| row != 0).count() <= 16 * sample.len()
}

/// A rule's four tables, by the northern and southern neighbour. A set bit says *dead*.
pub(super) struct Shuffles([[Bytes; 2]; 2]);

impl Shuffles {
    fn new(table: &TruthTable) -> Self {
        // A column's three cells, the top one highest, in the places of an eastern column.
        let spread = |column: usize| (column & 4) << 4 | (column & 2) << 2 | column & 1;
        let entry = |north: usize, south: usize, index: usize| {
            let known =
                spread(index >> 1) << 2 | spread(north << 2 | (index & 1) << 1 | south) << 1;
            let dead = |east: usize| u8::from(!table.get(known | spread(east))) << east;
            (0..8).map(dead).sum()
        };
        Self(array::from_fn(|north| {
            array::from_fn(|south| look_up_table(|index| entry(north, south, index)))
        }))
    }
}

/// A shuffle looks up each half of a vector in its own copy of the table.
#[inline(always)]
fn look_up_table(entry: impl Fn(usize) -> u8) -> Bytes {
    cast::<[u8; 32], _>(array::from_fn(|at| entry(at % 16)))
}

/// A byte for each cell of a square, with spare rows above and below.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Plane([u8; 71 * ROW]);

/// The distance in a [`Plane`] from a cell to the one below it.
const ROW: usize = 64;

impl Plane {
    /// Where a cell is. The cells just outside the square have places too, and hold anything.
    ///
    /// The remainders change nothing, but spare the bounds checks.
    #[inline(always)]
    fn place(x: usize, y: usize) -> usize {
        ROW * (y % 64 + 3) + x % 64
    }

    #[inline(always)]
    fn read(&self, place: usize) -> Bytes {
        bytemuck::pod_read_unaligned(&self.0[place..place + 32])
    }

    #[inline(always)]
    fn write(&mut self, place: usize, bytes: Bytes) {
        self.0[place..place + 32].copy_from_slice(bytemuck::bytes_of(&bytes));
    }
}

/// One generation of a square.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Generation {
    /// All ones for a live cell.
    cells: Plane,
    /// Twice the number that the cell above, the cell and the cell below spell.
    columns: Plane,
}

impl Generation {
    /// Empties the 32 columns from `x` on, if only `rows` have been written.
    #[inline(always)]
    fn clear(&mut self, x: usize, rows: Range<usize>) {
        let top = Plane::place(x, rows.start);
        for place in (top - ROW..top + (rows.len() + 3) * ROW).step_by(ROW) {
            self.cells.write(place, Bytes::zeroed());
            self.columns.write(place, Bytes::zeroed());
        }
    }

    /// Overwrites `rows` of the 32 columns from `x` on, two at a time from the top down.
    ///
    /// `next` is given the upper row's number and the old cells of both, and gives the new ones.
    #[inline]
    #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
    #[cfg_attr(target_arch = "aarch64", target_feature(enable = "neon"))]
    fn write(
        &mut self,
        x: usize,
        rows: Range<usize>,
        mut next: impl FnMut(usize, [Bytes; 2]) -> [Bytes; 2],
    ) {
        let shift = look_up_table(|four| 2 * (four as u8 % 8));
        let push = |column, cells| look_up(shift, sub(column, cells));
        let (mut y, mut place) = (rows.start, Plane::place(x, rows.start));
        let mut column = push(Bytes::zeroed(), self.cells.read(place - 2 * ROW));
        column = push(column, self.cells.read(place - ROW));
        while y < rows.end {
            place = Plane::place(x, y);
            let pair = next(y, [self.cells.read(place), self.cells.read(place + ROW)]);
            for (place, cells) in [(place, pair[0]), (place + ROW, pair[1])] {
                column = push(column, cells);
                self.cells.write(place, cells);
                self.columns.write(place - ROW, column);
            }
            y += 2;
        }
        for place in [place + 2 * ROW, place + 3 * ROW] {
            column = push(column, self.cells.read(place));
            self.columns.write(place - ROW, column);
        }
    }

    /// Computes `rows` of the 32 columns from `x` on, from the generation before.
    ///
    /// Tells in which rows any of the `watched` columns may have changed, and in which columns.
    #[inline]
    #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2"))]
    #[cfg_attr(target_arch = "aarch64", target_feature(enable = "neon"))]
    fn follow(
        &mut self,
        old: &Self,
        rule: &Shuffles,
        x: usize,
        rows: Range<usize>,
        watched: u32,
    ) -> (u64, u32) {
        let (tables, bit_of) = (rule.0, look_up_table(|column| 1 << (column / 2)));
        let next = |place: usize, north, centre, south| {
            let index = sub(old.columns.read(place - 1), centre);
            let pick = |[without, with]: [Bytes; 2]| {
                let without = look_up(without, index);
                blend(without, look_up(with, index), south)
            };
            let byte = blend(pick(tables[0]), pick(tables[1]), north);
            let bit = look_up(bit_of, old.columns.read(place + 1));
            are_apart(byte, bit)
        };
        let top = Plane::place(x, rows.start);
        let (mut above, mut upper) = (old.cells.read(top - ROW), old.cells.read(top));
        let (mut changed_rows, mut changed_columns) = (0_u64, 0);
        let end = rows.end + rows.len() % 2;
        self.write(x, rows, |y, before| {
            let place = Plane::place(x, y);
            let (lower, below) = (old.cells.read(place + ROW), old.cells.read(place + 2 * ROW));
            let pair = [
                next(place, above, upper, lower),
                next(place + ROW, upper, lower, below),
            ];
            (above, upper) = (lower, below);
            let changes = or(xor(pair[0], before[0]), xor(pair[1], before[1]));
            let changes = pack(changes) & watched;
            changed_rows = 4 * changed_rows + u64::from(changes != 0);
            changed_columns |= changes;
            pair
        });
        ((3 * changed_rows) << (64 - end), changed_columns)
    }
}

/// Does a job under the two rules by turns.
#[inline(never)]
#[cfg_attr(
    target_arch = "x86_64",
    target_feature(enable = "avx2,bmi1,bmi2,lzcnt")
)]
#[cfg_attr(target_arch = "aarch64", target_feature(enable = "neon"))]
pub(super) fn advance(rules: &[Shuffles; 2], job: Job<'_>) {
    match job.generations <= job.rim {
        true => advance_halves::<1>(rules, job),
        false => advance_halves::<2>(rules, job),
    }
}

/// If the middle 32 columns are all that matter, they stand in for the western half.
#[inline]
#[cfg_attr(
    target_arch = "x86_64",
    target_feature(enable = "avx2,bmi1,bmi2,lzcnt")
)]
#[cfg_attr(target_arch = "aarch64", target_feature(enable = "neon"))]
fn advance_halves<const HALVES: usize>(rules: &[Shuffles; 2], job: Job<'_>) {
    let (generations, rim, is_narrow) = (job.generations, job.rim, HALVES == 1);
    let [mut first, mut second] = [Generation::zeroed(); 2];
    let (mut old, mut new) = (&mut first, &mut second);
    // Here and below, a set of rows of each half has the top one in its highest bit.
    let (mut used, spare) = ([0; 2], (16 + rim - generations) / 2 * 2);
    let known = !0_u64 << spare & !0 >> spare;
    for (&[nw, ne, sw, se], result) in job.squares.iter().zip(job.results) {
        let middles = if is_narrow {
            Some([middle(nw, ne), middle(sw, se)])
        } else {
            None
        };
        let leaves = [
            middles.as_ref().map_or([nw, sw], <[_; 2]>::each_ref),
            [ne, se],
        ];
        let (mut live, mut at_seam) = ([0; 2], [0; 2]);
        for half in 0..HALVES {
            for rows in runs(used[half]) {
                old.clear(32 * half, rows.clone());
                new.clear(32 * half, rows);
            }
            let [north, south] = leaves[half];
            live[half] = (live_pairs(north) << 32 | live_pairs(south)) & known;
            for rows in runs(live[half]) {
                old.write(32 * half, rows, |y, _| {
                    let leaf = leaves[half][y / 32 % 2];
                    [unpack(leaf.0[y % 32]), unpack(leaf.0[y % 32 + 1])]
                });
            }
            let columns = north.0.iter().chain(&south.0).fold(0, |all, row| all | row);
            at_seam[half] = live[half] * u64::from(columns & SEAM[half] != 0);
        }
        // The rows to compute. It is as if the square had been empty before.
        let mut stale = [near(live[0] | at_seam[1]), near(live[1] | at_seam[0])];
        used = live;
        for generation in 0..generations {
            // The rows, and the columns, that can still reach the middle.
            let margin = 17 + rim - (generations - generation);
            let relevant = !0_u64 << margin & !0 >> margin;
            let mut follow = |half: usize| {
                let (x, mut changed, mut columns) = (32 * half, 0, 0);
                let watched = (relevant >> if is_narrow { 16 } else { x }) as u32;
                used[half] |= stale[half] & relevant;
                for rows in runs(stale[half] & relevant) {
                    let changes = new.follow(old, &rules[generation % 2], x, rows, watched);
                    changed |= changes.0;
                    columns |= changes.1;
                }
                (changed, changed * u64::from(columns & SEAM[half] != 0))
            };
            let (west, east) = (follow(0), if is_narrow { (0, 0) } else { follow(1) });
            stale = [near(west.0 | east.1), near(east.0 | west.1)];
            if generation == 0 {
                // The first cells have not come from those before them.
                stale = [stale[0] | live[0], stale[1] | live[1]];
            }
            (old, new) = (new, old);
        }
        let x = if is_narrow { 0 } else { 16 };
        for y in rim..32 - rim {
            result.0[y] = pack(old.cells.read(Plane::place(x, 16 + y)));
        }
    }
}

/// The middle columns of two leaves side by side.
#[inline(always)]
fn middle(west: &Leaf, east: &Leaf) -> Leaf {
    let mut middle = *west;
    for (row, east) in middle.0.iter_mut().zip(east.0) {
        *row = *row >> 16 | east << 16;
    }
    middle
}

/// The column of each half that touches the other.
const SEAM: [u32; 2] = [1 << 31, 1];

/// Rows, and those beside them.
#[inline(always)]
fn near(rows: u64) -> u64 {
    rows << 1 | rows | rows >> 1
}

/// Two bits for each pair of rows that has a live cell, the top one highest.
#[inline(always)]
fn live_pairs(leaf: &Leaf) -> u64 {
    let pairs = leaf.0.as_chunks::<2>().0.iter().zip((0..16).rev());
    let bits = pairs.map(|(pair, at)| u32::from(*pair != [0; 2]) * (3 << (2 * at)));
    bits.fold(0, |all, bits| all | bits).into()
}

/// The runs of set bits, counted from the highest bit.
#[inline(always)]
fn runs(mut bits: u64) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let start = std::num::NonZeroU64::new(bits)?.leading_zeros();
        let end = start + (bits << start).leading_ones();
        bits &= u64::MAX.unbounded_shr(end);
        Some(start as usize..end as usize)
    })
}
