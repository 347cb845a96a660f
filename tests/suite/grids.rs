//! Bounded grids against the naive simulator.

use std::collections::HashMap;

use fastrand::Rng;
use hashlife::{BigUint, Engine, ErrorKind};

use crate::common::{
    Cells, Joining, NaiveGrid, NaiveRule, cells_of, each_way, glider_at, gun, pattern_of,
    random_cells, watching,
};

const FAMILIES: [fn(&mut Rng) -> NaiveRule; 8] = [
    |_| NaiveRule::life(),
    NaiveRule::random_life_like,
    NaiveRule::random_b0,
    NaiveRule::random_hex,
    NaiveRule::random_von_neumann,
    NaiveRule::random_hensel,
    NaiveRule::random_map,
    NaiveRule::random_any,
];

/// Takes the steps one after another, and compares the cells after each.
fn check(engines: &[Engine], rule: &NaiveRule, cells: &Cells, steps: &[u64]) {
    let mut patterns = Vec::from_iter(engines.iter().map(|engine| pattern_of(engine, cells, rule)));
    let (mut cells, mut generation) = (cells.clone(), 0);
    for &step in steps {
        cells = rule.advance(&cells, generation, step);
        generation += step;
        for pattern in &mut patterns {
            *pattern = pattern.advance(step).unwrap();
            let direct = pattern.engine().direct();
            assert!(
                cells_of(pattern) == cells,
                "{rule:?} at {generation} of {steps:?}, {direct}"
            );
        }
    }
}

/// The naive simulator's cells at any generation, if they repeat within `patience` generations.
fn naive_cycle(
    rule: &NaiveRule,
    cells: &Cells,
    patience: usize,
) -> Option<impl Fn(&BigUint) -> Cells + use<>> {
    let (mut history, mut seen) = (vec![rule.advance(cells, 0, 0)], HashMap::new());
    for now in 0..patience {
        if let Some(onset) = seen.insert((history[now].clone(), now % 2), now) {
            return Some(move |generation: &BigUint| {
                let phase = usize::try_from((generation - onset) % (now - onset)).unwrap();
                history[onset + phase].clone()
            });
        }
        history.push(rule.advance(&history[now], now as u64, 1));
    }
    None
}

#[test]
fn every_topology_and_family_on_small_grids() {
    let (mut rng, engines) = (Rng::with_seed(1), each_way());
    for (width, height) in [
        (1, 1),
        (1, 2),
        (2, 1),
        (2, 2),
        (3, 1),
        (1, 9),
        (4, 6),
        (7, 5),
        (12, 12),
    ] {
        for grid in NaiveGrid::of_each_kind(&mut rng, width, height) {
            for family in FAMILIES {
                let (rule, cells) = (
                    family(&mut rng).on_grid(grid),
                    grid.random_fill(&mut rng, 0.5),
                );
                check(&engines, &rule, &cells, &[1, rng.u64(..8), rng.u64(..50)]);
            }
        }
    }
}

#[test]
fn sides_around_those_of_a_leaf_and_a_node() {
    let (mut rng, engines) = (Rng::with_seed(2), each_way());
    for side in [30, 31, 32, 33, 62, 63, 64, 65] {
        let other = [31, 32, 33, 63, 64, 65][rng.usize(..6)];
        let (width, height) = if rng.bool() {
            (side, other)
        } else {
            (other, side)
        };
        for grid in NaiveGrid::of_each_kind(&mut rng, width, height) {
            let (rule, cells) = (
                NaiveRule::random_any(&mut rng).on_grid(grid),
                grid.random_fill(&mut rng, 0.3),
            );
            check(&engines, &rule, &cells, &[rng.u64(1..4), rng.u64(16..40)]);
        }
    }
}

