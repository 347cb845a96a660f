//! The kernel's vectors in AVX2 and AVX-512.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::Job;
use super::families::by_bytes;
use super::forms::{AnyRule, Compiled, Form, InstructionSet, Task, by_circuits};
use super::lanes::Lanes;
use super::logic::{Logic, Vectorise};
use super::phases::{ByteLanes, Phases};
use super::rows::Squares;
use super::shuffle::{self, Shuffles};
use super::strips::{CHUNK, STRIP_WIDTH, Strips};
use super::tally::{Tally, tally_in};
use super::x86_bytes::{Avx2Bytes, Avx512Bytes};
use crate::rule::{Amendment, TruthTable};

/// Evaluates what needs the instructions of its vectors, and nothing else.
macro_rules! simd {
    ($body:expr) => {
        // SAFETY: the types of this file are private, and are used only under `Task::run` as called
        // below, once the processor is known to have their instructions.
        unsafe { $body }
    };
}

/// With VBMI, which looks up bytes in a table of 64.
pub(super) const AVX512: Form = Form {
    name: "avx512",
    is_available: has_byte_look_up,
    most_amendments: 13,
    any_rule: AnyRule {
        lanes: Avx512::COUNT,
        cost: [10.0; 2],
        squares: |&tables| {
            let shuffles = (AVX2.any_rule.squares)(&tables);
            Box::new(move |job| match shuffle::is_sparse(&job) {
                true => shuffles(job),
                false => run_look_up::<Squares>(job, &tables),
            })
        },
        strips: |&tables| Box::new(move |passes| run_look_up::<Strips>(passes, &tables)),
    },
    compile_bytes: by_bytes::<Avx512Bytes>,
    ..AVX512F
};

/// Without VBMI, wide vectors help only with circuits.
pub(super) const AVX512F: Form = Form {
    name: "avx512f",
    is_available: has_avx512,
    lanes: Avx512::COUNT,
    life_cost: 2.4,
    most_amendments: 24,
    squares: by_circuits::<Avx512, Squares>,
    strips: by_circuits::<Avx512, Strips>,
    ..AVX2
};

pub(super) const AVX2: Form = Form {
    name: "avx2",
    is_available: has_avx2,
    lanes: Avx2::COUNT,
    life_cost: 6.5,
    most_amendments: 16,
    squares: by_circuits::<Avx2, Squares>,
    strips: by_circuits::<Avx2, Strips>,
    any_rule: AnyRule {
        lanes: Avx2::COUNT,
        cost: [30.0, 36.0],
        squares: |tables| shuffle::compile(tables, run_shuffles, by_phases::<Squares>(tables)),
        strips: by_phases::<Strips>,
    },
    compile_bytes: by_bytes::<Avx2Bytes>,
};

pub(super) fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2") && has_bit_operations()
}

fn has_avx512() -> bool {
    is_x86_feature_detected!("avx512f") && has_avx2()
}

/// These came with AVX2.
fn has_bit_operations() -> bool {
    is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
}

pub(super) fn has_byte_look_up() -> bool {
    has_avx512() && is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vbmi")
}

fn has_wide_count() -> bool {
    has_avx512() && is_x86_feature_detected!("avx512vpopcntdq")
}

/// See [`super::with_vectors`].
#[inline(always)]
pub(super) fn with_vectors<T>(work: impl FnOnce() -> T) -> T {
    #[target_feature(enable = "avx512f,avx512vpopcntdq,popcnt")]
    fn widest<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    #[target_feature(enable = "avx2,popcnt")]
    fn wide<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    if !(has_avx2() && is_x86_feature_detected!("popcnt")) {
        work()
    } else if has_wide_count() {
        // SAFETY: the processor has POPCNT, AVX-512F and VPOPCNTDQ.
        unsafe { widest(work) }
    } else {
        // SAFETY: the processor has POPCNT and AVX2.
        unsafe { wide(work) }
    }
}

