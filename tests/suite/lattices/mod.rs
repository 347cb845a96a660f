//! Lattices and skipped periods change time and memory, and never a cell.

mod fitted;
mod fixed;
mod periods;

use fastrand::Rng;
use hashlife::{Direct, Engine, EngineBuilder, Lattice, Pattern};

use crate::common::{Cells, NaiveRule, cells_of, moved};

/// By the memo on one thread, so that counts of misses mean something.
fn with(lattice: Lattice) -> EngineBuilder {
    Engine::builder()
        .lattice(lattice)
        .direct(Direct::Off)
        .threads(1)
}

/// Copies of a well-known pattern in random phases of `period`, each about `gap` from the last.
fn row_of(name: &str, period: u64, count: i64, gap: (i64, i64)) -> Cells {
    let (mut rng, life) = (Rng::with_seed(period), NaiveRule::life());
    let first = cells_of(&Pattern::named(name).unwrap());
    let phases = std::iter::successors(Some(first), |cells| Some(life.advance(cells, 0, 1)));
    let phases = Vec::from_iter(phases.take(period as usize));
    let copies = (0..count).flat_map(|number| {
        let place = (
            number * gap.0 + rng.i64(0..8),
            number * gap.1 + rng.i64(0..8),
        );
        moved(rng.choice(&phases).unwrap(), place)
    });
    copies.collect()
}

/// What `work` gives, and the misses that it took.
fn counted<T>(engine: &Engine, work: impl FnOnce() -> T) -> (T, u64) {
    let before = engine.counters().results;
    (work(), engine.counters().results - before)
}
