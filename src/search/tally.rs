//! The census of a search so far, and the file that keeps it.

use std::ops::Range;

#[cfg(feature = "serde")]
use super::checkpoint::File;
use super::{SoupCensus, SoupSearch};
use crate::analysis::check_rule;
use crate::error::Result;

/// The census of the first soups of a range, and any checkpoint of it, which is locked meanwhile.
/// For the command and the bindings; not part of the stable interface.
#[derive(Debug)]
pub struct SoupTally {
    found: SoupCensus,
    #[cfg(feature = "serde")]
    file: Option<File>,
}

impl SoupSearch {
    /// Takes up what the checkpoint has of these soups, if there is one.
    #[doc(hidden)]
    #[cfg_attr(not(feature = "serde"), expect(unused_variables, unused_mut))]
    pub fn tally(&self, numbers: Range<u64>) -> Result<SoupTally> {
        check_rule(&self.rule)?;
        let mut found = SoupCensus::default();
        Ok(SoupTally {
            #[cfg(feature = "serde")]
            file: File::open(self, numbers, &mut found)?,
            found,
        })
    }
}

impl SoupTally {
    /// The census so far.
    pub fn found(&self) -> &SoupCensus {
        &self.found
    }

    /// To merge the soups that come next into.
    pub fn found_mut(&mut self) -> &mut SoupCensus {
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
    pub fn save(&mut self) -> Result<()> {
        #[cfg(feature = "serde")]
        if let Some(file) = &mut self.file {
            file.write(&self.found)?;
        }
        Ok(())
    }
}
