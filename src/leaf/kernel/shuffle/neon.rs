//! Thirty-two bytes in two NEON registers, with the functions of `avx2.rs`.

use std::arch::aarch64::*;

use bytemuck::must_cast as cast;

pub type Bytes = [uint8x16_t; 2];

const BITS: uint8x16_t = cast([0x8040_2010_0804_0201_u64; 2]);

#[inline]
#[target_feature(enable = "neon")]
pub fn look_up(table: Bytes, index: Bytes) -> Bytes {
    [
        vqtbl1q_u8(table[0], index[0]),
        vqtbl1q_u8(table[0], index[1]),
    ]
}

#[inline]
#[target_feature(enable = "neon")]
pub fn sub(a: Bytes, b: Bytes) -> Bytes {
    [vsubq_u8(a[0], b[0]), vsubq_u8(a[1], b[1])]
}

#[inline]
#[target_feature(enable = "neon")]
pub fn or(a: Bytes, b: Bytes) -> Bytes {
    [vorrq_u8(a[0], b[0]), vorrq_u8(a[1], b[1])]
}

#[inline]
#[target_feature(enable = "neon")]
pub fn xor(a: Bytes, b: Bytes) -> Bytes {
    [veorq_u8(a[0], b[0]), veorq_u8(a[1], b[1])]
}

#[inline]
#[target_feature(enable = "neon")]
pub fn blend(if_clear: Bytes, if_set: Bytes, mask: Bytes) -> Bytes {
    [
        vbslq_u8(mask[0], if_set[0], if_clear[0]),
        vbslq_u8(mask[1], if_set[1], if_clear[1]),
    ]
}

#[inline]
#[target_feature(enable = "neon")]
pub fn are_apart(a: Bytes, b: Bytes) -> Bytes {
    [
        vceqzq_u8(vandq_u8(a[0], b[0])),
        vceqzq_u8(vandq_u8(a[1], b[1])),
    ]
}

#[inline]
#[target_feature(enable = "neon")]
pub fn pack(masks: Bytes) -> u32 {
    let pairs = vpaddq_u8(vandq_u8(masks[0], BITS), vandq_u8(masks[1], BITS));
    let fours = vpaddq_u8(pairs, pairs);
    vgetq_lane_u32::<0>(cast(vpaddq_u8(fours, fours)))
}

#[inline]
#[target_feature(enable = "neon")]
pub fn unpack(row: u32) -> Bytes {
    let bytes: Bytes = cast::<[u8; 32], _>(std::array::from_fn(|at| at as u8 / 8));
    let spread = look_up(cast([row; 8]), bytes);
    [vtstq_u8(spread[0], BITS), vtstq_u8(spread[1], BITS)]
}
