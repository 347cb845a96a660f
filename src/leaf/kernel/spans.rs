//! The restless rows of one array of strips, on their way into the kernel's vectors and out again.
//!
//! A small pattern has so few rows to advance that moving them could take longer than the rule. So
//! here each *span* of restless [groups](Group) goes straight between the array and the vectors, with one
//! more group above and below that is only read. A list has the place of each group of the column, so
//! that one loop serves all spans.

use std::array;

use bytemuck::{Zeroable, cast_slice_mut};

use super::lanes::Lanes;
use super::strips::{Chunk, STRIDE, seen_cells};
use crate::leaf::group_set::{Group, GroupSet, STRIP_GROUPS, Word};

/// A *place* is the first row of a group's western neighbour, and is below this.
const PLACES: usize = 1 << 15;
const STRIP_ROWS: usize = STRIP_GROUPS * STRIDE;

/// Strip after strip, and room for any place.
pub(crate) type Groups = [Group; PLACES / STRIDE + 2 * STRIP_GROUPS + 1];

/// A place beyond all strips, which takes the groups that are only read.
const NOWHERE: u16 = (PLACES - STRIDE) as u16;

/// A list is filled so many places at a time, and has room for all that there can be.
const FILL: usize = 32;
const LISTED: usize = 1 << 14;

/// With a bit for each of some groups: whether it has changed in each of the [`seen_cells`], and
/// whether it has a cell.
type Marks<T = u64> = [T; 4];

/// Cells to advance. None is restless at an edge of the array.
pub(crate) struct Spans<'a> {
    pub groups: &'a mut Groups,
    /// The groups that have a cell, and those that have a change in reach. Both are kept up to date.
    pub used: &'a mut GroupSet,
    pub restless: &'a mut GroupSet,
    pub scratch: &'a mut SpanScratch,
    /// How many passes are wanted. After the first, the kernel makes them by itself for as long as some
    /// words are restless, and only those that are `clear` of the edges.
    pub passes: &'a mut usize,
    pub clear: u128,
}

pub(crate) struct SpanScratch {
    lists: Box<Lists>,
    /// The groups of each span, and where the first is in the column after the very first.
    spans: Vec<(Word, usize)>,
    /// The vectors, and the same as they were.
    vectors: [Vec<Chunk>; 2],
    /// Those of each 64 groups of the lanes' shares.
    marks: Vec<Marks<Chunk>>,
}

/// For each group of the column, where it comes from and where it goes.
#[derive(Zeroable)]
struct Lists([List; 2]);

type List = [u16; LISTED + FILL];

impl SpanScratch {
    pub fn new() -> Self {
        Self {
            lists: bytemuck::zeroed_box(),
            spans: Vec::new(),
            vectors: Default::default(),
            marks: Vec::new(),
        }
    }

    #[cold]
    fn grow(&mut self, groups: usize) {
        (self.vectors.iter_mut()).for_each(|it| it.resize(groups, Chunk::default()));
        self.marks.resize(groups / 64 + 1, Default::default());
    }
}

/// How many rows of each lane go into the vectors at a time: one group, or two for eight lanes.
const fn block_height<V: Lanes>() -> usize {
    if V::COUNT > STRIDE { V::COUNT } else { STRIDE }
}

