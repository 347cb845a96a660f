//! The places at which something can happen to a list of cells.

use std::ops::Add;

use super::disjoint_sets::DisjointSets;
use super::shape::{Cell, Dot};
use crate::analysis::budget::WorkAccount;
use crate::error::Result;

/// What some cells add up to at a site.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Sum {
    pub total: i64,
    /// The state of the site itself.
    pub own: u8,
}

impl Add for Sum {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            total: self.total + other.total,
            own: self.own + other.own,
        }
    }
}

/// A cell with at least one of a list in reach.
pub(crate) struct Site<'a> {
    pub centre: Cell,
    /// Those in reach, each with its place in the list, and what they add up to.
    pub near: &'a [(Dot, usize)],
    pub sum: Sum,
    /// How many at the start of `near` were in reach of the site to the west too.
    seen: usize,
}

impl Site<'_> {
    /// Pairs of places in the list. With those of the sites before, they link all that are near.
    #[inline(always)]
    pub fn links(&self) -> impl Iterator<Item = (usize, usize)> {
        let pairs = self.near[self.seen.saturating_sub(1)..].windows(2);
        pairs.map(|pair| (pair[0].1, pair[1].1))
    }
}

/// What a cell adds to the sites around it.
pub(crate) struct Stencil {
    /// How far a cell acts in a generation.
    pub reach: i64,
    /// What each cell in reach of a site counts for, row by row, times the value of its state.
    weights: Vec<i64>,
    /// By state. Any further state is worth nothing.
    values: Vec<i64>,
    /// If the totals are blocks, the bits that they have.
    block: Option<i64>,
}

/// A site of the row in hand. The cells near it are the `count` of the band before `end`.
#[derive(Clone, Copy, Default)]
struct Slot {
    x: i64,
    sum: Sum,
    end: u32,
    count: u32,
}

impl Stencil {
    pub fn new(reach: i64, weights: Vec<i64>, values: Vec<i64>) -> Self {
        Self {
            reach,
            weights,
            values,
            block: None,
        }
    }

    /// One whose totals are these bits of the 3×3 block of state 1, as a
    /// [`TruthTable`](crate::rule::TruthTable) reads them.
    pub fn of_blocks(bits: usize) -> Self {
        let weights = (0..9).rev().map(|place| bits as i64 & 1 << place);
        Self {
            block: Some(bits as i64),
            ..Self::new(1, weights.collect(), vec![0, 1])
        }
    }

    /// One whose totals are all 0.
    fn plain(reach: i64) -> Self {
        match reach {
            1 => Self::of_blocks(0),
            _ => Self::new(reach, vec![0; (2 * reach as usize + 1).pow(2)], Vec::new()),
        }
    }

    /// How many times the work of range 1 a cell takes.
    pub fn effort(&self) -> usize {
        self.weights.len() / 9
    }

    #[inline]
    fn value(&self, dot: Dot) -> i64 {
        self.values
            .get(usize::from(dot.state))
            .copied()
            .unwrap_or(0)
    }

    /// What a cell in reach adds to a site. It is nothing if the cell makes no difference there.
    #[inline]
    pub fn share(&self, site: &Site<'_>, dot: Dot) -> Sum {
        let way = dot.at - site.centre;
        let place = (way.y + self.reach) * (2 * self.reach + 1) + way.x + self.reach;
        Sum {
            total: self.weights[place as usize] * self.value(dot),
            own: if way == Cell::ZERO { dot.state } else { 0 },
        }
    }

