//! The shapes of results in JSON, which the command and the bindings share.
//!
//! Integers that can be large are decimal strings, and counts of objects are numbers. A release may
//! add fields.

use std::collections::BTreeMap;
use std::fmt::Display;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::analysis::{Census, Grower, Identity, Part, Stats};
use crate::format::NamedPattern;
use crate::search::SoupCensus;
use crate::{BigUint, Counters, Pattern, Rect, Rule, Sample, SoupSearch};

/// Serializes a struct with these fields, in this order, and those after the braces if they are `Some`.
macro_rules! object {
    ($serializer:ident, $name:literal, { $($key:literal: $value:expr,)* } $(, $last:literal: $option:expr)*) => {{
        let length = [$($key),*].len() $(+ usize::from($option.is_some()))*;
        let mut object = $serializer.serialize_struct($name, length)?;
        $(object.serialize_field($key, &$value)?;)*
        $(if let Some(value) = &$option {
            object.serialize_field($last, value)?;
        })*
        object.end()
    }};
}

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

struct Bounds<'a>(&'a Rect);

impl Serialize for Bounds<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object!(serializer, "Rect", {
            "x": Text(self.0.x()),
            "y": Text(self.0.y()),
            "width": Text(self.0.width()),
            "height": Text(self.0.height()),
        })
    }
}

/// The fields of [`Pattern::summary`] but for the rule. It fails only if the serializer does.
///
/// ```
/// let sample = hashlife::Sample::of(&"!".parse()?);
/// let json = r#"{"generation":"0","population":"0","bbox":null}"#;
/// assert_eq!(serde_json::to_string(&sample)?, json);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Serialize for Sample {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object!(serializer, "Sample", {
            "generation": Text(&self.generation),
            "population": Text(&self.population),
            "bbox": self.bounding_box.as_ref().map(Bounds),
        })
    }
}

/// What `hashlife run --counters --json` adds. It fails only if the serializer does.
impl Serialize for Counters {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object!(serializer, "Counters", {
            "nodes": Text(self.nodes),
            "leaves": Text(self.leaves),
            "results": Text(self.results),
            "collections": Text(self.collections),
        })
    }
}

/// What `hashlife identify --json` prints. It fails only if the serializer does.
///
/// ```
/// let json = serde_json::to_value("bo$2bo$3o!".parse::<hashlife::Pattern>()?.identify()?)?;
/// assert_eq!([&json["kind"], &json["period"], &json["dx"]], ["spaceship", "4", "1"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Serialize for Identity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object!(serializer, "Identity", {
            "kind": Text(self.kind),
            "period": self.period.map(Text),
            "dx": self.displacement.map(|(dx, _)| Text(dx)),
            "dy": self.displacement.map(|(_, dy)| Text(dy)),
            "onset": self.onset.as_ref().map(Text),
            "apgcode": self.apgcode,
            "searched": Text(self.searched),
            "growth": self.growth,
        }, "stats": self.stats)
    }
}

/// The `growth` of `hashlife identify --json`. It fails only if the serializer does.
///
/// ```
/// let json = serde_json::to_value(hashlife::Pattern::named("gosper-gun")?.identify()?.growth)?;
/// assert_eq!([&json["kind"], &json["period"]], ["gun", "30"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Serialize for Grower {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object!(serializer, "Grower", {
            "kind": Text(self.kind),
            "period": self.period.map(Text),
            "dx": self.displacement.map(|(dx, _)| Text(dx)),
            "dy": self.displacement.map(|(_, dy)| Text(dy)),
            "emits": self.emits,
            "exponent": self.exponent,
        })
    }
}

/// What `--stats` adds. It fails only if the serializer does.
///
/// ```
/// let blinker = hashlife::Inquiry::new().stats(true).identify(&"3o!".parse()?)?;
/// assert_eq!(serde_json::to_value(blinker.stats)?["rotor"], "4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Serialize for Stats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object!(serializer, "Stats", {
            "min_population": Text(&self.min_population),
            "max_population": Text(&self.max_population),
            "heat": self.heat,
            "rotor": self.rotor.as_ref().map(Text),
            "stator": self.stator.as_ref().map(Text),
            "volatility": self.volatility,
            "min_rule": self.min_rule.as_ref().map(Text),
            "max_rule": self.max_rule.as_ref().map(Text),
            "min_isotropic_rule": self.min_isotropic_rule.as_ref().map(Text),
            "max_isotropic_rule": self.max_isotropic_rule.as_ref().map(Text),
        })
    }
}

