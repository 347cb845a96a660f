//! Input that is broken, ambiguous or near a limit.

use hashlife::{BigUint, Engine, ErrorKind, Loader, Pattern};

use super::{CLEAN, assert_refused, cells, gzip, load};
use crate::common::{Cells, InEngine, cells_of, glider_at};

#[test]
fn lines_that_may_be_rows_are_not_joined() {
    for (text, line) in [
        (".O\n2.O\n3O", 2),
        ("#C c\n.O\n2.O\n3O\n! c", 3),
        ("bo\n2bo\n3o", 2),
        (".O.\n..O\nOOO!", 2),
        (".o.\n..o\nooo\nbob!", 2),
        (".O.\n..O\nOOO\nbo$2bo$3o!", 2),
        ("x = 3, y = 3\n.O.\n..O\nOOO", 3),
        ("x = 3, y = 3\nbo\n2bo\n3o!", 3),
        ("*$.*\n..*", 2),
    ] {
        assert_refused(text, ErrorKind::InvalidInput, Some(line), "could be a row");
    }
    let row = Cells::from([(0, 0), (2, 0), (3, 0)]);
    for text in [
        "ob\no\no!",
        "x = 4, y = 1\nob\n2o",
        "x = 9, y = 9\nob\n2o!",
        "A.\n2A!",
    ] {
        assert_eq!(cells(text), row, "{text}");
    }
}

#[test]
fn a_note_past_the_limit_is_dropped_and_nothing_else() {
    let engine = Engine::builder().memory_limit(1 << 20).build();
    let (fits, too_long) = ("n".repeat(3 << 20), "n".repeat(17 << 20));
    for [name, author, cells] in [
        ["!Name: ", "!Author: ", ".O\n..O\nOOO"],
        ["#N ", "#O ", "[M2]\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2"],
    ] {
        for ending in ["\n", "\r\n"] {
            let text = format!("{name}{too_long}{ending}{author}{fits}{ending}{cells}");
            let loaded = Loader::new().engine(&engine).parse(text).unwrap();
            let notes = loaded.pattern.notes();
            assert_eq!(cells_of(&loaded.pattern), glider_at(0, 0));
            assert!(notes.name.is_none() && notes.author.as_ref() == Some(&fits));
            assert_eq!(
                loaded.warnings,
                ["names and comments beyond 4 MiB are dropped"]
            );
        }
    }
    let long_row = engine.parse(&".".repeat(15 << 20)).unwrap_err();
    assert_eq!(long_row.kind(), ErrorKind::OutOfMemory);
}

#[test]
fn the_limit_on_notes_counts_the_text_that_is_kept() {
    let comments = |length: usize| {
        let stored = [&b"#C "[..], &vec![0xe9; length], b"\nxp2_7"].concat();
        load(stored).pattern.notes().comments.len()
    };
    assert_eq!([comments(1 << 20), comments(3 << 19)], [1, 0]);
}

#[test]
fn what_may_be_incomplete_is_warned_of() {
    for (text, warning) in [
        ("x = 3, y = 3\nbo$2bo$3o", "no closing `!`"),
        (
            "x = 1, y = 1\no!\nx = 2, y = 1\n2o!",
            "more than one pattern",
        ),
        ("My glider\n.O\n..O\nOOO", "title"),
        ("x,y,generation\n1,2,3", "`generation` is ignored"),
    ] {
        assert!(load(text).warnings.concat().contains(warning), "{text}");
    }
    assert!(CLEAN.iter().all(|text| load(text).warnings.is_empty()));
}

