//! `until_alive`.

use fastrand::Rng;
use hashlife::{BigInt, BigUint, Engine, ErrorKind, Pattern, Rect};

use super::{named, turned};
use crate::common::{
    Cells, NaiveAutomaton, NaiveGrid, NaiveRule, cells_of, gun, parse, pattern_of, random_cells,
    states_of,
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

/// The first time up to `limit` at which the naive simulator has a cell in `rect`.
fn naive_arrival(rule: &NaiveRule, mut cells: Cells, rect: &Rect, limit: u64) -> Option<u64> {
    (0..=limit).find(|&time| {
        let is_there = cells.iter().any(|&(x, y)| rect.contains(x, y));
        cells = rule.advance(&cells, time, 1);
        is_there
    })
}

fn arrival(pattern: &Pattern, rect: &Rect, limit: &BigUint) -> Option<BigUint> {
    let found = pattern.until_alive(rect, limit).unwrap();
    assert!(found.pattern == pattern.advance(found.pattern.generation()).unwrap());
    assert!(found.reached || found.pattern.generation() == *limit);
    found.reached.then(|| found.pattern.generation())
}

#[test]
fn a_ship_is_seen_to_come_across_any_edge() {
    let (mut rng, mut late) = (Rng::with_seed(3), 0);
    for round in 0..200 {
        let grid = NaiveGrid::random_any(&mut rng, 60);
        let rule = NaiveRule::life().on_grid(grid);
        let mut cells = cells_of(&turned(&["glider", "lwss"], &mut rng));
        cells.retain(|&cell| grid.contains(cell));
        // Most of these stick out of the grid.
        let (x, y) = (rng.i64(-40..30), rng.i64(-40..30));
        let rect = Rect::new(x, y, rng.i64(1..25), rng.i64(1..25));
        let start = pattern_of(&Engine::new(), &cells, &rule);
        let expected = naive_arrival(&rule, cells, &rect, 600);
        assert_eq!(
            arrival(&start, &rect, &600_u32.into()),
            expected.map(BigUint::from),
            "round {round}"
        );
        late += u32::from(expected > Some(60));
    }
    assert!(late > 10, "{late}");
}

/// Life with a third state that never comes.
fn life_as_a_table() -> hashlife::Rule {
    let table = "x = 1, y = 1, rule = Spare\nA!\n@RULE Spare\n@TABLE\nn_states:3\n\
        neighborhood:Moore\nsymmetries:permute\nvar a={0,1}\nvar b=a\nvar c=a\nvar d=a\n\
        0,1,1,1,0,0,0,0,0,1\n1,a,0,0,0,0,0,0,0,0\n1,1,1,1,1,a,b,c,d,0\n";
    parse(table).rule().clone()
}

#[test]
fn a_ship_from_afar_arrives_as_it_does_from_nearby() {
    let (mut rng, mut reached) = (Rng::with_seed(4), 0);
    let (laps, long) = (BigInt::from(3).pow(200), BigInt::from(10).pow(20));
    for round in 0..60 {
        let ship = turned(&["glider", "lwss", "loafer", "copperhead"], &mut rng);
        let identity = ship.identify().unwrap();
        let (period, (dx, dy)) = (identity.period.unwrap(), identity.displacement.unwrap());
        // Some boxes go on for long in the ship's direction, so that it may fly beside them.
        let is_long = rng.bool();
        let mut span = |way: i64| {
            let near = BigInt::from(40 * way.signum() + rng.i64(-9..9));
            match way.signum() {
                1 if is_long => (near, long.clone()),
                -1 if is_long => (near - &long, long.clone()),
                _ => (near, rng.i64(1..4).into()),
            }
        };
        let ((x, width), (y, height)) = (span(dx), span(dy));
        let near = Rect::new(&x, &y, &width, &height);
        let expected = naive_arrival(&NaiveRule::life(), cells_of(&ship), &near, 800)
            .map(|time| laps.magnitude() * period + time);
        let far = Rect::new(x + &laps * dx, y + &laps * dy, width, height);
        // With a bystander it is in no cycle as a whole, and with more states there is no census.
        let start = match round % 3 {
            0 => (ship | named("pulsar").translate(300, 100).unwrap()).unwrap(),
            1 => ship.with_rule(life_as_a_table()).unwrap(),
            _ => ship,
        };
        let limit = BigUint::from(2_u32).pow(400);
        assert_eq!(arrival(&start, &far, &limit), expected, "round {round}");
        reached += u32::from(expected.is_some());
    }
    assert!((15..50).contains(&reached), "{reached}");
}

#[test]
fn the_debris_of_a_far_collision_arrives() {
    let mut reached = 0;
    for lane in -5..=5 {
        let at = |way: &BigInt| {
            let block = named("block").translate(way + 12 + lane, way + 12).unwrap();
            (
                (named("glider") | block).unwrap(),
                Rect::new(way + 18, way + 2, 9, 9),
            )
        };
        let (start, rect) = at(&BigInt::ZERO);
        let expected = naive_arrival(&NaiveRule::life(), cells_of(&start), &rect, 400);
        let way = BigInt::from(10).pow(40);
        let (start, rect) = at(&way);
        assert_eq!(
            arrival(&start, &rect, &(way.magnitude() * 8_u32)),
            expected.map(|time| way.magnitude() * 4_u32 + time),
            "lane {lane}"
        );
        reached += u32::from(expected.is_some());
    }
    assert!((1..11).contains(&reached), "{reached}");
}

/// Without knowing the future, each of these would take minutes or for ever.
#[test]
fn a_wait_in_vain_ends_at_once() {
    let on = |ship: &Pattern, grid: &str| {
        let rule = format!("B3/S23:{grid}").parse().unwrap();
        ship.with_rule(rule).unwrap()
    };
    let (glider, lwss) = (named("glider"), parse("bo2bo$o$o3bo$4o!"));
    let (small, wide) = (Rect::new(100, 1000, 1, 1), 10_i64.pow(15));
    let strip = Rect::new(-wide, 10, 2 * wide, 5);
    for (pattern, rect, bits) in [
        (named("blinker"), &small, 16000),
        (named("twin-bees-shuttle"), &small, 16000),
        (glider.clone(), &small, 8000),
        (named("r-pentomino"), &Rect::new(1000, 5000, 1, 1), 4000),
        (lwss.clone(), &strip, 4000),
        (on(&glider, "T1000,999"), &small, 16000),
        (on(&lwss, "T1000,999"), &strip, 16000),
        (on(&lwss, "T0,50"), &strip, 4000),
        (on(&glider, "T1000000000000,1000000000000"), &small, 16000),
    ] {
        let limit = BigUint::from(2_u32).pow(bits);
        assert_eq!(arrival(&pattern, rect, &limit), None, "{pattern:?}");
    }
}
