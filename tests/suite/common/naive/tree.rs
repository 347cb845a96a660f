//! Seeded rule trees.

use fastrand::Rng;

use super::NaiveAutomaton;
use super::automaton::offsets;
use super::random_table::random_palette;

impl NaiveAutomaton {
    /// A tree with a few nodes at each level. If it `is_spontaneous`, empty space comes alive.
    pub fn random_tree(rng: &mut Rng, is_spontaneous: bool) -> Self {
        let (states, palette) = random_palette(rng);
        let places = offsets(["N W E S C", "NW NE SW SE N W E S C"][rng.usize(..2)]);

        let (mut nodes, mut lines) = (Vec::<Vec<usize>>::new(), String::new());
        // What the entries of a level may be. Empty space leads to the first.
        let mut below: Vec<usize> = palette.iter().map(|&state| state.into()).collect();
        below.insert(usize::from(is_spontaneous), 0);
        for level in 1..=places.len() {
            let first = nodes.len();
            let count = if level == places.len() {
                1
            } else {
                rng.usize(2..7)
            };
            for node in 0..count {
                let mut entries = Vec::from_iter((0..states).map(|_| *rng.choice(&below).unwrap()));
                if node == 0 {
                    entries[0] = below[0];
                }
                let words = Vec::from_iter(entries.iter().map(usize::to_string));
                lines += &format!("{level} {}\n", words.join(" "));
                nodes.push(entries);
            }
            lines += ["", "\n", "# a note\n"][rng.usize(..3)];
            below = (first..nodes.len()).collect();
        }

        let text = format!(
            "num_states={states}\nnum_neighbors={}\nnum_nodes={}\n{lines}",
            places.len() - 1,
            nodes.len()
        );
        let mut rule = Self::new("Random-tree".into(), states, 1, move |around| {
            let descend = |node: usize, &place| nodes[node][usize::from(around.at(place))];
            places.iter().fold(nodes.len() - 1, descend) as u8
        });
        (rule.file, rule.palette) = (Some(("Random-tree.tree".into(), text)), palette);
        if rng.bool() {
            rule.in_rule_file()
        } else {
            rule
        }
    }
}
