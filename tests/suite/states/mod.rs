//! Rules of more than two states, rule tables and longer ranges.

mod census;
mod detours;
mod files;
mod golly;
mod marks;
mod migration;
mod operations;
mod spellings;
mod stepping;
mod tables;

use std::fs;

use fastrand::Rng;
use hashlife::{Engine, Loader, Pattern, Rule};

use crate::common::{NaiveAutomaton, NaiveGrid, States, pattern_with};

/// The product's reading of a rule, from a file that is gone afterwards.
pub fn rule_of(naive: &NaiveAutomaton) -> Rule {
    let folder = tempfile::tempdir().unwrap();
    if let Some((name, text)) = &naive.file {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let rule = Loader::new().rules(&folder).find_rule(&naive.text());
    rule.unwrap_or_else(|error| panic!("{error}: {naive:?}"))
}

pub fn start(engine: &Engine, cells: &States, naive: &NaiveAutomaton) -> Pattern {
    pattern_with(engine, cells, rule_of(naive))
}

/// A rule of any family, one time in three on a bounded grid, and a small soup.
fn random_case(rng: &mut Rng) -> (NaiveAutomaton, States) {
    let naive = match rng.u8(..3) {
        0 => NaiveAutomaton::random_near(rng).on_grid(NaiveGrid::random_any(rng, 20)),
        _ => NaiveAutomaton::random_any(rng),
    };
    let cells = naive.random_fill(rng, 14);
    (naive, cells)
}

/// A WireWorld ring with one electron, which comes round every 8 generations.
const RING: &str = "x = 5, y = 3, rule = WireWorld\n.BAC$C3.C$.3C!";

/// A table in which state 1 becomes 2, which moves east.
const DRIFT: &str = "n_states:3\nneighborhood:oneDimensional\nsymmetries:none\n\
                     var a={0,1,2}\nvar b={a}\n1,a,b,2\na,2,b,2\n2,a,b,0\n";
