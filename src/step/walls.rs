//! Walls: cells that stay dead, such as the ring around a bounded plane.
//!
//! A leaf that a wall passes through is replaced by a pair of leaves, its cells and the wall's.
//! The wall is then part of what a square is, so RESULT, its memo and the collector need know
//! nothing of it, and time is skipped beside a wall as anywhere else.

use crate::error::Result;
use crate::leaf::LEAF_LEVEL;
use crate::store::{Id, Quad, Store};
use crate::tree::Tree;

/// The node that stands in a leaf's place for its cells and its wall.
pub(super) fn pair(cells: Id, wall: Id) -> Quad {
    [cells, wall, Id::MARKER, Id::MARKER]
}

/// The cells and the wall of whatever stands in a leaf's place.
pub(super) fn split(store: &Store, id: Id) -> [Id; 2] {
    if id.is_node() {
        let [cells, wall, ..] = store.children(id);
        [cells, wall]
    } else {
        [id, Id::EMPTY]
    }
}

/// Puts `wall` into a tree, which is then fit only for stepping and for [`remove`].
pub(super) fn add(store: &mut Store, tree: Tree, wall: Tree) -> Result<Tree> {
    along(store, tree, wall, |store, cells, wall| {
        store.join(pair(cells, wall))
    })
}

/// Takes `wall` out of a tree again.
pub(super) fn remove(store: &mut Store, tree: Tree, wall: Tree) -> Result<Tree> {
    along(
        store,
        tree,
        wall,
        |store, pair, _| Ok(split(store, pair)[0]),
    )
}

/// Replaces each leaf that `wall` passes through.
fn along(
    store: &mut Store,
    tree: Tree,
    wall: Tree,
    replace: fn(&mut Store, Id, Id) -> Result<Id>,
) -> Result<Tree> {
    tree.zip(store, wall, |store, level, square, wall| match level {
        _ if wall.is_empty() => Ok(Some(square)),
        LEAF_LEVEL => replace(store, square, wall).map(Some),
        _ => Ok(None),
    })
}