#[test]
fn broken_and_ambiguous_input_names_the_cause_and_the_line() {
    for (text, line, cause) in [
        ("", None, "empty"),
        ("#C only a comment\n", None, "empty"),
        ("\nDear reader,\nno cells here", Some(2), "not a pattern"),
        ("<!DOCTYPE html>\n<p>", Some(1), "web page"),
        ("x = 3, y = 3\n", None, "cut short"),
        ("x = three, y = 3\no!", Some(1), "`three`"),
        (
            "x = 3, y = 3, rule = NoSuchRule\n3C!",
            Some(1),
            "NoSuchRule",
        ),
        ("#C\nx = 3, y = 3, rule = 345/2/1\n3A!", Some(2), "345/2/1"),
        ("x = 3, y = 3\n.A$\n2.B$\n3A!", Some(3), "state 2"),
        ("x = 3, y = 3\nApA!", Some(2), "state 25"),
        ("x = 3, y = 3\nbo$\n2bk!", Some(3), "'k'"),
        ("x = 3, y = 3\nb0o!", Some(2), "count is 0"),
        ("x = 1, y = 1\no3", Some(2), "cut short"),
        ("x = 3, y =", None, "cut short"),
        ("[M3]\n*$", Some(1), "version `[M3]`"),
        ("! c\n2.O\n3O2", Some(3), "no cell after"),
        ("! c\n.O\n.0.", Some(3), "'0'"),
        ("! c\n..\n.11.", Some(3), "'1'"),
        ("! c\n2O\n5k3h@!\n2O", Some(3), "cursor moves"),
        ("x = 3, y = 3\nbo$\nx = 3, y = 3\no!", Some(3), "header"),
        ("#CXRLE Gen=-5\nx = 1, y = 1\no!", Some(1), "negative"),
        ("#CXRLE Pos=5\nx = 1, y = 1\no!", Some(1), "two coordinates"),
        ("[M2]\n*$\n4 1 0 0 2", Some(3), "not yet defined"),
        ("[M2]\n*$\n5 1 0 0 0", Some(3), "level 3 and not 4"),
        ("[M2]\n*$\n4 1 0 0", Some(3), "four children"),
        ("[M2]\n........*$", Some(2), "outside"),
        ("[M2]\n1 0 2 0 0", Some(2), "state 2"),
        (".O.\n.Q.", Some(2), "'Q'"),
        (".Q.\n.O.", Some(1), "'Q'"),
        ("xoo\noxx", None, "either could be dead"),
        ("OO.\nO O", Some(2), "blank"),
        (" O\n..O\nOOO", Some(2), "indented"),
        (".O\n  O\nOOO", Some(3), "indented"),
        (".O\n  O", Some(2), "indented"),
        ("#Life 1.06\n1 2\n3", Some(3), "two coordinates"),
        (
            "#MCell\n#GAME Generations\n#RULE 345/2/999\n#L A",
            Some(3),
            "345/2/999",
        ),
        ("xs5_33", Some(1), "has 4 cells"),
        (
            "yl144_1_16_afb5f3db909e60548f086e22ee3353ac",
            Some(1),
            "no cells",
        ),
        ("0,1\n1,1\n1,0", Some(1), "could be coordinates or a grid"),
        ("0,1,0\n1,2,1", Some(2), "`2`"),
        ("x,y\n1,2\n3,4,5", Some(3), "more columns"),
        ("NaN,9\n1,2", Some(1), "`NaN`"),
        ("x,y\n#N/A,9\n1,2", Some(2), "`#N/A`"),
        ("x,y\n1,2\nx,y\n3,4", Some(3), "`x`"),
        ("x,y\n1.5,2", Some(2), "not a whole number"),
        ("x;y\n1.000;2", Some(2), "thousands"),
        ("x,y\n1.23457E+11,2", Some(2), "rounded"),
    ] {
        assert_refused(text, ErrorKind::InvalidInput, line, cause);
    }
    assert_refused(b"\x89PNG\r\n\x1a\n", ErrorKind::InvalidInput, None, "PNG");
    for unmarked_utf16 in [b"3\0o\0!\0", b"\x003\0o\0!"] {
        assert_refused(unmarked_utf16, ErrorKind::InvalidInput, None, "as UTF-8");
    }
    let packed = gzip(CLEAN[0].as_bytes());
    for length in 2..packed.len() {
        assert_refused(&packed[..length], ErrorKind::InvalidInput, None, "gzip");
    }
}

#[test]
fn a_name_is_never_read_as_cells_and_points_to_named() {
    let loaders = [Loader::new(), Loader::new().rule_named("JvN29")];
    for known in hashlife::format::names() {
        let upper = known.name.to_uppercase();
        let (joined, padded) = (upper.replace('-', ""), format!(" {}\r\n", known.name));
        for text in [known.name, known.title, &upper, &joined, &padded] {
            for loader in &loaders {
                let error = loader.parse(text).expect_err(text);
                assert_eq!(error.kind(), ErrorKind::InvalidInput, "{error}");
                assert!(error.to_string().contains("`Pattern.named`"), "{error}");
            }
        }
    }
    assert_eq!(cells("glider\nbo$2bo$3o!"), glider_at(0, 0));
}

