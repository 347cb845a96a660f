//! The checkpoint of a search.

use std::fs;
use std::path::Path;
use std::time::Duration;

use hashlife::{Budget, Control, ErrorKind, SoupSearch};

use crate::common::{in_repository, watching};

/// The search of the fixture, whose first 12 soups give every field but `out_of_memory`.
fn search(seed: &str) -> SoupSearch {
    let search = SoupSearch::new(seed).rule("B3/S23-a4i".parse().unwrap());
    search.symmetry("C2_4".parse().unwrap()).max_population(250)
}

fn fixture() -> String {
    fs::read_to_string(in_repository("tests/fixtures/soups/checkpoint.json")).unwrap()
}

#[track_caller]
fn assert_refused(search: SoupSearch, path: &Path, numbers: std::ops::Range<u64>, words: &str) {
    let before = fs::read(path).unwrap();
    let error = search.checkpoint(path).run(numbers).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidInput);
    assert!(error.to_string().contains(words), "{error}");
    assert_eq!(fs::read(path).unwrap(), before);
}

#[test]
fn version_1_opens_whole_and_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("search.json");
    // As an editor might leave it.
    for text in [
        fixture(),
        fixture().replace('\n', "\r\n"),
        format!("\u{feff}{}", fixture()),
    ] {
        fs::write(&path, text).unwrap();
        let found = search("k_").checkpoint(&path).run(5..17).unwrap();
        assert!(!found.growing.is_empty() && !found.exploded.is_empty());
        assert_eq!(found, search("k_").run(5..17).unwrap());
    }
    let further = search("k_").checkpoint(&path).run(5..20).unwrap();
    assert_eq!(further, search("k_").run(5..20).unwrap());
}

#[test]
fn a_census_of_other_soups_of_the_same_seeds_does_not_go_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("search.json");
    let search = SoupSearch::new("l_").symmetry("C2_2".parse().unwrap());
    let copy = |name| fs::copy(in_repository("tests/fixtures/soups").join(name), &path).unwrap();
    copy("checkpoint-1-turned.json");
    assert_refused(search.clone(), &path, 0..9, "made other soups");
    copy("checkpoint-2.json");
    assert_refused(search.clone(), &path, 0..4, "has 5 soups");
    let resumed = search.clone().checkpoint(&path).run(0..9).unwrap();
    assert_eq!(resumed, search.run(0..9).unwrap());
}

#[test]
fn a_search_that_is_stopped_again_and_again_ends_as_an_unbroken_one() {
    let folder = tempfile::tempdir().unwrap();
    let (path, plain) = (folder.path().join("search.json"), SoupSearch::new("k_"));
    fs::write(&path, "").unwrap();
    let search = plain
        .clone()
        .checkpoint(&path)
        .checkpoint_every(Duration::ZERO);
    let mut found = search.run(0..0).unwrap();
    for threads in (1..=3).cycle() {
        let reached = found.soups as f64 / 3000.0;
        let (control, _) = watching(move |fraction| fraction > reached + 0.2);
        let outcome = search
            .clone()
            .threads(threads)
            .with_control(&control)
            .run(0..3000);
        found = outcome.unwrap_or_else(|error| {
            assert_eq!(error.kind(), ErrorKind::Cancelled);
            error.partial().unwrap().clone()
        });
        if found.soups == 3000 {
            break;
        }
    }
    assert_eq!(found, plain.run(0..3000).unwrap());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn the_checkpoint_of_another_search_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("search.json");
    fs::write(&path, fixture()).unwrap();
    let ours = || search("k_");
    for (search, words) in [
        (search("j_"), r#"another seed, "k_" and not "j_""#),
        (
            ours().rule(Default::default()),
            "another rule, B3/S23-a4i and not B3/S23",
        ),
        (
            ours().symmetry(Default::default()),
            "another symmetry, C2_4 and not C1",
        ),
        (
            ours().budget(Budget::generations(9)),
            "another budget, the default and not 9",
        ),
        (
            ours().max_population(9),
            "another maximum population, 250 and not 9",
        ),
    ] {
        assert_refused(search, &path, 5..20, words);
    }
    assert_refused(ours(), &path, 0..20, "another first soup, 5 and not 0");
    assert_refused(
        ours(),
        &path,
        5..10,
        "has 12 soups, more than the 5 asked for",
    );
}

#[test]
fn a_file_that_is_no_whole_checkpoint_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (path, whole) = (folder.path().join("search.json"), fixture());
    for (text, words) in [
        (whole[..whole.len() / 2].into(), "cut short or changed"),
        (
            whole.replace(r#""soups": 12"#, r#""soups": 13"#),
            "cut short or changed",
        ),
        (
            whole.replace(r#""version": 1"#, r#""version": 3"#),
            "version 3, which needs a newer",
        ),
        (
            r#"{"soups": 3}"#.into(),
            "not the checkpoint of a soup search",
        ),
        ("3o!".into(), "not the checkpoint of a soup search"),
    ] {
        fs::write(&path, text).unwrap();
        assert_refused(search("k_"), &path, 5..20, words);
    }
}

#[test]
fn a_checkpoint_serves_one_search_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let search = SoupSearch::new("k_").checkpoint(folder.path().join("search.json"));
    let (second, (sender, outcomes)) = (search.clone(), std::sync::mpsc::channel());
    let control = Control::new().on_progress(move |_| sender.send(second.run(0..1)).unwrap());
    search.with_control(&control).run(0..1).unwrap();
    assert!(
        outcomes
            .recv()
            .unwrap()
            .unwrap_err()
            .to_string()
            .contains("in use")
    );
}

#[test]
#[cfg(unix)]
fn a_search_whose_folder_vanishes_fails_with_its_tally() {
    let plain = SoupSearch::new("k_");
    // The save that fails is the last one, or one on the way.
    for (count, interval) in [(200, Duration::MAX), (u64::MAX, Duration::from_millis(50))] {
        let folder = tempfile::tempdir().unwrap();
        let search = plain.clone().checkpoint(folder.path().join("search.json"));
        let control = Control::new().on_progress(move |progress| {
            if progress.fraction() > 0.0 {
                let _ = fs::remove_dir_all(&folder);
            }
        });
        let outcome = search
            .checkpoint_every(interval)
            .with_control(&control)
            .run(0..count);
        let error = outcome.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Io);
        let found = error.partial().unwrap();
        assert!(found.soups == count || count == u64::MAX);
        assert_eq!(*found, plain.run(0..found.soups).unwrap());
    }
    let refusal = plain
        .checkpoint("no/such/folder.json")
        .run(0..1)
        .unwrap_err();
    assert!(refusal.partial().is_none());
}
