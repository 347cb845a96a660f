//! What is particular to tiles: their borders, their sleep, threads, and the limits.

use fastrand::Rng;
use hashlife::{BigInt, Direct, Engine, ErrorKind, Format, Pattern, Rect};

use super::{builder, misses, soup};
use crate::common::{
    GLIDER_CELLS, InEngine, NaiveGrid, NaiveRule, cells_of, glider_at, pattern_of, random_cells,
    text, watching,
};

/// Takes the same steps in tiles and by the memo, which other tests hold to the naive simulator.
fn compare(start: &Pattern, threads: usize, steps: &[u64]) {
    let engines = [Direct::On, Direct::Off].map(|direct| builder(direct).threads(threads).build());
    let [mut tiled, mut hashed] = engines.map(|engine| start.with_engine(&engine).unwrap());
    for &step in steps {
        (tiled, hashed) = (tiled.advance(step).unwrap(), hashed.advance(step).unwrap());
        let rule = start.rule();
        assert!(
            tiled == hashed,
            "{rule} at {} of {steps:?}",
            tiled.generation()
        );
    }
    assert_eq!(misses(&tiled), 0);
    assert!(text(&tiled, Format::Macrocell) == text(&hashed, Format::Macrocell));
}

#[test]
fn grids_of_several_tiles_match_the_naive_simulator() {
    let (mut rng, engine) = (Rng::with_seed(1), builder(Direct::On).build());
    // A tile has 56×256 cells, so these leave one of a single column or row, or none.
    for (width, height) in [
        (57, 257),
        (112, 9),
        (59, 260),
        (5, 512),
        (113, 30),
        (55, 255),
    ] {
        for grid in NaiveGrid::of_each_kind(&mut rng, width, height) {
            let rule = NaiveRule::random_any(&mut rng).on_grid(grid);
            let (cells, steps) = (grid.random_fill(&mut rng, 0.1), rng.u64(4..8));
            let later = pattern_of(&engine, &cells, &rule).advance(steps).unwrap();
            assert!(
                cells_of(&later) == rule.advance(&cells, 0, steps),
                "{rule:?}"
            );
        }
    }
    assert_eq!(engine.counters().results, 0);
}

#[test]
fn long_runs_on_every_grid_match_the_memo() {
    let (mut rng, engine) = (Rng::with_seed(2), Engine::new());
    for (rule, width, height, steps) in [
        ("B3/S23", 170, 270, [37, 900]),
        ("B34/S34", 60, 300, [150, 3]),
        ("B017/S01", 116, 116, [41, 80]),
        ("345/2/4", 50, 74, [35, 70]),
        ("B3/S23History", 73, 49, [3, 300]),
    ] {
        for grid in NaiveGrid::of_each_kind(&mut rng, width, height) {
            let rule = format!("{rule}:{grid}");
            compare(&soup(&engine, &rule, grid.width, grid.height), 1, &steps);
        }
    }
}

#[test]
fn a_ship_crosses_the_seams_of_a_vast_grid() {
    let side = 1_i64 << 62;
    for grid in [
        "P#,#", "T#,#", "T#+77,#", "T0,#", "K#*,#", "K#,#*+1", "C#,#", "S#",
    ] {
        let rule = format!("B3/S23:{}", grid.replace('#', &side.to_string()));
        for (x, y) in [
            (side / 2 - 9, side / 2 - 30),
            (5, side / 2 - 9),
            (side / 2 - 9, 3),
        ] {
            let glider = Pattern::from_cells(glider_at(x, y)).unwrap();
            if grid != "T0,#" || x == 5 {
                compare(
                    &glider.with_rule(rule.parse().unwrap()).unwrap(),
                    1,
                    &[400, 1],
                );
            }
        }
    }
}

#[test]
fn tiles_wake_when_a_ship_comes_and_are_freed_when_it_has_gone() {
    let (mut rng, engine) = (Rng::with_seed(3), builder(Direct::On).build());
    let life = NaiveRule::life();
    let ash = life.advance(&random_cells(&mut rng, 150, 150, 24, 24, 0.4), 0, 300);
    let cells = &ash | &glider_at(0, 0);
    let later = pattern_of(&engine, &cells, &life).advance(900).unwrap();
    assert_eq!(cells_of(&later), life.advance(&cells, 0, 900));

    // Its trail of tiles would take 40 MiB.
    let tight = builder(Direct::On).memory_limit(1 << 20).build();
    let glider = tight.pattern(GLIDER_CELLS).unwrap();
    let far = glider.advance(1_600_000).unwrap();
    assert_eq!(
        (misses(&far), far),
        (0, glider.translate(400_000, 400_000).unwrap())
    );
}

