//! The kernel's vectors in NEON.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::arch::asm;

use bytemuck::{must_cast as cast, must_cast_ref as cast_ref};

use super::Job;
use super::canvas::{ByteSet, Chunk};
use super::families::by_bytes;
use super::forms::{AnyRule, Compiled, Form, InstructionSet, Task, by_circuits};
use super::lanes::Lanes;
use super::logic::Vectorise;
use super::phases::{ByteLanes, Phases};
use super::rows::Squares;
use super::shuffle::{self, Shuffles};
use super::strips::{STRIP_WIDTH, Strips};
use crate::leaf::{Leaf, Square};
use crate::rule::TruthTable;

/// Evaluates what needs NEON, and nothing else.
macro_rules! simd {
    ($body:expr) => {
        // SAFETY: the type of this file is private, and is used only by the form, which is
        // available only where the whole program is compiled for NEON.
        unsafe { $body }
    };
}

/// `bsl(mask, if_set, if_clear)` or `bit(if_clear, if_set, mask)`, which overwrite their first operand.
/// The compiler takes their intrinsic apart into three gates, and seldom puts it back together.
macro_rules! select {
    ($name:ident($first:expr, $second:expr, $third:expr)) => {{
        let [Neon(mut first), Neon(second), Neon(third)] = [$first, $second, $third];
        simd!(asm!(
            concat!(stringify!($name), " {:v}.16b, {:v}.16b, {:v}.16b"),
            inout(vreg) first,
            in(vreg) second,
            in(vreg) third,
            options(pure, nomem, nostack, preserves_flags)
        ));
        Neon(first)
    }};
}

pub(super) const NEON: Form = Form {
    name: "neon",
    is_available: || cfg!(all(target_feature = "neon", target_endian = "little")),
    lanes: Neon::COUNT,
    life_cost: 10.0,
    most_amendments: 16,
    squares: by_circuits::<Neon, Squares>,
    strips: by_circuits::<Neon, Strips>,
    any_rule: AnyRule {
        lanes: Neon::COUNT,
        cost: [60.0; 2],
        squares: |tables| shuffle::compile(tables, run_shuffles, by_phases::<Squares>(tables)),
        strips: by_phases::<Strips>,
    },
    compile_bytes: by_bytes::<Neon>,
};

fn by_phases<T: Task>(tables: &[TruthTable; 2]) -> Compiled<T> {
    let logic = tables.each_ref().map(Phases::new);
    Box::new(move |work| T::run::<Neon, { 64 / Neon::COUNT + 2 }>(work, &mut { logic }))
}

