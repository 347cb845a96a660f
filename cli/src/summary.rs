//! A pattern's rule, generation, population and bounding box, for people and for programs.

use hashlife::record::{Record, Value};
use hashlife::{BigUint, Counters, Pattern};
use serde_json::json;

use crate::args::Style;
use crate::console;
use crate::failure::Outcome;
use crate::numbers::grouped;

/// What came of watching a box.
pub enum Watched {
    Reached(bool),
    Arrivals(Vec<BigUint>),
}

impl Watched {
    fn json(&self) -> serde_json::Value {
        match self {
            Self::Reached(reached) => json!({ "reached": reached }),
            Self::Arrivals(all) => {
                json!({ "arrivals": Vec::from_iter(all.iter().map(BigUint::to_string)) })
            }
        }
    }

    fn field(&self) -> (&'static str, String) {
        match self {
            Self::Reached(reached) => ("reached", if *reached { "yes" } else { "no" }.into()),
            Self::Arrivals(all) => ("arrivals", grouped(all.len())),
        }
    }
}

pub fn print(
    pattern: &Pattern,
    watched: Option<&Watched>,
    counters: Option<Counters>,
    style: &Style,
) -> Outcome {
    if style.json {
        return console::print_json(
            (watched.map(Watched::json).into_iter())
                .chain(counters.map(|counters| json!({ "counters": counters })))
                .fold(json!(pattern.summary()), console::joined),
        );
    }
    let bounds = pattern.bounding_box().map_or("none".into(), |rect| {
        let [x, y, width, height] = [rect.x(), rect.y(), rect.width(), rect.height()].map(grouped);
        format!("{width} x {height} at ({x}, {y})")
    });
    let mut fields = vec![
        ("rule", pattern.rule().to_string()),
        ("generation", grouped(pattern.generation())),
        ("population", grouped(pattern.population())),
        ("bounding box", bounds),
    ];
    if pattern.is_background_alive() {
        let meaning = "alive; the population and the box are those of the dead cells";
        fields.push(("background", meaning.into()));
    }
    let rule = pattern.rule();
    if rule.states() > 2 && !pattern.is_empty() {
        let states = pattern
            .population_by_state()
            .into_iter()
            .map(|(state, count)| {
                let name = rule.state_name(state).map(|name| format!(" ({name:.40})"));
                format!("{state}{}: {}", name.unwrap_or_default(), grouped(count))
            });
        fields.push(("states", Vec::from_iter(states).join("; ")));
    }
    fields.extend(watched.map(Watched::field));
    fields.extend(counters.iter().flat_map(counter_fields));
    console::print_fields(&fields)?;
    match watched {
        Some(Watched::Arrivals(all)) => {
            console::print_table(None, all.iter().map(|it| vec![it.to_string()]))
        }
        _ => Ok(()),
    }
}

pub fn counter_fields(counters: &Counters) -> Vec<(&'static str, String)> {
    let line = |(name, value)| match value {
        Value::Integer(count) => Some((name, grouped(count))),
        _ => None,
    };
    counters.fields().into_iter().filter_map(line).collect()
}
