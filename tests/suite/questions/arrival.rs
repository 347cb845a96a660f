//! `until_alive`.

use fastrand::Rng;
use hashlife::{BigInt, BigUint, Engine, ErrorKind, Rect};

use super::named;
use crate::common::{
    NaiveAutomaton, NaiveGrid, NaiveRule, cells_of, gun, parse, pattern_of, random_cells, states_of,
};

/// A small box near the origin, and the test for its cells.
fn random_box(rng: &mut Rng, far: i64) -> (Rect, impl Fn(&(i64, i64)) -> bool + use<>) {
    let (x, y, width, height) = (
        rng.i64(-far..far),
        rng.i64(-far..far),
        rng.i64(1..4),
        rng.i64(1..4),
    );
    let has = move |cell: &(i64, i64)| {
        (x..x + width).contains(&cell.0) && (y..y + height).contains(&cell.1)
    };
    (Rect::new(x, y, width, height), has)
}

#[test]
fn the_first_generation_is_the_naive_one() {
    let (mut rng, mut late) = (Rng::with_seed(1), 0);
    for round in 0..300 {
        let (rule, far, limit) = match round % 3 {
            0 => (NaiveRule::life(), 24, rng.u64(..700)),
            1 => (NaiveRule::random_any(&mut rng), 16, rng.u64(..24)),
            _ => (
                NaiveRule::life().on_grid(NaiveGrid::random_any(&mut rng, 14)),
                8,
                rng.u64(..300),
            ),
        };
        let mut cells = match rule.grid.filter(|grid| grid.width * grid.height > 0) {
            Some(grid) => grid.random_fill(&mut rng, 0.25),
            None => random_cells(&mut rng, -4, -4, 8, 8, 0.4),
        };
        cells.retain(|&cell| rule.grid.is_none_or(|grid| grid.contains(cell)));
        let ((rect, has), from) = (random_box(&mut rng, far), rng.u64(..2));
        let start = pattern_of(&Engine::new(), &cells, &rule)
            .with_generation(from)
            .unwrap();
        let mut now = from;
        while now < from + limit && !cells.iter().any(&has) {
            (cells, now) = (rule.advance(&cells, now, 1), now + 1);
        }
        let found = start.until_alive(&rect, limit).unwrap();
        assert_eq!(
            (found.reached, found.pattern.generation()),
            (cells.iter().any(&has), now.into()),
            "round {round}"
        );
        assert_eq!(cells_of(&found.pattern), cells, "round {round}");
        late += u32::from(found.reached && now > 8);
    }
    assert!(late > 25, "{late}");
}

#[test]
fn more_states_and_longer_ranges_arrive_alike() {
    let mut rng = Rng::with_seed(2);
    for round in 0..40 {
        let rule = NaiveAutomaton::random_any(&mut rng);
        let (mut cells, (rect, has)) = (rule.random_fill(&mut rng, 6), random_box(&mut rng, 16));
        let found = crate::states::start(&Engine::new(), &cells, &rule)
            .until_alive(&rect, 9)
            .unwrap();
        let mut now = 0_u32;
        while now < 9 && !cells.keys().any(&has) {
            (cells, now) = (rule.advance(&cells, 1), now + 1);
        }
        assert_eq!(
            (found.pattern.generation(), states_of(&found.pattern)),
            (now.into(), cells),
            "round {round}"
        );
    }
}

#[test]
fn a_glider_that_passes_far_away_is_not_missed() {
    let glider = named("glider");
    for lane in -3..=3 {
        let near = Rect::new(20 + lane, 20, 1, 1);
        let is_there = |&time: &u64| {
            NaiveRule::life()
                .advance(&cells_of(&glider), 0, time)
                .contains(&(20 + lane, 20))
        };
        let first = (0..100).find(is_there);
        let way = BigInt::from(10).pow(12);
        let far = Rect::new(near.x() + &way, near.y() + &way, 1, 1);
        let found = glider
            .until_alive(&far, BigUint::from(10_u32).pow(30))
            .unwrap();
        let expected = first.map(|time| 4 * 10_u64.pow(12) + time);
        assert_eq!(
            found.reached.then(|| found.pattern.generation()),
            expected.map(BigUint::from)
        );
    }
}

#[test]
fn a_gun_that_fires_past_the_box_leaps() {
    let limit = 10_u128.pow(30);
    let missed = gun()
        .until_alive(&Rect::new(1000, 1010, 5, 5), limit)
        .unwrap();
    assert!(!missed.reached && missed.pattern == gun().advance(limit).unwrap());
}

#[test]
fn a_box_without_cells_and_a_negative_limit_are_refused() {
    for (side, limit) in [(0, 5), (1, -5)] {
        let error = parse("3o!")
            .until_alive(&Rect::new(0, 0, side, 1), limit)
            .unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput);
    }
}
