//! Writing apgcodes, Catagolue's names for objects.

use std::fmt::Display;

use super::cycle::Cycle;
use super::shape::{Cell, Dot, corners, places};
use super::stepper::CellStepper;
use crate::analysis::budget::WorkAccount;
use crate::error::Result;
use crate::format::layers_of;
use crate::rule::Motion;

pub(crate) const EMPTY: &str = "xs0_0";

/// An object is spelt out if no phase is wider or higher than this, or has more cells than this.
const MAX_SIDE: i64 = 10_000;
pub(crate) const MAX_POPULATION: usize = 100_000;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The shortest spelling, and of those the first, over all phases and the rule's symmetries.
pub(crate) fn name(
    cycle: &Cycle,
    stepper: &CellStepper,
    account: &mut WorkAccount,
) -> Result<String> {
    let (period, moves) = (cycle.period(), cycle.shift != Cell::ZERO);
    let population = cycle.phases[0].len();
    let is_too_large = |cells: &Vec<Dot>| {
        // A turn of the hexagonal grid changes the size of the box.
        let is_too_wide = |&symmetry: &Motion| {
            let [low, high] = corners(places(cells).map(|cell| cell.transform(symmetry)));
            high.x - low.x >= MAX_SIDE || high.y - low.y >= MAX_SIDE
        };
        cells.len() > MAX_POPULATION || stepper.symmetries.iter().any(is_too_wide)
    };
    if cycle.phases.iter().any(is_too_large) {
        return Ok(oversized(period, moves, population));
    }
    let mut best = String::new();
    for cells in cycle.phases.iter().step_by(stepper.parity()) {
        for &symmetry in &stepper.symmetries {
            let code = spell(cells, symmetry, stepper.states);
            if best.is_empty() || (code.len(), &code) < (best.len(), &best) {
                best = code;
            }
            account.tick(cells.len())?;
        }
    }
    Ok(format!("x{}_{best}", class(period, moves, population)))
}

/// The name for all objects of a class that are too large to spell out. It has Catagolue's form,
/// but Catagolue's census turns to it at a smaller size.
pub(crate) fn oversized(period: u64, moves: bool, population: impl Display) -> String {
    format!("ov_{}", class(period, moves, population))
}

fn class(period: u64, moves: bool, population: impl Display) -> String {
    match (period, moves) {
        (_, true) => format!("q{period}"),
        (1, false) => format!("s{population}"),
        (_, false) => format!("p{period}"),
    }
}

/// The [layers](layers_of) up to the last that has a cell, all from one corner.
fn spell(cells: &[Dot], symmetry: Motion, states: u16) -> String {
    let turned = places(cells).map(|cell| cell.transform(symmetry));
    let [corner, _] = corners(turned.clone());
    let layers = cells.iter().map(|dot| layers_of(dot.state, states));
    let count = layers.clone().max().unwrap_or(1).ilog2() + 1;
    let layer = |layer| {
        let cells = turned.clone().zip(layers.clone());
        let cells = cells.filter(|(_, layers)| layers >> layer & 1 == 1);
        spell_layer(cells.map(|(cell, _)| cell - corner))
    };
    Vec::from_iter((0..count).map(layer)).join("_")
}

/// The extended Wechsler format: strips five cells high, with a digit for each column.
fn spell_layer(cells: impl Iterator<Item = Cell>) -> String {
    let mut dots = Vec::from_iter(cells.map(|Cell { y, x }| (y / 5, x, 1_usize << (y % 5))));
    if dots.is_empty() {
        return "0".into();
    }
    dots.sort_unstable();
    let (mut code, mut current_strip, mut next_x) = (String::new(), 0, 0);
    for column in dots.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (strip, x, _) = column[0];
        while current_strip < strip {
            code.push('z');
            (current_strip, next_x) = (current_strip + 1, 0);
        }
        while next_x < x {
            let gap = (x - next_x).min(39);
            match gap {
                1 => code.push('0'),
                2 => code.push('w'),
                3 => code.push('x'),
                _ => code.extend(['y', DIGITS[gap as usize - 4].into()]),
            }
            next_x += gap;
        }
        code.push(DIGITS[column.iter().map(|dot| dot.2).sum::<usize>()].into());
        next_x += 1;
    }
    code
}
