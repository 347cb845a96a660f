//! Every lattice, against the naive simulator.

use fastrand::Rng;
use hashlife::{BigInt, ErrorKind, Format, Lattice, Layers, Pattern};

use super::{counted, with};
use crate::common::sets::{offset, two_to};
use crate::common::{
    NaiveAutomaton, NaiveGrid, NaiveRule, cells_of, gun, pattern_of, pattern_with, random_cells,
    states_of, text, watching,
};

/// Each with the generations of its base.
fn all() -> impl Iterator<Item = (Lattice, u64)> + Clone {
    let pairs =
        (1..=32).flat_map(|half| (1..=half).map(move |generations| (2 * half, generations)));
    pairs.map(|(side, generations)| {
        (
            Lattice::fixed(side, generations).unwrap(),
            generations.into(),
        )
    })
}

fn any(rng: &mut Rng) -> (Lattice, u64) {
    rng.choice(Vec::from_iter(all())).unwrap()
}

#[test]
fn every_lattice_matches_the_naive_simulator_near_the_origin_and_far_from_it() {
    let (mut rng, life) = (Rng::with_seed(1), NaiveRule::life());
    for (lattice, base) in all() {
        let engine = with(lattice).build();
        let mut cells = random_cells(&mut rng, -20, -20, 40, 40, 0.35);
        let (x, y) = (offset(&mut rng), offset(&mut rng));
        let mut pattern = pattern_of(&engine, &cells, &life)
            .translate(&x, &y)
            .unwrap();
        for step in [rng.u64(base..4 * base), rng.u64(2 * base..3 * base)] {
            (cells, pattern) = (
                life.advance(&cells, 0, step),
                pattern.advance(step).unwrap(),
            );
            let back = pattern.translate(-&x, -&y).unwrap();
            assert!(cells_of(&back) == cells, "{lattice}, {step} at {x}, {y}");
        }
    }
}

#[test]
fn any_rule_of_two_states_and_any_grid_accepts_any_lattice() {
    let mut rng = Rng::with_seed(2);
    for round in 0..300 {
        let rule = match round % 5 {
            0 | 1 => NaiveRule::random_b0(&mut rng),
            2 => NaiveRule::random_any(&mut rng).on_grid(NaiveGrid::random_any(&mut rng, 40)),
            _ => NaiveRule::random_any(&mut rng),
        };
        let (lattice, base) = any(&mut rng);
        let cells = rule.advance(&random_cells(&mut rng, -3, -3, 6, 6, 0.4), 0, 0);
        let (first, second) = (rng.u64(..4), rng.u64(2 * base..2 * base + 8));
        let start = pattern_of(&with(lattice).build(), &cells, &rule);
        let later = start.advance(first).unwrap().advance(second).unwrap();
        let expected = rule.advance(&cells, 0, first + second);
        assert!(cells_of(&later) == expected, "{lattice}, {}", start.rule());
    }
}

#[test]
fn more_states_and_longer_ranges_accept_any_lattice() {
    let mut rng = Rng::with_seed(3);
    let small = all().filter(|(_, base)| *base <= 8).take(60);
    for (round, (lattice, base)) in small.cycle().take(180).enumerate() {
        let naive = match round % 7 {
            0 => NaiveAutomaton::wire_world(),
            1 | 2 => NaiveAutomaton::random_table(&mut rng, false),
            3 | 4 => NaiveAutomaton::random_range(&mut rng, 2),
            _ => NaiveAutomaton::random_any(&mut rng),
        };
        let (cells, n) = (naive.random_fill(&mut rng, 12), rng.u64(base..3 * base));
        let start = crate::states::start(&with(lattice).build(), &cells, &naive);
        let later = start.advance(n).unwrap();
        assert!(
            states_of(&later) == naive.advance(&cells, n),
            "{lattice}, {n} of {naive:?}"
        );
    }
}

