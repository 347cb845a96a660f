//! Finds a connected component by flooding it.
//!
//! A square is flooded by flooding its nine overlapping half-size squares until none changes.
//! Two cells that touch always share one of the nine. Each outcome is remembered, so a regular
//! component of any size costs only its distinct squares.

use super::{Rect, Tree, block, try_quad, with_stack};
use crate::error::Result;
use crate::leaf::{Layout, MAX_SIDE, Row, Square};
use crate::store::{Allowance, Id, Map, Quad, Store};

impl Tree {
    /// Each cell as a square whose side is `reach`, so that cells within reach of each other touch.
    pub fn widened(self, store: &mut Store, reach: u32) -> Result<Self> {
        if reach <= 1 {
            return Ok(self);
        }
        let square = Self::filled(store, self.layout, &Rect::new(0, 0, reach, reach))?;
        self.stamp(store, square)
    }

    /// The cells joined by sides or corners to those of `seed`, which is a part of this tree.
    pub fn flood(self, store: &mut Store, seed: Self) -> Result<Self> {
        let seed = seed.padded(store, self.level)?;
        let (live, wet) = (store.children(self.id), store.children(seed));
        let mut flood = Flood {
            allowance: store.allowance(),
            store,
            layout: self.layout,
            known: Map::default(),
        };
        let children = with_stack(flood.store.allowance(), self.level, || {
            flood.square(self.level, live, wet)
        })?;
        let id = store.join(children)?;
        Self::new(store, self.layout, id, self.level)
    }
}

struct Flood<'a> {
    store: &'a mut Store,
    layout: Layout,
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
        let (layout, side) = (self.layout, self.layout.side());
        let flooded = if level == layout.level() + 1 {
            let [live_rows, mut wet] =
                [live, wet].map(|quad| rows(layout, self.store.square(quad)));
            flood_rows(&live_rows[..2 * side], &mut wet[..2 * side]);
            try_quad(|quarter| {
                let row = |y| (wet[quarter / 2 * side + y] >> (quarter % 2 * side)) as Row;
                let leaf = layout.masked(self.store.leaf(live[quarter]), row);
                self.store.make_leaf(&leaf)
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

fn rows(layout: Layout, square: Square<'_>) -> [u64; 2 * MAX_SIDE] {
    let (mut rows, side) = ([0; 2 * MAX_SIDE], layout.side());
    for (y, row) in rows[..2 * side].iter_mut().enumerate() {
        let half = |east: usize| u64::from(layout.row(square[y / side * 2 + east], y % side));
        *row = half(1) << side | half(0);
    }
    rows
}

/// Passes down and up the rows until the water stops spreading.
#[inline]
fn flood_rows(live: &[u64], wet: &mut [u64]) {
    // The carry of an addition runs from each wet cell to the end of its run of live ones.
    let eastwards = |live: u64, wet: u64| (live.wrapping_add(wet) ^ live) & live | wet;
    let (last, mut spreading) = (live.len() - 1, true);
    while std::mem::take(&mut spreading) {
        for y in (0..last + 1).chain((0..last).rev()) {
            let near = wet[y.saturating_sub(1)] | wet[y] | wet[(y + 1).min(last)];
            let touched = (near << 1 | near | near >> 1) & live[y];
            if touched != wet[y] {
                let row = eastwards(live[y], touched);
                wet[y] = eastwards(live[y].reverse_bits(), row.reverse_bits()).reverse_bits();
                spreading = true;
            }
        }
    }
}
