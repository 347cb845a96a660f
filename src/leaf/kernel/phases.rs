//! Any rule at all by byte shuffles, on rows that stay packed.
//!
//! A shuffle answers for one cell in each byte, so a row takes eight *phases*. A cell's northern
//! neighbours and its western one pick a byte from each of four tables, the cell and its eastern
//! neighbour pick one of the four, and its southern neighbours pick a bit of that.

use std::array;

use bytemuck::{bytes_of_mut, cast_slice_mut};

use super::lanes::Lanes;
use super::logic::Logic;
use crate::rule::TruthTable;

/// A vector that can also be taken as bytes.
pub(super) trait ByteLanes: Lanes {
    /// Moves each row towards its high bits, or for a negative number towards its low ones.
    fn shifted(self, bits: i32) -> Self;

    /// For each index, which is below 16, that byte of a table of 16 which repeats.
    fn look_up(self, indices: Self) -> Self;

    /// Chooses by the top bit of each byte.
    fn pick(self, if_clear: Self, if_set: Self) -> Self;

    /// Halves each byte, which is even, and sets its top bit if `a` and `b` have none in common.
    fn push(self, a: Self, b: Self) -> Self;
}

#[derive(Clone, Copy)]
pub(super) struct Phases<V> {
    /// By the eastern neighbour and the cell. A set bit says *dead*.
    tables: [[V; 2]; 2],
}

/// A table for [`ByteLanes::look_up`].
#[inline(always)]
fn repeated<V: Lanes>(entries: [u8; 16]) -> V {
    let mut vector = V::splat(0);
    cast_slice_mut(bytes_of_mut(&mut vector)).fill(entries);
    vector
}

impl<V: ByteLanes> Phases<V> {
    pub fn new(table: &TruthTable) -> Self {
        // A row has its westmost cell lowest, and the truth table highest.
        let mirrored = |three: usize| (three & 1) << 2 | three & 2 | three >> 2 & 1;
        let entry = |east: usize, centre: usize, index: usize| {
            let known = mirrored(index) << 6 | (index >> 3) << 5 | centre << 4 | east << 3;
            let dead = |south: usize| u8::from(!table.get(known | mirrored(south))) << south;
            (0..8).map(dead).sum()
        };
        let part = |east, centre| repeated(array::from_fn(|index| entry(east, centre, index)));
        Self {
            tables: array::from_fn(|east| array::from_fn(|centre| part(east, centre))),
        }
    }
}

impl<V: ByteLanes> Logic<V> for Phases<V> {
    #[inline(always)]
    fn generation(&mut self, rows: &mut [V]) {
        let tables = self.tables;
        let mut above = rows[0];
        for y in 1..rows.len() - 1 {
            let near = [above, rows[y], rows[y + 1]];
            let mut next = V::splat(0);
            macro_rules! phases {
                ($($phase:literal)*) => {
                    $(next = phase::<V, $phase>(next, &tables, near);)*
                };
            }
            phases!(0 1 2 3 4 5 6 7);
            above = std::mem::replace(&mut rows[y], next);
        }
    }
}

/// Adds to `next` the cell at bit `PHASE` of each byte. Phases share much, which the compiler finds.
#[inline(always)]
fn phase<V: ByteLanes, const PHASE: i32>(next: V, tables: &[[V; 2]; 2], near: [V; 3]) -> V {
    let ([above, row, below], nibbles) = (near, V::splat(0x0f0f_0f0f_0f0f_0f0f));
    // The western neighbour goes just beyond the three northern ones, for two phases at once.
    let (fourths, first) = (V::splat(0x8888_8888_8888_8888), PHASE % 4);
    let both = above.shifted(1 - first).and_not(fourths) | row.shifted(4 - first) & fourths;
    let index = both.shifted(first - PHASE) & nibbles;
    let (centre, east) = (row.shifted(7 - PHASE), row.shifted(6 - PHASE));
    let without = centre.pick(tables[0][0].look_up(index), tables[0][1].look_up(index));
    let with = centre.pick(tables[1][0].look_up(index), tables[1][1].look_up(index));
    // Four southern cells also serve two phases.
    let four = below.shifted(1 - PHASE / 2 * 2) & nibbles;
    let bits = const {
        let (mut bits, mut four) = ([0; 16], 0);
        while four < 16 {
            bits[four] = 1 << (four >> (PHASE % 2) & 7);
            four += 1;
        }
        bits
    };
    next.push(east.pick(without, with), repeated::<V>(bits).look_up(four))
}
