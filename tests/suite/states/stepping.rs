//! Each family against the naive simulator, on random fills.

use std::collections::BTreeSet;

use fastrand::Rng;
use hashlife::{BigUint, Engine, Layers};

use super::{RING, rule_of, start};
use crate::common::{
    NaiveAutomaton, NaiveGrid, NaiveRule, RANGE_SHAPES, States, TABLE_KINDS, each_way, engine,
    parse, pattern_with, states_of,
};

/// Runs a soup in two legs, of which the second has up to `most` generations.
fn check(rng: &mut Rng, naive: &NaiveAutomaton, side: i64, most: u64) {
    let mut cells = naive.random_fill(rng, side);
    let pattern = start(&Engine::new(), &cells, naive);
    assert_eq!(pattern.rule().states(), naive.states, "{naive:?}");
    let mut patterns = each_way().map(|engine| pattern.with_engine(&engine).unwrap());
    let first = rng.u64(1..4);
    for (now, n) in [(0, first), (first, rng.u64(1..=most))] {
        cells = naive.advance_from(&cells, now, n);
        for pattern in &mut patterns {
            *pattern = pattern.advance(n).unwrap();
            let direct = pattern.engine().direct();
            assert!(
                states_of(pattern) == cells,
                "{n} generations of {naive:?}, {direct}"
            );
            assert_eq!(pattern.population(), cells.len().into());
        }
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
fn a_hexagonal_map_before_a_suffix_has_the_cell_order_of_generations() {
    let cell = |rule| {
        let rule = format!("MAPQAAAAAAAAAAAAAAAAAAAAA{rule}").parse().unwrap();
        let start = pattern_with(&Engine::new(), &[((0, 0), 1)].into(), rule);
        let mut cells = states_of(&start.advance(1).unwrap()).into_iter();
        cells.find(|&(_, state)| state == 1).unwrap().0
    };
    assert_eq!(cell(""), (0, 1));
    for suffix in ["/3", "History", "Super", "Investigator"] {
        assert_eq!(cell(suffix), (-1, -1), "{suffix}");
    }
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
fn b0_at_a_longer_range_has_a_background() {
    let (mut rng, mut backgrounds) = (Rng::with_seed(31), BTreeSet::new());
    for shape in RANGE_SHAPES.chars().chain("MMM".chars()) {
        for grid in [None, Some(0), Some(1)] {
            let range = rng.i64(1..=4);
            let mut naive = NaiveAutomaton::random_range_with_b0(&mut rng, shape, range, 2);
            let sides = [(); 2].map(|()| rng.i64(2 * naive.reach..30));
            naive.grid =
                grid.map(|at| [NaiveGrid::plane, NaiveGrid::torus][at](sides[0], sides[1]));
            backgrounds.insert([0, 1].map(|generation| naive.background(generation)));
            let most = if grid.is_some() { 40 } else { 16 / naive.reach };
            check(&mut rng, &naive, 10 + 2 * range, most as u64);
        }
    }
    assert_eq!(backgrounds, [[0, 1], [1, 1]].into());
}

/// Beyond range 8, the usual square is good for one generation only.
#[test]
fn a_background_blinks_at_any_range() {
    let mut rng = Rng::with_seed(32);
    for (shape, range, full) in [('M', 8, 288), ('M', 9, 360), ('+', 16, 64), ('X', 33, 132)] {
        let naive = NaiveAutomaton::hrot(shape, range, 2, vec![0..=full / 3], vec![2..=full / 2]);
        assert_eq!([0, 1].map(|at| naive.background(at)), [0, 1]);
        check(&mut rng, &naive, 2 * range, 4);
        let grid = NaiveGrid::torus(2 * range + 3, 2 * range + 1);
        check(&mut rng, &naive.on_grid(grid), 0, 9);
    }
}

#[test]
fn time_is_skipped_on_a_blinking_background() {
    let mut rng = Rng::with_seed(33);
    for case in 0..12 {
        let grid = [NaiveGrid::plane, NaiveGrid::torus][case % 2](rng.i64(4..6), 4);
        let naive = NaiveAutomaton::random_range_with_b0(&mut rng, 'N', 2, 2).on_grid(grid);
        let (cells, from, n) = (
            naive.random_fill(&mut rng, 0),
            rng.u64(..2),
            rng.u64(1 << 40..1 << 50),
        );
        let first = start(&Engine::new(), &cells, &naive).with_generation(from);
        let end = first.unwrap().advance(n).unwrap();
        assert_eq!(
            states_of(&end),
            naive.advance_from(&cells, from, n),
            "{naive:?}"
        );
    }
}

#[test]
fn b0_with_more_states_is_run_as_written_on_a_bounded_grid() {
    check_many(34, 12, |rng| {
        let grid = [NaiveGrid::plane, NaiveGrid::torus][rng.usize(..2)];
        let grid = grid(rng.i64(4..30), rng.i64(4..30));
        NaiveAutomaton::random_range_with_b0(rng, 'C', 2, 4).on_grid(grid)
    });
}

#[test]
fn a_small_triangular_grid_grows_to_twice_the_reach() {
    let cell = parse("x = 1, y = 1, rule = R2,C0,S1,B1,NL:T6,6\no!");
    let naive = NaiveAutomaton::hrot('L', 2, 2, vec![1..=1], vec![1..=1]);
    let expected = (naive.on_grid(NaiveGrid::torus(8, 8))).advance(&states_of(&cell), 1);
    assert_eq!(states_of(&cell.advance(1).unwrap()), expected);
    assert_eq!(expected.len(), 32);
}

/// The later cells are those that Golly gives.
#[test]
fn a_wire_of_hutton32_builds_ahead_and_draws_back() {
    let wire = |cells: &str| parse(&format!("x = 0, y = 0, rule = Hutton32\n{cells}"));
    for (before, after) in [
        ("M3I!", "5I!"),
        ("M2IM3I!", "7IK!"),
        ("IM2I2M2I!", "7I.R!"),
        ("2MIM2I!", "6IQ!"),
        ("M2I2M3I!", "7I.R!"),
        ("4M2I!", "5I.pA!"),
        ("2M2IM2I!", "6I.K!"),
        ("3M4I!", "7IT!"),
        ("MIM4I!", "7IL!"),
    ] {
        let end = wire(before).advance(12).unwrap();
        assert_eq!(states_of(&end), states_of(&wire(after)), "{before}");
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
