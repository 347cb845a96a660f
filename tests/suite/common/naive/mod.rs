//! A naive simulator to check the engine against. It shares no code with the crate.
//!
//! The fuzzers include this folder, so it uses nothing else of the suite.

mod automaton;
mod built_in;
mod generations;
mod grid;
mod marks;
mod random;
mod random_table;
mod range;
mod rule;
mod ships;
mod table;
mod tree;

pub use automaton::{NaiveAutomaton, States};
pub use grid::{Joining, NaiveGrid};
pub use random::random_cells;
pub use range::RANGE_SHAPES;
pub use rule::{Cells, NaiveRule};
pub use ships::{Road, random_traffic};
pub use table::TABLE_KINDS;

/// Short forms for the many tests that make patterns in an engine of their choice.
pub trait InEngine {
    fn loader(&self) -> hashlife::Loader;

    fn pattern<C: hashlife::Integer>(
        &self,
        cells: impl IntoIterator<Item = (C, C)>,
    ) -> hashlife::Result<hashlife::Pattern> {
        Ok(self.loader().from_cells(cells)?.pattern)
    }

    fn parse(&self, text: &str) -> hashlife::Result<hashlife::Pattern> {
        Ok(self.loader().parse(text)?.pattern)
    }
}

impl InEngine for hashlife::Engine {
    fn loader(&self) -> hashlife::Loader {
        hashlife::Loader::new().engine(self)
    }
}

/// All the live cells of a pattern that lies within 64-bit coordinates.
pub fn cells_of(pattern: &hashlife::Pattern) -> Cells {
    let small = |value| i64::try_from(value).unwrap();
    pattern.cells().map(|(x, y)| (small(x), small(y))).collect()
}

pub fn moved(cells: &Cells, (dx, dy): (i64, i64)) -> Cells {
    cells.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

/// A pattern of `engine` with these cells and the engine's reading of this rule.
pub fn pattern_of(engine: &hashlife::Engine, cells: &Cells, rule: &NaiveRule) -> hashlife::Pattern {
    let pattern = engine.pattern(cells.iter().copied()).unwrap();
    pattern.with_rule(rule.text.parse().unwrap()).unwrap()
}

/// The state of each live cell of a pattern that lies within 64-bit coordinates.
pub fn states_of(pattern: &hashlife::Pattern) -> States {
    let cells = cells_of(pattern).into_iter();
    cells.map(|(x, y)| ((x, y), pattern.state(x, y))).collect()
}

/// A pattern of `engine` with these cells, which lie close together.
pub fn pattern_with(
    engine: &hashlife::Engine,
    cells: &States,
    rule: hashlife::Rule,
) -> hashlife::Pattern {
    let span = |along: fn(&(i64, i64)) -> i64| {
        let all = cells.keys().map(along);
        let start = all.clone().min().unwrap_or(0);
        (start, all.max().unwrap_or(0) + 1 - start)
    };
    let ((left, width), (top, height)) = (span(|cell| cell.0), span(|cell| cell.1));
    // An array holds true states, and `cells` are those that differ from the background.
    let empty = engine.parse("!").unwrap().with_rule(rule.clone()).unwrap();
    let background = u8::from(rule.states() == 2 && empty.is_background_alive());
    let mut rows = vec![background; (width * height) as usize];
    for (&(x, y), &state) in cells {
        rows[((y - top) * width + x - left) as usize] = state ^ background;
    }
    let window = hashlife::Rect::new(left, top, width, height);
    engine
        .loader()
        .rule(rule)
        .from_states(&window, &rows)
        .unwrap()
        .pattern
}