/// See [`super::tally()`]. `None` without AVX2.
#[inline]
pub(super) fn tally(chunks: &[[u64; CHUNK]], cells: u64) -> Option<Tally> {
    #[target_feature(enable = "avx512f,avx512vpopcntdq")]
    fn widest(chunks: &[[u64; CHUNK]], cells: u64) -> Tally {
        tally_in(
            chunks,
            cells,
            |Avx512(counts), Avx512(rows)| {
                Avx512(_mm512_add_epi64(counts, _mm512_popcnt_epi64(rows)))
            },
            |Avx512(rows)| _mm512_test_epi64_mask(rows, rows).into(),
        )
    }
    #[target_feature(enable = "avx2")]
    fn wide(chunks: &[[u64; CHUNK]], cells: u64) -> Tally {
        let table = bytemuck::cast([[0_u8, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]; 2]);
        let count =
            |nibbles| _mm256_shuffle_epi8(table, _mm256_and_si256(nibbles, _mm256_set1_epi8(15)));
        tally_in(
            chunks,
            cells,
            |Avx2(counts), Avx2(rows)| {
                let bytes = _mm256_add_epi8(count(rows), count(_mm256_srli_epi64::<4>(rows)));
                Avx2(_mm256_add_epi64(
                    counts,
                    _mm256_sad_epu8(bytes, _mm256_setzero_si256()),
                ))
            },
            |Avx2(rows)| {
                let is_empty = _mm256_cmpeq_epi64(rows, _mm256_setzero_si256());
                _mm256_movemask_pd(_mm256_castsi256_pd(is_empty)) as u32 ^ 0b1111
            },
        )
    }
    match has_wide_count() {
        // SAFETY: the processor has AVX-512F and VPOPCNTDQ.
        true => Some(unsafe { widest(chunks, cells) }),
        // SAFETY: the processor has AVX2.
        false => has_avx2().then(|| unsafe { wide(chunks, cells) }),
    }
}

impl InstructionSet for Avx2 {
    fn run<T: Task, R: Vectorise>(work: T::Work<'_>, first: R, second: R) {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        fn run<T: Task, R: Vectorise>(work: T::Work<'_>, first: R, second: R) {
            let logic = &mut [first.vectorise(), second.vectorise()];
            T::run::<Avx2, { 64 / Avx2::COUNT + 2 }>(work, logic);
        }
        assert!(has_avx2());
        // SAFETY: the processor has AVX2, BMI1 and BMI2.
        unsafe { run::<T, R>(work, first, second) }
    }
}

impl InstructionSet for Avx512 {
    fn run<T: Task, R: Vectorise>(work: T::Work<'_>, first: R, second: R) {
        #[target_feature(enable = "avx512f,bmi1,bmi2")]
        fn run<T: Task, R: Vectorise>(work: T::Work<'_>, first: R, second: R) {
            let logic = &mut [first.vectorise(), second.vectorise()];
            T::run::<Avx512, { 64 / Avx512::COUNT + 2 }>(work, logic);
        }
        assert!(has_avx512());
        // SAFETY: the processor has AVX-512F, BMI1 and BMI2.
        unsafe { run::<T, R>(work, first, second) }
    }
}

fn run_look_up<T: Task>(work: T::Work<'_>, tables: &[TruthTable; 2]) {
    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
    fn run<T: Task>(work: T::Work<'_>, tables: &[TruthTable; 2]) {
        let logic = &mut tables.map(|table| LookUp(bytemuck::cast(table)));
        T::run::<Avx512, { 64 / Avx512::COUNT + 2 }>(work, logic);
    }
    assert!(has_byte_look_up());
    // SAFETY: the processor has AVX-512F, BW and VBMI.
    unsafe { run::<T>(work, tables) }
}

fn by_phases<T: Task>(tables: &[TruthTable; 2]) -> Compiled<T> {
    #[target_feature(enable = "avx2,bmi1,bmi2")]
    fn run<T: Task>(work: T::Work<'_>, mut logic: [Phases<Avx2>; 2]) {
        T::run::<Avx2, { 64 / Avx2::COUNT + 2 }>(work, &mut logic);
    }
    assert!(has_avx2());
    let logic = tables.each_ref().map(Phases::new);
    // SAFETY: the processor has AVX2, BMI1 and BMI2.
    Box::new(move |work| unsafe { run::<T>(work, logic) })
}

