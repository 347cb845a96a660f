//! Whether all of a square flies one way, and in which lanes.
//!
//! A square *drifts* by a heading if, a [`PERIOD`] later, all of it that is then determined is the
//! square moved by that heading. docs/architecture.md shows that it then goes on so, and that two
//! such squares whose lanes are apart cannot interact.

use bytemuck::{Pod, Zeroable};

use super::window::{Heading, PERIOD, Window};
use super::{Kernel, Leaf};

/// The lanes of an axis are numbered from `axis << AXIS_SHIFT`.
const AXIS_SHIFT: u32 = 30;

/// By axis, the least distance between lanes whose cells have no neighbour in common.
const CLEARANCE: [u32; 4] = [5, 5, 3, 3];

/// No lane fits between two that are this close.
const NO_ROOM: u32 = 5;

const MAX_SPANS: usize = 15;

/// The first and the last of some neighbouring lanes.
type Span = [u32; 2];

/// What is known of a square that drifts. It is the size of a leaf, and is stored as one. All zeros
/// is that of the empty square.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Drift {
    /// A bit for each heading that does not fit. Several fit if the cells are all at the edge.
    ruled_out: u32,
    count: u32,
    /// In order, and covering every lane of those headings' axes that a cell is in at any phase.
    spans: [Span; MAX_SPANS],
}

fn bit(heading: Heading) -> u32 {
    1 << (2 * heading.axis + usize::from(heading.is_back))
}

fn axis_of([first, _]: Span) -> usize {
    (first >> AXIS_SHIFT) as usize
}

fn has_axis(headings: u32, axis: usize) -> bool {
    headings >> (2 * axis) & 3 != 0
}

impl Drift {
    /// The highest level whose lanes fill at most half of an axis's numbers. The gap between two
    /// axes is then wider than any other, and is never closed.
    pub const MAX_LEVEL: u32 = AXIS_SHIFT - 2;

    const NONE: Self = Self {
        ruled_out: !0,
        count: 0,
        spans: [[0; 2]; MAX_SPANS],
    };

    pub fn from_leaf(leaf: &Leaf) -> &Self {
        bytemuck::must_cast_ref(leaf)
    }

    pub fn into_leaf(self) -> Leaf {
        bytemuck::must_cast(self)
    }

    pub fn of_window(window: &Window, kernel: &Kernel) -> Self {
        let later = window.later(kernel, PERIOD).inner(PERIOD);
        let fitting =
            Heading::all().filter(|&heading| window.moved(heading).inner(PERIOD) == later);
        let headings = fitting.map(bit).sum();
        if headings == 0 {
            return Self::NONE;
        }
        let phase = |generation| window.later(kernel, generation).inner(generation);
        let phases = (1..PERIOD).fold(*window, |all, generation| all.union(&phase(generation)));
        let mut spans = Vec::new();
        for axis in (0..4).filter(|&axis| has_axis(headings, axis)) {
            let lanes_of = |(y, &row): (usize, &u64)| match axis {
                0 => u128::from(row) << (64 - y),
                1 => u128::from(row) << y,
                2 => u128::from(row),
                _ => u128::from(row != 0) << y,
            };
            let mut lanes = (phases.0.iter().enumerate()).fold(0, |all, row| all | lanes_of(row));
            while lanes != 0 {
                let lane = (axis as u32) << AXIS_SHIFT | lanes.trailing_zeros();
                spans.push([lane; 2]);
                lanes &= lanes - 1;
            }
        }
        Self::new(headings, &mut spans)
    }

    /// That of a square of `level`, from those of the nine in it, row by row. `spans` is scratch.
    pub fn of_nine(level: u32, nine: [&Self; 9], spans: &mut Vec<Span>) -> Self {
        let headings = Self::common(nine);
        if headings == 0 {
            return Self::NONE;
        }
        spans.clear();
        for (place, part) in (0..).zip(nine) {
            let (x, y) = (place % 3, place / 3);
            let offsets = [2 + x - y, x + y, x, y].map(|quarters: u32| quarters << (level - 2));
            let own = part.spans().iter();
            let kept = own.filter(|&&span| has_axis(headings, axis_of(span)));
            spans.extend(kept.map(|&span| span.map(|lane| lane + offsets[axis_of(span)])));
        }
        spans.sort_unstable();
        Self::new(headings, spans)
    }

