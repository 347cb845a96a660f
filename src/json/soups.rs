//! What a soup search found, with seeds in place of the numbers of soups.

use std::fmt::Display;

use serde::Serialize;
use serde::ser::{SerializeStruct, Serializer};

use crate::SoupSearch;
use crate::search::SoupCensus;

/// A value as the string that it prints as.
struct Text<T>(T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// A map with these entries, in this order.
struct Entries<I>(I);

impl<K: Serialize, V: Serialize, I: Iterator<Item = (K, V)> + Clone> Serialize for Entries<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}

/// A list of these items.
struct Items<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Items<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

struct SearchSummary<'a> {
    search: &'a SoupSearch,
    first: u64,
    found: &'a SoupCensus,
}

impl Serialize for SearchSummary<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Every field is named, so that a new one cannot be forgotten here.
        let SoupCensus {
            soups,
            objects,
            samples,
            unsettled,
            out_of_memory,
            exploded,
            growing,
            longest_lived,
        } = self.found;
        let seed = |number: &u64| self.search.seed(*number);
        let samples = (samples.iter()).map(|(apgcode, number)| (apgcode, seed(number)));
        let fates = (unsettled.iter()).map(|(number, fate)| (seed(number), Text(fate)));
        let lifetimes = longest_lived.iter().map(|(number, at)| Lifetime {
            seed: seed(number),
            settled_at: at.to_string(),
        });
        let growing = growing.iter().map(|(name, numbers)| {
            let (count, seed) = (numbers.len(), numbers.first().map(seed));
            (name, Finds { count, seed })
        });
        let next = u128::from(self.first) + u128::from(*soups);
        let mut object = serializer.serialize_struct("SearchSummary", 12)?;
        object.serialize_field("rule", &Text(&self.search.rule))?;
        object.serialize_field("soups", soups)?;
        object.serialize_field("objects", objects)?;
        object.serialize_field("samples", &Entries(samples))?;
        object.serialize_field("unsettled", &Entries(fates))?;
        object.serialize_field("out_of_memory", &Items(out_of_memory.iter().map(seed)))?;
        object.serialize_field("next", &Text(next))?;
        object.serialize_field("symmetry", &Text(self.search.symmetry))?;
        object.serialize_field("longest_lived", &Items(lifetimes))?;
        object.serialize_field("growing", &Entries(growing))?;
        object.serialize_field("exploded", &Items(exploded.iter().map(seed)))?;
        object.serialize_field("explosive", &self.search.is_explosive(self.found))?;
        object.end()
    }
}

#[derive(Serialize)]
struct Lifetime {
    seed: String,
    settled_at: String,
}

/// A count of soups, and the first one's seed.
#[derive(Serialize)]
struct Finds {
    count: usize,
    seed: Option<String>,
}

impl SoupSearch {
    /// What this search `found` in the soups from `first` on, as `hashlife soups --json` prints it:
    /// with the rule, seeds in place of numbers, and the number to go on from.
    ///
    /// It needs the feature `serde`. Serializing it fails only if the serializer does.
    ///
    /// ```
    /// let search = hashlife::SoupSearch::new("k_");
    /// let json = serde_json::to_value(search.summary(0, &search.run(0..1)?))?;
    /// assert_eq!([&json["samples"]["xs4_33"], &json["next"]], ["k_0", "1"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn summary<'a>(&'a self, first: u64, found: &'a SoupCensus) -> impl Serialize + use<'a> {
        SearchSummary {
            search: self,
            first,
            found,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Fate;

    #[test]
    fn soups_are_listed_by_number_and_not_by_seed() {
        let found = SoupCensus {
            soups: 11,
            unsettled: [(9, Fate::Growing), (10, Fate::Unsettled)].into(),
            out_of_memory: [10].into(),
            ..SoupCensus::default()
        };
        assert_eq!(
            serde_json::to_string(&SoupSearch::new("k").summary(u64::MAX, &found)).unwrap(),
            concat!(
                r#"{"rule":"B3/S23","soups":11,"objects":{},"samples":{},"#,
                r#""unsettled":{"k9":"growing","k10":"unsettled"},"out_of_memory":["k10"],"#,
                r#""next":"18446744073709551626","symmetry":"C1","longest_lived":[],"#,
                r#""growing":{},"exploded":[],"explosive":false}"#
            )
        );
    }
}
