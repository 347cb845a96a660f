//! Layers change time and memory, and never a cell.

use fastrand::Rng;
use hashlife::{Engine, EngineBuilder, ErrorKind, Format, Layers, Pattern};

use crate::common::{
    Cells, NaiveGrid, NaiveRule, R_PENTOMINO, Road, cells_of, gun, parse, pattern_of, random_cells,
    random_traffic, text,
};

fn with(layers: Layers) -> EngineBuilder {
    Engine::builder().layers(layers).threads(1)
}

/// Checks each of the steps in turn, and gives the last cells.
///
/// An engine that has worked for long raises its floor above such small patterns, so it takes a
/// new one to be sure of free squares.
fn check(engine: EngineBuilder, rule: &NaiveRule, cells: &Cells, steps: &[u64]) -> Cells {
    let start = pattern_of(&engine.build(), cells, rule);
    let (mut pattern, mut cells, mut generation) = (start.clone(), cells.clone(), 0);
    for &step in steps {
        cells = rule.advance(&cells, generation, step);
        pattern = pattern.advance(step).unwrap();
        generation += step;
        let case = || format!("{steps:?} from {}", text(&start, Format::Rle));
        assert!(cells_of(&pattern) == cells, "{}", case());
    }
    cells
}

fn random_steps(rng: &mut Rng) -> [u64; 2] {
    [1 << rng.u32(5..9), rng.u64(..300)]
}

#[test]
fn ships_hit_graze_and_miss_at_every_lane_distance() {
    let (mut rng, life) = (Rng::with_seed(1), NaiveRule::life());
    for road in Road::all() {
        let mut outcomes = Vec::new();
        for distance in (-16..=16).flat_map(|distance| [distance; 3]) {
            let (lane, meeting) = (rng.i64(-64..64), rng.i64(-64..64));
            let ships =
                [(true, -1, lane), (false, 1, lane + distance)].map(|(forward, side, lane)| {
                    let along = meeting + side * rng.i64(12..24);
                    road.ship(&mut rng, forward, along, lane)
                });
            let later = check(with(Layers::On), &life, &(&ships[0] | &ships[1]), &[128]);
            let [first, second] = ships.map(|ship| life.advance(&ship, 0, 128));
            outcomes.push((distance, later == &first | &second));
        }
        let has_missed = |distance| outcomes.contains(&(distance, true));
        assert!(
            has_missed(-16) && has_missed(16) && !has_missed(0),
            "{road:?}"
        );
    }
}

#[test]
fn salvos_that_pass_cross_and_collide_match_the_naive_simulator() {
    let mut rng = Rng::with_seed(2);
    let rules = [NaiveRule::life(), NaiveRule::life_like(&[3, 6], &[2, 3])];
    for rule in rules.iter().cycle().take(80) {
        let (cells, steps) = (random_traffic(&mut rng, 5), random_steps(&mut rng));
        check(with(Layers::On), rule, &cells, &steps);
    }
}

#[test]
fn ash_between_two_streams_is_hit_or_missed_as_it_should_be() {
    let mut rng = Rng::with_seed(3);
    for (road, lane) in Road::all().cycle().zip(-6..34) {
        let mut cells = road.stream(&mut rng, true, 0, 10, 4);
        cells.extend(road.stream(&mut rng, false, 28, 10, 4));
        cells.extend(road.ash(&mut rng, 0, lane));
        check(with(Layers::On), &NaiveRule::life(), &cells, &[256, 64]);
    }
}

#[test]
fn tiny_memory_limits_change_no_cell() {
    let mut rng = Rng::with_seed(4);
    for kib in [48, 64, 96, 128, 192, 256, 512]
        .into_iter()
        .cycle()
        .take(21)
    {
        let (cells, steps) = (random_traffic(&mut rng, 4), random_steps(&mut rng));
        let engine = with(Layers::On)
            .memory_limit(kib << 10)
            .threads(rng.usize(1..4));
        check(engine, &NaiveRule::life(), &cells, &steps);
    }
}

#[test]
fn any_rule_and_any_grid_accepts_layers() {
    let mut rng = Rng::with_seed(5);
    for round in 0..60 {
        let rule = match round % 3 {
            0 => NaiveRule::random_b0(&mut rng),
            1 => NaiveRule::random_any(&mut rng),
            _ => NaiveRule::random_any(&mut rng).on_grid(NaiveGrid::random_any(&mut rng, 60)),
        };
        let mut cells = random_cells(&mut rng, -3, -3, 6, 6, 0.4);
        cells = rule.advance(&cells, 0, 0);
        check(with(Layers::On), &rule, &cells, &[rng.u64(..4), 32]);
    }
    for grid in [NaiveGrid::torus(300, 260), NaiveGrid::plane(400, 400)] {
        let rule = NaiveRule::life().on_grid(grid);
        let cells = rule.advance(&random_traffic(&mut rng, 4), 0, 0);
        check(with(Layers::On), &rule, &cells, &[512, 77]);
    }
}

