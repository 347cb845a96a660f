//! Settling, separating and counting.

use fastrand::Rng;
use hashlife::analysis::{Census, Fate};
use hashlife::{BigInt, BigUint, Budget, Engine, ErrorKind, Pattern, SoupSearch, Symmetry};

use crate::common::{
    ACORN, BLOCK, Cells, DIEHARD, InEngine, NaiveRule, QUEEN_BEE_SHUTTLE, R_PENTOMINO,
    SWITCH_ENGINE, cells_of, glider, gun, gun_at_10_to_30, parse, pattern_of, random_cells,
};

const BLOCK_CODE: &str = "xs4_33";
const BLINKER_CODE: &str = "xp2_7";
const BEEHIVE_CODE: &str = "xs6_696";
const GLIDER_CODE: &str = "xq4_153";
const PULSAR_CODE: &str = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";

fn within(generations: u64, pattern: &Pattern) -> Census {
    let budget = Budget::generations(generations);
    hashlife::Inquiry::new()
        .budget(budget)
        .census(pattern)
        .unwrap()
}

#[track_caller]
fn assert_census(pattern: &Pattern, settled_at: impl Into<BigUint>, objects: &[(&str, u64)]) {
    let census = pattern.census().unwrap();
    let objects = objects.iter().map(|&(code, count)| (code.into(), count));
    assert_eq!(census.fate, Fate::Settled);
    assert_eq!(census.objects, objects.collect());
    assert_eq!(census.settled_at, Some(settled_at.into()));
}

#[test]
fn the_r_pentomino() {
    let objects = [
        (BLOCK_CODE, 8),
        (GLIDER_CODE, 6),
        (BEEHIVE_CODE, 4),
        (BLINKER_CODE, 4),
        ("xs5_253", 1),
        ("xs7_2596", 1),
        ("xs6_356", 1),
    ];
    assert_census(&parse(R_PENTOMINO), 1103_u32, &objects);
    let far = BigInt::from(-10).pow(41);
    let moved = parse(R_PENTOMINO).translate(far.clone(), -far).unwrap();
    assert_census(&moved.advance(77).unwrap(), 1103_u32, &objects);
    let old = 10_u128.pow(30) + 1;
    assert_census(&moved.advance(old).unwrap(), old, &objects);
}

#[test]
fn the_acorn() {
    let objects = [
        (BLINKER_CODE, 41),
        (BLOCK_CODE, 34),
        (BEEHIVE_CODE, 30),
        (GLIDER_CODE, 13),
        ("xs5_253", 8),
        ("xs7_2596", 5),
        ("xs6_356", 3),
        ("xs6_25a4", 2),
        ("xs8_6996", 2),
        ("xs8_69ic", 1),
    ];
    assert_census(&parse(ACORN), 5206_u32, &objects);
}

#[test]
fn patterns_that_die() {
    assert_census(&parse("!"), 0_u32, &[]);
    assert_census(&parse(DIEHARD), 130_u32, &[]);
}

#[test]
fn an_object_is_one_in_every_phase() {
    let shuttle = parse(QUEEN_BEE_SHUTTLE)
        .identify()
        .unwrap()
        .apgcode
        .unwrap();
    assert!(shuttle.starts_with("xp30_"));
    // Besides the named: toad, beacon, pentadecathlon, HWSS, aircraft carrier and table on table.
    let others = "xp2_7e xp2_318c xp15_4r4z4r4 xq4_27deee6 xs6_39c xs12_raar".split(' ');
    for code in others.chain([PULSAR_CODE, &shuttle]) {
        for phase in 0..15_u32 {
            assert_census(&parse(code).advance(phase).unwrap(), phase, &[(code, 1)]);
        }
    }
}

#[test]
fn pseudo_objects_are_separated() {
    assert_census(&parse("2ob2o$2ob2o!"), 0_u32, &[(BLOCK_CODE, 2)]);
    assert_census(
        &parse("2ob2o$2ob2o2$2ob2o$2ob2o!"),
        0_u32,
        &[(BLOCK_CODE, 4)],
    );
    assert_census(&parse("3o$bo!"), 9_u32, &[(BLINKER_CODE, 4)]);
    assert_census(&parse("7o!"), 14_u32, &[(BEEHIVE_CODE, 4)]);
    // A table needs the block beside it, and that block does not need the next.
    let block_on_table = parse("o2bo$4o2$2o$2o!");
    let code = block_on_table.identify().unwrap().apgcode.unwrap();
    let with_block = parse("o2bo$4o2$2o$2o2$2o$2o!");
    assert_census(&with_block, 0_u32, &[(&code, 1), (BLOCK_CODE, 1)]);
}

