//! Takes a field of period-30 guns a billion generations, with a lattice that fits and without.
//!
//! Plain HashLife looks at a pattern every 16·2^k generations, and so meets each gun in 15 phases.
//! By default the engine notices the period, and looks every 15·2^k generations.
//!
//! `cargo run --release --example lattice`

use std::time::Instant;

use hashlife::{Engine, Lattice, Pattern, Result};

const SIDE: i64 = 60;
const GENERATIONS: u64 = 1_000_000_000;

/// Bill Gosper's gun, and his eater where it stops the gliders.
const GUN_AND_EATER: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
    2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o12$34b2o$34bobo$36bo$36b2o!";

/// A field of those, at uneven distances and in different phases.
fn field() -> Result<Pattern> {
    let (gun, mut cells) = (GUN_AND_EATER.parse::<Pattern>()?.advance(90)?, Vec::new());
    assert_eq!(gun.advance(30)?, gun);
    for number in 0..SIDE * SIDE {
        let jitter = (number * number + 7).pow(2) % 10_007;
        let (x, y) = (
            number % SIDE * 60 + jitter % 19,
            number / SIDE * 50 + jitter % 23,
        );
        cells.extend(gun.advance(jitter % 30)?.translate(x, y)?.cells());
    }
    Pattern::from_cells(cells)
}

fn main() -> Result<()> {
    println!(
        "{} glider guns, for {GENERATIONS} generations:",
        SIDE * SIDE
    );
    let (field, mut digests) = (field()?, Vec::new());
    for lattice in [Lattice::PLAIN, Lattice::AUTO, Lattice::fixed(30, 15)?] {
        let engine = Engine::builder().lattice(lattice).build();
        let (start, began) = (field.with_engine(&engine)?, Instant::now());
        let later = start.advance(GENERATIONS)?;
        let (seconds, misses) = (began.elapsed().as_secs_f64(), engine.counters().results);
        println!("  lattice {lattice:<5} {seconds:7.3} s {misses:9} misses");
        digests.push(later.digest());
    }
    assert!(digests.iter().all(|digest| *digest == digests[0]));
    println!("All three end with the same cells: {}.", digests[0]);
    Ok(())
}
