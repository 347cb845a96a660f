//! The shapes of results in JSON, which the command and the C interface share.
//!
//! Integers that can be large are decimal strings, and counts of objects are numbers. A release may
//! add fields.

mod object;
mod soups;

use std::collections::BTreeMap;

use serde::ser::{Serialize, Serializer};

use crate::analysis::{Census, Grower, Identity, Match, Matches, Part, Stats};
use crate::format::NamedPattern;
use crate::record::describe::Describe;
use crate::record::{Record, Value};
use crate::{BigUint, Counters, Pattern, Rule, Sample};
use object::Object;

macro_rules! serialize_records {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                Object::of(self).serialize(serializer)
            }
        }
    )*};
}

serialize_records! {
    /// The fields of [`Pattern::summary`] but for the rule. It fails only if the serializer does.
    ///
    /// ```
    /// let sample = hashlife::Sample::of(&"!".parse()?);
    /// let json = r#"{"generation":"0","population":"0","bbox":null}"#;
    /// assert_eq!(serde_json::to_string(&sample)?, json);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Sample,

    /// What `hashlife run --counters --json` adds. It fails only if the serializer does.
    Counters,

    /// What `hashlife identify --json` prints. It fails only if the serializer does.
    ///
    /// ```
    /// let json = serde_json::to_value("bo$2bo$3o!".parse::<hashlife::Pattern>()?.identify()?)?;
    /// assert_eq!([&json["kind"], &json["period"], &json["dx"]], ["spaceship", "4", "1"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Identity,

    /// The `growth` of `hashlife identify --json`. It fails only if the serializer does.
    ///
    /// ```
    /// let json = serde_json::to_value(hashlife::Pattern::named("gosper-gun")?.identify()?.growth)?;
    /// assert_eq!([&json["kind"], &json["period"]], ["gun", "30"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Grower,

    /// What `--stats` adds. It fails only if the serializer does.
    ///
    /// ```
    /// let blinker = hashlife::Inquiry::new().stats(true).identify(&"3o!".parse()?)?;
    /// assert_eq!(serde_json::to_value(blinker.stats)?["rotor"], "4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Stats,

    /// What `--parts` lists. It fails only if the serializer does.
    ///
    /// ```
    /// let census = hashlife::Inquiry::new().parts(true).census(&"bo$2bo$3o!".parse()?)?;
    /// assert_eq!(serde_json::to_value(census.parts)?[0]["lane"], "0");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Part,

    /// An item of `matches`.
    Match,

    /// What `hashlife find --json` prints.
    Matches,

    /// What `hashlife names --json` lists. It fails only if the serializer does.
    ///
    /// ```
    /// assert_eq!(serde_json::to_value(hashlife::format::names())?[0]["name"], "glider");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    NamedPattern,

    /// What `hashlife census --json` prints. It fails only if the serializer does.
    ///
    /// ```
    /// let json = serde_json::to_value("7o!".parse::<hashlife::Pattern>()?.census()?)?;
    /// assert_eq!(json["fate"], "settled");
    /// assert_eq!(json["objects"]["xs6_696"], 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    Census,
}

struct PatternSummary {
    rule: Rule,
    sample: Sample,
    /// The population of each state, if there are more than two.
    states: Option<BTreeMap<u64, BigUint>>,
    is_background_alive: bool,
}

impl Serialize for PatternSummary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = vec![("rule", self.rule.value())];
        fields.extend(self.sample.fields());
        if let Some(states) = &self.states {
            fields.push(("states", states.value()));
        }
        if self.is_background_alive {
            fields.push(("background", Value::Text("alive".into())));
        }
        Object::new("PatternSummary", fields).serialize(serializer)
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
        let states = || {
            let states = self.population_by_state().into_iter();
            BTreeMap::from_iter(states.map(|(state, count)| (state.into(), count)))
        };
        PatternSummary {
            rule: self.rule().clone(),
            sample: Sample::of(self),
            states: (self.rule().states() > 2).then(states),
            is_background_alive: self.is_background_alive(),
        }
    }
}
