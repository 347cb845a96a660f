//! Why HashLife is fast: `cargo run --release --example nodes_by_level`.
//!
//! A pattern is a quadtree in which each distinct square exists once. This counts those squares for
//! a regular pattern and a chaotic one, and how many results a run had to work out.

use std::collections::BTreeMap;

use hashlife::{Direct, Engine, Pattern, Result};

/// How many distinct squares of side 2^level the pattern has.
fn nodes_by_level(pattern: &Pattern) -> BTreeMap<u32, u64> {
    let mut counts = BTreeMap::new();
    // The value of a square is its level. The fold visits each distinct square once.
    pattern.fold(
        |_state| 0,
        |[below, ..]| {
            *counts.entry(below + 1).or_default() += 1;
            below + 1
        },
    );
    counts
}

fn main() -> Result<()> {
    for (name, generations) in [("gosper-gun", 1 << 20), ("acorn", 1 << 12)] {
        // Direct steps are not remembered, and have no misses to count.
        let engine = Engine::builder().direct(Direct::Off).build();
        let start = Pattern::named(name)?.with_engine(&engine)?;
        let later = start.advance(generations)?;
        println!(
            "{name} at generation {generations}: {} cells",
            later.population()
        );

        println!("  level  distinct squares");
        for (level, count) in nodes_by_level(&later).into_iter().rev() {
            println!("  {level:5}  {count:16}");
        }

        // A miss is a square whose future the engine did not remember.
        let misses = || start.engine().counters().results;
        let first = misses();
        start.advance(generations)?;
        println!(
            "  {first} misses, and {} for the same run again\n",
            misses() - first
        );
    }
    Ok(())
}
