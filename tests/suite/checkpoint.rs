//! Checkpoints in the library. `command::checkpoint` has signals and kills.

use std::fs;
use std::time::Duration;

use hashlife::pattern::Notes;
use hashlife::{BigUint, Checkpoint, Control, Engine, ErrorKind, Pattern};

use crate::common::{
    GOSPER_GUN, NaiveRule, cells_of, fixture, gun, pattern_of, random_cells, watching,
};

#[test]
fn a_run_in_pieces_matches_the_naive_simulator() {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    for case in 0..30 {
        let rule = NaiveRule::random_any(&mut rng);
        let (cells, from) = (random_cells(&mut rng, -5, 3, 8, 8, 0.5), rng.u64(..4));
        let path = folder
            .path()
            .join(format!("{case}.{}", ["mc", "mc.gz"][case % 2]));
        let (mut expected, mut now) = (cells.clone(), from);
        for _ in 0..3 {
            let start = pattern_of(&Engine::new(), &cells, &rule);
            let run = Checkpoint::open(&path, &start.with_generation(from).unwrap()).unwrap();
            assert_eq!(run.pattern().generation(), now.into());
            let n = rng.u64(..20);
            (expected, now) = (rule.advance(&expected, now, n), now + n);
            let end = run.every(Duration::ZERO).advance_to(now).unwrap();
            assert_eq!(cells_of(&end), expected, "{}", rule.text);
            assert_eq!(Pattern::load(&path).unwrap(), end);
        }
    }
}

#[test]
fn one_huge_power_of_two_is_saved_on_the_way() {
    let folder = tempfile::tempdir().unwrap();
    let (path, target) = (folder.path().join("run.mc"), BigUint::from(2_u8).pow(1000));
    let file = path.clone();
    let (control, _) =
        watching(move |_| file.exists() && Pattern::load(&file).unwrap().generation().bits() > 8);
    let mut run = Checkpoint::open(&path, &gun())
        .unwrap()
        .every(Duration::ZERO)
        .with_control(&control);
    let error = run.advance_to(&target).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    let reached = run.pattern().generation();
    assert!(reached.bits() > 8 && reached < target);

    let mut run = Checkpoint::open(&path, &gun()).unwrap();
    assert_eq!(run.saved_generation(), Some(reached));
    assert_eq!(
        run.advance_to(&target).unwrap(),
        gun().advance(&target).unwrap()
    );
}

#[test]
fn progress_rises_to_one() {
    let (folder, (control, seen)) = (tempfile::tempdir().unwrap(), watching(|_| false));
    let run = Checkpoint::open(folder.path().join("run.mc"), &gun()).unwrap();
    run.with_control(&control)
        .advance_to(BigUint::from(3_u8).pow(700))
        .unwrap();
    let seen = Vec::from_iter(seen.try_iter());
    assert!(
        seen.is_sorted() && seen[0] == 0.0 && seen.ends_with(&[1.0]),
        "{seen:?}"
    );
}

#[test]
fn anything_but_a_checkpoint_of_this_run_is_refused_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.mc");
    Checkpoint::open(&path, &gun())
        .unwrap()
        .advance_to(500)
        .unwrap();
    let good = fs::read_to_string(&path).unwrap();
    let refused = |text: &str, start: Pattern, words: &str| {
        fs::write(&path, text).unwrap();
        let outcome = Checkpoint::open(&path, &start).and_then(|mut run| run.advance_to(499));
        let error = outcome.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput);
        let message = error.to_string();
        assert!(
            message.contains("run.mc") && message.contains(words),
            "{message}"
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    };
    let highlife = gun().with_rule("B36/S23".parse().unwrap()).unwrap();
    refused(&good, highlife, "another rule, B3/S23 and not B36/S23");
    refused(&good, "3o!".parse().unwrap(), "another pattern");
    refused(&good, gun().translate(1, 0).unwrap(), "another pattern");
    refused(
        &good,
        gun().with_generation(7).unwrap(),
        "generation 0 and not 7",
    );
    refused(&good, gun(), "at generation 500, past the target of 499");
    refused(
        &good.replace("checkpoint 1", "checkpoint 2"),
        gun(),
        "version 2",
    );
    refused(
        &good.replace("checkpoint 1", "checkpoint 4"),
        gun(),
        "needs a newer hashlife",
    );
    refused(&good.replace("#G 500", "#G 400"), gun(), "changed");
    refused(
        good.trim_end().rsplit_once('\n').unwrap().0,
        gun(),
        "cut short",
    );
    refused(GOSPER_GUN, gun(), "not a checkpoint");
    refused("Dear diary,\n", gun(), "not a checkpoint");
}

#[test]
fn an_empty_file_and_a_start_that_is_itself_a_checkpoint_are_fine() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["a.mc", "b.mc"].map(|name| folder.path().join(name));
    fs::write(&first, "").unwrap();
    Checkpoint::open(&first, &gun())
        .unwrap()
        .advance_to(50)
        .unwrap();
    let start = Pattern::load(&first).unwrap();
    for target in [70, 90] {
        let end = Checkpoint::open(&second, &start)
            .unwrap()
            .advance_to(target);
        assert_eq!(end.unwrap(), gun().advance(target).unwrap());
    }
}