#[test]
fn strips_and_tubes() {
    let (mut rng, engines) = (Rng::with_seed(3), each_way());
    for round in 0..96 {
        let grid = NaiveGrid::random_strip(&mut rng, 9);
        let rule = FAMILIES[round % FAMILIES.len()](&mut rng).on_grid(grid);
        check(
            &engines,
            &rule,
            &grid.random_fill(&mut rng, 0.4),
            &[1, rng.u64(..70)],
        );
    }
}

#[test]
fn thin_grids_take_strides_longer_than_their_width() {
    let (mut rng, engines) = (Rng::with_seed(4), each_way());
    // The first never settles, and the second has B0.
    let rules = [
        NaiveRule::life_like(&[1, 3], &[0, 2]),
        NaiveRule::life_like(&[0, 2, 3], &[1, 3]),
    ];
    for (round, (width, height)) in [(3, 200), (200, 2)].into_iter().enumerate() {
        for grid in NaiveGrid::of_each_kind(&mut rng, width, height) {
            let cells = grid.random_fill(&mut rng, 0.3);
            check(
                &engines,
                &rules[round].clone().on_grid(grid),
                &cells,
                &[rng.u64(2200..2400)],
            );
        }
    }
}

#[test]
fn a_gun_fires_along_a_tube_as_on_the_plane() {
    let gun = gun();
    for (grid, axis) in [(NaiveGrid::torus(81, 0), 0), (NaiveGrid::torus(0, 50), 1)] {
        let tube = pattern_of(
            gun.engine(),
            &cells_of(&gun),
            &NaiveRule::life().on_grid(grid),
        );
        let wind = |(x, y): (i64, i64)| match axis {
            0 => ((x + 40).rem_euclid(81) - 40, y),
            _ => (x, (y + 25).rem_euclid(50) - 25),
        };
        let expected: Cells = cells_of(&gun.advance(54_321).unwrap())
            .into_iter()
            .map(wind)
            .collect();
        assert!(
            cells_of(&tube.advance(54_321).unwrap()) == expected,
            "{grid}"
        );
        let far = 10_u64.pow(9) + 7;
        assert_eq!(
            tube.advance(far).unwrap().population(),
            gun.advance(far).unwrap().population()
        );
    }
}

#[test]
fn a_glider_flies_round_a_klein_bottle() {
    let mut rng = Rng::with_seed(11);
    for (width, height) in [(106, 101), (1_000_002, 999_999_999_998)] {
        for grid in &NaiveGrid::of_each_kind(&mut rng, width, height)[4..8] {
            let (rule, quarter) = (NaiveRule::life().on_grid(*grid), rng.i64(1 << 58..1 << 60));
            // Unfolded, the glider flies straight. It is mirrored each time it crosses the twist.
            let fold = |&(x, y): &(i64, i64)| {
                let (mut u, mut v) = (x + quarter - grid.left(), y + quarter - grid.top());
                match grid.joining {
                    Joining::KleinTopBottom { shifted } if v / height % 2 == 1 => {
                        u = -1 - u - i64::from(shifted)
                    }
                    Joining::KleinLeftRight { shifted } if u / width % 2 == 1 => {
                        v = -1 - v - i64::from(shifted && height % 2 == 0)
                    }
                    _ => {}
                }
                (
                    u.rem_euclid(width) + grid.left(),
                    v.rem_euclid(height) + grid.top(),
                )
            };
            let later = pattern_of(&Engine::new(), &glider_at(0, 0), &rule)
                .advance(4 * quarter)
                .unwrap();
            assert_eq!(
                cells_of(&later),
                glider_at(0, 0).iter().map(fold).collect(),
                "{rule:?}"
            );
        }
    }
}

