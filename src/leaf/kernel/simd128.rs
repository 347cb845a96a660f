//! The kernel's vectors in WebAssembly's SIMD, which a module has throughout or not at all.

use std::arch::wasm32::*;

use bytemuck::must_cast as cast;

use super::canvas::{ByteSet, Chunk};
use super::families::by_bytes;
use super::forms::{AnyRule, Compiled, Form, InstructionSet, Task, by_circuits};
use super::lanes::Lanes;
use super::logic::Vectorise;
use super::phases::{ByteLanes, Phases};
use super::rows::Squares;
use super::strips::{STRIP_WIDTH, Strips};
use crate::leaf::{Leaf, Square};
use crate::rule::TruthTable;

pub(super) const SIMD128: Form = Form {
    name: "simd128",
    is_available: || true,
    lanes: Simd::COUNT,
    life_cost: 15.0,
    most_amendments: 30,
    squares: by_circuits::<Simd, Squares>,
    strips: by_circuits::<Simd, Strips>,
    any_rule: AnyRule {
        lanes: Simd::COUNT,
        cost: [100.0; 2],
        squares: by_phases::<Squares>,
        strips: by_phases::<Strips>,
    },
    compile_bytes: by_bytes::<Simd>,
};

fn by_phases<T: Task>(tables: &[TruthTable; 2]) -> Compiled<T> {
    let logic = tables.each_ref().map(Phases::new);
    Box::new(move |work| T::run::<Simd, { 64 / Simd::COUNT + 2 }>(work, &mut { logic }))
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
struct Simd(v128);

bit_operators!(Simd, |a, b| v128_and(a, b), v128_or(a, b), v128_xor(a, b));

impl InstructionSet for Simd {
    #[inline(never)]
    fn run<T: Task, R: Vectorise>(work: T::Work<'_>, first: R, second: R) {
        let logic = &mut [first.vectorise(), second.vectorise()];
        T::run::<Self, { 64 / Self::COUNT + 2 }>(work, logic);
    }
}

impl Lanes for Simd {
    const COUNT: usize = 2;
    const HOLDS_FOUR_ROWS: bool = true;

    #[inline(always)]
    fn splat(row: u64) -> Self {
        Self(u64x2_splat(row))
    }

    #[inline(always)]
    fn load(west: &[u32], east: &[u32]) -> Self {
        cast([west[0], east[0], west[1], east[1]])
    }

    #[inline(always)]
    fn store_middle(self, rows: &mut [u32]) {
        let middles = u16x8_shuffle::<1, 2, 5, 6, 1, 2, 5, 6>(self.0, self.0);
        rows[..2].copy_from_slice(&cast::<_, [u32; 2]>(u64x2_extract_lane::<0>(middles)));
    }

    #[inline(always)]
    fn load_squares(squares: &[Square<'_>], rows: &mut [Self; 64]) {
        let (first, last) = (squares[0], squares[squares.len() - 1]);
        for (at, four) in rows.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let (west, at) = (at / 8 * 2, at % 8);
            let [a, b] = joined(first[west], first[west + 1], at);
            let [c, d] = joined(last[west], last[west + 1], at);
            *four = [a, c, b, d];
            Self::transpose(&mut four[..2]);
            Self::transpose(&mut four[2..]);
        }
    }

    #[inline(always)]
    fn store_middles(rows: &mut [Self; 64], results: &mut [Leaf]) {
        for at in 0..8 {
            let [a, b, c, d] = rows.as_chunks::<4>().0[4 + at];
            let upper = u16x8_shuffle::<1, 2, 9, 10, 5, 6, 13, 14>(a.0, b.0);
            let lower = u16x8_shuffle::<1, 2, 9, 10, 5, 6, 13, 14>(c.0, d.0);
            results[0].0.as_chunks_mut::<4>().0[at] = cast(u64x2_shuffle::<0, 2>(upper, lower));
            if let [_, second] = results {
                second.0.as_chunks_mut::<4>().0[at] = cast(u64x2_shuffle::<1, 3>(upper, lower));
            }
        }
    }

    #[inline(always)]
    fn transpose(vectors: &mut [Self]) {
        let (a, b) = (vectors[0].0, vectors[1].0);
        (vectors[0].0, vectors[1].0) = (u64x2_shuffle::<0, 2>(a, b), u64x2_shuffle::<1, 3>(a, b));
    }

    #[inline(always)]
    fn previous_lane(self) -> Self {
        Self(u64x2_shuffle::<1, 0>(self.0, self.0))
    }

    #[inline(always)]
    fn next_lane(self) -> Self {
        self.previous_lane()
    }

    #[inline(always)]
    fn west(self) -> Self {
        Self(u64x2_shl(self.0, 1))
    }

    #[inline(always)]
    fn east(self) -> Self {
        Self(u64x2_shr(self.0, 1))
    }

    #[inline(always)]
    fn between(self, west: Self, east: Self) -> Self {
        let width = STRIP_WIDTH as u32;
        self | Self(u64x2_shr(west.0, width)) | Self(u64x2_shl(east.0, width))
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(v128_andnot(self.0, other.0))
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        v128_any_true((self & other).0)
    }
}

impl ByteLanes for Simd {
    #[inline(always)]
    fn shifted(self, bits: i32) -> Self {
        Self(match bits {
            0.. => u64x2_shl(self.0, bits.unsigned_abs()),
            _ => u64x2_shr(self.0, bits.unsigned_abs()),
        })
    }

    #[inline(always)]
    fn look_up(self, indices: Self) -> Self {
        Self(u8x16_swizzle(self.0, indices.0))
    }

    #[inline(always)]
    fn pick(self, if_clear: Self, if_set: Self) -> Self {
        let mask = i8x16_lt(self.0, i8x16_splat(0));
        Self(v128_bitselect(if_set.0, if_clear.0, mask))
    }

    #[inline(always)]
    fn push(self, a: Self, b: Self) -> Self {
        Self(u8x16_avgr(self.0, u8x16_eq((a & b).0, u8x16_splat(0))))
    }
}

/// The four rows from `4 * at` on, of two leaves side by side.
#[inline(always)]
fn joined(west: &Leaf, east: &Leaf, at: usize) -> [Simd; 2] {
    let west = cast(west.0.as_chunks::<4>().0[at]);
    let east = cast(east.0.as_chunks::<4>().0[at]);
    [
        Simd(u32x4_shuffle::<0, 4, 1, 5>(west, east)),
        Simd(u32x4_shuffle::<2, 6, 3, 7>(west, east)),
    ]
}

impl ByteSet for Simd {
    #[inline(always)]
    fn look_up(table: &[u8; 64], high: &Chunk<u8>, low: &Chunk<u8>) -> Chunk<u8> {
        let [table, high, low]: [[v128; 4]; 3] = [cast(*table), cast(*high), cast(*low)];
        let bits = u64x2_splat(0x8040_2010_0804_0201);
        let quarter = |at: usize| {
            // A swizzle gives 0 for an index beyond its 16 bytes.
            let part = |part: usize| {
                u8x16_swizzle(
                    table[part],
                    u8x16_sub(high[at], u8x16_splat(16 * part as u8)),
                )
            };
            let byte = v128_or(v128_or(part(0), part(1)), v128_or(part(2), part(3)));
            v128_and(byte, u8x16_swizzle(bits, low[at]))
        };
        cast([quarter(0), quarter(1), quarter(2), quarter(3)])
    }
}
