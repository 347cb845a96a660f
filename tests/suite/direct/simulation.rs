//! A generation at a time.

use fastrand::Rng;
use hashlife::{Direct, Engine, ErrorKind, Pattern, Rect, Sample, Series, Simulation};

use super::{builder, misses, soup};
use crate::common::{
    InEngine, NaiveAutomaton, NaiveGrid, NaiveRule, cells_of, each_way, gun, parse, pattern_of,
    random_cells, states_of, watching,
};
use crate::states::start;

/// Checks all that a simulation tells against the pattern that it gives.
fn look(run: &Simulation, rng: &mut Rng) -> Pattern {
    let pattern = run.to_pattern().unwrap();
    assert_eq!(run.generation(), pattern.generation());
    assert_eq!(run.population(), pattern.population(), "{run:?}");
    assert_eq!(run.bounding_box(), pattern.bounding_box(), "{run:?}");
    let window = Rect::new(
        rng.i64(-70..10),
        rng.i64(-40..10),
        rng.i64(0..90),
        rng.i64(0..50),
    );
    let expected = pattern.to_dense(&window).unwrap();
    let mut frame = vec![7; expected.len()];
    run.to_dense_into(&window, &mut frame).unwrap();
    assert!(
        frame == expected && run.to_dense(&window).unwrap() == expected,
        "{run:?}"
    );
    let (x, y) = (rng.i64(-9..9), rng.i64(-9..9));
    assert_eq!(run.state(x, y), pattern.state(x, y));
    pattern
}

/// Mostly one generation, so that tiles fall asleep, and now and then another number.
fn steps(rng: &mut Rng, count: usize) -> Vec<u64> {
    let step = |_| if rng.u8(..5) > 0 { 1 } else { rng.u64(..6) };
    (0..count).map(step).collect()
}

#[test]
fn two_states_match_the_naive_simulator_in_every_generation() {
    let mut rng = Rng::with_seed(1);
    for round in 0..36 {
        let (mut rule, mut cells) = (
            NaiveRule::life(),
            random_cells(&mut rng, 20, 120, 14, 14, 0.4),
        );
        if round % 3 > 0 {
            rule = NaiveRule::random_any(&mut rng);
        }
        if round % 2 == 1 {
            let grid = NaiveGrid::random_any(&mut rng, 24);
            (rule, cells) = (rule.on_grid(grid), grid.random_fill(&mut rng, 0.3));
        }
        let mut runs = each_way().map(|engine| pattern_of(&engine, &cells, &rule).simulation());
        let mut generation = 0;
        for step in steps(&mut rng, if round % 3 == 0 { 120 } else { 12 }) {
            cells = rule.advance(&cells, generation, step);
            generation += step;
            for run in &mut runs {
                run.step(step).unwrap();
                assert!(
                    cells_of(&look(run, &mut rng)) == cells,
                    "{rule:?} at {generation}"
                );
            }
        }
    }
}

#[test]
fn more_states_and_longer_ranges_match_the_naive_simulator_in_every_generation() {
    let mut rng = Rng::with_seed(2);
    for round in 0..40 {
        let naive = match round % 2 {
            0 => NaiveAutomaton::random_any(&mut rng),
            _ => NaiveAutomaton::random_near(&mut rng).on_grid(NaiveGrid::random_any(&mut rng, 30)),
        };
        let (mut cells, mut generation) = (naive.random_fill(&mut rng, 12), 0);
        let mut run = start(&builder(Direct::On).build(), &cells, &naive).simulation();
        for step in steps(&mut rng, 10) {
            cells = naive.advance_from(&cells, generation, step);
            generation += step;
            run.step(step).unwrap();
            assert!(
                states_of(&look(&run, &mut rng)) == cells,
                "{naive:?} at {generation}"
            );
        }
    }
}

#[test]
fn growth_is_the_same_either_way_and_mostly_in_tiles() {
    let [auto, on, off] = each_way().map(|engine| {
        let acorn = Pattern::named("acorn")
            .unwrap()
            .with_engine(&engine)
            .unwrap();
        let samples = acorn.growth(Series::linear(6000, 1).unwrap());
        (
            samples.collect::<Result<Vec<Sample>, _>>().unwrap(),
            misses(&acorn),
        )
    });
    assert!(auto.0 == off.0 && on.0 == off.0);
    assert!(on.1 == 0 && 20 * auto.1 < off.1, "{} and {}", auto.1, off.1);
}

#[test]
fn short_steps_and_leaps_mix() {
    for engine in each_way() {
        let gun = gun().with_engine(&engine).unwrap();
        let (mut run, far) = (gun.simulation(), 10_u128.pow(30));
        (0..300).for_each(|_| run.step(1).unwrap());
        run.step(far).unwrap();
        (0..30).for_each(|_| run.step(1).unwrap());
        assert_eq!(
            look(&run, &mut Rng::with_seed(3)),
            gun.advance(far + 330).unwrap()
        );
    }
}