#[test]
fn soups_on_the_edges_and_corners_of_huge_grids() {
    let (mut rng, engines) = (Rng::with_seed(5), each_way());
    for (width, height) in [
        (1000, 999),
        (1 << 40, 1_000_000_000_001),
        ((1 << 61) - 2, 1 << 61),
    ] {
        for grid in NaiveGrid::of_each_kind(&mut rng, width, height) {
            let mut cells = Cells::new();
            for place in 0..9 {
                let x = grid.left() + (grid.width - 5) / 2 * (place % 3) + place % 3 / 2;
                let y = grid.top() + (grid.height - 5) / 2 * (place / 3) + place / 6;
                cells.extend(random_cells(&mut rng, x, y, 5, 5, 0.5));
            }
            cells.retain(|&cell| grid.contains(cell));
            for rule in [NaiveRule::life(), NaiveRule::random_any(&mut rng)] {
                check(&engines, &rule.on_grid(grid), &cells, &[1, rng.u64(..20)]);
            }
        }
    }
}

#[test]
fn cycles_are_skipped_exactly() {
    let (mut rng, engine) = (Rng::with_seed(6), Engine::new());
    let mut compared = 0;
    for family in FAMILIES.repeat(3) {
        let (width, height) = (rng.i64(1..6), rng.i64(2..6));
        for grid in NaiveGrid::of_each_kind(&mut rng, width, height) {
            let (rule, cells) = (
                family(&mut rng).on_grid(grid),
                grid.random_fill(&mut rng, 0.5),
            );
            let Some(expected) = naive_cycle(&rule, &cells, 300) else {
                continue;
            };
            let mut pattern = pattern_of(&engine, &cells, &rule);
            for step in [
                BigUint::from(rng.u64(1000..)),
                BigUint::from(3_u32).pow(rng.u32(..999)),
            ] {
                pattern = pattern.advance(step).unwrap();
                assert_eq!(
                    cells_of(&pattern),
                    expected(&pattern.generation()),
                    "{rule:?}"
                );
            }
            compared += 1;
        }
    }
    assert!(compared > 180, "{compared}");
}

#[test]
fn spaceships_circle_every_surface() {
    let (mut rng, engine) = (Rng::with_seed(7), Engine::new());
    // The second fleet always lies across an edge of the smaller grid.
    let fleet: Cells = (0..3)
        .flat_map(|at| glider_at(7 * at - 10, 6 * at - 9))
        .collect();
    for (width, height, cells) in [
        (5, 7, glider_at(-1, -1)),
        (44, 33, glider_at(3, -9)),
        (21, 18, fleet),
    ] {
        for grid in NaiveGrid::of_each_kind(&mut rng, width, height) {
            let rule = NaiveRule::life().on_grid(grid);
            let cells = Cells::from_iter(cells.iter().copied().filter(|&at| grid.contains(at)));
            let expected = naive_cycle(&rule, &cells, 10_000).unwrap();
            let count = BigUint::from(rng.u64(1 << 60..));
            let later = pattern_of(&engine, &cells, &rule).advance(&count).unwrap();
            assert_eq!(cells_of(&later), expected(&count), "{rule:?}");
        }
    }
}

#[test]
fn gliders_drift_round_large_tori() {
    let quarter = 250_000_000_000_000_000_i64;
    for (width, height, shift_x) in [
        (1000, 999, 0),
        (1000, 999, 37),
        (1 << 62, 999_999_999_989, 0),
        (77, 0, 0),
    ] {
        let grid = NaiveGrid::new(
            Joining::Torus {
                shift_x,
                shift_y: 0,
            },
            width,
            height,
        );
        let moved = |cells: &Cells, by: i64| -> Cells {
            let place = |&(x, y): &(i64, i64)| {
                let turns = (y + by - grid.top())
                    .checked_div_euclid(height)
                    .unwrap_or(0);
                let u = (x + by - grid.left() + turns * shift_x).rem_euclid(width);
                (u + grid.left(), y + by - turns * height)
            };
            cells.iter().map(place).collect()
        };
        // The ring has no gap in which an edge could fall.
        let ring = (0..width.min(1000) / 3).flat_map(|at| glider_at(3 * at, 7 * at % 700));
        for cells in [glider_at(0, 0), moved(&ring.collect(), 0)] {
            let rule = NaiveRule::life().on_grid(grid);
            assert_eq!(rule.advance(&cells, 0, 4), moved(&cells, 1));
            let later = pattern_of(&Engine::new(), &cells, &rule)
                .advance(4 * quarter + 3)
                .unwrap();
            assert_eq!(
                cells_of(&later),
                rule.advance(&moved(&cells, quarter), 0, 3),
                "{rule:?}"
            );
        }
    }
}

