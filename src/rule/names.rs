//! The usual names of two-state rules.

/// Each rule with its names, in the form that [`find`] compares.
///
/// Names that are in use for several rules, such as Bugs, Majority and InverseLife, are left out.
const NAMES: &[(&str, &[&str])] = &[
    (
        "b3/s23",
        &[
            "life",
            "conway",
            "conwayslife",
            "conwaylife",
            "gameoflife",
            "conwaysgameoflife",
        ],
    ),
    ("b0123478/s01234678", &["antilife"]),
    ("b1/s012345678", &["htrees"]),
    ("b1/s1", &["gnarl"]),
    ("b1357/s02468", &["fredkin"]),
    ("b1357/s1357", &["replicator"]),
    ("b2/s", &["seeds"]),
    ("b2/s0", &["livefreeordie"]),
    ("b234/s", &["serviettes", "persianrug"]),
    ("b25678/s5678", &["iceballs"]),
    ("b3/s012345678", &["lifewithoutdeath", "flakes", "inkspot"]),
    ("b3/s023", &["dotlife"]),
    ("b3/s12", &["flock"]),
    ("b3/s1234", &["mazectric"]),
    ("b3/s12345", &["maze"]),
    ("b3/s1237", &["snowlife"]),
    ("b3/s13", &["lowlife"]),
    ("b3/s238", &["eightlife", "pulsarlife"]),
    ("b3/s45678", &["coral"]),
    ("b34/s34", &["34life"]),
    ("b34/s456", &["bacteria"]),
    ("b345/s4567", &["assimilation"]),
    ("b345/s5", &["longlife"]),
    ("b35678/s5678", &["diamoeba"]),
    ("b357/s1358", &["amoeba"]),
    ("b357/s238", &["pseudolife"]),
    ("b36/s125", &["2x2", "2×2"]),
    ("b36/s23", &["highlife"]),
    ("b367/s23", &["drighlife"]),
    ("b3678/s235678", &["stains"]),
    ("b3678/s34678", &["dayandnight", "daynight"]),
    ("b368/s238", &["lowdeath"]),
    ("b368/s245", &["morley", "move"]),
    ("b37/s23", &["drylife"]),
    ("b378/s012345678", &["plowworld"]),
    ("b378/s235678", &["coagulations"]),
    ("b38/s23", &["pedestrianlife"]),
    ("b38/s238", &["honeylife"]),
    ("b45678/s2345", &["walledcities"]),
    ("b4678/s35678", &["anneal", "vote4/5"]),
    ("b5678/s45678", &["vote"]),
    ("b2-a/s12", &["justfriends"]),
    ("b2ci3ai4c8/s02ae3eijkq4iz5ar6i7e", &["snowflakes"]),
    ("b2n3/s23-q", &["leaplife"]),
    ("b3/s2-i34q", &["tlife"]),
];

/// A name without its punctuation, which does not matter.
pub(super) fn plain(name: &str) -> String {
    name.replace(['\'', '\u{2019}', '-', '_', '&'], "")
}

/// The rule with this [plain] name, which is in lower case and has no blanks.
pub(super) fn find(name: &str) -> Option<&'static str> {
    let found = NAMES.iter().find(|(_, names)| names.contains(&name));
    found.map(|&(rule, _)| rule)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rule;

    #[test]
    fn every_name_gives_its_own_rule() {
        for (rule, names) in NAMES {
            for name in *names {
                let named = name.to_uppercase().parse::<Rule>().unwrap();
                assert_eq!(named.to_string().to_lowercase(), *rule);
            }
        }
    }
}
