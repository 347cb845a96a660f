//! Ids, and the two kinds of key that have one: a leaf's cells and a node's children.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bytemuck::{Pod, Zeroable};

use crate::leaf::Leaf;

/// Names a square of cells within one store, until the next collection.
///
/// Equal squares of one level have equal ids. The top bit marks a leaf; the rest is a slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Id(pub u32);

/// The north-west, north-east, south-west and south-east quarters of a square.
pub(crate) type Quad = [Id; 4];

const LEAF_BIT: u32 = 1 << 31;

impl Id {
    /// The empty square of every level.
    pub const EMPTY: Self = Self(0);

    /// An id that no square has. A node with it as a child cannot be taken for a square.
    pub const MARKER: Self = Self(LEAF_BIT);

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Whether this is a node with children: neither a leaf nor empty.
    #[inline(always)]
    pub fn is_node(self) -> bool {
        self.0 as i32 > 0
    }

    #[inline(always)]
    pub(super) fn is_leaf(self) -> bool {
        self.0 & LEAF_BIT != 0
    }

    /// A small number that no other id of the same level has.
    #[inline(always)]
    pub fn slot(self) -> usize {
        (self.0 & !LEAF_BIT) as usize
    }

    pub(super) fn moved_to(self, slot: u32) -> Self {
        Self(self.0 & LEAF_BIT | slot)
    }
}

/// What a table holds. The zeroed key is the empty square.
pub(crate) trait Key: Pod + Send + Sync {
    type Memo: Zeroable + Default + Send + Sync;

    fn id(slot: u32) -> Id;

    fn forget(memo: &Self::Memo);

    fn hash(&self) -> u64;

    /// Compares without a branch.
    fn equals(&self, other: &Self) -> bool;

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.equals(&Self::zeroed())
    }
}

/// The fractional part of the golden ratio.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// Mixes two words with one wide multiplication, as ahash does, but with no finishing round.
#[inline(always)]
fn mix(a: u64, b: u64, seed: u64) -> u64 {
    let product = u128::from(a ^ GOLDEN.wrapping_mul(2 * seed + 1))
        * u128::from(b ^ GOLDEN.wrapping_mul(2 * seed + 101));
    (product >> 64) as u64 ^ product as u64
}

impl Key for Quad {
    /// A result in the low half and its [`Tag`](super::Tag) in the high half.
    type Memo = AtomicU64;

    #[inline(always)]
    fn id(slot: u32) -> Id {
        Id(slot)
    }

    #[inline(always)]
    fn forget(memo: &AtomicU64) {
        memo.store(0, Relaxed);
    }

    #[inline(always)]
    fn hash(&self) -> u64 {
        let [north, south]: [u64; 2] = bytemuck::cast(*self);
        mix(north, south, 0)
    }

    #[inline(always)]
    fn equals(&self, other: &Self) -> bool {
        let [a, b, c, d]: [u64; 4] = bytemuck::cast([*self, *other]);
        (a ^ c) | (b ^ d) == 0
    }
}

impl Key for Leaf {
    type Memo = ();

    #[inline(always)]
    fn id(slot: u32) -> Id {
        Id(slot | slot.wrapping_neg() & LEAF_BIT)
    }

    #[inline(always)]
    fn forget((): &()) {}

    #[inline(always)]
    fn hash(&self) -> u64 {
        let words: &[u64; 16] = bytemuck::cast_ref(self);
        let sum = (0..8).fold(0_u64, |sum, i| {
            sum.wrapping_add(mix(words[2 * i], words[2 * i + 1], i as u64))
        });
        mix(sum, 0, 8)
    }

    #[inline(always)]
    fn equals(&self, other: &Self) -> bool {
        self.0
            .iter()
            .zip(&other.0)
            .fold(0, |differing, (a, b)| differing | (a ^ b))
            == 0
    }
}
