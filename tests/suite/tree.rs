//! The tree in public: nodes, results, folds, counters, and rules from functions.

use std::collections::HashSet;

use fastrand::Rng;
use hashlife::{BigUint, Direct, Engine, ErrorKind, Node, Pattern, Rule};

use crate::common::*;

/// The states that are not 0, with the node's top-left cell at `corner`.
fn cells_in(node: &Node, (x, y): (i64, i64)) -> States {
    let Some(quarters) = node.children().filter(|_| !node.is_empty()) else {
        let state = node.state().filter(|&state| state != 0);
        return state.map(|state| ((x, y), state)).into_iter().collect();
    };
    let half = 1 << (node.level() - 1);
    let places = [(x, y), (x + half, y), (x, y + half), (x + half, y + half)];
    (quarters.iter().zip(places))
        .flat_map(|(quarter, place)| cells_in(quarter, place))
        .collect()
}

fn corner(level: u32) -> (i64, i64) {
    (-(1 << (level - 1)), 1 - (1 << (level - 1)))
}

/// Random states in the whole of a root of `level`.
fn filled(rng: &mut Rng, level: u32, rule: &Rule) -> Pattern {
    let ((x, y), side) = (corner(level), 1 << level);
    let mut state = || u8::from(rng.u8(..5) < 2) * rng.u16(1..rule.states()) as u8;
    let mut states = Vec::from_iter((0..side * side).map(|_| state()));
    // Under B0 these are true states, and the corners keep the root from being smaller.
    (states[0], states[side * side - 1]) = (0, 1);
    let window = hashlife::Rect::new(x, y, side, side);
    Pattern::from_states(&window, &states, rule.clone()).unwrap()
}

const RULES: [(&str, u32); 8] = [
    ("B3/S23", 0),
    ("B2-a/S12", 0),
    ("B03/S23", 0),
    ("345/2/4", 0),
    ("WireWorld", 0),
    ("LifeHistory", 0),
    ("R2,C0,M1,S5..9,B6..7,NM", 1),
    ("R5,C3,M1,S34..58,B34..45,NM", 3),
];

#[test]
fn a_root_has_the_cells_and_its_children_join_to_it() {
    let mut rng = Rng::with_seed(1);
    for (rule, _) in RULES {
        for level in 2..=7 {
            let pattern = filled(&mut rng, level, &rule.parse().unwrap());
            let root = pattern.root();
            assert_eq!(
                (root.level(), root.population()),
                (level, pattern.population())
            );
            assert_eq!(
                cells_in(&root, corner(level)),
                states_of(&pattern),
                "{rule}"
            );
            assert_eq!(Node::join(root.children().unwrap()).unwrap(), root);
            assert_eq!(root.padded().unwrap().centre().unwrap(), root);
            assert_eq!(root.to_pattern().unwrap(), pattern);
            assert_eq!(
                root.try_fold(|state| root.cell(state), Node::join).unwrap(),
                root
            );
        }
    }
}

#[test]
fn a_result_has_the_naive_cells() {
    let mut rng = Rng::with_seed(2);
    for level in (2..=7).cycle().take(36) {
        let rule = NaiveRule::random_hensel(&mut rng);
        let ((x, y), side, quarter) = (corner(level), 1 << level, 1 << (level - 2));
        let mut cells = random_cells(&mut rng, x, y, side, side, 0.4);
        cells.insert((x, y));
        let result = pattern_of(&Engine::new(), &cells, &rule)
            .root()
            .result()
            .unwrap();
        let middle = |at: i64| (quarter..3 * quarter).contains(&at);
        let later = rule.advance(&cells, 0, quarter as u64).into_iter();
        let expected = later.filter(|cell| middle(cell.0 - x) && middle(cell.1 - y));
        let expected = States::from_iter(expected.map(|cell| (cell, 1)));
        assert_eq!(cells_in(&result, corner(level - 1)), expected);
    }
}

