//! Charts density against time for several rules, each as the mean of 200 random tori.
//!
//! `cargo run --release --example density [RULE...]`

use hashlife::{Result, evolve};

const RULES: [&str; 5] = ["B3/S23", "B2/S", "B34/S34", "B3678/S34678", "B3/S12345"];

const BOARDS: usize = 200;
const SIDE: usize = 64;
const GENERATIONS: usize = 140;

/// A column of the chart is two generations, and a row is a twentieth of the cells.
const COLUMNS: usize = GENERATIONS / 2 + 1;
const ROWS: usize = 21;

fn main() -> Result<()> {
    let mut rules: Vec<String> = std::env::args().skip(1).collect();
    if rules.is_empty() {
        rules = RULES.map(String::from).into();
    }
    let mut random = fastrand::Rng::with_seed(1);
    let cells = BOARDS * SIDE * SIDE;
    let boards = Vec::from_iter((0..cells).map(|_| u8::from(random.f64() < 0.4)));

    let mut chart = [[' '; COLUMNS]; ROWS];
    for (letter, rule) in ('a'..).zip(&rules) {
        let run = evolve(&boards, SIDE, SIDE, GENERATIONS).rule(rule.parse()?);
        let populations = run.population()?;
        let density = |generation: usize| {
            let of_each_board = populations[generation..].iter().step_by(GENERATIONS + 1);
            of_each_board.sum::<u64>() as f64 / cells as f64
        };
        for (column, generation) in (0..=GENERATIONS).step_by(2).enumerate() {
            chart[(density(generation) * 20.0).round() as usize][column] = letter;
        }
        println!(
            "{letter}: {rule} ends at {:.1}%",
            100.0 * density(GENERATIONS)
        );
    }

    println!();
    let highest = chart.iter().rposition(|row| *row != [' '; COLUMNS]);
    for (row, marks) in chart[..=highest.unwrap_or(0)].iter().enumerate().rev() {
        println!("{:3}% |{}", 5 * row, String::from_iter(marks).trim_end());
    }
    println!("     +{}", "-".repeat(COLUMNS));
    let ticks = (0..=GENERATIONS).step_by(20).map(|at| format!("{at:<10}"));
    println!("      {}generations", String::from_iter(ticks));
    Ok(())
}
