//! The axes of a chart. Values stay exact until they are fractions of an axis, since they may be
//! far beyond `f64`.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};

/// The most gaps between the ticks of an axis, before its ends are rounded outwards.
const GAPS: u32 = 7;

/// Runs from tick `first` to tick `first + gaps`, where tick n is n times `step`.
pub(super) struct Axis {
    /// Whether the axis measures the exponents of ten.
    logarithmic: bool,
    step: BigUint,
    first: BigUint,
    gaps: u32,
}

impl Axis {
    /// An axis with round ends that holds `values`. A logarithmic one leaves out 0.
    pub fn around<'a>(
        values: impl Iterator<Item = &'a BigUint> + Clone,
        logarithmic: bool,
    ) -> Self {
        let values = values.filter(|value| !(logarithmic && value.is_zero()));
        let (low, high) = match values.clone().min().zip(values.max()) {
            None => Default::default(),
            Some((low, high)) if logarithmic => (
                (low.to_string().len() - 1).into(),
                (high - 1_u32)
                    .to_string()
                    .trim_start_matches('0')
                    .len()
                    .into(),
            ),
            Some((low, high)) => (low.clone(), high.clone()),
        };
        let step = round_up(&(&high - &low).div_ceil(&GAPS.into()));
        let first = low / &step;
        let gaps = (high.div_ceil(&step) - &first).to_u32().unwrap_or(1).max(1);
        Self {
            logarithmic,
            step,
            first,
            gaps,
        }
    }

    /// How far along `value` is, from 0 to 1, if it has a place.
    pub fn fraction(&self, value: &BigUint) -> Option<f64> {
        let (start, length) = (&self.first * &self.step, &self.step * self.gaps);
        if !self.logarithmic {
            Some((((value - start) << 32_u8) / length).to_f64()? / 2_f64.powi(32))
        } else if value.is_zero() {
            None
        } else {
            let dropped = value.bits().saturating_sub(64);
            let exponent = (value >> dropped).to_f64()?.log10() + dropped as f64 * 2_f64.log10();
            Some((exponent - start.to_f64()?) / length.to_f64()?)
        }
    }

    /// The fraction and the label of each tick.
    pub fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let value = |tick: u32| (&self.first + tick) * &self.step;
        let plain = value(self.gaps) <= if self.logarithmic { 5_u32 } else { 999_999 }.into();
        (0..=self.gaps).map(move |tick| {
            let value = value(tick);
            let label = match (self.logarithmic, value.to_u32()) {
                (true, Some(exponent)) if plain || exponent == 0 => {
                    10_u32.pow(exponent).to_string()
                }
                (true, _) => format!("1e{value}"),
                (false, _) if plain || value.is_zero() => value.to_string(),
                (false, _) => scientific(&value),
            };
            (f64::from(tick) / f64::from(self.gaps), label)
        })
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that is not below `value`.
fn round_up(value: &BigUint) -> BigUint {
    let unit = BigUint::from(10_u32).pow(value.to_string().len() as u32 - 1);
    let mut multiples = [1_u32, 2, 5].into_iter().map(|factor| &unit * factor);
    multiples
        .find(|round| round >= value)
        .unwrap_or(&unit * 10_u32)
}

/// Such as `2.5e30`, with every digit that is not a trailing zero.
fn scientific(value: &BigUint) -> String {
    let digits = value.to_string();
    let mantissa = format!("{}.{}", &digits[..1], &digits[1..]);
    let mantissa = mantissa.trim_end_matches('0').trim_end_matches('.');
    format!("{mantissa}e{}", digits.len() - 1)
}
