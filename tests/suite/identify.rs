//! Period, displacement, onset and apgcode.

use std::collections::HashMap;

use fastrand::Rng;
use hashlife::analysis::{Identity, Kind};
use hashlife::{BigInt, BigUint, Budget, Engine, ErrorKind, Pattern, Symmetry};

use crate::common::{
    BLOCK, Cells, DIEHARD, GLIDER, LWSS, NaiveGrid, NaiveRule, PENTADECATHLON, R_PENTOMINO,
    SWITCH_ENGINE, cells_of, glider, gun, gun_at_10_to_30, parse, pattern_of, random_cells,
    watching,
};

fn under(rule: &str, text: &str) -> Pattern {
    parse(text).with_rule(rule.parse().unwrap()).unwrap()
}

fn within(generations: u64, pattern: &Pattern) -> Identity {
    let budget = Budget::generations(generations);
    hashlife::Inquiry::new()
        .budget(budget)
        .identify(pattern)
        .unwrap()
}

fn apgcode(pattern: &Pattern) -> String {
    pattern.identify().unwrap().apgcode.unwrap()
}

/// Period, displacement and onset.
type Cycle = (u64, (i64, i64), BigUint);

fn cycle(identity: Identity) -> Option<Cycle> {
    Some((identity.period?, identity.displacement?, identity.onset?))
}

/// The first repeat, found by remembering every generation.
fn naive_cycle(rule: &NaiveRule, start: &Cells, from: u64, budget: u64) -> Option<Cycle> {
    let free = |side: fn(&NaiveGrid) -> i64| rule.grid.as_ref().is_none_or(|grid| side(grid) == 0);
    let (free_x, free_y) = (free(|grid| grid.width), free(|grid| grid.height));
    let (mut seen, mut cells) = (HashMap::new(), start.clone());
    for now in from..=from + budget {
        let left = cells.iter().map(|cell| cell.0).min().filter(|_| free_x);
        let top = cells.iter().map(|cell| cell.1).min().filter(|_| free_y);
        let (left, top) = (left.unwrap_or(0), top.unwrap_or(0));
        let shape: Cells = cells.iter().map(|(x, y)| (x - left, y - top)).collect();
        let look = (shape, rule.background(now) && !cells.is_empty());
        if let Some((then, x, y)) = seen.insert(look, (now, left, top)) {
            return Some((now - then, (left - x, top - y), then.into()));
        }
        cells = rule.advance(&cells, now, 1);
    }
    None
}

#[test]
fn known_objects_have_their_names_in_every_phase_and_orientation() {
    for (text, kind, period, code) in [
        (BLOCK, Kind::StillLife, 1, "xs4_33"),
        ("3o!", Kind::Oscillator, 2, "xp2_7"),
        (GLIDER, Kind::Spaceship, 4, "xq4_153"),
        (LWSS, Kind::Spaceship, 4, "xq4_6frc"),
        (PENTADECATHLON, Kind::Oscillator, 15, "xp15_4r4z4r4"),
    ] {
        for (symmetry, phase) in Symmetry::ALL.into_iter().zip(0_u32..) {
            let pattern = parse(text).transform(symmetry).unwrap();
            let identity = pattern.advance(phase).unwrap().identify().unwrap();
            assert_eq!((identity.kind, identity.period), (kind, Some(period)));
            assert_eq!(identity.onset, Some(phase.into()));
            assert_eq!(identity.apgcode.unwrap(), code);
        }
    }
}

#[test]
fn displacement_is_signed() {
    let turned = glider().transform(Symmetry::FlipY).unwrap();
    assert_eq!(turned.identify().unwrap().displacement, Some((1, -1)));
    let lwss = parse(LWSS).identify().unwrap();
    assert_eq!(lwss.displacement, Some((-2, 0)));
}

#[test]
fn the_onset_is_the_first_generation_of_the_cycle() {
    let block = parse("2o$o!").identify().unwrap();
    assert_eq!(block.apgcode.as_deref(), Some("xs4_33"));
    assert_eq!(cycle(block), Some((1, (0, 0), 1_u32.into())));
    for (text, death) in [("!", 0_u32), ("o!", 1), (DIEHARD, 130)] {
        let identity = parse(text).identify().unwrap();
        assert_eq!(identity.kind, Kind::Empty);
        assert_eq!(cycle(identity), Some((1, (0, 0), death.into())));
    }
}