fn run_shuffles(job: Job<'_>, rules: &[Shuffles; 2]) {
    assert!(has_avx2());
    // SAFETY: the processor has AVX2, BMI1, BMI2 and LZCNT.
    unsafe { shuffle::advance(rules, job) }
}

#[inline(always)]
fn read<V: bytemuck::Pod>(rows: &[u32]) -> V {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&rows[..size_of::<V>() / 4]))
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
struct Avx2(__m256i);

bit_operators!(
    Avx2,
    |a, b| simd!(_mm256_and_si256(a, b)),
    simd!(_mm256_or_si256(a, b)),
    simd!(_mm256_xor_si256(a, b))
);

impl Lanes for Avx2 {
    const COUNT: usize = 4;

    #[inline(always)]
    fn splat(row: u64) -> Self {
        Self(simd!(_mm256_set1_epi64x(row as i64)))
    }

    #[inline(always)]
    fn load(west: &[u32], east: &[u32]) -> Self {
        let east = Self(simd!(_mm256_slli_epi64::<32>(_mm256_cvtepu32_epi64(read(
            east
        )))));
        east | Self(simd!(_mm256_cvtepu32_epi64(read(west))))
    }

    #[inline(always)]
    fn store_middle(self, rows: &mut [u32]) {
        let packed: [u32; 8] = bytemuck::cast(simd!(_mm256_permutevar8x32_epi32(
            _mm256_srli_epi64::<16>(self.0),
            _mm256_setr_epi32(0, 2, 4, 6, 0, 2, 4, 6)
        )));
        rows[..4].copy_from_slice(&packed[..4]);
    }

    #[inline(always)]
    fn transpose(vectors: &mut [Self]) {
        let (a, b, c, d) = (vectors[0].0, vectors[1].0, vectors[2].0, vectors[3].0);
        let even = simd!((_mm256_unpacklo_epi64(a, b), _mm256_unpacklo_epi64(c, d)));
        let odd = simd!((_mm256_unpackhi_epi64(a, b), _mm256_unpackhi_epi64(c, d)));
        for (lane, (first, second)) in [even, odd].into_iter().enumerate() {
            vectors[lane].0 = simd!(_mm256_permute2x128_si256::<0x20>(first, second));
            vectors[lane + 2].0 = simd!(_mm256_permute2x128_si256::<0x31>(first, second));
        }
    }

    #[inline(always)]
    fn previous_lane(self) -> Self {
        Self(simd!(_mm256_permute4x64_epi64::<0b10_01_00_11>(self.0)))
    }

    #[inline(always)]
    fn next_lane(self) -> Self {
        Self(simd!(_mm256_permute4x64_epi64::<0b00_11_10_01>(self.0)))
    }

    #[inline(always)]
    fn west(self) -> Self {
        Self(simd!(_mm256_slli_epi64::<1>(self.0)))
    }

    #[inline(always)]
    fn east(self) -> Self {
        Self(simd!(_mm256_srli_epi64::<1>(self.0)))
    }

    #[inline(always)]
    fn between(self, west: Self, east: Self) -> Self {
        self | Self(simd!(_mm256_srli_epi64::<{ STRIP_WIDTH as i32 }>(west.0)))
            | Self(simd!(_mm256_slli_epi64::<{ STRIP_WIDTH as i32 }>(east.0)))
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(simd!(_mm256_andnot_si256(other.0, self.0)))
    }

    fn amend(amendment: Amendment, old: &[Self], new: &mut [Self]) {
        #[target_feature(enable = "avx2")]
        #[inline(never)]
        fn amend(amendment: Amendment, old: &[Avx2], new: &mut [Avx2]) {
            super::amended::amend(amendment, old, new);
        }
        simd!(amend(amendment, old, new));
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        simd!(_mm256_testz_si256(self.0, other.0)) == 0
    }
}

