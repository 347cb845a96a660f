//! A pattern's rule, generation, population and bounding box, for people and for programs.

use hashlife::record::{Record, Value};
use hashlife::{Counters, Pattern};
use serde_json::json;

use crate::args::Style;
use crate::console;
use crate::failure::Outcome;
use crate::numbers::grouped;

/// `reached` is the outcome of any `--until-alive`.
pub fn print(
    pattern: &Pattern,
    reached: Option<bool>,
    counters: Option<Counters>,
    style: &Style,
) -> Outcome {
    if style.json {
        let more = reached.map(|reached| json!({ "reached": reached }));
        return console::print_json(
            more.into_iter()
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
    fields.extend(reached.map(|reached| ("reached", if reached { "yes" } else { "no" }.into())));
    fields.extend(counters.iter().flat_map(counter_fields));
    console::print_fields(&fields)
}

pub fn counter_fields(counters: &Counters) -> Vec<(&'static str, String)> {
    let line = |(name, value)| match value {
        Value::Integer(count) => Some((name, grouped(count))),
        _ => None,
    };
    counters.fields().into_iter().filter_map(line).collect()
}
