//! The cells of a field.

use bytemuck::{Zeroable, cast_slice};

use super::{HEIGHT, Place};
use crate::integer::ones;
use crate::leaf::group_set::{Group, GroupSet, STRIP_GROUPS, STRIPS, TIERS, Word};
use crate::leaf::spans::Groups;
use crate::leaf::strips::{INSIDE, STRIDE, STRIP_WIDTH};
use crate::leaf::with_vectors;

#[derive(Zeroable)]
#[repr(align(64))]
pub(super) struct Aligned(pub Groups);

pub(crate) struct Bitmap {
    pub(super) groups: Box<Aligned>,
    /// Those that have a cell.
    pub(super) used: GroupSet,
}

pub(super) fn any_cells(group: &Group) -> u64 {
    group.iter().fold(0, |all, row| all | row)
}

/// The place of a bit of a row, which counts from the top of the first strip.
fn place(row: usize, bit: u32) -> Place {
    (
        row / HEIGHT * STRIP_WIDTH + bit as usize - STRIDE,
        row % HEIGHT,
    )
}

impl Bitmap {
    pub const BYTES: usize = size_of::<Groups>();

    pub fn new() -> Self {
        Self {
            groups: bytemuck::zeroed_box(),
            used: GroupSet::EMPTY,
        }
    }

    /// Strip after strip.
    #[inline(always)]
    fn rows(&self) -> &[u64] {
        cast_slice(&self.groups.0)
    }

    /// Visits each group that has a cell, with its index.
    #[inline(always)]
    pub(super) fn visit(&self, mut visit: impl FnMut(usize, &Group)) {
        self.used.visit(|word| {
            ones(word.groups)
                .for_each(|at| visit(word.start() + at, &self.groups.0[word.start() + at]));
        });
    }

    pub fn clear(&mut self) {
        self.used.drain(|word| {
            ones(word.groups).for_each(|at| self.groups.0[word.start() + at] = [0; STRIDE]);
        });
    }

    /// Brings to life the cells that live in `other`.
    pub fn add(&mut self, other: &Self) {
        other.visit(|at, new| {
            let own = &mut self.groups.0[at];
            *own = std::array::from_fn(|y| own[y] | new[y]);
        });
        other.used.visit(|word| self.used.add(word));
    }

    /// The [`STRIP_WIDTH`] cells from (`x`, `y`) eastwards, the first in the lowest bit.
    #[inline]
    pub fn window(&self, (x, y): Place) -> u64 {
        let (row, skip) = (x / STRIP_WIDTH * HEIGHT + y, x % STRIP_WIDTH);
        let (west, east) = (
            self.rows()[row] >> STRIDE,
            self.rows()[row + HEIGHT] >> STRIDE,
        );
        (west >> skip | east << (STRIP_WIDTH - skip)) & INSIDE >> STRIDE
    }

    /// Brings a cell to life.
    #[inline]
    pub fn set(&mut self, (x, y): Place) {
        let (strip, group) = (x / STRIP_WIDTH, y / STRIDE);
        self.groups.0[strip * STRIP_GROUPS + group][y % STRIDE] |= 1 << (x % STRIP_WIDTH + STRIDE);
        self.used.add(Word::of(strip, group));
    }

    /// Inverts the cells of some [windows](Self::window), one below the other.
    #[inline]
    pub fn flip(&mut self, (x, top): Place, rows: &[u64]) {
        let (strip, skip) = (x / STRIP_WIDTH, x % STRIP_WIDTH);
        let part = |side: usize, cells: u64| {
            [cells << skip, cells >> (STRIP_WIDTH - skip)][side] << STRIDE & INSIDE
        };
        let all = rows.iter().fold(0, |all, row| all | row);
        for side in (0..2).filter(|&side| part(side, all) != 0) {
            let first = (strip + side) * HEIGHT + top;
            let own = &mut self.groups.0.as_flattened_mut()[first..first + rows.len()];
            (own.iter_mut().zip(rows)).for_each(|(own, &cells)| *own ^= part(side, cells));
            for group in first / STRIDE..(first + rows.len()).div_ceil(STRIDE) {
                let word = Word::of(strip + side, group % STRIP_GROUPS);
                self.used.replace(
                    word,
                    word.groups * u64::from(any_cells(&self.groups.0[group]) != 0),
                );
            }
        }
    }

