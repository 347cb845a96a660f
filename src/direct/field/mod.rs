//! A fixed row of strips, about 1000×1000 cells in all, for small patterns.
//!
//! The proof that one has settled reads and edits its cells between strides, and wants them at plain coordinates. It
//! always goes a whole stride, so the field needs no second copy to tell what is at rest.

mod bitmap;

use std::ops::Range;

use crate::integer::ones;
use crate::leaf::group_set::{Group, GroupSet, STRIP_GROUPS, STRIPS, TIERS, Word};
use crate::leaf::spans::{SpanScratch, Spans};
use crate::leaf::strips::{Passes, Rows, STRIDE, STRIP_WIDTH, StripKernel, seen_cells};
pub(crate) use bitmap::Bitmap;
use bitmap::any_cells;

const HEIGHT: usize = STRIP_GROUPS * STRIDE;

/// Cells in these columns and rows may be stepped, and looked around by [`Bitmap::window`].
pub(crate) const COLUMNS: Range<usize> = 2 * STRIP_WIDTH..(STRIPS - 2) * STRIP_WIDTH;
pub(crate) const ROWS: Range<usize> = 144..HEIGHT - 144;

/// The strips that may be restless, and the words in which any group may be.
const INLAND: u32 = (1 << (STRIPS - 2)) - (1 << 2);
const CLEAR: u128 = (INLAND as u128 * (1 + (1 << STRIPS) + (1 << (2 * STRIPS)))) << STRIPS;
const _: () = assert!(TIERS == 5 && ROWS.start < 63 * STRIDE);

/// A column and a row.
pub(crate) type Place = (usize, usize);

/// A bitmap that is advanced where it has not come to rest.
pub(crate) struct Field {
    cells: Bitmap,
    /// The groups that have a cell in reach which differs from a stride ago. Any other will be the same
    /// again in a stride.
    restless: GroupSet,
    /// Each [extreme](Bitmap::extreme), if it has been found since the cells last changed.
    extremes: [Option<Place>; 4],
    scratch: SpanScratch,
}

/// Copies of a field.
#[derive(Default)]
pub(crate) struct Album {
    /// Where each ends in the lists below.
    pages: Vec<[usize; 3]>,
    used: Vec<Word>,
    restless: Vec<Word>,
    groups: Vec<Group>,
}

impl Album {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.groups[..]) + (self.used.len() + self.restless.len()) * size_of::<Word>()
    }

    fn start_of(&self, page: usize) -> [usize; 3] {
        page.checked_sub(1)
            .map_or([0; 3], |before| self.pages[before])
    }

    /// It has at least so many.
    pub fn truncate(&mut self, pages: usize) {
        let [used, restless, groups] = self.start_of(pages);
        self.pages.truncate(pages);
        self.used.truncate(used);
        self.restless.truncate(restless);
        self.groups.truncate(groups);
    }
}

/// The passes that a field is to make, until it is at rest or has no room.
struct Strides<'a> {
    field: &'a mut Field,
    generations: Range<usize>,
    left: usize,
}

impl Passes for Strides<'_> {
    fn next(&mut self) -> Option<(Rows<'_>, Range<usize>)> {
        let field = &mut *self.field;
        if self.left == 0 || field.is_at_rest() || !field.has_room() {
            return None;
        }
        let spans = Spans {
            groups: &mut field.cells.groups.0,
            used: &mut field.cells.used,
            restless: &mut field.restless,
            scratch: &mut field.scratch,
            passes: &mut self.left,
            clear: CLEAR,
        };
        Some((Rows::Spans(spans), self.generations.clone()))
    }
}

impl Field {
    pub fn new() -> Self {
        Self {
            cells: Bitmap::new(),
            restless: GroupSet::EMPTY,
            extremes: [None; 4],
            scratch: SpanScratch::new(),
        }
    }

    /// Advances by [`STRIDE`] generations from an even one, up to `strides` times: until it is at
    /// rest or has no room. Tells how many times.
    pub fn stride(&mut self, kernel: &StripKernel, strides: usize) -> usize {
        self.advance(kernel, 0..STRIDE, strides)
    }

    /// Advances by less than a stride, if it has room. Only the parity of the first generation matters.
    pub fn step(&mut self, kernel: &StripKernel, generations: Range<usize>) -> bool {
        self.rouse_all();
        self.is_at_rest() || self.advance(kernel, generations, 1) == 1
    }

