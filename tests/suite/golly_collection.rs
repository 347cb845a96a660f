//! Golly's pattern collection, and the files that we write, against `bgolly`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use hashlife::{BigUint, Loader, Notes, Pattern, Rect};

use crate::common::golly::{Golly, collection};

/// Odd, so that it takes steps of several sizes and ends a B0 rule on the live background.
const GENERATIONS: u32 = 301;

fn pattern_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(pattern_files(&path));
        } else if !path
            .extension()
            .is_some_and(|extension| extension == "zip" || extension == "lua" || extension == "py")
        {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// Fewer for the patterns that would take most of the time.
fn generations(pattern: &Pattern) -> u32 {
    let rule = pattern.rule();
    let range = rule
        .to_string()
        .split(',')
        .next()
        .and_then(|field| field.strip_prefix('R')?.parse().ok());
    match range {
        Some(100_u32..) => 5,
        _ if rule.states() > 2 && pattern.population() > 100_000_u32.into() => 13,
        _ => GENERATIONS,
    }
}

/// A table for Hutton32 that is right for `pattern` over so many generations, learnt from `bgolly`.
/// Golly ships none, and it has 32^5 neighbourhoods.
fn hutton_table(golly: &Golly, path: &Path, pattern: &Pattern, generations: u32) -> String {
    let bounds = pattern.bounding_box().unwrap();
    let margin = generations + 1;
    let (width, height) = (bounds.width() + 2 * margin, bounds.height() + 2 * margin);
    let window = Rect::new(bounds.x() - margin, bounds.y() - margin, &width, height);
    let width = usize::try_from(width).unwrap();
    let (mut old, mut lines) = (pattern.to_dense(&window).unwrap(), BTreeMap::new());
    for generation in 1..=generations {
        let later = golly.run(
            path,
            "JvN",
            pattern.rule(),
            &(pattern.generation() + generation),
        );
        let new = later.unwrap().to_dense(&window).unwrap();
        for at in (width..old.len() - width).filter(|&at| old[at] != new[at]) {
            lines.insert(
                [at, at - width, at + 1, at + width, at - 1].map(|at| old[at]),
                new[at],
            );
        }
        old = new;
    }
    let line = |([c, n, e, s, w], next): ([u8; 5], u8)| format!("{c},{n},{e},{s},{w},{next}\n");
    "n_states:32\nneighborhood:vonNeumann\nsymmetries:none\n".to_owned()
        + &String::from_iter(lines.into_iter().map(line))
}

#[test]
#[ignore = "needs bgolly and Golly's patterns"]
fn the_collection_runs_as_in_golly() {
    let (golly, files) = (Golly::new(), pattern_files(&collection()));
    let (mut needing_tables, mut failures) = (0, Vec::new());
    for path in &files {
        let loader = Loader::new();
        let ours = match loader.load(path) {
            Ok(loaded) => loaded.pattern.advance(generations(&loaded.pattern)),
            Err(error) => {
                assert!(
                    error.to_string().contains("Hutton32.table is published"),
                    "{error}"
                );
                needing_tables += 1;
                let cells = loader
                    .clone()
                    .rule_named("Nobili32")
                    .load(path)
                    .unwrap()
                    .pattern;
                fs::write(
                    golly.path("Hutton32.table"),
                    hutton_table(&golly, path, &cells, 13),
                )
                .unwrap();
                loader
                    .rules(golly.path(""))
                    .load(path)
                    .unwrap()
                    .pattern
                    .advance(13)
            }
        };
        if !golly.agrees(path, &ours.unwrap()) {
            failures.push(path);
        }
    }
    println!("{} patterns run", files.len());
    assert!(failures.is_empty(), "{failures:#?}");
    assert!(files.len() > 300 && needing_tables <= 3);
}

#[test]
#[ignore = "needs bgolly"]
fn golly_opens_what_we_write() {
    let golly = Golly::new();
    let mut notes = Notes::default();
    notes.name = Some("3o!".into());
    notes.comments = vec!["x = 1, y = 1\n5 5".into(), "o".repeat(50_000)];
    for source in [
        "!",
        "o!",
        "#CXRLE Pos=-70,1000 Gen=12\nx = 3, y = 3, rule = B36/S23\nb2o$2o$bo90$200b3o!",
        "#CXRLE Pos=0,0\nx = 3, y = 3, rule = B3/S23:T10,8\nbo$2bo$3o!",
        "#CXRLE Pos=-4,-3\nx = 3, y = 3, rule = B2-a3/S23:K9*,7\nbo$2bo$3o!",
    ] {
        let pattern = source.parse::<Pattern>().unwrap().with_notes(notes.clone());
        let later = pattern.advance(5).unwrap();
        for name in ["a.rle", "a.rle.gz", "a.mc", "a.mc.gz"] {
            let path = golly.path(name);
            pattern.save(&path).unwrap();
            assert_eq!(
                golly.run(&path, "HashLife", pattern.rule(), &later.generation()),
                Some(later.clone()),
                "{name}: {source}"
            );
        }
    }
    let pattern = "b2o$2o$bo3$9b3o!"
        .parse::<Pattern>()
        .unwrap()
        .with_notes(notes);
    for name in ["a.cells", "a.lif"] {
        let path = golly.path(name);
        pattern.save(&path).unwrap();
        assert_eq!(
            golly.run(&path, "HashLife", pattern.rule(), &BigUint::ZERO),
            Some(pattern.clone()),
            "{name}"
        );
    }
}
