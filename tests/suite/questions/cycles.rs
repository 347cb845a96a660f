//! One period tested, and the figures of a cycle.

use fastrand::Rng;
use hashlife::analysis::{Kind, Stats};
use hashlife::{BigUint, Budget, Engine, ErrorKind, Inquiry, Pattern};

use super::named;
use crate::common::{
    Cells, NaiveGrid, NaiveRule, cells_of, gun, moved, parse, pattern_of, random_cells,
};

/// Small patterns that are in a cycle, each with its rule, its period and its displacement.
fn cycles(seed: u64, rounds: usize) -> impl Iterator<Item = (NaiveRule, Pattern, u64, (i64, i64))> {
    let mut rng = Rng::with_seed(seed);
    let random = (0..rounds).map(move |round| {
        let rule = match round % 3 {
            0 => NaiveRule::life().on_grid(NaiveGrid::torus(8, 6)),
            _ => NaiveRule::random_any(&mut rng),
        };
        let cells = random_cells(&mut rng, -2, -2, 4, 4, 0.5);
        (pattern_of(&Engine::new(), &cells, &rule), rule)
    });
    let known = [
        "glider",
        "loafer",
        "schick-engine",
        "koks-galaxy",
        "queen-bee-shuttle",
    ];
    let known = known.map(|name| (named(name), NaiveRule::life()));
    random.chain(known).filter_map(|(start, rule)| {
        let found = Inquiry::new()
            .budget(Budget::generations(40))
            .identify(&start)
            .unwrap();
        let phase = start.advance(found.onset?).unwrap();
        (!phase.is_empty()).then_some((rule, phase, found.period?, found.displacement?))
    })
}

fn generation(pattern: &Pattern) -> u64 {
    pattern.generation().try_into().unwrap()
}

fn stats(pattern: &Pattern) -> Stats {
    Inquiry::new()
        .stats(true)
        .identify(pattern)
        .unwrap()
        .stats
        .unwrap()
}

#[test]
fn a_multiple_is_cut_down_and_any_other_number_is_unknown() {
    let mut rng = Rng::with_seed(1);
    for (rule, pattern, period, shift) in cycles(1, 150) {
        let cells = cells_of(&pattern);
        assert_eq!(
            rule.advance(&cells, generation(&pattern), period),
            moved(&cells, shift)
        );
        for tested in [
            period * rng.u64(1..50),
            rng.u64(1..100),
            period * 1_000_000_007,
        ] {
            let found = Inquiry::new().period(tested).identify(&pattern).unwrap();
            let expected = tested.is_multiple_of(period).then_some((period, shift));
            assert_eq!(
                found.period.zip(found.displacement),
                expected,
                "{} {tested}",
                rule.text
            );
            assert_eq!(
                (found.kind == Kind::Unknown, found.searched),
                (expected.is_none(), tested)
            );
        }
    }
}

#[test]
fn a_period_is_asked_of_the_pattern_as_it_is() {
    for pattern in [parse("2o$o!"), gun()] {
        assert_eq!(
            Inquiry::new().period(30).identify(&pattern).unwrap().kind,
            Kind::Unknown
        );
    }
    let kind = |period| {
        Inquiry::new()
            .period(period)
            .identify(&gun())
            .unwrap_err()
            .kind()
    };
    assert_eq!(
        [kind(0), kind(u64::MAX)],
        [ErrorKind::InvalidInput, ErrorKind::Limit]
    );
}

#[test]
fn a_large_pattern_has_the_period_of_all_its_parts() {
    // The first cell is a blinker's, whose period is only a factor of the whole.
    let places =
        Pattern::from_cells(random_cells(&mut Rng::with_seed(2), 0, 0, 90, 90, 0.5)).unwrap();
    let blinkers = places.metafy(&parse("!"), &parse("3o!"), 7, 0).unwrap();
    let whole = (blinkers | named("pulsar").translate(900, 900).unwrap()).unwrap();
    assert_eq!(
        Inquiry::new().period(360).identify(&whole).unwrap().period,
        Some(6)
    );
}

