//! A small pattern is settled in a field, and any other in a tree. Nobody can tell which.

use fastrand::Rng;
use hashlife::analysis::{Census, Fate, Kind};
use hashlife::format::Candidate;
use hashlife::{BigInt, Budget, Engine, ErrorKind, Inquiry, Loader, Pattern, Symmetry};

use super::{named, turned};
use crate::common::{InEngine, NaiveRule, cells_of, parse, pattern_of, random_cells};

/// Three gliders that head for the origin from different sides.
fn collision(rng: &mut Rng) -> Pattern {
    let far = rng.i64(8..120);
    let glider = |turn: Symmetry| {
        let (x, y) = (-far - rng.i64(0..6), -far - rng.i64(0..6));
        let phase = named("glider").advance(rng.u8(..4)).unwrap();
        phase.translate(x, y).unwrap().transform(turn).unwrap()
    };
    let gliders = Symmetry::ALL[..3].iter().copied().map(glider);
    gliders.fold(parse("!"), |all, glider| (all | glider).unwrap())
}

/// With a block so far away that no field holds both, and which is then taken out of the answer.
fn in_a_tree(inquiry: &Inquiry, pattern: &Pattern) -> Census {
    let block = parse("2o$2o!").translate(1_000_000, 333_000_000).unwrap();
    let mut census = inquiry.census(&(pattern | block).unwrap()).unwrap();
    census.population -= 4_u32;
    if census.fate == Fate::Settled {
        census.parts.as_mut().unwrap().pop();
        *census.objects.get_mut("xs4_33").unwrap() -= 1;
        census.objects.retain(|_, count| *count > 0);
    }
    census
}

#[test]
fn a_field_and_a_tree_give_the_same_census() {
    let mut rng = Rng::with_seed(1);
    let (patient, hasty) = (Inquiry::new().parts(true), Budget::generations(700));
    for round in 0..240 {
        let soup = Pattern::soup(&format!("k_{round}")).unwrap();
        let (inquiry, pattern) = match round % 6 {
            0 => (patient.clone().budget(hasty), soup),
            1 => (
                patient.clone(),
                soup.with_rule("B3/S2-i34q".parse().unwrap()).unwrap(),
            ),
            2 => (patient.clone(), soup.with_generation(77).unwrap()),
            3 => {
                let rare = turned(
                    &["pulsar", "pentadecathlon", "lwss", "copperhead"],
                    &mut rng,
                );
                (
                    patient.clone(),
                    (soup | rare.translate(60, -50).unwrap()).unwrap(),
                )
            }
            _ => (patient.clone(), collision(&mut rng)),
        };
        let quick = inquiry.census(&pattern).unwrap();
        assert_eq!(quick, in_a_tree(&inquiry, &pattern), "round {round}");
    }
}

#[test]
fn the_ash_begins_where_the_naive_one_does() {
    let (mut rng, mut checked) = (Rng::with_seed(2), 0);
    for round in 0..150 {
        // In the second, empty space blinks.
        let rule = [
            NaiveRule::life(),
            NaiveRule::life_like(&[0, 1, 3, 4, 6, 8], &[0, 2]),
        ][round % 2]
            .clone();
        let (cells, from) = (random_cells(&mut rng, 0, 0, 5, 5, 0.5), rng.u64(..2));
        let start = pattern_of(&Engine::new(), &cells, &rule)
            .with_generation(from)
            .unwrap();
        let census = Inquiry::new()
            .budget(Budget::generations(512))
            .parts(true)
            .census(&start)
            .unwrap();
        let is_plain =
            |part: &hashlife::analysis::Part| 4 % part.period == 0 && part.displacement == (0, 0);
        let Some(onset) = census
            .settled_at
            .filter(|_| census.parts.unwrap().iter().all(is_plain))
        else {
            continue;
        };
        let onset = u64::try_from(onset).unwrap();
        let repeats = |time: u64| {
            let then = rule.advance(&cells, from, time - from);
            rule.advance(&then, time, 4) == then
        };
        assert!(
            repeats(onset) && (onset == from || !repeats(onset - 1)),
            "round {round}"
        );
        checked += 1;
    }
    assert!(checked > 60, "{checked}");
}

