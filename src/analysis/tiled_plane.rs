//! A bounded grid as one tile of the plane, in which the other tiles show what lies across its edges.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;

use super::budget::WorkAccount;
use crate::error::Result;
use crate::pattern::Pattern;
use crate::rule::{Grid, Rule, Topology};
use crate::step::Tiling;
use crate::tree::{Rect, SetOperation, Tree};

/// How far apart, in ranges of the rule, the cells of one object may be. The second is for a grid so
/// crowded that the first leads all round it.
const REACHES: [u32; 2] = [8, 2];

/// So many tiles are looked at beyond each edge.
const TILES: u64 = 2;

/// The plane of a grid's tiles.
pub(super) struct TiledPlane<'a> {
    pub grid: &'a Grid,
    /// There is none if the border is dead.
    tiling: Option<Tiling>,
}

impl<'a> TiledPlane<'a> {
    /// That of the rule's grid.
    pub fn of(rule: &'a Rule) -> Option<Self> {
        let (grid, tiling) = (rule.grid()?, Tiling::of(rule));
        Some(Self { grid, tiling })
    }

    /// The part of `rect` that is on the grid.
    pub fn clip(&self, rect: &Rect) -> Rect {
        let [(x, width), (y, height)] = [0, 1].map(|axis| {
            let (start, length) = rect.span(axis);
            let Some(side) = self.grid.sides()[axis] else {
                return (start.clone(), length.clone());
            };
            let edge = BigInt::from(self.grid.start()[axis]);
            let first = start.max(&edge).clone();
            let length = (start + length).min(edge + side) - &first;
            (first, length)
        });
        Rect::new(x, y, width, height)
    }

    /// Cells of `pattern` that include all those seen in `rect`, across the edges too.
    pub fn seen_in(&self, pattern: &Pattern, rect: &Rect) -> Result<Pattern> {
        let Some(tiling) = self.tiling.as_ref().filter(|_| self.clip(rect) != *rect) else {
            return pattern.crop(rect);
        };
        let spans_a_side = [0, 1].map(|axis| {
            self.grid.sides()[axis].is_some_and(|side| *rect.span(axis).1 >= side.into())
        });
        if spans_a_side != [false; 2] && self.grid.topology() != Topology::UNSHIFTED_TORUS {
            return Ok(pattern.clone());
        }
        // Further tiles of a plain torus show nothing new.
        let [(x, width), (y, height)] = [0, 1].map(|axis| match self.grid.sides()[axis] {
            Some(side) if spans_a_side[axis] => (self.grid.start()[axis].into(), side.into()),
            _ => (rect.span(axis).0.clone(), rect.span(axis).1.clone()),
        });
        let rect = Rect::new(x, y, width, height);
        pattern.derive(|store, tree| {
            let window = Tree::filled(store, tree.layout, &rect)?;
            let window = tiling.fold(store, window)?;
            tree.combine(store, window, SetOperation::Intersection)
        })
    }

    /// Brings cells of the unbounded plane onto the grid, unless some are beyond a dead border. They
    /// keep their rule.
    pub fn fold(&self, cells: &Pattern) -> Result<Option<Pattern>> {
        let Some(tiling) = &self.tiling else {
            let is_on = (cells.bounding_box()).is_none_or(|bounds| self.clip(&bounds) == bounds);
            return Ok(is_on.then(|| cells.clone()));
        };
        (cells.derive(|store, tree| tiling.fold(store, tree))).map(Some)
    }

    /// The grid's cells on the unbounded plane, where each group that lies across an edge is in one
    /// piece. There is none under a rule that needs its grid.
    pub fn unfold(&self, pattern: &Pattern, account: &mut WorkAccount) -> Result<Option<Pattern>> {
        let transition = pattern.rule().transition();
        let Some(bounds) = (pattern.bounding_box()).filter(|_| !transition.is_spontaneous()) else {
            return Ok(None);
        };
        let cells = pattern.with_rule(pattern.rule().with_grid(None))?;
        let Some(tiling) = &self.tiling else {
            return Ok(Some(cells));
        };
        let margins = (self.grid.sides()).map(|side| BigInt::from(side.unwrap_or(0)) * TILES);
        let tiled = cells.surrounded(tiling, margins)?;
        'reaches: for reach in REACHES.map(|reach| reach * transition.reach()) {
            let wide = tiled.derive(|store, tree| tree.widened(store, reach))?;
            let inland = self
                .clip(&bounds.widened(reach))
                .widened(-BigInt::from(reach));
            let (mut coast, mut unfolded) = ((&cells - cells.crop(&inland)?)?, cells.clone());
            while let Some((x, y)) = coast.read(|store, tree| tree.first_cell(store)) {
                let group = tiled.derive(|store, tree| {
                    let wide = wide.tree(store);
                    let seed = wide.crop(store, &Rect::new(&x, &y, 1, 1))?;
                    let near = wide.flood(store, seed)?;
                    tree.combine(store, near, SetOperation::Intersection)
                })?;
                let folded = group.derive(|store, tree| tiling.fold(store, tree))?;
                if folded.population() != group.population() {
                    continue 'reaches;
                }
                coast = (coast - &folded)?;
                unfolded = ((unfolded - folded)? | group)?;
                account.report()?;
            }
            return Ok(Some(unfolded));
        }
        Ok(Some(cells))
    }

    /// So many moves by `shift` take every cell of the plane to where the same one is seen.
    pub fn moves_round(&self, shift: (i64, i64)) -> BigInt {
        let sides = (self.grid.sides()).map(|side| BigInt::from(side.unwrap_or(1)));
        let laps = match self.grid.topology() {
            Topology::UNSHIFTED_TORUS => sides,
            Topology::Torus { .. } => [(); 2].map(|()| &sides[0] * &sides[1]),
            _ => sides.map(|side| side * 2),
        };
        let moves = laps.iter().zip([shift.0, shift.1]);
        moves.fold(BigInt::one(), |all, (lap, way)| {
            all.lcm(&(lap / lap.gcd(&way.into())))
        })
    }
}
