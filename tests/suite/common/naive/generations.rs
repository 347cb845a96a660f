//! Generations: cells that take several generations to die.

use fastrand::Rng;

use super::{NaiveAutomaton, NaiveRule};

/// What `state` becomes, given whether its count is one of birth or survival.
pub(super) fn age(state: u8, lives: bool, states: u16) -> u8 {
    match state {
        0 => lives.into(),
        1 if lives => 1,
        _ => ((u16::from(state) + 1) % states) as u8,
    }
}

/// Mostly few, and sometimes all that a byte holds.
pub(super) fn random_state_count(rng: &mut Rng) -> u16 {
    [3, 3, 3, 4, 4, 5, 8, 9, 17, 26, 129, 255, 256][rng.usize(..13)]
}

impl NaiveRule {
    /// What its text means before a number of states or a suffix.
    pub(super) fn next_with_more_states(&self, mut rows: [[bool; 3]; 3]) -> bool {
        if self.text.starts_with("MAP") && self.text.len() == 3 + 22 {
            // Here the bits are NW N W C E S SE, and with two states S SE W C E NW N.
            let [above, _, below] = &mut rows;
            above[..2].swap_with_slice(&mut below[1..]);
        }
        self.next_state(rows)
    }
}

impl NaiveAutomaton {
    /// Generations over `base`, which has no B0, in Golly's spelling.
    pub fn generations(base: NaiveRule, states: u16) -> Self {
        let is_map = base.text.starts_with("MAP");
        let name = match base.text.strip_suffix(['H', 'V']) {
            Some(counts) if !is_map => format!("{counts}/{states}{}", &base.text[counts.len()..]),
            _ => format!("{}/{states}", base.text),
        };
        Self::new(name, states, 1, move |around| {
            let lives = base.next_with_more_states(around.alive(|state| state == 1));
            age(around.centre(), lives, states)
        })
    }

    pub fn random_generations(rng: &mut Rng) -> Self {
        let bases = [
            NaiveRule::random_life_like,
            NaiveRule::random_hensel,
            NaiveRule::random_hex,
            NaiveRule::random_von_neumann,
            NaiveRule::random_map,
        ];
        let base = bases[rng.usize(..bases.len())](rng);
        Self::generations(base, random_state_count(rng))
    }

    /// Generations in Catagolue's spelling, which has hexagonal letters too.
    pub fn random_catagolue_generations(rng: &mut Rng) -> Self {
        let bases = [
            NaiveRule::random_life_like,
            NaiveRule::random_hensel,
            NaiveRule::random_hex,
            NaiveRule::random_hex_letters,
        ];
        let (base, states) = (bases[rng.usize(..4)](rng), random_state_count(rng));
        let name = format!("g{states}{}", base.text.replace('/', "").to_lowercase());
        let mut rule = Self::generations(base, states);
        rule.name = name;
        rule
    }
}
