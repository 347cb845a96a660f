//! Sends two long streams of gliders past each other, with layers and without.
//!
//! Self-constructing patterns keep their recipes in such streams. Every offset of the two makes new
//! squares for plain HashLife, although nothing happens. By default the engine notices that, and
//! advances each direction alone.
//!
//! `cargo run --release --example streams`

use std::time::Instant;

use hashlife::{Engine, Layers, Pattern, Result};

/// Richard Guy's glider, flying south-east.
const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const GLIDERS: i64 = 1200;
const GENERATIONS: u32 = 1 << 16;

/// Gliders at uneven distances along the diagonal, `lane` cells below it. With a `sign` of -1 they
/// fly north-west.
fn stream(sign: i64, lane: i64) -> impl Iterator<Item = (i64, i64)> {
    (0..GLIDERS).flat_map(move |number| {
        let along = 30 * number + (number * number + lane).pow(2) % 1009 % 23;
        GLIDER.map(|(x, y)| (along + sign * x, along + lane + sign * y))
    })
}

fn main() -> Result<()> {
    println!("Twice {GLIDERS} gliders, for {GENERATIONS} generations:");
    let mut digests = Vec::new();
    for layers in [Layers::Off, Layers::Auto, Layers::On] {
        let engine = Engine::builder().layers(layers).build();
        let streams =
            Pattern::from_cells(stream(1, 0).chain(stream(-1, 20)))?.with_engine(&engine)?;
        let began = Instant::now();
        let later = streams.advance(GENERATIONS)?;
        let (seconds, mib) = (began.elapsed().as_secs_f64(), engine.memory_used() >> 20);
        println!("  layers {layers:<4} {seconds:7.3} s {mib:5} MiB");
        assert_eq!(later.population(), streams.population());
        digests.push(later.digest());
    }
    assert!(digests.iter().all(|digest| *digest == digests[0]));
    println!("All three end with the same cells: {}.", digests[0]);
    Ok(())
}