impl ByteLanes for Avx2 {
    #[inline(always)]
    fn shifted(self, bits: i32) -> Self {
        Self(simd!(match bits {
            0.. => _mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits)),
            _ => _mm256_srl_epi64(self.0, _mm_cvtsi32_si128(-bits)),
        }))
    }

    #[inline(always)]
    fn look_up(self, indices: Self) -> Self {
        Self(simd!(_mm256_shuffle_epi8(self.0, indices.0)))
    }

    #[inline(always)]
    fn pick(self, if_clear: Self, if_set: Self) -> Self {
        Self(simd!(_mm256_blendv_epi8(if_clear.0, if_set.0, self.0)))
    }

    #[inline(always)]
    fn push(self, a: Self, b: Self) -> Self {
        let are_apart = simd!(_mm256_cmpeq_epi8((a & b).0, _mm256_setzero_si256()));
        Self(simd!(_mm256_avg_epu8(self.0, are_apart)))
    }
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
struct Avx512(__m512i);

bit_operators!(
    Avx512,
    |a, b| simd!(_mm512_and_si512(a, b)),
    simd!(_mm512_or_si512(a, b)),
    simd!(_mm512_xor_si512(a, b))
);

impl Avx512 {
    /// Bit `4a + 2b + c` of `TABLE` is the output for inputs `a`, `b` and `c`.
    #[inline(always)]
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        Self(simd!(_mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0)))
    }
}

impl Lanes for Avx512 {
    const COUNT: usize = 8;

    #[inline(always)]
    fn splat(row: u64) -> Self {
        Self(simd!(_mm512_set1_epi64(row as i64)))
    }

    #[inline(always)]
    fn load(west: &[u32], east: &[u32]) -> Self {
        Self(simd!(_mm512_permutex2var_epi32(
            _mm512_castsi256_si512(read(west)),
            _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23),
            _mm512_castsi256_si512(read(east)),
        )))
    }

    #[inline(always)]
    fn store_middle(self, rows: &mut [u32]) {
        let packed: [u32; 8] = bytemuck::cast(simd!(_mm512_cvtepi64_epi32(
            _mm512_srli_epi64::<16>(self.0)
        )));
        rows[..8].copy_from_slice(&packed);
    }

    #[inline(always)]
    fn transpose(vectors: &mut [Self]) {
        for first in [0, 2, 4, 6] {
            let (a, b) = (vectors[first].0, vectors[first + 1].0);
            vectors[first].0 = simd!(_mm512_unpacklo_epi64(a, b));
            vectors[first + 1].0 = simd!(_mm512_unpackhi_epi64(a, b));
        }
        for (first, second) in [
            (0, 2),
            (1, 3),
            (4, 6),
            (5, 7),
            (0, 4),
            (1, 5),
            (2, 6),
            (3, 7),
        ] {
            let (a, b) = (vectors[first].0, vectors[second].0);
            vectors[first].0 = simd!(_mm512_shuffle_i64x2::<0b10_00_10_00>(a, b));
            vectors[second].0 = simd!(_mm512_shuffle_i64x2::<0b11_01_11_01>(a, b));
        }
    }

    #[inline(always)]
    fn previous_lane(self) -> Self {
        Self(simd!(_mm512_alignr_epi64::<7>(self.0, self.0)))
    }

    #[inline(always)]
    fn next_lane(self) -> Self {
        Self(simd!(_mm512_alignr_epi64::<1>(self.0, self.0)))
    }

    #[inline(always)]
    fn west(self) -> Self {
        Self(simd!(_mm512_slli_epi64::<1>(self.0)))
    }

    #[inline(always)]
    fn east(self) -> Self {
        Self(simd!(_mm512_srli_epi64::<1>(self.0)))
    }

    #[inline(always)]
    fn between(self, west: Self, east: Self) -> Self {
        self | Self(simd!(_mm512_srli_epi64::<{ STRIP_WIDTH as u32 }>(west.0)))
            | Self(simd!(_mm512_slli_epi64::<{ STRIP_WIDTH as u32 }>(east.0)))
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(simd!(_mm512_andnot_si512(other.0, self.0)))
    }

    fn amend(amendment: Amendment, old: &[Self], new: &mut [Self]) {
        #[target_feature(enable = "avx512f")]
        #[inline(never)]
        fn amend(amendment: Amendment, old: &[Avx512], new: &mut [Avx512]) {
            super::amended::amend(amendment, old, new);
        }
        simd!(amend(amendment, old, new));
    }

    #[inline(always)]
    fn meets(self, other: Self) -> bool {
        simd!(_mm512_test_epi64_mask(self.0, other.0)) != 0
    }

    #[inline(always)]
    fn add(a: Self, b: Self, c: Self) -> (Self, Self) {
        (Self::gate::<0x96>(a, b, c), Self::gate::<0xe8>(a, b, c))
    }

    #[inline(always)]
    fn select(self, if_clear: Self, if_set: Self) -> Self {
        Self::gate::<0xca>(self, if_set, if_clear)
    }

    /// An exhaustive search finds these three gates, and no way to do it in two.
    #[inline(always)]
    fn life(centre: Self, rows: [(Self, Self); 3]) -> Self {
        let [ones, twos] = Self::total(rows);
        let exactly_one = Self::gate::<0x16>(twos.1, ones.1, ones.0);
        let wrong_total = Self::gate::<0x9e>(exactly_one, twos.1, twos.0);
        Self::gate::<0x0e>(wrong_total, centre, ones.0)
    }
}

