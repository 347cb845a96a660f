//! Finds a connected component by flooding it.
//!
//! A square is flooded by flooding its nine overlapping half-size squares until none changes.
//! Two cells that touch always share one of the nine. Each outcome is remembered, so a regular
//! component of any size costs only its distinct squares.

use std::array;

use super::{MIN_LEVEL, Tree, block, try_quad, with_stack};
use crate::error::Result;
use crate::leaf::{Leaf, Square};
use crate::store::{Allowance, Id, Map, Quad, Store};

impl Tree {
    /// The cells joined by sides or corners to those of `seed`, which is a part of this tree.
    pub fn flood(self, store: &mut Store, seed: Self) -> Result<Self> {
        let seed = seed.padded(store, self.level)?;
        let (live, wet) = (store.children(self.id), store.children(seed));
        let mut flood = Flood {
            allowance: store.allowance(),
            store,
            known: Map::default(),
        };
        let children = with_stack(flood.store.allowance(), self.level, || {
            flood.square(self.level, live, wet)
        })?;
        let id = store.join(children)?;
        Self::new(store, id, self.level)
    }
}

struct Flood<'a> {
    store: &'a mut Store,
    known: Map<(Quad, Quad), Quad>,
    allowance: Allowance,
}

impl Flood<'_> {
    /// The `live` cells that can be reached from the `wet` ones without leaving the square.
    fn square(&mut self, level: u32, live: Quad, wet: Quad) -> Result<Quad> {
        if wet == live || wet == [Id::EMPTY; 4] {
            return Ok(wet);
        }
        if let Some(&flooded) = self.known.get(&(live, wet)) {
            return Ok(flooded);
        }
        let flooded = if level == MIN_LEVEL {
            let rows = flood_rows(&rows(self.store.square(live)), rows(self.store.square(wet)));
            try_quad(|quarter| {
                let row = |y| (rows[quarter / 2 * 32 + y] >> (quarter % 2 * 32)) as u32;
                self.store.make_leaf(&Leaf(array::from_fn(row)))
            })?
        } else {
            self.nine_squares(level, live, wet)?
        };
        for wet in [wet, flooded] {
            self.allowance
                .insert(&mut self.known, (live, wet), flooded)?;
        }
        Ok(flooded)
    }

    fn nine_squares(&mut self, level: u32, live: Quad, wet: Quad) -> Result<Quad> {
        let live = live.map(|id| self.store.children(id));
        let mut wet = wet.map(|id| self.store.children(id));
        let mut settled = [[Id::EMPTY; 4]; 9];
        while let Some(at) = (0..9).find(|&at| block(&wet, at % 3, at / 3) != settled[at]) {
            let (x, y) = (at % 3, at / 3);
            settled[at] = self.square(level - 1, block(&live, x, y), block(&wet, x, y))?;
            for (quarter, id) in settled[at].into_iter().enumerate() {
                let (x, y) = (x + quarter % 2, y + quarter / 2);
                wet[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2] = id;
            }
        }
        try_quad(|quarter| self.store.join(wet[quarter]))
    }
}

fn rows(square: Square<'_>) -> [u64; 64] {
    array::from_fn(|y| {
        let half = |east: usize| u64::from(square[y / 32 * 2 + east].0[y % 32]);
        half(1) << 32 | half(0)
    })
}

/// Passes down and up the rows until the water stops spreading.
fn flood_rows(live: &[u64; 64], mut wet: [u64; 64]) -> [u64; 64] {
    // The carry of an addition runs from each wet cell to the end of its run of live ones.
    let eastwards = |live: u64, wet: u64| (live.wrapping_add(wet) ^ live) & live | wet;
    loop {
        let before = wet;
        for y in (0..64_usize).chain((0..63).rev()) {
            let near = wet[y.saturating_sub(1)] | wet[y] | wet[(y + 1).min(63)];
            let touched = (near << 1 | near | near >> 1) & live[y];
            if touched != wet[y] {
                let row = eastwards(live[y], touched);
                wet[y] = eastwards(live[y].reverse_bits(), row.reverse_bits()).reverse_bits();
            }
        }
        if wet == before {
            return wet;
        }
    }
}
