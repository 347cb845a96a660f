//! What a node that a step has made tells about where the work goes.

use super::ask::About;
use super::drifts::Drifts;
use crate::leaf::{Drift, Kernel, Traffic, Window};
use crate::store::{Id, Store};

/// The most squares of each level that are looked into.
const WIDTH: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::step) enum Sample {
    /// A plain square that seems to hold nothing but ships that fly along one axis.
    Streams { level: u32, is_two_way: bool },
    /// Any other plain square that was advanced.
    Machinery,
    /// Work on layers that a higher floor would save.
    Upkeep,
    /// A test for drift, which every floor needs.
    Test,
}

impl Sample {
    /// `None` for a mere part of something else, and for a plain square below level `lowest`.
    pub fn of(store: &Store, kernel: &Kernel, node: Id, lowest: u32) -> Option<Self> {
        let children = store.children(node);
        if children.contains(&Id::MARKER) {
            let is_test = children == Drifts::key(children[0]);
            return Some(if is_test { Self::Test } else { Self::Upkeep });
        }
        if store.nodes().result(node).is_empty() {
            return None;
        }
        let level = level_of(store, node).filter(|&level| level >= lowest)?;
        let mut squares = vec![node];
        for _ in Window::LEVEL..level {
            let quarters = squares.iter().flat_map(|&id| store.fetch_children(id));
            squares = quarters.filter(|id| !id.is_empty()).collect();
            let stride = squares.len().div_ceil(WIDTH);
            squares = squares.into_iter().step_by(stride).collect();
        }
        let mut windows = (squares.iter()).map(|&id| Window::new(store.square(store.children(id))));
        let traffic = windows.try_fold(Traffic::NONE, |seen, window| seen.with(&window, kernel));
        Some(traffic.map_or(Self::Machinery, |traffic| Self::Streams {
            level,
            is_two_way: traffic.is_two_way(),
        }))
    }
}

/// That of a plain square, unless it is too large to drift.
fn level_of(store: &Store, node: Id) -> Option<u32> {
    let mut square = node;
    (Window::LEVEL..=Drift::MAX_LEVEL).find(|_| {
        square = store.children(square).into_iter().fold(Id::EMPTY, Id::max);
        !square.is_node()
    })
}
