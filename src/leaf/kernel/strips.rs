//! The two-state kernel on a [`Field`].
//!
//! The restless runs of chunks, each with one more chunk above and below, are laid end to end in
//! one column. That is cut into a part for each lane, and advanced. What runs into a neighbour in
//! the column, or in from the side, spoils only cells that are not taken back.

use super::forms::{Compiled, Task, chosen};
use super::lanes::Lanes;
use super::logic::Logic;
use crate::leaf::field::{
    Area, CHUNK, Chunks, EDGES, Field, INSIDE, MAX_CHUNKS, STRIDE, ones, runs,
};
use crate::rule::TruthTable;

/// Remainders by this and by [`MAX_CHUNKS`] change nothing, but spare bounds checks.
const MAX_ROWS: usize = MAX_CHUNKS * CHUNK;

/// Two two-state rules of range 1 that take turns, compiled for this processor.
pub(crate) struct FieldKernel(Compiled<Strips>);

impl FieldKernel {
    pub fn new(tables: &[TruthTable; 2]) -> Self {
        Self((chosen().compile_field)(tables))
    }

    /// Advances a field by [`STRIDE`] generations from an even one, up to `strides` times: until it
    /// is at rest or has no room. Tells how many times.
    pub fn stride(&self, field: &mut Field, strides: usize) -> usize {
        let mut left = strides;
        (self.0)((field, 0..STRIDE, &mut left));
        strides - left
    }

    /// Advances a field by one generation from `generation`, if it has room.
    pub fn step(&self, field: &mut Field, generation: u64) -> bool {
        let (first, mut left) = (generation as usize % 2, 1);
        field.rouse_all();
        let is_empty = field.is_at_rest();
        (self.0)((field, first..first + 1, &mut left));
        left == 0 || is_empty
    }
}

pub(super) struct Strips;

impl Task for Strips {
    /// The generations of a step, and how many steps are left to take.
    type Work<'a> = (&'a mut Field, std::ops::Range<usize>, &'a mut usize);

    #[inline(always)]
    fn run<V: Lanes, const STRIP: usize>(
        (field, generations, steps): Self::Work<'_>,
        logic: &mut [impl Logic<V>; 2],
    ) {
        while *steps > 0 && !field.is_at_rest() && field.has_room() {
            *steps -= 1;
            let (runs, chunks) = gather::<V>(field);
            let column = field.scratch.column.as_flattened_mut();
            let vectors = bytemuck::cast_slice_mut(&mut field.scratch.vectors);
            let share = (CHUNK * chunks).div_ceil(2 * V::COUNT) * 2;
            deal::<V>(column, share, &mut vectors[1..]);
            for generation in generations.clone() {
                vectors[0] = vectors[share].previous_lane();
                vectors[share + 1] = vectors[1].next_lane();
                logic[generation % 2].generation(&mut vectors[..share + 2]);
            }
            collect::<V>(&vectors[1..], share, column);
            scatter::<V>(field, runs);
        }
    }
}

/// Fills the column, with the cells of the next strips at the sides, and tells how many runs and
/// chunks it has. Nothing is restless then.
#[inline(always)]
fn gather<V: Lanes>(field: &mut Field) -> (usize, usize) {
    let (scratch, mut run, mut count) = (&mut *field.scratch, 0, 0);
    for strip in ones(std::mem::take(&mut field.restless.strips)) {
        let restless = std::mem::take(&mut field.restless.chunks[strip]);
        let wanted = restless << 1 | restless | restless >> 1;
        let [west, own, east] = [strip - 1, strip, strip + 1].map(|at| &field.cells.strips[at].0);
        for rows in runs(wanted) {
            let chunks = rows.start / CHUNK..rows.end / CHUNK;
            scratch.runs[run % MAX_CHUNKS] =
                [strip as u8, chunks.start as u8, chunks.end as u8 - 1, 0];
            run += 1;
            for chunk in chunks {
                let column = &mut scratch.column[count % MAX_CHUNKS];
                for at in (0..CHUNK).step_by(V::COUNT) {
                    let y = chunk % Chunks::BITS as usize * CHUNK + at;
                    let rows = V::read(&own[y..]).between(V::read(&west[y..]), V::read(&east[y..]));
                    rows.write(&mut column[at..]);
                }
                count += 1;
            }
        }
    }
    (run, count)
}

/// Gives each lane `share` rows of the column in turn.
#[inline(always)]
fn deal<V: Lanes>(column: &[u64], share: usize, vectors: &mut [V]) {
    for y in (0..share).step_by(V::COUNT) {
        let block = &mut vectors[y..y + V::COUNT];
        for (lane, vector) in block.iter_mut().enumerate() {
            *vector = V::read(&column[(lane * share + y) % MAX_ROWS..]);
        }
        V::transpose(block);
    }
}

