//! Objects under Generations, Larger than Life and HROT.

use std::collections::BTreeMap;

use fastrand::Rng;
use hashlife::analysis::{Fate, GrowerKind, Part};
use hashlife::{Budget, Engine, ErrorKind, Inquiry, Loader, Pattern, Rule, SoupSearch};

use super::{rule_of, start};
use crate::common::{NaiveAutomaton, NaiveRule, States, parse, states_of};

fn under(rule: &str, text: &str) -> Pattern {
    Loader::new().rule_named(rule).parse(text).unwrap().pattern
}

/// Rules in which small soups mostly settle, and leave something.
fn calm_rules() -> [NaiveAutomaton; 6] {
    let generations = |birth, survival, states| {
        NaiveAutomaton::generations(NaiveRule::life_like(birth, survival), states)
    };
    [
        generations(&[2], &[], 3),
        generations(&[2], &[3, 4, 5], 4),
        generations(&[3, 4], &[2, 3, 4], 5),
        NaiveAutomaton::hrot('M', 2, 2, vec![7..=8], vec![5..=9]),
        NaiveAutomaton::hrot('M', 2, 3, vec![7..=8], vec![5..=9]),
        NaiveAutomaton::hrot('N', 3, 2, vec![7..=8, 12..=12], vec![5..=9]),
    ]
}

fn moved(cells: &States, (dx, dy): (i64, i64)) -> States {
    let cells = cells.iter();
    cells
        .map(|(&(x, y), &state)| ((x + dx, y + dy), state))
        .collect()
}

/// The cells of `part`, which are some phase and turn of its apgcode, within its box of `whole`.
fn cells_of_part(part: &Part, whole: &States, naive: &NaiveAutomaton) -> States {
    let code = Loader::new()
        .rule(rule_of(naive))
        .parse(&part.apgcode)
        .unwrap()
        .pattern;
    let own = states_of(&code);
    let comes_back = |time| {
        let later = naive.advance(&own, time);
        let (from, to) = (own.keys().next().unwrap(), later.keys().next().unwrap());
        moved(&own, (to.0 - from.0, to.1 - from.1)) == later
    };
    assert_eq!(
        (1..=part.period).find(|&time| comes_back(time)),
        Some(part.period)
    );
    let looks = (0..part.period).flat_map(|time| {
        let phase = code.advance(time).unwrap();
        hashlife::Symmetry::ALL.map(|turn| phase.transform(turn).unwrap())
    });
    let placed = looks.filter_map(|look| {
        let (own, wanted) = (look.bounding_box().unwrap(), &part.bounding_box);
        let look = look
            .translate(wanted.x() - own.x(), wanted.y() - own.y())
            .unwrap();
        (look.bounding_box().as_ref() == Some(wanted)).then(|| states_of(&look))
    });
    let there = placed.filter(|cells| cells.iter().all(|(at, state)| whole.get(at) == Some(state)));
    there.max_by_key(States::len).expect("the part is there")
}

#[test]
fn parts_are_the_naive_cells_and_each_runs_as_its_apgcode() {
    let (mut rng, mut seen) = (Rng::with_seed(1), BTreeMap::new());
    let inquiry = Inquiry::new().budget(Budget::generations(300)).parts(true);
    for round in 0..72 {
        let naive = &calm_rules()[round % 6];
        let cells = naive.random_fill(&mut rng, 4 + 2 * naive.reach);
        let pattern = start(&Engine::new(), &cells, naive);
        if pattern.advance(60).unwrap().population() > 120_u32.into() {
            continue;
        }
        let census = inquiry.census(&pattern).unwrap();
        if census.fate != Fate::Settled {
            continue;
        }
        // Stepping is checked elsewhere, and would be slow once the ships are far apart.
        let whole = states_of(&pattern.advance(&census.generation).unwrap());
        let mut together = States::new();
        for part in census.parts.unwrap() {
            let cells = cells_of_part(&part, &whole, naive);
            assert_eq!(
                naive.advance(&cells, part.period),
                moved(&cells, part.displacement)
            );
            together.extend(cells);
            *seen
                .entry((round % 6, part.apgcode[..2].to_owned()))
                .or_insert(0) += 1;
        }
        assert_eq!(together, whole, "round {round}");
    }
    assert!(seen.len() >= 8, "{seen:?}");
}

#[test]
fn any_shape_of_neighbourhood_settles_where_the_naive_one_does() {
    let (mut rng, mut checked) = (Rng::with_seed(2), 0);
    for round in 0..400 {
        let naive = match round % 4 {
            0 => NaiveAutomaton::random_generations(&mut rng),
            1 => NaiveAutomaton::random_range_with_b0(&mut rng, 'N', 2, 2),
            _ => NaiveAutomaton::random_range(&mut rng, 3),
        };
        let cells = naive.random_fill(&mut rng, 6);
        let pattern = start(&Engine::new(), &cells, &naive);
        let later = pattern.advance(24).unwrap();
        if later.is_empty()
            || later.population() > 100_u32.into()
            || later.advance(12).unwrap() != later
        {
            continue;
        }
        let census = match pattern.census() {
            Err(error) if error.to_string().contains("triangles") => continue,
            census => census.unwrap(),
        };
        let repeats = |&time: &u64| naive.advance(&cells, time) == naive.advance(&cells, time + 12);
        assert_eq!(
            census.settled_at,
            (0..=24).find(repeats).map(Into::into),
            "{naive:?}"
        );
        checked += 1;
    }
    assert!(checked > 20, "{checked}");
}

