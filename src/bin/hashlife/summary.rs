//! A pattern's rule, generation, population and bounding box, for people and for programs.

use hashlife::{Pattern, Rect};
use serde_json::{Value, json};

use crate::args::Style;
use crate::console;
use crate::failure::Outcome;
use crate::numbers::grouped;

pub fn print(pattern: &Pattern, style: &Style) -> Outcome {
    if style.json {
        return console::print_json(&to_json(pattern));
    }
    let bounds = pattern.bounding_box().map_or("none".into(), |rect| {
        let [x, y, width, height] = parts(&rect).map(grouped);
        format!("{width} x {height} at ({x}, {y})")
    });
    console::print_fields(&[
        ("rule", pattern.rule().to_string()),
        ("generation", grouped(pattern.generation())),
        ("population", grouped(pattern.population())),
        ("bounding box", bounds),
    ])
}

pub fn to_json(pattern: &Pattern) -> Value {
    let bbox = pattern.bounding_box().map(|rect| {
        let [x, y, width, height] = parts(&rect);
        json!({"x": x, "y": y, "width": width, "height": height})
    });
    json!({
        "rule": pattern.rule().to_string(),
        "generation": pattern.generation().to_string(),
        "population": pattern.population().to_string(),
        "bbox": bbox,
    })
}

fn parts(rect: &Rect) -> [String; 4] {
    [rect.x(), rect.y(), rect.width(), rect.height()].map(ToString::to_string)
}
