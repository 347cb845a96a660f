//! Builds a tree from cells that come in any order, in linear time.

use std::hash::Hash;
use std::ops::Shr;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

use super::{MAX_BITS, Tree, too_far, within_leaf};
use crate::error::Result;
use crate::leaf::{Layout, Leaf, Row};
use crate::store::{Allowance, Id, Map, Quad, Store};

/// Gathers cells leaf by leaf, then joins the leaves level by level.
pub(crate) struct Builder {
    /// It may change until the first cell is added.
    pub layout: Layout,
    /// Leaves by column and row. Leaf (0, 0) starts at cell (0, 1).
    near: Map<(i64, i64), Draft>,
    /// Those whose cells are beyond 64 bits.
    far: Map<(BigInt, BigInt), Draft>,
    leaves: Vec<Leaf>,
    /// The part of one leaf's row that the last cells were in, which is not yet in `near`.
    open: ((i64, i64), LeafRow),
    allowance: Allowance,
}

/// One row of a leaf.
#[derive(Clone, Copy, Default)]
struct LeafRow {
    y: u8,
    state: u8,
    cells: Row,
}

/// A leaf in the making. Scattered cells would waste a whole leaf each.
#[derive(Clone, Copy)]
enum Draft {
    Row(LeafRow),
    Leaf(usize),
}

impl Builder {
    pub fn new(store: &Store, layout: Layout) -> Self {
        Self {
            layout,
            near: Map::default(),
            far: Map::default(),
            leaves: Vec::new(),
            open: Default::default(),
            allowance: store.allowance(),
        }
    }

    /// Adds `length` cells from (`x`, `y`) eastwards, in a `state` that is not 0. Where cells are
    /// added twice, the later state holds.
    #[inline]
    pub fn add_run(&mut self, x: i64, y: i64, length: u64, state: u8) -> Result<()> {
        let (mut x, side) = (i128::from(x), self.layout.side() as i128);
        let end = x + i128::from(length);
        while x < end {
            let column = x & (side - 1);
            let count = (end - x).min(side - column);
            let cells = self.layout.run(column as usize..(column + count) as usize);
            self.add_to_leaf((x >> self.layout.level()) as i64, y, cells, state)?;
            x += count;
        }
        Ok(())
    }

    /// Adds cells of state 1 from (`x`, `y`) eastwards, which have a bit each, the first lowest.
    #[inline]
    pub fn add_row(&mut self, x: i64, y: i64, cells: u64) -> Result<()> {
        let (side, mut column) = (self.layout.side(), x >> self.layout.level());
        let mut rest = u128::from(cells) << (x & (side as i64 - 1));
        while rest != 0 {
            if let cells @ 1.. = rest as Row & self.layout.run(0..side) {
                self.add_to_leaf(column, y, cells, 1)?;
            }
            (rest, column) = (rest >> side, column + 1);
        }
        Ok(())
    }

    /// Adds cells of row `y` to the leaf in this column of leaves.
    #[inline(always)]
    fn add_to_leaf(&mut self, column: i64, y: i64, cells: Row, state: u8) -> Result<()> {
        let y = i128::from(y) - 1;
        let place = (column, (y >> self.layout.level()) as i64);
        let y = (y & (self.layout.side() as i128 - 1)) as u8;
        if (place, y, state) != (self.open.0, self.open.1.y, self.open.1.state) {
            self.close_row()?;
            self.open = (place, LeafRow { y, state, cells: 0 });
        }
        self.open.1.cells |= cells;
        Ok(())
    }

    pub fn add_cell(&mut self, x: &BigInt, y: &BigInt, state: u8) -> Result<()> {
        if let (Some(x), Some(y)) = (x.to_i64(), y.to_i64()) {
            return self.add_run(x, y, 1, state);
        }
        if x.bits().max(y.bits()) > u64::from(MAX_BITS) {
            return Err(too_far());
        }
        let split = |value: &BigInt| {
            let (leaf, rest) = value.div_mod_floor(&self.layout.side().into());
            (leaf, within_leaf(self.layout, rest.magnitude()))
        };
        let ((column, x), (row, y)) = (split(x), split(&(y - 1)));
        let digits = (column.bits() + row.bits()) as usize / 8;
        let place = (column, row);
        if !self.far.contains_key(&place) {
            // The key, its copy while the tree is assembled, and its parent's.
            self.allowance.take(3 * (32 + digits))?;
        }
        let cells = LeafRow {
            y: y as u8,
            state,
            cells: 1 << x,
        };
        draft(
            self.layout,
            &mut self.far,
            place,
            cells,
            &mut self.leaves,
            &mut self.allowance,
        )
    }