#[test]
fn parts_keep_their_place_however_far_away() {
    let (inquiry, far) = (Inquiry::new().parts(true), BigInt::from(-10).pow(41));
    let near = inquiry
        .census(&named("r-pentomino"))
        .unwrap()
        .parts
        .unwrap();
    let moved = named("r-pentomino").translate(&far, 0).unwrap();
    for (near, moved) in near
        .iter()
        .zip(inquiry.census(&moved).unwrap().parts.unwrap())
    {
        assert_eq!(near.bounding_box.x() + &far, *moved.bounding_box.x());
    }
}

#[test]
fn a_collision_is_unknown_only_if_its_ash_drifts_apart() {
    let (mut rng, inquiry, mut unknown) = (Rng::with_seed(3), Inquiry::new(), 0);
    for _ in 0..60 {
        let pattern = collision(&mut rng);
        let identity = inquiry.identify(&pattern).unwrap();
        let late = cells_of(&pattern.advance(20_000).unwrap());
        let later = NaiveRule::life().advance(&late, 0, 12);
        let way = later
            .first()
            .zip(late.first())
            .map_or((0, 0), |(b, a)| (b.0 - a.0, b.1 - a.1));
        let repeats = crate::common::moved(&late, way) == later;
        assert_eq!(identity.kind != Kind::Unknown, repeats);
        if !repeats {
            assert_eq!((identity.searched, identity.growth), (1 << 20, None));
            unknown += 1;
        }
    }
    assert!((10..55).contains(&unknown), "{unknown}");
}

#[test]
fn candidates_of_every_kind_are_answered_in_order_and_a_bad_one_alone() {
    let (inquiry, torus) = (Inquiry::new(), "B3/S23:T8,8".parse().unwrap());
    let highlife = Pattern::soup("k_3")
        .unwrap()
        .with_rule("B36/S23".parse().unwrap())
        .unwrap();
    for threads in [1, 3] {
        let candidates: [Candidate; 9] = [
            (&highlife).into(),
            "3%!".parse::<Pattern>().into(),
            Candidate::states(3, [0, 1, 0, 1, 1, 1]),
            Candidate::states(2, [1, 1, 1]),
            Candidate::states(1, [7]),
            named("glider").with_rule(Clone::clone(&torus)).into(),
            " acorn ".into(),
            String::from("x = 3, y = 1\n3o!").into(),
            named("block").into(),
        ];
        let engine = Engine::builder().threads(threads).build();
        let mut answers = Vec::new();
        let report = |answer: hashlife::analysis::Answer<Census>| {
            assert_eq!(answer.line, answers.len() as u64 + 1);
            answers.push(answer.result.map_err(|error| error.kind()));
            Ok(())
        };
        inquiry
            .census_each(engine.loader().each(candidates), report)
            .unwrap();
        let (good, bad) = (
            |it: &Pattern| Ok(it.census().unwrap()),
            || Err(ErrorKind::InvalidInput),
        );
        let expected = [
            good(&highlife),
            bad(),
            good(&parse("bo$3o!")),
            bad(),
            bad(),
            bad(),
            good(&named("acorn")),
            good(&parse("3o!")),
            good(&named("block")),
        ];
        assert_eq!(answers, expected);
    }
    let batch = Loader::new()
        .rule("B/S".parse().unwrap())
        .each([named("block")]);
    let mut kinds = Vec::new();
    inquiry
        .identify_each(batch, |answer| answer.result.map(|it| kinds.push(it.kind)))
        .unwrap();
    assert_eq!(kinds, [Kind::Empty]);
}
