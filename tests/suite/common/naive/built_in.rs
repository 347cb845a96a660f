//! The rules that are known by name: WireWorld, Brian's Brain, JvN29 and Nobili32.

use super::automaton::{Around, offsets};
use super::rule::MOORE;
use super::{NaiveAutomaton, NaiveRule};

/// East, north, west and south, which is the order of von Neumann's arrows.
const SIDES: [(i64, i64); 4] = [(1, 0), (0, -1), (-1, 0), (0, 1)];

#[derive(Clone, Copy)]
struct Arrow {
    /// An index of [`SIDES`].
    heading: usize,
    is_excited: bool,
    is_special: bool,
}

fn arrow(state: u8) -> Option<Arrow> {
    (9..=24).contains(&state).then(|| Arrow {
        heading: usize::from(state - 9) % 4,
        is_excited: (state - 9) / 4 % 2 == 1,
        is_special: state >= 17,
    })
}

fn von_neumann(around: &Around<'_>, has_crossings: bool) -> u8 {
    let (state, beside) = (around.centre(), SIDES.map(|side| around.at(side)));
    let input = |side: usize| arrow(beside[side]).filter(|it| it.heading == (side + 2) % 4);
    let excited = |side: usize| input(side).filter(|it| it.is_excited);
    let is_hit_by = |special| {
        (0..4)
            .filter_map(excited)
            .any(|it| it.is_special == special)
    };

    if state <= 8 {
        return match 2 * state + u8::from(is_hit_by(false) || is_hit_by(true)) {
            next @ ..=8 => next,
            next => [11, 12, 17, 18, 19, 20, 25, 9, 10][usize::from(next - 9)],
        };
    }
    if let Some(own) = arrow(state) {
        if is_hit_by(!own.is_special) {
            return 0;
        }
        let is_fed = (0..4).filter(|&side| side != own.heading).any(|side| {
            excited(side).is_some()
                || matches!(
                    (beside[side], side % 2),
                    (27 | 28 | 31, _) | (29, 0) | (30, 1)
                )
        });
        return state - 4 * u8::from(own.is_excited) + 4 * u8::from(is_fed);
    }
    if is_hit_by(true) {
        return 0;
    }

    let ordinary = |side: usize| input(side).filter(|it| !it.is_special);
    let is_outlet = |side: usize| arrow(beside[side]).is_some() && input(side).is_none();
    // The input of an axis that has an outlet opposite it.
    let through = |axis: usize| {
        let from = |side: usize| ordinary(side).filter(|_| is_outlet((side + 2) % 4));
        from(axis).or(from(axis + 2))
    };
    if has_crossings && let (Some(across), Some(upright)) = (through(0), through(1)) {
        return [[25, 30], [29, 31]][usize::from(across.is_excited)]
            [usize::from(upright.is_excited)];
    }
    let mut inputs = (0..4).filter_map(ordinary).peekable();
    let fires = inputs.peek().is_some() && inputs.all(|it| it.is_excited);
    if has_crossings && !fires && !(0..4).any(is_outlet) {
        return if state >= 29 { 25 } else { state };
    }
    25 + 2 * u8::from(matches!(state, 26 | 28)) + u8::from(fires)
}

impl NaiveAutomaton {
    /// States 1 to 3 are an electron's head, its tail, and wire.
    pub fn wire_world() -> Self {
        let places = offsets(MOORE);
        Self::new("WireWorld".into(), 4, 1, move |around| {
            let heads = places.iter().filter(|&&place| around.at(place) == 1);
            match (around.centre(), heads.count()) {
                (0, _) => 0,
                (1, _) => 2,
                (3, 1 | 2) => 1,
                _ => 3,
            }
        })
    }

    pub fn built_in() -> [Self; 4] {
        let mut brain = Self::generations(NaiveRule::life_like(&[2], &[]), 3);
        brain.name = "BriansBrain".into();
        [
            Self::wire_world(),
            brain,
            Self::new("JvN29".into(), 29, 1, |around| von_neumann(around, false)),
            Self::new("Nobili32".into(), 32, 1, |around| von_neumann(around, true)),
        ]
    }
}