#[test]
fn dying_cells_are_layers_of_an_apgcode() {
    for (rule, cells, code) in [
        ("/2/3", "2A$2B!", "xq1_03_3"),
        ("345/2/4", "2A$2B$2C!", "xq1_11_66_22"),
    ] {
        let ship = under(rule, cells);
        assert_eq!(ship.identify().unwrap().apgcode.unwrap(), code);
        assert_eq!(under(rule, code).shape_digest(), ship.shape_digest());
    }
    assert_eq!(parse("xq1_3_03/g3b2s").population_by_state().len(), 2);
    for (text, cause) in [
        ("xq1_3_03", "no dying cells"),
        ("xq1_3_3/g3b2s", "no state"),
        ("xq1_3_03_03/g3b2s", "no state"),
    ] {
        let error = text.parse::<Pattern>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn life_in_hrot_is_life() {
    let rule: Rule = "R1,C2,S2-3,B3".parse().unwrap();
    let [life, hrot] = [Rule::LIFE, rule.clone()].map(|rule| {
        let under = |name| {
            Pattern::named(name)
                .unwrap()
                .with_rule(rule.clone())
                .unwrap()
        };
        (
            SoupSearch::new("k_").rule(rule.clone()).run(0..40).unwrap(),
            Inquiry::new()
                .stats(true)
                .identify(&under("pulsar"))
                .unwrap(),
            under("gosper-gun").identify().unwrap(),
        )
    });
    assert_eq!(life, hrot);
}

#[test]
fn a_search_adds_up_the_censuses_of_its_soups() {
    for (rule, count) in [
        ("23/34/5", 12),
        ("R2,C2,S5-9,B7-8", 8),
        ("R2,C3,S5-9,B7-8", 8),
    ] {
        let (rule, mut objects) = (rule.parse::<Rule>().unwrap(), BTreeMap::new());
        let search = SoupSearch::new("k_").rule(rule.clone());
        let found = search.run(0..count).unwrap();
        for number in (0..count).filter(|number| !found.unsettled.contains_key(number)) {
            let soup = Loader::new()
                .rule(rule.clone())
                .soup(&search.seed(number))
                .unwrap();
            for (code, count) in soup.pattern.census().unwrap().objects {
                *objects.entry(code).or_insert(0) += count;
            }
        }
        assert!(!objects.is_empty(), "{rule}");
        assert_eq!(found.objects, objects, "{rule}");
    }
}

#[test]
fn sources_of_growth_give_what_the_naive_simulator_does() {
    let (mut rng, mut kinds) = (Rng::with_seed(3), Vec::new());
    let inquiry = Inquiry::new().budget(Budget::generations(1 << 12));
    for round in 0..400 {
        let naive = &calm_rules()[round % 2];
        let pattern = start(&Engine::new(), &naive.random_fill(&mut rng, 5), naive);
        let [early, late] = [100, 200].map(|time| pattern.advance(time).unwrap().population());
        if late <= &early + 30_u32 || late > (early * 2_u32).min(400_u32.into()) {
            continue;
        }
        let growth = inquiry.identify(&pattern).unwrap().growth;
        let Some((growth, period)) = growth.and_then(|it| it.period.map(|period| (it, period)))
        else {
            continue;
        };
        let before = states_of(&pattern.advance(256).unwrap());
        let size = |code: &str| under(&naive.name, code).population();
        let gain: hashlife::BigUint = growth
            .emits
            .iter()
            .map(|(code, &count)| size(code) * count)
            .sum();
        if growth
            .emits
            .keys()
            .all(|code| code.starts_with("xq1_") || code.starts_with("xs"))
        {
            assert_eq!(
                gain + before.len(),
                naive.advance(&before, period).len().into()
            );
            kinds.push(growth.kind);
        }
    }
    assert!(
        kinds.contains(&GrowerKind::Rake) || kinds.contains(&GrowerKind::Gun),
        "{kinds:?}"
    );
}

#[test]
fn a_rule_without_a_census_says_why() {
    for (rule, cause) in [
        ("R17,C2,S5-9,B7-8", "range is over 16"),
        ("R2,C2,S3-4,B4,NL", "triangles"),
    ] {
        let error = under(rule, "3o!").census().unwrap_err();
        assert!(
            error.kind() == ErrorKind::InvalidInput && error.to_string().contains(cause),
            "{error}"
        );
    }
}