#[test]
fn a_cycle_is_found_exactly_if_it_closes_within_the_budget() {
    // A row of ten cells becomes the pentadecathlon, and the pi-heptomino settles at 173.
    for (text, closes) in [("10o!", 2 + 15), ("3o$obo$obo!", 173 + 2), (BLOCK, 1)] {
        assert_eq!(within(closes - 1, &parse(text)).kind, Kind::Unknown);
        assert_ne!(within(closes, &parse(text)).kind, Kind::Unknown);
    }
}

#[test]
fn guns_and_escaping_gliders_are_not_periodic() {
    let old_gun = gun_at_10_to_30();
    let identities = [
        gun().identify().unwrap(),
        parse(R_PENTOMINO).identify().unwrap(),
        within(10_000, &old_gun),
    ];
    for identity in identities {
        assert_eq!((identity.kind, &identity.apgcode), (Kind::Unknown, &None));
        assert!(identity.searched >= 10_000);
        assert_eq!(cycle(identity), None);
    }
}

#[test]
fn huge_coordinates_and_generations() {
    let far = BigInt::from(10).pow(300);
    let flown = glider().advance(far.clone()).unwrap();
    assert_eq!(apgcode(&flown), "xq4_153");
    let expected = Some((4, (1, 1), far.magnitude().clone()));
    assert_eq!(cycle(flown.identify().unwrap()), expected);
    assert_eq!(apgcode(&(flown | glider()).unwrap()), "ov_q4");

    let mut blocks = parse(BLOCK);
    for doubling in 2..72 {
        blocks = (blocks.translate(1_i128 << doubling, 0).unwrap() | &blocks).unwrap();
    }
    assert_eq!(apgcode(&blocks), format!("ov_s{}", 4_u128 << 70));
}

#[test]
fn an_apgcode_with_long_gaps_reads_back() {
    for gap in [1, 2, 3, 4, 38, 39, 40, 41, 42, 43, 78, 79, 200] {
        let block = parse(BLOCK);
        let pair = (block.translate(2 + gap, 0).unwrap() | &block).unwrap();
        let three = (block.translate(0, 2 + gap + 90).unwrap() | pair).unwrap();
        let read = parse(&apgcode(&three));
        let is_copy = |symmetry| {
            let turned = read.transform(symmetry).unwrap();
            let bounds = turned.bounding_box().unwrap();
            turned.translate(-bounds.x(), -bounds.y()).unwrap() == three
        };
        assert!(Symmetry::ALL.into_iter().any(is_copy), "gap {gap}");
    }
}

#[test]
fn apgcodes_use_only_the_symmetries_of_the_rule() {
    let names = |rule| ["o$bo!", "bo$o!"].map(|text| apgcode(&under(rule, text)));
    assert_eq!(names("B/S01"), ["xs2_12", "xs2_12"]);
    assert_eq!(names("B/S01H"), ["xs2_3", "xs2_14"]);
}

#[test]
fn a_hexagonal_object_has_one_name_in_all_twelve_orientations() {
    for text in ["o$bo!", "2o!", "o$o!"] {
        assert_eq!(apgcode(&under("B2/S34H", text)), "xp2_3");
    }
    let (engine, mut rng) = (Engine::new(), Rng::with_seed(1));
    // Everything is a still life under this rule, and NE and SW are not neighbours.
    let rule = NaiveRule::hex(&[], &[0, 1, 2, 3, 4, 5, 6]);
    for _ in 0..20 {
        let mut cells = random_cells(&mut rng, 0, 0, 7, 7, 0.4);
        let mut images = Vec::new();
        for turn in 0..12 {
            images.push(pattern_of(&engine, &cells, &rule));
            let next = |&(x, y): &(i64, i64)| if turn == 5 { (y, x) } else { (x - y, x) };
            cells = cells.iter().map(next).collect();
        }
        let name = apgcode(&images[0]);
        assert!(images.iter().all(|image| apgcode(image) == name));
        let at_origin = |image: &Pattern| {
            let bounds = image.bounding_box().unwrap();
            cells_of(&image.translate(-bounds.x(), -bounds.y()).unwrap())
        };
        assert!(
            images
                .iter()
                .any(|image| at_origin(image) == at_origin(&parse(&name)))
        );
    }
}

