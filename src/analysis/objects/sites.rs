//! The places at which something can happen to a list of cells.

use super::disjoint_sets::DisjointSets;
use super::shape::{Cell, Dot};
use crate::analysis::budget::WorkAccount;
use crate::error::Result;

/// A cell with at least one of a list in reach.
pub(crate) struct Site<'a> {
    pub centre: Cell,
    /// Those in reach, each with its place in the list.
    pub near: &'a [(Dot, usize)],
}

impl Site<'_> {
    pub fn is_occupied(&self) -> bool {
        self.near.iter().any(|(dot, _)| dot.at == self.centre)
    }
}

/// How many times the work of range 1 a cell takes.
pub(crate) fn effort(reach: i64) -> usize {
    (2 * reach as usize + 1).pow(2) / 9
}

/// Visits, in order, every site of a sorted list of cells.
pub(crate) fn visit_sites(
    cells: &[Dot],
    reach: i64,
    account: &mut WorkAccount,
    mut visit: impl FnMut(&Site<'_>),
) -> Result<()> {
    // The cells of the rows in reach, from west to east, and the first of those below.
    let (mut band, mut next) = (Vec::<(Dot, usize)>::new(), 0);
    let mut y = i64::MIN;
    loop {
        band.retain(|(dot, _)| dot.at.y + reach > y);
        y = match cells.get(next) {
            _ if !band.is_empty() => y + 1,
            Some(dot) => dot.at.y - reach,
            None => return Ok(()),
        };
        let new = cells[next..].iter().take_while(|dot| dot.at.y <= y + reach);
        let count = new
            .zip(next..)
            .map(|(&dot, at)| band.push((dot, at)))
            .count();
        next += count;
        account.tick(count * effort(reach))?;
        band.sort_by_key(|(dot, _)| dot.at.x);
        let (mut west, mut east, mut x) = (0, 0, i64::MIN);
        while let Some((first, _)) = band.get(west) {
            x = (x + 1).max(first.at.x - reach);
            while band.get(east).is_some_and(|(dot, _)| dot.at.x <= x + reach) {
                east += 1;
            }
            visit(&Site {
                centre: Cell { y, x },
                near: &band[west..east],
            });
            while west < east && band[west].0.at.x + reach <= x {
                west += 1;
            }
        }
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
    visit_sites(cells, reach, account, |site| {
        if share_a_neighbour || site.is_occupied() {
            let members = site.near.iter().map(|&(_, index)| index);
            members.reduce(|a, b| groups.join(a, b));
        }
    })?;
    Ok(groups.group(cells))
}
