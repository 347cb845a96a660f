//! Whole spaceships and oscillators skip their periods, and nothing else does.

use hashlife::{BigInt, Engine, ErrorKind, Lattice, Pattern};

use super::{counted, row_of, with};
use crate::common::sets::two_to;
use crate::common::{
    BLOCK, Cells, DIEHARD, NaiveRule, cells_of, moved, parse, pattern_of, random_cells,
};

/// Josh Ball's loafer flies a cell west in 7 generations.
fn fleet() -> Cells {
    row_of("loafer", 7, 3000, (3, 22))
}

fn start(cells: &Cells) -> (Engine, Pattern) {
    let engine = with(Lattice::AUTO).build();
    let pattern = pattern_of(&engine, cells, &NaiveRule::life());
    (engine, pattern)
}

fn plainly(pattern: &Pattern, generations: u64) -> Pattern {
    let copy = pattern.with_engine(&with(Lattice::PLAIN).build()).unwrap();
    copy.advance(generations).unwrap()
}

#[test]
fn a_spaceship_goes_any_distance_for_the_price_of_a_few_periods() {
    let (cells, life) = (fleet(), NaiveRule::life());
    for n in [BigInt::from(1_000_000_000), two_to(70) + 3, two_to(3000)] {
        let (engine, ship) = start(&cells);
        let (later, misses) = counted(&engine, || ship.advance(&n).unwrap());
        let phase = life.advance(&cells, 0, u64::try_from(&n % 7).unwrap());
        assert!(
            cells_of(&later.translate(&n / 7, 0).unwrap()) == phase,
            "{n}"
        );
        assert!(misses < 200_000, "{misses} to {n}");
    }
}

#[test]
fn the_proof_lasts_from_call_to_call() {
    let (cells, life) = (fleet(), NaiveRule::life());
    let (engine, ship) = start(&cells);
    let later = ship.advance(7_000_000).unwrap();
    let (last, misses) = counted(&engine, || later.advance(7_000_000_000_u64).unwrap());
    assert!(misses == 0 && cells_of(&last) == moved(&cells, (-1_001_000_000, 0)));

    let mut run = last.simulation();
    for n in [1, 1, 700_000, 3] {
        run.step(n).unwrap();
    }
    let expected = moved(&life.advance(&cells, 0, 5), (-1_001_100_000, 0));
    assert!(cells_of(&run.to_pattern().unwrap()) == expected);
}

#[test]
fn the_proof_does_not_outlast_an_edit_or_another_rule() {
    let later = start(&fleet()).1.advance(7_000_000).unwrap();
    let block = parse(BLOCK).translate(-1_000_000, -500).unwrap();
    let on_grid = later
        .with_rule("B3/S23:T2000060,200000".parse().unwrap())
        .unwrap();
    let changed = [
        (&later | block).unwrap(),
        later.transform(hashlife::Symmetry::Rotate90).unwrap(),
        later.with_rule("B36/S23".parse().unwrap()).unwrap(),
        on_grid
            .advance(1)
            .unwrap()
            .with_rule(hashlife::Rule::LIFE)
            .unwrap(),
        on_grid,
    ];
    for (case, pattern) in changed.iter().enumerate() {
        assert!(
            pattern.advance(280).unwrap() == plainly(pattern, 280),
            "{case}"
        );
    }
}

#[test]
fn ends_that_repeat_prove_nothing_about_the_middle() {
    let mut cells = fleet();
    cells.extend(moved(&cells_of(&parse(BLOCK)), (4600, 33_000)));
    let ship = start(&cells).1;
    assert!(ship.advance(100_000).unwrap() == plainly(&ship, 100_000));
}

#[test]
fn an_oscillator_skips_its_periods_on_a_very_long_run() {
    let mut cells = row_of("twin-bees-shuttle", 46, 20, (3, 45));
    cells.extend(moved(&row_of("pentadecathlon", 15, 30, (0, 25)), (-60, 0)));
    let ((engine, oscillator), n) = (start(&cells), two_to(2000));
    // Diehard is gone after 130 generations, and only from then on does the whole repeat.
    let oscillator = (oscillator | parse(DIEHARD).translate(-200, 0).unwrap()).unwrap();
    let (later, misses) = counted(&engine, || oscillator.advance(&n).unwrap());
    let phase = u64::try_from(n % 690).unwrap();
    assert!(cells_of(&later) == NaiveRule::life().advance(&cells, 0, phase));
    // Plain HashLife has 345 phases on each of 2,000 levels.
    assert!(misses < 300_000, "{misses}");
}

#[test]
fn under_a_flashing_background_only_an_even_period_counts() {
    // Day and Night, with every other generation inverted. Its still lifes seem to have period 1.
    let rule = NaiveRule::life_like(&[0, 1, 2, 4, 5], &[0, 1, 2, 5]);
    let soup = random_cells(&mut fastrand::Rng::with_seed(1), 0, 0, 100, 100, 0.35);
    let (cells, n) = (rule.advance(&soup, 0, 600), two_to(16_000) + 1);
    let [plain, auto] = [Lattice::PLAIN, Lattice::AUTO].map(|lattice| {
        let engine = with(lattice).build();
        counted(&engine, || {
            pattern_of(&engine, &cells, &rule).advance(&n).unwrap()
        })
    });
    assert!(plain.0 == auto.0 && !auto.0.is_empty());
    assert!(auto.1 < plain.1, "{} to {}", plain.1, auto.1);
}

#[test]
fn a_spaceship_that_would_pass_the_limit_is_an_error() {
    let far = start(&fleet())
        .1
        .translate(two_to(20) - two_to(16_384), 0)
        .unwrap();
    assert_eq!(
        far.advance(1_u64 << 40).unwrap_err().kind(),
        ErrorKind::Limit
    );
}
