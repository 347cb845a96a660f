//! Wolfram's elementary automata, drawn downwards with one row for each generation.

use super::TruthTable;
use super::base::{Base, Notation};
use super::neighbourhood::C;

/// Reads the number that follows `W`, or says what is wrong with it.
pub(super) fn parse(digits: &str) -> Result<Base, String> {
    let number = digits
        .parse::<u8>()
        .ok()
        .filter(|number| number % 2 == 0)
        .ok_or("W takes an even number from 0 to 254")?;
    // A live cell stays, and a dead one follows the three cells above it.
    let table = TruthTable::from_fn(|cells| cells & C != 0 || number >> (cells >> 6) & 1 == 1);
    Ok(Base::new(table, Notation::Wolfram(number)))
}
