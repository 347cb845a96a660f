//! Going back in time.

use fastrand::Rng;
use hashlife::{BigInt, Engine, ErrorKind, Pattern, Symmetry};

use super::{named, turned};
use crate::common::{
    Cells, InEngine, Joining, NaiveGrid, NaiveRule, cells_of, glider, gun, moved, parse,
    pattern_of, random_cells,
};

fn refusal(pattern: &Pattern, generations: u64) -> String {
    let error = pattern.rewind(generations).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidInput);
    error.to_string()
}

/// The cells of one object, so many generations ago.
fn alone(object: &Pattern, generations: u64) -> Cells {
    let found = object.identify().unwrap();
    let (period, (dx, dy)) = (found.period.unwrap(), found.displacement.unwrap());
    let laps = generations.div_ceil(period);
    let early = moved(&cells_of(object), (-dx * laps as i64, -dy * laps as i64));
    NaiveRule::life().advance(&early, 0, laps * period - generations)
}

#[test]
fn objects_go_back_unless_they_would_have_met() {
    let (mut rng, mut refused) = (Rng::with_seed(1), 0);
    for round in 0..150 {
        let objects = [(0, 0), (22, 0), (0, 22), (22, 22)].map(|(x, y)| {
            let names = [
                "glider", "glider", "lwss", "mwss", "block", "toad", "pulsar",
            ];
            let object = turned(&names, &mut rng);
            (object.translate(x + rng.i64(0..5), y + rng.i64(0..5))).unwrap()
        });
        let (now, count) = (
            Cells::from_iter(objects.iter().flat_map(cells_of)),
            rng.u64(1..120),
        );
        let earlier = Cells::from_iter(objects.iter().flat_map(|object| alone(object, count)));
        let leads_here = NaiveRule::life().advance(&earlier, 0, count) == now;
        match Pattern::from_cells(now).unwrap().rewind(count) {
            Ok(found) => assert!(leads_here && cells_of(&found) == earlier, "round {round}"),
            Err(error) => {
                assert!(
                    !leads_here && error.to_string().contains("collided"),
                    "round {round}: {error}"
                );
                refused += 1;
            }
        }
    }
    assert!((20..130).contains(&refused), "{refused}");
}

#[test]
fn whatever_is_rewound_under_any_rule_leads_here() {
    let (mut rng, mut rewound) = (Rng::with_seed(2), 0);
    for _ in 0..150 {
        let rule = NaiveRule::random_any(&mut rng);
        let start = pattern_of(
            &Engine::new(),
            &random_cells(&mut rng, 0, 0, 4, 4, 0.4),
            &rule,
        );
        let (now, count) = (start.advance(rng.u32(20..24)).unwrap(), rng.u64(1..40));
        if (1_u32.into()..20_u32.into()).contains(&now.population())
            && let Ok(earlier) = now.rewind(count)
        {
            let from = earlier.generation().try_into().unwrap();
            assert_eq!(
                rule.advance(&cells_of(&earlier), from, count),
                cells_of(&now),
                "{}",
                rule.text
            );
            rewound += 1;
        }
    }
    assert!(rewound > 15, "{rewound}");
}

#[test]
fn a_synthesis_goes_back_from_the_moment_of_collision() {
    let first = glider().translate(-30, -30).unwrap();
    let second = first
        .translate(-2, 0)
        .unwrap()
        .transform(Symmetry::Rotate90)
        .unwrap();
    let start = (&first | &second).unwrap();
    let is_free = |time: &u32| {
        start.advance(*time).unwrap()
            == (first.advance(*time).unwrap() | second.advance(*time).unwrap()).unwrap()
    };
    let last = (0..).take_while(is_free).last().unwrap();
    for time in last - 4..=last {
        let earlier = start.advance(time).unwrap().rewind(time).unwrap();
        assert_eq!(
            (earlier.generation(), earlier),
            (0_u32.into(), start.clone())
        );
    }
    let far = BigInt::from(10).pow(30);
    assert_eq!(start.rewind(&far).unwrap().advance(&far).unwrap(), start);
}

#[test]
fn the_error_names_the_collision_however_long_ago() {
    let far = 10_i64.pow(12);
    let pattern = (glider().translate(far, far).unwrap() | named("block")).unwrap();
    let message = refusal(&pattern, 5 * far as u64);
    assert!(
        message.contains("the block at (0, 0)")
            && message.contains(&format!("the glider at ({far}, {far})")),
        "{message}"
    );
    let most: u64 = message.split(' ').nth_back(2).unwrap().parse().unwrap();
    assert_eq!(
        pattern.rewind(most).unwrap().advance(most).unwrap(),
        pattern
    );
    assert!(pattern.rewind(most + 1).is_err());
}

#[test]
fn the_error_names_cells_that_are_no_object() {
    let pattern = (glider() | parse("2o$o!").translate(50, 60).unwrap()).unwrap();
    assert!(refusal(&pattern, 1).contains("2×2 at (50, 60)"));
    assert!(refusal(&gun().advance(300).unwrap(), 1).contains("no still life"));
}

#[test]
fn without_a_census_the_whole_goes_back() {
    let torus = glider().with_rule("B3/S23:T8,8".parse().unwrap()).unwrap();
    assert_eq!(torus.rewind(5).unwrap(), torus.advance(27).unwrap());
    let wire = parse("x = 6, y = 1, rule = WireWorld\nBA4C!");
    assert!(refusal(&wire, 1).contains("not in a cycle"));
}

