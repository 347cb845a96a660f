//! Guns, puffers, rakes and other things that grow.

pub(super) mod classify;
pub(super) mod linear;
pub(super) mod series;
mod source;
pub(super) mod trend;

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use crate::record::{choice, record};

choice! {
    /// What sort of thing grows. It prints as `gun`, `puffer`, `rake` or `other`.
    ///
    /// ```
    /// let growth = hashlife::Pattern::named("gosper-gun")?.identify()?.growth.unwrap();
    /// assert_eq!(growth.kind, hashlife::analysis::GrowerKind::Gun);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum GrowerKind {
        /// It stays in place and emits spaceships.
        Gun = "gun",
        /// It moves and leaves still lifes or oscillators, and perhaps spaceships too.
        Puffer = "puffer",
        /// It moves and emits only spaceships.
        Rake = "rake",
        /// The population rose steadily, but no single source of it was found: a breeder, an
        /// explosion, or a gun whose period is beyond the [`Budget`](crate::Budget). This is an
        /// observation.
        Other = "other",
    }
}

record! {
    /// How a pattern grows.
    ///
    /// For a gun, a puffer or a rake, cells were compared to prove this: a part of the pattern,
    /// run alone for `period` generations, gives itself moved by `displacement` and the objects in
    /// `emits`. That is all that the pattern gains, and the part was still there when the search
    /// ended.
    ///
    /// ```
    /// let growth = hashlife::Pattern::named("gosper-gun")?.identify()?.growth.unwrap();
    /// assert_eq!((growth.period, growth.emits["xq4_153"]), (Some(30), 1));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Grower {
        /// What sort of thing it is.
        pub kind: GrowerKind,
        /// The fewest generations after which its source repeats. `None` if no source was found,
        /// which is the kind [`other`](GrowerKind::Other).
        pub period: Option<u64>,
        /// How far the source moves right and down in one period.
        pub displacement: Option<(i64, i64)>,
        /// How many of each object it emits in one period, by apgcode.
        #[record(Counts)]
        pub emits: BTreeMap<String, u64>,
        /// The power of time that the population rises with: 1 if there is a period, and otherwise
        /// an estimate from the end of the search, such as 2.01 for a breeder.
        pub exponent: f64,
    }
}

/// The exponent is never NaN.
impl Eq for Grower {}

impl Hash for Grower {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.kind, self.period, self.displacement, &self.emits).hash(state);
    }
}