#[test]
fn a_result_goes_as_far_as_the_range_allows_under_every_kind_of_rule() {
    let mut rng = Rng::with_seed(3);
    for (rule, range_log2) in RULES {
        for (level, start) in (2..=7).flat_map(|level| [(level, 0), (level, 1)]) {
            let pattern = filled(&mut rng, level, &rule.parse().unwrap());
            let pattern = pattern.with_generation(start).unwrap();
            let Some(log2) = level.checked_sub(2 + range_log2) else {
                assert!(
                    pattern
                        .root()
                        .result()
                        .unwrap_err()
                        .to_string()
                        .contains("too small")
                );
                continue;
            };
            let ((x, y), side) = (corner(level - 1), 1 << (level - 1));
            let later = pattern.advance(1 << log2).unwrap();
            let expected = later.crop(&hashlife::Rect::new(x, y, side, side)).unwrap();
            let result = pattern.root().result().unwrap().to_pattern().unwrap();
            assert_eq!(result, expected, "{rule} at level {level}");
            assert_eq!(result.is_background_alive(), expected.is_background_alive());
        }
    }
}

#[test]
fn nodes_stay_equal_through_collections_and_between_engines() {
    let stream = || gun().advance(100_000).unwrap();
    let (one, other) = (stream(), stream());
    let (engine, quarters) = (one.engine().clone(), one.root().children().unwrap());
    let known = HashSet::from(quarters.clone());
    drop(one);
    engine.collect_garbage().unwrap();
    let others = other.root().children().unwrap();
    assert!(
        quarters
            .iter()
            .chain(&others)
            .all(|node| known.contains(node))
    );
    let ([nw, ne, ..], [.., sw, se]) = (quarters, others);
    assert_eq!(Node::join([nw, ne, sw, se]).unwrap(), other.root());
    assert_ne!(other.root(), other.advance(1).unwrap().root());
    assert_ne!(
        other.root(),
        other.with_rule("B38/S23".parse().unwrap()).unwrap().root()
    );
}

#[test]
fn a_result_survives_collections_on_many_threads() {
    let cells = random_cells(&mut Rng::with_seed(4), 0, 0, 500, 500, 0.4);
    let square = |engine: &Engine| {
        let root = pattern_of(engine, &cells, &NaiveRule::life()).root();
        root.padded().unwrap().padded().unwrap()
    };
    let cramped = engine(2 << 20, 3);
    assert_eq!(
        square(&cramped).result().unwrap(),
        square(&Engine::new()).result().unwrap()
    );
    assert!(cramped.counters().collections > 0);
}

