//! Lays copies of a grid around it. A wide margin takes many doublings, so it goes in slices.

use num_bigint::BigInt;
use num_traits::One;

use super::tiling::Tiling;
use super::torus::{Torus, band};
use crate::error::Result;
use crate::step::Machine;
use crate::tree::Held;

pub(super) struct Tiler {
    torus: Torus,
    /// The axes that are still to be tiled, the next one last.
    axes: Vec<BoundedAxis>,
    /// So many copies of the torus in a row along the next axis.
    block: Held,
    count: BigInt,
}

struct BoundedAxis {
    number: usize,
    /// The side of the grid and that of the torus.
    side: u64,
    period: u64,
    margin: BigInt,
}

impl Tiler {
    /// Starts to tile the plane, up to a margin on each axis around the grid.
    pub fn new(
        machine: &Machine,
        tiling: &Tiling,
        held: &Held,
        margins: [BigInt; 2],
    ) -> Result<Self> {
        let (torus, widest) = (tiling.torus, (&margins[0]).max(&margins[1]));
        let axis = |number: usize| {
            Some(BoundedAxis {
                number,
                side: tiling.grid.sides()[number]?,
                period: torus.sides[number]?,
                margin: margins[number].clone(),
            })
        };
        Ok(Self {
            torus,
            axes: torus.axes().into_iter().rev().filter_map(axis).collect(),
            block: machine.make(|store| tiling.unfold(store, held.tree(store), widest))?,
            count: BigInt::one(),
        })
    }

    /// Doubles the block or finishes an axis, and gives the tiled plane if that was the last.
    pub fn slice(&mut self, machine: &Machine) -> Result<Option<Held>> {
        match self.axes.last() {
            Some(axis) if &self.count * axis.period < axis.margin => {
                self.block = machine.make(|store| {
                    let block = self.block.tree(store);
                    (self.torus.copy(store, block, axis.number, &self.count)?).union(store, block)
                })?;
                self.count *= 2;
            }
            Some(axis) => {
                (self.block, self.count) = (self.flank(machine, axis)?, BigInt::one());
                self.axes.pop();
            }
            None => {}
        }
        Ok(self.axes.is_empty().then(|| self.block.clone()))
    }

    /// The block with a copy on either side, up to the margin beyond each end of the grid.
    fn flank(&self, machine: &Machine, axis: &BoundedAxis) -> Result<Held> {
        let start = BigInt::from(self.torus.start[axis.number]);
        let wanted = &start - &axis.margin..&start + axis.side + &axis.margin;
        let mut whole = machine
            .make(|store| band(store, self.block.tree(store), axis.number, wanted.clone()))?;
        for count in [&-&self.count, &self.count] {
            let offset = count * axis.period;
            whole = machine.make(|store| {
                let source = &wanted.start - &offset..&wanted.end - &offset;
                let part = band(store, self.block.tree(store), axis.number, source)?;
                (self.torus.copy(store, part, axis.number, count)?).union(store, whole.tree(store))
            })?;
        }
        Ok(whole)
    }
}