#[test]
fn a_failed_save_keeps_the_work_for_another_try() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.mc");
    let mut run = Checkpoint::open(&path, &gun()).unwrap();
    fs::remove_dir(&folder).unwrap();
    assert_eq!(run.advance_to(300).unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(run.pattern().generation(), 300_u32.into());
    assert_eq!(run.saved_generation(), None);
    fs::create_dir(&folder).unwrap();
    run.advance_to(300).unwrap();
    assert_eq!(Pattern::load(&path).unwrap(), gun().advance(300).unwrap());
}

#[test]
fn a_checkpoint_of_release_0_1_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.mc");
    let fixture = fixture("checkpoint.mc");
    fs::copy(fixture, &path).unwrap();
    let mut run = Checkpoint::open(&path, &gun()).unwrap();
    assert_eq!(run.saved_generation(), Some(1000_u32.into()));
    let expected = NaiveRule::life().advance(&cells_of(&gun()), 0, 1050);
    assert_eq!(cells_of(&run.advance_to(1050).unwrap()), expected);
}

#[test]
fn a_run_under_way_has_the_file_to_itself() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["run.mc", &"n".repeat(255)] {
        let path = folder.path().join(name);
        let [first, mut idle] = [(); 2].map(|()| Checkpoint::open(&path, &gun()).unwrap());
        let (file, (sender, refusals)) = (path.clone(), std::sync::mpsc::channel());
        let control = Control::new().on_progress(move |progress| {
            if progress.fraction() == 0.0 {
                sender
                    .send(Checkpoint::open(&file, &gun()).unwrap_err())
                    .unwrap();
                sender.send(idle.advance_to(1).unwrap_err()).unwrap();
            }
        });
        first.with_control(&control).advance_to(100).unwrap();
        let kinds = Vec::from_iter(
            refusals
                .try_iter()
                .map(|error| error.io_error().unwrap().kind()),
        );
        assert!(
            kinds.len() >= 2
                && kinds
                    .iter()
                    .all(|&kind| kind == std::io::ErrorKind::WouldBlock)
        );
        assert_eq!(Pattern::load(&path).unwrap(), gun().advance(100).unwrap());
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn runs_that_take_turns_never_set_the_file_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.mc");
    let [mut ahead, mut behind] = [(); 2].map(|()| Checkpoint::open(&path, &gun()).unwrap());
    let mut other = Checkpoint::open(&path, &"3o!".parse().unwrap()).unwrap();
    ahead.advance_to(100).unwrap();
    let saved = fs::read(&path).unwrap();
    assert!(
        behind
            .advance_to(50)
            .unwrap_err()
            .to_string()
            .contains("past the target")
    );
    assert!(
        other
            .advance_to(200)
            .unwrap_err()
            .to_string()
            .contains("another pattern")
    );
    assert_eq!(fs::read(&path).unwrap(), saved);
    assert_eq!(behind.advance_to(150).unwrap(), gun().advance(150).unwrap());
}

#[test]
fn no_note_spoils_a_checkpoint_and_its_own_comments_stay_in_it() {
    let folder = tempfile::tempdir().unwrap();
    let names = [
        "n".repeat(5 << 20),
        "Gun\nhashlife checkpoint 2\nstart 0 0".into(),
    ];
    for (case, name) in names.into_iter().enumerate() {
        let (path, mut notes) = (folder.path().join(format!("{case}.mc")), Notes::default());
        (notes.name, notes.comments) = (Some(name), vec!["start 0 0".into()]);
        let start = gun().with_notes(notes);
        for target in [10, 20] {
            let end = Checkpoint::open(&path, &start)
                .unwrap()
                .advance_to(target)
                .unwrap();
            assert!(end == gun().advance(target).unwrap() && end.notes() == start.notes());
        }
    }
    let path = folder.path().join("plain.mc");
    Checkpoint::open(&path, &gun())
        .unwrap()
        .advance_to(10)
        .unwrap();
    assert_eq!(*Pattern::load(&path).unwrap().notes(), Notes::default());

    // Release 0.1 wrote all of a name, before the three comments.
    let name = format!("#N {}\n", "n".repeat(8000)).repeat(700);
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, text.replacen("#C", &format!("{name}#C"), 1)).unwrap();
    let run = Checkpoint::open(&path, &gun()).unwrap();
    assert_eq!(run.saved_generation(), Some(10_u8.into()));

    let comments = ["start 12 3", "hashlife checkpoint notes", "state 1"];
    let text = comments.map(|comment| format!("#C {comment}\n")).concat();
    let pattern: Pattern = format!("[M2]\n{text}").parse().unwrap();
    assert_eq!(pattern.notes().comments, comments);
}
