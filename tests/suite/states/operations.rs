//! What is done with a pattern besides stepping it.

use std::collections::BTreeMap;

use fastrand::Rng;
use hashlife::analysis::Kind;
use hashlife::{BigUint, Engine, ErrorKind, Pattern, Rect, Rule, Symmetry};

use super::{DRIFT, RING, start};
use crate::common::{NaiveAutomaton, NaiveRule, States, cells_of, parse, states_of};

fn moved(cells: &States, to: impl Fn(i64, i64) -> (i64, i64)) -> States {
    let cells = cells.iter().map(|(&(x, y), &state)| (to(x, y), state));
    cells.collect()
}

fn kept(cells: &States, keep: impl Fn((i64, i64), u8) -> bool) -> States {
    let mut cells = cells.clone();
    cells.retain(|&place, state| keep(place, *state));
    cells
}

#[test]
fn operations_carry_the_states() {
    let mut rng = Rng::with_seed(1);
    let naive = NaiveAutomaton::generations(NaiveRule::life(), 256);
    for _ in 0..12 {
        let [a, b] = [(); 2].map(|()| naive.random_fill(&mut rng, 30));
        let [ours, other] = [&a, &b].map(|cells| start(&Engine::new(), cells, &naive));
        let check = |found: hashlife::Result<Pattern>, expected: States| {
            assert_eq!(states_of(&found.unwrap()), expected);
        };
        let (dx, dy) = (rng.i64(-99..99), rng.i64(-99..99));
        check(ours.translate(dx, dy), moved(&a, |x, y| (x + dx, y + dy)));
        check(ours.transform(Symmetry::FlipX), moved(&a, |x, y| (-x, y)));
        check(
            ours.transform(Symmetry::Transpose),
            moved(&a, |x, y| (y, x)),
        );
        check(
            ours.transform(Symmetry::Rotate180),
            moved(&a, |x, y| (-x, -y)),
        );
        let window = Rect::new(-13, -9, 17, 21);
        let inside = kept(&a, |(x, y), _| {
            (-13..4).contains(&x) && (-9..12).contains(&y)
        });
        check(ours.crop(&window), inside.clone());
        let dense = ours.to_dense(&window).unwrap();
        check(
            Pattern::from_states(&window, &dense, ours.rule().clone()),
            inside,
        );

        let (only_a, only_b) = (
            kept(&a, |place, _| !b.contains_key(&place)),
            kept(&b, |place, _| !a.contains_key(&place)),
        );
        check(
            &ours | &other,
            a.clone().into_iter().chain(only_b.clone()).collect(),
        );
        check(&ours & &other, kept(&a, |place, _| b.contains_key(&place)));
        check(&ours - &other, only_a.clone());
        check(&ours - &other.select(1..=255).unwrap(), only_a.clone());
        let outline = ours.select(1..=255).unwrap();
        let ones = |cells: States| cells.into_keys().map(|place| (place, 1)).collect();
        check(&outline - &other, ones(only_a.clone()));
        check(
            &outline & &other,
            ones(kept(&a, |place, _| b.contains_key(&place))),
        );
        assert!(outline.is_subset(&ours).unwrap());
        check(&ours ^ &other, only_a.into_iter().chain(only_b).collect());

        let (&place, &state) = a.iter().nth(rng.usize(..a.len())).unwrap();
        let mask = ours.select([state, 1]).unwrap();
        assert_eq!(mask.rule(), &Rule::LIFE);
        let chosen = kept(&a, |_, own| own == state || own == 1);
        assert_eq!(cells_of(&mask), chosen.into_keys().collect());

        let mut changed = a.clone();
        changed.insert(place, state % 255 + 1);
        let edited = ours.with_state(place.0, place.1, changed[&place]).unwrap();
        assert_eq!(states_of(&edited), changed);
        assert!(edited != ours && edited.digest() != ours.digest());
        check(
            ours.with_state(place.0, place.1, 0),
            kept(&a, |own, _| own != place),
        );

        let mut counts = BTreeMap::<u8, BigUint>::new();
        for &state in a.values() {
            *counts.entry(state).or_default() += 1_u8;
        }
        assert_eq!(ours.population_by_state(), counts);
    }
}

#[test]
fn cells_of_state_1_have_the_digest_of_two_states() {
    let glider = parse("bo$2bo$3o!");
    let marked = glider.with_rule("LifeHistory".parse().unwrap()).unwrap();
    assert_eq!(marked.digest(), glider.digest());
    assert_eq!(marked.with_rule(Rule::LIFE).unwrap(), glider);
}

#[test]
fn identify_tells_the_states_apart() {
    let ring = parse(RING).identify().unwrap();
    assert_eq!((ring.kind, ring.period), (Kind::Oscillator, Some(8)));

    let drift = parse(&format!(
        "x = 1, y = 1, rule = Drift\nA!\n@RULE Drift\n@TABLE\n{DRIFT}"
    ));
    let ship = drift.identify().unwrap();
    assert_eq!((ship.kind, ship.period), (Kind::Spaceship, Some(1)));
}

#[test]
fn growth_counts_all_states() {
    let naive = NaiveAutomaton::marked(NaiveRule::life(), "History");
    let cells = states_of(&parse("b2o$2o$bo!"));
    let pattern = start(&Engine::new(), &cells, &naive);
    let found = pattern.growth([7, 40]).map(|it| it.unwrap().population);
    let expected = [7, 40].map(|n| BigUint::from(naive.advance(&cells, n).len()));
    assert_eq!(Vec::from_iter(found), expected);
}

#[test]
fn what_needs_two_states_points_to_select() {
    let (ring, dot) = (parse(RING), parse("o!"));
    for outcome in [
        dot.find(&ring, 0).map(drop),
        dot.replace(&dot, &ring, 0).map(drop),
        ring.census().map(drop),
        ring.with_rule(Rule::LIFE).map(drop),
        (&dot | &ring).map(drop),
    ] {
        let error = outcome.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput);
        assert!(error.to_string().contains("`select`"), "{error}");
    }
    for outcome in [ring.with_state(0, 0, 4), ring.select([4]), ring.select([0])] {
        assert_eq!(outcome.unwrap_err().kind(), ErrorKind::InvalidInput);
    }
}