    /// Adds the cells of a leaf that starts at (`x`, `y`), as one of a tree's does. None of them has
    /// been added before.
    pub fn add_leaf(&mut self, x: i64, y: i64, leaf: &Leaf) -> Result<()> {
        let (layout, index) = (self.layout, self.leaves.len());
        self.allowance.reserve(&mut self.near)?;
        let place = (x >> layout.level(), (y - 1) >> layout.level());
        let draft = self.near.entry(place).or_insert(Draft::Leaf(index));
        match *draft {
            Draft::Leaf(known) if known < index => self.leaves[known].add(leaf),
            Draft::Leaf(_) => self.allowance.push(&mut self.leaves, *leaf)?,
            Draft::Row(_) => unreachable!("a builder takes either leaves or cells"),
        }
        Ok(())
    }

    fn close_row(&mut self) -> Result<()> {
        match self.open {
            (_, LeafRow { cells: 0, .. }) => Ok(()),
            (place, row) => draft(
                self.layout,
                &mut self.near,
                place,
                row,
                &mut self.leaves,
                &mut self.allowance,
            ),
        }
    }

    pub fn finish(&mut self, store: &mut Store) -> Result<Tree> {
        self.close_row()?;
        let near = assemble(store, self.layout, &self.near, &self.leaves)?;
        if self.far.is_empty() {
            return Ok(near);
        }
        assemble(store, self.layout, &self.far, &self.leaves)?.union(store, near)
    }
}

fn draft<C: Eq + Hash>(
    layout: Layout,
    drafts: &mut Map<(C, C), Draft>,
    place: (C, C),
    row: LeafRow,
    leaves: &mut Vec<Leaf>,
    allowance: &mut Allowance,
) -> Result<()> {
    allowance.reserve(drafts)?;
    let draft = drafts.entry(place).or_insert(Draft::Row(row));
    match draft {
        Draft::Row(only) if (only.y, only.state) == (row.y, row.state) => only.cells |= row.cells,
        Draft::Row(only) => {
            allowance.push(leaves, leaf_of(layout, &[*only, row]))?;
            *draft = Draft::Leaf(leaves.len() - 1);
        }
        Draft::Leaf(index) => {
            layout.add_row(&mut leaves[*index], row.y.into(), row.cells, row.state)
        }
    }
    Ok(())
}

fn leaf_of(layout: Layout, rows: &[LeafRow]) -> Leaf {
    let mut leaf = Leaf::EMPTY;
    rows.iter()
        .for_each(|row| layout.add_row(&mut leaf, row.y.into(), row.cells, row.state));
    leaf
}

fn assemble<C>(
    store: &mut Store,
    layout: Layout,
    drafts: &Map<(C, C), Draft>,
    leaves: &[Leaf],
) -> Result<Tree>
where
    C: Integer + Signed + Hash + Shr<u32, Output = C> + Clone,
{
    let mut squares = Vec::new();
    let mut allowance = store.allowance();
    for (place, draft) in drafts {
        let id = match *draft {
            Draft::Row(row) => store.make_leaf(&leaf_of(layout, &[row]))?,
            Draft::Leaf(index) => store.make_leaf(&leaves[index])?,
        };
        allowance.push(&mut squares, (place.clone(), id))?;
    }
    let by_origin = |value: &C| value.is_zero() || *value == -C::one();
    let mut level = layout.level() + 1;
    while !squares
        .iter()
        .all(|((x, y), _)| by_origin(x) && by_origin(y))
    {
        let (mut parents, mut allowance) = (Map::<(C, C), Quad>::default(), store.allowance());
        for ((x, y), id) in squares.drain(..) {
            let quarter = 2 * usize::from(y.is_odd()) + usize::from(x.is_odd());
            allowance.reserve(&mut parents)?;
            parents.entry((x >> 1, y >> 1)).or_default()[quarter] = id;
        }
        for (place, children) in parents {
            squares.push((place, store.join(children)?));
        }
        level += 1;
    }
    let mut children = [Id::EMPTY; 4];
    for ((x, y), id) in squares {
        children[2 * usize::from(y.is_zero()) + usize::from(x.is_zero())] = id;
    }
    let id = store.join(children)?;
    Tree::new(store, layout, id, level)
}