#[test]
fn a_glider_that_will_hit_something_has_not_settled() {
    for offset in -9..=9 {
        let aimed = |distance: &BigInt| {
            let block = parse(BLOCK).translate(distance + offset, distance.clone());
            (block.unwrap() | glider()).unwrap().census().unwrap()
        };
        let near = aimed(&100.into());
        // Distances of 2^64 look like none to 64-bit arithmetic.
        for extra in [
            BigInt::from(5000),
            BigInt::from(1) << 64,
            BigInt::from(10).pow(30),
        ] {
            let far = aimed(&(&extra + 100));
            let delayed = |at: BigUint| match at == BigUint::ZERO {
                true => at,
                false => at + extra.magnitude() * 4_u32,
            };
            assert_eq!(far.objects, near.objects);
            assert_eq!(far.settled_at, near.settled_at.clone().map(delayed));
        }
        let misses = near.objects == [(BLOCK_CODE.into(), 1), (GLIDER_CODE.into(), 1)].into();
        assert_eq!(misses, !(-5..=6).contains(&(offset + 1)), "{offset}");
    }
}

#[test]
fn a_ship_is_settled_from_the_start_only_if_it_passes_freely() {
    let (mut rng, life, mut passes) = (Rng::with_seed(3), NaiveRule::life(), 0);
    let codes = [
        GLIDER_CODE,
        "xq4_6frc",
        BLINKER_CODE,
        BEEHIVE_CODE,
        "xp2_318c",
        PULSAR_CODE,
    ];
    for _ in 0..150 {
        let mut place = |code| {
            let turned = parse(code)
                .transform(Symmetry::ALL[rng.usize(..8)])
                .unwrap();
            let moved = turned
                .translate(rng.i32(-12..12), rng.i32(-12..12))
                .unwrap();
            cells_of(&moved.advance(rng.u32(..4)).unwrap())
        };
        let (mut a, mut b) = (place(codes[passes % 2]), place(codes[passes % 6]));
        let start = Pattern::from_cells(a.union(&b).copied()).unwrap();
        let (mut whole, mut alone) = (cells_of(&start), a.is_disjoint(&b));
        for _ in 0..160 {
            [a, b, whole] = [a, b, whole].map(|cells| life.advance(&cells, 0, 1));
            alone &= whole == &a | &b;
            if !alone {
                break;
            }
        }
        let census = start.census().unwrap();
        let is_two = census.objects.values().sum::<u64>() == 2;
        let untouched = is_two && census.settled_at == Some(BigUint::ZERO);
        assert_eq!(untouched, alone, "{:?}", cells_of(&start));
        passes += usize::from(alone);
    }
    assert!((50..140).contains(&passes), "{passes}");
}

#[test]
fn a_ship_that_sheds_sparks_is_one_object_in_every_phase() {
    for phase in 0..12_u32 {
        let ship = Pattern::named("schick-engine")
            .unwrap()
            .advance(phase)
            .unwrap();
        let census = ship.census().unwrap();
        assert_eq!(
            census.commonest_first(),
            [("xq12_fh1i0i1hfzw8sms8zxfjf", 1)]
        );
        assert_eq!(census.settled_at, Some(phase.into()));
    }
}

#[test]
fn a_harmless_spark_still_counts_as_an_interaction() {
    let life = NaiveRule::life();
    let mwss = parse("b2o$2ob3o$b5o$2b3o!").translate(30, 0).unwrap();
    let pentadecathlon = parse("bo$bo$3o3$3o$bo$bo$bo$bo$3o3$3o$bo$bo!");
    let pentadecathlon = pentadecathlon.translate(0, -18).unwrap();
    let start = (&mwss | &pentadecathlon).unwrap();
    let (mut cells, mut settled_at) = ([&start, &mwss, &pentadecathlon].map(cells_of), 0);
    for generation in 1..150_u32 {
        cells = cells.map(|cells| life.advance(&cells, 0, 1));
        if cells[0] != &cells[1] | &cells[2] {
            settled_at = generation + 1;
        }
    }
    assert_eq!(settled_at, 65);
    let objects = [("xq4_27dee6", 1), ("xp15_4r4z4r4", 1)];
    assert_census(&start, settled_at, &objects);
}

#[test]
fn a_gun_with_an_eater_is_one_oscillator() {
    let gun = gun();
    let eaten = |distance: i32| {
        let eater = parse("2o$o$b3o$3bo!").translate(distance + 13, distance);
        (eater.unwrap() | &gun).unwrap()
    };
    for pattern in [eaten(20), eaten(500)] {
        let identity = pattern.identify().unwrap();
        assert_eq!(identity.period, Some(30));
        let code = identity.apgcode.unwrap();
        assert_census(&pattern, identity.onset.unwrap(), &[(&code, 1)]);
    }
}

