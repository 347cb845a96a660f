//! The size of a tree, and a fingerprint of its cells that can ignore their position.
//!
//! A pattern's public digest is the same kind of sum, but takes a step for each cell where this takes
//! one a row.

use num_bigint::BigInt;
use num_integer::Integer;

use super::Tree;
use crate::error::Result;
use crate::leaf::{Layout, MAX_SIDE};
use crate::store::Store;

/// The largest prime below 2^64.
const PRIME: u64 = u64::MAX - 58;

/// The cell at (x, y) weighs `BASES[0]^x * BASES[1]^y`. With 2 first, a row is its own weight.
const BASES: [u64; 2] = [2, 0x9e37_79b9_7f4a_7c15];

/// What each state weighs. Its own number would make a 2 look like a 1 beside it.
static SCATTER: [u32; 256] = {
    let (mut weights, mut state) = ([1; 256], 2);
    weights[0] = 0;
    while state < 256 {
        // A linear congruential generator modulo the largest prime below 2^23.
        weights[state] = (weights[state - 1] as u64 * 3_513_297 % 8_388_593) as u32;
        state += 1;
    }
    weights
};

/// What one pass over the distinct squares of a tree finds.
pub(crate) struct Fingerprint {
    /// The distinct squares, leaves included.
    pub squares: u64,
    pub leaves: u64,
    /// The weight of all the live cells, measured from `corner`.
    weight: u64,
    corner: (BigInt, BigInt),
}

impl Fingerprint {
    pub fn of(store: &Store, tree: Tree) -> Result<Self> {
        let double = |sides: &[u64; 2]| Some(sides.map(|side| multiply(side, side)));
        let quarters: Vec<_> = std::iter::successors(Some(BASES), double)
            .map(|[east, south]| [1, east, south, multiply(east, south)])
            .take(tree.level as usize)
            .collect();
        let mut rows = [1; MAX_SIDE];
        for y in 1..MAX_SIDE {
            rows[y] = multiply(rows[y - 1], BASES[1]);
        }
        let (mut leaves, mut weight) = (0, 0);
        let squares = tree.weigh(
            store,
            tree.layout.level(),
            1,
            |sum, &parent, level, quarter| {
                *sum = multiply_add(parent, quarters[level as usize][quarter], *sum);
            },
            |id, places| {
                let leaf = store.leaf(id);
                let row = |y| match tree.layout {
                    Layout::Bits => tree.layout.row(leaf, y),
                    Layout::Bytes => (0..8)
                        .map(|x| SCATTER[usize::from(tree.layout.state(leaf, x, y))] << x)
                        .sum(),
                };
                let cells = (0..tree.layout.side()).map(row).zip(rows);
                let leaf = cells.map(|(cells, row)| u128::from(cells) * u128::from(row));
                weight = multiply_add(reduce(leaf.sum()), places, weight);
                leaves += 1;
            },
        )?;
        Ok(Self {
            squares,
            leaves,
            weight,
            corner: tree.corner(),
        })
    }

    /// A hash of the cells as seen from `origin`, whatever the layout of the tree.
    pub fn relative_to(&self, origin: &(BigInt, BigInt)) -> u64 {
        let across = power(BASES[0], &self.corner.0 - &origin.0);
        let down = power(BASES[1], &self.corner.1 - &origin.1);
        multiply(self.weight, multiply(across, down))
    }
}

fn reduce(value: u128) -> u64 {
    (value % u128::from(PRIME)) as u64
}

fn multiply_add(a: u64, b: u64, c: u64) -> u64 {
    reduce(u128::from(a) * u128::from(b) + u128::from(c))
}

fn multiply(a: u64, b: u64) -> u64 {
    multiply_add(a, b, 0)
}

/// The exponent may be negative: by Fermat's little theorem it counts modulo `PRIME - 1`.
fn power(base: u64, exponent: BigInt) -> u64 {
    let exponent = exponent.mod_floor(&(PRIME - 1).into());
    (0..exponent.bits()).rev().fold(1, |result, bit| {
        let factor = if exponent.bit(bit) { base } else { 1 };
        multiply(multiply(result, result), factor)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Engine;

    #[test]
    fn a_fingerprint_depends_on_the_cells_and_not_on_the_layout() {
        let fingerprint = |layout, count: i64| {
            let cells = (0..count).map(|i| (i * i % 23 - 9, i));
            let pattern = Engine::new()
                .pattern_in(layout, cells.into_iter().map(|(x, y)| (x, y, 1)))
                .unwrap();
            pattern
                .fingerprint()
                .unwrap()
                .relative_to(&Default::default())
        };
        assert_eq!(
            fingerprint(Layout::Bytes, 50),
            fingerprint(Layout::Bits, 50)
        );
        assert_ne!(
            fingerprint(Layout::Bytes, 50),
            fingerprint(Layout::Bits, 51)
        );
    }
}