fn run_shuffles(job: Job<'_>, rules: &[Shuffles; 2]) {
    simd!(shuffle::advance(rules, job));
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
struct Neon(uint64x2_t);

bit_operators!(
    Neon,
    |a, b| simd!(vandq_u64(a, b)),
    simd!(vorrq_u64(a, b)),
    simd!(veorq_u64(a, b))
);

impl InstructionSet for Neon {
    #[inline(never)]
    fn run<T: Task, R: Vectorise>(work: T::Work<'_>, first: R, second: R) {
        let logic = &mut [first.vectorise(), second.vectorise()];
        T::run::<Self, { 64 / Self::COUNT + 2 }>(work, logic);
    }
}

impl ByteLanes for Neon {
    #[inline(always)]
    fn shifted(self, bits: i32) -> Self {
        Self(simd!(vshlq_u64(self.0, vdupq_n_s64(bits.into()))))
    }

    #[inline(always)]
    fn look_up(self, indices: Self) -> Self {
        cast(simd!(vqtbl1q_u8(cast(self), cast(indices))))
    }

    #[inline(always)]
    fn pick(self, if_clear: Self, if_set: Self) -> Self {
        cast::<_, Self>(simd!(vcltzq_s8(cast(self)))).select(if_clear, if_set)
    }

    #[inline(always)]
    fn push(self, a: Self, b: Self) -> Self {
        cast(simd!(vsriq_n_u8::<1>(vceqzq_u8(cast(a & b)), cast(self))))
    }
}

impl Lanes for Neon {
    const COUNT: usize = 2;
    const HOLDS_FOUR_ROWS: bool = true;

    #[inline(always)]
    fn splat(row: u64) -> Self {
        Self(simd!(vdupq_n_u64(row)))
    }

    #[inline(always)]
    fn load(west: &[u32], east: &[u32]) -> Self {
        let (west, east) = (
            cast([west[0], west[1], 0, 0]),
            cast([east[0], east[1], 0, 0]),
        );
        cast(simd!(vzip1q_u32(west, east)))
    }

    #[inline(always)]
    fn store_middle(self, rows: &mut [u32]) {
        rows[..2].copy_from_slice(&cast::<_, [u32; 2]>(simd!(vshrn_n_u64::<16>(self.0))));
    }

    #[inline(always)]
    fn load_squares(squares: &[Square<'_>], rows: &mut [Self; 64]) {
        let (first, last) = (squares[0], squares[squares.len() - 1]);
        for (half, rows) in rows.as_chunks_mut::<32>().0.iter_mut().enumerate() {
            let [a, b, c, d]: [&[[u32; 4]; 8]; 4] = [
                cast_ref(&first[2 * half].0),
                cast_ref(&first[2 * half + 1].0),
                cast_ref(&last[2 * half].0),
                cast_ref(&last[2 * half + 1].0),
            ];
            for (at, four) in rows.as_chunks_mut::<4>().0.iter_mut().enumerate() {
                // SAFETY: there is NEON, as for `simd!`, and four rows are 16 words.
                unsafe { vst4q_u32(four.as_mut_ptr().cast(), cast([a[at], b[at], c[at], d[at]])) };
            }
        }
    }

    #[inline(always)]
    fn store_middles(rows: &mut [Self; 64], results: &mut [Leaf]) {
        for (at, four) in rows[16..48].as_chunks::<4>().0.iter().enumerate() {
            // SAFETY: there is NEON, as for `simd!`, and four rows are 16 words.
            let halves: [[uint32x4_t; 2]; 2] = cast(unsafe { vld4q_u32(four.as_ptr().cast()) });
            for ([west, east], result) in halves.into_iter().zip(&mut *results) {
                result.0.as_chunks_mut::<4>().0[at] =
                    cast(simd!(vsliq_n_u32::<16>(vshrq_n_u32::<16>(west), east)));
            }
        }
    }

    #[inline(always)]
    fn transpose(vectors: &mut [Self]) {
        let (a, b) = (vectors[0].0, vectors[1].0);
        (vectors[0].0, vectors[1].0) = simd!((vzip1q_u64(a, b), vzip2q_u64(a, b)));
    }

    #[inline(always)]
    fn previous_lane(self) -> Self {
        Self(simd!(vextq_u64::<1>(self.0, self.0)))
    }

    #[inline(always)]
    fn next_lane(self) -> Self {
        self.previous_lane()
    }

    #[inline(always)]
    fn west(self) -> Self {
        Self(simd!(vshlq_n_u64::<1>(self.0)))
    }

    #[inline(always)]
    fn east(self) -> Self {
        Self(simd!(vshrq_n_u64::<1>(self.0)))
    }

    #[inline(always)]
    fn between(self, west: Self, east: Self) -> Self {
        self | Self(simd!(vshrq_n_u64::<{ STRIP_WIDTH as i32 }>(west.0)))
            | Self(simd!(vshlq_n_u64::<{ STRIP_WIDTH as i32 }>(east.0)))
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(simd!(vbicq_u64(self.0, other.0)))
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        simd!(vmaxvq_u32(cast(self & other))) != 0
    }

    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> (Self, Self) {
        let odd = a ^ b;
        (odd ^ c, select!(bit(a, c, odd)))
    }

    #[inline(always)]
    fn select(self, if_clear: Self, if_set: Self) -> Self {
        Self(simd!(vbslq_u64(self.0, if_set.0, if_clear.0)))
    }

    /// Seven gates for both rows, and five for each. Every select overwrites what is needed no more.
    #[inline(always)]
    fn life_of_two(centres: [Self; 2], [above, a, b, below]: [(Self, Self); 4]) -> [Self; 2] {
        // Rounded up, `a + b` is up to three pairs.
        let (odd, rounded, unlike) = (a.0 ^ b.0, a.0 | b.0, a.1 ^ b.1);
        let (one_or_three, many) = (unlike ^ rounded, select!(bsl(unlike, rounded, b.1)));
        let not_one = Self(simd!(vornq_u64(many.0, one_or_three.0)));
        // Without the third row's lowest bit, the total is `far` unless it is zero, three or four.
        let next = |centre, lowest: Self, far| {
            let if_near = select!(bsl(odd ^ lowest, odd, centre));
            select!(bsl(far, lowest.and_not(odd | many), if_near))
        };
        [
            next(
                centres[0],
                above.0,
                select!(bsl(above.1, not_one, one_or_three)),
            ),
            next(
                centres[1],
                below.0,
                select!(bit(one_or_three, not_one, below.1)),
            ),
        ]
    }
}

impl ByteSet for Neon {
    #[inline(always)]
    fn look_up(table: &[u8; 64], high: &Chunk<u8>, low: &Chunk<u8>) -> Chunk<u8> {
        let (table, bits) = (cast(*table), cast([0x8040_2010_0804_0201_u64; 2]));
        let [high, low]: [[uint8x16_t; 4]; 2] = [cast(*high), cast(*low)];
        let quarter = |at: usize| {
            simd!(vandq_u8(
                vqtbl4q_u8(table, high[at]),
                vqtbl1q_u8(bits, low[at])
            ))
        };
        cast([quarter(0), quarter(1), quarter(2), quarter(3)])
    }
}
