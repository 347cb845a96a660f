//! John von Neumann's 29 states, and Renato Nobili's 32, in which signals can cross.

use super::Diagram;

/// The first of 16 arrows. They point east, north, west and south in each of four groups: ordinary,
/// ordinary and excited, special, special and excited.
pub(super) const ARROW: u8 = 9;

/// The first confluent state. The next has a signal to come, and the two after are those excited.
pub(super) const CONFLUENT: u8 = 25;

/// The first of Nobili's, which excite horizontally, vertically and both ways.
pub(super) const CROSSING: u8 = 29;

/// What a cell is built into, after the last of its sensitised states.
const BUILT: [u8; 9] = [11, 12, 17, 18, 19, 20, 25, 9, 10];

/// All that matters about a cell of the neighbourhood.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Seen {
    Itself(u8),
    /// An arrow that points at the cell.
    Input {
        is_special: bool,
        is_excited: bool,
    },
    /// Any other arrow.
    Outlet,
    /// A confluent state that excites this way.
    Source,
    Nothing,
}

#[derive(Clone, Copy)]
pub(super) struct Arrow {
    /// The side that it points at: north, east, south or west.
    pub side: usize,
    pub is_special: bool,
    pub is_excited: bool,
}

pub(super) fn arrow(state: u8) -> Option<Arrow> {
    let number = state.checked_sub(ARROW).filter(|&number| number < 16)?;
    Some(Arrow {
        side: [1, 0, 3, 2][usize::from(number % 4)],
        is_special: number & 8 != 0,
        is_excited: number & 4 != 0,
    })
}

/// For the cell and its neighbours to the north, east, south and west, with 29 or 32 states.
pub(super) fn diagram(states: u16) -> Diagram {
    Diagram::from_fn((states, 5), see, |seen| match *seen {
        [Seen::Itself(state), north, east, south, west] => {
            next(state, [north, east, south, west], states > CROSSING.into())
        }
        _ => 0,
    })
}

pub(super) fn see(place: usize, state: u8) -> Seen {
    let Some(side) = place.checked_sub(1) else {
        return Seen::Itself(state);
    };
    match (arrow(state), state) {
        (Some(arrow), _) if arrow.side == (side + 2) % 4 => Seen::Input {
            is_special: arrow.is_special,
            is_excited: arrow.is_excited,
        },
        (Some(_), _) => Seen::Outlet,
        (_, 27 | 28 | 31) => Seen::Source,
        (_, 29) if side % 2 == 1 => Seen::Source,
        (_, 30) if side % 2 == 0 => Seen::Source,
        _ => Seen::Nothing,
    }
}

pub(super) const QUIET: Seen = input(false, false);
pub(super) const SIGNAL: Seen = input(false, true);
pub(super) const SPECIAL_SIGNAL: Seen = input(true, true);

const fn input(is_special: bool, is_excited: bool) -> Seen {
    Seen::Input {
        is_special,
        is_excited,
    }
}

fn next(state: u8, sides: [Seen; 4], has_crossings: bool) -> u8 {
    let is_signal = |seen: &Seen| [SIGNAL, SPECIAL_SIGNAL].contains(seen);
    if state < ARROW {
        let longer = 2 * state + u8::from(sides.iter().any(is_signal));
        return longer
            .checked_sub(ARROW)
            .map_or(longer, |at| BUILT[usize::from(at)]);
    }
    let arrow = arrow(state);
    if sides.contains(&input(!arrow.is_some_and(|arrow| arrow.is_special), true)) {
        return 0;
    }
    let Some(arrow) = arrow else {
        return next_confluent(state, sides, has_crossings);
    };
    let mut behind = (0..4)
        .filter(|&side| side != arrow.side)
        .map(|side| sides[side]);
    let is_fed = behind.any(|seen| is_signal(&seen) || seen == Seen::Source);
    state - 4 * u8::from(arrow.is_excited) + 4 * u8::from(is_fed)
}

fn next_confluent(state: u8, sides: [Seen; 4], has_crossings: bool) -> u8 {
    let is_through = |axis: &[Seen; 2]| {
        axis.contains(&Seen::Outlet) && (axis.contains(&QUIET) || axis.contains(&SIGNAL))
    };
    if has_crossings && axes(sides).iter().all(is_through) {
        return crossing(sides);
    }
    let state = if state >= CROSSING { CONFLUENT } else { state };
    if has_crossings && !is_fed(sides) && !sides.contains(&Seen::Outlet) {
        return state;
    }
    confluent(state, sides)
}

/// The sides across, and those up and down.
fn axes(sides: [Seen; 4]) -> [[Seen; 2]; 2] {
    [[sides[1], sides[3]], [sides[0], sides[2]]]
}

/// Whether a cell has ordinary inputs, and all are excited.
fn is_fed(sides: [Seen; 4]) -> bool {
    sides.contains(&SIGNAL) && !sides.contains(&QUIET)
}

/// The next state of a cell at which wires cross.
pub(super) fn crossing(sides: [Seen; 4]) -> u8 {
    match axes(sides).map(|axis| u8::from(axis.contains(&SIGNAL))) {
        [0, 0] => CONFLUENT,
        [across, down] => CROSSING - 1 + across + 2 * down,
    }
}

/// The next state of a confluent cell, which passes a signal on a generation late.
pub(super) fn confluent(state: u8, sides: [Seen; 4]) -> u8 {
    CONFLUENT + 2 * ((state - CONFLUENT) % 2) + u8::from(is_fed(sides))
}
