//! Memory limits, threads, progress and cancellation never change a result.

use fastrand::Rng;
use hashlife::{Cancel, Control, Engine, ErrorKind, Format, Pattern, Rect};

use crate::common::{
    GOSPER_GUN, InEngine, NaiveRule, cells_of, engine, gun, pattern_of, random_cells, text,
    watching,
};

fn soup(engine: &Engine, side: i64) -> Pattern {
    engine
        .pattern(random_cells(
            &mut Rng::with_seed(7),
            -100,
            -77,
            side,
            side,
            0.4,
        ))
        .unwrap()
}

fn macrocell(pattern: &Pattern) -> String {
    text(pattern, Format::Macrocell)
}

#[test]
fn collections_at_arbitrary_points_keep_every_cell() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..25 {
        // So little that every step collects many times, each time at another point.
        let engine = engine(rng.usize(24 << 10..60 << 10), 1);
        let rule = NaiveRule::life();
        let (cells, n) = (
            random_cells(&mut rng, -20, -20, 48, 48, 0.4),
            rng.u64(200..500),
        );
        let start = pattern_of(&engine, &cells, &rule);
        assert_eq!(
            cells_of(&start.advance(n).unwrap()),
            rule.advance(&cells, 0, n)
        );
        assert_eq!(cells_of(&start), cells);
        assert!(engine.memory_used() <= engine.memory_limit());
    }
}

#[test]
fn threads_match_the_naive_simulator() {
    let start = soup(&engine(1 << 20, 7), 500);
    assert_eq!(
        cells_of(&start.advance(67).unwrap()),
        NaiveRule::life().advance(&cells_of(&start), 0, 67)
    );
}

#[test]
fn saved_bytes_are_the_same_for_any_threads_and_memory() {
    let run =
        |memory, threads| macrocell(&soup(&engine(memory, threads), 700).advance(777).unwrap());
    let expected = run(1 << 30, 1);
    for (memory, threads) in [
        (1 << 30, 2),
        (1 << 30, 9),
        (3 << 20, 1),
        (3 << 20, 5),
        (1 << 20, 32),
    ] {
        assert!(
            run(memory, threads) == expected,
            "{memory} bytes, {threads} threads"
        );
    }
}

#[test]
fn work_that_cannot_fit_is_an_error_and_loses_nothing() {
    let engine = engine(200 << 10, 2);
    let start = soup(&engine, 20)
        .with_rule("B2/S".parse().unwrap())
        .unwrap();
    let (cells, error) = (cells_of(&start), start.advance(1 << 20).unwrap_err());
    assert_eq!(error.kind(), ErrorKind::OutOfMemory, "{error}");
    assert_eq!(
        cells_of(&start.advance(20).unwrap()),
        NaiveRule::life_like(&[2], &[]).advance(&cells, 0, 20)
    );
}

#[test]
fn a_store_full_of_results_can_still_be_read() {
    let (cramped, roomy) = (engine(48 << 20, 1), Engine::new());
    let mut rng = Rng::with_seed(3);
    // Many distinct small squares from few leaves, so that side tables are large beside the store.
    let cells: Vec<_> = (0..640 * 640)
        .map(|i| (i % 640 * 32 + rng.i32(0..8), i / 640 * 32 + rng.i32(1..9)))
        .collect();
    let [tight, easy] = [&cramped, &roomy].map(|engine| engine.pattern(cells.clone()).unwrap());
    let fill = || {
        let chaos = soup(&cramped, 300).with_rule("B2/S".parse().unwrap());
        let mut chaos = chaos.unwrap();
        while cramped.memory_used() <= 44 << 20 {
            chaos = chaos.advance(128).unwrap();
        }
    };

    fill();
    assert_eq!(tight.population(), cells.len().into());
    assert_eq!(tight.digest(), easy.digest());
    assert!(tight == easy && tight != easy.with_cell(20_000, 20_000, true).unwrap());
    assert!(cramped.memory_used() > 44 << 20, "these need no collection");

    let window = Rect::new(0, 0, 3000, 3000);
    assert!(tight.to_dense(&window).unwrap() == easy.to_dense(&window).unwrap());
    fill();
    assert!(tight.to_vec::<i64>().unwrap() == easy.to_vec::<i64>().unwrap());
    #[cfg(feature = "render")]
    {
        fill();
        let picture = hashlife::Picture::new().size(1400, 1400);
        let png = |pattern| picture.draw(pattern).unwrap().to_png().unwrap();
        assert!(png(&tight) == png(&easy));
    }
}

