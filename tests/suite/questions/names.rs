//! The patterns that have names.

use std::collections::BTreeSet;

use hashlife::analysis::Kind;
use hashlife::format::{NamedPattern, names};
use hashlife::{Budget, ErrorKind, Inquiry, Pattern, common_name};
use num_integer::gcd;

use super::named;
use crate::common::{NaiveRule, cells_of, moved};

/// What the pattern is found to do, in the table's words.
fn describe(known: &NamedPattern) -> String {
    let pattern = named(known.name);
    let found = Inquiry::new()
        .budget(Budget::generations(1 << 16))
        .identify(&pattern)
        .unwrap();
    let (Some(period), Some((dx, dy))) = (found.period, found.displacement) else {
        return match found.growth.map(|growth| (growth.period, growth)) {
            Some((Some(period), growth)) => format!("{} of period {period}", growth.kind),
            Some((None, growth)) if growth.exponent.round() == 2.0 => "grows quadratically".into(),
            _ => format!(
                "settles at generation {}",
                pattern.census().unwrap().settled_at.unwrap()
            ),
        };
    };
    if found.kind == Kind::Empty {
        return format!("dies at generation {}", found.onset.unwrap());
    }
    let cells = cells_of(&pattern);
    assert_eq!(
        NaiveRule::life().advance(&cells, 0, period),
        moved(&cells, (dx, dy))
    );
    assert_eq!(found.apgcode.as_deref(), known.apgcode);
    assert_eq!(
        pattern.census().unwrap().commonest_first(),
        [(known.apgcode.unwrap(), 1)]
    );
    let way = dx.abs().max(dy.abs()) as u64;
    let (cells, time) = (way / gcd(way, period), period / gcd(way, period));
    let speed = format!(
        "{}c/{time}",
        if cells > 1 {
            cells.to_string()
        } else {
            String::new()
        }
    );
    match found.kind {
        Kind::StillLife => "still life".into(),
        Kind::Oscillator => format!("oscillator of period {period}"),
        _ if dx * dy == 0 => format!("{speed} spaceship"),
        _ => format!("{speed} diagonal spaceship"),
    }
}

#[test]
fn each_does_what_the_table_says() {
    for known in names() {
        assert_eq!(describe(known), known.about, "{}", known.name);
        assert_eq!(
            named(known.title).notes().name.as_deref(),
            Some(known.title)
        );
        assert!(
            known
                .apgcode
                .is_none_or(|code| common_name(code) == Some(known.title))
        );
    }
    let titles = BTreeSet::from_iter(
        names()
            .iter()
            .map(|known| named(known.name).notes().name.clone()),
    );
    assert_eq!(titles.len(), names().len());
}

#[test]
fn a_name_may_be_typed_in_many_ways() {
    for text in [
        "Kok's Galaxy",
        "KOKS_GALAXY",
        " koksgalaxy ",
        "Kok’s galaxy",
    ] {
        assert_eq!(named(text), named("koks-galaxy"));
    }
    assert_eq!(
        named("glider").notes().author.as_deref(),
        Some("Richard Guy, 1970")
    );
}

#[test]
fn a_near_miss_gets_a_suggestion() {
    for (typed, meant) in [
        ("gospr-gun", Some("gosper-gun")),
        ("gosper", Some("gosper-gun")),
        ("gldier", Some("glider")),
        ("glider.rle", Some("glider")),
        ("pentadecathalon", Some("pentadecathlon")),
        ("results", None),
        ("", None),
    ] {
        let error = Pattern::named(typed).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput);
        let message = error.to_string();
        let hint = message
            .split_once("did you mean `")
            .map(|(_, rest)| rest.trim_end_matches("`?"));
        assert_eq!(hint, meant, "{typed}");
    }
}