#[test]
fn a_glider_passes_a_block_on_huge_surfaces_for_ever() {
    let (mut rng, side) = (Rng::with_seed(8), 999_999_999_999_i64);
    let mut cells = glider_at(0, 40);
    cells.extend([(500, 0), (501, 0), (500, 1), (501, 1)]);
    for grid in NaiveGrid::of_each_kind(&mut rng, side, side) {
        if matches!(grid.joining, Joining::Plane) || grid.to_string().contains(['+', '-']) {
            continue;
        }
        // Sixteen times the side is a whole number of laps on each of these.
        let rule = NaiveRule::life().on_grid(grid);
        let count = BigUint::from(16 * side as u64) * 10_u64.pow(18) + 5_u32;
        let later = pattern_of(&Engine::new(), &cells, &rule)
            .advance(count)
            .unwrap();
        assert_eq!(cells_of(&later), rule.advance(&cells, 0, 5), "{rule:?}");
    }
}

#[test]
fn time_is_skipped_along_a_thin_grid() {
    // Under this rule a ring round the tube grows into a solid band at the speed of light.
    let rule = NaiveRule::life_like(&[3], &[2, 5, 8]);
    let ring = Cells::from([(-1, 0), (0, 0), (1, 0)]);
    for (height, generations) in [(1_000_000, 499_000), (0, 10_i64.pow(15))] {
        let rule = rule.clone().on_grid(NaiveGrid::torus(3, height));
        assert_eq!(rule.advance(&ring, 0, 20).len(), 3 * 41);
        let later = pattern_of(&Engine::new(), &ring, &rule)
            .advance(generations)
            .unwrap();
        let rows = 2 * generations + 1;
        assert_eq!(
            later.bounding_box(),
            Some(hashlife::Rect::new(-1, -generations, 3, rows))
        );
        assert_eq!(later.population(), (3 * rows as u64).into());
    }
}

#[test]
fn a_tight_memory_limit_changes_nothing() {
    let mut rng = Rng::with_seed(9);
    for grid in NaiveGrid::of_each_kind(&mut rng, 300, 290) {
        let (rule, cells) = (
            NaiveRule::life().on_grid(grid),
            grid.random_fill(&mut rng, 0.3),
        );
        let tight = Engine::builder().memory_limit(512 << 10).build();
        let [cramped, roomy] = [&tight, &Engine::new()]
            .map(|engine| pattern_of(engine, &cells, &rule).advance(333).unwrap());
        assert!(cramped == roomy, "{rule:?}");
        assert!(tight.memory_used() <= 512 << 10);
    }
}

#[test]
fn endless_chaos_reports_progress_and_can_be_cancelled() {
    let mut rng = Rng::with_seed(10);
    for grid in NaiveGrid::of_each_kind(&mut rng, 50, 47) {
        for rule in [
            NaiveRule::life_like(&[2, 3], &[1, 3]),
            NaiveRule::hex(&[1, 3, 4], &[0, 2, 5]),
        ] {
            let (rule, cells) = (rule.on_grid(grid), grid.random_fill(&mut rng, 0.4));
            let pattern = pattern_of(&Engine::new(), &cells, &rule);
            let (control, _) = watching(|fraction| fraction > 0.0);
            let error = pattern
                .with_control(&control)
                .advance(10_u64.pow(12))
                .unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Cancelled);
            assert_eq!(
                cells_of(&pattern.advance(3).unwrap()),
                rule.advance(&cells, 0, 3)
            );
        }
    }
}
