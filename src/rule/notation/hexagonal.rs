//! The hexagonal grid, sheared onto the square one so that NE and SW are not neighbours.

use crate::rule::symmetry::Motion;
use crate::rule::two_state::neighbourhood::{C, E, N, NW, S, SE, W};

/// A sixth of a turn, which takes N to E, E to SE and so on round.
const TURN: Motion = Motion([[1, -1], [1, 0]]);

/// The twelve rotations and reflections.
pub(crate) fn motions() -> impl Iterator<Item = Motion> {
    [
        crate::rule::Symmetry::Identity,
        crate::rule::Symmetry::Transpose,
    ]
    .into_iter()
    .flat_map(|start| {
        std::iter::successors(Some(start.into()), |&last| Some(TURN.after(last))).take(6)
    })
}

/// The letters that `count` takes, each with one of its arrangements: ortho, meta and para.
pub(crate) fn letters(count: usize) -> impl Iterator<Item = (char, usize)> {
    let examples: &[usize] = match count {
        2 => &[N | E, N | SE, N | S],
        3 => &[N | E | SE, N | E | S, N | SE | W],
        // The dead neighbours are as for 2.
        4 => &[SE | S | W | NW, E | S | W | NW, E | SE | W | NW],
        _ => &[],
    };
    "omp".chars().zip(examples.iter().copied())
}

/// Moves the centre and the six neighbours of `cells`, and drops the other two.
pub(crate) fn transform(cells: usize, motion: Motion) -> usize {
    const PLACES: [(usize, (i64, i64)); 7] = [
        (C, (0, 0)),
        (N, (0, -1)),
        (E, (1, 0)),
        (SE, (1, 1)),
        (S, (0, 1)),
        (W, (-1, 0)),
        (NW, (-1, -1)),
    ];
    let live = PLACES.iter().filter(|(cell, _)| cells & cell != 0);
    live.map(|&(_, place)| {
        let (x, y) = motion.apply(place);
        C << 4 >> (4 + x + 3 * y)
    })
    .sum()
}
