//! The base case of HashLife: the middle of a small square, some generations later.

mod amended;
mod boxed;
mod canvas;
mod decaying;
mod families;
mod forms;
#[macro_use]
mod lanes;
mod logic;
#[cfg(target_arch = "aarch64")]
mod neon;
mod ranged;
mod rows;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod shuffle;
#[cfg(target_feature = "simd128")]
mod simd128;
mod staged;
mod strips;
mod sums;
mod tracked;
#[cfg(target_arch = "x86_64")]
mod x86;
#[cfg(target_arch = "x86_64")]
mod x86_bytes;

use super::{Layout, Leaf, Square};
pub(crate) use strips::FieldKernel;

/// What the recursion has to know of a kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Geometry {
    pub layout: Layout,
    /// The level of the squares that it takes: above a leaf's, and four times the range wide.
    pub base_level: u32,
    /// How many cells away a cell can have an effect in one generation.
    pub range: u32,
}

impl Geometry {
    /// The lowest level whose squares determine their middles for 2^`log2` generations.
    pub fn level_for(self, log2: u32) -> u32 {
        log2 + 2 + self.range.next_power_of_two().ilog2()
    }

    /// The most generations that the kernel does at once, which is a power of two.
    pub fn base_generations(self) -> u32 {
        1 << (self.base_level - self.level_for(0))
    }

    /// How many fours of leaves make a square of the base level.
    #[inline(always)]
    pub fn fours(self) -> usize {
        1 << (2 * (self.base_level - self.layout.level() - 1))
    }
}

/// The work for one call of a kernel.
pub(crate) struct Job<'a> {
    /// From 1 to the kernel's most.
    pub generations: usize,
    /// The leaves of the squares, in fours. Where a square has more than four, they are in Z order.
    pub squares: &'a [Square<'a>],
    /// In the same order, any cells that stay dead whatever the rule says. Under a rule that
    /// brings empty space to life, all the others.
    pub walls: Option<&'a [Square<'a>]>,
    /// The leaves of the squares' middles, likewise: one for each four.
    pub results: &'a mut [Leaf],
}

/// A rule, compiled for this processor.
pub(crate) struct Kernel(Box<dyn Fn(Job<'_>) + Send + Sync>);

impl Kernel {
    pub fn new(advance: impl Fn(Job<'_>) + Send + Sync + 'static) -> Self {
        Self(Box::new(advance))
    }

    #[inline]
    pub fn advance(&self, job: Job<'_>) {
        debug_assert!(job.generations > 0 && job.squares.len() == job.results.len());
        (self.0)(job);
    }
}
