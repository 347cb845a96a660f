//! The generation from which a pattern is nothing but its ash.

use std::ops::Range;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use crate::analysis::budget::WorkAccount;
use crate::analysis::objects::ash::Ash;
use crate::analysis::timeline::{Timeline, bisect};
use crate::error::Result;
use crate::pattern::Pattern;

/// The first time from which `start` always agrees with `ash`, which was found at the end of
/// `times`. It gives their start instead of any earlier time.
pub(crate) fn onset(
    start: &Pattern,
    ash: &Ash,
    times: Range<BigUint>,
    account: &mut WorkAccount,
) -> Result<BigUint> {
    let (mut timeline, end) = (Timeline::new(start), times.end);
    let mut agrees = |time: &BigUint, account: &mut WorkAccount| {
        let pattern = timeline.at(time.clone(), account)?;
        let since = BigInt::from(time.clone()) - BigInt::from(end.clone());
        account.with_room(start.engine(), |account| {
            ash.foretells(&pattern, &since, account)
        })
    };
    let onset = bisect(times.start, end.clone(), |time| agrees(time, account))?;
    past_sparks(ash, onset, end.clone(), agrees, account)
}

/// The first time from which a pattern always `agrees` with `ash`, given one at which it has begun
/// to. The ash's time 0 is `end`.
///
/// Agreement lasts until two bodies touch. A passing glider may then throw a spark that does no
/// harm, which a bisection can have stepped over.
pub(crate) fn past_sparks<T: Integer + Clone + Into<BigInt> + TryFrom<BigInt>>(
    ash: &Ash,
    mut onset: T,
    end: T,
    mut agrees: impl FnMut(&T, &mut WorkAccount) -> Result<bool>,
    account: &mut WorkAccount,
) -> Result<T> {
    let zero: BigInt = end.clone().into();
    for contact in ash.contacts(&(onset.clone().into() - &zero), account)? {
        if let Ok(after) = T::try_from(&zero + contact + 1)
            && after > onset
            && !agrees(&after, account)?
        {
            onset = bisect(after, end.clone(), |time| agrees(time, account))?;
        }
    }
    Ok(onset)
}
