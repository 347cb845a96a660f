//! The vector operations that the kernel is written in, and their portable form.

use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::{Pod, Zeroable};

use super::strips::STRIP_WIDTH;
use crate::leaf::{Leaf, Square};
use crate::rule::Amendment;

/// A vector whose lanes each hold a row of 64 cells, the westmost in the lowest bit.
///
/// The provided methods use two-input gates; AVX-512 and NEON replace them with three-input ones.
pub(super) trait Lanes:
    Pod + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// The number of lanes: a power of two up to 8.
    const COUNT: usize;

    /// Whether it pays to advance four rows of Life at a time.
    const HOLDS_FOUR_ROWS: bool = false;

    fn splat(row: u64) -> Self;

    /// Makes `COUNT` rows from their western and eastern halves.
    fn load(west: &[u32], east: &[u32]) -> Self;

    /// Writes the middle 32 cells of each row.
    fn store_middle(self, rows: &mut [u32]);

    /// Transposes `COUNT` vectors.
    fn transpose(vectors: &mut [Self]);

    /// Gives each lane the row of the lane before it, and the first lane anything.
    fn previous_lane(self) -> Self;

    /// Gives each lane the row of the lane after it, and the last lane anything.
    fn next_lane(self) -> Self;

    /// Each cell's western neighbour.
    fn west(self) -> Self;

    /// Each cell's eastern neighbour.
    fn east(self) -> Self;

    /// Each row with the end of a row of the strip to its `west`, and the start of one to its `east`.
    fn between(self, west: Self, east: Self) -> Self;

    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;

    /// Whether the two have a live cell in common.
    fn meets(self, other: Self) -> bool;

    /// All the cells of each row that has none, and none of any other.
    #[inline(always)]
    fn empty_rows(mut self) -> Self {
        for row in bytemuck::cast_slice_mut::<Self, u64>(std::slice::from_mut(&mut self)) {
            *row = u64::from(*row == 0).wrapping_neg();
        }
        self
    }

    /// Inverts the cells of `new`, but for its first and last row, whose neighbourhoods in `old` an
    /// amendment is about. `old` is inverted if that is. The code is long, so each instruction set
    /// has one copy that is not inlined.
    #[inline(never)]
    fn amend(amendment: Amendment, old: &[Self], new: &mut [Self]) {
        super::amended::amend(amendment, old, new);
    }

    /// Gives each lane one of up to `COUNT` squares.
    #[inline(always)]
    fn load_squares(squares: &[Square<'_>], rows: &mut [Self; 64]) {
        super::rows::load_squares(squares, rows);
    }

    /// Writes the middle of each lane's square, and may spoil the rows.
    #[inline(always)]
    fn store_middles(rows: &mut [Self; 64], results: &mut [Leaf]) {
        super::rows::store_middles(rows, results);
    }

    /// The first `COUNT` of `rows`.
    #[inline(always)]
    fn read(rows: &[u64]) -> Self {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&rows[..Self::COUNT]))
    }

    #[inline(always)]
    fn write(self, rows: &mut [u64]) {
        rows[..Self::COUNT].copy_from_slice(bytemuck::cast_slice(&[self]));
    }

    /// The low and high bit of the sum of three bits.
    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> (Self, Self) {
        let odd = a ^ b;
        (odd ^ c, (a & b) | (odd & c))
    }

    #[inline(always)]
    fn select(self, if_clear: Self, if_set: Self) -> Self {
        if_clear ^ (self & (if_clear ^ if_set))
    }

    /// The total of three numbers from [`Lanes::add`], as `ones.0 + 2 * (ones.1 + twos.0) + 4 * twos.1`.
    #[inline(always)]
    fn total([a, b, c]: [(Self, Self); 3]) -> [(Self, Self); 2] {
        [Self::add(a.0, b.0, c.0), Self::add(a.1, b.1, c.1)]
    }

    /// Life's rule, given the number of live cells in each row of the 3×3 block.
    ///
    /// Six of the 15 gates look only at `a` and `b`, so two rows of cells can share them.
    #[inline(always)]
    fn life(centre: Self, [a, b, c]: [(Self, Self); 3]) -> Self {
        // `a + b` is `odd` and up to three pairs.
        let (odd, carry, unlike) = (a.0 ^ b.0, a.0 & b.0, a.1 ^ b.1);
        let (one_or_three, one_or_two) = (unlike ^ carry, unlike | (a.1 ^ carry));
        // With `c`, and rounded up, three or four cells are two pairs.
        let rounded = odd | c.0;
        let two_pairs = ((c.1 & rounded) ^ one_or_two).and_not(c.1 ^ one_or_three ^ rounded);
        two_pairs & (centre | (odd ^ c.0))
    }

    /// [`Lanes::life`] for two rows, one above the other.
    #[inline(always)]
    fn life_of_two(centres: [Self; 2], [above, a, b, below]: [(Self, Self); 4]) -> [Self; 2] {
        [
            Self::life(centres[0], [a, b, above]),
            Self::life(centres[1], [a, b, below]),
        ]
    }
}