#[test]
fn threads_change_no_cell() {
    for (rule, side, steps) in [
        ("B34/S34:T700,700", 700, [300, 5]),
        ("B2-a3/S1c23-k:K600*,600", 600, [200, 2]),
        ("B3/S23", 800, [400, 1]),
        ("/2/3:P200,200", 200, [150, 3]),
    ] {
        compare(&soup(&Engine::new(), rule, side, side), 3, &steps);
    }
}

#[test]
fn far_flung_patterns_stay_right() {
    let engine = builder(Direct::On).build();
    let (glider, life) = (engine.pattern(GLIDER_CELLS).unwrap(), NaiveRule::life());
    let cells = random_cells(&mut Rng::with_seed(4), 0, 0, 20, 20, 0.5);
    let (start, end) = (
        pattern_of(&engine, &cells, &life),
        life.advance(&cells, 0, 100),
    );
    let end = pattern_of(&engine, &end, &life);
    let two = |power: u32| BigInt::from(2).pow(power);
    for far in [
        two(58),
        two(60) - 30,
        two(62) + 1,
        -two(63) + 10,
        BigInt::from(10).pow(30),
    ] {
        let moved = |pattern: &Pattern| pattern.translate(&far, -&far).unwrap();
        let before = misses(&start);
        assert_eq!(moved(&start).advance(100).unwrap(), moved(&end));
        assert_eq!(misses(&start), before);

        let pair = (&glider | moved(&glider)).unwrap();
        assert_eq!(
            pair.advance(400).unwrap(),
            pair.translate(100, 100).unwrap()
        );
        let mut run = (&start | moved(&glider)).unwrap().simulation();
        (0..100).for_each(|_| run.step(1).unwrap());
        let flown = moved(&glider).translate(25, 25).unwrap();
        assert_eq!(run.to_pattern().unwrap(), (&end | flown).unwrap());
    }
}

#[test]
fn what_does_not_fit_in_tiles_is_left_to_the_memo() {
    for direct in [Direct::On, Direct::Auto] {
        let engine = builder(direct).memory_limit(2 << 20).build();
        let scattered = (0..3000).flat_map(|at| glider_at(at * 512, at % 7 * 512));
        let gliders = engine.pattern(scattered).unwrap();
        assert_eq!(
            gliders.advance(40).unwrap(),
            gliders.translate(10, 10).unwrap()
        );

        // This outgrows its tiles on the way.
        let dot = engine
            .parse("x = 1, y = 1, rule = B1357/S1357\no!")
            .unwrap();
        let copies = dot.advance(2048).unwrap();
        assert_eq!(
            copies.bounding_box(),
            Some(Rect::new(-2048, -2048, 4097, 4097))
        );
        assert_eq!(copies.population(), 8_u32.into());

        let blaze = soup(&engine, "B34/S34", 100, 100);
        assert_eq!(
            blaze.advance(1 << 20).unwrap_err().kind(),
            ErrorKind::OutOfMemory
        );
        assert_eq!(
            blaze.advance(50).unwrap(),
            soup(&Engine::new(), "B34/S34", 100, 100)
                .advance(50)
                .unwrap()
        );
    }
}

#[test]
fn tiles_report_progress_and_can_be_cancelled() {
    for threads in [1, 2] {
        let engine = builder(Direct::On).threads(threads).build();
        let chaos = soup(&engine, "B34/S34:T512,512", 512, 512);
        let (control, fractions) = watching(|fraction| fraction > 0.0);
        let error = chaos.with_control(&control).advance(1 << 24).unwrap_err();
        assert_eq!((error.kind(), misses(&chaos)), (ErrorKind::Cancelled, 0));
        assert!(fractions.try_iter().all(|fraction| fraction < 0.5));
    }
}