impl Spans<'_> {
    /// The vectors to advance, and how many rows each lane has of them.
    #[inline(always)]
    pub(super) fn load<V: Lanes>(&mut self) -> (&mut [V], usize) {
        let scratch = &mut *self.scratch;
        let count = list(self.restless, &mut scratch.spans, &mut scratch.lists);
        if count + 32 > scratch.vectors[0].len() {
            scratch.grow(2 * count + 32);
        }
        let ([new, old], share) = (&mut scratch.vectors, count.div_ceil(V::COUNT));
        let (new, old) = (cast_slice_mut(new), cast_slice_mut(old));
        deal::<V>(self.groups, &scratch.lists.0[0], share, new, old);
        (new, STRIDE * share)
    }

    /// Puts back each lane's share of `rows`, which have moved down a row for each generation. Tells
    /// whether to make another pass.
    #[inline(always)]
    pub(super) fn store<V: Lanes>(&mut self, rows: usize, generations: usize) -> bool {
        let SpanScratch {
            lists,
            spans,
            vectors: [new, old],
            marks,
        } = &mut *self.scratch;
        let (new, old) = (cast_slice_mut::<_, V>(new), cast_slice_mut::<_, V>(old));
        for y in generations..STRIDE {
            new[rows + y] = new[y].next_lane();
        }
        // Each lane gives up its first group, and has that of the next at its end.
        let (new, old, share) = (&new[STRIDE..], &old[STRIDE..], rows / STRIDE);
        // The marks of a short column fit in a word, where each lane has its own bits.
        let is_short = V::COUNT * share <= 64;
        let step = if is_short { share } else { 0 };
        let bits = V::read(&array::from_fn::<u64, 8, _>(|lane| 1 << (lane * step % 64)));
        for (first, marks) in (0..share).step_by(64).zip(&mut *marks) {
            let found = collect(new, old, [first, share], bits, &lists.0[1], self.groups);
            for (found, marks) in found.into_iter().zip(marks) {
                found.write(&mut marks.0);
            }
        }
        if is_short {
            let mut all = [0; 4];
            for (all, lanes) in all.iter_mut().zip(&marks[0]) {
                *all = lanes.0[..V::COUNT].iter().fold(0, |all, lane| all | lane);
            }
            for &(span, at) in &*spans {
                let turn = span.groups.trailing_zeros().wrapping_sub(at as u32);
                let marks = array::from_fn(|kind| all[kind].rotate_left(turn) & span.groups);
                note(span, marks, self.used, self.restless);
            }
        } else {
            self.note_long_column(share);
        }
        *self.passes -= 1;
        *self.passes > 0 && self.restless.filled() != 0 && self.restless.filled() & !self.clear == 0
    }

    /// For a column whose marks start afresh in each lane.
    #[inline(never)]
    fn note_long_column(&mut self, share: usize) {
        for &(span, first) in &self.scratch.spans {
            let (mut marks, mut rest) = ([0; 4], span.groups);
            let (mut lane, mut at) = (first / share, first % share);
            while rest != 0 {
                let count = (share - at).min(64 - at % 64);
                let own = rest & !0 >> (64 - count) << rest.trailing_zeros();
                for (marks, lanes) in marks.iter_mut().zip(&self.scratch.marks[at / 64]) {
                    *marks |= lanes.0[lane] >> (at % 64) << rest.trailing_zeros() & own;
                }
                (rest, at) = (rest ^ own, at + count);
                if at == share {
                    (lane, at) = (lane + 1, 0);
                }
            }
            note(span, marks, self.used, self.restless);
        }
    }
}

#[inline(always)]
fn note(span: Word, [west, own, east, live]: Marks, used: &mut GroupSet, restless: &mut GroupSet) {
    used.replace(span, live);
    restless.add_around(span.index, [west, own, east]);
}

/// Lists all that is restless, which nothing is then, and tells how many groups the column has.
#[inline(always)]
fn list(restless: &mut GroupSet, spans: &mut Vec<(Word, usize)>, lists: &mut Lists) -> usize {
    let ([sources, targets], mut count) = (&mut lists.0, 0);
    spans.clear();
    restless.drain(
        #[inline(always)]
        |word| {
            let (mut rest, top) = (word.groups, STRIDE * (word.start() - 1) - STRIP_ROWS);
            while rest != 0 {
                // Adding the lowest bit carries through its run.
                let beyond = rest.wrapping_add(rest & rest.wrapping_neg());
                let (groups, first) = (rest & !beyond, rest.trailing_zeros() as usize);
                spans.push((Word { groups, ..word }, count));
                let (mut at, end) = (count, count + beyond.trailing_zeros() as usize - first + 2);
                let mut place = (top + STRIDE * first) as u16;
                loop {
                    let places: [u16; FILL] = array::from_fn(|step| place + (STRIDE * step) as u16);
                    sources[at % LISTED..][..FILL].copy_from_slice(&places);
                    targets[at % LISTED..][..FILL].copy_from_slice(&places);
                    (at, place) = (at + FILL, place + (STRIDE * FILL) as u16);
                    if at >= end {
                        break;
                    }
                }
                (targets[count % LISTED], targets[(end - 1) % LISTED]) = (NOWHERE, NOWHERE);
                (count, rest) = (end, rest & beyond);
            }
        },
    );
    // The lanes' shares are equal, so they reach beyond the end.
    targets[count % LISTED..][..16].fill(NOWHERE);
    count
}

