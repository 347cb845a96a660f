//! Going back in time.

use fastrand::Rng;
use hashlife::{BigInt, Engine, ErrorKind, Pattern, Symmetry};

use super::named;
use crate::common::{
    Cells, NaiveRule, cells_of, glider, gun, moved, parse, pattern_of, random_cells,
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
            let name = rng
                .choice([
                    "glider", "glider", "lwss", "mwss", "block", "toad", "pulsar",
                ])
                .unwrap();
            let turned = named(name)
                .advance(rng.u32(..4))
                .unwrap()
                .transform(rng.choice(Symmetry::ALL).unwrap())
                .unwrap();
            let corner = turned.bounding_box().unwrap();
            turned
                .translate(
                    x + rng.i64(0..5) - corner.x(),
                    y + rng.i64(0..5) - corner.y(),
                )
                .unwrap()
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