/// Implements `&`, `|` and `^` for a one-field struct, given each as a function of the fields.
macro_rules! bit_operators {
    ($type:ty, |$a:ident, $b:ident| $and:expr, $or:expr, $xor:expr) => {
        bit_operators!(@ $type, BitAnd, bitand, $a, $b, $and);
        bit_operators!(@ $type, BitOr, bitor, $a, $b, $or);
        bit_operators!(@ $type, BitXor, bitxor, $a, $b, $xor);
    };
    (@ $type:ty, $trait:ident, $method:ident, $a:ident, $b:ident, $body:expr) => {
        impl std::ops::$trait for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($body)
            }
        }
    };
}

/// Two lanes in plain integers, which compilers turn into SSE2 or NEON.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(16))]
pub(super) struct Portable([u64; 2]);

bit_operators!(
    Portable,
    |a, b| [a[0] & b[0], a[1] & b[1]],
    [a[0] | b[0], a[1] | b[1]],
    [a[0] ^ b[0], a[1] ^ b[1]]
);

impl Lanes for Portable {
    const COUNT: usize = 2;

    #[inline(always)]
    fn splat(row: u64) -> Self {
        Self([row; 2])
    }

    #[inline(always)]
    fn load(west: &[u32], east: &[u32]) -> Self {
        Self([0, 1].map(|lane| u64::from(east[lane]) << 32 | u64::from(west[lane])))
    }

    #[inline(always)]
    fn store_middle(self, rows: &mut [u32]) {
        rows[..2].copy_from_slice(&self.0.map(|row| (row >> 16) as u32));
    }

    #[inline(always)]
    fn transpose(vectors: &mut [Self]) {
        (vectors[0].0[1], vectors[1].0[0]) = (vectors[1].0[0], vectors[0].0[1]);
    }

    #[inline(always)]
    fn previous_lane(self) -> Self {
        Self([self.0[0]; 2])
    }

    #[inline(always)]
    fn next_lane(self) -> Self {
        Self([self.0[1]; 2])
    }

    #[inline(always)]
    fn west(self) -> Self {
        Self([self.0[0] << 1, self.0[1] << 1])
    }

    #[inline(always)]
    fn east(self) -> Self {
        Self([self.0[0] >> 1, self.0[1] >> 1])
    }

    #[inline(always)]
    fn between(self, west: Self, east: Self) -> Self {
        self | Self([0, 1].map(|lane| west.0[lane] >> STRIP_WIDTH | east.0[lane] << STRIP_WIDTH))
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self & Self([!other.0[0], !other.0[1]])
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        (self.0[0] & other.0[0]) | (self.0[1] & other.0[1]) != 0
    }
}