#[test]
fn objects_that_are_about_to_meet_go_back() {
    const SHIPS: [&str; 6] = [
        "copperhead",
        "weekender",
        "loafer",
        "schick-engine",
        "hwss",
        "glider",
    ];
    const OTHERS: [&str; 5] = [
        "block",
        "pentadecathlon",
        "pulsar",
        "figure-eight",
        "beacon",
    ];
    let (mut rng, life, mut close) = (Rng::with_seed(3), NaiveRule::life(), 0);
    while close < 120 {
        let names = [&SHIPS[..], &OTHERS].concat();
        let (first, second) = (turned(&names, &mut rng), turned(&names, &mut rng));
        // Up to three empty rows are between them.
        let below = first.bounding_box().unwrap().height() + rng.i64(1..=3);
        let objects = [first, second.translate(rng.i64(-6..=6), below).unwrap()];
        let now = Cells::from_iter(objects.iter().flat_map(cells_of));
        let apart = objects
            .iter()
            .flat_map(|object| life.advance(&cells_of(object), 0, 8));
        if life.advance(&now, 0, 8) == apart.collect() {
            continue;
        }
        let count = rng.u64(1..12);
        let earlier = Cells::from_iter(objects.iter().flat_map(|object| alone(object, count)));
        if life.advance(&earlier, 0, count) == now {
            let now = Pattern::from_cells(now).unwrap();
            let found = now.rewind(count);
            let found = found.unwrap_or_else(|error| panic!("{:?}: {error}", cells_of(&now)));
            assert_eq!(cells_of(&found), earlier);
            close += 1;
        }
    }
}

#[test]
fn a_copperhead_two_rows_from_a_block_goes_back() {
    let mut rewound = 0;
    for (phase, x) in (0..10).flat_map(|phase| (-1..8).map(move |x| (phase, x))) {
        let ship = parse("b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!");
        let ship = ship.advance(phase).unwrap();
        let block = named("block").translate(x, ship.bounding_box().unwrap().y() - 4);
        let objects = [ship, block.unwrap()];
        let now = (&objects[0] | &objects[1]).unwrap();
        let earlier = Cells::from_iter(objects.iter().flat_map(|object| alone(object, 100)));
        if NaiveRule::life().advance(&earlier, 0, 100) == cells_of(&now) {
            assert_eq!(cells_of(&now.rewind(100).unwrap()), earlier);
            rewound += 1;
        } else {
            assert!(refusal(&now, 100).contains("collided"));
        }
    }
    assert!(rewound > 45, "{rewound}");
}

#[test]
fn objects_go_back_across_any_edge_of_a_large_grid() {
    let mut rng = Rng::with_seed(4);
    for (joining, height) in [
        (
            Joining::Torus {
                shift_x: 0,
                shift_y: 0,
            },
            999,
        ),
        (
            Joining::Torus {
                shift_x: 77,
                shift_y: 0,
            },
            999,
        ),
        (
            Joining::Torus {
                shift_x: 0,
                shift_y: -5,
            },
            999,
        ),
        (Joining::KleinTopBottom { shifted: true }, 999),
        (Joining::KleinLeftRight { shifted: false }, 999),
        (Joining::CrossSurface, 999),
        (Joining::Sphere, 1000),
    ] {
        let rule = NaiveRule::life().on_grid(NaiveGrid::new(joining, 1000, height));
        for (x, y) in [(-498, 100), (490, -200), (300, -497), (-50, 490)] {
            // One that heads for the edge, so that it is on it or beyond it at the end.
            let is_leaving = |ship: &Pattern| {
                let (dx, dy) = ship.identify().unwrap().displacement.unwrap();
                dx * (x / 400) + dy * (y / 400) > 0
            };
            let ships = std::iter::repeat_with(|| turned(&["glider", "hwss"], &mut rng));
            let ship = ships.into_iter().find(is_leaving).unwrap();
            let mut start = moved(&cells_of(&ship), (x, y));
            start.extend(cells_of(&named("blinker")));
            let count = rng.u64(8..48);
            let now = pattern_of(&Engine::new(), &rule.advance(&start, 0, count), &rule);
            assert_eq!(
                cells_of(&now.rewind(count).unwrap()),
                start,
                "{}",
                rule.text
            );
        }
    }
}

#[test]
fn a_ship_goes_back_round_a_grid_but_not_through_a_wall() {
    let on = |grid: &str| glider().with_rule(format!("B3/S23:{grid}").parse().unwrap());
    let torus = on("T1000,999").unwrap();
    let earlier = torus.rewind(4 * 10_u64.pow(12)).unwrap();
    // 10^12 is a multiple of the width, and one more than a multiple of the height.
    assert_eq!(cells_of(&earlier), moved(&cells_of(&torus), (0, -1)));
    let walled = on("P100,100").unwrap();
    let earlier = walled.rewind(40).unwrap();
    assert_eq!(cells_of(&earlier), moved(&cells_of(&walled), (-10, -10)));
    assert!(refusal(&walled, 400).contains("beyond the edge of P100,100"));
}

#[test]
fn a_search_that_gives_up_says_so() {
    let engine = crate::common::engine(8 << 20, 1);
    // Following either to the end of a budget would take far more memory.
    for text in [
        "x = 2, y = 2, rule = B2/S\n2o$o!",
        "x = 2, y = 2, rule = B2/S/3\n2A$A!",
    ] {
        let message = refusal(&engine.parse(text).unwrap(), 1);
        assert!(message.contains("gave up"), "{message}");
        assert!(engine.memory_used() < 4 << 20);
    }
}

#[test]
fn a_glider_goes_back_between_its_reflectors() {
    let shuttle =
        parse("2b6o$bo6bo$o8bo$bo6bo$2b6o9$27b3o$27bo$28bo4$42b6o$41bo6bo$40bo8bo$41bo6bo$42b6o!");
    let earlier = cells_of(&shuttle.rewind(200).unwrap());
    assert_eq!(
        NaiveRule::life().advance(&earlier, 0, 200),
        cells_of(&shuttle)
    );
}