#[test]
fn threads_and_tiny_memory_limits_change_no_cell() {
    let (mut rng, life) = (Rng::with_seed(4), NaiveRule::life());
    let cells = random_cells(&mut rng, -50, -50, 100, 100, 0.3);
    let later = Vec::from_iter([301, 420].map(|n| (n, life.advance(&cells, 0, n))));
    for kib in [96, 128, 192, 256, 512, 1 << 16]
        .into_iter()
        .cycle()
        .take(36)
    {
        let (lattice, _) = rng
            .choice(Vec::from_iter(all().filter(|(_, base)| *base > 6)))
            .unwrap();
        let engine = with(lattice)
            .memory_limit(kib << 10)
            .threads(rng.usize(1..4));
        let (engine, (n, expected)) = (
            engine.layers(Layers::On).build(),
            rng.choice(&later).unwrap(),
        );
        let pattern = pattern_of(&engine, &cells, &life).advance(*n).unwrap();
        assert!(cells_of(&pattern) == *expected, "{lattice} in {kib} KiB");
        assert!(engine.memory_used() <= kib << 10);
    }
}

#[test]
fn long_runs_save_the_same_bytes() {
    let mut rng = Rng::with_seed(5);
    for n in [
        BigInt::from(1_000_000_007),
        two_to(40),
        two_to(100) - 1,
        two_to(600) + 5,
    ] {
        let saved = |lattice| {
            let start = gun().with_engine(&with(lattice).build()).unwrap();
            text(&start.advance(&n).unwrap(), Format::Macrocell)
        };
        let plain = saved(Lattice::PLAIN);
        for lattice in [
            "30,15".parse().unwrap(),
            "46,23".parse().unwrap(),
            any(&mut rng).0,
        ] {
            assert!(saved(lattice) == plain, "{lattice} to {n}");
        }
    }
}

#[test]
fn a_lattice_that_fits_saves_misses_under_two_states_and_more() {
    // A loop of wire with one electron, whose period is 6.
    let clock = [
        (1, 0, 2),
        (2, 0, 1),
        (3, 1, 3),
        (2, 2, 3),
        (1, 2, 3),
        (0, 1, 3),
    ];
    let clock = clock.map(|(x, y, state)| ((x, y), state)).into();
    let clock = pattern_with(
        &hashlife::Engine::new(),
        &clock,
        "WireWorld".parse().unwrap(),
    );
    let bees = Pattern::named("twin-bees-shuttle").unwrap();
    for (pattern, lattice, gain) in [(gun(), "30,15", 2), (bees, "46,23", 2), (clock, "6,3", 1)] {
        let [plain, fitted] = ["32,16", lattice].map(|lattice| {
            let engine = with(lattice.parse().unwrap()).build();
            let start = pattern.with_engine(&engine).unwrap();
            counted(&engine, || start.advance(345_u64 << 30).unwrap())
        });
        assert!(
            plain.0 == fitted.0 && plain.1 > gain * fitted.1,
            "{lattice}: {} to {}",
            plain.1,
            fitted.1
        );
    }
}

#[test]
fn a_simulation_that_is_stopped_on_a_lattice_has_a_true_generation() {
    let (mut rng, life) = (Rng::with_seed(6), NaiveRule::life());
    let cells = random_cells(&mut rng, 0, 0, 700, 700, 0.3);
    let start = pattern_of(&with("30,15".parse().unwrap()).build(), &cells, &life);
    let (control, _) = watching(|fraction| fraction > 0.0);
    let mut run = start
        .advance(7)
        .unwrap()
        .simulation()
        .with_control(&control);
    assert_eq!(
        run.step(1_000_000_u32).unwrap_err().kind(),
        ErrorKind::Cancelled
    );
    let plain = start.with_engine(&with(Lattice::PLAIN).build()).unwrap();
    assert!(run.to_pattern().unwrap() == plain.advance(run.generation()).unwrap());
}

#[test]
fn an_impossible_lattice_is_refused_with_the_reason() {
    for (text, reason) in [
        ("30,16", "at most half the side, 15"),
        ("31,15", "must be even"),
        ("66,16", "from 2 to 64"),
        ("0,0", "from 2 to 64"),
        ("30,0", "at least 1"),
        ("30", "such as 30,15"),
        ("30,15,2", "such as 30,15"),
        ("-30,15", "such as 30,15"),
        ("", "such as 30,15"),
    ] {
        let error = text.parse::<Lattice>().unwrap_err();
        assert!(
            error.kind() == ErrorKind::InvalidInput && error.to_string().contains(reason),
            "{error}"
        );
    }
    for (text, lattice) in [(" 30 , 15 ", "30,15"), ("AUTO", "auto")] {
        assert_eq!(text.parse::<Lattice>().unwrap().to_string(), lattice);
    }
}
