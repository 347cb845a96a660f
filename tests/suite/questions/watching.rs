//! `arrivals` and `heat`.

use std::collections::BTreeMap;

use fastrand::Rng;
use hashlife::{BigInt, BigUint, Engine, ErrorKind, Pattern, Rect};

use super::{named, turned};
use crate::common::{
    Cells, NaiveAutomaton, NaiveGrid, NaiveRule, cells_of, each_way, engine, gun, parse,
    pattern_of, random_cells,
};

/// The generations after the first at which `is_alive` turns true.
fn rises(from: u64, is_alive: impl Iterator<Item = bool>) -> Vec<BigUint> {
    let flags = Vec::from_iter(is_alive);
    let times = (from + 1..).zip(flags.windows(2));
    times
        .filter(|(_, pair)| pair == &[false, true])
        .map(|(time, _)| time.into())
        .collect()
}

/// A rule of two states, perhaps on a grid, and a soup at each of some generations.
fn naive_run(round: usize, from: u64, rng: &mut Rng) -> (NaiveRule, Vec<Cells>) {
    let (rule, length) = match round % 3 {
        0 => (NaiveRule::life(), rng.u64(..600)),
        1 => (NaiveRule::random_any(rng), rng.u64(..20)),
        _ => (
            NaiveRule::life().on_grid(NaiveGrid::random_any(rng, 14)),
            rng.u64(..600),
        ),
    };
    let mut run = vec![random_cells(rng, -4, -4, 8, 8, 0.4)];
    run[0].retain(|&cell| rule.grid.is_none_or(|grid| grid.contains(cell)));
    for time in 0..length {
        run.push(rule.advance(&run[time as usize], from + time, 1));
    }
    (rule, run)
}

#[test]
fn arrivals_are_the_naive_ones() {
    let (mut rng, mut count) = (Rng::with_seed(1), 0);
    for round in 0..150 {
        let from = rng.u64(..2);
        let (rule, run) = naive_run(round, from, &mut rng);
        let rect = Rect::new(rng.i64(-6..6), rng.i64(-6..6), rng.i64(1..4), rng.i64(1..4));
        let start = pattern_of(&Engine::new(), &run[0], &rule)
            .with_generation(from)
            .unwrap();
        let found = start.arrivals(&rect, run.len() - 1).unwrap();
        let is_alive = run
            .iter()
            .map(|cells| cells.iter().any(|&(x, y)| rect.contains(x, y)));
        assert_eq!(found.generations, rises(from, is_alive), "round {round}");
        assert_eq!(Some(&cells_of(&found.pattern)), run.last());
        count += found.generations.len();
    }
    assert!(count > 500, "{count}");
}

#[test]
fn a_long_wait_leaps_over_no_arrival() {
    let (mut rng, mut count) = (Rng::with_seed(2), 0);
    for round in 0..24 {
        // Ships in a row, which cross a box or graze it long after the search has seen what they are.
        let ship = turned(&["glider", "lwss"], &mut rng);
        let (dx, dy) = ship.identify().unwrap().displacement.unwrap();
        let mut pattern = parse("3o!").translate(5000, 7777).unwrap();
        for place in 0..4 {
            let laps = 300 * place + rng.i64(0..200);
            pattern = (pattern | ship.translate(dx * laps, dy * laps).unwrap()).unwrap();
        }
        let side = [3, 40, 500][round % 3];
        let rect = Rect::new(
            dx * 4000 + rng.i64(-side..4),
            dy * 4000 + rng.i64(-side..4),
            side,
            side,
        );
        let mut run = pattern.simulation();
        let is_alive = (0..=19_000).map(|_| {
            let is_near = (9000_u32..).contains(&run.generation().try_into().unwrap());
            let is_alive = is_near && !run.to_pattern().unwrap().crop(&rect).unwrap().is_empty();
            run.step(1).unwrap();
            is_alive
        });
        let found = pattern.arrivals(&rect, 10_u64.pow(15)).unwrap().generations;
        assert_eq!(found, rises(0, is_alive), "round {round}");
        count += found.len();
    }
    assert!(count > 40, "{count}");
}

