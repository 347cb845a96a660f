//! Advancing on the unbounded plane, against the naive simulator and against known results.

use fastrand::Rng;
use hashlife::{BigInt, BigUint, Engine, ErrorKind, Pattern, Rect};

use crate::common::sets::two_to;
use crate::common::{
    GLIDER_CELLS, GOSPER_GUN, InEngine, NaiveRule, R_PENTOMINO, cells_of, each_way, gun, parse,
    pattern_of, random_cells,
};

/// Takes a random soup through a few random steps, checking each.
fn check_random_steps(rng: &mut Rng, engines: &[Engine], rule: &NaiveRule, longest_step: u64) {
    let reach = 1 << rng.u32(0..50);
    let (x, y) = (rng.i64(-reach..reach), rng.i64(-reach..reach));
    let (width, height) = (rng.i64(1..40), rng.i64(1..40));
    let mut cells = random_cells(rng, x, y, width, height, 0.4);
    let starts = Vec::from_iter(
        engines
            .iter()
            .map(|engine| pattern_of(engine, &cells, rule)),
    );
    let (mut patterns, mut generation) = (starts.clone(), 0);
    for _ in 0..3 {
        let (step, collects) = (rng.u64(0..=longest_step), rng.u8(..4) == 0);
        cells = rule.advance(&cells, generation, step);
        generation += step;
        for pattern in &mut patterns {
            *pattern = pattern.advance(step).unwrap();
            assert_eq!(cells_of(pattern), cells, "{} at {generation}", rule.text);
            assert_eq!(pattern.population(), cells.len().into());
            if collects {
                pattern.engine().collect_garbage().unwrap();
            }
        }
    }
    for (start, end) in starts.iter().zip(patterns) {
        assert_eq!(end.generation(), generation.into());
        assert_eq!(start.advance(generation).unwrap(), end, "{}", rule.text);
    }
}

#[test]
fn life_matches_the_naive_simulator() {
    let (mut rng, engines) = (Rng::with_seed(1), each_way());
    for _ in 0..30 {
        check_random_steps(&mut rng, &engines, &NaiveRule::life(), 300);
    }
}

#[test]
fn every_rule_family_matches_the_naive_simulator_on_one_engine() {
    let (mut rng, engines) = (Rng::with_seed(2), each_way());
    let families = [
        NaiveRule::random_life_like,
        NaiveRule::random_b0,
        NaiveRule::random_hensel,
        NaiveRule::random_hex,
        NaiveRule::random_von_neumann,
        NaiveRule::random_map,
    ];
    for family in families.into_iter().cycle().take(60) {
        let rule = family(&mut rng);
        check_random_steps(&mut rng, &engines, &rule, 24);
    }
}

#[test]
fn results_of_one_rule_or_step_never_answer_for_another() {
    for engine in each_way() {
        let mut rng = Rng::with_seed(3);
        let cells = random_cells(&mut rng, -4, -4, 8, 8, 0.5);
        // More rules than an engine keeps compiled.
        for _ in 0..1500 {
            let (rule, step) = (NaiveRule::random_life_like(&mut rng), rng.u64(1..4));
            let later = pattern_of(&engine, &cells, &rule).advance(step).unwrap();
            assert_eq!(
                cells_of(&later),
                rule.advance(&cells, 0, step),
                "{}",
                rule.text
            );
        }
    }
}

#[test]
fn huge_steps_add_up() {
    for engine in each_way() {
        let (mut rng, gun) = (Rng::with_seed(4), gun().with_engine(&engine).unwrap());
        for _ in 0..5 {
            let (a, b) = (rng.u128(..1 << 90), rng.u128(..1 << 70));
            let fresh = parse(GOSPER_GUN);
            assert_eq!(
                gun.advance(a).unwrap().advance(b).unwrap(),
                fresh.advance(a + b).unwrap()
            );
        }
    }
}

