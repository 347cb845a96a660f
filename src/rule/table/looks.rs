//! The colours and names of a table's states: `@COLORS` and `@NAMES`.

use std::fmt::Write;

use super::file::Section;
use crate::rule::more_states::colours::{Colour, RED, YELLOW, gradient};

/// Each list has an item for every state.
pub(in crate::rule) struct Looks {
    pub colours: Vec<Colour>,
    pub names: Vec<Option<String>>,
    /// Whether any of the colours is the rule's own.
    pub is_coloured: bool,
}

impl Looks {
    pub(super) fn new(states: u16) -> Self {
        let colour = |state| gradient([RED, YELLOW], state as u8, states);
        Self {
            colours: (0..states).map(colour).collect(),
            names: vec![None; states.into()],
            is_coloured: false,
        }
    }

    /// Lines that are neither a colour nor a name are comments, and so are those of absent states.
    pub(super) fn read(&mut self, colours: &Section, names: &Section) {
        let states = self.colours.len();
        for (_, line) in colours.lines() {
            let words = line.split([' ', ',']).filter(|word| !word.is_empty());
            match Vec::from_iter(words.map_while(|word| word.parse::<u8>().ok()))[..] {
                [r, g, b, last_r, last_g, last_b, ..] => {
                    let ends = [[r, g, b], [last_r, last_g, last_b]];
                    for state in 1..states {
                        self.colours[state] = gradient(ends, state as u8, states as u16);
                    }
                }
                [state, r, g, b, ..] if usize::from(state) < states => {
                    self.colours[usize::from(state)] = [r, g, b];
                }
                _ => continue,
            }
            self.is_coloured = true;
        }
        for (state, name) in names.lines().filter_map(|(_, line)| line.split_once(' ')) {
            if let Some(slot) = state
                .parse()
                .ok()
                .and_then(|at: usize| self.names.get_mut(at))
            {
                *slot = Some(name.trim().into());
            }
        }
    }

    /// The sections that give these looks.
    pub(super) fn text(&self) -> String {
        let mut text = String::new();
        if self.is_coloured {
            text += "@COLORS\n";
            for (state, [r, g, b]) in self.colours.iter().enumerate() {
                let _ = writeln!(text, "{state} {r} {g} {b}");
            }
        }
        if self.names.iter().any(Option::is_some) {
            text += "@NAMES\n";
        }
        for (state, name) in self.names.iter().enumerate() {
            if let Some(name) = name {
                let _ = writeln!(text, "{state} {name}");
            }
        }
        text
    }
}
