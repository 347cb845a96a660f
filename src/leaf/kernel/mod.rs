//! Cells some generations later, by brute force: the middle of a small square for the base case of
//! HashLife, and strips and canvases for direct steps.

mod amended;
mod canvas;
mod cost;
mod decaying;
mod families;
mod forms;
#[cfg(not(target_feature = "simd128"))]
mod gates;
#[macro_use]
mod lanes;
mod lattice;
mod logic;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(any(
    target_arch = "x86_64",
    target_arch = "aarch64",
    target_feature = "simd128"
))]
mod phases;
mod range;
mod rows;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod shuffle;
#[cfg(target_feature = "simd128")]
mod simd128;
pub(crate) mod spans;
mod staged;
pub(crate) mod strips;
mod tally;
mod tracked;
#[cfg(target_arch = "x86_64")]
mod x86;
#[cfg(target_arch = "x86_64")]
mod x86_bytes;

use std::sync::OnceLock;

use super::{Layout, Leaf, Square};
use crate::rule::{Transition, TruthTable};
pub(crate) use canvas::{CHUNK, CanvasKernel, Canvases, Cone, room_around};
pub(crate) use cost::KernelCost;
use forms::{Compiled, chosen};
pub(crate) use lattice::Round;
pub(crate) use range::{RangeKernel, Totals};
use rows::Squares;
use strips::StripKernel;
pub(crate) use tally::{Tally, tally};

/// What the recursion has to know of a kernel, or of a [lattice](Self::on_lattice) of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Geometry {
    pub layout: Layout,
    /// The level of the squares that it takes: above a leaf's, and four times the range wide.
    pub base_level: u32,
    /// How many cells away a cell can have an effect in one generation.
    pub range: u32,
    /// How many of a leaf's rows and columns are in use. For a kernel itself, that is all.
    pub leaf_side: u32,
    /// The most generations that the base does at once. For a kernel itself, a power of two.
    pub base_generations: u32,
    /// How many of those are a first round, if the base takes two.
    pub first_round: u32,
}

impl Geometry {
    const fn new(layout: Layout, base_level: u32, range: u32) -> Self {
        Self {
            layout,
            base_level,
            range,
            leaf_side: 1 << layout.level(),
            base_generations: (1 << (base_level - 2)) / range.next_power_of_two(),
            first_round: 0,
        }
    }

    /// The lowest level whose squares determine their middles for 2^`log2` generations.
    pub fn level_for(self, log2: u32) -> u32 {
        log2 + 2 + self.range.next_power_of_two().ilog2()
    }

    /// What a thread takes in the kernel, if that is more than a few pages: three canvases, and the
    /// totals of a longer range.
    pub fn kernel_bytes(self) -> usize {
        match self.base_level {
            ..8 => 0,
            level => 7 << (2 * level),
        }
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
    /// So many rows and columns at each edge of a result are not wanted, and may hold anything.
    pub rim: usize,
    /// The leaves of the squares, in fours. Where a square has more than four, they are in Z order.
    pub squares: &'a [Square<'a>],
    /// In the same order, any cells that stay dead whatever the rule says. Under a rule that
    /// brings empty space to life, all the others.
    pub walls: Option<&'a [Square<'a>]>,
    /// The leaves of the squares' middles, likewise: one for each four.
    pub results: &'a mut [Leaf],
}

/// A rule, compiled for this processor.
pub(crate) struct Kernel {
    family: Family,
    pub geometry: Geometry,
}

enum Family {
    TwoStates {
        squares: Compiled<Squares>,
        tables: [TruthTable; 2],
        strips: OnceLock<StripKernel>,
    },
    Other(CanvasKernel),
}

/// A rule, compiled for cells that are stepped in place.
#[derive(Clone)]
pub(crate) enum DirectKernel {
    Strips(StripKernel),
    Canvas(CanvasKernel),
}

impl Kernel {
    pub const TWO_STATES: Geometry = Geometry::new(Layout::Bits, 6, 1);

    pub fn of(transition: &Transition) -> Self {
        let family = match *transition {
            Transition::TwoStates(tables) => Family::TwoStates {
                squares: chosen().compile(&tables),
                tables,
                strips: OnceLock::new(),
            },
            _ => Family::Other((chosen().compile_bytes)(transition)),
        };
        let geometry = Geometry::of(transition);
        Self { family, geometry }
    }

    #[inline]
    pub fn advance(&self, job: Job<'_>) {
        debug_assert!(job.generations > 0 && job.squares.len() == job.results.len());
        match &self.family {
            Family::TwoStates { squares, .. } => squares(job),
            Family::Other(kernel) => kernel.advance(job),
        }
    }

    /// As [`DirectKernel::of`], but compiled only once.
    pub fn direct(&self) -> DirectKernel {
        match &self.family {
            Family::TwoStates { tables, strips, .. } => {
                DirectKernel::Strips(strips.get_or_init(|| StripKernel::new(tables)).clone())
            }
            Family::Other(kernel) => DirectKernel::Canvas(kernel.clone()),
        }
    }
}

impl DirectKernel {
    pub fn of(transition: &Transition) -> Self {
        match transition {
            Transition::TwoStates(tables) => Self::Strips(StripKernel::new(tables)),
            _ => Self::Canvas((chosen().compile_bytes)(transition)),
        }
    }
}

/// Runs plain loops with the widest vectors that the processor has, and its count of bits. They are
/// used only as far as `work` is inlined, so mark it and all that it calls `#[inline(always)]`.
#[inline(always)]
pub(crate) fn with_vectors<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    return x86::with_vectors(work);
    #[cfg(not(target_arch = "x86_64"))]
    work()
}
