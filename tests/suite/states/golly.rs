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
    names.extend(["JvN29", "Nobili32", "Hutton32"].map(String::from));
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

/// Each state meets every choice of four neighbours by kind: the four arrows that point at it,
/// another arrow, a confluent state, and twice one that is empty or sensitised.
#[test]
#[ignore = "needs bgolly"]
fn hutton32_runs_as_in_golly() {
    let (mut rng, golly) = (Rng::with_seed(3), Golly::new());
    const WIDTH: usize = 3 * 512;
    let mut states = Vec::new();
    for case in 0..32 * 8 * 8 * 8 * 8 {
        let centre = (case / 512 * 3 + 1) * WIDTH + case % 512 * 3 + 1;
        states.resize((case / 512 + 1) * 3 * WIDTH, 0);
        states[centre] = (case >> 12) as u8;
        // Arrows point east, north, west and south.
        let places = [centre - 1, centre + WIDTH, centre + 1, centre - WIDTH];
        for (heading, place) in (0..).zip(places) {
            states[place] = match (case >> (3 * heading) & 7) as u8 {
                kind @ ..4 => 9 + 4 * kind + heading,
                4 => 9 + 4 * rng.u8(..4) + (heading + rng.u8(1..4)) % 4,
                5 => rng.u8(25..32),
                _ => rng.u8(..9),
            };
        }
    }
    let window = Rect::new(0, 0, WIDTH, states.len() / WIDTH);
    let first = Pattern::from_states(&window, &states, "Hutton32".parse().unwrap()).unwrap();
    first.save(golly.path("all.rle")).unwrap();
    assert!(golly.agrees(&golly.path("all.rle"), &first.advance(1).unwrap()));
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
