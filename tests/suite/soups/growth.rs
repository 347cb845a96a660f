//! Soups that never settle.

use hashlife::analysis::Fate;
use hashlife::search::SoupCensus;
use hashlife::{SoupSearch, common_name};

use crate::common::parse;

const BLOCK_LAYING: &str = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac";
const GLIDER_PRODUCING: &str = "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326";

fn one(rule: &str, symmetry: &str, number: u64) -> SoupCensus {
    let search = SoupSearch::new("k_").rule(rule.parse().unwrap());
    let found = search
        .symmetry(symmetry.parse().unwrap())
        .run(number..number + 1)
        .unwrap();
    assert_eq!(found.unsettled, [(number, Fate::Growing)].into());
    assert!(found.objects.is_empty() && found.longest_lived.is_empty());
    found
}

#[test]
fn a_switch_engine_has_catagolues_name_whatever_else_the_soup_leaves() {
    for (symmetry, number, name) in [
        ("C1", 340_316, BLOCK_LAYING),
        ("C1", 117_288, GLIDER_PRODUCING),
        // The ash has an oscillator whose population varies.
        ("C1", 488_640, BLOCK_LAYING),
        // Two engines, and four.
        ("D2_+1", 152_335, BLOCK_LAYING),
        ("C4_1", 62_543, GLIDER_PRODUCING),
    ] {
        let found = one("B3/S23", symmetry, number);
        assert_eq!(found.growing, [(name.into(), [number].into())].into());
        assert!(found.exploded.is_empty());
        assert!(common_name(name).unwrap().ends_with("switch engine"));
    }
}

#[test]
fn a_name_has_the_period_and_the_gain_of_the_population() {
    let found = one("B3/S23-a4i", "C1", 2);
    assert!(
        found
            .growing
            .keys()
            .all(|name| name.starts_with("yl60_1_3_"))
    );
    assert_eq!(found.growing.len(), 1);
    let soup = parse("soup:C1/k_2")
        .with_rule("B3/S23-a4i".parse().unwrap())
        .unwrap();
    let population = |time: u32| soup.advance(time).unwrap().population();
    assert!((5000..5060).all(|time| population(time + 60) == population(time) + 3_u32));
}

#[test]
fn a_replicator_grows_without_a_name() {
    let found = one("B36/S23", "C1", 39);
    assert!(found.growing.is_empty() && found.exploded.is_empty());
}

#[test]
fn explosive_rules_are_given_up() {
    for rule in ["B2/S", "B34/S34", "B1/S1"] {
        let search = SoupSearch::new("k_").rule(rule.parse().unwrap());
        let found = search.run(0..2).unwrap();
        assert_eq!(found.exploded, [0, 1].into(), "{rule}");
        assert!(found.unsettled.values().eq(&[Fate::Growing; 2]) && search.is_explosive(&found));
    }
}

#[test]
fn only_soups_that_pass_the_maximum_population_are_given_up() {
    let search = SoupSearch::new("k_").max_population(300);
    let found = search.run(0..40).unwrap();
    assert!((3..20).contains(&found.exploded.len()) && !search.is_explosive(&found));
    for number in 0..40 {
        let soup = parse(&format!("soup:C1/k_{number}"));
        let peak = (0..100)
            .map(|look| soup.advance(64 * look).unwrap().population())
            .max();
        assert_eq!(
            found.exploded.contains(&number),
            peak > Some(300_u32.into())
        );
    }
}