#[test]
fn nothing_moves_along_a_bounded_side() {
    let identity = under("B3/S23:T1009,997", GLIDER);
    let identity = within(5_000_000, &identity);
    assert_eq!(
        (identity.kind, &identity.apgcode),
        (Kind::Oscillator, &None)
    );
    assert_eq!(
        cycle(identity),
        Some((4 * 1009 * 997, (0, 0), 0_u32.into()))
    );
    let tube = under("B3/S23:T0,10", GLIDER).identify().unwrap();
    assert_eq!(cycle(tube), Some((40, (10, 0), 0_u32.into())));
    assert_eq!(apgcode(&under("B3/S23:P20,20", "3o!")), "xp2_7");
}

#[test]
fn random_patterns_match_the_naive_search() {
    let (mut rng, engine, mut cycles) = (Rng::with_seed(5), Engine::new(), 0);
    for round in 0..400 {
        let (rule, budget) = match round % 4 {
            0 => (NaiveRule::life(), 60),
            1 => (NaiveRule::random_any(&mut rng), 10),
            2 => (NaiveRule::random_b0(&mut rng), 10),
            _ => {
                let grid = NaiveGrid::random_torus(&mut rng, 5);
                let rule = NaiveRule::random_life_like(&mut rng);
                (rule.on_grid(grid), rng.u64(..200))
            }
        };
        let cells = match &rule.grid {
            Some(grid) => grid.random_fill(&mut rng, 0.4),
            None => random_cells(&mut rng, -2, -3, 4, 4, 0.4),
        };
        let from = rng.u64(..4);
        let pattern = pattern_of(&engine, &cells, &rule);
        let identity = within(budget, &pattern.with_generation(from).unwrap());
        let expected = naive_cycle(&rule, &cells, from, budget);
        assert_eq!(cycle(identity.clone()), expected, "{} {cells:?}", rule.text);
        cycles += usize::from(expected.is_some());
        // The apgcode, read as a pattern, is the same object.
        if let Some(code) = identity.apgcode.filter(|code| code != "xs0_0")
            && rule.grid.is_none()
        {
            let again = under(&rule.text, &code).identify().unwrap();
            assert_eq!(again.onset, Some(0_u32.into()), "{} {code}", rule.text);
            assert_eq!(again.apgcode, Some(code), "{}", rule.text);
        }
    }
    assert!(cycles > 150, "only {cycles} cycles");
}

#[test]
fn a_search_reports_progress_and_can_be_cancelled() {
    let mut reports = 0;
    let (control, seen) = watching(move |_| {
        reports += 1;
        reports == 3
    });
    let endless = hashlife::Inquiry::new().budget(Budget::generations(u64::MAX));
    let outcome = endless.identify(&gun().with_control(&control));
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
    let fractions = Vec::from_iter(seen.try_iter());
    assert!(fractions.is_sorted() && fractions[2] > 0.0);
}

#[test]
fn the_default_budget_ends_where_it_does_in_the_release() {
    // Far blocks, each at another place in its leaf, raise both the budget and a step's cost.
    let block = |i: i64| {
        let (x, y) = (10_000_000 + 33 * (i % 30), 33 * (i / 30));
        [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]
    };
    let cells = cells_of(&parse(SWITCH_ENGINE)).into_iter();
    let pattern = Pattern::from_cells(cells.chain((0..900).flat_map(block))).unwrap();
    assert_eq!(pattern.identify().unwrap().searched, 107_648);
    assert_eq!(pattern.census().unwrap().generation, 126_976_u32.into());
}

#[test]
fn an_oscillator_of_many_cells_has_one_apgcode_in_every_phase() {
    // Its phases are too many cells to keep while its period is sought.
    let places = Pattern::from_cells((0..200).map(|at| (20 * (at % 20), 20 * (at / 20)))).unwrap();
    let one = Pattern::named("pentadecathlon").unwrap();
    let many = places.convolve(&one).unwrap();
    let phases = Vec::from_iter((0..15).map(|time| many.advance(time).unwrap()));
    let code = many.identify().unwrap().apgcode.unwrap();
    let spelt = code.parse::<Pattern>().unwrap().shape_digest();
    assert!((phases.iter()).any(|phase| phase.shape_digest() == spelt));
    for phase in phases.iter().step_by(4) {
        assert_eq!(phase.identify().unwrap().apgcode.unwrap(), code);
    }
}