    /// Joins `spans`, which are in order, where they touch, and then the closest until they fit.
    fn new(headings: u32, spans: &mut Vec<Span>) -> Self {
        spans.dedup_by(|next, kept| {
            let touches = next[0] <= kept[1] + NO_ROOM;
            kept[1] = if touches {
                kept[1].max(next[1])
            } else {
                kept[1]
            };
            touches
        });
        while spans.len() > MAX_SPANS {
            let gap = |&at: &usize| spans[at][0] - spans[at - 1][1];
            let closest = (1..spans.len()).min_by_key(gap).unwrap_or(1);
            spans[closest - 1][1] = spans.remove(closest)[1];
        }
        let mut drift = Self {
            ruled_out: !headings,
            count: spans.len() as u32,
            ..Self::NONE
        };
        drift.spans[..spans.len()].copy_from_slice(spans);
        drift
    }

    fn spans(&self) -> &[Span] {
        &self.spans[..self.count as usize]
    }

    /// The headings that fit all of `parts`.
    fn common<const N: usize>(parts: [&Self; N]) -> u32 {
        parts.iter().fold(0xff, |all, part| all & !part.ruled_out)
    }

    /// Whether there are any.
    pub fn agree(parts: [&Self; 4]) -> bool {
        Self::common(parts) != 0
    }

    /// Whether it drifts back along some axis.
    pub fn goes_back(&self) -> bool {
        Self::zeroed().passes(self).is_some()
    }

    /// An axis along which this drifts forth and `back` drifts back, with their lanes apart.
    pub fn passes(&self, back: &Self) -> Option<usize> {
        let opposed = !(self.ruled_out | back.ruled_out >> 1) & 0x55;
        (0..4).find(|&axis| has_axis(opposed, axis) && self.is_clear_of(back, axis))
    }

    fn is_clear_of(&self, other: &Self, axis: usize) -> bool {
        let (mut own, mut others) = (self.spans(), other.spans());
        while let ([a, own_rest @ ..], [b, other_rest @ ..]) = (own, others) {
            if a[1] + CLEARANCE[axis] <= b[0] || axis_of(*a) < axis {
                own = own_rest;
            } else if b[1] + CLEARANCE[axis] <= a[0] || axis_of(*b) < axis {
                others = other_rest;
            } else {
                return axis_of(*a) > axis;
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A square that drifts along `axis` with cells in these lanes.
    fn drift(axis: usize, is_back: bool, lanes: &[u32]) -> Drift {
        let mut spans: Vec<_> = (lanes.iter())
            .map(|lane| [(axis as u32) << AXIS_SHIFT | lane; 2])
            .collect();
        spans.sort_unstable();
        Drift::new(bit(Heading { axis, is_back }), &mut spans)
    }

    /// Whether cells in two lanes of an axis can have a neighbour in common.
    fn can_touch(axis: usize, a: u32, b: u32) -> bool {
        let mut offsets = (-2..=2_i32).flat_map(|x| (-2..=2).map(move |y| [x - y, x + y, x, y]));
        offsets.any(|lanes| lanes[axis].unsigned_abs() == a.abs_diff(b))
    }

    #[test]
    fn lanes_that_can_touch_never_pass_and_few_others_always_do() {
        let (mut rng, mut passes) = (fastrand::Rng::with_seed(1), 0);
        for round in 0..20_000 {
            let (axis, most) = (round % 4, [4, MAX_SPANS, 40][round % 3]);
            let [forth, back] = [(); 2].map(|()| -> Vec<_> {
                let lanes = 0..rng.usize(1..=most);
                lanes.map(|_| rng.u32(..(4 * most * most) as u32)).collect()
            });
            let touch = (forth.iter()).any(|&a| back.iter().any(|&b| can_touch(axis, a, b)));
            let found = drift(axis, false, &forth).passes(&drift(axis, true, &back));
            if touch || most <= MAX_SPANS {
                assert_eq!(found, (!touch).then_some(axis), "{forth:?}, {back:?}");
            }
            passes += usize::from(found.is_some());
        }
        assert!(passes > 5000);
    }

    #[test]
    fn only_opposite_headings_pass() {
        for first in Heading::all() {
            for second in Heading::all() {
                let [a, b] = [(first, 0), (second, 50)]
                    .map(|(heading, lane)| drift(heading.axis, heading.is_back, &[lane]));
                let opposed = first.axis == second.axis && !first.is_back && second.is_back;
                assert_eq!(a.passes(&b).is_some(), opposed);
            }
        }
    }
}
