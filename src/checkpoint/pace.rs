//! Chooses the stages of a checkpointed run.
//!
//! One step of HashLife has no whole generation to show until it ends, so a run that must be able
//! to stop goes in stages. Short stages lose little at a stop; long ones are what makes HashLife
//! fast. So a stage is a power of two that doubles for as long as stages are quick, or doubling is
//! nearly free.

use std::time::Duration;

use num_bigint::BigUint;

/// The shortest stage. One pass of a kernel can go as far, so a shorter one would save nothing.
const MIN_LOG2: u64 = 4;

/// A stage may always take this long, unless checkpoints are wanted more often.
const QUICK: Duration = Duration::from_millis(250);

/// Times shorter than this are mostly noise.
const MIN_AIM: Duration = Duration::from_millis(5);

/// In a long run, a stage aims at one part in this many of the time so far.
const PARTS: u32 = 32;

/// After this many stages of one length, the next length is tried in case it has become cheap.
const TRY_AFTER: u32 = 8;

pub(super) struct Pace {
    interval: Duration,
    log2: u64,
    /// The `log2` and the time of the last full stage.
    last: Option<(u64, Duration)>,
    repeats: u32,
    worked: Duration,
}

impl Pace {
    pub fn new(interval: Duration) -> Self {
        Self {
            interval,
            log2: MIN_LOG2,
            last: None,
            repeats: 0,
            worked: Duration::ZERO,
        }
    }

    /// The next stage. The low bits of `remaining` go first, as they do in a single call.
    pub fn stage(&self, remaining: &BigUint) -> BigUint {
        match remaining - (remaining >> self.log2 << self.log2) {
            low if low.bits() > 0 => low,
            _ => BigUint::from(1_u8) << self.log2,
        }
    }

    /// How long to wait for `stage` before trying a shorter one, as when a quiet pattern erupts.
    /// The engine remembers the work of an abandoned stage.
    pub fn patience(&self, stage: &BigUint) -> Duration {
        match self.last {
            Some((_, time)) if stage.bits() > MIN_LOG2 + 1 => 8 * time.max(self.aim()),
            _ => Duration::MAX,
        }
    }

    pub fn abandoned(&mut self, stage: &BigUint, time: Duration) {
        self.worked += time;
        self.log2 = stage.bits().saturating_sub(2).max(MIN_LOG2);
        self.repeats = 0;
    }

    pub fn finished(&mut self, stage: &BigUint, time: Duration) {
        self.worked += time;
        if stage.bits() <= self.log2 {
            return;
        }
        // Whether twice the generations took much less than twice the time.
        let pays = |short: Duration, long: Duration| long < short.mul_f64(1.4);
        let longer_pays = match self.last.replace((self.log2, time)) {
            Some((log2, before)) if log2 + 1 == self.log2 => pays(before, time),
            Some((log2, before)) if log2 == self.log2 + 1 => pays(time, before),
            _ => false,
        };
        self.repeats += 1;
        if time < self.aim() || longer_pays || self.repeats >= TRY_AFTER {
            (self.log2, self.repeats) = (self.log2 + 1, 0);
        } else if time > 2 * self.aim() && self.log2 > MIN_LOG2 {
            (self.log2, self.repeats) = (self.log2 - 1, 0);
        }
    }

    fn aim(&self) -> Duration {
        let wanted = (self.worked / PARTS).max(QUICK);
        wanted.min(self.interval / 2).max(MIN_AIM)
    }
}

#[cfg(test)]
mod tests {
    use num_traits::ToPrimitive;

    use super::*;

    const MINUTE: Duration = Duration::from_secs(60);

    /// The seconds that each stage takes, if `cost` gives them from a stage's start and length.
    fn simulate(total: BigUint, interval: Duration, cost: impl Fn(f64, f64) -> f64) -> Vec<f64> {
        let (mut pace, mut done, mut times) = (Pace::new(interval), BigUint::ZERO, Vec::new());
        while done < total {
            let stage = pace.stage(&(&total - &done));
            let seconds = cost(done.to_f64().unwrap(), stage.to_f64().unwrap());
            let wanted = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
            let time = wanted.min(pace.patience(&stage));
            if time < wanted {
                pace.abandoned(&stage, time);
            } else {
                pace.finished(&stage, time);
                done += stage;
            }
            times.push(time.as_secs_f64());
            assert!(times.len() < 100_000, "the run does not end");
        }
        assert_eq!(done, total);
        times
    }

    fn longest(times: &[f64]) -> f64 {
        times.iter().copied().fold(0.0, f64::max)
    }

    #[test]
    fn an_exponentially_fast_run_takes_few_stages_however_slow_each_is() {
        for seconds in [1e-4, 0.3, 0.7, 45.0, 1000.0] {
            let times = simulate(BigUint::from(10_u8).pow(100), MINUTE, |_, _| seconds);
            assert!(times.len() < 3 * 333, "{} of {seconds} s", times.len());
        }
    }

    #[test]
    fn a_steady_run_keeps_its_stages_near_the_interval() {
        let times = simulate((1_u64 << 30).into(), MINUTE, |_, length| length / 1e4);
        assert!(longest(&times) <= 120.0);
        assert!(longest(&times[..20]) <= 1.0);
    }

    #[test]
    fn stages_shrink_when_a_quiet_pattern_erupts() {
        let quiet = 1e9;
        let cost = |from: f64, length: f64| 1e-4 + (from + length - from.max(quiet)).max(0.0) / 1e4;
        let times = simulate((1_u64 << 31).into(), MINUTE, cost);
        assert!(longest(&times) <= 480.0);
        assert!(times.iter().sum::<f64>() < 1.05 * cost(0.0, 31_f64.exp2()));
    }
}
