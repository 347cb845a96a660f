//! Checkpoints that release 0.1 wrote, under the rules that it read otherwise.

use std::fs;

use hashlife::format::Loaded;
use hashlife::{Checkpoint, Engine, Loader, Pattern, Result};

use super::start;
use crate::common::{
    NaiveAutomaton, NaiveGrid, States, cells_of, fixture, glider_at, in_repository, parse,
    states_of,
};

/// The start of most fixtures, under `rule`.
fn pentomino(rule: &str) -> Pattern {
    parse(&format!("x = 3, y = 3, rule = {rule}\nb2o$2o$bo!"))
}

fn load(name: &str) -> Loaded {
    Loader::new().load(fixture("rules").join(name)).unwrap()
}

/// Takes a copy of a fixture on to generation 11 and then, from what that saves, to 12.
fn resume(name: &str, start: &Pattern) -> Result<Pattern> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.mc");
    fs::copy(fixture("rules").join(name), &path).unwrap();
    let mut run = Checkpoint::open(&path, start)?;
    assert_eq!(*run.pattern(), load(name).pattern);
    run.advance_to(11)?;
    Checkpoint::open(&path, start)?.advance_to(12)
}

#[track_caller]
fn assert_refused(name: &str, start: &Pattern, words: &[&str]) {
    let message = resume(name, start).unwrap_err().to_string();
    assert!(words.iter().all(|part| message.contains(part)), "{message}");
}

/// All the other cells of a grid of 20×20.
fn inverted(cells: &States) -> States {
    let all = (-10..10).flat_map(|x| (-10..10).map(move |y| ((x, y), 1)));
    all.filter(|(cell, _)| !cells.contains_key(cell)).collect()
}

fn blinking(states: u16, grid: fn(i64, i64) -> NaiveGrid) -> NaiveAutomaton {
    NaiveAutomaton::hrot('M', 2, states, vec![0..=3], vec![3..=19]).on_grid(grid(20, 20))
}

#[test]
fn b0_on_a_torus_keeps_its_true_states_and_resumes() {
    let naive = blinking(2, NaiveGrid::torus);
    let first = pentomino(&naive.text());
    let true_states = |n| (naive.clone().without_background()).advance(&states_of(&first), n);
    let loaded = load("b0-blinking.mc");
    assert_eq!(states_of(&loaded.pattern), inverted(&true_states(7)));
    assert!(loaded.warnings.is_empty());
    let end = resume("b0-blinking.mc", &first).unwrap();
    assert_eq!(states_of(&end), true_states(12));
    assert_eq!(end, first.advance(12).unwrap());
}

#[test]
fn under_a_live_background_the_same_file_is_another_start() {
    let naive = NaiveAutomaton::hrot('M', 2, 2, vec![0..=3], vec![3..=9, 24..=24]);
    let naive = naive.on_grid(NaiveGrid::torus(20, 20));
    let first = pentomino(&naive.text());
    let true_states = |n| (naive.clone().without_background()).advance(&states_of(&first), n);
    let loaded = load("b0-alive.mc").pattern;
    assert_eq!(states_of(&loaded), inverted(&true_states(6)));
    assert_refused(
        "b0-alive.mc",
        &first,
        &["dead ones", "run it as the pattern"],
    );

    let same = start(&Engine::new(), &inverted(&states_of(&first)), &naive);
    let end = resume("b0-alive.mc", &same).unwrap();
    assert_eq!(states_of(&end), inverted(&true_states(12)));
}

#[test]
fn b0_with_more_states_and_limits_that_are_cut_resume_as_they_are() {
    let limits = NaiveAutomaton::hrot('M', 2, 2, vec![3..=24], vec![2..=24]);
    for (name, rule, naive) in [
        (
            "b0-three-states.mc",
            "R2,C3,S3-19,B0-3:T20,20",
            blinking(3, NaiveGrid::torus),
        ),
        ("count-limits.mc", "R2,C0,M0,S2..25,B3..25,NM", limits),
    ] {
        let first = pentomino(rule);
        let end = resume(name, &first).unwrap();
        assert_eq!(states_of(&end), naive.advance(&states_of(&first), 12));
    }
}