#[test]
fn the_figures_are_the_naive_ones() {
    for (rule, pattern, period, shift) in cycles(3, 150) {
        let (cells, from) = (cells_of(&pattern), generation(&pattern));
        let phases = Vec::from_iter((0..=period).map(|time| rule.advance(&cells, from, time)));
        let ever: Cells = phases.iter().flatten().copied().collect();
        let stator = ever
            .iter()
            .filter(|cell| phases.iter().all(|phase| phase.contains(cell)))
            .count();
        let changes: usize = phases
            .windows(2)
            .map(|pair| (&pair[0] ^ &pair[1]).len())
            .sum();
        let (sizes, rotor) = (phases.iter().map(Cells::len), ever.len() - stator);
        let (found, stays) = (stats(&pattern), shift == (0, 0));
        assert_eq!(
            [found.min_population, found.max_population],
            [sizes.clone().min(), sizes.max()].map(|size| size.unwrap().into())
        );
        assert_eq!(found.heat, changes as f64 / period as f64);
        assert_eq!(
            [found.rotor, found.stator],
            [rotor, stator].map(|count| stays.then(|| count.into()))
        );
        assert_eq!(
            found.volatility,
            stays.then_some(rotor as f64 / ever.len() as f64)
        );
        let rules = [
            found.min_rule,
            found.max_rule,
            found.min_isotropic_rule,
            found.max_isotropic_rule,
        ];
        for other in rules.into_iter().flatten() {
            let twin = pattern.with_rule(other).unwrap();
            assert!(
                (0..)
                    .zip(&phases)
                    .all(|(time, phase)| cells_of(&twin.advance(time).unwrap()) == *phase)
            );
        }
    }
}

#[test]
fn a_pattern_runs_the_same_in_just_the_rules_of_its_span() {
    for name in ["pulsar", "glider", "block", "pentadecathlon"] {
        let (cells, found) = (cells_of(&named(name)), stats(&named(name)));
        let runs_alike = |rule: NaiveRule| {
            (1..=15).all(|time| {
                rule.advance(&cells, 0, time) == NaiveRule::life().advance(&cells, 0, time)
            })
        };
        let toggled = |counts: &[u8], count: u8| {
            Vec::from_iter((0..=8).filter(|n| counts.contains(n) != (*n == count)))
        };
        let births =
            (1..=8).filter(|&n| runs_alike(NaiveRule::life_like(&toggled(&[3], n), &[2, 3])));
        let survivals =
            (0..=8).filter(|&n| runs_alike(NaiveRule::life_like(&[3], &toggled(&[2, 3], n))));
        let (births, survivals) = (Vec::from_iter(births), Vec::from_iter(survivals));
        let end = |is_most: bool| {
            let choose = |own: &[u8], free: &[u8]| {
                Vec::from_iter((0..=8).filter(|n| {
                    if free.contains(n) {
                        is_most
                    } else {
                        own.contains(n)
                    }
                }))
            };
            NaiveRule::life_like(&choose(&[3], &births), &choose(&[2, 3], &survivals))
                .text
                .parse()
                .ok()
        };
        assert_eq!(
            [found.min_rule, found.max_rule],
            [end(false), end(true)],
            "{name}"
        );
    }
}

#[test]
fn the_pulsar_has_its_published_figures() {
    let found = stats(&named("pulsar"));
    let counts = [
        found.min_population,
        found.max_population,
        found.rotor.unwrap(),
        found.stator.unwrap(),
    ];
    assert_eq!(counts, [48_u32, 72, 64, 24].map(BigUint::from));
}

#[test]
fn there_are_no_figures_without_a_cycle_of_two_states() {
    assert_eq!(
        Inquiry::new()
            .stats(true)
            .period(7)
            .identify(&gun())
            .unwrap()
            .stats,
        None
    );
    let wire = parse("x = 1, y = 1, rule = WireWorld\nC!");
    assert_eq!(
        Inquiry::new()
            .stats(true)
            .identify(&wire)
            .unwrap_err()
            .kind(),
        ErrorKind::InvalidInput
    );
}
