//! The distinct squares of a tree, numbered level by level down to single cells.

use std::hash::Hash;

use crate::leaf::{Layout, Leaf, MAX_SIDE, quarter_start};
use crate::store::{Id, Map, Store};

/// A copy of a tree that needs no store. The empty square is a square like any other.
pub(crate) struct Squares {
    /// The distinct cells.
    pub states: Vec<u8>,
    /// From level 1 up, each square as the numbers of its quarters in the level below. The last
    /// level has one square.
    pub levels: Vec<Vec<[u32; 4]>>,
}

/// Numbers values in the order in which they first come.
struct Numbering<T> {
    numbers: Map<T, u32>,
    values: Vec<T>,
}

impl<T: Copy + Eq + Hash> Numbering<T> {
    fn new() -> Self {
        Self {
            numbers: Map::default(),
            values: Vec::new(),
        }
    }

    fn number(&mut self, value: T) -> u32 {
        *self.numbers.entry(value).or_insert_with(|| {
            self.values.push(value);
            self.values.len() as u32 - 1
        })
    }
}

impl Squares {
    /// Those of a square of `level`, which is above a leaf's.
    pub fn of(store: &Store, layout: Layout, square: Id, level: u32) -> Self {
        let (mut ids, mut upper) = (vec![square], Vec::new());
        for _ in layout.level()..level {
            let mut below = Numbering::new();
            let quarters = |&id| store.children(id).map(|child| below.number(child));
            upper.push(ids.iter().map(quarters).collect());
            ids = below.values;
        }
        let mut squares =
            Self::within(ids.iter().map(|&id| store.leaf(id)), layout, layout.level());
        squares.levels.extend(upper.into_iter().rev());
        squares
    }

    /// Those of the square of `level` in the corner of each leaf. No two of these are the same, so
    /// they are numbered in their order.
    pub fn within<'a>(leaves: impl Iterator<Item = &'a Leaf>, layout: Layout, level: u32) -> Self {
        fn number(
            cells: &[u8],
            states: &mut Numbering<u8>,
            levels: &mut [Numbering<[u32; 4]>],
        ) -> u32 {
            let level = levels.len() as u32;
            let Some((own, below)) = levels.split_last_mut() else {
                return states.number(cells[0]);
            };
            let quarter = |quarter| number(&cells[quarter_start(level, quarter)..], states, below);
            own.number(std::array::from_fn(quarter))
        }
        let mut states = Numbering::new();
        let mut levels = Vec::from_iter((0..level).map(|_| Numbering::new()));
        let mut cells = [0; MAX_SIDE * MAX_SIDE];
        for leaf in leaves {
            layout.unpack(leaf, &mut cells, MAX_SIDE);
            number(&cells, &mut states, &mut levels);
        }
        Self {
            states: states.values,
            levels: levels.into_iter().map(|level| level.values).collect(),
        }
    }
}