/// Gives each lane a `share` of the listed groups, in two copies that end with the next lane's first.
#[inline(always)]
fn deal<V: Lanes>(groups: &Groups, list: &List, share: usize, new: &mut [V], old: &mut [V]) {
    let (cells, height) = (groups.as_flattened(), block_height::<V>());
    let (share, parts) = (share.min(LISTED / V::COUNT), height / STRIDE);
    let rows = share.div_ceil(parts) * height;
    let (new, old) = (&mut new[..rows], &mut old[..rows + STRIDE]);
    for block in 0..share.div_ceil(parts) {
        let vectors = &mut [V::splat(0); 8][..height];
        for lane in 0..V::COUNT {
            let mut rows = [[[0; STRIDE]; 2]; 3];
            for part in 0..parts {
                let west = usize::from(list[lane * share + block * parts + part]) % PLACES;
                for (side, rows) in rows.iter_mut().enumerate() {
                    rows[part].copy_from_slice(&cells[west + side * STRIP_ROWS..][..STRIDE]);
                }
            }
            for y in (0..height).step_by(V::COUNT) {
                let west = V::read(&rows[0].as_flattened()[y..]);
                let east = V::read(&rows[2].as_flattened()[y..]);
                vectors[y + lane] = V::read(&rows[1].as_flattened()[y..]).between(west, east);
            }
        }
        for square in vectors.chunks_exact_mut(V::COUNT) {
            V::transpose(square);
        }
        new[block * height..][..height].copy_from_slice(vectors);
        old[block * height..][..height].copy_from_slice(vectors);
    }
    for y in 0..STRIDE {
        old[STRIDE * share + y] = old[y].next_lane();
    }
}

/// Stores up to 64 groups of each lane's `share` from the `first` on, and marks them from `bit` up.
#[inline(always)]
fn collect<V: Lanes>(
    new: &[V],
    old: &[V],
    [first, share]: [usize; 2],
    mut bit: V,
    list: &List,
    groups: &mut Groups,
) -> Marks<V> {
    let (cells, height) = (groups.as_flattened_mut(), block_height::<V>());
    let (share, parts) = (share.min(LISTED / V::COUNT), height / STRIDE);
    let [west, inside, east] = seen_cells(STRIDE);
    let (west, inside, east) = (V::splat(west), V::splat(inside), V::splat(east));
    let (mut marks, end) = ([V::splat(0); 4], share.min(first + 64).div_ceil(parts));
    let (new, old) = (&new[..end * height], &old[..end * height]);
    for block in first / parts..end {
        let is_wanted = |part: usize| part == 0 || block * parts + part < share;
        // Some processors make a load wait until the places of all earlier stores are known.
        let mut places = [[0; 2]; 8];
        for (lane, places) in places[..V::COUNT].iter_mut().enumerate() {
            for (part, place) in places[..parts].iter_mut().enumerate() {
                let listed = list[lane * share + block * parts + part + 1];
                *place = usize::from(if is_wanted(part) { listed } else { NOWHERE }) % PLACES;
            }
        }
        let (new, old) = (
            &new[block * height..][..height],
            &old[block * height..][..height],
        );
        let vectors = &mut [V::splat(0); 8][..height];
        for part in 0..parts {
            let (mut changes, mut live) = (V::splat(0), V::splat(0));
            for y in STRIDE * part..STRIDE * (part + 1) {
                vectors[y] = new[y] & inside;
                (changes, live) = (changes | (new[y] ^ old[y]), live | vectors[y]);
            }
            if is_wanted(part) {
                marks[0] = marks[0] | bit.and_not((changes & west).empty_rows());
                marks[1] = marks[1] | bit.and_not((changes & inside).empty_rows());
                marks[2] = marks[2] | bit.and_not((changes & east).empty_rows());
                marks[3] = marks[3] | bit.and_not(live.empty_rows());
            }
            bit = bit.west();
        }
        for square in vectors.chunks_exact_mut(V::COUNT) {
            V::transpose(square);
        }
        for (lane, places) in places[..V::COUNT].iter().enumerate() {
            let mut rows = [[0; STRIDE]; 2];
            for y in (0..height).step_by(V::COUNT) {
                vectors[y + lane].write(&mut rows.as_flattened_mut()[y..]);
            }
            for (place, rows) in places[..parts].iter().zip(&rows) {
                cells[place + STRIP_ROWS..][..STRIDE].copy_from_slice(rows);
            }
        }
    }
    marks
}
