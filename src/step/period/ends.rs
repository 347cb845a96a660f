//! The two ends of a pattern, along its longer side.

use num_bigint::BigInt;

use crate::error::Result;
use crate::store::Store;
use crate::tree::{Fingerprint, Rect, Tree};

#[derive(Clone, Copy)]
pub(super) struct Ends {
    axis: usize,
    /// How far in from each end the cells are looked at. `None` if the pattern is taken whole.
    depth: Option<u64>,
}

/// The ends at one generation.
#[derive(Clone)]
pub(super) struct Look {
    /// The north-west corner of the first end, and the south-east corner of the second.
    pub corners: [[BigInt; 2]; 2],
    /// How wide each end is, across the longer side of the pattern.
    pub breadths: [BigInt; 2],
    /// Of their cells, wherever they are.
    pub hash: [u64; 2],
    /// The distinct squares that it has visited.
    pub squares: u64,
}

impl Ends {
    /// The part of `tree` that decides its ends until cells could have gone `travel` away.
    pub fn cut(store: &mut Store, tree: Tree, travel: u64) -> Result<(Self, Tree)> {
        let bounds = tree
            .bounding_box(store)
            .unwrap_or_else(|| Rect::new(0, 0, 0, 0));
        let axis = usize::from(bounds.height() > bounds.width());
        if *bounds.span(axis).1 <= BigInt::from(travel) * 8 {
            return Ok((Self { axis, depth: None }, tree));
        }
        let [first, second] =
            strips(&bounds, axis, 2 * travel).map(|strip| tree.crop(store, &strip));
        let depth = Some(travel / 2);
        Ok((Self { axis, depth }, first?.union(store, second?)?))
    }

    pub fn are_whole(self) -> bool {
        self.depth.is_none()
    }

    /// `None` if no cell is left.
    pub fn look(self, store: &mut Store, tree: Tree) -> Result<Option<Look>> {
        let Some(bounds) = tree.bounding_box(store) else {
            return Ok(None);
        };
        let mut look = Look {
            corners: corners(&bounds),
            breadths: Default::default(),
            hash: [0; 2],
            squares: 0,
        };
        let strips = self.depth.map(|depth| strips(&bounds, self.axis, depth));
        for end in 0..1 + usize::from(strips.is_some()) {
            let mut cells = tree;
            if let Some(strips) = &strips {
                cells = tree.crop(store, &strips[end])?;
                let own = cells
                    .bounding_box(store)
                    .expect("a bounding box has cells on each side");
                look.corners[end] = corners(&own)[end].clone();
                look.breadths[end] = own.span(1 - self.axis).1.clone();
            }
            let (fingerprint, [x, y]) = (Fingerprint::of(store, cells)?, look.corners[0].clone());
            look.hash[end] = fingerprint.relative_to(&(x, y));
            look.squares += fingerprint.squares;
        }
        Ok(Some(look))
    }
}

fn corners(bounds: &Rect) -> [[BigInt; 2]; 2] {
    let (x, y) = (bounds.x(), bounds.y());
    [
        [x.clone(), y.clone()],
        [x + bounds.width(), y + bounds.height()],
    ]
}

/// The first and the last `depth` columns of `bounds`, or rows if `axis` is 1.
fn strips(bounds: &Rect, axis: usize, depth: u64) -> [Rect; 2] {
    let (start, length) = bounds.span(axis);
    [start.clone(), start + length - depth].map(|start| match axis {
        0 => Rect::new(start, bounds.y(), depth, bounds.height()),
        _ => Rect::new(bounds.x(), start, bounds.width(), depth),
    })
}
