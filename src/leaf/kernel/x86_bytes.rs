//! The canvas's vectors in AVX2 and AVX-512.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::must_cast as cast;

use super::canvas::{ByteSet, Chunk};
use super::x86::{has_avx2, has_byte_look_up};

/// The bits of a byte, as a table.
const BITS: i64 = 0x8040_2010_0804_0201_u64 as i64;

pub(super) struct Avx2Bytes;

impl ByteSet for Avx2Bytes {
    #[inline(always)]
    fn enter<F>(fixed: &F, work: impl FnOnce(&F)) {
        #[target_feature(enable = "avx2")]
        fn paint<F>(fixed: &F, work: impl FnOnce(&F)) {
            work(fixed);
        }
        assert!(has_avx2());
        // SAFETY: the processor has AVX2.
        unsafe { paint(fixed, work) }
    }

    #[inline(always)]
    fn look_up(table: &[u8; 64], high: &Chunk<u8>, low: &Chunk<u8>) -> Chunk<u8> {
        #[inline]
        #[target_feature(enable = "avx2")]
        fn half(table: [__m128i; 4], high: __m256i, low: __m256i) -> __m256i {
            let quarter =
                |at: usize| _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table[at]), high);
            let (bit_4, bit_5) = (_mm256_slli_epi16::<3>(high), _mm256_slli_epi16::<2>(high));
            let bytes = _mm256_blendv_epi8(
                _mm256_blendv_epi8(quarter(0), quarter(1), bit_4),
                _mm256_blendv_epi8(quarter(2), quarter(3), bit_4),
                bit_5,
            );
            _mm256_and_si256(bytes, _mm256_shuffle_epi8(_mm256_set1_epi64x(BITS), low))
        }
        let (table, [high, low]): (_, [[__m256i; 2]; 2]) =
            (cast(*table), [cast(*high), cast(*low)]);
        // SAFETY: only painters call this, under `enter`, which has made sure of AVX2.
        cast(unsafe { [half(table, high[0], low[0]), half(table, high[1], low[1])] })
    }
}

pub(super) struct Avx512Bytes;

impl ByteSet for Avx512Bytes {
    #[inline(always)]
    fn enter<F>(fixed: &F, work: impl FnOnce(&F)) {
        #[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
        fn paint<F>(fixed: &F, work: impl FnOnce(&F)) {
            work(fixed);
        }
        assert!(has_byte_look_up());
        // SAFETY: the processor has AVX-512F, BW and VBMI.
        unsafe { paint(fixed, work) }
    }

    #[inline(always)]
    fn look_up(table: &[u8; 64], high: &Chunk<u8>, low: &Chunk<u8>) -> Chunk<u8> {
        // SAFETY: only painters call this, under `enter`, which has made sure of these instructions.
        cast(unsafe {
            _mm512_and_si512(
                _mm512_permutexvar_epi8(cast(*high), cast(*table)),
                _mm512_shuffle_epi8(_mm512_set1_epi64(BITS), cast(*low)),
            )
        })
    }
}
