//! Catagolue's `yl` names for patterns whose population grows in a straight line.
//!
//! A name depends only on the population P(t). p is the least period after which P gains the same
//! each time, phase by phase, and q is the least period of that gain. Over p generations in a row,
//! m1, m2 and m3 are the sums of d, d² and d³, where d = P(t + q) − P(t). The name is
//! `yl{p}_{q}_{m1}_` and then the MD5 of `{m2}#{m3}`.

use md5::{Digest, Md5};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::trend::PopulationTrend;
use crate::analysis::budget::WorkAccount;
use crate::error::Result;
use crate::pattern::Pattern;

/// A period is tried once it has been seen to hold for as long again, and for this long.
const LEAST_CHECKS: usize = 64;

#[derive(Clone)]
pub(crate) struct LinearGrowth {
    pub name: String,
    /// p.
    pub period: u64,
    /// The cells that it gains in a generation, on average.
    pub slope: f64,
}

impl PopulationTrend {
    /// The growth of `pattern`, which is this old, if its population is regular from now on within
    /// `max_period`. No look is earlier, and the period has to foretell each one exactly.
    pub fn linear_growth(
        &self,
        pattern: &Pattern,
        age: u64,
        max_period: usize,
        account: &mut WorkAccount,
    ) -> Result<Option<LinearGrowth>> {
        let (mut run, mut known) = (pattern.simulation(), Vec::<BigInt>::new());
        for period in 1..=max_period {
            while known.len() < 2 * period + period.max(LEAST_CHECKS) {
                known.push(run.population().into());
                account.step(&mut run)?;
            }
            let gain = |time: usize| &known[time + period] - &known[time];
            let is_foretold = |(later, population): &(u128, BigUint)| {
                let (laps, phase) = (later - u128::from(age)).div_rem(&(period as u128));
                let phase = phase as usize;
                &known[phase] + gain(phase) * BigInt::from(laps) == population.clone().into()
            };
            if (0..known.len() - 2 * period).all(|time| gain(time) == gain(time + period))
                && self.looks.iter().all(is_foretold)
            {
                return Ok(name(&known, period));
            }
        }
        Ok(None)
    }
}

/// `populations` has three periods. There is no name unless they gain.
fn name(populations: &[BigInt], p: usize) -> Option<LinearGrowth> {
    let gain = |time: usize, span: usize| &populations[time + span] - &populations[time];
    let q = (1..=p).find(|q| (0..p).all(|time| gain(time, p) == gain(time + q, p)))?;
    let [m1, m2, m3] =
        [1, 2, 3].map(|power| (0..p).map(|time| gain(time, q).pow(power)).sum::<BigInt>());
    let hash = Md5::digest(format!("{m2}#{m3}"));
    let slope = m1.to_f64().filter(|&gain| gain > 0.0)? / (p * q) as f64;
    let name = format!("yl{p}_{q}_{m1}_{hash:x}");
    Some(LinearGrowth {
        name,
        period: p as u64,
        slope,
    })
}
