//! Guns, puffers, rakes and breeders.

use std::collections::BTreeMap;

use fastrand::Rng;
use hashlife::analysis::{Grower, GrowerKind};
use hashlife::{Budget, Inquiry, Pattern, Symmetry};

use super::named;
use crate::common::golly::collection;
use crate::common::{NaiveRule, SPACE_RAKE, cells_of, gun, gun_at_10_to_30, moved, parse};

fn growth(pattern: &Pattern) -> Option<Grower> {
    let hasty = Inquiry::new().budget(Budget::generations(1 << 15));
    hasty.identify(pattern).unwrap().growth
}

fn emits(found: &Grower) -> Vec<(&str, u64)> {
    found
        .emits
        .iter()
        .map(|(code, &count)| (&code[..], count))
        .collect()
}

#[test]
fn known_sources_in_any_place_phase_and_orientation() {
    let mut rng = Rng::with_seed(1);
    for (start, kind, period, output) in [
        (gun(), GrowerKind::Gun, 30, ("xq4_153", 1)),
        (named("simkin-gun"), GrowerKind::Gun, 120, ("xq4_153", 1)),
        (
            named("block-laying-switch-engine"),
            GrowerKind::Puffer,
            288,
            ("xs4_33", 8),
        ),
        (parse(SPACE_RAKE), GrowerKind::Rake, 20, ("xq4_153", 1)),
    ] {
        let turned = start
            .advance(rng.u32(..500))
            .unwrap()
            .transform(rng.choice(Symmetry::ALL).unwrap())
            .unwrap();
        for pattern in [start, turned.translate(rng.i64(..), rng.i64(..)).unwrap()] {
            let found = growth(&pattern).unwrap();
            assert_eq!(
                (found.kind, found.period, emits(&found)),
                (kind, Some(period), vec![output])
            );
        }
    }
}

#[test]
fn a_period_moves_the_front_in_the_naive_simulator() {
    for start in [parse(SPACE_RAKE), named("block-laying-switch-engine")] {
        let found = growth(&start).unwrap();
        let (period, (dx, dy)) = (found.period.unwrap(), found.displacement.unwrap());
        let cells = cells_of(&start.advance(2000).unwrap());
        let along = |&(x, y): &(i64, i64)| x * dx.signum() + y * dy.signum();
        let front = |cells: &crate::common::Cells| {
            let tip = cells.iter().map(along).max().unwrap();
            cells
                .iter()
                .copied()
                .filter(|cell| along(cell) > tip - 40)
                .collect()
        };
        let later = NaiveRule::life().advance(&cells, 0, period);
        assert_eq!(front(&later), moved(&front(&cells), (dx, dy)));
    }
}

#[test]
fn two_guns_have_the_period_of_both() {
    let other = named("simkin-gun")
        .transform(Symmetry::Rotate180)
        .unwrap()
        .translate(-300, 100)
        .unwrap();
    let found = growth(&(gun() | other).unwrap()).unwrap();
    assert_eq!(
        (found.period, emits(&found)),
        (Some(120), vec![("xq4_153", 5)])
    );
}

#[test]
fn a_long_stream_hides_no_gun() {
    assert_eq!(growth(&gun_at_10_to_30()).unwrap().period, Some(30));
}

#[test]
fn a_breeder_has_only_an_exponent() {
    let found = named("riley-breeder").identify().unwrap().growth.unwrap();
    assert_eq!(
        (found.kind, found.period, found.emits),
        (GrowerKind::Other, None, BTreeMap::new())
    );
    assert!((found.exponent - 2.0).abs() < 0.1, "{}", found.exponent);
}

#[test]
fn what_stops_growing_is_no_gun() {
    // The gun runs for thousands of generations before a glider from afar destroys it.
    let glider = named("glider").translate(-1500 + 16, -1500 + 4).unwrap();
    let doomed = (gun() | glider).unwrap();
    assert_eq!(
        doomed.advance(20_000).unwrap().population(),
        doomed.advance(20_060).unwrap().population()
    );
    for pattern in [doomed, named("acorn"), named("pulsar")] {
        assert_eq!(growth(&pattern), None);
    }
}

#[test]
#[ignore = "needs Golly's collection"]
fn the_periods_are_those_that_gollys_files_state() {
    use GrowerKind::{Gun, Puffer, Rake};
    // A gun whose output is eaten is an oscillator, and has no kind of growth.
    for (file, kind, period) in [
        ("Guns/2c5-spaceship-gun-p416.rle", Some(Gun), 416),
        ("Guns/2c5-spaceship-gun-p690.rle", None, 690),
        ("Guns/7-in-a-row-Cordership-V-gun.rle", None, 726),
        ("Guns/gun-p165mwss.rle", Some(Gun), 165),
        ("Guns/loafer-gun-p210.rle", None, 210),
        ("Guns/p59-gun-with-Snark-reflectors.rle", Some(Gun), 59),
        ("Guns/p690-PT-Cordership-gun.rle", None, 690),
        ("Guns/period-52-glider-gun.rle", Some(Gun), 52),
        ("Guns/pseudo-p34-gun.rle", None, 102),
        ("Guns/vacuum-cleaner.rle", Some(Gun), 46),
        ("Puffers/c4-diagonal-puffer.rle", Some(Puffer), 4284),
        ("Puffers/puffer-2c5.rle", Some(Puffer), 10150),
        ("Puffers/puffer-train.rle", Some(Puffer), 140),
        ("Rakes/2c5-engineless-rake-p185.rle", Some(Rake), 185),
        ("Rakes/2c5-spaceship-rake-p240.rle", Some(Rake), 240),
        ("Rakes/c2-Cordership-rake.rle", Some(Rake), 240),
        ("Rakes/c3-forward-rake-p159.rle", Some(Rake), 159),
        ("Rakes/c5-adjustable-rake.rle", Some(Rake), 165),
        ("Rakes/forward-LWSS-rake-p90.rle", Some(Rake), 90),
        ("Rakes/p270-frothing-puffer-rake.rle", Some(Rake), 270),
        ("Rakes/spider-rake.rle", Some(Rake), 360),
    ] {
        let found = Pattern::load(collection().join("Life").join(file))
            .unwrap()
            .identify()
            .unwrap();
        let found = found.growth.map_or((None, found.period), |growth| {
            (Some(growth.kind), growth.period)
        });
        assert_eq!(found, (kind, Some(period)), "{file}");
    }
}
