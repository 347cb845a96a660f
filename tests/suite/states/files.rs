//! States in pattern files and checkpoints.

use std::fs;
use std::time::Duration;

use fastrand::Rng;
use hashlife::{Checkpoint, Engine, ErrorKind, Format, Loader, Pattern};

use super::{DRIFT, RING, random_case, start};
use crate::common::{States, in_repository, parse, states_of, text};

fn row(states: &[u8]) -> States {
    let cells = (0..).zip(states).map(|(x, &state)| ((x, 0), state));
    cells.filter(|cell| cell.1 != 0).collect()
}

#[test]
fn each_format_keeps_the_states_and_the_table() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..80 {
        let (naive, cells) = random_case(&mut rng);
        let pattern = start(&Engine::new(), &cells, &naive);
        let pattern = pattern.with_generation(rng.u8(..2) * 6).unwrap();
        let expected = naive.advance(&cells, 2);
        for format in [Format::Rle, Format::Macrocell, Format::MCell] {
            if format == Format::MCell && pattern.write(std::io::sink(), format).is_err() {
                assert!(
                    pattern.rule().grid().is_some() || naive.text().ends_with('L'),
                    "{naive:?}"
                );
                continue;
            }
            let written = text(&pattern, format);
            let back = Loader::new().parse(&written);
            let back = back.unwrap_or_else(|error| panic!("{error}: {written}"));
            assert_eq!(back.warnings, [""; 0], "{written}");
            assert_eq!(back.pattern.rule(), pattern.rule(), "{written}");
            assert_eq!(back.pattern.generation(), pattern.generation());
            assert!(states_of(&back.pattern) == cells, "{written}");
            assert!(states_of(&back.pattern.advance(2).unwrap()) == expected);
        }
        let loader = Loader::new().rule(pattern.rule().clone());
        let back = loader.parse(text(&pattern, Format::Csv)).unwrap().pattern;
        assert!(states_of(&back) == cells, "{naive:?}");
    }
}

#[test]
fn states_are_read_as_other_programs_write_them() {
    for (source, states) in [
        (
            "x = 6, y = 1, rule = /2/256\nobB2pAyO!",
            &[1, 0, 2, 25, 25, 255][..],
        ),
        (
            "#CXRLE Pos=0,0\nx = 3, y = 1, rule = LifeHistory\nABF!",
            &[1, 2, 6],
        ),
        ("[M2]\n#R /2/9\n1 0 0 0 0\n", &[]),
        (
            "#MCell 4.20\n#GAME Generations\n#RULE 345/2/40\n#L A.2CaA\n",
            &[1, 0, 3, 3, 25],
        ),
        (
            "#MCell 4.20\n#GOLLY WireWorld\n#GAME Rules table\n#RULE 1,0,0\n#L BAC\n",
            &[2, 1, 3],
        ),
    ] {
        assert_eq!(states_of(&parse(source)), row(states), "{source}");
    }
    let loader = Loader::new().rule_named("WireWorld");
    for source in [
        "x,y,state\n0,0,2\n1,0,1\n3,0,3\n",
        "My wire\n\nState;X;Y\r\n2;0;0\r\n;;\r\n1;1;0\r\n0;2;0\r\n3;3;0\r\n",
        "x\ty\tstate\n0\t0\t2\n1\t0\t1\n3\t0\t3\n",
        "2,1,0,3\n0,0,0,0\n",
        "BA.C!",
    ] {
        let found = loader.parse(source).unwrap().pattern;
        assert_eq!(states_of(&found), row(&[2, 1, 0, 3]), "{source}");
    }
    assert_eq!(
        text(&parse("x = 2, y = 1, rule = WireWorld\nBC!"), Format::Csv),
        "x,y,state\n0,0,2\n1,0,3\n"
    );
}

#[test]
fn a_state_beyond_the_rule_is_refused_at_its_line() {
    for (source, line) in [
        ("x = 1, y = 2, rule = WireWorld\nA$\nD!", 3),
        ("x = 1, y = 1, rule = LifeHistory\nG!", 2),
        ("[M2]\n#R WireWorld\n1 0 4 0 0\n", 3),
        ("#MCell 4.20\n#GOLLY WireWorld\n#L A\n#L D\n", 4),
        ("x,y,state\n0,0,1\n0,1,4\n", 3),
    ] {
        let error = source.parse::<Pattern>().unwrap_err();
        assert_eq!(
            (error.kind(), error.line()),
            (ErrorKind::InvalidInput, Some(line)),
            "{error}"
        );
        assert!(error.to_string().contains("state"), "{error}");
    }
}

#[test]
fn a_format_of_two_states_refuses_more_and_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.cells", "a.lif"] {
        let path = folder.path().join(name);
        fs::write(&path, "old").unwrap();
        let error = parse(RING).save(&path).unwrap_err();
        assert!(error.to_string().contains("select"), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    }
}

#[test]
fn a_run_in_pieces_matches_the_naive_simulator() {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), Rng::with_seed(2));
    for case in 0..25 {
        let (naive, cells) = random_case(&mut rng);
        let path = folder.path().join(format!("{case}.mc"));
        let first = start(&Engine::new(), &cells, &naive);
        for (from, to) in [(0, 3), (3, 8)] {
            let run = Checkpoint::open(&path, &first).unwrap();
            assert_eq!(run.pattern().generation(), u64::into(from));
            let end = run.every(Duration::ZERO).advance_to(to).unwrap();
            assert!(states_of(&end) == naive.advance(&cells, to), "{naive:?}");
            assert_eq!(Pattern::load(&path).unwrap(), end, "{naive:?}");
        }
    }
}

#[test]
fn a_checkpoint_of_version_2_resumes_under_its_own_table_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.mc");
    fs::copy(in_repository("tests/fixtures/states/checkpoint.mc"), &path).unwrap();
    let under = |table: &str| {
        parse(&format!(
            "x = 3, y = 1, rule = Drift\nA.B!\n@RULE Drift\n@TABLE\n{table}"
        ))
    };

    let error = Checkpoint::open(&path, &under(&DRIFT.replace("1,a,b,2", ""))).unwrap_err();
    assert!(error.to_string().contains("another table"), "{error}");

    let mut run = Checkpoint::open(&path, &under(DRIFT)).unwrap();
    assert_eq!(run.saved_generation(), Some(1000_u32.into()));
    let expected = [((1999, 0), 2), ((2002, 0), 2)].into();
    assert_eq!(states_of(&run.advance_to(2000).unwrap()), expected);
}
