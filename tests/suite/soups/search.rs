//! A search, against the census of each soup and against the naive simulator.

use std::cmp::Reverse;
use std::ops::Range;

use hashlife::analysis::Fate;
use hashlife::search::SoupCensus;
use hashlife::{BigUint, Budget, Engine, ErrorKind, Loader, SoupSearch};

use crate::common::{NaiveRule, cells_of, parse, pattern_of, watching};

fn search(rule: &str, symmetry: &str) -> SoupSearch {
    (SoupSearch::new("sum").rule(rule.parse().unwrap())).symmetry(symmetry.parse().unwrap())
}

/// What a search has to find, by a census of one soup after another.
fn one_by_one(rule: &str, symmetry: &str, budget: Budget, numbers: Range<u64>) -> SoupCensus {
    let loader = Loader::new().engine(&Engine::builder().threads(1).build());
    let loader = loader.rule_named(rule).symmetry(symmetry.parse().unwrap());
    let mut sum = SoupCensus::default();
    for number in numbers {
        let soup = loader.soup(&format!("sum{number}")).unwrap().pattern;
        let census = hashlife::Inquiry::new()
            .budget(budget)
            .census(&soup)
            .unwrap();
        sum.soups += 1;
        sum.unsettled
            .extend((census.fate != Fate::Settled).then_some((number, census.fate)));
        sum.longest_lived
            .extend(census.settled_at.map(|at| (number, at)));
        for (code, count) in census.objects {
            sum.samples.entry(code.clone()).or_insert(number);
            *sum.objects.entry(code).or_insert(0) += count;
        }
    }
    sum.longest_lived.sort_by_key(|(_, at)| Reverse(at.clone()));
    sum.longest_lived.truncate(10);
    sum
}

#[test]
fn a_search_is_the_sum_of_its_soups() {
    for (rule, symmetry, count) in [
        ("B3/S23", "C1", 400),
        // Gliders meet on the axis after they have left the ash.
        ("B3/S23", "D2_+1", 150),
        ("B3/S23", "D8_4", 100),
        ("B3/S23", "1x256", 60),
        // A ship of period 5, and an oscillator of period 160.
        ("B3/S2-i34q", "C1", 60),
        ("B36/S125", "C2_2", 40),
        ("B2/S34H", "C1", 40),
        ("B3678/S34678", "C4_1", 40),
        // The background blinks.
        ("B0134/S01234V", "C1", 20),
        ("B/S", "C1", 12),
        // Many soups settle long before that is proved.
        ("B2-ak3ai/S12a", "C1", 150),
    ] {
        let found = search(rule, symmetry).run(0..count).unwrap();
        let expected = one_by_one(rule, symmetry, Budget::default(), 0..count);
        assert_eq!(found, expected, "{rule} {symmetry}");
    }
}

#[test]
fn a_soup_settles_into_the_objects_that_the_naive_simulator_leaves() {
    let (life, engine) = (NaiveRule::life(), Engine::new());
    let mut checked = 0;
    for number in 0..40 {
        let found = search("B3/S23", "C1").run(number..number + 1).unwrap();
        let Ok(settled_at @ ..400) = u64::try_from(&found.longest_lived[0].1) else {
            continue;
        };
        let ash = life.advance(
            &cells_of(&parse(&format!("soup:C1/sum{number}"))),
            0,
            settled_at,
        );
        let census = pattern_of(&engine, &ash, &life).census().unwrap();
        assert_eq!(
            (census.objects, census.settled_at),
            (found.objects, Some(0_u32.into()))
        );
        checked += 1;
    }
    assert!(checked > 10);
}

#[test]
fn a_ship_that_leaves_a_spark_behind_at_every_look_settles() {
    let rule = "B3/S1e2-ik37ce";
    let found = SoupSearch::new("z")
        .rule(rule.parse().unwrap())
        .run(51..52)
        .unwrap();
    assert_eq!(found.commonest_first(), [("xs4_33", 2), ("xq4_277", 1)]);
    let soup = parse("soup:C1/z51")
        .with_rule(rule.parse().unwrap())
        .unwrap();
    let is_regular = |time: &BigUint| {
        let population = |later: u32| soup.advance(time + later).unwrap().population();
        (0..40).all(|later| population(later) == population(later + 4))
    };
    assert!(is_regular(&found.longest_lived[0].1) && !is_regular(&BigUint::ZERO));
}

#[test]
fn neither_threads_nor_memory_nor_ranges_make_a_difference() {
    let budget = Budget::generations(2001);
    let search = search("B3/S23", "C1").budget(budget);
    let found = search.clone().threads(1).run(0..60).unwrap();
    assert!(!found.unsettled.is_empty());
    assert_eq!(found, one_by_one("B3/S23", "C1", budget, 0..60));
    assert_eq!(search.clone().threads(5).run(0..60).unwrap(), found);
    assert_eq!(
        search.clone().memory_limit(2 << 20).run(0..60).unwrap(),
        found
    );
    let mut merged = SoupCensus::default();
    for numbers in [40..60, 7..7, 0..40] {
        merged.merge(search.run(numbers).unwrap());
    }
    assert_eq!(merged, found);
}

#[test]
fn a_search_can_be_cancelled() {
    let (control, _) = watching(|fraction| fraction > 0.0);
    let outcome = SoupSearch::new("a").with_control(&control).run(0..u64::MAX);
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn a_search_has_its_longest_lived_at_any_moment() {
    let rule = "B2-ak3ai/S12a";
    for (threads, soups) in [(1, 1.0), (2, 200.0)] {
        let (control, _) = watching(move |fraction| fraction * 1e9 >= soups);
        let search = search(rule, "C1").threads(threads);
        let error = search
            .with_control(&control)
            .run(0..1_000_000_000)
            .unwrap_err();
        let found = error.partial().unwrap();
        assert_eq!(
            *found,
            one_by_one(rule, "C1", Budget::default(), 0..found.soups)
        );
    }
}

#[test]
fn a_soup_gets_all_the_memory_before_it_is_given_up() {
    let search = search("B2/S", "C1")
        .max_population(u64::MAX)
        .budget(Budget::generations(2400));
    let run = |memory, threads| {
        search
            .clone()
            .memory_limit(memory)
            .threads(threads)
            .run(0..2)
            .unwrap()
    };
    assert_eq!(run(1 << 20, 1).out_of_memory, [0, 1].into());
    let shared = run(48 << 20, 2);
    assert_eq!(shared, run(48 << 20, 1));
    assert!(shared.out_of_memory.is_empty());
}
