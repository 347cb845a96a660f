//! One generation of a rule that is Life but for a few letters: Life's own circuit, and then a pass
//! over the rows for each letter.
//!
//! Each letter has its own code. An interpreter of such tests is slower than a look-up.

use super::lanes::Lanes;
use super::logic::{Life, Logic, Vectorise};
use crate::rule::Amendment;

struct Amended<'a> {
    amendments: &'a [Amendment],
    /// Has the rows as they were, or their inverse. An aligned vector takes longer to allocate.
    room: Vec<u64>,
}

impl Vectorise for &[Amendment] {
    #[inline(always)]
    fn vectorise<V: Lanes>(self) -> impl Logic<V> {
        Amended {
            amendments: self,
            room: Vec::new(),
        }
    }
}

impl<V: Lanes> Logic<V> for Amended<'_> {
    #[inline(always)]
    fn generation(&mut self, rows: &mut [V]) {
        if self.room.len() < (rows.len() + 1) * V::COUNT {
            self.room = vec![0; (rows.len() + rows.len() / 2 + 1) * V::COUNT];
        }
        let old = &mut bytemuck::pod_align_to_mut(&mut self.room).1[..rows.len()];
        old.copy_from_slice(rows);
        Life.vectorise().generation(rows);
        let mut is_inverted = false;
        for &amendment in self.amendments {
            if std::mem::replace(&mut is_inverted, amendment.is_inverted) != amendment.is_inverted {
                for row in &mut *old {
                    *row = V::splat(!0).and_not(*row);
                }
            }
            V::amend(amendment, old, rows);
        }
    }
}

/// What [`Lanes::amend`] does.
#[inline(always)]
pub(super) fn amend<V: Lanes>(amendment: Amendment, old: &[V], new: &mut [V]) {
    macro_rules! choose {
        ($($letter:literal)*) => {
            match amendment.letter {
                $($letter => amend_letter::<V, $letter>(amendment, old, new),)*
                _ => unreachable!("there are no more letters"),
            }
        };
    }
    choose!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);
}

#[inline(always)]
fn amend_letter<V: Lanes, const LETTER: usize>(amendment: Amendment, old: &[V], new: &mut [V]) {
    let is_for_dead = amendment.is_survival == amendment.is_inverted;
    let for_dead = V::splat(u64::from(is_for_dead).wrapping_neg());
    let (mut above, mut upper) = (spread(old[0]), spread(old[1]));
    // Two rows at a time, so that few of them have to move to other registers.
    for (old, new) in old[2..].chunks_exact(2).zip(new[1..].chunks_exact_mut(2)) {
        let (lower, below) = (spread(old[0]), spread(old[1]));
        new[0] = new[0] ^ (has_letter::<V, LETTER>([lower, upper, above]) & (upper[1] ^ for_dead));
        new[1] = new[1] ^ (has_letter::<V, LETTER>([below, lower, upper]) & (lower[1] ^ for_dead));
        (above, upper) = (lower, below);
    }
}

#[inline(always)]
fn has_letter<V: Lanes, const LETTER: usize>(rows: [[V; 3]; 3]) -> V {
    let (cells, [a, b, c, d, e, f, g, h]) =
        (rows.as_flattened(), const { Amendment::LETTERS[LETTER] });
    let first_four = is(cells, a) | is(cells, b) | is(cells, c) | is(cells, d);
    first_four | is(cells, e) | is(cells, f) | is(cells, g) | is(cells, h)
}

/// In the order of the bits of a neighbourhood.
#[inline(always)]
fn spread<V: Lanes>(row: V) -> [V; 3] {
    [row.east(), row, row.west()]
}

/// Where the neighbours are exactly those of `image`. Opposite ones are taken together, so that a
/// letter's images share most of the gates.
#[inline(always)]
fn is<V: Lanes>(cells: &[V], image: usize) -> V {
    (opposite(cells, image, 1) & opposite(cells, image, 3))
        & (opposite(cells, image, 0) & opposite(cells, image, 2))
}

#[inline(always)]
fn opposite<V: Lanes>(cells: &[V], image: usize, bit: usize) -> V {
    let (one, other) = (cells[bit], cells[8 - bit]);
    match (image >> bit & 1, image >> (8 - bit) & 1) {
        (1, 1) => one & other,
        (1, _) => one.and_not(other),
        (_, 1) => other.and_not(one),
        _ => V::splat(!0).and_not(one | other),
    }
}
