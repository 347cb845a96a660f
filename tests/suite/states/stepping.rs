//! Each family against the naive simulator, on random fills.

use fastrand::Rng;
use hashlife::{BigUint, Engine, Layers};

use super::{RING, rule_of, start};
use crate::common::{
    NaiveAutomaton, NaiveGrid, NaiveRule, RANGE_SHAPES, States, TABLE_KINDS, engine, parse,
    pattern_with, states_of,
};

/// Runs a soup in two legs, of which the second has up to `most` generations.
fn check(rng: &mut Rng, naive: &NaiveAutomaton, side: i64, most: u64) {
    let mut cells = naive.random_fill(rng, side);
    let mut pattern = start(&Engine::new(), &cells, naive);
    assert_eq!(pattern.rule().states(), naive.states, "{naive:?}");
    for n in [rng.u64(1..4), rng.u64(1..=most)] {
        (cells, pattern) = (naive.advance(&cells, n), pattern.advance(n).unwrap());
        assert!(states_of(&pattern) == cells, "{n} generations of {naive:?}");
        assert_eq!(pattern.population(), cells.len().into());
    }
}

fn check_many(seed: u64, count: usize, make: impl Fn(&mut Rng) -> NaiveAutomaton) {
    let mut rng = Rng::with_seed(seed);
    for _ in 0..count {
        let naive = make(&mut rng);
        check(&mut rng, &naive, 20, 24 / naive.reach as u64 + 2);
    }
}

#[test]
fn generations() {
    check_many(1, 50, NaiveAutomaton::random_generations);
    check_many(2, 20, NaiveAutomaton::random_catagolue_generations);
}

#[test]
fn history_super_and_investigator() {
    check_many(3, 70, NaiveAutomaton::random_marked);
}

#[test]
fn built_in_rules() {
    for (seed, naive) in (4..).zip(NaiveAutomaton::built_in()) {
        check_many(seed, 12, |_| naive.clone());
    }
}

#[test]
fn tables_of_every_neighbourhood_and_symmetry() {
    for (seed, (neighbourhood, symmetries)) in (10..).zip(TABLE_KINDS) {
        for symmetry in symmetries.split(' ') {
            check_many(seed + symmetry.len() as u64, 4, |rng| {
                NaiveAutomaton::random_table_of(rng, neighbourhood, symmetry, false)
            });
        }
    }
}

#[test]
fn trees() {
    check_many(20, 30, |rng| NaiveAutomaton::random_tree(rng, false));
}

#[test]
fn longer_ranges_of_every_shape() {
    let mut rng = Rng::with_seed(21);
    for shape in RANGE_SHAPES.chars() {
        for range in [1, 2, 3, rng.i64(4..=8)] {
            let naive = match rng.bool() {
                true => NaiveAutomaton::random_larger_than_life(&mut rng, shape, range),
                false => NaiveAutomaton::random_hrot(&mut rng, shape, range),
            };
            check(&mut rng, &naive, 10 + 2 * range, 16 / naive.reach as u64);
        }
    }
    check_many(22, 20, |rng| {
        let range = rng.i64(2..=5);
        NaiveAutomaton::random_short_range(rng, range)
    });
}

#[test]
fn ranges_whose_squares_are_many_leaves_wide() {
    let mut rng = Rng::with_seed(23);
    for (shape, range) in [('M', 16), ('N', 17), ('+', 40), ('X', 70)] {
        let naive = NaiveAutomaton::random_hrot(&mut rng, shape, range);
        let grid = NaiveGrid::torus(2 * range + 3, 2 * range + 1);
        check(&mut rng, &naive.on_grid(grid), 0, 3);
    }
}

#[test]
fn every_bounded_grid() {
    check_many(24, 120, |rng| {
        NaiveAutomaton::random_near(rng).on_grid(NaiveGrid::random_any(rng, 40))
    });
    check_many(25, 40, |rng| {
        let naive = NaiveAutomaton::random_range(rng, 4);
        let least = 2 * naive.reach;
        let grid = [NaiveGrid::plane, NaiveGrid::torus][rng.usize(..2)];
        naive.on_grid(grid(rng.i64(least..40), rng.i64(least..40)))
    });
}

