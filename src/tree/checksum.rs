//! The sum of state · A^x · B^y over the cells, modulo a prime: the core of the digest.
//!
//! A hash of the tree would be simpler, but would tie the digest to the size of a leaf and to the
//! place of the origin. A sum is a property of the cells, and a move only multiplies it.

use std::iter::successors;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, ToPrimitive};

use super::{Rect, Tree};
use crate::leaf::{Layout, Leaf, MAX_SIDE};
use crate::rule::Symmetry;
use crate::store::Store;

/// 2^128 modulo the prime.
const EXCESS: u128 = 15_449;

/// A safe prime, so that the powers of `A` and `B` repeat only after some 2^127 cells, and not
/// after a round number of them. Modulo 2^127 − 1, columns 2 and 2^127 would be alike.
const PRIME: u128 = EXCESS.wrapping_neg();

/// The first bits after the point of π and of e.
const A: Residue = Residue(0x243f_6a88_85a3_08d3_1319_8a2e_0370_7344);
const B: Residue = Residue(0xb7e1_5162_8aed_2a6a_bf71_5880_9cf4_f3c7);

/// A^x · B^y for each row y and column x of a leaf.
static TERMS: [[Residue; MAX_SIDE]; MAX_SIDE] = {
    let mut terms = [[Residue::ONE; MAX_SIDE]; MAX_SIDE];
    let mut cell = 1;
    while cell < MAX_SIDE * MAX_SIDE {
        let (x, y) = (cell % MAX_SIDE, cell / MAX_SIDE);
        terms[y][x] = match x {
            0 => terms[y - 1][0].times(B),
            _ => terms[y][x - 1].times(A),
        };
        cell += 1;
    }
    terms
};

/// A number below [`PRIME`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Residue(pub u128);

impl Residue {
    const ONE: Self = Self(1);

    const fn plus(self, other: Self) -> Self {
        match self.0.overflowing_add(other.0) {
            (sum @ ..PRIME, false) => Self(sum),
            (sum, _) => Self(sum.wrapping_sub(PRIME)),
        }
    }

    const fn times(self, other: Self) -> Self {
        let (high, low) = wide_product(self.0, other.0);
        let (higher, middle) = wide_product(high, EXCESS);
        Self(low % PRIME)
            .plus(Self(middle % PRIME))
            .plus(Self(higher * EXCESS))
    }

    const fn power(mut self, mut exponent: u128) -> Self {
        let mut product = Self::ONE;
        while exponent > 0 {
            if exponent % 2 == 1 {
                product = product.times(self);
            }
            (self, exponent) = (self.times(self), exponent / 2);
        }
        product
    }

    /// The inverse of a power.
    fn negative_power(self, exponent: &BigInt) -> Self {
        let exponent = (-exponent).mod_floor(&(PRIME - 1).into());
        self.power(exponent.to_u128().unwrap_or_default())
    }
}

/// The high and low halves of `a · b`.
const fn wide_product(a: u128, b: u128) -> (u128, u128) {
    const LOW: u128 = u64::MAX as u128;
    let first = (a >> 64) * (b & LOW) + (((a & LOW) * (b & LOW)) >> 64);
    let second = (a & LOW) * (b >> 64) + (first & LOW);
    let high = (a >> 64) * (b >> 64) + (first >> 64) + (second >> 64);
    (high, a.wrapping_mul(b))
}

impl Tree {
    /// The sum for the image under `symmetry`, with x and y counted from the corner of the
    /// image's bounding box. `bounds` is the tree's own.
    pub fn checksum(self, store: &Store, bounds: &Rect, symmetry: Symmetry) -> Residue {
        let (swap, flip_x, flip_y) = symmetry.parts();
        let (left, top) = self.corner();
        let mut spans = [
            (bounds.x() - left, bounds.width()),
            (bounds.y() - top, bounds.height()),
        ];
        if swap {
            spans.reverse();
        }
        let gap = |(before, length): &(BigInt, &BigInt), flip| match flip {
            true => (BigInt::one() << self.level) - before - *length,
            false => before.clone(),
        };
        self.square_checksum(store, symmetry)
            .times(A.negative_power(&gap(&spans[0], flip_x)))
            .times(B.negative_power(&gap(&spans[1], flip_y)))
    }

    /// The sum for the tree's square turned about its centre, counted from the square's corner.
    pub fn square_checksum(self, store: &Store, symmetry: Symmetry) -> Residue {
        let strides: Vec<_> = successors(Some((A, B)), |&(a, b)| Some((a.times(a), b.times(b))))
            .take(self.level as usize)
            .collect();
        let mut sum = Residue(0);
        let _ = self.weigh(
            store,
            self.layout.level(),
            Residue::ONE,
            |weight, parent, level, quarter| {
                let (a, b) = strides[level as usize];
                let term = match symmetry.move_quarter(quarter) {
                    0 => *parent,
                    1 => parent.times(a),
                    2 => parent.times(b),
                    _ => parent.times(a).times(b),
                };
                *weight = weight.plus(term);
            },
            |id, weight| {
                let leaf = self.layout.transformed(store.leaf(id), symmetry);
                sum = sum.plus(leaf_sum(self.layout, &leaf).times(weight));
            },
        );
        sum
    }
}

fn leaf_sum(layout: Layout, leaf: &Leaf) -> Residue {
    let terms = (layout.states(leaf)).map(|(x, y, state)| match TERMS[y as usize][x as usize] {
        term if state == 1 => term,
        term => term.times(Residue(state.into())),
    });
    terms.fold(Residue(0), Residue::plus)
}
