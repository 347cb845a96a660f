//! The place of each object of a census.

use std::collections::BTreeMap;

use fastrand::Rng;
use hashlife::analysis::Part;
use hashlife::{BigInt, Inquiry, Pattern, Symmetry};

use super::named;
use crate::common::{Cells, NaiveRule, cells_of, gun, moved, parse, random_cells};

fn parts(pattern: &Pattern) -> Vec<Part> {
    Inquiry::new()
        .parts(true)
        .census(pattern)
        .unwrap()
        .parts
        .unwrap()
}

fn small(number: &BigInt) -> i64 {
    number.try_into().unwrap()
}

#[test]
fn the_parts_are_the_cells_at_the_census_generation() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..12 {
        let start = Pattern::from_cells(random_cells(&mut rng, 0, 0, 12, 12, 0.4)).unwrap();
        let census = Inquiry::new().parts(true).census(&start).unwrap();
        let end = start.advance(&census.generation).unwrap();
        let (mut counts, mut covered) = (BTreeMap::new(), Cells::new());
        for part in census.parts.unwrap() {
            let object = end.crop(&part.bounding_box).unwrap();
            let cells = cells_of(&object);
            assert_eq!(
                NaiveRule::life().advance(&cells, 0, part.period),
                moved(&cells, part.displacement)
            );
            assert_eq!(
                object.identify().unwrap().apgcode.as_ref(),
                Some(&part.apgcode)
            );
            assert_eq!(part.lane.is_some(), part.name == Some("glider"));
            *counts.entry(part.apgcode).or_insert(0) += 1;
            covered.extend(cells);
        }
        assert_eq!((counts, covered), (census.objects, cells_of(&end)));
    }
}

#[test]
fn lane_and_timing_give_the_glider_back() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..60 {
        let turned = named("glider")
            .advance(rng.u32(..4))
            .unwrap()
            .transform(rng.choice(Symmetry::ALL).unwrap())
            .unwrap();
        let now = rng.i64(0..100);
        let glider = turned
            .translate(rng.i64(-30..30), rng.i64(-30..30))
            .unwrap()
            .with_generation(now)
            .unwrap();
        let [part] = &parts(&glider)[..] else {
            panic!()
        };
        let ((dx, dy), lane, timing) = (
            part.displacement,
            small(part.lane.as_ref().unwrap()),
            small(part.timing.as_ref().unwrap()),
        );
        let shape = [(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)].map(|(x, y)| (x * dx, y * dy));
        let at_timing = moved(&shape.into(), (0, -lane * dx * dy));
        let life = NaiveRule::life();
        assert_eq!(
            life.advance(&at_timing, 0, (300 - timing) as u64),
            life.advance(&cells_of(&glider), 0, (300 - now) as u64)
        );
    }
}

#[test]
fn objects_that_lie_close_are_listed_apart() {
    let places = parts(&parse("2ob2o$2ob2o!"))
        .into_iter()
        .map(|part| (part.name, small(part.bounding_box.x())));
    assert_eq!(
        Vec::from_iter(places),
        [(Some("block"), 0), (Some("block"), 3)]
    );
}

#[test]
fn there_are_none_unless_asked_for_and_settled() {
    assert_eq!(named("block").census().unwrap().parts, None);
    assert_eq!(parts(&gun()), []);
}
