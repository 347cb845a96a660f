//! Thirty-two bytes in AVX2. A mask is a byte of all ones or all zeros.

use std::arch::x86_64::*;

pub type Bytes = __m256i;

/// Each index is below 16.
#[inline]
#[target_feature(enable = "avx2")]
pub fn look_up(table: Bytes, index: Bytes) -> Bytes {
    _mm256_shuffle_epi8(table, index)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn sub(a: Bytes, b: Bytes) -> Bytes {
    _mm256_sub_epi8(a, b)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn or(a: Bytes, b: Bytes) -> Bytes {
    _mm256_or_si256(a, b)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn xor(a: Bytes, b: Bytes) -> Bytes {
    _mm256_xor_si256(a, b)
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn blend(if_clear: Bytes, if_set: Bytes, mask: Bytes) -> Bytes {
    _mm256_blendv_epi8(if_clear, if_set, mask)
}

/// A mask for the bytes that have no bit in common.
#[inline]
#[target_feature(enable = "avx2")]
pub fn are_apart(a: Bytes, b: Bytes) -> Bytes {
    _mm256_cmpeq_epi8(_mm256_and_si256(a, b), _mm256_setzero_si256())
}

/// A bit for each mask, the first lowest.
#[inline]
#[target_feature(enable = "avx2")]
pub fn pack(masks: Bytes) -> u32 {
    _mm256_movemask_epi8(masks) as u32
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn unpack(row: u32) -> Bytes {
    let bytes = bytemuck::cast::<[u8; 32], _>(std::array::from_fn(|at| at as u8 / 8));
    let bits = super::look_up_table(|at| 1 << (at % 8));
    let spread = _mm256_shuffle_epi8(_mm256_set1_epi32(row as i32), bytes);
    _mm256_cmpeq_epi8(_mm256_and_si256(spread, bits), bits)
}
