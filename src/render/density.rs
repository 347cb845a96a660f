//! The share of live cells in each square of a grid laid anywhere on a tree.
//!
//! The grid's squares have side 2^k, and need not line up with the tree's. Its lines still cut
//! every square of level k at the same place, into four parts that go to four neighbouring
//! samples. The parts of a square follow from those of its quarters, cut at that place modulo
//! their own side. So each distinct square is measured once, and the tree is only read. Shifting
//! the tree to fit the grid would have been shorter, but fills the store and locks out a step.

use bytemuck::allocation::try_zeroed_vec;
use num_bigint::BigInt;

use super::camera::Ruler;
use crate::cancel::Cancel;
use crate::error::{Error, Result};
use crate::leaf::{Layout, Leaf};
use crate::store::{Allowance, Id, Map, Store};
use crate::tree::{Tree, with_stack};

/// The live cells north-west, north-east, south-west and south-east of a cut.
#[derive(Clone, Copy, Default)]
struct Parts {
    /// Each as a share of the whole square. A part with any live cell is never rounded to 0.
    shares: [f32; 4],
    /// The [`first`] of the states in each.
    states: [u8; 4],
}

/// The state that stands for cells of two: the lower, unless that is 0. In most rules the lowest
/// are those in which something happens.
fn first(a: u8, b: u8) -> u8 {
    (a.wrapping_sub(1).min(b.wrapping_sub(1))).wrapping_add(1)
}

/// Densities, row by row.
#[derive(Clone)]
pub(super) struct Samples {
    pub size: [u32; 2],
    pub values: Vec<f32>,
    /// The [`first`] state in each, unless the tree has only two.
    pub states: Vec<u8>,
}

impl Samples {
    /// Measures `size` squares of side 2^`level`, of which the first starts at the cell `first`.
    pub fn measure(
        store: &Store,
        tree: Tree,
        first: &[BigInt; 2],
        size: [u32; 2],
        level: u32,
        cancel: Option<&Cancel>,
    ) -> Result<Self> {
        let mut allowance = store.allowance().watching(cancel);
        let mut samples = Self::blank(size, tree.layout != Layout::Bits, &mut allowance)?;
        let (left, top) = tree.corner();
        let axes = [(&first[0] - left, size[0]), (&first[1] - top, size[1])]
            .map(|(start, count)| Axis::new(start, count, level, tree.level));
        let mut sampler = Sampler {
            store,
            layout: tree.layout,
            axes: &axes,
            known: Map::default(),
            allowance,
        };
        with_stack(store.allowance(), level.min(tree.level), || {
            sampler.fill(&mut samples, tree, level)
        })?;
        Ok(samples)
    }

    /// One for each of so many pixels, which are larger than these samples: the average of those that
    /// start in it.
    pub fn gathered(&self, ruler: Ruler, size: [u32; 2], memory: &mut Allowance) -> Result<Self> {
        let mut pixels = Self::blank(size, !self.states.is_empty(), memory)?;
        let under = |axis, pixel| {
            let first = |pixel| ruler.sample_at(axis, pixel, ruler.per_sample - 1) as usize;
            first(pixel)..first(pixel + 1)
        };
        let columns = Vec::from_iter((0..size[0]).map(|x| under(0, x)));
        for (y, rows) in (0..size[1]).map(|y| (y, under(1, y))) {
            for (row, (x, columns)) in rows
                .clone()
                .flat_map(|row| (0..).zip(&columns).map(move |it| (row, it)))
            {
                for at in columns
                    .clone()
                    .map(|column| row * self.size[0] as usize + column)
                {
                    if self.values[at] > 0.0 {
                        let share = self.values[at] / (rows.len() * columns.len()) as f32;
                        let state = self.states.get(at).copied().unwrap_or(1);
                        pixels.add(x, y.into(), share.max(f32::MIN_POSITIVE), state);
                    }
                }
            }
        }
        Ok(pixels)
    }