/// Undoes [`deal`]. A lane's last block may run into the next lane's rows, so it goes first.
#[inline(always)]
fn collect<V: Lanes>(vectors: &[V], share: usize, column: &mut [u64]) {
    for block in (0..share.div_ceil(V::COUNT)).rev() {
        let y = block * V::COUNT;
        let block = &mut [V::splat(0); 8][..V::COUNT];
        block.copy_from_slice(&vectors[y..y + V::COUNT]);
        V::transpose(block);
        for (lane, vector) in block.iter().enumerate() {
            vector.write(&mut column[(lane * share + y) % MAX_ROWS..]);
        }
    }
}

/// Undoes [`gather`], and notes what has changed.
#[inline(always)]
fn scatter<V: Lanes>(field: &mut Field, runs: usize) {
    /// The cells to take of the first chunk of a run, of those in the middle, and of the last.
    static SOUND: [[u64; CHUNK]; 3] = {
        let (all, none) = (INSIDE, 0);
        [
            [none, none, none, none, all, all, all, all],
            [all; CHUNK],
            [all, all, all, all, none, none, none, none],
        ]
    };
    let mut column = &field.scratch.column[..];
    let areas = &mut [&mut field.cells.used, &mut field.restless];
    for run in &field.scratch.runs[..runs] {
        let [strip, first, last, _] = run.map(usize::from);
        let own = &mut field.cells.strips[strip].0.as_chunks_mut().0[first..last + 1];
        let new;
        (new, column) = column.split_at(own.len());
        let ([top, own @ .., bottom], [new_top, new @ .., new_bottom]) = (own, new) else {
            unreachable!("a run has at least three chunks");
        };
        // For the strip to the west, this one and that to the east, with the last chunk highest.
        let (mut seen, mut chunk) = ([0; 3], last);
        take::<V>(bottom, new_bottom, &SOUND[2], &mut seen);
        for (own, new) in own.iter_mut().zip(new).rev() {
            take::<V>(own, new, &SOUND[1], &mut seen);
            chunk -= 1;
            if (last - chunk) % 32 == 0 {
                rouse(areas, strip, std::mem::take(&mut seen), chunk);
            }
        }
        take::<V>(top, new_top, &SOUND[0], &mut seen);
        rouse(areas, strip, seen, first);
    }
}

/// Takes the `sound` cells of a chunk, and pushes a bit for each strip that sees a change.
#[inline(always)]
fn take<V: Lanes>(
    own: &mut [u64; CHUNK],
    new: &[u64; CHUNK],
    sound: &[u64; CHUNK],
    seen: &mut [u64; 3],
) {
    let mut changes = V::splat(0);
    for at in (0..CHUNK).step_by(V::COUNT) {
        let old = V::read(&own[at..]);
        let change = (old ^ V::read(&new[at..])) & V::read(&sound[at..]);
        (old ^ change).write(&mut own[at..]);
        changes = changes | change;
    }
    for (chunks, cells) in seen.iter_mut().zip([EDGES[0], INSIDE, EDGES[1]]) {
        *chunks = 2 * *chunks + u64::from(changes.meets(V::splat(cells)));
    }
}

#[inline(always)]
fn rouse(
    [used, restless]: &mut [&mut Area; 2],
    strip: usize,
    [west, own, east]: [u64; 3],
    first: usize,
) {
    used.add(strip, Chunks::from(own) << first);
    restless.add(strip, Chunks::from(own) << first);
    if west | east != 0 {
        restless.add(strip - 1, Chunks::from(west) << first);
        restless.add(strip + 1, Chunks::from(east) << first);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;
    use crate::leaf::field::{Bitmap, Place};
    use crate::leaf::kernel::forms::available;
    use crate::rule::{Rule, Transition};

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
            // Some small patches, which come to rest at different times, and one of many chunks.
            let mut cells = BTreeSet::new();
            for [width, height] in [[12, 12], [70, 6], [9, 9], [3, 400]] {
                let (left, top) = (rng.usize(400..520), rng.usize(250..400));
                let random = |_| (left + rng.usize(..width), top + rng.usize(..height));
                cells.extend((0..width * height / 2).map(random));
            }
            let mut fields = Vec::from_iter(available().map(|form| {
                let mut field = Field::new();
                cells.iter().for_each(|&cell| field.flip(cell));
                (FieldKernel((form.compile_field)(&tables)), field)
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
                        1 => assert!(kernel.step(field, round)),
                        _ => drop(kernel.stride(field, generations / STRIDE)),
                    }
                    assert!(*field.cells() == expected, "{text}, round {round}");
                }
            }
        }
    }
}
