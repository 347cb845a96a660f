//! Squares of cells alone, as a tree holds them.

use std::ops::Range;

use super::SquareKind;
use crate::step::question::Topic;
use crate::step::slice::{Halted, Slice};
use crate::step::worker::Worker;
use crate::store::{Full, Id, Nodes, Quad};
use crate::tree::block;

pub(in crate::step) struct Plain;

impl SquareKind for Plain {
    const TOPIC: Topic = Topic::Result;

    #[inline(always)]
    fn base_level(slice: &Slice<'_>) -> u32 {
        slice.step.geometry.base_level
    }

    #[inline(always)]
    fn shortcut(_: &mut Worker<'_>, _: u32, squares: Range<usize>) -> Result<Range<usize>, Halted> {
        Ok(squares)
    }

    #[inline(always)]
    fn nine(
        worker: &mut Worker<'_>,
        level: u32,
        squares: Range<usize>,
    ) -> Result<[Range<usize>; 2], Full> {
        let corners = worker.push_children(squares.clone());
        let keys = worker.space.keys.fill(5 * squares.len());
        five_between(
            worker.access.nodes(),
            &worker.space.stack[corners.clone()],
            keys,
        );
        worker.expect_keys(level - 1);
        Ok([corners, worker.intern_keys()?])
    }

    #[inline(always)]
    fn join(worker: &mut Worker<'_>) -> Result<Range<usize>, Full> {
        worker.intern_keys()
    }

    #[inline(always)]
    fn middles(worker: &mut Worker<'_>, level: u32) -> Result<Range<usize>, Full> {
        if level == worker.slice.step.geometry.layout.level() + 1 {
            return worker.push_centres();
        }
        worker.prefetch_keys();
        let nodes = worker.access.nodes();
        for key in worker.space.keys.iter_mut() {
            *key = nodes.middle(*key);
        }
        worker.intern_keys()
    }

    #[inline(always)]
    fn base(worker: &mut Worker<'_>, squares: Range<usize>) -> Result<Range<usize>, Halted> {
        match worker.slice.step.geometry == worker.slice.kernel.geometry {
            true => Ok(worker.run_kernel(squares, None)?),
            false => worker.run_base_on_lattice(squares),
        }
    }
}

/// For each four corners of a nine, the keys of the other five.
#[inline(always)]
fn five_between(nodes: Nodes<'_>, corners: &[Id], keys: &mut [Quad]) {
    for (&[nw, ne, sw, se], five) in corners.as_chunks().0.iter().zip(keys.as_chunks_mut().0) {
        let all = [
            nodes.children(nw),
            nodes.children(ne),
            nodes.children(sw),
            nodes.children(se),
        ];
        *five = [
            block(&all, 1, 0),
            block(&all, 0, 1),
            block(&all, 1, 1),
            block(&all, 2, 1),
            block(&all, 1, 2),
        ];
    }
}