#[test]
fn the_gosper_gun_has_its_known_populations() {
    for engine in each_way() {
        let gun = gun().with_engine(&engine).unwrap();
        assert_eq!(
            gun.advance(1_000_000_000).unwrap().population(),
            166_666_713_u32.into()
        );
        let far = gun.advance(10_u128.pow(30)).unwrap();
        assert_eq!(
            far.population(),
            166_666_666_666_666_666_666_666_666_713_u128.into()
        );
        // 10^30 and 1000 are both 10 past a whole number of periods.
        let near = Rect::new(0, 0, 150, 150);
        let mut expected = NaiveRule::life().advance(&cells_of(&gun), 0, 1000);
        expected.retain(|&(x, y)| near.contains(x, y));
        assert_eq!(cells_of(&far.crop(&near).unwrap()), expected);
    }
}

#[test]
fn the_r_pentomino_settles_at_116_cells() {
    for engine in each_way() {
        let start = engine.parse(R_PENTOMINO).unwrap();
        let expected = NaiveRule::life().advance(&cells_of(&start), 0, 1103);
        assert_eq!(expected.len(), 116);
        assert_eq!(cells_of(&start.advance(1103).unwrap()), expected);
        assert_eq!(
            start.advance(1_000_000_000).unwrap().population(),
            116_u32.into()
        );
    }
}

#[test]
fn growth_at_the_speed_of_light_is_not_clipped() {
    for engine in each_way() {
        let rule = "B1/S1".parse::<hashlife::Rule>().unwrap();
        let later = engine
            .pattern([(0, 0)])
            .unwrap()
            .with_rule(rule)
            .unwrap()
            .advance(64)
            .unwrap();
        assert_eq!(later.population(), 4_u32.into());
        assert_eq!(later.bounding_box(), Some(Rect::new(-64, -64, 129, 129)));
        // From the very corners of the smallest trees, too.
        let rule = NaiveRule::life_like(&[1], &[1]);
        for corner in [(-32, -31), (31, 32), (-64, 64), (63, -63)] {
            for step in [15, 16, 32, 64] {
                let later = pattern_of(&engine, &[corner].into(), &rule)
                    .advance(step)
                    .unwrap();
                assert_eq!(cells_of(&later), rule.advance(&[corner].into(), 0, step));
            }
        }
    }
}

#[test]
fn huge_generations_are_exact_on_a_small_stack() {
    let work = || {
        let glider = Pattern::from_cells(GLIDER_CELLS).unwrap();
        for distance in [two_to(9998), BigInt::from(10).pow(3000), two_to(16_381)] {
            let later = glider.advance(&distance * 4).unwrap();
            let mut cells: Vec<_> = later.cells().collect();
            let mut expected = GLIDER_CELLS.map(|(x, y)| (&distance + x, &distance + y));
            cells.sort();
            expected.sort();
            assert_eq!(cells, expected);
            assert_eq!(
                later.bounding_box(),
                Some(Rect::new(&distance - 1, &distance - 2, 3, 3))
            );
            assert!(later.contains(&distance, &distance));
        }
        // The gun adds five cells every 30 generations, and 2^10000 is 16 modulo 30.
        let (gun, far) = (gun(), two_to(10_000));
        let expected = (&far - 16) / 6 + BigInt::from(gun.advance(16).unwrap().population());
        assert_eq!(
            BigInt::from(gun.advance(far).unwrap().population()),
            expected
        );
    };
    std::thread::Builder::new()
        .stack_size(2 << 20)
        .spawn(work)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn counts_out_of_range_are_refused() {
    for engine in each_way() {
        let glider = engine.pattern(GLIDER_CELLS).unwrap();
        let kind = |outcome: hashlife::Result<Pattern>| outcome.unwrap_err().kind();
        assert_eq!(kind(glider.advance(-1)), ErrorKind::InvalidInput);
        assert_eq!(kind(glider.advance(two_to(16_384))), ErrorKind::Limit);
        assert_eq!(kind(glider.advance(two_to(10_000_000))), ErrorKind::Limit);
        assert_eq!(
            kind(
                glider
                    .with_generation(two_to(16_384) - 1)
                    .unwrap()
                    .advance(1)
            ),
            ErrorKind::Limit
        );
        let at_the_edge = glider.translate(two_to(16_384) - 10, 0).unwrap();
        assert_eq!(kind(at_the_edge.advance(400)), ErrorKind::Limit);
        assert_eq!(glider.advance(BigUint::ZERO).unwrap(), glider);
    }
}
