//! The lean library where there is no clock, no thread and no mapped memory. `.ci/wasm` calls each
//! export, and a failure traps.

// The tests use more of it.
#[allow(dead_code, unused_imports)]
#[path = "../../../tests/suite/common/naive/mod.rs"]
mod naive;

use fastrand::Rng;
use hashlife::{BigUint, Control, Engine, ErrorKind, Pattern, Rect, SoupSearch};
use naive::{NaiveGrid, NaiveRule, cells_of, pattern_of, random_cells};

fn gun() -> Pattern {
    include_str!("../../../patterns/gosper.rle")
        .parse()
        .unwrap()
}

#[unsafe(no_mangle)]
extern "C" fn the_gun_runs_to_ten_to_the_thirty() {
    let (sender, reports) = std::sync::mpsc::channel();
    let control = Control::new().on_progress(move |progress| _ = sender.send(progress.fraction()));
    let later = gun()
        .with_control(&control)
        .advance(10_u128.pow(30))
        .unwrap();
    assert_eq!(
        later.population(),
        166666666666666666666666666713_u128.into()
    );
    let fractions = Vec::from_iter(reports.try_iter());
    assert!(fractions.len() > 2 && fractions.ends_with(&[1.0]));

    // The period is 30, and both counts leave 10.
    let mut expected = NaiveRule::life().advance(&cells_of(&gun()), 0, 610);
    expected.retain(|&(x, y)| x.max(y) < 100);
    assert_eq!(
        cells_of(&later.crop(&Rect::new(0, 0, 100, 100)).unwrap()),
        expected
    );
}

#[unsafe(no_mangle)]
extern "C" fn any_rule_on_any_grid_gives_the_naive_cells() {
    let (mut rng, engine) = (Rng::with_seed(1), Engine::new());
    for _ in 0..40 {
        let grid = NaiveGrid::random_any(&mut rng, 40);
        let cells = grid.random_fill(&mut rng, 0.4);
        let (rule, count) = (
            NaiveRule::random_hensel(&mut rng).on_grid(grid),
            rng.u64(..70),
        );
        let later = pattern_of(&engine, &cells, &rule).advance(count).unwrap();
        assert_eq!(cells_of(&later), rule.advance(&cells, 0, count));
    }
}

#[unsafe(no_mangle)]
extern "C" fn one_long_step_returns_between_slices_and_fits_in_little_memory() {
    let cells = random_cells(&mut Rng::with_seed(1), 0, 0, 400, 400, 0.4);
    let soup = |engine: Engine| pattern_of(&engine, &cells, &NaiveRule::life());
    let (mut advance, mut slices) = (soup(Engine::new()).begin_advance(4096).unwrap(), 0);
    let later = loop {
        slices += 1;
        if let Some(later) = advance.slice().unwrap() {
            break later;
        }
    };
    assert!(slices > 2 && later.engine().memory_used() > 4 << 20);
    let cramped = soup(Engine::builder().memory_limit(2 << 20).threads(4).build());
    assert_eq!(cramped.advance(4096).unwrap(), later);
}

#[unsafe(no_mangle)]
extern "C" fn a_tree_too_deep_for_the_stack_is_an_error() {
    let glider: Pattern = "bo$2bo$3o!".parse().unwrap();
    let power = |log2: u32| BigUint::from(1_u8) << log2;
    let moved = glider.translate(power(498), power(498)).unwrap();
    assert_eq!(glider.advance(power(500)).unwrap(), moved);
    assert_eq!(
        glider.advance(power(600)).unwrap_err().kind(),
        ErrorKind::OutOfMemory
    );
}

#[unsafe(no_mangle)]
extern "C" fn a_soup_search_needs_no_thread() {
    let found = SoupSearch::new("k_").run(0..5).unwrap();
    assert!(found.soups == 5 && found.objects.contains_key("xs4_33"));
}