    pub fn blank(size: [u32; 2], has_states: bool, memory: &mut Allowance) -> Result<Self> {
        let count = size[0] as usize * size[1] as usize;
        let states = if has_states { count } else { 0 };
        memory.take(count * size_of::<f32>() + states)?;
        let no_room = |()| Error::out_of_memory("the system has no room for the picture");
        Ok(Self {
            size,
            values: try_zeroed_vec(count).map_err(no_room)?,
            states: try_zeroed_vec(states).map_err(no_room)?,
        })
    }

    /// Adds to a sample, if there is one there.
    fn add(&mut self, x: i64, y: i64, density: f32, state: u8) {
        let [width, height] = self.size.map(i64::from);
        if (0..width).contains(&x) && (0..height).contains(&y) {
            let at = (y * width + x) as usize;
            self.values[at] += density;
            if let Some(known) = self.states.get_mut(at) {
                *known = first(*known, state);
            }
        }
    }

    /// Adds a leaf to samples smaller than it. Its corner is (`x`, `y`) cells from theirs.
    fn add_leaf(&mut self, layout: Layout, leaf: &Leaf, [x, y]: [i64; 2], level: u32) {
        let side = 1_u32 << level;
        let per_cell = 1.0 / (side * side) as f32;
        if layout == Layout::Bytes {
            for (column, row, state) in layout.states(leaf) {
                let (x, y) = (x + i64::from(column), y + i64::from(row));
                self.add(x >> level, y >> level, per_cell, state);
            }
            return;
        }
        for (y, row) in (y..).zip(layout.rows(leaf)) {
            let mut row = u64::from(row) << x.rem_euclid(side.into());
            while row != 0 {
                let column = row.trailing_zeros() >> level;
                let cells = row & ((1 << side) - 1) << (column << level);
                row ^= cells;
                let density = cells.count_ones() as f32 * per_cell;
                self.add((x >> level) + i64::from(column), y >> level, density, 1);
            }
        }
    }
}

/// The columns or the rows in view. At each level, squares are numbered from the first in view,
/// which keeps the numbers small however far out the view is.
struct Axis {
    /// For each level, that bit of the first cell's offset from the tree's corner.
    bits: Vec<bool>,
    /// For each level, the number of the last square in view, or of the one after it.
    last: Vec<i64>,
    /// The number of the square that has the tree in its corner, if that is in view.
    root: Option<i64>,
}

impl Axis {
    fn new(start: BigInt, count: u32, level: u32, tree_level: u32) -> Self {
        let top = level.max(tree_level);
        let bits: Vec<_> = (0..top).map(|bit| start.bit(bit.into())).collect();
        let mut last = vec![i64::from(count); top as usize + 1];
        for below in level as usize..top as usize {
            last[below + 1] = (last[below] + i64::from(bits[below])) >> 1;
        }
        let root = i64::try_from(-(start >> top)).ok();
        Self {
            root: root.filter(|root| (0..=last[top as usize]).contains(root)),
            bits,
            last,
        }
    }

    /// The number of one `half` of a square, if it is in view. `level` is that of the half.
    fn descend(&self, square: i64, half: usize, level: u32) -> Option<i64> {
        let number = 2 * square + half as i64 - i64::from(self.bits[level as usize]);
        (0..=self.last[level as usize])
            .contains(&number)
            .then_some(number)
    }

    /// Where the grid cuts a leaf.
    fn leaf_cut(&self, layout: Layout) -> usize {
        (0..layout.level() as usize).fold(0, |cut, bit| cut | usize::from(self.bits[bit]) << bit)
    }

    /// The side of a square's cut that is `side` of the cut in its `half`, which has `level`.
    fn side(&self, half: usize, side: usize, level: u32) -> usize {
        if half == usize::from(self.bits[level as usize]) {
            side
        } else {
            half
        }
    }
}

struct Sampler<'a> {
    store: &'a Store,
    layout: Layout,
    axes: &'a [Axis; 2],
    known: Map<Id, Parts>,
    allowance: Allowance,
}