#[test]
fn growth_is_reported() {
    let old_gun = gun_at_10_to_30();
    // Paul Callahan's ten cells become a block-laying switch engine.
    for pattern in [gun(), old_gun, parse(SWITCH_ENGINE)] {
        let census = pattern.census().unwrap();
        assert_eq!((census.fate, census.settled_at), (Fate::Growing, None));
        assert!(census.objects.is_empty() && census.population > pattern.population());
    }
    let short = within(1000, &parse(R_PENTOMINO));
    assert_eq!(
        (short.fate, short.generation),
        (Fate::Unsettled, 1000_u32.into())
    );
    assert_eq!(within(1200, &parse(R_PENTOMINO)).fate, Fate::Settled);
}

#[test]
fn the_start_counts_in_the_first_doubling_only() {
    let sparks = parse(&format!("{}!", "o2b".repeat(200)));
    let pattern = (gun() | sparks.translate(0, -100).unwrap()).unwrap();
    assert_eq!(within(2047, &gun()).fate, Fate::Unsettled);
    assert_eq!(within(2048, &gun()).fate, Fate::Growing);
    assert_eq!(within(4095, &pattern).fate, Fate::Unsettled);
    assert_eq!(within(4096, &pattern).fate, Fate::Growing);
}

/// The sum of the populations of `count` generations, by the naive simulator.
fn cell_generations(rule: &NaiveRule, cells: &Cells, from: u64, count: u64) -> u64 {
    let mut cells = cells.clone();
    let populations = (from..from + count).map(|now| {
        let next = rule.advance(&cells, now, 1);
        std::mem::replace(&mut cells, next).len() as u64
    });
    populations.sum()
}

#[test]
fn under_any_rule_the_objects_alone_add_up_to_the_ash() {
    let (mut rng, engine, mut checked) = (Rng::with_seed(8), Engine::new(), 0);
    let tame = [
        NaiveRule::life(),
        NaiveRule::life_like(&[3, 6], &[1, 2, 5]),
        NaiveRule::life_like(&[3, 6, 7, 8], &[3, 4, 6, 7, 8]),
        NaiveRule::life_like(&[0, 1, 2, 4, 5], &[0, 1, 2, 5]),
        NaiveRule::life_like(&[0, 1, 3, 4, 6, 8], &[0, 2]),
        NaiveRule::hex(&[2], &[3, 4]),
        NaiveRule::von_neumann(&[2], &[0, 1, 3]),
    ];
    for rule in tame.iter().cycle().take(140) {
        let cells = random_cells(&mut rng, -4, -4, 7, 7, 0.45);
        let pattern = pattern_of(&engine, &cells, rule)
            .with_generation(rng.u8(..2))
            .unwrap();
        let census = within(128, &pattern);
        let Some(settled_at) = census.settled_at else {
            continue;
        };
        let ash = pattern.advance(&settled_at - pattern.generation()).unwrap();
        // Over a multiple of all the periods, the phases that the objects are in do not matter.
        let (mut span, mut objects) = (2, Vec::new());
        for (code, count) in census.objects {
            let object = parse(&code).with_rule(pattern.rule().clone()).unwrap();
            assert_census(&object, 0_u32, &[(&code, 1)]);
            let period = object.identify().unwrap().period.unwrap();
            span *= (1..).find(|times| times * span % period == 0).unwrap();
            objects.push((cells_of(&object), count));
        }
        let alone = |(cells, count): &(Cells, u64)| count * cell_generations(rule, cells, 0, span);
        let together = cell_generations(rule, &cells_of(&ash), settled_at.bit(0).into(), span);
        assert_eq!(
            together,
            objects.iter().map(alone).sum::<u64>(),
            "{} {cells:?}",
            rule.text
        );
        checked += 1;
    }
    assert!(checked > 80, "only {checked} settled");
}

#[test]
fn old_results_make_way_for_the_cells() {
    let engine = Engine::builder().memory_limit(24 << 20).build();
    let mut blocks = engine.parse(BLOCK).unwrap();
    for doubling in 0..14 {
        let distance = 8 << (doubling / 2);
        let copy = blocks.translate(doubling % 2 * distance, (1 - doubling % 2) * distance);
        blocks = (copy.unwrap() | blocks).unwrap();
    }
    let seeds = engine.parse("x = 2, y = 2, rule = B2/S\n2o$o!").unwrap();
    seeds.advance(1500).unwrap();
    assert_census(&blocks, 0_u32, &[(BLOCK_CODE, 1 << 14)]);
}

#[test]
fn what_a_census_refuses() {
    let torus = "B3/S23:T20,20".parse::<hashlife::Rule>().unwrap();
    let error = glider()
        .with_rule(torus.clone())
        .unwrap()
        .census()
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidInput);
    assert!(error.to_string().contains("bounded grid"));
    assert!(SoupSearch::new("a").rule(torus).run(0..1).is_err());

    let mut blocks = parse(BLOCK);
    for doubling in 2..72 {
        blocks = (blocks.translate(1_i128 << doubling, 0).unwrap() | &blocks).unwrap();
    }
    assert_eq!(blocks.census().unwrap_err().kind(), ErrorKind::Limit);
}
