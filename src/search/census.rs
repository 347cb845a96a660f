//! The sum of what soups left.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigUint;

use crate::analysis::Fate;
use crate::record::describe::commonest_first;
use crate::record::record;

/// How many soups [`SoupCensus::longest_lived`] has.
const LONGEST_LIVED: usize = 10;

record! {
    /// What a [search of soups](crate::SoupSearch) found. It does not depend on the number of
    /// threads, though a soup that only just fits in the memory limit may be given up in one search
    /// and not in another.
    ///
    /// ```
    /// let search = hashlife::SoupSearch::new("k_");
    /// let seed = search.seed(search.run(0..20)?.samples["xq4_153"]);
    /// assert!(hashlife::Pattern::soup(&seed)?.census()?.objects.contains_key("xq4_153"));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct SoupCensus {
        /// How many soups were run.
        pub soups: u64,
        /// How many of each object the soups that settled left, by apgcode.
        #[record(CommonestFirst)]
        pub objects: BTreeMap<String, u64>,
        /// For each of those objects, the lowest number of a soup that left it.
        pub samples: BTreeMap<String, u64>,
        /// The numbers of the soups that did not settle, with the fate of each.
        pub unsettled: BTreeMap<u64, Fate>,
        /// The unsettled soups that were given up because they did not fit in the memory limit.
        pub out_of_memory: BTreeSet<u64>,
        /// The unsettled soups that were given up because they passed the
        /// [`max_population`](crate::SoupSearch::max_population).
        pub exploded: BTreeSet<u64>,
        /// The unsettled soups whose population grows in a straight line, by Catagolue's `yl` name
        /// for each gun or puffer that they have.
        pub growing: BTreeMap<String, BTreeSet<u64>>,
        /// The ten soups that settled latest, each with its number and its
        /// [`settled_at`](crate::analysis::Census::settled_at). The latest is first, and of equals
        /// the lowest.
        pub longest_lived: Vec<(u64, BigUint)>,
    }
}

impl SoupCensus {
    /// The [`objects`](Self::objects), in the order of
    /// [`Census::commonest_first`](crate::analysis::Census::commonest_first).
    ///
    /// ```
    /// let found = hashlife::SoupSearch::new("k_").run(0..1)?;
    /// assert_eq!(found.commonest_first()[..2], [("xs4_33", 2), ("xp2_7", 1)]);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn commonest_first(&self) -> Vec<(&str, u64)> {
        commonest_first(&self.objects)
    }

    /// Adds what the same search found in other soups. The order of merging makes no difference.
    ///
    /// ```
    /// let search = hashlife::SoupSearch::new("k_");
    /// let mut found = search.run(0..5)?;
    /// found.merge(search.run(5..10)?);
    /// assert_eq!(found, search.run(0..10)?);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn merge(&mut self, other: Self) {
        self.soups += other.soups;
        for (apgcode, count) in other.objects {
            *self.objects.entry(apgcode).or_insert(0) += count;
        }
        for (apgcode, number) in other.samples {
            let sample = self.samples.entry(apgcode).or_insert(number);
            *sample = number.min(*sample);
        }
        self.unsettled.extend(other.unsettled);
        self.out_of_memory.extend(other.out_of_memory);
        self.exploded.extend(other.exploded);
        for (name, numbers) in other.growing {
            self.growing.entry(name).or_default().extend(numbers);
        }
        for (number, settled_at) in other.longest_lived {
            self.add_lifetime(number, settled_at);
        }
    }

    /// Counts objects of which the soup `number` left the first.
    pub(super) fn add_objects(&mut self, apgcode: &str, count: u64, number: u64) {
        match (self.objects.get_mut(apgcode), self.samples.get_mut(apgcode)) {
            (Some(total), Some(sample)) => {
                (*total, *sample) = (*total + count, number.min(*sample))
            }
            _ => {
                self.objects.insert(apgcode.into(), count);
                self.samples.insert(apgcode.into(), number);
            }
        }
    }

    pub(super) fn add_lifetime(&mut self, number: u64, settled_at: BigUint) {
        let ranks = &mut self.longest_lived;
        let rank =
            ranks.partition_point(|(n, at)| (at, Reverse(n)) > (&settled_at, Reverse(&number)));
        ranks.insert(rank, (number, settled_at));
        ranks.truncate(LONGEST_LIVED);
    }

    /// No soup that settles sooner than this can be among the longest-lived.
    pub(super) fn lifetime_to_beat(&self) -> u64 {
        let last = self.longest_lived.get(LONGEST_LIVED - 1);
        last.map_or(0, |(_, at)| at.try_into().unwrap_or(u64::MAX))
    }
}
