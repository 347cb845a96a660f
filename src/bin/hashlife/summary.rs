//! A pattern's rule, generation, population and bounding box, for people and for programs.

use hashlife::Pattern;

use crate::args::Style;
use crate::console;
use crate::failure::Outcome;
use crate::numbers::grouped;

pub fn print(pattern: &Pattern, style: &Style) -> Outcome {
    if style.json {
        return console::print_json(pattern.summary());
    }
    let bounds = pattern.bounding_box().map_or("none".into(), |rect| {
        let [x, y, width, height] = [rect.x(), rect.y(), rect.width(), rect.height()].map(grouped);
        format!("{width} x {height} at ({x}, {y})")
    });
    console::print_fields(&[
        ("rule", pattern.rule().to_string()),
        ("generation", grouped(pattern.generation())),
        ("population", grouped(pattern.population())),
        ("bounding box", bounds),
    ])
}