    fn advance(&mut self, kernel: &StripKernel, generations: Range<usize>, times: usize) -> usize {
        self.extremes = [None; 4];
        let mut strides = Strides {
            field: self,
            generations,
            left: times,
        };
        kernel.advance(&mut strides);
        times - strides.left
    }

    pub fn cells(&self) -> &Bitmap {
        &self.cells
    }

    /// As [`Bitmap::extreme`].
    pub fn extreme(&mut self, side: usize) -> Option<Place> {
        self.extremes[side] = self.extremes[side].or_else(|| self.cells.extreme(side));
        self.extremes[side]
    }

    /// A column or a row beyond which nothing is restless on that side, unless nothing is at all.
    pub fn restless_until(&self, side: usize) -> Option<usize> {
        let mut strips = ones(self.restless.strips());
        match side {
            0 => Some(strips.next()? * STRIP_WIDTH),
            1 => Some(strips.last()? * STRIP_WIDTH + STRIP_WIDTH - 1),
            2 => Some(self.restless.outermost(false)? * STRIDE),
            _ => Some(self.restless.outermost(true)? * STRIDE + STRIDE - 1),
        }
    }

    pub fn clear(&mut self) {
        self.extremes = [None; 4];
        self.cells.clear();
        self.restless.drain(|_| ());
    }

    /// Inverts a cell in [`COLUMNS`] and [`ROWS`].
    #[inline]
    pub fn flip(&mut self, (x, y): Place) {
        self.extremes = [None; 4];
        self.cells.flip((x, y), &[1]);
        let (own, cell) = (
            Word::of(x / STRIP_WIDTH, y / STRIDE),
            1 << (x % STRIP_WIDTH + STRIDE),
        );
        let seen = seen_cells(STRIDE).map(|seen| own.groups * u64::from(cell & seen != 0));
        self.restless.add_around(own.index, seen);
    }

    /// Replaces the cells.
    pub fn set(&mut self, cells: &Bitmap) {
        self.clear();
        self.cells.add(cells);
        self.rouse_all();
    }

    pub fn save(&self, album: &mut Album) {
        self.cells.used.visit(|word| album.used.push(word));
        self.restless.visit(|word| album.restless.push(word));
        self.cells.visit(|_, group| album.groups.push(*group));
        (album.pages).push([album.used.len(), album.restless.len(), album.groups.len()]);
    }

    /// Becomes what it was when it was saved as this page.
    pub fn restore(&mut self, album: &Album, page: usize) {
        self.clear();
        let (start, end) = (album.start_of(page), album.pages[page]);
        let mut saved = album.groups[start[2]..].iter();
        for &word in &album.used[start[0]..end[0]] {
            self.cells.used.add(word);
            (ones(word.groups).zip(&mut saved))
                .for_each(|(at, group)| self.cells.groups.0[word.start() + at] = *group);
        }
        (album.restless[start[1]..end[1]].iter()).for_each(|&word| self.restless.add(word));
    }

    /// Forgets what is at rest, as a step that is shorter than a stride must, before and after.
    pub fn rouse_all(&mut self) {
        let [west, _, east] = seen_cells(STRIDE);
        self.cells.used.visit(|own| {
            let mut seen = [0, own.groups, 0];
            for at in ones(own.groups) {
                let cells = any_cells(&self.cells.groups.0[own.start() + at]);
                seen[0] |= u64::from(cells & west != 0) << at;
                seen[2] |= u64::from(cells & east != 0) << at;
            }
            self.restless.add_around(own.index, seen);
        });
    }

    /// Whether every cell is as it was a stride ago.
    pub fn is_at_rest(&self) -> bool {
        self.restless.filled() == 0
    }

    /// Whether anything may have changed near this cell in the last stride.
    pub fn is_restless_at(&self, (x, y): Place) -> bool {
        let own = Word::of(x / STRIP_WIDTH, y / STRIDE);
        self.restless.word(own.index) & own.groups != 0
    }

