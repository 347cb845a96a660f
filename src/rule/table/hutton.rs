//! Tim Hutton's 32 states. They are Nobili's, but a wire builds relative to the way it points, and
//! draws back from what it has built.
//!
//! An ordinary signal is a 1 to the sensitised cell ahead of a wire. For a 0, the wire's tip turns
//! into an excited special arrow, by which that cell still knows where its wire is.

use super::Diagram;
use super::von_neumann::{
    ARROW, Arrow, CONFLUENT, CROSSING, QUIET, SIGNAL, SPECIAL_SIGNAL, Seen, arrow, confluent,
    crossing, see,
};

/// What a state adds to a quiet ordinary arrow's.
const EXCITED: u8 = 4;
const SPECIAL: u8 = 8;

/// Quarter turns to the left.
const LEFT: u8 = 1;
const BACK: u8 = 2;
const RIGHT: u8 = 3;

/// For the cell and its neighbours to the north, east, south and west.
pub(super) fn diagram() -> Diagram {
    Diagram::from_fn((32, 5), look, |views| match *views {
        [(Seen::Itself(state), _), north, east, south, west] => {
            let views = [north, east, south, west];
            let sides = views.map(|view| view.0);
            match arrow(state) {
                Some(own) => next_arrow(state, own, sides, views[own.side].1),
                None if state < ARROW => next_sensitised(state, sides),
                None => next_confluent(state, sides),
            }
        }
        _ => 0,
    })
}

/// What a cell is to an arrow that points at it.
#[derive(Clone, Copy, PartialEq)]
enum Target {
    /// State 0, or the sensitised state of this number.
    Unfinished(u8),
    QuietSpecial,
    Other,
}

fn look(place: usize, state: u8) -> (Seen, Target) {
    let target = match arrow(state) {
        _ if state < ARROW => Target::Unfinished(state),
        Some(arrow) if arrow.is_special && !arrow.is_excited => Target::QuietSpecial,
        _ => Target::Other,
    };
    (see(place, state), target)
}

fn next_sensitised(state: u8, sides: [Seen; 4]) -> u8 {
    let bit = sides.contains(&SIGNAL);
    // Of several wires, the one that points east counts, then north, west and south.
    let wire = (0..4).zip([3, 2, 1, 0].map(|side| sides[side]));
    let mut wire = wire.filter(|(_, seen)| [SIGNAL, SPECIAL_SIGNAL].contains(seen));
    let Some((heading, kind)) = wire.next() else {
        return [0, 2, 4, 6, 8, 7, 17, 15, 8][usize::from(state)];
    };
    let turned = |turn: u8| ARROW + (heading + turn) % 4;
    match (state, bit) {
        (0 | 8, false) => turned(0),
        (8, true) => turned(LEFT),
        (4, true) => turned(BACK),
        (5, false) => turned(RIGHT),
        (5, true) if kind == SPECIAL_SIGNAL => CONFLUENT + heading,
        (5, true) => turned(0) + SPECIAL,
        (6, false) => turned(LEFT) + SPECIAL,
        (6, true) => turned(BACK) + SPECIAL,
        (7, false) => turned(RIGHT) + SPECIAL,
        (7, true) => CONFLUENT,
        _ => 2 * state + u8::from(bit),
    }
}

fn next_arrow(state: u8, own: Arrow, sides: [Seen; 4], target: Target) -> u8 {
    use Target::{QuietSpecial, Unfinished};
    let is_behind = |seen| (0..4).any(|side| side != own.side && sides[side] == seen);
    let ordinary = ARROW + (state - ARROW) % 4;
    let (special, tip) = (ordinary + SPECIAL, ordinary + SPECIAL + EXCITED);
    if !own.is_special {
        let is_fed = is_behind(SIGNAL) || is_behind(Seen::Source);
        return match (target, own.is_excited, is_fed) {
            _ if sides.contains(&SPECIAL_SIGNAL) => 0,
            (Unfinished(8) | QuietSpecial, _, true) => 0,
            (Unfinished(4), true, true) | (Unfinished(5), false, true) => 0,
            (Unfinished(7), true, _) => is_fed.into(),
            (_, _, true) => ordinary + EXCITED,
            (Unfinished(..=3), true, _) => tip,
            _ => ordinary,
        };
    }
    let is_hit = sides.contains(&SIGNAL);
    let is_tip = own.is_excited && (is_hit || sides.contains(&QUIET));
    match target {
        Unfinished(1..=4) if is_tip => [tip, ordinary + EXCITED][usize::from(is_hit)],
        Unfinished(5..) if is_tip => [ordinary, 0][usize::from(is_hit)],
        Unfinished(0) if own.is_excited => [special, tip][usize::from(is_behind(SPECIAL_SIGNAL))],
        _ if is_hit => 0,
        _ if is_behind(SPECIAL_SIGNAL) || is_behind(Seen::Source) => tip,
        _ => special,
    }
}

fn next_confluent(state: u8, sides: [Seen; 4]) -> u8 {
    if sides.contains(&SPECIAL_SIGNAL) {
        return 0;
    }
    let count = |is: fn(&Seen) -> bool| sides.into_iter().filter(is).count();
    let is_crossing = count(|seen| matches!(seen, Seen::Input { .. })) == 2
        && count(|seen| *seen == Seen::Outlet) == 2;
    if state >= CROSSING || state == CONFLUENT && is_crossing {
        return crossing(sides);
    }
    confluent(state, sides)
}
