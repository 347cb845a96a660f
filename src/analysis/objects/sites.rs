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
}

/// What a cell adds to the sites around it.
pub(crate) struct Stencil {
    /// How far a cell acts in a generation.
    pub reach: i64,
    /// What each cell in reach of a site counts for, row by row, times the value of its state.
    pub weights: Vec<i64>,
    /// By state. Any further state is worth nothing.
    pub values: Vec<i64>,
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
    /// One in which all totals are 0.
    fn plain(reach: i64) -> Self {
        Self {
            reach,
            weights: vec![0; (2 * reach as usize + 1).pow(2)],
            values: Vec::new(),
        }
    }

    /// One whose totals are 3×3 blocks, as a [`TruthTable`](crate::rule::TruthTable) reads them.
    pub fn of_blocks() -> Self {
        Self {
            reach: 1,
            weights: (0..9).rev().map(|place| 1 << place).collect(),
            values: vec![0, 1],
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
            let count = match reach {
                // A loop of known length is unrolled.
                1 => self.spread(1, y, &band, &mut slots),
                _ => self.spread(reach, y, &band, &mut slots),
            };
            for slot in &mut slots[..count] {
                let Slot { x, sum, end, count } = std::mem::take(slot);
                let (centre, near) = (Cell { y, x }, &band[(end - count) as usize..end as usize]);
                visit(&Site { centre, near, sum });
            }
        }
    }

    /// Adds a band to empty slots, one for each site of row `y`, and tells how many those are.
    #[inline(always)]
    fn spread(&self, reach: i64, y: i64, band: &[(Dot, usize)], slots: &mut Vec<Slot>) -> usize {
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
            for step in 0..side {
                let slot = &mut own[step];
                slot.sum.total += weights[side - 1 - step] * value;
                (slot.x, slot.end, slot.count) = (last - reach + step as i64, end, slot.count + 1);
            }
        }
        count
    }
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
