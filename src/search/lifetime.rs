//! When exactly a soup settled, which is worth finding only if it may be among the longest-lived.

use num_bigint::{BigInt, BigUint};
use num_traits::CheckedSub;

use super::SoupSearch;
use super::bitmap::SoupBitmap;
use crate::analysis::{Ash, Catalogue, WorkAccount, onset};
use crate::error::{ErrorKind, Result};
use crate::pattern::Pattern;

/// Most soups settle no longer than this before the bitmap has the proof.
const USUAL_DELAY: u64 = 256;

/// A soup that has settled.
pub(super) struct SettledSoup<'a> {
    pub ash: &'a Ash,
    /// The generation at which it is the ash.
    pub end: BigUint,
    /// A shorter lifetime is of no interest.
    pub to_beat: u64,
}

impl SettledSoup<'_> {
    /// Its lifetime, given its cells at some generation. If it had settled by then or before
    /// `to_beat`, that is the later of that generation and the one before `to_beat`.
    pub fn lifetime_from(&self, cells: &Pattern, account: &mut WorkAccount) -> Result<BigUint> {
        let start = cells.generation();
        let first = BigUint::from(self.to_beat).checked_sub(&(&start + 1_u32));
        let times = first.unwrap_or_default()..&self.end - &start;
        Ok(start + onset(cells, self.ash, times, account)?)
    }

    /// The same for one that settled in a bitmap, and has been loaded afresh into `bitmap`. That is much
    /// quicker than a tree, which is left the last stretch only.
    pub fn lifetime_in(
        &self,
        bitmap: &mut SoupBitmap,
        search: &SoupSearch,
        catalogue: &mut Catalogue,
        account: &mut WorkAccount,
    ) -> Result<BigUint> {
        let early = bitmap.replay(search, self.to_beat.saturating_sub(1), catalogue, account)?;
        let time = u64::try_from(&self.end).map_or(0, |end| end.saturating_sub(USUAL_DELAY));
        let since = BigInt::from(early.generation()) - BigInt::from(self.end.clone());
        if time > self.to_beat && !self.ash.foretells(&early, &since, account)? {
            let late = bitmap.replay(search, time, catalogue, account)?;
            let lifetime = self.lifetime_from(&late, account)?;
            if lifetime > late.generation() {
                return Ok(lifetime);
            }
        }
        self.lifetime_from(&early, account)
    }

    /// The lifetime that was found, if it is of interest. A soup whose lifetime cannot be found in
    /// the memory still counts.
    pub fn if_long(&self, lifetime: Result<BigUint>) -> Result<Option<BigUint>> {
        match lifetime {
            Err(error) if error.kind() == ErrorKind::OutOfMemory => Ok(None),
            lifetime => Ok(Some(lifetime?).filter(|time| *time >= self.to_beat.into())),
        }
    }
}
