//! Lists a pattern's cells in 64-bit coordinates, however far apart they are.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::shape::{Cell, Dot};
use crate::analysis::budget::WorkAccount;
use crate::error::Result;
use crate::leaf::Leaf;
use crate::pattern::Pattern;
use crate::store::Allowance;
use crate::tree::Leaves;

/// Wider gaps shrink to this. No list of cells is run for long enough to cross it.
const WIDEST_GAP: i64 = 1 << 32;

/// Leads from the coordinates in the list back to the true ones.
pub(crate) struct CoordinateMap {
    columns: Axis,
    rows: Axis,
}

/// The lines that leaves start at, in order: where each truly is, and where it is in the list.
struct Axis(Vec<(BigInt, i64)>);

impl CoordinateMap {
    /// The map and the sorted cells of a pattern whose population is known to be modest.
    pub fn of(
        pattern: &Pattern,
        allowance: &mut Allowance,
        account: &mut WorkAccount,
    ) -> Result<(Self, Vec<Dot>)> {
        let mut walk = pattern.read(|_, tree| Leaves::new(tree, None));
        let mut leaves: Vec<(BigInt, BigInt, Leaf)> = Vec::new();
        let (layout, mut population) = (pattern.held().layout(), 0);
        loop {
            let known = leaves.len();
            pattern.read(|store, tree| {
                walk.visit(store, tree, Leaves::AT_ONCE, |x, y, leaf| {
                    leaves.push((x.clone(), y.clone(), *leaf));
                });
            });
            for (x, y, leaf) in &leaves[known..] {
                let cells = layout.population(leaf) as usize;
                let corner_bytes = (x.bits() + y.bits()) as usize / 4;
                allowance.take(3 * size_of::<Leaf>() + corner_bytes + cells * size_of::<Dot>())?;
                account.tick(cells)?;
                population += cells;
            }
            if leaves.len() < known + Leaves::AT_ONCE {
                break;
            }
        }
        let columns = Axis::new(leaves.iter().map(|leaf| &leaf.0).collect());
        let rows = Axis::new(leaves.iter().map(|leaf| &leaf.1).collect());
        let mut cells = Vec::with_capacity(population);
        for (x, y, leaf) in &leaves {
            let (left, top) = (columns.shrink(x), rows.shrink(y));
            cells.extend(layout.states(leaf).map(|(x, y, state)| {
                let (y, x) = (top + i64::from(y), left + i64::from(x));
                Cell { y, x }.in_state(state)
            }));
        }
        cells.sort_unstable();
        Ok((Self { columns, rows }, cells))
    }

    /// The map for a list whose coordinates are true, and within 2^32 of the origin.
    pub fn identity() -> Self {
        let axis = || Axis(vec![((-WIDEST_GAP).into(), -WIDEST_GAP)]);
        let (columns, rows) = (axis(), axis());
        Self { columns, rows }
    }

    /// The true x and y of a listed cell.
    pub fn locate(&self, cell: Cell) -> [BigInt; 2] {
        [self.columns.expand(cell.x), self.rows.expand(cell.y)]
    }
}

impl Axis {
    fn new(mut lines: Vec<&BigInt>) -> Self {
        lines.sort_unstable();
        lines.dedup();
        let mut axis: Vec<(BigInt, i64)> = Vec::with_capacity(lines.len());
        for line in lines {
            let listed = axis.last().map_or(0, |(previous, listed)| {
                let gap = (line - previous).to_i64().unwrap_or(WIDEST_GAP);
                listed + gap.min(WIDEST_GAP)
            });
            axis.push((line.clone(), listed));
        }
        Self(axis)
    }

    fn shrink(&self, line: &BigInt) -> i64 {
        self.0[self.0.partition_point(|known| known.0 < *line)].1
    }

    fn expand(&self, listed: i64) -> BigInt {
        let (line, start) = &self.0[self.0.partition_point(|known| known.1 <= listed) - 1];
        line + (listed - start)
    }
}