#[test]
fn a_clone_goes_on_by_itself() {
    let start = soup(&builder(Direct::On).build(), "B3/S23", 40, 40);
    let mut run = start.simulation();
    run.step(7).unwrap();
    let mut copy = run.clone();
    run.step(5).unwrap();
    assert_eq!(copy.to_pattern().unwrap(), start.advance(7).unwrap());
    copy.step(20).unwrap();
    assert_eq!(copy.to_pattern().unwrap(), start.advance(27).unwrap());
    assert_eq!(run.to_pattern().unwrap(), start.advance(12).unwrap());
}

#[test]
fn contains_agrees_with_find() {
    for rule in ["B3/S23", "B3/S23:T30,24", "B3/S23:P30,24", "LifeHistory"] {
        for engine in each_way() {
            let (mut run, block) = (soup(&engine, rule, 30, 24).simulation(), parse("2o$2o!"));
            let mut hits = 0;
            for _ in 0..3 {
                run.step(60).unwrap();
                let now = run.to_pattern().unwrap();
                for margin in 0..3 {
                    let found = cells_of(&now.find(&block, margin).unwrap());
                    let loose = cells_of(&now.find(&block, 0).unwrap());
                    for (x, y) in loose
                        .iter()
                        .flat_map(|&(x, y)| [(x, y), (x, y.max(-11) - 1)])
                    {
                        let is_there = run.contains(&block.translate(x, y).unwrap(), margin);
                        assert_eq!(
                            is_there.unwrap(),
                            found.contains(&(x, y)),
                            "{rule} at {x}, {y}"
                        );
                    }
                    hits += found.len();
                }
            }
            assert!(hits > 0, "{rule}");
        }
    }
}

#[test]
fn contains_compares_states_and_sees_across_a_seam() {
    let wire = parse("x = 4, y = 1, rule = WireWorld\nBA2C!");
    let mut run = wire.simulation();
    assert!(run.contains(&wire, 3).unwrap());
    run.step(1).unwrap();
    assert!(!run.contains(&wire, 0).unwrap());

    let (left, right) = (
        Pattern::from_cells([(-5, 0)]).unwrap(),
        Pattern::from_cells([(4, 0)]).unwrap(),
    );
    let both = (&left | right)
        .unwrap()
        .with_rule("B3/S23:T10,10".parse().unwrap())
        .unwrap();
    let run = both.simulation();
    assert!(run.contains(&left, 0).unwrap() && !run.contains(&left, 1).unwrap());
    assert_eq!(
        run.contains(&left, u32::MAX).unwrap_err().kind(),
        ErrorKind::Limit
    );
}

#[test]
fn a_failed_call_leaves_a_whole_generation() {
    for engine in each_way() {
        let start = soup(&engine, "B017/S01:T200,200", 200, 200);
        let mut run = start.simulation();
        run.step(3).unwrap();
        assert_eq!(run.step(-1).unwrap_err().kind(), ErrorKind::InvalidInput);
        let mut frame = [7; 5];
        assert!(
            run.to_dense_into(&Rect::new(0, 0, 2, 2), &mut frame)
                .is_err()
                && frame == [7; 5]
        );
        assert_eq!(run.generation(), 3_u32.into());
    }
    for engine in each_way() {
        let start = soup(&engine, "B0123478/S0123678:T200,200", 200, 200);
        let mut run = start
            .simulation()
            .with_control(&watching(|fraction| fraction > 0.0).0);
        assert_eq!(
            run.step((1 << 24) - 1).unwrap_err().kind(),
            ErrorKind::Cancelled
        );
        run.set_control(&Default::default());
        run.step(3).unwrap();
        assert_eq!(
            run.to_pattern().unwrap(),
            start.advance(run.generation()).unwrap()
        );
    }
    let tight = Engine::builder().memory_limit(1 << 20).threads(1).build();
    let mut run = tight
        .parse("x = 2, y = 2, rule = B2/S\n2o$bo$o!")
        .unwrap()
        .simulation();
    let error = std::iter::repeat_with(|| run.step(100))
        .find_map(Result::err)
        .unwrap();
    assert_eq!(error.kind(), ErrorKind::OutOfMemory);
    let roomy = parse("x = 2, y = 2, rule = B2/S\n2o$bo$o!")
        .advance(run.generation())
        .unwrap();
    assert_eq!(
        (run.population(), run.bounding_box()),
        (roomy.population(), roomy.bounding_box())
    );
}
