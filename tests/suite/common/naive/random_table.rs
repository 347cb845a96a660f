//! Seeded rule tables, in all the ways of writing them.

use fastrand::Rng;

use super::NaiveAutomaton;
use super::table::{TABLE_KINDS, neighbours};

/// Variables of a few states, which lines may repeat. Their ASCII order is not this one.
const NARROW: [&str; 4] = ["b", "a", "B", "a_2"];

/// Up to four states besides 0, among them 1 and the last.
pub(super) fn random_palette(rng: &mut Rng) -> (u16, Vec<u8>) {
    let states: u16 = [2, 2, 3, 3, 4, 5, 8, 10, 17, 40, 256][rng.usize(..11)];
    let last = (states - 1) as u8;
    let mut palette = vec![1, last, rng.u8(1..=last), rng.u8(1..=last)];
    palette.sort_unstable();
    palette.dedup();
    (states, palette)
}

struct Writer<'a> {
    rng: &'a mut Rng,
    /// The states in use, 0 first.
    states: Vec<String>,
    inputs: usize,
    text: String,
}

impl Writer<'_> {
    fn state(&mut self) -> String {
        self.rng.choice(&self.states).unwrap().clone()
    }

    fn line(&mut self, line: &str) {
        self.text += line;
        self.text += ["\n", "\n", "\n\n", " # 1,2: a note\n", "\n# var\n"][self.rng.usize(..5)];
    }

    fn narrow_variable(&mut self, name: &str) {
        let mut values = self.states.clone();
        self.rng.shuffle(&mut values);
        values.truncate(self.rng.usize(1..=3));
        self.line(&format!("var {name}={{{}}}", values.join(",")));
    }

    /// Most entries allow anything, so that the line matches often.
    fn transition(&mut self) {
        let strictness = (0.5 + 3.0 * self.rng.f64()) / self.inputs as f64;
        let mut entries = Vec::new();
        for at in 0..self.inputs {
            entries.push(match (self.rng.f64() < strictness, self.rng.bool()) {
                (false, _) if at > 0 || self.rng.u8(..3) == 0 => format!("any{at}"),
                (_, true) => self.state(),
                (_, false) => NARROW[self.rng.usize(..NARROW.len())].into(),
            });
        }
        entries.push(match self.rng.bool() {
            true => self.state(),
            false => entries[self.rng.usize(..self.inputs)].clone(),
        });
        let separator = [",", ",", ", ", " "][self.rng.usize(..4)];
        self.line(&entries.join(separator));
    }
}

impl NaiveAutomaton {
    /// A table of any kind. If it `is_spontaneous`, empty space comes alive.
    pub fn random_table(rng: &mut Rng, is_spontaneous: bool) -> Self {
        let (neighbourhood, symmetries) = TABLE_KINDS[rng.usize(..4)];
        let symmetry = rng.choice(Vec::from_iter(symmetries.split(' '))).unwrap();
        Self::random_table_of(rng, neighbourhood, symmetry, is_spontaneous)
    }

    pub fn random_table_of(
        rng: &mut Rng,
        neighbourhood: &str,
        symmetry: &str,
        is_spontaneous: bool,
    ) -> Self {
        let (states, palette) = random_palette(rng);
        let mut writer = Writer {
            rng,
            states: [0].iter().chain(&palette).map(u8::to_string).collect(),
            inputs: 1 + neighbours(neighbourhood).len(),
            text: String::new(),
        };
        writer.line(&format!("n_states:{states}"));
        writer.line(&format!("neighborhood: {neighbourhood}"));
        writer.line(&format!("Symmetries:{symmetry}"));

        // Lines of states alone, the first of them for empty space.
        let separator = if states <= 10 && writer.rng.bool() {
            ""
        } else {
            ","
        };
        let mut entries = vec!["0".to_owned(); writer.inputs];
        entries.push(writer.states[usize::from(is_spontaneous)].clone());
        for _ in 0..writer.rng.u8(1..6) {
            writer.line(&entries.join(separator));
            entries = (0..=writer.inputs).map(|_| writer.state()).collect();
        }

        writer.line(&format!("var live = {{{}}}", writer.states[1..].join(", ")));
        writer.line("var any0={live,0}");
        for at in 1..writer.inputs {
            writer.line(&format!("var any{at}={{any0}}"));
        }
        for name in NARROW {
            writer.narrow_variable(name);
        }
        for _ in 0..writer.rng.u8(2..14) {
            writer.transition();
            if writer.rng.u8(..6) == 0 {
                let name = NARROW[writer.rng.usize(..NARROW.len())];
                writer.narrow_variable(name);
            }
        }

        let mut rule = Self::table("Random-table", &writer.text);
        rule.palette = palette;
        if rng.bool() {
            rule.in_rule_file()
        } else {
            rule
        }
    }
}
