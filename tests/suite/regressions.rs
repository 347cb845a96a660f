//! What the fuzzers in `fuzz/` have found, each cut down to its cause.

use hashlife::ErrorKind;

use crate::common::{BLOCK, Cells, InEngine, cells_of, engine};

#[test]
fn collecting_a_store_full_of_live_patterns_does_not_enlarge_it() {
    let engine = engine(64 << 10, 1);
    let cells = |index: i64| Cells::from([(index % 30, 1), (index / 30, 2)]);
    let (mut held, mut refusals) = (Vec::new(), 0);
    for index in 0..900 {
        match engine.pattern(cells(index)) {
            Ok(pattern) => held.push((index, pattern)),
            Err(error) => {
                assert_eq!(error.kind(), ErrorKind::OutOfMemory);
                refusals += 1;
            }
        }
        assert!(engine.memory_used() <= engine.memory_limit(), "{engine:?}");
    }
    assert!(held.len() > 200 && refusals > 0, "{} held", held.len());
    for (index, pattern) in held {
        assert_eq!(cells_of(&pattern), cells(index));
    }
}

#[test]
fn collections_in_a_step_with_few_leaves_do_not_creep_past_the_limit() {
    let engine = engine(16 << 10, 1);
    let block = engine.parse(BLOCK).unwrap();
    for power in [10, 20, 30, 40] {
        let moved = block.translate(1_i64 << power, 0).unwrap();
        let later = moved.advance(1_i64 << power).unwrap();
        assert_eq!(cells_of(&later), cells_of(&moved));
        assert!(engine.memory_used() <= engine.memory_limit(), "{engine:?}");
    }
}

#[test]
fn more_states_alone_drop_no_cells() {
    let empty = hashlife::Loader::new().parse("[M2]\n#R 345/2/4:P20,20\n");
    assert_eq!(empty.unwrap().warnings, [""; 0]);
    let blinker = "3o!".parse::<hashlife::Pattern>().unwrap();
    let wire = blinker.with_rule("WireWorld:T9,9".parse().unwrap());
    assert!(wire.unwrap().cells().eq(blinker.cells()));
}

#[test]
fn control_codes_in_a_table_are_blanks_wherever_they_stand() {
    let table = "@RULE A\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n\
                 \u{1}@NAMES\n1 \u{1}\n\u{1}2\u{1}tail\n";
    let rule: hashlife::Rule = table.parse().unwrap();
    assert_eq!(
        [1, 2].map(|state| rule.state_name(state)),
        [None, Some("tail")]
    );
}