/// What `--parts` lists. It fails only if the serializer does.
///
/// ```
/// let census = hashlife::Inquiry::new().parts(true).census(&"bo$2bo$3o!".parse()?)?;
/// assert_eq!(serde_json::to_value(census.parts)?[0]["lane"], "0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Serialize for Part {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (lane, timing) = (self.lane.as_ref().map(Text), self.timing.as_ref().map(Text));
        object!(serializer, "Part", {
            "apgcode": self.apgcode,
            "name": self.name,
            "bbox": Bounds(&self.bounding_box),
            "dx": Text(self.displacement.0),
            "dy": Text(self.displacement.1),
            "period": Text(self.period),
        }, "lane": lane, "timing": timing)
    }
}

/// What `hashlife names --json` lists. It fails only if the serializer does.
///
/// ```
/// assert_eq!(serde_json::to_value(hashlife::format::names())?[0]["name"], "glider");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Serialize for NamedPattern {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object!(serializer, "NamedPattern", {
            "name": self.name,
            "title": self.title,
            "about": self.about,
            "credit": self.credit,
            "apgcode": self.apgcode,
        })
    }
}

/// What `hashlife census --json` prints. It fails only if the serializer does.
///
/// ```
/// let json = serde_json::to_value("7o!".parse::<hashlife::Pattern>()?.census()?)?;
/// assert_eq!(json["fate"], "settled");
/// assert_eq!(json["objects"]["xs6_696"], 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Serialize for Census {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object!(serializer, "Census", {
            "fate": Text(self.fate),
            "settled_at": self.settled_at.as_ref().map(Text),
            "objects": self.objects,
            "generation": Text(&self.generation),
            "population": Text(&self.population),
        }, "parts": self.parts)
    }
}

/// With the population of each state, if there are more than two, and whether the background is alive.
struct PatternSummary(Rule, Sample, Option<BTreeMap<u8, BigUint>>, bool);

impl Serialize for PatternSummary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(rule, sample, states, is_background_alive) = self;
        let states = (states.as_ref()).map(|states| {
            Entries(
                states
                    .iter()
                    .map(|(state, count)| (Text(state), Text(count))),
            )
        });
        object!(serializer, "PatternSummary", {
            "rule": Text(rule),
            "generation": Text(&sample.generation),
            "population": Text(&sample.population),
            "bbox": sample.bounding_box.as_ref().map(Bounds),
        }, "states": states, "background": is_background_alive.then_some("alive"))
    }
}

impl Pattern {
    /// The rule, generation, population and bounding box, as `hashlife run --json` prints them.
    /// With more than two states, `states` has the population of each. Where a B0 rule has brought
    /// empty space to life, `background` is `"alive"`.
    ///
    /// It needs the feature `serde`. Serializing it fails only if the serializer does.
    ///
    /// ```
    /// let json = serde_json::to_value("3o!".parse::<hashlife::Pattern>()?.summary())?;
    /// assert_eq!([&json["rule"], &json["bbox"]["width"]], ["B3/S23", "3"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn summary(&self) -> impl Serialize + use<> {
        let states = (self.rule().states() > 2).then(|| self.population_by_state());
        PatternSummary(
            self.rule().clone(),
            Sample::of(self),
            states,
            self.is_background_alive(),
        )
    }
}

struct SearchSummary<'a> {
    search: &'a SoupSearch,
    first: u64,
    found: &'a SoupCensus,
}

impl Serialize for SearchSummary<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (found, seed) = (self.found, |number: &u64| self.search.seed(*number));
        let samples = (found.samples.iter()).map(|(apgcode, number)| (apgcode, seed(number)));
        let fates = (found.unsettled.iter()).map(|(number, fate)| (seed(number), Text(fate)));
        let lifetimes = (found.longest_lived.iter()).map(|(number, at)| Lifetime(seed(number), at));
        let growing = (found.growing.iter())
            .map(|(name, numbers)| (name, Finds(numbers.len(), numbers.first().map(seed))));
        object!(serializer, "SearchSummary", {
            "rule": Text(&self.search.rule),
            "soups": found.soups,
            "objects": found.objects,
            "samples": Entries(samples),
            "unsettled": Entries(fates),
            "out_of_memory": Items(found.out_of_memory.iter().map(seed)),
            "next": Text(u128::from(self.first) + u128::from(found.soups)),
            "symmetry": Text(self.search.symmetry),
            "longest_lived": Items(lifetimes),
            "growing": Entries(growing),
            "exploded": Items(found.exploded.iter().map(seed)),
            "explosive": self.search.is_explosive(found),
        })
    }
}

/// A seed, and when its soup settled.
struct Lifetime<'a>(String, &'a BigUint);

impl Serialize for Lifetime<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object!(serializer, "Lifetime", {
            "seed": self.0,
            "settled_at": Text(self.1),
        })
    }
}

/// A count of soups, and the first one's seed.
struct Finds(usize, Option<String>);

impl Serialize for Finds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object!(serializer, "Finds", {
            "count": self.0,
            "seed": self.1,
        })
    }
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