#[test]
fn a_limit_of_nothing_gives_errors_or_right_answers() {
    for limit in [0, 1, 1000, 5000, 10_000, 20_000] {
        match engine(limit, 2)
            .parse(GOSPER_GUN)
            .and_then(|gun| gun.advance(1_000_000_000))
        {
            Ok(gun) => assert_eq!(gun.population(), 166_666_713_u32.into()),
            Err(error) => assert_eq!(error.kind(), ErrorKind::OutOfMemory),
        }
    }
}

#[test]
fn a_cancelled_step_can_be_taken_again() {
    let expected = soup(&Engine::new(), 1000).advance(2048).unwrap();
    for (memory, threads) in [(1 << 30, 1), (1 << 30, 6), (6 << 20, 6)] {
        let start = soup(&engine(memory, threads), 1000);
        // The callback may use the engine.
        let own = start.clone();
        let (control, _) = watching(move |fraction| fraction > 0.0 && !own.is_empty());
        assert_eq!(
            start
                .with_control(&control)
                .advance(1 << 30)
                .unwrap_err()
                .kind(),
            ErrorKind::Cancelled
        );
        assert_eq!(start.advance(2048).unwrap(), expected);
    }
}

#[test]
fn another_thread_can_cancel_a_step_that_would_never_end() {
    let chaos = soup(&engine(1 << 30, 2), 50)
        .with_rule("B2/S".parse().unwrap())
        .unwrap();
    let (cancel, (started, has_started)) = (Cancel::new(), std::sync::mpsc::channel());
    std::thread::scope(|scope| {
        let stepping = scope.spawn(|| {
            let control = Control::new()
                .cancel_on(&cancel)
                .on_progress(move |_| started.send(()).unwrap());
            chaos.with_control(&control).advance(1_u64 << 40)
        });
        assert_eq!(has_started.iter().take(3).count(), 3);
        assert!(!chaos.advance(1).unwrap().is_empty());
        cancel.cancel();
        assert_eq!(
            stepping.join().unwrap().unwrap_err().kind(),
            ErrorKind::Cancelled
        );
    });
}

#[test]
fn progress_rises_from_nothing_to_all() {
    let (control, seen) = watching(|_| false);
    soup(&Engine::new(), 1000)
        .with_control(&control)
        .advance(3000)
        .unwrap();
    let seen = Vec::from_iter(seen.try_iter());
    assert_eq!((seen[0], seen[seen.len() - 1]), (0.0, 1.0));
    assert!(seen.is_sorted(), "{seen:?}");
}

#[test]
fn many_threads_use_one_engine_at_once() {
    let (shared, other) = (engine(1 << 20, 2), Engine::new());
    std::thread::scope(|scope| {
        for seed in 0..8 {
            let (shared, other) = (&shared, &other);
            scope.spawn(move || {
                let mut rng = Rng::with_seed(seed);
                for _ in 0..10 {
                    let (rule, n) = (NaiveRule::random_life_like(&mut rng), rng.u64(..25));
                    let cells = random_cells(&mut rng, 0, 0, 20, 20, 0.4);
                    let (later, expected) = (
                        pattern_of(shared, &cells, &rule).advance(n).unwrap(),
                        rule.advance(&cells, 0, n),
                    );
                    shared.collect_garbage().unwrap();
                    assert_eq!(cells_of(&later), expected);
                    let twin = pattern_of(other, &expected, &rule);
                    assert!(
                        (&later ^ &twin).unwrap().is_empty()
                            && (&twin ^ &later).unwrap().is_empty()
                    );
                }
            });
        }
    });
}

#[test]
fn an_engine_that_makes_and_drops_a_million_patterns_stays_flat() {
    let (mut rng, engine) = (Rng::with_seed(1), Engine::new());
    let kept = engine.parse(GOSPER_GUN).unwrap();
    let mut peaks = [0; 2];
    for count in 0..1_000_000 {
        engine
            .pattern([(); 4].map(|()| (rng.i32(0..32), rng.i32(1..33))))
            .unwrap();
        peaks[count / 500_000] = peaks[count / 500_000].max(engine.memory_used());
    }
    assert!(peaks[1] <= peaks[0] && peaks[0] < 32 << 20, "{peaks:?}");
    assert_eq!(kept, gun());
}

#[test]
fn cells_beyond_64_bits_cost_memory_by_the_leaf() {
    let engine = engine(1 << 20, 1);
    let far = 1_i128 << 100;
    let square = (0..400 * 400).map(|cell| (far + cell % 400, cell / 400 - far));
    let filled = engine
        .pattern::<i32>([])
        .unwrap()
        .with_rect(&hashlife::Rect::new(far, -far, 400, 400), true);
    assert_eq!(engine.pattern(square).unwrap(), filled.unwrap());
}
