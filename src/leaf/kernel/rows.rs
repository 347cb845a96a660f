//! The two-state kernel: the middle of a 64×64 square, up to 16 generations later.
//!
//! A vector lane holds one row of 64 cells, and a row's vertical neighbours are in the same lane
//! of the vectors before and after it. There are two ways to fill the lanes. *Side by side*, each
//! lane has its own square, and rows that can no longer reach the middle are skipped. *In strips*,
//! one square is cut into a strip for each lane: more rows to compute, but no lane idles.

use super::Job;
use super::forms::Task;
use super::lanes::Lanes;
use super::logic::Logic;
use crate::leaf::{Leaf, Square};

pub(super) struct Squares;

impl Task for Squares {
    type Work<'a> = Job<'a>;

    #[inline(always)]
    fn run<V: Lanes, const STRIP: usize>(job: Job<'_>, logic: &mut [impl Logic<V>; 2]) {
        job.run::<V, STRIP>(logic);
    }
}

impl Job<'_> {
    #[inline(always)]
    fn run<V: Lanes, const STRIP: usize>(self, logic: &mut [impl Logic<V>; 2]) {
        let worth_a_group =
            |done: usize| self.walls.is_none() && 4 * (self.squares.len() - done) >= 3 * V::COUNT;
        let mut done = 0;
        if worth_a_group(done) {
            let mut rows = [V::splat(0); 64];
            while worth_a_group(done) {
                let group = done..self.squares.len().min(done + V::COUNT);
                done = group.end;
                side_by_side(
                    logic,
                    (self.generations, self.rim),
                    &self.squares[group.clone()],
                    &mut rows,
                    &mut self.results[group],
                );
            }
        }
        for index in done..self.squares.len() {
            let walls = self.walls.map(|walls| &walls[index]);
            in_strips::<V, STRIP>(
                logic,
                self.generations,
                &self.squares[index],
                walls,
                &mut self.results[index],
            );
        }
    }
}

/// `V::COUNT` rows of a square, from row `y` down.
#[inline(always)]
fn load<V: Lanes>(square: &Square<'_>, y: usize) -> V {
    let half = y / 32 % 2 * 2;
    V::load(&square[half].0[y % 32..], &square[half + 1].0[y % 32..])
}

#[inline(always)]
fn side_by_side<V: Lanes>(
    logic: &mut [impl Logic<V>; 2],
    (generations, rim): (usize, usize),
    squares: &[Square<'_>],
    rows: &mut [V; 64],
    results: &mut [Leaf],
) {
    V::load_squares(squares, rows);
    for generation in 0..generations {
        let margin = (16 + rim).saturating_sub(generations - generation).min(30);
        logic[generation % 2].generation(&mut rows[margin..64 - margin]);
    }
    V::store_middles(rows, results);
}

/// What [`Lanes::load_squares`] does.
#[inline(always)]
pub(super) fn load_squares<V: Lanes>(squares: &[Square<'_>], rows: &mut [V; 64]) {
    for (block, vectors) in rows.chunks_exact_mut(V::COUNT).enumerate() {
        for (lane, vector) in vectors.iter_mut().enumerate() {
            *vector = load(&squares[lane.min(squares.len() - 1)], block * V::COUNT);
        }
        V::transpose(vectors);
    }
}

/// What [`Lanes::store_middles`] does.
#[inline(always)]
pub(super) fn store_middles<V: Lanes>(rows: &mut [V; 64], results: &mut [Leaf]) {
    for (block, vectors) in rows[16..48].chunks_exact_mut(V::COUNT).enumerate() {
        V::transpose(vectors);
        for (vector, result) in vectors.iter().zip(&mut *results) {
            vector.store_middle(&mut result.0[block * V::COUNT..]);
        }
    }
}

/// A square cut into strips, with a spare row above and below.
#[inline(always)]
fn load_strips<V: Lanes, const STRIP: usize>(square: &Square<'_>) -> [V; STRIP] {
    let mut rows = [V::splat(0); STRIP];
    for (block, vectors) in rows[1..STRIP - 1].chunks_exact_mut(V::COUNT).enumerate() {
        for (lane, vector) in vectors.iter_mut().enumerate() {
            *vector = load(square, lane * (STRIP - 2) + block * V::COUNT);
        }
        V::transpose(vectors);
    }
    rows
}

#[inline(always)]
fn in_strips<V: Lanes, const STRIP: usize>(
    logic: &mut [impl Logic<V>; 2],
    generations: usize,
    square: &Square<'_>,
    walls: Option<&Square<'_>>,
    result: &mut Leaf,
) {
    let mut rows = load_strips::<V, STRIP>(square);
    let mut wall_rows = None;
    if let Some(walls) = walls {
        wall_rows = Some(load_strips::<V, STRIP>(walls));
    }
    for generation in 0..generations {
        rows[0] = rows[STRIP - 2].previous_lane();
        rows[STRIP - 1] = rows[1].next_lane();
        logic[generation % 2].generation(&mut rows);
        if let Some(wall_rows) = &wall_rows {
            for y in 1..STRIP - 1 {
                rows[y] = rows[y].and_not(wall_rows[y]);
            }
        }
    }
    for (block, vectors) in rows[1..STRIP - 1].chunks_exact_mut(V::COUNT).enumerate() {
        V::transpose(vectors);
        for (lane, vector) in vectors.iter().enumerate() {
            let y = lane * (STRIP - 2) + block * V::COUNT;
            if (16..48).contains(&y) {
                vector.store_middle(&mut result.0[y - 16..]);
            }
        }
    }
}
