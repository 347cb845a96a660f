//! Any string through the rule parser. Whatever parses must print canonically and run.

#![no_main]

use hashlife::{Engine, ErrorKind, Rule};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // The text of a rule's file has lines, and a target of its own.
    if text.contains(['\n', '\r']) {
        return;
    }
    match text.parse::<Rule>() {
        Ok(rule) => {
            check_printing(&rule);
            check_stepping(rule);
        }
        Err(error) => {
            let message = error.to_string();
            assert!(!message.contains(char::is_control), "{message:?}");
        }
    }
});

fn check_printing(rule: &Rule) {
    let canonical = rule.to_string();
    let again: Rule = canonical.parse().unwrap();
    assert_eq!(&again, rule);
    assert_eq!(again.to_string(), canonical);
    for bits in 0..512 {
        let cells = [0, 3, 6].map(|row| [0, 1, 2].map(|column| bits >> (row + column) & 1 == 1));
        assert_eq!(again.next_state(cells), rule.next_state(cells));
    }
}

/// Steps cells in the middle and in the grid's corners, at once and in two parts.
fn check_stepping(rule: Rule) {
    let sides = rule
        .grid()
        .map_or([None; 2], |grid| [grid.width(), grid.height()]);
    let [(left, right), (top, bottom)] = sides.map(|side| {
        let side = i128::from(side.unwrap_or(9));
        (-(side / 2), side - 1 - side / 2)
    });
    let cells = [
        (0, 0),
        (1, 0),
        (0, 1),
        (left, top),
        (left + 1, top),
        (right, top),
        (right, bottom),
    ];
    let engine = Engine::builder().memory_limit(16 << 20).threads(1).build();
    let is_on_grid = |(x, y): &_| (left..=right).contains(x) && (top..=bottom).contains(y);
    let start = hashlife::Pattern::from_cells(cells.into_iter().filter(is_on_grid));
    let start = start.and_then(|start| start.with_engine(&engine));
    let start = start.unwrap().with_rule(rule).unwrap();
    let in_parts = start.advance(1).and_then(|next| next.advance(4));
    match [start.advance(5), in_parts] {
        [Err(error), _] | [_, Err(error)] => assert_eq!(error.kind(), ErrorKind::OutOfMemory),
        [Ok(at_once), Ok(in_parts)] => assert_eq!(at_once, in_parts),
    }
}
