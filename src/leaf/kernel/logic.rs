//! One generation of a strip of rows, for each kind of [`Circuit`](crate::rule::Circuit).
//!
//! Everything here is inlined into a function compiled for one instruction set. A closure
//! would not be, so there are none.

use super::lanes::Lanes;
use crate::rule::Counts;

/// A rule in a form that works on vectors of rows.
pub(super) trait Logic<V: Lanes> {
    /// Advances all rows but the first and the last, which serve as neighbours.
    ///
    /// The number of rows is even, and at least 4.
    fn generation(&mut self, rows: &mut [V]);
}

/// A rule that can be put into that form for any vector.
pub(super) trait Vectorise: Copy {
    fn vectorise<V: Lanes>(self) -> impl Logic<V>;
}

/// A rule that needs only a cell and the number of live cells in its 3×3 block.
trait Totalistic<V: Lanes> {
    /// Whether a turn of the loop takes four rows, so that no sum has to change its register.
    const IS_UNROLLED: bool = false;

    /// The next states of two rows, given that number for them and the rows above and below.
    fn next(&self, centres: [V; 2], sums: [(V, V); 4]) -> [V; 2];
}

/// Sums each cell with its western and eastern neighbours.
#[inline(always)]
fn row_sums<V: Lanes>(row: V) -> (V, V) {
    V::add(row.west(), row.east(), row)
}

/// Evaluates a [`Totalistic`] rule with adders.
struct Adders<T>(T);

impl<T> Adders<T> {
    /// Advances row `y` and the next, which share the sum of that pair. The `sums` are of row `y`
    /// and the one above it, and move down two rows.
    #[inline(always)]
    fn pair<V: Lanes>(&self, rows: &mut [V], y: usize, sums: &mut [(V, V); 2])
    where
        T: Totalistic<V>,
    {
        let ([above, upper], lower, below) = (*sums, row_sums(rows[y + 1]), row_sums(rows[y + 2]));
        [rows[y], rows[y + 1]] = self
            .0
            .next([rows[y], rows[y + 1]], [above, upper, lower, below]);
        *sums = [lower, below];
    }
}

impl<V: Lanes, T: Totalistic<V>> Logic<V> for Adders<T> {
    #[inline(always)]
    fn generation(&mut self, mut rows: &mut [V]) {
        let sums = &mut [row_sums(rows[0]), row_sums(rows[1])];
        if !T::IS_UNROLLED {
            rows = &mut rows[1..];
            while rows.len() > 2 {
                self.pair(rows, 0, sums);
                rows = &mut rows[2..];
            }
            return;
        }
        if rows.len().is_multiple_of(4) {
            self.pair(rows, 1, sums);
            rows = &mut rows[2..];
        }
        rows = &mut rows[1..];
        while rows.len() > 4 {
            self.pair(rows, 0, sums);
            self.pair(rows, 2, sums);
            rows = &mut rows[4..];
        }
    }
}

/// B3/S23.
#[derive(Clone, Copy)]
pub(super) struct Life;

impl Vectorise for Life {
    #[inline(always)]
    fn vectorise<V: Lanes>(self) -> impl Logic<V> {
        Adders(self)
    }
}

impl<V: Lanes> Totalistic<V> for Life {
    const IS_UNROLLED: bool = V::HOLDS_FOUR_ROWS;

    #[inline(always)]
    fn next(&self, centres: [V; 2], sums: [(V, V); 4]) -> [V; 2] {
        V::life_of_two(centres, sums)
    }
}

/// The next state of a dead and of a live cell, for each total.
type Answers<V> = [(V, V); 10];

/// Any Life-like rule.
struct Counting<V> {
    answers: Answers<V>,
    /// The highest total that gives a live cell, or 9 if 0 or 1 does.
    highest: u32,
}

impl Vectorise for Counts {
    #[inline(always)]
    fn vectorise<V: Lanes>(self) -> impl Logic<V> {
        let Self { birth, survival } = self;
        let mut answers = [(V::splat(0), V::splat(0)); 10];
        for (total, answer) in answers.iter_mut().enumerate() {
            answer.0 = V::splat(u64::from(birth >> total & 1).wrapping_neg());
            answer.1 = V::splat(u64::from(survival << 1 >> total & 1).wrapping_neg());
        }
        Counting {
            answers,
            highest: self.highest_total(),
        }
    }
}

impl<V: Lanes> Logic<V> for Counting<V> {
    #[inline(always)]
    fn generation(&mut self, rows: &mut [V]) {
        // A copy of the answers can stay in registers, as the rows cannot overwrite it.
        match self.highest {
            ..=5 => Adders(UpTo::<V, 5>(self.answers)).generation(rows),
            6..=7 => Adders(UpTo::<V, 7>(self.answers)).generation(rows),
            _ => Adders(UpTo::<V, 9>(self.answers)).generation(rows),
        }
    }
}

/// A rule with this highest total. Most rules need few totals, and each pair of those takes gates.
struct UpTo<V, const HIGHEST: u32>(Answers<V>);

impl<V: Lanes, const HIGHEST: u32> UpTo<V, HIGHEST> {
    /// The next state if the total is `even + odd`.
    #[inline(always)]
    fn answer(&self, centre: V, even: usize, odd: V) -> V {
        let (low, high) = (self.0[even], self.0[even + 1]);
        odd.select(centre.select(low.0, low.1), centre.select(high.0, high.1))
    }

    #[inline(always)]
    fn row(&self, centre: V, rows: [(V, V); 3]) -> V {
        let [ones, twos] = V::total(rows);
        // The total is `ones.0`, 2 if `two`, and 4 for each of `four` and `twos.1`.
        let (two, four) = (ones.1 ^ twos.0, ones.1 & twos.0);
        let (from_two, from_four) = (
            self.answer(centre, 2, ones.0),
            self.answer(centre, 4, ones.0),
        );
        if HIGHEST == 5 {
            return two.select((four ^ twos.1) & from_four, from_two.and_not(twos.1));
        }
        let with_two = twos.1.select(from_two, self.answer(centre, 6, ones.0));
        if HIGHEST == 7 {
            return two.select((four ^ twos.1) & from_four, with_two);
        }
        let ends = four.select(
            self.answer(centre, 0, ones.0),
            self.answer(centre, 8, ones.0),
        );
        two.select((four ^ twos.1).select(ends, from_four), with_two)
    }
}

impl<V: Lanes, const HIGHEST: u32> Totalistic<V> for UpTo<V, HIGHEST> {
    #[inline(always)]
    fn next(&self, centres: [V; 2], [above, upper, lower, below]: [(V, V); 4]) -> [V; 2] {
        [
            self.row(centres[0], [upper, lower, above]),
            self.row(centres[1], [upper, lower, below]),
        ]
    }
}
