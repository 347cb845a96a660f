//! Templates in any orientation and phase, and with more states.

use std::collections::BTreeSet;

use fastrand::Rng;
use hashlife::analysis::Match;
use hashlife::{BigInt, Engine, ErrorKind, Finder, Rect, Symmetry};

use super::{named, turned};
use crate::common::{NaiveAutomaton, NaiveRule, States, gun, parse, sets, states_of};
use crate::states::start;

fn placed(cells: &States, symmetry: Symmetry, (dx, dy): (i64, i64)) -> States {
    let image = |(&(x, y), &state): (&(i64, i64), &u8)| {
        let (x, y) = sets::transform(&[(x.into(), y.into())].into(), symmetry)
            .pop_first()
            .unwrap();
        (
            (
                i64::try_from(x).unwrap() + dx,
                i64::try_from(y).unwrap() + dy,
            ),
            state,
        )
    };
    cells.iter().map(image).collect()
}

fn is_there(copy: &States, cells: &States, margin: i64) -> bool {
    let around = |(x, y): (i64, i64)| {
        (-margin..=margin).flat_map(move |dx| (-margin..=margin).map(move |dy| (x + dx, y + dy)))
    };
    (copy.keys().flat_map(|&cell| around(cell))).all(|cell| copy.get(&cell) == cells.get(&cell))
}

/// Every distinct copy of a look that is among the cells.
fn copies(looks: &[States], cells: &States, margin: i64) -> BTreeSet<States> {
    let onto = |look: &States, (x, y): (i64, i64)| {
        let first = look.keys().next().unwrap();
        placed(look, Symmetry::Identity, (x - first.0, y - first.1))
    };
    let all = looks
        .iter()
        .flat_map(|look| cells.keys().map(move |&cell| onto(look, cell)));
    all.filter(|copy| is_there(copy, cells, margin)).collect()
}

fn copy_at(found: &Match, cells: &States, naive: &NaiveAutomaton) -> States {
    let offset = (
        (&found.x).try_into().unwrap(),
        (&found.y).try_into().unwrap(),
    );
    placed(&naive.advance(cells, found.phase), found.symmetry, offset)
}

/// Compares finding and replacing with doing so cell by cell, and tells how many matches there were.
fn check(
    naive: &NaiveAutomaton,
    [cells, old, new]: [&States; 3],
    phases: u64,
    rng: &mut Rng,
) -> usize {
    let (margin, turns) = (rng.i64(0..3), if rng.u8(..4) > 0 { 8 } else { 1 });
    let [pattern, template, replacement] =
        [cells, old, new].map(|it| start(&Engine::new(), it, naive));
    let finder = Finder::new(&template)
        .margin(margin as u32)
        .any_orientation(turns > 1)
        .any_phase(phases > 1);
    let looks = (0..phases).map(|phase| naive.advance(old, phase));
    let looks = looks.flat_map(|look| {
        Symmetry::ALL[..turns]
            .iter()
            .map(move |&turn| placed(&look, turn, (0, 0)))
    });
    let (expected, found) = (
        copies(&Vec::from_iter(looks), cells, margin),
        finder.find(&pattern).unwrap(),
    );
    let listed = found.matches.iter().map(|found| copy_at(found, old, naive));
    assert_eq!(
        (BTreeSet::from_iter(listed), found.count),
        (expected.clone(), expected.len().into())
    );
    assert!(found.matches.is_sorted_by_key(|found| (&found.y, &found.x)));
    let limit = rng.usize(..=expected.len());
    assert_eq!(
        finder.clone().limit(limit).find(&pattern).unwrap().matches,
        found.matches[..limit]
    );

    let mut after = cells.clone();
    after.retain(|cell, _| !expected.iter().any(|copy| copy.contains_key(cell)));
    let added = Vec::from_iter(found.matches.iter().map(|found| copy_at(found, new, naive)));
    let actual = states_of(&finder.replace(&pattern, &replacement).unwrap());
    after.extend(added.iter().flatten());
    assert!(actual.keys().eq(after.keys()));
    for (cell, state) in actual {
        // Where replacements overlap, the state is that of one of them.
        assert!(after[&cell] == state || added.iter().any(|copy| copy.get(&cell) == Some(&state)));
    }
    expected.len()
}

