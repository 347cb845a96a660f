//! Times calls that are too short to time as a process. Prints `name<TAB>value` for `run.py`.

use std::collections::HashSet;
use std::hint::black_box;
use std::time::Instant;

use hashlife::{BigUint, Engine, Loader, life};

/// The least time, in seconds, that `work` takes in several tries.
fn best_of<T>(tries: u32, mut work: impl FnMut() -> T) -> f64 {
    let time = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64()
    };
    (0..tries).map(time).fold(f64::INFINITY, f64::min)
}

fn main() {
    let glider = [(0, -2), (1, -1), (-1, 0), (0, 0), (1, 0)];
    let thousand_calls = || {
        (0..1000)
            .map(|_| life(black_box(glider), 4).unwrap().len())
            .sum::<usize>()
    };
    println!("life-glider\t{}", best_of(20, thousand_calls) / 1000.0);

    let mut population = BigUint::ZERO;
    let soups = best_of(3, || {
        let loader = Loader::new().engine(&Engine::builder().threads(1).build());
        let ash = |index| {
            loader
                .soup(&format!("bench{index}"))
                .unwrap()
                .pattern
                .advance(4096)
                .unwrap()
        };
        population = (0..2000).map(|index| ash(index).population()).sum();
    });
    println!("soups\t{soups}\nsoups-population\t{population}");

    for (name, count) in [("250k", 250_000), ("1m", 1_000_000)] {
        let (mut rng, side) = (fastrand::Rng::with_seed(1), 2 * i32::isqrt(count));
        let cells: Vec<_> = (0..count)
            .map(|_| (rng.i32(0..side), rng.i32(0..side)))
            .collect();
        let advance = || life(cells.iter().copied(), 1).unwrap();
        println!("life-{name}\t{}", best_of(5, advance));
        let mut result = Vec::from_iter(advance());
        result.sort_unstable();
        let collect = || result.iter().copied().collect::<HashSet<_>>();
        println!("set-{name}\t{}", best_of(5, collect));
    }
}
