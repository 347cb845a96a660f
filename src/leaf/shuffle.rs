//! Any rule at all in AVX2, by byte shuffles: several times faster than a diagram.
//!
//! Each cell has a byte of its own. Its western column and itself pick a byte from each of four
//! 16-byte tables, its northern and southern neighbours pick one of the four, and its eastern
//! column picks a bit of that.

use std::arch::x86_64::*;
use std::array;

use bytemuck::{Pod, Zeroable, cast};

use super::{Leaf, Square};
use crate::rule::Table;

/// A rule's four tables, by the northern and southern neighbour. A set bit says *dead*.
#[derive(Debug)]
pub(super) struct Shuffles([[__m256i; 2]; 2]);

impl Shuffles {
    pub fn new(table: &Table) -> Self {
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
fn look_up_table(entry: impl Fn(usize) -> u8) -> __m256i {
    cast::<[u8; 32], _>(array::from_fn(|at| entry(at % 16)))
}

/// A byte for each cell of a square, with a spare row above and below.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Plane([u8; 66 * 64]);

impl Plane {
    /// Where a cell is. The cells just outside the square have places too, and hold anything.
    const fn place(x: usize, y: usize) -> usize {
        64 * (y % 64 + 1) + x
    }

    #[inline(always)]
    fn read(&self, place: usize) -> __m256i {
        bytemuck::pod_read_unaligned(&self.0[place..place + 32])
    }

    #[inline(always)]
    fn write(&mut self, place: usize, bytes: __m256i) {
        self.0[place..place + 32].copy_from_slice(bytemuck::bytes_of(&bytes));
    }
}

/// Writes 32 columns of a generation, from the top down.
struct Pen<'a> {
    /// All ones for a live cell.
    cells: &'a mut Plane,
    /// Twice the number that the cell above, the cell and the cell below spell.
    columns: &'a mut Plane,
    latest: __m256i,
}

impl Pen<'_> {
    #[inline]
    #[target_feature(enable = "avx2")]
    fn write(&mut self, place: usize, cells: __m256i) {
        let shift = look_up_table(|four| 2 * (four as u8 % 8));
        self.latest = _mm256_shuffle_epi8(shift, _mm256_sub_epi8(self.latest, cells));
        self.cells.write(place, cells);
        self.columns.write(place - 64, self.latest);
    }
}

/// Writes the middle of each square, `generations` later under the two rules by turns, to `results`.
#[target_feature(enable = "avx2")]
pub(super) fn advance(
    rules: &[Shuffles; 2],
    generations: usize,
    squares: &[Square<'_>],
    results: &mut [Leaf],
) {
    let [mut cells, mut first, mut second] = [Plane::zeroed(); 3];
    let (mut old, mut new) = (&mut first, &mut second);
    for (square, result) in squares.iter().zip(results) {
        for generation in 0..=generations {
            let reach = (generations - generation).min(16);
            let rows = 16 - reach..48 + reach;
            let strips: &[usize] = match reach {
                0 => &[16],
                _ => &[0, 32],
            };
            for &x in strips {
                let mut pen = Pen {
                    cells: &mut cells,
                    columns: new,
                    latest: _mm256_setzero_si256(),
                };
                if generation == 0 {
                    for y in rows.clone() {
                        let row = square[y / 32 % 2 * 2 + x / 32].0[y % 32];
                        pen.write(Plane::place(x, y), unpack(row));
                    }
                } else {
                    step(&rules[(generation - 1) % 2], old, x, rows.clone(), pen);
                }
            }
            (old, new) = (new, old);
        }
        for (y, row) in (16..).zip(&mut result.0) {
            *row = _mm256_movemask_epi8(cells.read(Plane::place(16, y))) as u32;
        }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn unpack(row: u32) -> __m256i {
    let bytes = cast::<[u8; 32], _>(array::from_fn(|at| at as u8 / 8));
    let bits = look_up_table(|at| 1 << (at % 8));
    let spread = _mm256_shuffle_epi8(_mm256_set1_epi32(row as i32), bytes);
    _mm256_cmpeq_epi8(_mm256_and_si256(spread, bits), bits)
}

/// Advances `rows` of the 32 columns from `x` on.
#[inline]
#[target_feature(enable = "avx2")]
fn step(
    &Shuffles([[neither, south_only], [north_only, both]]): &Shuffles,
    columns: &Plane,
    x: usize,
    rows: std::ops::Range<usize>,
    mut pen: Pen<'_>,
) {
    let (x, bit_of) = (x.min(32), look_up_table(|column| 1 << (column / 2)));
    let top = Plane::place(x, rows.start);
    let (mut north, mut centre) = (pen.cells.read(top - 64), pen.cells.read(top));
    for y in rows.start..rows.end.min(64) {
        let place = Plane::place(x, y);
        let south = pen.cells.read(place + 64);
        let index = _mm256_sub_epi8(columns.read(place - 1), centre);
        let pick = |without, with| {
            let [without, with] = [
                _mm256_shuffle_epi8(without, index),
                _mm256_shuffle_epi8(with, index),
            ];
            _mm256_blendv_epi8(without, with, south)
        };
        let byte = _mm256_blendv_epi8(pick(neither, south_only), pick(north_only, both), north);
        let dead = _mm256_and_si256(byte, _mm256_shuffle_epi8(bit_of, columns.read(place + 1)));
        pen.write(place, _mm256_cmpeq_epi8(dead, _mm256_setzero_si256()));
        (north, centre) = (centre, south);
    }
}
