//! Assembles a glider gun and an eater, and proves that the eater stops the stream for ever.
//!
//! `cargo run --release --example circuitry`

use hashlife::{BigUint, Pattern, Result};

/// Bill Gosper, 1970. It sends a glider south-east every 30 generations.
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
    2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
const EATER: &str = "2o$obo$2bo$2b2o!";
const GLIDER: &str = "bo$2bo$3o!";

/// Whether the circuit repeats every 30 generations after `delay`, with its eater in place.
fn works(gun: &Pattern, eater: &Pattern, delay: i128) -> Result<bool> {
    let running = (gun | eater)?.advance(delay)?;
    Ok(running.advance(30)? == running && !running.find(eater, 0)?.is_empty())
}

fn main() -> Result<()> {
    let gun: Pattern = GUN.parse()?;

    // Slide the eater across the stream until it is in the gliders' lane.
    for x in 40..70 {
        let eater = EATER.parse::<Pattern>()?.translate(x, 40)?;
        if !works(&gun, &eater, 300)? {
            continue;
        }
        println!("An eater at ({x}, 40) stops the stream.");

        // Gliders are 7.5 cells apart, so a multiple of 15 further on it meets them in step.
        let distance = 15 * 10_i128.pow(20);
        let (eater, delay) = (eater.translate(distance, distance)?, 300 + 4 * distance);
        assert!(works(&gun, &eater, delay)?);

        let circuit = (&gun | &eater)?.advance(delay)?;
        let mut gliders = BigUint::ZERO;
        for phase in 0..4 {
            let glider = GLIDER.parse::<Pattern>()?.advance(phase)?;
            gliders += circuit.find(&glider, 1)?.population();
        }
        println!("So does one {distance} cells further on, with {gliders} gliders in flight.");
        println!("That circuit's digest is {}.", circuit.digest());
        return Ok(());
    }
    panic!("no place was found for the eater");
}
