//! What a pattern turns into as a whole.

pub(super) mod cycle_search;
pub(super) mod stats;

use num_bigint::BigUint;

use super::{Grower, Inquiry, Stats};
use crate::error::Result;
use crate::pattern::Pattern;
use crate::record::{choice, record};

choice! {
    /// What a pattern turns into. It prints as `still-life`, `oscillator` and so on.
    ///
    /// ```
    /// let kind = "2o$2o!".parse::<hashlife::Pattern>()?.identify()?.kind;
    /// assert_eq!(kind, hashlife::analysis::Kind::StillLife);
    /// assert_eq!(kind.to_string(), "still-life");
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Kind {
        /// No cell is left.
        Empty = "empty",
        /// It no longer changes.
        StillLife = "still-life",
        /// It repeats in place.
        Oscillator = "oscillator",
        /// It repeats somewhere else.
        Spaceship = "spaceship",
        /// It did not repeat within the [`Budget`](crate::Budget). A gun never does: see
        /// [`Identity::growth`].
        Unknown = "unknown",
    }
}

record! {
    /// The cycle that a pattern falls into. If its kind is [unknown](Kind::Unknown), there was no
    /// repeat in `searched` generations, and all that is optional but `growth` is `None`.
    ///
    /// ```
    /// let identity = "2o$o!".parse::<hashlife::Pattern>()?.identify()?;
    /// assert_eq!(identity.apgcode.as_deref(), Some("xs4_33"));
    /// assert_eq!(identity.onset, Some(1_u32.into()));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub struct Identity {
        /// What the pattern turns into.
        pub kind: Kind,
        /// The fewest generations after which it repeats: 1 if it is empty, and otherwise even under a
        /// B0 rule whose background blinks.
        pub period: Option<u64>,
        /// How far it moves right and down in one period.
        pub displacement: Option<(i64, i64)>,
        /// The first generation that is in the cycle, and not before the pattern's own.
        pub onset: Option<BigUint>,
        /// Its apgcode, such as `xq4_153`, or `ov_q270` if it is too large to spell out.
        /// Catagolue's census has the same codes, but turns to `ov_` names at a smaller size.
        /// On a bounded grid there is none unless the same cells cycle alike on the plane. Nor is
        /// there one under a rule that allows no [census](Pattern::census).
        pub apgcode: Option<String>,
        /// How many generations the search has covered.
        pub searched: u64,
        /// How it grows, if the kind is [unknown](Kind::Unknown) and the population was seen to
        /// rise.
        pub growth: Option<Grower>,
        /// The figures of its cycle, if it has one and they were [asked for](Inquiry::stats).
        #[record(LeftOut)]
        pub stats: Option<Stats>,
    }
}

impl Pattern {
    /// Finds the cycle that the whole pattern falls into, within the default
    /// [`Budget`](crate::Budget).
    ///
    /// Along a bounded side of a grid nothing counts as moving, so a glider on a torus is an
    /// oscillator.
    ///
    /// ```
    /// let glider = "bo$2bo$3o!".parse::<hashlife::Pattern>()?.identify()?;
    /// assert_eq!((glider.period, glider.displacement), (Some(4), Some((1, 1))));
    /// assert_eq!(glider.apgcode.as_deref(), Some("xq4_153"));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`advance`](Self::advance) does. Running out of budget is not an error.
    pub fn identify(&self) -> Result<Identity> {
        Inquiry::new().identify(self)
    }
}
