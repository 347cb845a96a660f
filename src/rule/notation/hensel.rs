//! Hensel's letters, which name the arrangements of a number of neighbours up to symmetry.

use crate::rule::TruthTable;
use crate::rule::two_state::neighbourhood::{C, E, N, NE, NW, S, SE, SW, W};

/// One arrangement for each letter, in alphabetical order, for 1 to 4 live neighbours.
#[rustfmt::skip]
pub(crate) const EXAMPLES: [&[(u8, usize)]; 4] = [
    &[(b'c', NE), (b'e', N)],
    &[(b'a', N | NE), (b'c', NE | SE), (b'e', N | E), (b'i', N | S), (b'k', N | SE),
      (b'n', NE | SW)],
    &[(b'a', N | NE | E), (b'c', NE | SE | SW), (b'e', N | E | S), (b'i', NW | N | NE),
      (b'j', N | NE | W), (b'k', N | E | SW), (b'n', N | NE | SE), (b'q', N | NE | SW),
      (b'r', N | NE | S), (b'y', N | SE | SW)],
    &[(b'a', N | NE | E | SE), (b'c', NE | SE | SW | NW), (b'e', N | E | S | W),
      (b'i', N | NE | SE | S), (b'j', N | NE | S | W), (b'k', N | NE | SE | W),
      (b'n', N | NE | SE | NW), (b'q', N | NE | E | SW), (b'r', N | NE | E | S),
      (b't', NW | N | NE | S), (b'w', N | NE | SW | W), (b'y', N | NE | SE | SW),
      (b'z', N | NE | S | SW)],
];

/// The letters that `count` takes, in alphabetical order, each with one of its arrangements.
pub(crate) fn letters(count: usize) -> impl Iterator<Item = (char, usize)> {
    // Above four, a letter describes the dead neighbours.
    let (examples, inversion) = match count {
        1..=4 => (EXAMPLES[count - 1], 0),
        5..=7 => (EXAMPLES[7 - count], TruthTable::FULL - C),
        _ => (&[][..], 0),
    };
    examples
        .iter()
        .map(move |&(letter, cells)| (char::from(letter), cells ^ inversion))
}