#[test]
fn a_box_that_stays_alive_costs_no_time() {
    let (far, glider) = (10_i64.pow(12), named("glider"));
    let vast = glider
        .arrivals(&Rect::new(far, far - 50, far, 2 * far), 100 * far)
        .unwrap();
    assert_eq!(
        vast.generations.first(),
        Some(&BigUint::from(4 * far as u64 - 9))
    );
    assert!(vast.generations.len() < 4);
    let block = gun().arrivals(&Rect::new(0, 4, 2, 2), far).unwrap();
    assert_eq!(
        (block.generations, block.pattern.generation()),
        (vec![], (far as u64).into())
    );
}

#[test]
fn heat_is_the_naive_count() {
    let mut rng = Rng::with_seed(3);
    for (round, engine) in (0..60).zip(each_way().iter().cycle().flat_map(|it| [it; 3])) {
        let from = rng.u64(..2);
        let (rule, run) = naive_run(round, from, &mut rng);
        let mut counts = BTreeMap::new();
        run.iter()
            .flatten()
            .for_each(|&cell| *counts.entry(cell).or_insert(0) += 1);
        let start = pattern_of(engine, &run[0], &rule)
            .with_generation(from)
            .unwrap();
        assert_heat(&start, run.len(), &counts);
    }
    for (_, engine) in (0..30).zip(each_way().iter().cycle()) {
        let (naive, mut counts) = (
            NaiveAutomaton::random_generations(&mut rng),
            BTreeMap::new(),
        );
        let cells = naive.random_fill(&mut rng, 12);
        let all = (0..9).flat_map(|time| naive.advance(&cells, time).into_keys());
        all.for_each(|cell| *counts.entry(cell).or_insert(0) += 1);
        assert_heat(&crate::states::start(engine, &cells, &naive), 9, &counts);
    }
}

#[track_caller]
fn assert_heat(start: &Pattern, generations: usize, counts: &BTreeMap<(i64, i64), u32>) {
    let heat = start.heat(generations).unwrap();
    let bounds = Pattern::from_cells(counts.keys().copied())
        .unwrap()
        .bounding_box();
    assert_eq!(heat.bounding_box(), bounds);
    let dense = bounds.map_or(Vec::new(), |bounds| heat.to_dense(&bounds).unwrap());
    assert_eq!(dense.iter().sum::<u32>(), counts.values().sum::<u32>());
    assert!(
        counts
            .iter()
            .all(|(&(x, y), &count)| heat.count(x, y) == count)
    );
}

#[test]
fn heat_is_the_same_far_away_and_when_a_run_changes_its_way() {
    // So many plots start by the memo, and go into tiles later.
    let cells = random_cells(&mut Rng::with_seed(4), 0, 0, 500, 500, 0.3);
    let [auto, _, memo] = each_way().map(|engine| pattern_of(&engine, &cells, &NaiveRule::life()));
    let (far, window) = (BigInt::from(10).pow(30) + 1, |x| Rect::new(x, 0, 500, 500));
    let moved = auto.translate(&far, 0).unwrap().heat(40).unwrap();
    let near = memo.heat(40).unwrap().to_dense(&window(BigInt::ZERO));
    assert!(moved.to_dense(&window(far)).unwrap() == near.unwrap());
}

#[test]
fn both_keep_to_their_limits() {
    let small = gun().with_engine(&engine(2 << 20, 1)).unwrap();
    let blinker = parse("3o!").with_engine(small.engine()).unwrap();
    let errors = [
        (
            blinker
                .arrivals(&Rect::new(0, 0, 1, 1), 1_u64 << 40)
                .map(drop),
            ErrorKind::OutOfMemory,
        ),
        (small.heat(1 << 30).map(drop), ErrorKind::OutOfMemory),
        (small.heat(0).map(drop), ErrorKind::InvalidInput),
        (small.heat(1_u64 << 32).map(drop), ErrorKind::InvalidInput),
        (
            small
                .with_cell(1_i64 << 60, 0, true)
                .unwrap()
                .heat(1)
                .map(drop),
            ErrorKind::Limit,
        ),
    ];
    for (outcome, kind) in errors {
        assert_eq!(outcome.unwrap_err().kind(), kind);
    }
    assert_eq!(small.heat(30).unwrap().count(0, 4), 30);
}