/// Two streams of `count` ships each that lie side by side, and have begun to pass each other.
fn highway(road: Road, count: usize) -> Cells {
    let (mut rng, start) = (Rng::with_seed(6), -15 * count as i64);
    let mut cells = road.stream(&mut rng, true, 0, start, count);
    cells.extend(road.stream(&mut rng, false, 20, start, count));
    cells
}

const DIAGONAL: Road = Road {
    is_diagonal: true,
    quarter_turns: 1,
};

#[test]
fn long_streams_beside_chaos_save_the_same_bytes_in_every_setting() {
    for road in [DIAGONAL, Road::all().last().unwrap()] {
        // The pentomino and the gun shoot gliders into the streams.
        let mut cells = highway(road, 120);
        cells.extend(cells_of(&parse(R_PENTOMINO).translate(300, 200).unwrap()));
        cells.extend(cells_of(&gun().translate(-700, -400).unwrap()));
        let saved = |engine: EngineBuilder| {
            let start = pattern_of(&engine.build(), &cells, &NaiveRule::life());
            text(&start.advance(4099).unwrap(), Format::Macrocell)
        };
        let expected = saved(with(Layers::Off));
        for layers in [Layers::On, Layers::Auto] {
            assert!(saved(with(layers)) == expected, "{layers}, {road:?}");
            let cramped = with(layers).threads(3).memory_limit(2 << 20);
            assert!(saved(cramped) == expected, "{layers}, {road:?}");
        }
    }
}

/// The streams after `steps` of `generations` each, and the memory that this took.
fn passed(layers: Layers, rule: &NaiveRule, generations: u64, steps: usize) -> (Pattern, usize) {
    let engine = with(layers).build();
    let start = pattern_of(&engine, &highway(DIAGONAL, 500), rule);
    let later = (0..steps).fold(start, |pattern, _| pattern.advance(generations).unwrap());
    (later, engine.memory_used())
}

#[test]
fn layers_are_found_to_pay_and_go_on_paying_from_call_to_call() {
    let highlife = NaiveRule::life_like(&[3, 6], &[2, 3]);
    let (expected, plain_bytes) = passed(Layers::Off, &highlife, 1 << 15, 1);
    assert_eq!(expected.population(), 5000_u32.into());
    for layers in [Layers::On, Layers::Auto] {
        for (generations, steps) in [(1 << 15, 1), (1 << 12, 8)] {
            let (later, bytes) = passed(layers, &highlife, generations, steps);
            assert!(later == expected, "{layers} in {steps} steps");
            assert!(
                2 * bytes < plain_bytes,
                "{layers} in {steps} steps: {bytes} of {plain_bytes}"
            );
        }
    }
}

#[test]
fn a_step_whose_layers_do_not_fit_is_done_without() {
    let (engine, cells) = (
        with(Layers::On).memory_limit(160 << 10),
        highway(DIAGONAL, 150),
    );
    check(engine, &NaiveRule::life(), &cells, &[512]);
}

#[test]
fn chaos_is_left_to_plain_squares() {
    let cells = random_cells(&mut Rng::with_seed(7), 0, 0, 400, 400, 0.4);
    let bytes = |layers| {
        let engine = with(layers).build();
        pattern_of(&engine, &cells, &NaiveRule::life())
            .advance(4096)
            .unwrap();
        engine.memory_used()
    };
    assert_eq!(bytes(Layers::Auto), bytes(Layers::Off));
}

#[test]
fn streams_go_any_distance() {
    let mut rng = Rng::with_seed(8);
    let cells = highway(DIAGONAL, 12);
    // Around the largest squares that drift, and the largest that have layers.
    for power in [26, 27, 28, 29, 123, 125, 127] {
        let generations = (1_u128 << power) + u128::from(rng.u8(..));
        let [on, off] = [Layers::On, Layers::Off].map(|layers| {
            let start = pattern_of(&with(layers).build(), &cells, &NaiveRule::life());
            start.advance(generations).unwrap()
        });
        assert!(
            on == off && on.population() == cells.len().into(),
            "2^{power}"
        );
    }
}

#[test]
fn the_setting_is_read_and_shown_by_name() {
    for (layers, name) in [
        (Layers::Auto, "auto"),
        (Layers::On, "on"),
        (Layers::Off, "off"),
    ] {
        assert_eq!(layers.to_string(), name);
        assert_eq!(name.to_uppercase().parse::<Layers>().unwrap(), layers);
    }
    let error = "yes".parse::<Layers>().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidInput);
    assert!(error.to_string().contains("auto, on or off"), "{error}");
}