#[test]
fn objects_are_found_in_each_orientation_and_phase() {
    let (mut rng, life, mut count) = (
        Rng::with_seed(1),
        NaiveAutomaton::of_true_states(NaiveRule::life()),
        0,
    );
    let kinds = [
        ("glider", 4),
        ("lwss", 4),
        ("eater", 1),
        ("blinker", 2),
        ("pentadecathlon", 15),
    ];
    for round in 0..25 {
        let (name, period) = kinds[round % 5];
        let mut cells = States::new();
        for _ in 0..14 {
            let object = turned(&[name, name, "glider", "block"], &mut rng);
            cells.extend(states_of(
                &object
                    .translate(rng.i64(-30..30), rng.i64(-30..30))
                    .unwrap(),
            ));
        }
        let [old, new] =
            [name, "lwss"].map(|name| states_of(&named(name).translate(3, -5).unwrap()));
        count += check(&life, [&cells, &old, &new], period, &mut rng);
    }
    assert!(count > 60, "{count}");
}

#[test]
fn states_have_to_match_too() {
    let (mut rng, mut count) = (Rng::with_seed(2), 0);
    for _ in 0..30 {
        let naive = NaiveAutomaton::generations(NaiveRule::life(), rng.u16(3..6));
        let mut some = |side: i64, cells: usize| {
            let cell = |_| {
                (
                    (rng.i64(0..side), rng.i64(0..side)),
                    rng.u8(1..naive.states as u8),
                )
            };
            States::from_iter((0..cells).map(cell))
        };
        let (cells, old, new) = (some(40, 500), some(2, 2), some(3, 3));
        count += check(&naive, [&cells, &old, &new], 1, &mut rng);
    }
    assert!(count > 100, "{count}");
}

#[test]
fn a_ship_with_dying_cells_is_found_across_an_edge() {
    let ship = parse("x = 2, y = 2, rule = /2/3\n2A$2B!");
    let mut pattern = ship
        .transform(Symmetry::Rotate90)
        .unwrap()
        .with_rule("/2/3:T12,12".parse().unwrap())
        .unwrap();
    let finder = Finder::new(&ship).any_orientation(true).any_phase(true);
    for _ in 0..12 {
        let found = finder.find(&pattern).unwrap();
        assert_eq!(
            (found.count, found.matches[0].symmetry),
            (1_u32.into(), Symmetry::Rotate90)
        );
        assert_eq!(finder.replace(&pattern, &ship).unwrap(), pattern);
        pattern = pattern.advance(1).unwrap();
    }
}

#[test]
fn matches_are_counted_without_being_listed() {
    let side = BigInt::from(10).pow(20);
    let all = parse("!")
        .with_rect(&Rect::new(0, 0, &side, &side), true)
        .unwrap();
    let blinkers = all.metafy(&parse("!"), &parse("o$o$o!"), 8, 0).unwrap();
    let found = Finder::new(&parse("3o!"))
        .any_phase(true)
        .limit(3)
        .find(&blinkers)
        .unwrap();
    assert_eq!(BigInt::from(found.count), &side * &side);
    assert_eq!(
        Vec::from_iter(found.matches.into_iter().map(|found| found.x)),
        [-1, 7, 15].map(BigInt::from)
    );
}

#[test]
fn a_template_without_phases_is_refused() {
    for template in [gun(), parse("2o$o!"), parse("!")] {
        let error = Finder::new(&template)
            .any_phase(true)
            .find(&gun())
            .unwrap_err();
        assert!(
            error.kind() == ErrorKind::InvalidInput && error.to_string().contains("template"),
            "{error}"
        );
    }
}
