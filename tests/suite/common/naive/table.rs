//! Rule tables, matched line by line. The text must be well formed.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use super::NaiveAutomaton;
use super::automaton::offsets;
use super::rule::{HEXAGONAL, MOORE, VON_NEUMANN};

/// Each neighbourhood, with its symmetries.
pub const TABLE_KINDS: [(&str, &str); 4] = [
    (
        "vonNeumann",
        "none permute rotate4 rotate4reflect reflect_horizontal",
    ),
    (
        "Moore",
        "none permute rotate4 rotate4reflect reflect_horizontal rotate8 rotate8reflect",
    ),
    (
        "hexagonal",
        "none permute rotate2 rotate3 rotate6 rotate6reflect",
    ),
    ("oneDimensional", "none permute reflect"),
];

pub(super) fn neighbours(neighbourhood: &str) -> Vec<(i64, i64)> {
    offsets(match neighbourhood {
        "vonNeumann" => VON_NEUMANN,
        "Moore" => MOORE,
        "hexagonal" => HEXAGONAL,
        _ => "W E",
    })
}

/// The states that an entry allows: those of a variable, or one.
type Choice = Vec<u8>;

/// A transition, once for each binding of its repeated names: centre, neighbours, new state.
fn bindings(entries: &[&str], variables: &BTreeMap<&str, Choice>) -> Vec<Vec<Choice>> {
    let mut lines = vec![Vec::from_iter(
        entries.iter().map(|it| choice(it, variables)),
    )];
    // Each name varies more slowly than those before it.
    for (name, values) in variables {
        if entries.iter().filter(|entry| *entry == name).count() > 1 {
            let bind = |line: &Vec<Choice>, value: u8| {
                let pairs = entries.iter().zip(line.clone());
                Vec::from_iter(
                    pairs.map(|(entry, old)| if entry == name { vec![value] } else { old }),
                )
            };
            lines = (values.iter())
                .flat_map(|&value| lines.iter().map(move |line| bind(line, value)))
                .collect();
        }
    }
    lines
}

fn choice(entry: &str, variables: &BTreeMap<&str, Choice>) -> Choice {
    let variable = variables.get(entry).cloned();
    variable.unwrap_or_else(|| vec![entry.parse().unwrap()])
}

/// Whether some symmetry takes the neighbours' `states` to ones that `choices` allow.
fn matches(choices: &[Choice], states: &[u8], symmetry: &str) -> bool {
    let n = states.len();
    let fits = |place: &dyn Fn(usize) -> usize| {
        (0..n).all(|at| choices[at].contains(&states[place(at) % n]))
    };
    match symmetry {
        "permute" => matches_in_any_order(choices, states),
        "reflect" => fits(&|at| at) || fits(&|at| 1 - at),
        _ => {
            let digit = symmetry.chars().find_map(|symbol| symbol.to_digit(10));
            let turns = digit.unwrap_or(1) as usize;
            (0..n).step_by(n / turns).any(|turn| {
                fits(&|at| turn + at) || symmetry.contains("reflect") && fits(&|at| turn + n - at)
            })
        }
    }
}

/// Hall's theorem: every set of states must have as many entries that allow one of them.
fn matches_in_any_order(choices: &[Choice], states: &[u8]) -> bool {
    let allowing = |state| (0..choices.len()).filter(move |&at| choices[at].contains(state));
    let takers = Vec::from_iter(
        (states.iter()).map(|state| allowing(state).fold(0_u32, |set, at| set | 1 << at)),
    );
    (1..1_u32 << states.len()).all(|subset| {
        let members = (0..states.len()).filter(|at| subset >> at & 1 == 1);
        members.fold(0, |set, at| set | takers[at]).count_ones() >= subset.count_ones()
    })
}

impl NaiveAutomaton {
    /// The rule of a `.table` file with this text.
    pub fn table(name: &str, text: &str) -> Self {
        let (mut settings, mut variables, mut lines) = (HashMap::new(), BTreeMap::new(), vec![]);
        for line in text.lines() {
            let line = line.split('#').next().unwrap().trim();
            let mut words = Vec::from_iter(line.split([' ', ',', '=', '{', '}']));
            words.retain(|word| !word.is_empty());
            if let Some((key, value)) = line.split_once(':') {
                settings.insert(key.to_lowercase(), value.trim().to_owned());
            } else if let ["var", name, values @ ..] = &words[..] {
                let values = values.iter().flat_map(|value| choice(value, &variables));
                variables.insert(*name, values.collect());
            } else if !words.is_empty() {
                if words.len() == 1 {
                    words = (0..line.len()).map(|at| &line[at..=at]).collect();
                }
                words.truncate(neighbours(&settings["neighborhood"]).len() + 2);
                lines.extend(bindings(&words, &variables));
            }
        }

        let places = neighbours(&settings["neighborhood"]);
        let (states, symmetry) = (&settings["n_states"], settings["symmetries"].clone());
        let known = RefCell::new(HashMap::new());
        let mut rule = Self::new(name.into(), states.parse().unwrap(), 1, move |around| {
            let (centre, n) = (around.centre(), places.len());
            let beside: [u8; 8] = std::array::from_fn(|at| around.at(places[at % n]));
            *known
                .borrow_mut()
                .entry((centre, beside))
                .or_insert_with(|| {
                    let first = lines.iter().find(|line| {
                        line[0].contains(&centre) && matches(&line[1..=n], &beside[..n], &symmetry)
                    });
                    first.map_or(centre, |line| line[n + 1][0])
                })
        });
        rule.file = Some((format!("{name}.table"), text.into()));
        rule
    }

    /// Moves a bare table or tree into a section of a `.rule` file.
    pub fn in_rule_file(mut self) -> Self {
        let (file, body) = self.file.unwrap();
        let (name, extension) = file.rsplit_once('.').unwrap();
        let heading = extension.to_uppercase();
        let text = format!("@RULE {name}\nFree text.\n\n@{heading}\n{body}\n@UNKNOWN\n1,2,3\n");
        self.file = Some((format!("{name}.rule"), text));
        self
    }
}