#[test]
fn the_deepest_tree_can_be_folded_and_hashed() {
    let far = glider()
        .translate(BigUint::from(1_u8) << 16_383, 0)
        .unwrap();
    let root = far.root();
    assert_eq!(far.fold(u64::from, |quarters| quarters.iter().sum()), 5);
    assert!(HashSet::from([root.clone()]).contains(&root));
    assert_eq!(root.padded().unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_fold_computes_each_distinct_square_once() {
    let stream = gun().advance(3000).unwrap();
    let (root, mut folded) = (stream.root(), Vec::new());
    let join = |quarters| Node::join(quarters).inspect(|node| folded.push(node.clone()));
    root.try_fold(|state| root.cell(state), join).unwrap();

    let (mut walked, mut pending) = (HashSet::new(), vec![root]);
    while let Some(node) = pending.pop() {
        pending.extend(
            node.children()
                .filter(|_| walked.insert(node))
                .into_iter()
                .flatten(),
        );
    }
    assert_eq!(folded.len(), walked.len());
    assert_eq!(HashSet::from_iter(folded), walked);
}

#[test]
fn wrong_nodes_are_refused_with_the_cause() {
    let root = glider().root();
    let beside = |other: Node| Node::join([root.clone(), root.clone(), root.clone(), other]);
    let blinking = glider().with_rule("B03/S23".parse().unwrap()).unwrap();
    let [even, odd] = [0, 1].map(|at| blinking.with_generation(at).unwrap().root());
    let spontaneous = parse("x = 1, y = 1, rule = R2,C3,M1,S5..9,B0..7,NM:T16,16\nA!");
    for (outcome, cause) in [
        (beside(root.padded().unwrap()), "different levels"),
        (beside(even.clone()), "different rules"),
        (
            Node::join([even.clone(), even, odd.clone(), odd]),
            "different backgrounds",
        ),
        (root.cell(2), "state 2"),
        (root.cell(1).unwrap().centre(), "no centre"),
        (root.cell(1).unwrap().padded(), "single cell"),
        (spontaneous.root().result(), "empty space comes alive"),
    ] {
        let error = outcome.unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn counters_count_misses_on_any_number_of_threads() {
    let misses = |threads| {
        let soup = random_cells(&mut Rng::with_seed(5), 0, 0, 600, 600, 0.4);
        let engine = Engine::builder()
            .threads(threads)
            .direct(Direct::Off)
            .build();
        let start = pattern_of(&engine, &soup, &NaiveRule::life());
        start.advance(1024).unwrap();
        let counters = start.engine().counters();
        start.advance(1024).unwrap();
        assert_eq!(start.engine().counters().results, counters.results);
        assert!(counters.leaves > 0 && counters.collections == 0);
        // Each result is kept in a node, though a batch may have a square twice.
        assert!(threads > 1 || counters.results <= counters.nodes * 101 / 100);
        counters.results
    };
    let alone = misses(1);
    assert!(misses(1).abs_diff(alone) <= alone / 100);
    assert!((alone * 99 / 100..2 * alone).contains(&misses(3)));

    // A square with one lone cell at each level has at most a few to work out there.
    let dot = parse("o!").translate(1 << 20, 0).unwrap();
    dot.root().result().unwrap();
    assert!((16..=16 * 4).contains(&dot.engine().counters().results));
}

#[test]
fn a_function_gives_its_own_cells() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..5 {
        let table = Vec::from_iter((0..512).map(|cells| cells > 0 && rng.u8(..4) == 0));
        let next = |cells: [[bool; 3]; 3]| {
            table[(cells.as_flattened().iter()).fold(0, |bits, &cell| 2 * bits + usize::from(cell))]
        };
        let rule = Rule::from_fn(next);
        assert_eq!(rule.to_string().parse::<Rule>().unwrap(), rule);
        let mut cells = random_cells(&mut rng, 0, 0, 12, 12, 0.4);
        let start = Pattern::from_cells(cells.iter().copied())
            .unwrap()
            .with_rule(rule)
            .unwrap();
        for _ in 0..10 {
            let rows = |x: i64, y: i64| {
                [-1, 0, 1].map(|dy| [-1, 0, 1].map(|dx| cells.contains(&(x + dx, y + dy))))
            };
            let places = (-11..23).flat_map(|x| (-11..23).map(move |y| (x, y)));
            cells = places.filter(|&(x, y)| next(rows(x, y))).collect();
        }
        assert_eq!(cells_of(&start.advance(10).unwrap()), cells);
    }
}

#[test]
fn a_function_prints_in_the_plainest_notation() {
    for text in [
        "B3/S23",
        "B2-a/S12",
        "B03/S23",
        "B2/S34H",
        "B13/S012V",
        "B2o/S2m34H",
    ] {
        let rule: Rule = text.parse().unwrap();
        let made = Rule::from_fn(|cells| rule.next_state(cells));
        let all =
            (0..512).map(|bits| [0, 3, 6].map(|y| [0, 1, 2].map(|x| bits >> (x + y) & 1 == 1)));
        assert!(
            all.into_iter()
                .all(|cells| made.next_state(cells) == rule.next_state(cells))
        );
        // A von Neumann rule is isotropic too, but shorter as it was typed.
        assert_eq!(made, rule);
    }
}