impl Sampler<'_> {
    /// Goes down to the squares in view that are the size of a sample, or to the leaves.
    fn fill(&mut self, samples: &mut Samples, tree: Tree, sample_level: u32) -> Result<()> {
        let [across, down] = self.axes;
        let (Some(x), Some(y)) = (across.root, down.root) else {
            return Ok(());
        };
        let leaf_cut = [across, down].map(|axis| axis.leaf_cut(self.layout) as i64);
        let mut pending = vec![(tree.id, tree.level, x, y)];
        while let Some((id, level, x, y)) = pending.pop() {
            self.allowance.check()?;
            if level <= sample_level {
                // Only the whole tree can be smaller than a sample.
                let parts = (level..sample_level).fold(self.parts(id, level)?, |parts, level| {
                    let none = Parts::default();
                    self.join([parts, none, none, none], level)
                });
                for (part, (density, state)) in
                    (0..).zip(parts.shares.into_iter().zip(parts.states))
                {
                    samples.add(x - 1 + part % 2, y - 1 + part / 2, density, state);
                }
            } else if level == self.layout.level() {
                let corner = [(x << level) - leaf_cut[0], (y << level) - leaf_cut[1]];
                samples.add_leaf(self.layout, self.store.leaf(id), corner, sample_level);
            } else {
                for (quarter, child) in self.store.children(id).into_iter().enumerate() {
                    if !child.is_empty()
                        && let Some(x) = across.descend(x, quarter % 2, level - 1)
                        && let Some(y) = down.descend(y, quarter / 2, level - 1)
                    {
                        pending.push((child, level - 1, x, y));
                    }
                }
            }
        }
        Ok(())
    }

    fn parts(&mut self, id: Id, level: u32) -> Result<Parts> {
        if id.is_empty() {
            return Ok(Parts::default());
        }
        if level == self.layout.level() {
            return Ok(self.leaf_parts(self.store.leaf(id)));
        }
        if let Some(&parts) = self.known.get(&id) {
            return Ok(parts);
        }
        let mut quarters = [Parts::default(); 4];
        for (parts, child) in quarters.iter_mut().zip(self.store.children(id)) {
            *parts = self.parts(child, level - 1)?;
        }
        let parts = self.join(quarters, level - 1);
        self.allowance.insert(&mut self.known, id, parts)?;
        Ok(parts)
    }

    fn leaf_parts(&self, leaf: &Leaf) -> Parts {
        let (layout, side) = (self.layout, self.layout.side());
        let [x, y] = self.axes.each_ref().map(|axis| axis.leaf_cut(layout));
        let west = layout.run(0..x);
        let mut states = [0; 4];
        if layout == Layout::Bytes {
            for (column, row, state) in layout.states(leaf) {
                let part = 2 * usize::from(row as usize >= y) + usize::from(column as usize >= x);
                states[part] = first(states[part], state);
            }
        }
        let shares = [
            (0..y, west),
            (0..y, !west),
            (y..side, west),
            (y..side, !west),
        ]
        .map(|(rows, columns)| {
            let cells: u32 = rows
                .map(|y| (layout.row(leaf, y) & columns).count_ones())
                .sum();
            cells as f32 / (side * side) as f32
        });
        Parts { shares, states }
    }

    /// The parts of a square, from those of its quarters, which have `level`.
    fn join(&self, quarters: [Parts; 4], level: u32) -> Parts {
        let [across, down] = self.axes;
        let (mut sums, mut states) = ([0.0_f32; 4], [0; 4]);
        for (quarter, parts) in quarters.into_iter().enumerate() {
            for (part, density) in parts.shares.into_iter().enumerate() {
                let x = across.side(quarter % 2, part % 2, level);
                let y = down.side(quarter / 2, part / 2, level);
                sums[2 * y + x] += density;
                states[2 * y + x] = first(states[2 * y + x], parts.states[part]);
            }
        }
        let shares = sums.map(|sum| match sum {
            0.0 => 0.0,
            _ => sum.max(4.0 * f32::MIN_POSITIVE) / 4.0,
        });
        Parts { shares, states }
    }
}
