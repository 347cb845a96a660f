//! Golly's pattern collection, and the files that we write, against `bgolly`.

use std::fs;
use std::path::{Path, PathBuf};

use hashlife::pattern::Notes;
use hashlife::{BigUint, Pattern};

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

#[test]
#[ignore = "needs bgolly and Golly's patterns"]
fn the_collection_runs_as_in_golly() {
    let (golly, files) = (Golly::new(), pattern_files(&collection()));
    let mut failures = Vec::new();
    for path in &files {
        let first = Pattern::load(path).unwrap();
        if !golly.agrees(path, &first.advance(generations(&first)).unwrap()) {
            failures.push(path);
        }
    }
    println!("{} patterns run", files.len());
    assert!(failures.is_empty(), "{failures:#?}");
    assert!(files.len() > 300);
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
