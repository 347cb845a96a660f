//! Small patterns as sorted lists of cells, where a tree would cost more than it saves.

use std::ops::{Add, Mul, Sub};

use super::disjoint_sets::DisjointSets;
use crate::analysis::budget::WorkAccount;
use crate::error::{Error, Result};
use crate::rule::{Motion, Rule, Transition, TruthTable};

/// A place or an offset. Cells sort row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    pub y: i64,
    pub x: i64,
}

impl Cell {
    pub const ZERO: Self = Self { y: 0, x: 0 };

    pub fn zip(self, other: Self, combine: impl Fn(i64, i64) -> i64) -> Self {
        Self {
            y: combine(self.y, other.y),
            x: combine(self.x, other.x),
        }
    }

    pub fn transform(self, motion: Motion) -> Self {
        let (x, y) = motion.apply((self.x, self.y));
        Self { y, x }
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, i64::add)
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, i64::sub)
    }
}

impl Mul<i64> for Cell {
    type Output = Self;

    fn mul(self, times: i64) -> Self {
        self.zip(Self { y: times, x: times }, i64::mul)
    }
}

/// The north-west and south-east corners of the box around some cells.
pub(crate) fn corners(cells: impl IntoIterator<Item = Cell>) -> [Cell; 2] {
    let boxes = cells.into_iter().map(|cell| [cell; 2]);
    boxes
        .reduce(|a, b| [a[0].zip(b[0], i64::min), a[1].zip(b[1], i64::max)])
        .unwrap_or_default()
}

/// Counts cells from the first, and tells where that was.
pub(crate) fn from_first(cells: &mut [Cell]) -> Cell {
    let first = cells.first().copied().unwrap_or_default();
    cells.iter_mut().for_each(|cell| *cell = *cell - first);
    first
}

/// A cell with at least one live cell in its 3×3 block.
pub(crate) struct Site {
    pub centre: Cell,
    /// The block, as a [`TruthTable`] reads it.
    pub block: usize,
    /// For each live cell of the block, by column and row, its place in the list.
    indices: [[u32; 3]; 3],
}

impl Site {
    /// The live cells among the bits of `mask`: each one's bit, and its place in the list.
    pub fn live(&self, mask: usize) -> impl Iterator<Item = (usize, usize)> {
        let mut rest = self.block & mask;
        std::iter::from_fn(move || {
            let bit = rest.checked_ilog2()? as usize;
            rest ^= 1 << bit;
            Some((1 << bit, self.indices[2 - bit % 3][2 - bit / 3] as usize))
        })
    }
}

/// Visits, in order, every site of a sorted list of cells.
pub(crate) fn visit_sites(
    cells: &[Cell],
    account: &mut WorkAccount,
    mut visit: impl FnMut(&Site),
) -> Result<()> {
    // For the rows above, at and below the site, the first cell that is not yet in a block.
    // Where one row ends the next begins, so they need no resetting.
    let mut next = [0; 3];
    let mut y = i64::MIN;
    while let Some(first) = cells.get(next[0]) {
        y = (y + 1).max(first.y - 1);
        let column = |next: &[usize; 3], row: usize| match cells.get(next[row]) {
            Some(cell) if cell.y == y + row as i64 - 1 => cell.x,
            _ => i64::MAX,
        };
        let mut columns = [0, 1, 2].map(|row| column(&next, row));
        let mut site = Site {
            centre: Cell { y, x: 0 },
            block: 0,
            indices: [[0; 3]; 3],
        };
        let before = next[2];
        loop {
            site.block = site.block << 1 & 0b110_110_110;
            let east = match site.block {
                0 => columns[0].min(columns[1]).min(columns[2]),
                _ => site.centre.x + 2,
            };
            if east == i64::MAX {
                break;
            }
            site.centre.x = east - 1;
            site.indices = [site.indices[1], site.indices[2], next.map(|at| at as u32)];
            for row in 0..3 {
                if columns[row] == east {
                    site.block |= 0b001_000_000 >> (3 * row);
                    next[row] += 1;
                    columns[row] = column(&next, row);
                }
            }
            visit(&site);
        }
        account.tick(next[2] - before)?;
    }
    Ok(())
}

/// Steps lists of cells by a rule, on the unbounded plane. Times count from an even generation.
pub(crate) struct CellStepper {
    pub tables: [TruthTable; 2],
    /// Those that the rule has.
    pub symmetries: Vec<Motion>,
    /// The bits of a block that can matter, and the centre.
    pub neighbourhood: usize,
}

impl CellStepper {
    /// Fails unless the rule has two states and range 1.
    pub fn new(rule: &Rule) -> Result<Self> {
        rule.expect_two_states("a census")?;
        let Transition::TwoStates(tables) = rule.transition() else {
            return Err(Error::invalid(format!(
                "a census is for rules of range 1, unlike {rule:.120}; a table must also leave empty \
                 space empty"
            )));
        };
        let matters = |&bit: &usize| {
            (0..=TruthTable::FULL).any(|block| tables[0].get(block) != tables[0].get(block ^ bit))
        };
        let bits = (0..9).map(|bit| 1 << bit).filter(matters);
        Ok(Self {
            tables,
            symmetries: rule.motions(),
            neighbourhood: bits.sum::<usize>() | TruthTable::CENTRE,
        })
    }

    /// Whether even and odd generations follow different tables.
    pub fn blinks(&self) -> bool {
        self.tables[0] != self.tables[1]
    }

    /// The generations until the background is the same again: 1 or 2.
    pub fn parity(&self) -> usize {
        1 + usize::from(self.blinks())
    }

    pub fn table(&self, time: u64) -> &TruthTable {
        &self.tables[(time % 2) as usize]
    }

    /// What the cells at `time` become.
    pub fn step(&self, cells: &[Cell], time: u64, account: &mut WorkAccount) -> Result<Vec<Cell>> {
        let (table, mut next) = (self.table(time), Vec::with_capacity(cells.len()));
        visit_sites(cells, account, |site| {
            if table.get(site.block) {
                next.push(site.centre);
            }
        })?;
        Ok(next)
    }
}

/// Splits sorted cells into groups that touch, or with `share_a_neighbour` into those that do that.
pub(crate) fn clusters(
    cells: &[Cell],
    share_a_neighbour: bool,
    account: &mut WorkAccount,
) -> Result<Vec<Vec<Cell>>> {
    let mut groups = DisjointSets::new(cells.len());
    visit_sites(cells, account, |site| {
        if share_a_neighbour || site.block & TruthTable::CENTRE != 0 {
            let members = site.live(TruthTable::FULL).map(|(_, index)| index);
            members.reduce(|a, b| groups.join(a, b));
        }
    })?;
    Ok(groups.group(cells))
}
