//! Keeping cells on a bounded grid. None is ever dropped: it is wrapped, placed or refused.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::Pattern;
use crate::error::{Error, Result};
use crate::rule::Grid;
use crate::step::Tiling;
use crate::store::Store;
use crate::tree::{Rect, Tree};

impl Pattern {
    /// The cells with those beyond a joined edge of the grid brought round, where they may land on
    /// others. Those beyond a dead border stay where they are.
    pub(crate) fn folded(&self, store: &mut Store, tree: Tree) -> Result<Tree> {
        if let Some(grid) = self.rule.grid()
            && !tree.is_on(store, grid)?
            && let Some(tiling) = Tiling::of(&self.rule)
        {
            return tiling.fold(store, tree);
        }
        Ok(tree)
    }

    /// As [`folded`](Self::folded), but a cell beyond a dead border is an error.
    pub(super) fn wrapped(&self, store: &mut Store, tree: Tree) -> Result<Tree> {
        let tree = self.folded(store, tree)?;
        match self.rule.grid() {
            Some(grid) if !tree.is_on(store, grid)? => Err(Error::invalid(format!(
                "cells in a box of {:.200} would fall outside the grid {grid}, {}; `crop` removes \
                 cells",
                bounds(store, tree).to_string(),
                extent(grid)
            ))),
            _ => Ok(tree),
        }
    }

    /// As [`wrapped`](Self::wrapped), and so are two cells that land in one place.
    pub(super) fn wrapped_whole(&self, store: &mut Store, tree: Tree) -> Result<Tree> {
        let wrapped = self.wrapped(store, tree)?;
        match self.rule.grid() {
            Some(grid) if wrapped != tree && wrapped.population(store) < tree.population(store) => {
                Err(Error::invalid(format!(
                    "cells in a box of {:.200} would land on each other when they wrap round the \
                     grid {grid}; `crop` removes cells",
                    bounds(store, tree).to_string()
                )))
            }
            _ => Ok(wrapped),
        }
    }

    /// These cells of the plane as a grid's, with all that is seen beyond its edges, up to a margin
    /// on each axis.
    pub(crate) fn surrounded(&self, tiling: &Tiling, margins: [BigInt; 2]) -> Result<Self> {
        Ok(Self {
            cells: tiling.surround(&self.engine.machine, &self.cells, margins)?,
            ..self.unwatched()
        })
    }

    /// The cells where they are if that is on the grid, and otherwise centred on it.
    pub(super) fn placed(&self, store: &mut Store, tree: Tree) -> Result<Tree> {
        let Some(grid) = self.rule.grid() else {
            return Ok(tree);
        };
        if tree.is_on(store, grid)? {
            return Ok(tree);
        }
        let rect = bounds(store, tree);
        let [width, height] =
            [rect.width(), rect.height()].map(|size| size.to_u64().unwrap_or(u64::MAX));
        if !grid.holds(width, height) {
            return Err(too_large(&rect, grid));
        }
        let (x, y) = grid.place(width, height);
        tree.translate(store, &(x - rect.x()), &(y - rect.y()))
    }
}

pub(super) fn too_large(rect: &Rect, grid: &Grid) -> Error {
    let [width, height] = [rect.width(), rect.height()].map(ToString::to_string);
    Error::invalid(format!(
        "a pattern of {width:.100}×{height:.100} cells does not fit on the grid {grid}; use a \
         larger grid, or `crop` the pattern on the unbounded plane first"
    ))
}

fn bounds(store: &Store, tree: Tree) -> Rect {
    tree.bounding_box(store).unwrap_or(Rect::new(0, 0, 0, 0))
}

/// The first and last coordinate along each bounded side.
fn extent(grid: &Grid) -> String {
    let ranges = ["x", "y"].iter().zip(grid.start()).zip(grid.sides());
    let ranges = ranges.filter_map(|((axis, first), side)| {
        Some(format!(
            "{axis} from {first} to {}",
            first + side? as i64 - 1
        ))
    });
    format!("which has {}", Vec::from_iter(ranges).join(" and "))
}