/// Any rule at all, as its whole truth table in one register.
///
/// A row is spread over 64 bytes. The two rows above a cell's lowest neighbours pick a byte of the
/// table, and those neighbours pick a bit of it.
struct LookUp(__m512i);

impl LookUp {
    /// For each column, the eight cells of a row from `west` columns to the west of it.
    const fn spread(west: u8) -> [u8; 64] {
        let (mut starts, mut column) = ([0; 64], 0);
        while column < 64 {
            starts[column] = (column as u8).wrapping_sub(west);
            column += 1;
        }
        starts
    }

    /// For three cells with the westmost lowest, their place in the table's order: westmost highest.
    const MIRRORED: [u8; 8] = [0, 4, 2, 6, 1, 5, 3, 7];
}

impl Logic<Avx512> for LookUp {
    #[inline(always)]
    fn generation(&mut self, rows: &mut [Avx512]) {
        let rows: &mut [[u64; 8]] = bytemuck::cast_slice_mut(rows);
        let (low, high): (__m512i, __m512i) = (
            bytemuck::cast(const { Self::spread(1) }),
            bytemuck::cast(const { Self::spread(4) }),
        );
        let (order, bits): (__m512i, __m512i) = const {
            let (mut order, mut bits, mut at) = ([0_u8; 64], [0_u8; 64], 0);
            while at < 64 {
                order[at] = Self::MIRRORED[at % 8] << 3 | Self::MIRRORED[at / 8];
                bits[at] = 1 << Self::MIRRORED[at % 8];
                at += 1;
            }
            (bytemuck::must_cast(order), bytemuck::must_cast(bits))
        };
        let (table, three) = simd!((
            _mm512_permutexvar_epi8(order, self.0),
            Avx512(_mm512_set1_epi8(7))
        ));
        let (mut above, mut middle) = ([three; 8], [three; 8]);
        for lane in 0..8 {
            above[lane].0 = simd!(_mm512_multishift_epi64_epi8(
                low,
                Avx512::splat(rows[0][lane]).0
            ));
            middle[lane].0 = simd!(_mm512_multishift_epi64_epi8(
                low,
                Avx512::splat(rows[1][lane]).0
            ));
        }
        for y in 1..rows.len() - 1 {
            for lane in 0..8 {
                let raised = simd!(_mm512_multishift_epi64_epi8(
                    high,
                    Avx512::splat(rows[y][lane]).0
                ));
                let below = simd!(_mm512_multishift_epi64_epi8(
                    low,
                    Avx512::splat(rows[y + 1][lane]).0
                ));
                let byte = simd!(_mm512_permutexvar_epi8(
                    three.select(Avx512(raised), above[lane]).0,
                    table
                ));
                rows[y][lane] = simd!(_mm512_test_epi8_mask(
                    byte,
                    _mm512_permutexvar_epi8(below, bits)
                ));
                (above[lane], middle[lane]) = (middle[lane], Avx512(below));
            }
        }
    }
}
