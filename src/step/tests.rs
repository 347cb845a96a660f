//! Steps that are put down.

use crate::{Direct, Engine, ErrorKind, Pattern};

fn soup(engine: &Engine, rule: &str) -> Pattern {
    let mut rng = fastrand::Rng::with_seed(2);
    let cells = (0..20_000).map(|_| (rng.i64(-100..100), rng.i64(-100..100)));
    engine
        .pattern(cells)
        .unwrap()
        .with_rule(rule.parse().unwrap())
        .unwrap()
}

#[test]
fn advances_survive_each_other_and_collections_between_their_slices() {
    let rules = [
        "B3/S23",
        "B36/S23:P200,200",
        "B3/S23:K200*,200",
        "B017/S01:T200,200",
    ];
    let (engine, generations) = (Engine::new(), 1501);
    let begin = |rule| {
        (
            rule,
            soup(&engine, rule).begin_advance(generations).unwrap(),
        )
    };
    let (mut under_way, mut rounds) = (Vec::from(rules.map(begin)), 0_u32);
    while !under_way.is_empty() {
        under_way.retain_mut(|(rule, advance)| {
            let later = std::thread::scope(|scope| scope.spawn(|| advance.slice()).join());
            let Some(later) = later.unwrap().unwrap() else {
                return true;
            };
            let at_once = soup(&Engine::new(), rule).advance(generations).unwrap();
            assert!(later == at_once && !later.is_empty(), "{rule}");
            assert_eq!(later.generation(), at_once.generation());
            false
        });
        rounds += 1;
        if rounds.is_power_of_two() {
            engine.collect_garbage().unwrap();
        }
    }
    assert!(rounds > 8);
}

#[test]
fn patterns_are_read_and_made_while_a_step_is_growing_or_collecting_the_store() {
    let engine = Engine::builder()
        .memory_limit(160 << 10)
        .direct(Direct::Off)
        .threads(1)
        .build();
    let start = soup(&engine, "B3/S23");
    let cells = start.to_set::<i32>().unwrap();
    let mut advance = start.begin_advance(4096).unwrap();
    let (mut pauses, mut slides) = (0, 0);
    let later = loop {
        if let Some(later) = advance.slice().unwrap() {
            break later;
        }
        let store = engine.machine.peek();
        let (has_chores, is_sliding) = (store.has_chores(), store.is_sliding());
        drop(store);
        (pauses, slides) = (
            pauses + u32::from(has_chores),
            slides + u32::from(is_sliding),
        );
        if is_sliding && slides % 4 == 0 {
            assert_eq!(start.to_set::<i32>().unwrap(), cells);
        } else if has_chores && pauses % 50 == 0 {
            assert!(start.translate(0, 32).unwrap().translate(0, -32).unwrap() == start);
        }
    };
    assert!(later == soup(&Engine::new(), "B3/S23").advance(4096).unwrap());
    let collections = engine.counters().collections;
    assert!(
        collections > 5 && slides > 8 && pauses > 100,
        "{collections} {slides} {pauses}"
    );
}

#[test]
fn a_slice_that_failed_can_be_tried_again() {
    let engine = Engine::builder().memory_limit(2 << 20).threads(1).build();
    let start = soup(&engine, "B3/S23");
    let mut advance = start.begin_advance(300).unwrap();
    let mut hog = engine.machine.read().allowance();
    engine.collect_garbage().unwrap();
    while hog.take(4096).is_ok() {}
    let mut finish = || {
        std::iter::repeat_with(|| advance.slice().transpose())
            .flatten()
            .next()
    };
    assert_eq!(
        finish().unwrap().unwrap_err().kind(),
        ErrorKind::OutOfMemory
    );
    drop(hog);
    let at_once = soup(&Engine::new(), "B3/S23").advance(300).unwrap();
    assert_eq!(finish().unwrap().unwrap(), at_once);
}
