//! The two-state kernel on a [`Field`].
//!
//! The restless runs of chunks, each with one more chunk above and below, are laid end to end in
//! one column. That is cut into a part for each lane, and advanced. What runs into a neighbour in
//! the column, or in from the side, spoils only cells that are not taken back.

use super::forms::{Compiled, Task, chosen};
use super::lanes::Lanes;
use super::logic::Logic;
use crate::leaf::field::{
    CHUNK, Chunks, EDGES, Field, INSIDE, STRIDE, STRIP_WIDTH, STRIPS, ones, runs,
};
use crate::rule::TruthTable;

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
        let mut wanted = [0; STRIPS];
        while *steps > 0 && !field.is_at_rest() && field.has_room() {
            *steps -= 1;
            let strips = std::mem::take(&mut field.restless.strips);
            let mut height = 0;
            for strip in ones(strips) {
                let chunks = std::mem::take(&mut field.restless.chunks[strip]);
                wanted[strip] = chunks << 1 | chunks | chunks >> 1;
                height = gather(field, strip, wanted[strip], height);
            }
            let [column, vectors] = &mut field.scratch;
            let column = bytemuck::cast_slice_mut(&mut column[..]);
            let vectors = bytemuck::cast_slice_mut(&mut vectors[..]);
            let share = height.div_ceil(2 * V::COUNT) * 2;
            deal::<V>(column, share, &mut vectors[1..]);
            for generation in generations.clone() {
                vectors[0] = vectors[share].previous_lane();
                vectors[share + 1] = vectors[1].next_lane();
                logic[generation % 2].generation(&mut vectors[..share + 2]);
            }
            collect::<V>(&vectors[1..], share, column);
            height = 0;
            for strip in ones(strips) {
                height = scatter::<V>(field, strip, wanted[strip], height);
            }
        }
    }
}

/// Adds chunks of a strip to a column of `height` rows, with their neighbours' cells at the sides.
#[inline(always)]
fn gather(field: &mut Field, strip: usize, chunks: Chunks, mut height: usize) -> usize {
    let column: &mut [u64] = bytemuck::cast_slice_mut(&mut field.scratch[0][..]);
    let [west, own, east] = &field.cells.strips[strip - 1..strip + 2] else {
        unreachable!()
    };
    for rows in runs(chunks) {
        for y in rows.step_by(CHUNK) {
            let (west, own, east) = (
                &west.0[y..][..CHUNK],
                &own.0[y..][..CHUNK],
                &east.0[y..][..CHUNK],
            );
            let column = &mut column[height..][..CHUNK];
            let mut rows = [0; CHUNK];
            for (at, row) in rows.iter_mut().enumerate() {
                *row = west[at] >> STRIP_WIDTH | own[at] | east[at] << STRIP_WIDTH;
            }
            column.copy_from_slice(&rows);
            height += CHUNK;
        }
    }
    height
}

/// Gives each lane `share` rows of the column in turn.
#[inline(always)]
fn deal<V: Lanes>(column: &[u64], share: usize, vectors: &mut [V]) {
    for y in (0..share).step_by(V::COUNT) {
        let block = &mut vectors[y..y + V::COUNT];
        for (lane, vector) in block.iter_mut().enumerate() {
            *vector = V::read(&column[lane * share + y..]);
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
            vector.write(&mut column[lane * share + y..]);
        }
    }
}

/// Undoes [`gather`], and notes what has changed.
#[inline(always)]
fn scatter<V: Lanes>(field: &mut Field, strip: usize, chunks: Chunks, mut height: usize) -> usize {
    /// The cells of a chunk to take: in the middle of a run, at its top and at its bottom.
    static SOUND: [[u64; CHUNK]; 3] = {
        let (all, none) = (INSIDE, 0);
        [
            [all; CHUNK],
            [none, none, none, none, all, all, all, all],
            [all, all, all, all, none, none, none, none],
        ]
    };
    let column: &[u64] = bytemuck::cast_slice(&field.scratch[0][..]);
    let own = &mut field.cells.strips[strip].0;
    let (mut west, mut any, mut east): (Chunks, Chunks, Chunks) = (0, 0, 0);
    for rows in runs(chunks) {
        let mut chunk: Chunks = 1 << (rows.start / CHUNK);
        for y in rows.clone().step_by(CHUNK) {
            let end = usize::from(y == rows.start) | usize::from(y + CHUNK == rows.end) << 1;
            let (own, column) = (&mut own[y..][..CHUNK], &column[height..][..CHUNK]);
            let mut changes = V::splat(0);
            for at in (0..CHUNK).step_by(V::COUNT) {
                let old = V::read(&own[at..]);
                let change = (old ^ V::read(&column[at..])) & V::read(&SOUND[end.min(2)][at..]);
                (old ^ change).write(&mut own[at..]);
                changes = changes | change;
            }
            west |= chunk & Chunks::from(changes.meets(V::splat(EDGES[0]))).wrapping_neg();
            any |= chunk & Chunks::from(changes.meets(changes)).wrapping_neg();
            east |= chunk & Chunks::from(changes.meets(V::splat(EDGES[1]))).wrapping_neg();
            (chunk, height) = (chunk << 1, height + CHUNK);
        }
    }
    field.cells.used.add(strip, any);
    field.restless.add(strip - 1, west);
    field.restless.add(strip, any);
    field.restless.add(strip + 1, east);
    height
}
