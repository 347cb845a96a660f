//! Cutting the cells of a tree into leaves of another side, as a question.
//!
//! Each new square lies within four old ones that are at least as large. Its offset there is a
//! whole number of *units*, which double from level to level as the squares do. So there are few
//! offsets, and the work is a small multiple of the two trees.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::error::Result;
use crate::leaf::{Leaf, Mosaic, with_vectors};
use crate::step::plan::Step;
use crate::step::question::{Question, Topic};
use crate::step::slice::Halted;
use crate::step::stepper::{Pending, Stepper};
use crate::step::worker::Worker;
use crate::store::{Full, Id, Quad};
use crate::tree::{Held, block};

/// An old square is less than so many whole units wide.
const MAX_UNITS: u32 = 64;

/// Where a new square lies. It is stored as a leaf, so that it can be part of a node.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Retile {
    /// The sides of an old and of a new square, and the offset. At the leaves a unit is half a cell,
    /// so that a square of odd side has a centre.
    old: u32,
    new: u32,
    offset: [u32; 2],
    /// How many levels the old squares are above the new.
    height: u32,
}

impl Retile {
    /// Begins to cut a tree whose leaves have side `old` into leaves of side `new`. Also gives the
    /// level of the answer.
    pub fn begin(
        stepper: &mut Stepper,
        step: Step,
        held: &Held,
        [old, new]: [u32; 2],
    ) -> Result<(Pending, u32)> {
        let doublings = |from: u32, to: u32| to.div_ceil(from).next_power_of_two().ilog2();
        let (height, level) = (doublings(old, new), held.level() + doublings(new, old));
        let whole = Self {
            old: (2 * old) << height,
            new: 2 * new,
            offset: [((2 * old) << height) - new; 2],
            height,
        };
        let pending = stepper.begin(step, level, |store| {
            let four = held.tree(store).padded(store, level + height + 1)?;
            let place = store.make_leaf(&whole.to_leaf())?;
            store.join(Self::key(four, place))
        })?;
        Ok((pending, level))
    }

    #[inline(always)]
    fn key(four: Id, place: Id) -> Quad {
        match four.is_empty() {
            true => [Id::EMPTY; 4],
            false => [Id::MARKER, Id::MARKER, four, place],
        }
    }

    #[inline(always)]
    fn to_leaf(self) -> Leaf {
        let mut leaf = Leaf::EMPTY;
        bytemuck::bytes_of_mut(&mut leaf)[..size_of::<Self>()]
            .copy_from_slice(bytemuck::bytes_of(&self));
        leaf
    }

    /// That of its leaf. Within a slice only the offsets differ, and those are few.
    #[inline(always)]
    fn id(self, worker: &mut Worker<'_>) -> Result<Id, Full> {
        let index = (self.offset[1] / 2 * MAX_UNITS + self.offset[0] / 2) as usize;
        if worker
            .space
            .offsets
            .get(index)
            .is_none_or(|id| id.is_empty())
        {
            worker.space.cells.fill(1)[0] = self.to_leaf();
            let place = worker.intern_cells()?.start;
            worker
                .space
                .offsets
                .resize(MAX_UNITS.pow(2) as usize, Id::EMPTY);
            worker.space.offsets[index] = worker.space.stack[place];
        }
        Ok(worker.space.offsets[index])
    }

    #[inline(always)]
    fn from_leaf(leaf: &Leaf) -> Self {
        *bytemuck::from_bytes(&bytemuck::bytes_of(leaf)[..size_of::<Self>()])
    }

    /// Where a quarter of the new square lies, and in which block of the old grandchildren.
    #[inline(always)]
    fn quarter(self, quarter: u32) -> (Self, [usize; 2]) {
        let x = 2 * self.offset[0] + quarter % 2 * self.new;
        let y = 2 * self.offset[1] + quarter / 2 * self.new;
        let block = |units| u32::from(units >= self.old) + u32::from(units >= 2 * self.old);
        let offset = [x - block(x) * self.old, y - block(y) * self.old];
        (
            Self { offset, ..self },
            [block(x) as usize, block(y) as usize],
        )
    }

    /// Makes the new leaf from the node of `four` old squares, by way of a mosaic of old leaves.
    #[inline(always)]
    fn leaf(self, worker: &mut Worker<'_>, four: Id, mosaic: &mut Mosaic) -> Leaf {
        let (nodes, pitch) = (worker.access.nodes(), self.old_leaf_side());
        let [left, top] = self.offset.map(|units| units as usize / 2);
        let place = worker.space.stack.grow(1).start;
        mosaic.fill(|x, y| {
            let (x, y) = (left / pitch + x, top / pitch + y);
            let quarter = |bit: u32| (y >> bit & 1) * 2 + (x >> bit & 1);
            let descend = |id, bit| nodes.children(id)[quarter(bit)];
            // Any leaf from beyond the four falls outside the new one.
            worker.space.stack[place] = (0..=self.height).rev().fold(four, descend);
            worker.leaf_at(place)
        });
        let mut leaf = Leaf::EMPTY;
        let [x, y] = [left, top].map(|cells| (cells % pitch) as isize);
        mosaic.cut(x, y, self.new as usize / 2, &mut leaf);
        leaf
    }

    fn old_leaf_side(self) -> usize {
        self.old as usize >> (self.height + 1)
    }
}

impl Question for Retile {
    const TOPIC: Topic = Topic::Retiling;

    fn answer(worker: &mut Worker<'_>, level: u32, asked: Range<usize>) -> Result<(), Halted> {
        let (layout, nodes) = (worker.slice.step.geometry.layout, worker.access.nodes());
        let [fours, places] = [2, 3].map(|place| worker.push_child(asked.clone(), place));
        let answers = if level == layout.level() {
            worker.space.cells.fill(asked.len());
            let first = Self::from_leaf(worker.leaf_at(places.start));
            let pitch = first.old_leaf_side();
            let across = (first.new as usize / 2).div_ceil(pitch) + 1;
            let mut mosaic = Mosaic::new(layout, across, pitch, pitch);
            with_vectors(
                #[inline(always)]
                || {
                    for (index, (four, place)) in fours.zip(places).enumerate() {
                        let (this, four) = (worker.leaf_at(place), worker.space.stack[four]);
                        let leaf = Self::from_leaf(this).leaf(worker, four, &mut mosaic);
                        worker.space.cells[index] = leaf;
                    }
                },
            );
            worker.intern_cells()?
        } else {
            let squares = worker.push_children(fours);
            worker.space.keys.fill(squares.len());
            let inner = worker.space.stack.grow(squares.len());
            for (index, place) in places.enumerate() {
                let this = Self::from_leaf(worker.leaf_at(place));
                let child = |at| nodes.children(worker.space.stack[squares.start + 4 * index + at]);
                let all = [child(0), child(1), child(2), child(3)];
                for at in 0..4 {
                    let (quarter, [x, y]) = this.quarter(at as u32);
                    worker.space.keys[4 * index + at] = block(&all, x, y);
                    worker.space.stack[inner.start + 4 * index + at] = quarter.id(worker)?;
                }
            }
            let (fours, places) = (worker.intern_keys()?, inner);
            let stack = &worker.space.stack;
            for (key, (four, place)) in worker.space.keys.iter_mut().zip(fours.zip(places)) {
                *key = Self::key(stack[four], stack[place]);
            }
            let quarters = worker.ask::<Self>(level - 1)?;
            worker.key_fours(quarters);
            worker.intern_keys()?
        };
        worker.remember::<Self>(level, asked, answers);
        Ok(())
    }
}
