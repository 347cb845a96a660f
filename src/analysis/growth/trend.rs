//! A pattern's population over time, and all that is judged from it. All of this is estimate.
//!
//! A census, `identify` and a soup search look at different ages, and released results depend on
//! which. So the caller chooses the ages, and the tests are here.

use std::ops::{Add, Mul};

use num_bigint::BigUint;
use num_traits::{CheckedSub, ToPrimitive};

/// Anything may rise for fewer generations than this.
const LEAST_AGE: u128 = 2048;

/// The population may take this many looks to come round.
const MAX_LAG: usize = 16;

/// The most that so many cells are taken to become, if they repeat.
pub(crate) fn swelling_limit<T: From<u16> + Add<Output = T> + Mul<Output = T>>(cells: T) -> T {
    cells * 8.into() + 1024.into()
}

/// An age, and the population then. A soup is followed far beyond 2^64 generations.
type Look = (u128, BigUint);

/// The populations that were seen, in the order of their ages.
#[derive(Default)]
pub(crate) struct PopulationTrend {
    pub(super) looks: Vec<Look>,
}

impl PopulationTrend {
    /// A [`slope`](Self::slope) takes this many looks after the first.
    pub const SLOPE_LOOKS: usize = 4;

    pub fn note(&mut self, age: impl Into<u128>, population: BigUint) {
        self.looks.push((age.into(), population));
    }

    /// That of the last look.
    pub fn age(&self) -> u128 {
        self.looks.last().map_or(0, |&(age, _)| age)
    }

    pub fn forget_before(&mut self, age: u128) {
        self.looks.retain(|look| look.0 >= age);
    }

    /// Whether, from the age `since` on, the last few populations are the same as some looks before.
    /// A longer lag has to show more.
    pub fn came_round(&self, since: u128) -> bool {
        let latest = self.looks.iter().rev().take_while(|look| look.0 >= since);
        (1..=MAX_LAG).any(|lag| {
            let pairs = latest.clone().zip(latest.clone().skip(lag));
            pairs.take_while(|(a, b)| a.1 == b.1).count() >= (lag + 1).min(4)
        })
    }

    /// Whether each of the four doublings of the age up to `end` raised the peak, and by no less than
    /// the one before.
    pub fn grows_until(&self, end: u128) -> bool {
        let rises = |three: &[&Look]| {
            let [a, b, c] = [0, 1, 2].map(|at| &three[at].1);
            a < b && a + c >= b * 2_u32
        };
        end >= LEAST_AGE && (self.peaks(5, end)).is_some_and(|peaks| peaks.windows(3).all(rises))
    }

    /// The power of time that the last two doublings' gains fit, if there were gains. It is taken
    /// from the slopes, so the cells of a large machine make no difference.
    pub fn exponent(&self) -> Option<f64> {
        let peaks = self.peaks(3, self.age())?;
        let slope = |at: usize| rise(peaks[at], peaks[at + 1]);
        let middle = |at: usize| peaks[at].0 as f64 + peaks[at + 1].0 as f64;
        let exponent = 1.0 + (slope(1)? / slope(0)?).ln() / (middle(1) / middle(0)).ln();
        Some((exponent.max(0.0) * 100.0).round() / 100.0)
    }

    /// The cells gained in a generation, if that is about the same between each of the first looks.
    pub fn slope(&self) -> Option<f64> {
        let looks = self.looks.get(..=Self::SLOPE_LOOKS)?;
        let (mut least, mut most) = (f64::INFINITY, 0.0_f64);
        for pair in looks.windows(2) {
            let slope = rise(&pair[0], &pair[1])?;
            (least, most) = (least.min(slope), most.max(slope));
        }
        rise(looks.first()?, looks.last()?).filter(|_| most * 8.0 < least * 9.0)
    }

    /// Whether the last population is over `limit`, and over three times that of half the age. A
    /// puffer passes any limit too, but only doubles as its age does.
    pub fn explodes_past(&self, limit: u64) -> bool {
        matches!(&self.looks[..], [.., (_, before), (_, last)]
            if *last > limit.into() && *last > before * 3_u32)
    }

    /// Whether some population is over the [`swelling_limit`] of an earlier one.
    pub fn has_swollen(&self) -> bool {
        let mut least = None;
        self.looks.iter().any(|(_, population)| {
            let least = least.insert(least.unwrap_or(population).min(population));
            *population > swelling_limit(BigUint::clone(least))
        })
    }

    /// The highest look in each of so many doublings of the age up to `end`, the latest last.
    fn peaks(&self, doublings: usize, end: u128) -> Option<Vec<&Look>> {
        let peak = |ago| {
            let ages = (end >> ago) / 2 + 1..=end >> ago;
            let looks = self.looks.iter().filter(|(age, _)| ages.contains(age));
            looks.max_by_key(|(_, population)| population)
        };
        (0..doublings).rev().map(peak).collect()
    }
}

/// The cells gained in a generation between two looks, if any were.
fn rise((from, before): &Look, (to, after): &Look) -> Option<f64> {
    let gain = after.checked_sub(before)?.to_f64()?;
    (gain > 0.0 && gain.is_finite()).then(|| gain / (to - from) as f64)
}
