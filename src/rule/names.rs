//! The names of rules that also have a notation.

/// The best-known rules with their names, in the form that [`find`] compares. These come before
/// Golly's folder, which has tables for some of them.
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

/// The other names, a line for each: the name, ` = ` and its rule. One that is in use for several
/// rules has them all, with ` or ` between.
const OTHERS: &str = include_str!("names.txt");

/// A name in lower case, without blanks or the punctuation that joins its words. Any other is part
/// of the name, as in `Conway--` and `Conway+-1`.
pub(super) fn plain(name: &str) -> String {
    let (mut plain, mut marks) = (String::new(), String::new());
    for c in name.chars().filter(|c| !c.is_whitespace()) {
        if "'\u{2019}-_&".contains(c) {
            marks.push(c);
            continue;
        }
        if !(c.is_alphanumeric() && plain.ends_with(char::is_alphanumeric)) {
            plain += &marks;
        }
        marks.clear();
        plain.push(c.to_ascii_lowercase());
    }
    plain + &marks
}

fn others() -> impl Iterator<Item = (&'static str, &'static str)> {
    OTHERS.lines().filter_map(|line| line.split_once(" = "))
}

/// As [`find`], among the other names. It fails for one that has several rules.
pub(super) fn find_other(name: &str) -> Option<Result<&'static str, String>> {
    let (_, rule) = others().find(|(known, _)| plain(known) == name)?;
    Some(match rule.contains(" or ") {
        true => Err(format!("it is the name of several rules; write {rule}")),
        false => Ok(rule),
    })
}

/// The rule with this [plain] name.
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

    #[test]
    fn every_other_name_gives_its_own_rule() {
        assert_eq!(others().count(), OTHERS.lines().count());
        for (name, rules) in others() {
            assert_eq!(find(&plain(name)), None, "{name}");
            assert!(!Rule::is_built_in(name), "{name}");
            for rule in rules.split(" or ") {
                assert_eq!(rule.parse::<Rule>().unwrap().to_string(), rule, "{name}");
            }
            // An installed Golly has files for a few, so this asks no folder.
            match find_other(&plain(name)).unwrap() {
                Ok(rule) => assert_eq!(rule, rules, "{name}"),
                Err(reason) => assert!(reason.ends_with(rules), "{reason}"),
            }
            assert!(Rule::is_known(name), "{name}");
        }
    }
}
