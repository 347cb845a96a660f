//! Generations: a cell that does not survive passes through the higher states before it is gone.

use crate::rule::notation::{counts, map};
use crate::rule::two_state::{Base, Notation};
use crate::rule::{Family, state_count};

/// The state after `state` under a rule of so many `states`, where 0 stands for 256. `lives` is
/// what the two-state rule says, for which only state 1 is alive.
#[inline(always)]
pub(crate) fn decay(state: u8, lives: bool, states: u8) -> u8 {
    let older = state.wrapping_add(1);
    let decayed = if (state == 0) | (older == states) {
        0
    } else {
        older
    };
    if lives & (state <= 1) { 1 } else { decayed }
}

/// Reads B/S notation in lower case, with or without a third field for the states.
pub(crate) fn parse_counts(text: &str) -> Result<Family, String> {
    const SLASHES: [char; 2] = ['/', '_'];
    let fields = text.rsplit_once(SLASHES);
    let Some((rule, last)) = fields.filter(|(rule, _)| rule.contains(SLASHES)) else {
        return counts::parse(text).map(Family::TwoStates);
    };
    let count = last.trim_end_matches(['h', 'v']);
    let suffix = &last[count.len()..];
    let count = count.strip_prefix(['c', 'g']).unwrap_or(count);
    if rule.matches(SLASHES).count() > 1 || !count.starts_with(|c: char| c.is_ascii_digit()) {
        return Err("it has more than one slash, and no number of states after the second".into());
    }
    family(counts::parse(&format!("{rule}{suffix}"))?, count)
}

/// Reads what follows `MAP`. Base64 has slashes too, so only its length tells where it ends.
pub(crate) fn parse_map(text: &str) -> Result<Family, String> {
    match text.rsplit_once('/') {
        Some((table, count)) if !map::is_whole(text) && map::is_whole(table) => {
            family(map::other_order(map::parse(table)?), count)
        }
        _ => map::parse(text).map(Family::TwoStates),
    }
}

/// Reads Catagolue's `g4b2s345`, given as its number and the rest.
pub(crate) fn parse_prefixed(count: &str, rule: &str) -> Result<Family, String> {
    family(counts::parse(rule)?, count)
}

fn family(base: Base, count: &str) -> Result<Family, String> {
    match state_count(count)? {
        2 => Ok(Family::TwoStates(base)),
        _ if base.table.get(0) => Err("a Generations rule cannot have B0".into()),
        states => Ok(Family::Generations(base, states)),
    }
}

pub(crate) fn spell(base: &Base, states: u16) -> String {
    match base.notation {
        Notation::Counts(neighbourhood) => {
            let [birth, survival] = counts::spell(&base.table, neighbourhood);
            format!("{survival}/{birth}/{states}{}", neighbourhood.suffix())
        }
        _ => format!("{}/{states}", map::other_order(*base)),
    }
}