#[test]
fn a_run_that_no_rule_repeats_opens_whole_and_does_not_resume() {
    let plane = blinking(2, NaiveGrid::plane);
    let on_plane = pentomino(&plane.text());
    let true_states = plane.without_background().advance(&states_of(&on_plane), 7);

    let triangular = NaiveAutomaton::hrot('L', 2, 2, vec![4..=5], vec![3..=12]);
    let triangular = triangular.on_grid(NaiveGrid::torus(6, 6));
    let on_triangles = pentomino(&triangular.text());
    let triangles = triangular.advance(&states_of(&on_triangles), 2);

    let twice = "x = 1, y = 1, rule = Twice\nA!\n@RULE Twice\n@TABLE\nn_states:3\n\
                 neighborhood:oneDimensional\nsymmetries:reflect\n0,1,0,1\nsymmetries:none\n1,0,0,2";
    let spread = [-2, -1, 1, 2]
        .map(|x| ((x, 0), 1))
        .into_iter()
        .chain([((0, 0), 2)]);
    for (name, first, cells, cause) in [
        (
            "b0-plane.mc",
            on_plane,
            inverted(&true_states),
            "outside the plane",
        ),
        ("small-triangular.mc", on_triangles, triangles, "too small"),
        (
            "two-symmetries.mc",
            parse(twice),
            spread.collect(),
            "last symmetries",
        ),
    ] {
        let loaded = load(name);
        assert_eq!(states_of(&loaded.pattern), cells, "{name}");
        assert_eq!(loaded.pattern.rule(), first.rule());
        assert!(loaded.warnings[0].contains(cause), "{name}");
        assert_refused(name, &first, &[cause, "run it as the pattern"]);
    }
}

#[test]
fn a_hexagonal_map_keeps_its_meaning_under_a_new_spelling() {
    const MAP: &str = "MAPEWaRBKpgTcAxKJYFg0KcEg";
    let (beneath, marked) = (pentomino(MAP), format!("{MAP}History"));
    let marked = Loader::new().rule_named(&marked).parse("b2o$2o$bo!");
    let marked = marked.unwrap().pattern;
    let rule = load("hexagonal-map.mc").pattern.rule().to_string();
    assert_refused("hexagonal-map.mc", &marked, &[&format!("--rule {rule},")]);
    let end = resume(
        "hexagonal-map.mc",
        &marked.with_rule(rule.parse().unwrap()).unwrap(),
    );
    assert_eq!(
        end.unwrap().select([1]).unwrap(),
        beneath.advance(12).unwrap()
    );

    assert_refused(
        "hexagonal-map-beneath.mc",
        &marked,
        &[&format!("--rule {MAP},")],
    );
    let end = resume("hexagonal-map-beneath.mc", &beneath).unwrap();
    assert_eq!(end, beneath.advance(12).unwrap());
}

#[test]
fn a_table_named_hutton32_goes_on_where_its_file_has_gone() {
    let end = resume("own-hutton.mc", &parse("x = 1, y = 1, rule = Hutton32\nI!"));
    let row = States::from_iter((0..=12).map(|x| ((x, 0), 9)));
    assert_eq!(states_of(&end.unwrap()), row);
}

#[test]
fn version_3_holds_the_cells_that_differ_from_the_background() {
    let folder = tempfile::tempdir().unwrap();
    let (path, naive) = (folder.path().join("run.mc"), blinking(2, NaiveGrid::plane));
    fs::copy(
        in_repository("tests/fixtures/states/checkpoint-3.mc"),
        &path,
    )
    .unwrap();
    let first = pentomino(&naive.text());
    let mut run = Checkpoint::open(&path, &first).unwrap();
    assert_eq!(run.saved_generation(), Some(7_u8.into()));
    let end = run.advance_to(12).unwrap();
    assert_eq!(states_of(&end), naive.advance(&states_of(&first), 12));
}

#[test]
fn a_run_that_dropped_its_marks_resumes_under_the_rule_beneath() {
    let file = "x = 3, y = 3, rule = LifeHistory\nBA$2.C$3A!";
    assert_refused("history-beneath.mc", &parse(file), &["--rule B3/S23"]);
    let start = Loader::new().rule_named("B3/S23").parse(file).unwrap();
    let end = resume("history-beneath.mc", &start.pattern).unwrap();
    assert_eq!(cells_of(&end), glider_at(3, 3));
}
