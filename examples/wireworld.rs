//! Runs a WireWorld circuit: two clocks and a gate that gives their exclusive or.
//!
//! WireWorld is Brian Silverman's rule of 1987, in which electrons run along wires.
//!
//! `cargo run --release --example wireworld`

use hashlife::{Pattern, Rect, Result};

/// The marks of the four states: empty, an electron's head, its tail, and bare wire.
const MARKS: [char; 4] = [' ', '@', '~', '#'];
const HEAD: u8 = 1;

/// The upper loop sends an electron every 12 generations, and the lower one every 18.
const CIRCUIT: [&str; 9] = [
    "    ##~@#                  ",
    "   #     #######           ",
    "    #####       #          ",
    "               ####        ",
    "               #  #########",
    "               ####        ",
    " ########       #          ",
    "#        #######           ",
    " #####~@#                  ",
];

/// A cell of each clock, and the far end of the gate's wire.
const PROBES: [(&str, i32, i32); 3] = [("upper", 9, 1), ("lower", 9, 7), ("output", 26, 4)];
/// The generations that an electron takes from a clock to the far end.
const DELAY: usize = 17;

/// Whether an electron is at (`x`, `y`) in each of the next `count` generations.
fn trace(circuit: &Pattern, x: i32, y: i32, count: usize) -> Result<Vec<bool>> {
    let at = |generation| Ok(circuit.advance(generation)?.state(x, y) == HEAD);
    (0..count).map(at).collect()
}

fn main() -> Result<()> {
    let board = Rect::new(0, 0, CIRCUIT[0].len(), CIRCUIT.len());
    let state = |mark| MARKS.iter().position(|&known| known == mark).unwrap_or(0) as u8;
    let states = Vec::from_iter(CIRCUIT.concat().chars().map(state));
    let start = Pattern::from_states(&board, &states, "WireWorld".parse()?)?;

    let circuit = start.advance(10_u128.pow(30))?;
    println!("Generation {}:", circuit.generation());
    for row in circuit.to_dense(&board)?.chunks(CIRCUIT[0].len()) {
        let marks = row.iter().map(|&state| MARKS[usize::from(state)]);
        println!("  {}", String::from_iter(marks));
    }

    let mut traces = Vec::new();
    for (name, x, y) in PROBES {
        let pulses = trace(&circuit, x, y, 72)?;
        let line = String::from_iter(pulses.iter().map(|&is_on| if is_on { '|' } else { '_' }));
        println!("{name:>6} {line}");
        traces.push(pulses);
    }
    for (when, &output) in traces[2][DELAY..].iter().enumerate() {
        assert_eq!(output, traces[0][when] != traces[1][when]);
    }
    println!("The output is their exclusive or, {DELAY} generations late.");
    if let Some(period) = start.identify()?.period {
        println!("The whole circuit repeats every {period} generations.");
    }
    Ok(())
}