    /// The live cells.
    pub fn places(&self) -> Vec<Place> {
        let mut places = Vec::new();
        self.visit(|at, group| {
            for (row, &cells) in (at * STRIDE..).zip(group) {
                places.extend(ones(cells).map(|bit| place(row, bit as u32)));
            }
        });
        places
    }

    pub fn population(&self) -> u64 {
        with_vectors(
            #[inline(always)]
            || {
                let mut count = 0;
                self.visit(
                    #[inline(always)]
                    |_, group| count += group.iter().map(|row| row.count_ones()).sum::<u32>(),
                );
                count.into()
            },
        )
    }

    /// No fewer than the [`population`](Self::population), and quick.
    pub fn capacity(&self) -> u64 {
        u64::from(self.used.filled().count_ones()) * (64 * STRIDE * STRIP_WIDTH) as u64
    }

    /// Some live cell, with none above it in its tier of its strip.
    pub fn first(&self) -> Option<Place> {
        let index = std::num::NonZero::new(self.used.filled())?.trailing_zeros() as usize;
        let word = Word {
            index,
            groups: self.used.word(index),
        };
        self.end_of(word.start() + word.groups.trailing_zeros() as usize, false)
    }

    /// The first and the last group of a strip that has a cell.
    fn groups_of(&self, strip: usize) -> (usize, usize) {
        let mut words = (0..TIERS).map(|tier| {
            (
                strip * STRIP_GROUPS + 64 * tier,
                self.used.word(tier * STRIPS + strip),
            )
        });
        let (top, bottom) = (
            words.clone().find(|word| word.1 != 0),
            words.rfind(|word| word.1 != 0),
        );
        let ((top, first), (bottom, last)) = top.zip(bottom).expect("the strip has a cell");
        (
            top + first.trailing_zeros() as usize,
            bottom + last.ilog2() as usize,
        )
    }

    /// The first cell of the highest or the lowest row of a group.
    #[inline]
    fn end_of(&self, group: usize, is_lowest: bool) -> Option<Place> {
        let rows = &self.groups.0[group];
        let live = (0..STRIDE).fold(0_u32, |live, y| live | u32::from(rows[y] != 0) << y);
        let lowest = live.checked_ilog2()?;
        let y = if is_lowest {
            lowest
        } else {
            live.trailing_zeros()
        } as usize
            % STRIDE;
        Some(place(group * STRIDE + y, rows[y].trailing_zeros()))
    }

    /// A live cell that none is further west than, for `side` 0, and likewise east, north and south.
    pub fn extreme(&self, side: usize) -> Option<Place> {
        let (strips, is_last) = (self.used.strips(), side % 2 == 1);
        if side >= 2 {
            let group = self.used.outermost(is_last)?;
            let ends = ones(self.used.strips_of(group / 64))
                .map(|strip| self.end_of(strip * STRIP_GROUPS + group, is_last));
            return ends
                .flatten()
                .min_by_key(|&(_, y)| if is_last { !y } else { y });
        }
        let pick = |bits: u64| {
            if is_last {
                bits.checked_ilog2()
            } else {
                ones(bits).next().map(|bit| bit as u32)
            }
        };
        let (first, last) = self.groups_of(pick(strips.into())? as usize);
        let groups = &self.groups.0[first..=last];
        let merge = |all: Group, rows: &Group| std::array::from_fn(|y| all[y] | rows[y]);
        let bit = pick(any_cells(&groups.iter().fold([0; STRIDE], merge)))?;
        let group = first
            + groups
                .iter()
                .position(|group| any_cells(group) >> bit & 1 == 1)?;
        let y = self.groups.0[group]
            .iter()
            .position(|row| row >> bit & 1 == 1)?;
        Some(place(group * STRIDE + y, bit))
    }
}

impl PartialEq for Bitmap {
    fn eq(&self, other: &Self) -> bool {
        let mut is_alike = self.used.filled() == other.used.filled();
        self.used
            .visit(|word| is_alike &= other.used.word(word.index) == word.groups);
        if is_alike {
            self.visit(|at, own| {
                let theirs = &other.groups.0[at];
                is_alike &= any_cells(&std::array::from_fn(|y| own[y] ^ theirs[y])) == 0;
            });
        }
        is_alike
    }
}