    /// Whether a step would keep all cells in [`COLUMNS`] and [`ROWS`].
    #[inline]
    pub fn has_room(&self) -> bool {
        let (restless, groups) = (
            &self.restless,
            ROWS.start / STRIDE + 1..ROWS.end / STRIDE - 1,
        );
        let is_inside = |is_lowest| {
            restless
                .outermost(is_lowest)
                .is_none_or(|it| groups.contains(&it))
        };
        restless.filled() & !CLEAR == 0
            || restless.strips() & !INLAND == 0 && is_inside(false) && is_inside(true)
    }

    /// A hash of where it is not at rest, which is far quicker than a [signature](Self::signature).
    pub fn outline(&self) -> u64 {
        let mut hash = 0;
        (self.restless).visit(|word| hash = signature(&[hash, word.start() as u64, word.groups]));
        hash
    }

    /// A hash of all that is not at rest, in a field with a given outline.
    pub fn signature(&self) -> u64 {
        // One for each row of a group, so that none waits for another.
        let mut hashes = [0; STRIDE];
        self.restless.visit(|word| {
            for group in ones(word.groups).map(|at| &self.cells.groups.0[word.start() + at]) {
                (hashes.iter_mut().zip(group)).for_each(|(hash, row)| *hash = mix(*hash, row));
            }
        });
        signature(&hashes)
    }
}

/// A hash that is the same in every run, as the course of a search must be.
pub(crate) fn signature(rows: &[u64]) -> u64 {
    rows.iter().fold(0, mix)
}

#[inline(always)]
fn mix(hash: u64, row: &u64) -> u64 {
    (hash.rotate_left(23) ^ row).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;
    use crate::rule::{Rule, Transition, TruthTable};

    fn naive(cells: &BTreeSet<Place>, table: &TruthTable) -> BTreeSet<Place> {
        let mut blocks = BTreeMap::new();
        for &(x, y) in cells {
            for bit in 0..9 {
                *blocks
                    .entry((x + bit % 3 - 1, y + bit / 3 - 1))
                    .or_insert(0) |= 1 << bit;
            }
        }
        blocks.retain(|_, block| table.get(*block));
        blocks.into_keys().collect()
    }

    #[test]
    fn every_instruction_set_matches_a_naive_field() {
        let mut rng = fastrand::Rng::with_seed(1);
        let rules =
            "B3/S23 B36/S23 B3/S2-i34q B37e/S23-a6n B2e3-ky/S1c2-a3aj B2/S34H B01245/S0124 W110";
        for text in rules.split(' ') {
            let Transition::TwoStates(tables) = text.parse::<Rule>().unwrap().transition() else {
                unreachable!()
            };
            // Some small patches, which come to rest at different times, and one of several tiers.
            let mut cells = BTreeSet::new();
            for [width, height] in [[12, 12], [70, 6], [9, 9], [3, 560]] {
                let (left, top) = (rng.usize(400..520), rng.usize(380..530));
                let random = |_| (left + rng.usize(..width), top + rng.usize(..height));
                cells.extend((0..width * height / 2).map(random));
            }
            let mut fields = Vec::from_iter(StripKernel::in_every_form(&tables).map(|kernel| {
                let mut field = Field::new();
                cells.iter().for_each(|&cell| field.flip(cell));
                (kernel, field)
            }));
            for round in 0..8 {
                let generations = if round < 6 {
                    STRIDE * rng.usize(1..4)
                } else {
                    1
                };
                for generation in 0..generations {
                    cells = naive(&cells, &tables[(generation + usize::from(round == 7)) % 2]);
                }
                let mut expected = Bitmap::new();
                cells.iter().for_each(|&cell| expected.set(cell));
                for (kernel, field) in &mut fields {
                    match generations {
                        1 => assert!(field.step(kernel, round % 2..round % 2 + 1)),
                        _ => drop(field.stride(kernel, generations / STRIDE)),
                    }
                    assert!(*field.cells() == expected, "{text}, round {round}");
                    let [across, down] = [|cell: &Place| cell.0, |cell: &Place| cell.1];
                    let found = [0, 1, 2, 3]
                        .map(|side| field.extreme(side).filter(|it| cells.contains(it)));
                    for (along, found) in [across, down].into_iter().zip(found.chunks(2)) {
                        let all = cells.iter().map(along);
                        assert_eq!(
                            [all.clone().min(), all.max()],
                            [0, 1].map(|end| found[end].as_ref().map(along))
                        );
                    }
                }
            }
        }
    }
}
