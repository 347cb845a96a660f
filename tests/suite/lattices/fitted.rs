//! The lattice that an engine finds for itself.

use fastrand::Rng;
use hashlife::{Engine, Lattice, Pattern};

use super::{counted, row_of, with};
use crate::common::sets::two_to;
use crate::common::{BLOCK, Cells, NaiveRule, cells_of, gun, parse, pattern_of, random_cells};

fn start(lattice: Lattice, cells: &Cells) -> (Engine, Pattern) {
    let engine = with(lattice).build();
    let pattern = pattern_of(&engine, cells, &NaiveRule::life());
    (engine, pattern)
}

/// Shuttles that stand in a long row, and a gun whose gliders keep the whole from repeating.
fn machinery(name: &str, period: u64) -> Cells {
    let mut cells = row_of(name, period, 4000, (45, 3));
    cells.extend(cells_of(&gun().translate(0, 100_000).unwrap()));
    cells
}

/// The misses on the plain lattice and on `auto`.
fn compare(cells: &Cells, generations: u64) -> [u64; 2] {
    let [plain, auto] = [Lattice::PLAIN, Lattice::AUTO].map(|lattice| {
        let (engine, start) = start(lattice, cells);
        counted(&engine, || start.advance(generations).unwrap())
    });
    assert!(plain.0 == auto.0);
    [plain.1, auto.1]
}

#[test]
fn machinery_of_several_periods_finds_its_lattice() {
    for (name, period) in [
        ("queen-bee-shuttle", 30),
        ("twin-bees-shuttle", 46),
        ("weekender", 7),
    ] {
        let [plain, auto] = compare(&machinery(name, period), 1_000_000);
        // Ships of 2c/7 gain nothing from their period alone, and must not lose much by it.
        let most = if period == 7 { 2 * plain } else { plain / 2 };
        assert!(auto < most, "{name}: {plain} to {auto}");
    }
}

#[test]
fn what_has_been_learnt_lasts_from_call_to_call() {
    let cells = machinery("twin-bees-shuttle", 46);
    let (engine, pattern) = start(Lattice::AUTO, &cells);
    let later = pattern.advance(46_000).unwrap();
    // Only the gun's gliders are new, and no phase of a shuttle is.
    let (last, misses) = counted(&engine, || later.advance(46_000).unwrap());
    assert!(misses < 20_000, "{misses}");
    assert!(last == start(Lattice::PLAIN, &cells).1.advance(92_000).unwrap());
}

#[test]
fn a_lattice_that_cannot_be_used_is_no_hindrance() {
    // Some of these calls end while a lattice is still on probation.
    let mut pattern = start(Lattice::AUTO, &row_of("gosper-gun", 30, 60, (55, -20))).1;
    for _ in 0..40 {
        pattern = pattern.advance(1100).unwrap();
        let first = pattern.crop(&hashlife::Rect::new(0, 0, 45, 18)).unwrap();
        let block = ((&first ^ &first).unwrap() | parse(BLOCK)).unwrap();
        assert!(block.advance(two_to(600)).unwrap() == parse(BLOCK));
    }
}

#[test]
fn a_short_or_regular_run_pays_nothing() {
    for (name, n) in [("gosper-gun", 10_u128.pow(30)), ("acorn", 5206)] {
        let cells = cells_of(&Pattern::named(name).unwrap());
        let [plain, auto] = [Lattice::PLAIN, Lattice::AUTO].map(|lattice| {
            let (engine, start) = start(lattice, &cells);
            counted(&engine, || start.advance(n).unwrap()).1
        });
        assert!(
            auto.abs_diff(plain) <= plain / 100,
            "{name}: {plain} to {auto}"
        );
    }
}

#[test]
fn a_pattern_that_is_laid_out_in_powers_of_two_is_fitted_only_in_time() {
    let tile = row_of("twin-bees-shuttle", 46, 85, (0, 45));
    let [plain, auto] = [Lattice::PLAIN, Lattice::AUTO].map(|lattice| {
        let (engine, mut tiles) = start(lattice, &tile);
        tiles = (1..60).fold(tiles.clone(), |all, at| {
            let more = tiles
                .advance(5 * at)
                .unwrap()
                .translate(61 * at, 3 * at)
                .unwrap();
            (all | more).unwrap()
        });
        for (dx, dy) in (12..17).flat_map(|log2| [(1 << log2, 0), (0, 1 << log2)]) {
            tiles = (&tiles | tiles.translate(dx, dy).unwrap()).unwrap();
        }
        counted(&engine, || tiles.advance(100_000).unwrap())
    });
    assert!(
        plain.0 == auto.0 && auto.1 < plain.1,
        "{} to {}",
        plain.1,
        auto.1
    );
}

#[test]
fn threads_and_memory_limits_change_no_cell() {
    let (cells, life) = (row_of("gosper-gun", 30, 400, (55, -20)), NaiveRule::life());
    let expected = start(Lattice::PLAIN, &cells).1.advance(20_011).unwrap();
    for (mib, threads) in [(3, 1), (4, 2), (256, 3)] {
        let engine = Engine::builder()
            .memory_limit(mib << 20)
            .threads(threads)
            .build();
        assert!(pattern_of(&engine, &cells, &life).advance(20_011).unwrap() == expected);
    }
}

/// Whether the base is halved depends on the processor's kernel.
#[test]
fn a_few_objects_in_many_arrangements_keep_their_cells_on_a_halved_base() {
    let mut rng = Rng::with_seed(1);
    let mut cells = random_cells(&mut rng, -100, -100, 60, 60, 0.3);
    for (column, row) in (0..150).flat_map(|column| (0..150).map(move |row| (column, row))) {
        let (x, y) = (32 * column + rng.i64(4..10), 32 * row + rng.i64(4..10));
        cells.extend([(x, y), (x + 1, y)]);
    }
    let [plain, auto] = [Lattice::PLAIN, Lattice::AUTO].map(|lattice| {
        let start = start(lattice, &cells)
            .1
            .with_rule("B2-a/S12".parse().unwrap());
        let later = start.unwrap().advance(20_483).unwrap();
        // What has been learnt must not be applied to a rule whose base has no half.
        let other = later.with_rule("R9,C0,S1-9,B300".parse().unwrap()).unwrap();
        (other.advance(1024).unwrap(), later)
    });
    assert!(plain == auto);
}