#[test]
fn a_path_points_to_load() {
    for text in [
        "gun.rle",
        "a/Gun.MC.gz\n",
        r"C:\my files\o.cells",
        "xq4_153.rle",
    ] {
        assert_refused(text, ErrorKind::InvalidInput, None, "use `load`");
    }
    assert_refused("#C gun.rle", ErrorKind::InvalidInput, None, "only comments");
    for text in ["gun.docx", "See this:\ngun.rle"] {
        assert_refused(text, ErrorKind::InvalidInput, Some(1), "any known format");
    }
}

#[test]
fn limits_are_refused() {
    let huge = "9".repeat(6000);
    assert_refused(
        "x = 1, y = 1\n100000001o!",
        ErrorKind::Limit,
        Some(2),
        "run count",
    );
    assert_refused(
        format!("x = 1, y = 1\n{huge}bo!"),
        ErrorKind::Limit,
        Some(2),
        "too large",
    );
    assert_refused(
        format!("x,y\n1,{huge}"),
        ErrorKind::Limit,
        Some(2),
        "too large",
    );
    assert_refused("[M2]\n20000 0 0 0 0", ErrorKind::Limit, Some(2), "too deep");
    assert_refused(
        "[M2]\n*$\n4 4294967297 0 0 0",
        ErrorKind::Limit,
        Some(3),
        "too large",
    );
    assert_refused(
        "\n".repeat(11_000_000),
        ErrorKind::Limit,
        None,
        "empty lines",
    );
    let megabyte = gzip(&[b'.'; 1 << 20]);
    assert_refused(
        megabyte.repeat(20),
        ErrorKind::Limit,
        Some(1),
        "line is too long",
    );
    let megabyte = gzip(format!("#C{}\n", "-".repeat(1021)).repeat(1024).as_bytes());
    assert_refused(
        megabyte.repeat(2000),
        ErrorKind::Limit,
        None,
        "gzip data is too large",
    );
}

#[test]
fn the_deepest_tree_is_read_and_written_on_a_small_stack() {
    let nodes: String = (4..=16_000)
        .map(|level| format!("{level} {0} 0 0 {0}\n", level - 3))
        .collect();
    let work = move || {
        let pattern: Pattern = format!("[M2]\n*$\n{nodes}").parse().unwrap();
        assert_eq!(pattern.population(), BigUint::from(1_u8) << 15_997);
        let mut text = Vec::new();
        pattern
            .write(&mut text, hashlife::Format::Macrocell)
            .unwrap();
        assert!(text.ends_with(nodes.as_bytes()));
    };
    std::thread::Builder::new()
        .stack_size(256 << 10)
        .spawn(work)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn reading_respects_the_memory_limit() {
    let engine = Engine::builder().memory_limit(1 << 20).build();
    let mut rng = fastrand::Rng::with_seed(1);
    let scattered: String = (0..200_000)
        .map(|_| format!("{} {}\n", rng.i32(..), rng.i32(..)))
        .collect();
    assert_eq!(
        engine.parse(&scattered).unwrap_err().kind(),
        ErrorKind::OutOfMemory
    );
    assert_eq!(cells_of(&engine.parse(CLEAN[0]).unwrap()), glider_at(0, 0));
}

#[test]
fn damaged_files_never_panic() {
    let mut rng = fastrand::Rng::with_seed(2);
    let loader = Loader::new().engine(&Engine::new());
    for _ in 0..20_000 {
        let mut bytes = CLEAN[rng.usize(..CLEAN.len())].as_bytes().to_vec();
        for _ in 0..rng.usize(1..4) {
            let donor = CLEAN[rng.usize(..CLEAN.len())].as_bytes();
            let (at, byte) = (rng.usize(..bytes.len()), donor[rng.usize(..donor.len())]);
            match rng.u8(..4) {
                0 => bytes[at] = rng.u8(..),
                1 => bytes[at] = byte,
                2 => bytes.insert(at, byte),
                _ => drop(bytes.remove(at)),
            }
        }
        if let Err(error) = loader.parse(&bytes) {
            assert!(!error.to_string().contains(char::is_control), "{error}");
        }
    }
}
