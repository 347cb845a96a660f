//! The nine cells that a rule can see, as bits of an index into a [`TruthTable`].

use crate::rule::notation::{hensel, hexagonal};
use crate::rule::{Symmetry, TruthTable};

pub(crate) const NW: usize = 1 << 8;
pub(crate) const N: usize = 1 << 7;
pub(crate) const NE: usize = 1 << 6;
pub(crate) const W: usize = 1 << 5;
pub(crate) const C: usize = TruthTable::CENTRE;
pub(crate) const E: usize = 1 << 3;
pub(crate) const SW: usize = 1 << 2;
pub(crate) const S: usize = 1 << 1;
pub(crate) const SE: usize = 1;

/// Which cells are neighbours.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Neighbourhood {
    Moore,
    Hexagonal,
    VonNeumann,
}

impl Neighbourhood {
    pub const ALL: [Self; 3] = [Self::Moore, Self::Hexagonal, Self::VonNeumann];

    /// The neighbours and the centre, in the order of a MAP rule's bits, highest first.
    pub fn cells(self) -> &'static [usize] {
        match self {
            Self::Moore => &[NW, N, NE, W, C, E, SW, S, SE],
            Self::Hexagonal => &[S, SE, W, C, E, NW, N],
            Self::VonNeumann => &[N, W, C, E, S],
        }
    }

    /// The bits of the neighbours.
    pub fn mask(self) -> usize {
        self.cells().iter().sum::<usize>() - C
    }

    /// The letters that `count` takes, in their order, each with one of its arrangements.
    pub fn letters(self, count: usize) -> Vec<(char, usize)> {
        match self {
            Self::Moore => hensel::letters(count).collect(),
            Self::Hexagonal => hexagonal::letters(count).collect(),
            Self::VonNeumann => Vec::new(),
        }
    }

    /// All the arrangements that share a letter with `example`, some of them more than once.
    pub fn arrangements(self, example: usize) -> Vec<usize> {
        match self {
            Self::Hexagonal => (hexagonal::motions())
                .map(|motion| hexagonal::transform(example, motion))
                .collect(),
            _ => Symmetry::ALL
                .map(|symmetry| transform(example, symmetry))
                .into(),
        }
    }

    /// What follows the counts of a B/S rule.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::Hexagonal => "H",
            Self::VonNeumann => "V",
        }
    }
}

/// Rotates or reflects nine cells about the middle one.
pub(crate) const fn transform(cells: usize, symmetry: Symmetry) -> usize {
    const fn exchange(cells: usize, low: usize, distance: u32) -> usize {
        let differing = (cells ^ cells >> distance) & low;
        cells ^ differing ^ differing << distance
    }

    let (swap, negate_x, negate_y) = symmetry.parts();
    let mut cells = cells;
    if swap {
        cells = exchange(exchange(cells, W | S, 2), SW, 4);
    }
    if negate_x {
        cells = exchange(cells, NE | E | SE, 2);
    }
    if negate_y {
        cells = exchange(cells, SW | S | SE, 6);
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symmetries_move_cells_as_documented() {
        let images = Symmetry::ALL.map(|symmetry| transform(N | NE | C, symmetry) - C);
        let expected = [
            N | NE,
            E | SE,
            S | SW,
            W | NW,
            N | NW,
            S | SE,
            W | SW,
            E | NE,
        ];
        // Transposing takes N to W and NE to SW; the other diagonal leaves NE where it is.
        assert_eq!(images, expected);
    }
}
