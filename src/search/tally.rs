//! The census of a search so far, and the file that keeps it.

use std::ops::Range;

#[cfg(feature = "serde")]
use super::checkpoint::CheckpointFile;
use super::{SoupCensus, SoupSearch};
use crate::analysis::check_rule;
use crate::error::Result;

/// The census of the first soups of a range, for a search that you spread over machines yourself.
/// It holds the lock of the search's checkpoint, if there is one.
///
/// ```
/// let search = hashlife::SoupSearch::new("k_");
/// let mut tally = search.tally(0..20)?;
/// while tally.found().soups < 20 {
///     let next = tally.found().soups;
///     tally.add(search.run(next..next + 10)?); // this could run anywhere
///     if tally.is_due() {
///         tally.save()?;
///     }
/// }
/// tally.save()?;
/// assert_eq!(tally.into_found(), search.run(0..20)?);
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Debug)]
pub struct SoupTally {
    found: SoupCensus,
    #[cfg(feature = "serde")]
    file: Option<CheckpointFile>,
}

impl SoupSearch {
    /// Starts a [`SoupTally`] of these soups, with what the search's checkpoint has of them.
    ///
    /// # Errors
    ///
    /// Fails if the rule cannot be searched or the checkpoint is refused, as [`run`](Self::run) does.
    #[cfg_attr(not(feature = "serde"), expect(unused_variables, unused_mut))]
    pub fn tally(&self, numbers: Range<u64>) -> Result<SoupTally> {
        check_rule(&self.rule)?;
        let mut found = SoupCensus::default();
        Ok(SoupTally {
            #[cfg(feature = "serde")]
            file: CheckpointFile::open(self, numbers, &mut found)?,
            found,
        })
    }
}

impl SoupTally {
    /// The census so far.
    pub fn found(&self) -> &SoupCensus {
        &self.found
    }

    /// Adds the census of the soups that come next.
    pub fn add(&mut self, next: SoupCensus) {
        self.found.merge(next);
    }

    pub(super) fn found_mut(&mut self) -> &mut SoupCensus {
        &mut self.found
    }

    /// The census, and no more lock.
    pub fn into_found(self) -> SoupCensus {
        self.found
    }

    /// Whether it is time to [`save`](Self::save).
    pub fn is_due(&self) -> bool {
        #[cfg(feature = "serde")]
        if let Some(file) = &self.file {
            return file.is_due();
        }
        false
    }

    /// Writes the checkpoint, if there is one.
    ///
    /// # Errors
    ///
    /// Fails if it cannot be written, and then leaves the old one.
    pub fn save(&mut self) -> Result<()> {
        #[cfg(feature = "serde")]
        if let Some(file) = &mut self.file {
            file.write(&self.found)?;
        }
        Ok(())
    }
}
