//! What the population does in the long run. All of this is estimate.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use crate::pattern::Pattern;

/// A population is noted once the age has risen by this fraction.
const SPACING: u64 = 32;

/// Anything may rise for fewer generations than this.
const LEAST_AGE: u64 = 2048;

/// Whether each of four doublings of the age added cells, and no fewer than the one before, given
/// the highest population in each of five.
pub(crate) fn keeps_growing(peaks: [&BigUint; 5]) -> bool {
    let rises = |three: &[&BigUint]| three[0] < three[1] && three[0] + three[2] >= three[1] * 2_u32;
    peaks.windows(3).all(rises)
}

/// Populations at rising times.
#[derive(Default)]
pub(crate) struct Trend(Vec<(u64, BigUint)>);

impl Trend {
    pub fn note(&mut self, time: u64, pattern: &Pattern) {
        if self
            .0
            .last()
            .is_none_or(|&(last, _)| time > last + last / SPACING)
        {
            self.0.push((time, pattern.population()));
        }
    }

    pub fn age(&self) -> u64 {
        self.0.last().map_or(0, |&(time, _)| time)
    }

    /// The times and populations of the doubling that ended so many doublings ago.
    pub fn doubling(&self, ago: usize) -> impl Iterator<Item = &(u64, BigUint)> {
        let end = self.age() >> ago;
        self.0
            .iter()
            .filter(move |(time, _)| (end / 2 + 1..=end).contains(time))
    }

    /// The highest in each of the last doublings, the latest last.
    fn peaks<const N: usize>(&self) -> Option<[&(u64, BigUint); N]> {
        let peak = |ago| self.doubling(ago).max_by_key(|(_, population)| population);
        let peaks: Option<Vec<_>> = (0..N).rev().map(peak).collect();
        peaks?.try_into().ok()
    }

    /// The power of time that the last two doublings' gains fit, if there were gains. It is taken
    /// from the slopes, so the cells of a large machine make no difference.
    pub fn exponent(&self) -> Option<f64> {
        let peaks = self.peaks::<3>()?;
        let [earlier, later] = [0, 1].map(|at| {
            let ((from, before), (to, after)) = (peaks[at], peaks[at + 1]);
            let gain = (BigInt::from(after.clone()) - BigInt::from(before.clone())).to_f64();
            let slope = gain.filter(|gain| *gain > 0.0 && gain.is_finite())? / (to - from) as f64;
            Some((slope, *from as f64 + *to as f64))
        });
        let (earlier, later) = (earlier?, later?);
        let exponent = 1.0 + (later.0 / earlier.0).ln() / (later.1 / earlier.1).ln();
        Some((exponent.max(0.0) * 100.0).round() / 100.0)
    }

    /// Whether it has risen steadily for long enough to be called growing.
    pub fn is_steady(&self) -> bool {
        let peaks = self.peaks().filter(|_| self.age() >= LEAST_AGE);
        peaks.is_some_and(|peaks| keeps_growing(peaks.map(|(_, population)| population)))
    }
}
