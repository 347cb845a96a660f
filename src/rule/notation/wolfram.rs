//! Wolfram's elementary automata, drawn downwards with one row for each generation.

use crate::rule::TruthTable;
use crate::rule::two_state::neighbourhood::C;
use crate::rule::two_state::{Base, Notation};

/// Reads the number that follows `W`, or says what is wrong with it.
pub(crate) fn parse(digits: &str) -> Result<Base, String> {
    let number = digits
        .parse::<u8>()
        .ok()
        .filter(|number| number % 2 == 0)
        .ok_or("W takes an even number from 0 to 254")?;
    // A live cell stays, and a dead one follows the three cells above it.
    let table = TruthTable::from_fn(|cells| cells & C != 0 || number >> (cells >> 6) & 1 == 1);
    Ok(Base::new(table, Notation::Wolfram(number)))
}