    /// Visits, in order, every site of a sorted list of cells.
    pub fn visit_sites(
        &self,
        cells: &[Dot],
        account: &mut WorkAccount,
        mut visit: impl FnMut(&Site<'_>),
    ) -> Result<()> {
        if let Some(bits) = self.block {
            return visit_blocks(cells, bits, account, visit);
        }
        // The cells of the rows in reach, from west to east, and the first of those below.
        let (mut band, mut next) = (Vec::<(Dot, usize)>::with_capacity(32), 0);
        let (reach, mut y, mut slots) = (self.reach, i64::MIN, Vec::with_capacity(32));
        loop {
            band.retain(|(dot, _)| dot.at.y + reach > y);
            y = match cells.get(next) {
                _ if !band.is_empty() => y + 1,
                Some(dot) => dot.at.y - reach,
                None => return Ok(()),
            };
            let first = next;
            while let Some(&dot) = cells.get(next).filter(|dot| dot.at.y <= y + reach) {
                band.push((dot, next));
                next += 1;
            }
            account.tick((next - first) * self.effort())?;
            band.sort_by_key(|(dot, _)| dot.at.x);
            let count = self.spread(y, &band, &mut slots);
            let mut before = 0;
            for slot in &mut slots[..count] {
                let Slot { x, sum, end, count } = std::mem::take(slot);
                let (centre, near) = (Cell { y, x }, &band[(end - count) as usize..end as usize]);
                let seen = (std::mem::replace(&mut before, end) + count - end) as usize;
                visit(&Site {
                    centre,
                    near,
                    sum,
                    seen,
                });
            }
        }
    }

    /// Adds a band to empty slots, one for each site of row `y`, and tells how many those are.
    fn spread(&self, y: i64, band: &[(Dot, usize)], slots: &mut Vec<Slot>) -> usize {
        let reach = self.reach;
        let (side, mut count, mut last) = (2 * reach as usize + 1, 0, i64::MIN);
        for (end, &(dot, _)) in (1..).zip(band) {
            count += dot.at.x.abs_diff(last).min(side as u64) as usize;
            last = dot.at.x;
            if slots.len() < count {
                slots.resize(2 * count.max(8), Slot::default());
            }
            let weights = &self.weights[(dot.at.y - y + reach) as usize * side..][..side];
            let (own, value) = (&mut slots[count - side..count], self.value(dot));
            own[side / 2].sum.own += dot.state * u8::from(dot.at.y == y);
            for ((slot, weight), x) in own.iter_mut().zip(weights.iter().rev()).zip(last - reach..)
            {
                slot.sum.total += weight * value;
                (slot.x, slot.end, slot.count) = (x, end, slot.count + 1);
            }
        }
        count
    }
}

/// As [`Stencil::visit_sites`], by sliding a block along each row, which is faster.
fn visit_blocks(
    cells: &[Dot],
    bits: i64,
    account: &mut WorkAccount,
    mut visit: impl FnMut(&Site<'_>),
) -> Result<()> {
    // For the rows above, at and below the site, the first cell that is not yet in a block. Where one
    // row ends the next begins, so they need no resetting.
    let (mut next, mut y, mut band) = ([0; 3], i64::MIN, Vec::with_capacity(32));
    while let Some(first) = cells.get(next[0]) {
        y = (y + 1).max(first.at.y - 1);
        let column = |next: &[usize; 3], row: usize| match cells.get(next[row]) {
            Some(dot) if dot.at.y == y + row as i64 - 1 => dot.at.x,
            _ => i64::MAX,
        };
        let mut columns = [0, 1, 2].map(|row| column(&next, row));
        // Where the last two columns start in the band, and the state east of the last site.
        let (mut starts, mut state, mut block, mut east, before) = ([0; 2], 0, 0, 0, next[2]);
        band.clear();
        loop {
            east = match starts[0] == band.len() {
                true => columns[0].min(columns[1]).min(columns[2]),
                false => east + 1,
            };
            if east == i64::MAX {
                break;
            }
            let (west, own) = (starts[0], std::mem::take(&mut state));
            (starts, block) = ([starts[1], band.len()], block << 1 & 0b110_110_110);
            for row in 0..3 {
                if columns[row] == east {
                    let dot = cells[next[row]];
                    band.push((dot, next[row]));
                    block |= i64::from(dot.state == 1) << (6 - 3 * row);
                    state = if row == 1 { dot.state } else { state };
                    next[row] += 1;
                    columns[row] = column(&next, row);
                }
            }
            visit(&Site {
                centre: Cell { y, x: east - 1 },
                near: &band[west..],
                seen: starts[1] - west,
                sum: Sum {
                    total: block & bits,
                    own,
                },
            });
        }
        account.tick(next[2] - before)?;
    }
    Ok(())
}

/// Splits sorted cells into groups that are within `reach`, or with `share_a_neighbour` into those
/// that do that.
pub(crate) fn clusters(
    cells: &[Dot],
    reach: i64,
    share_a_neighbour: bool,
    account: &mut WorkAccount,
) -> Result<Vec<Vec<Dot>>> {
    let mut groups = DisjointSets::new(cells.len());
    Stencil::plain(reach).visit_sites(cells, account, |site| {
        if share_a_neighbour || site.sum.own != 0 {
            let members = site.near.iter().map(|&(_, index)| index);
            members.reduce(|a, b| groups.join(a, b));
        }
    })?;
    Ok(groups.group(cells))
}
