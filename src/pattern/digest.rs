//! Short names for sets of cells.

use std::fmt;

use num_bigint::BigUint;
use sha2::{Digest as _, Sha256};

use super::Pattern;
use crate::rule::Symmetry;
use crate::tree::Rect;

/// 32 bytes that stand for a set of cells. They print as 64 hexadecimal digits.
///
/// A digest is the same in every release, on every machine and in every engine. It covers the
/// cells and their states, not the rule, the generation or the notes. It is the SHA-256 of the text
///
/// ```text
/// hashlife-1 LEFT TOP WIDTH HEIGHT POPULATION SUM
/// ```
///
/// with no newline and six decimal numbers, all 0 for an empty pattern. The first four are the
/// bounding box, and `SUM` adds up state · A<sup>x − LEFT</sup> · B<sup>y − TOP</sup> over the cells
/// modulo the prime 2<sup>128</sup> − 15449, where A is `0x243f6a8885a308d313198a2e03707344` and B
/// is `0xb7e151628aed2a6abf7158809cf4f3c7`.
///
/// Different patterns share a digest by accident with a chance of about 2<sup>−128</sup>. But the
/// sum is linear, so someone who sets out to can build two that do: where that matters, use `==`.
///
/// ```
/// let glider: hashlife::Pattern = "bo$2bo$3o!".parse()?;
/// assert!(glider.digest().to_string().starts_with("17edfe8ebbeed940"));
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digest([u8; 32]);

impl Digest {
    fn new(bounds: &Rect, population: &BigUint, sum: u128) -> Self {
        let (x, y, width, height) = (bounds.x(), bounds.y(), bounds.width(), bounds.height());
        let text = format!("hashlife-1 {x} {y} {width} {height} {population} {sum}");
        Self(Sha256::digest(text).into())
    }

    fn of_nothing() -> Self {
        Self::new(&Rect::new(0, 0, 0, 0), &BigUint::ZERO, 0)
    }

    /// The bytes, in the order that they print in.
    ///
    /// ```
    /// let digest = "3o!".parse::<hashlife::Pattern>()?.digest();
    /// assert_eq!(format!("{:02x}", digest.as_bytes()[0]), digest.to_string()[..2]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.map(|byte| format!("{byte:02x}")).concat())
    }
}

impl fmt::Debug for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Digest({self})")
    }
}

impl Pattern {
    /// The [`Digest`] of the live cells, where they are.
    ///
    /// ```
    /// let blinker: hashlife::Pattern = "3o!".parse()?;
    /// assert_eq!(blinker.advance(2)?.digest(), blinker.digest());
    /// assert_ne!(blinker.translate(1, 0)?.digest(), blinker.digest());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn digest(&self) -> Digest {
        self.read(|store, tree| {
            let Some(bounds) = tree.bounding_box(store) else {
                return Digest::of_nothing();
            };
            let sum = tree.checksum(store, &bounds, Symmetry::Identity);
            Digest::new(&bounds, &tree.population(store), sum.0)
        })
    }

    /// A digest that ignores position and orientation, but not phase.
    ///
    /// It is the least [`digest`](Self::digest) of the pattern's eight images, each moved so that
    /// its bounding box starts at (0, 0).
    ///
    /// ```
    /// let blinker: hashlife::Pattern = "3o!".parse()?;
    /// assert_eq!(blinker.advance(1)?.shape_digest(), blinker.shape_digest());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn shape_digest(&self) -> Digest {
        self.read(|store, tree| {
            let Some(bounds) = tree.bounding_box(store) else {
                return Digest::of_nothing();
            };
            let population = tree.population(store);
            let digests = Symmetry::ALL.map(|symmetry| {
                let image = match symmetry.parts() {
                    (true, ..) => Rect::new(0, 0, bounds.height(), bounds.width()),
                    (false, ..) => Rect::new(0, 0, bounds.width(), bounds.height()),
                };
                let sum = tree.checksum(store, &bounds, symmetry);
                Digest::new(&image, &population, sum.0)
            });
            digests.into_iter().fold(digests[0], Digest::min)
        })
    }
}
