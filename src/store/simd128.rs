//! Hashes and compares leaves in WebAssembly's SIMD.
//!
//! A module is built for size, and then loops are not unrolled. So there are none here.

use std::arch::wasm32::*;

use bytemuck::must_cast_ref as cast;

use crate::leaf::Leaf;

/// Two sums of products of seeded words. This is the hash NH, of Black, Halevi, Krawczyk, Krovetz and
/// Rogaway: two leaves agree in it for at most one seed in 2^32.
#[inline(always)]
pub(super) fn condense(leaf: &Leaf, seed: &[[u64; 2]; 8]) -> [u64; 2] {
    let words: &[v128; 8] = cast(leaf);
    let seeded = |at: usize| u32x4_add(words[at], u64x2(seed[at][0], seed[at][1]));
    macro_rules! products {
        ($at:literal) => {{
            let (a, b) = (seeded($at), seeded($at + 1));
            u64x2_add(u64x2_extmul_low_u32x4(a, b), u64x2_extmul_high_u32x4(a, b))
        }};
    }
    let north = u64x2_add(products!(0), products!(2));
    let south = u64x2_add(products!(4), products!(6));
    bytemuck::must_cast(u64x2_add(north, south))
}

#[inline(always)]
pub(super) fn equals(a: &Leaf, b: &Leaf) -> bool {
    let (a, b): (&[v128; 8], &[v128; 8]) = (cast(a), cast(b));
    let differing = |at: usize| v128_or(v128_xor(a[at], b[at]), v128_xor(a[at + 1], b[at + 1]));
    let north = v128_or(differing(0), differing(2));
    let south = v128_or(differing(4), differing(6));
    !v128_any_true(v128_or(north, south))
}