/// The runs take several leaps, and those of the thin torus come to fill a square.
#[test]
fn long_runs_at_a_longer_range() {
    let mut rng = Rng::with_seed(30);
    for (grid, generations) in [
        (NaiveGrid::plane(21, 22), 275),
        (NaiveGrid::torus(400, 4), 2400),
    ] {
        let mut lived = 0;
        for _ in 0..4 {
            let naive = NaiveAutomaton::random_hrot(&mut rng, 'M', 2).on_grid(grid);
            let cells = naive.random_fill(&mut rng, 16);
            let end = start(&Engine::new(), &cells, &naive)
                .advance(generations)
                .unwrap();
            assert!(
                states_of(&end) == naive.advance(&cells, generations),
                "{naive:?}"
            );
            lived += usize::from(!end.is_empty());
        }
        assert!(lived > 0);
    }
}

#[test]
fn empty_space_may_come_alive_on_a_bounded_grid() {
    check_many(26, 40, |rng| {
        let naive = match rng.bool() {
            true => NaiveAutomaton::random_table(rng, true),
            false => NaiveAutomaton::random_tree(rng, true),
        };
        loop {
            let grid = NaiveGrid::random_any(rng, 30);
            if grid.width * grid.height > 0 {
                return naive.on_grid(grid);
            }
        }
    });
}

#[test]
fn time_is_skipped_where_a_pattern_repeats() {
    let huge = BigUint::from(10_u8).pow(30);
    let ring = parse(RING);
    assert_eq!(
        ring.advance(&huge + 3_u8).unwrap(),
        ring.advance(3).unwrap()
    );

    // The rule moves each cell three to the right, and two up.
    let weights = format!("{}1{}", "0".repeat(5 * 7), "0".repeat(13));
    let shift = parse(&format!(
        "x = 3, y = 1, rule = R3,C2,S1,B1,NW{weights}\nobo!"
    ));
    let (x, y) = (&huge * 3_u8, -hashlife::BigInt::from(&huge * 2_u8));
    assert_eq!(
        shift.advance(&huge).unwrap(),
        shift.translate(x, y).unwrap()
    );

    let mut rng = Rng::with_seed(27);
    for _ in 0..20 {
        let naive = NaiveAutomaton::wire_world().on_grid(NaiveGrid::random_torus(&mut rng, 6));
        let (cells, n) = (naive.random_fill(&mut rng, 0), rng.u64(1 << 40..));
        let end = start(&Engine::new(), &cells, &naive).advance(n).unwrap();
        assert_eq!(states_of(&end), naive.advance(&cells, n), "{naive:?}");
    }
}

#[test]
fn threads_layers_and_a_tight_limit_change_nothing() {
    let mut rng = Rng::with_seed(28);
    let star_wars = NaiveAutomaton::generations(NaiveRule::life_like(&[2], &[3, 4, 5]), 4);
    for naive in [
        star_wars,
        NaiveAutomaton::marked(NaiveRule::life(), "History"),
        NaiveAutomaton::wire_world(),
        NaiveAutomaton::random_hrot(&mut rng, 'N', 2),
    ] {
        let cells = naive.random_fill(&mut rng, 200);
        let expected = naive.advance(&cells, 45);
        let layered = Engine::builder().layers(Layers::On).build();
        for engine in [
            engine(1 << 30, 4),
            engine(3 << 20, 1),
            engine(6 << 20, 2),
            layered,
        ] {
            let end = start(&engine, &cells, &naive).advance(45).unwrap();
            assert!(states_of(&end) == expected, "{naive:?}");
        }
    }
}

#[test]
fn rules_of_all_kinds_share_an_engine() {
    let (engine, mut rng) = (Engine::new(), Rng::with_seed(29));
    let cells = NaiveAutomaton::wire_world().random_fill(&mut rng, 16);
    let cells: States = cells.into_keys().map(|cell| (cell, 1)).collect();
    for round in 0..40 {
        let naive = NaiveAutomaton::random_any(&mut rng);
        let pattern = pattern_with(&engine, &cells, rule_of(&naive));
        let end = pattern.advance(8).unwrap();
        assert!(states_of(&end) == naive.advance(&cells, 8), "{naive:?}");
        if round % 16 == 15 {
            engine.collect_garbage().unwrap();
        }
    }
}
