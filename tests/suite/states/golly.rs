//! Rules and files against `bgolly`. `golly_collection` has its patterns.

use std::collections::BTreeSet;
use std::fs;

use fastrand::Rng;
use hashlife::{Engine, Loader, Pattern, Rect, Rule};

use super::start;
use crate::common::golly::{Golly, rules_folder};
use crate::common::{NaiveAutomaton, NaiveGrid, NaiveRule};

fn soup(rng: &mut Rng, rule: Rule, side: usize) -> Pattern {
    let (last, density) = ((rule.states() - 1) as u8, rng.f64());
    let mut state = |_| {
        if rng.f64() < density {
            rng.u8(..=last)
        } else {
            0
        }
    };
    let states = Vec::from_iter((0..side * side).map(&mut state));
    Pattern::from_states(&Rect::new(-9, -7, side, side), &states, rule).unwrap()
}

#[test]
#[ignore = "needs bgolly and Golly's rules"]
fn the_rules_of_its_folder_run_as_in_golly() {
    let (mut rng, golly) = (Rng::with_seed(1), Golly::new());
    let files = fs::read_dir(rules_folder()).unwrap();
    let names = files.filter_map(|file| {
        let file = file.unwrap().file_name().into_string().unwrap();
        Some(file.strip_suffix(".rule")?.to_owned())
    });
    let mut names = BTreeSet::from_iter(names.filter(|name| !name.ends_with("-shared")));
    assert!(names.len() > 40);
    names.extend(["JvN29".into(), "Nobili32".into()]);
    // First as the files define them, and then as they are built in, where they are.
    for loader in [Loader::new().rules(rules_folder()), Loader::new()] {
        for name in &names {
            let rule = loader.find_rule(name).unwrap();
            let side = if rule.states() > 16 { 200 } else { 60 };
            let (first, path) = (soup(&mut rng, rule, side), golly.path("soup.rle"));
            first.save(&path).unwrap();
            assert!(golly.agrees(&path, &first.advance(5).unwrap()), "{name}");
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_reads_our_files_and_runs_them_as_we_do() {
    let (mut rng, golly) = (Rng::with_seed(2), Golly::new());
    for case in 0..120 {
        let (shape, range) = (['M', 'N', 'C'][rng.usize(..3)], rng.i64(1..=10));
        let mut naive = match case % 5 {
            0 => NaiveAutomaton::random_generations(&mut rng),
            1 => NaiveAutomaton::random_table(&mut rng, false),
            2 => NaiveAutomaton::random_tree(&mut rng, false),
            3 => NaiveAutomaton::marked(NaiveRule::life(), "History"),
            _ => NaiveAutomaton::random_larger_than_life(&mut rng, shape, range),
        };
        if rng.bool() {
            let grid = [NaiveGrid::plane, NaiveGrid::torus][rng.usize(..2)];
            naive = naive.on_grid(grid(rng.i64(21..50), rng.i64(21..50)));
        }
        let golly = match &naive.file {
            Some((name, text)) => &Golly::with_rule_file(name, text),
            None => &golly,
        };
        let first = start(&Engine::new(), &naive.random_fill(&mut rng, 30), &naive);
        let later = first.advance(7).unwrap();
        for name in ["a.rle", "a.mc", "a.mcl"] {
            // Its Larger than Life reads no macrocell.
            if name != "a.mc" || case % 5 != 4 {
                first.save(golly.path(name)).unwrap();
                assert!(golly.agrees(&golly.path(name), &later), "{name}: {naive:?}");
            }
        }
    }
}
