//! Ids, and the two kinds of key that have one: a leaf's cells and a node's children.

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

/// What an interner holds. The zeroed key is the empty square.
pub(super) trait Key: Pod + Send + Sync {
    /// The random words that an interner hashes with.
    type Seed: Pod + Send + Sync;

    const EMPTY: Self;

    fn id(slot: u32) -> Id;

    fn hash(&self, seed: &Self::Seed) -> u64;

    /// Compares without a branch.
    fn equals(&self, other: &Self) -> bool;

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.equals(&Self::EMPTY)
    }

    /// Reads the first and the last byte, and so each cache line.
    #[inline(always)]
    fn ends(&self) -> u32 {
        let bytes = bytemuck::bytes_of(self);
        (bytes[0] ^ bytes[bytes.len() - 1]).into()
    }
}

/// A seed that no input can foresee.
pub(super) fn random_seed<K: Key>() -> K::Seed {
    let (source, mut seed) = (ahash::RandomState::new(), K::Seed::zeroed());
    let words: &mut [u64] = bytemuck::cast_slice_mut(std::slice::from_mut(&mut seed));
    for (place, word) in words.iter_mut().enumerate() {
        *word = source.hash_one(place);
    }
    seed
}

/// Mixes two words with one wide multiplication, as ahash does.
///
/// A word that equals its seed makes the product 0 whatever the other is, so the seed is secret.
#[inline(always)]
fn mix([a, b]: [u64; 2], seed: [u64; 2]) -> u64 {
    if cfg!(target_pointer_width = "32") {
        // There a wide multiplication is a call. Each of these steps can be undone, so loses nothing.
        let stir = |word: u64| finish(word) ^ finish(word) >> 32;
        return stir(stir(a ^ seed[0]) ^ b ^ seed[1]);
    }
    let product = u128::from(a ^ seed[0]) * u128::from(b ^ seed[1]);
    (product >> 64) as u64 ^ product as u64
}

/// Spreads a mixed word evenly. Without this, some seeds crowd consecutive ids into a few buckets.
#[inline(always)]
fn finish(mixed: u64) -> u64 {
    /// The fractional part of the golden ratio.
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    mixed.wrapping_mul(GOLDEN)
}

impl Key for Quad {
    type Seed = [u64; 2];

    const EMPTY: Self = [Id::EMPTY; 4];

    #[inline(always)]
    fn id(slot: u32) -> Id {
        Id(slot)
    }

    #[inline(always)]
    fn hash(&self, seed: &Self::Seed) -> u64 {
        finish(mix(bytemuck::cast(*self), *seed))
    }

    #[inline(always)]
    fn equals(&self, other: &Self) -> bool {
        let [a, b, c, d]: [u64; 4] = bytemuck::cast([*self, *other]);
        (a ^ c) | (b ^ d) == 0
    }
}

impl Key for Leaf {
    type Seed = [[u64; 2]; 8];

    const EMPTY: Self = Self::EMPTY;

    #[inline(always)]
    fn id(slot: u32) -> Id {
        Id(slot | slot.wrapping_neg() & LEAF_BIT)
    }

    #[cfg(target_feature = "simd128")]
    #[inline(always)]
    fn hash(&self, seed: &Self::Seed) -> u64 {
        finish(mix(super::simd128::condense(self, seed), [0; 2]))
    }

    #[cfg(target_feature = "simd128")]
    #[inline(always)]
    fn equals(&self, other: &Self) -> bool {
        super::simd128::equals(self, other)
    }

    #[cfg(not(target_feature = "simd128"))]
    #[inline(always)]
    fn hash(&self, seed: &Self::Seed) -> u64 {
        let pairs: &[[u64; 2]; 8] = bytemuck::cast_ref(self);
        let sum = (0..8).fold(0_u64, |sum, i| sum.wrapping_add(mix(pairs[i], seed[i])));
        finish(sum)
    }

    #[cfg(not(target_feature = "simd128"))]
    #[inline(always)]
    fn equals(&self, other: &Self) -> bool {
        let [own, others]: [&[u32; 32]; 2] = [self, other].map(bytemuck::cast_ref);
        let pairs = own.iter().zip(others);
        pairs.fold(0, |differing, (a, b)| differing | (a ^ b)) == 0
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    /// How many of 65,536 buckets 40,000 keys fall into. Chance alone gives about 30,000.
    fn buckets<K: Key>(seed: &K::Seed, key: impl Fn(u64) -> K) -> usize {
        let buckets = (1..=40_000).map(|number| key(number).hash(seed) >> 48);
        buckets.collect::<HashSet<_>>().len()
    }

    fn leaf(first: u64, second: u64) -> Leaf {
        let mut words = [0; 16];
        words[..2].copy_from_slice(&[first, second]);
        bytemuck::cast(words)
    }

    #[test]
    fn every_seed_spreads_consecutive_ids() {
        let mut rng = fastrand::Rng::with_seed(1);
        for quarter in (0..4).cycle().take(200) {
            let node =
                |number| std::array::from_fn(|at| Id(number as u32 * u32::from(at == quarter)));
            assert!(buckets::<Quad>(&[rng.u64(..), rng.u64(..)], node) > 25_000);
        }
    }

    #[test]
    fn keys_that_collide_in_one_interner_do_not_in_another() {
        let [known, fresh] = [(); 2].map(|()| random_seed::<Leaf>());
        assert_eq!(buckets(&known, |number| leaf(known[0][0], number)), 1);
        for first in [known[0][0], 0x9e37_79b9_7f4a_7c15, 0, u64::MAX] {
            assert!(buckets(&fresh, |number| leaf(first, number)) > 25_000);
        }

        let [known, fresh] = [(); 2].map(|()| random_seed::<Quad>());
        let node = |number: u64| -> Quad { bytemuck::cast([known[0], number]) };
        assert_eq!(buckets(&known, node), 1);
        assert!(buckets(&fresh, node) > 25_000);
    }
}
