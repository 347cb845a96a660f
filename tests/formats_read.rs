//! Each format as people write it, and the messages for what is broken or ambiguous.

mod common;

use std::io::Write;

use common::{Cells, cells_of};
use flate2::{Compression, write::GzEncoder};
use hashlife::{BigInt, BigUint, Engine, ErrorKind, Loaded, Loader, Pattern};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

/// The glider at (0, 0) in every format, one spelling each.
const CLEAN: [&str; 12] = [
    "#N Glider\n#C déjà vu\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "bo$2bo$\n3o!\n",
    "[M2]\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "!Name: Glider\n.O.\n..O\nOOO\n",
    "! dblife\n.O\n2.O\n3O\n",
    "[M1]\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
    "#Life 1.05\n#N\n#P 0 0\n.*\n..*\n***\n",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..A$\n#L 3A\n",
    "xq4_456\n",
    "0,1,0\n0,0,1\n1,1,1\n",
    "x,y\n1,0\n2,1\n0,2\n1,2\n2,2\n",
];

fn load(content: impl AsRef<[u8]>) -> Loaded {
    let shown = String::from_utf8_lossy(content.as_ref()).into_owned();
    Loader::new()
        .parse(content)
        .unwrap_or_else(|error| panic!("{error} in {shown:?}"))
}

fn cells(content: impl AsRef<[u8]>) -> Cells {
    cells_of(&load(content).pattern)
}

fn glider_at(dx: i64, dy: i64) -> Cells {
    GLIDER.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

fn gzip(content: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(content).unwrap();
    packer.finish().unwrap()
}

#[track_caller]
fn assert_refused(content: impl AsRef<[u8]>, kind: ErrorKind, line: Option<u64>, cause: &str) {
    let error = Loader::new().parse(content).expect_err(cause);
    assert!(error.to_string().contains(cause), "{error}");
    assert!(!error.to_string().contains('\n'), "{error}");
    assert_eq!((error.kind(), error.line()), (kind, line), "{error}");
}

#[test]
fn every_format_survives_every_way_of_saving() {
    for clean in CLEAN {
        assert_eq!(cells(clean), glider_at(0, 0), "{clean}");
        let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(unit).collect::<Vec<u8>>()
        };
        let each_line = |before: &str, after: &str| {
            clean
                .lines()
                .map(|line| format!("{before}{line}{after}\n"))
                .collect::<String>()
        };
        let marked = format!("\u{feff}{clean}");
        let variants: [Vec<u8>; 19] = [
            format!("```text\n{clean}```\n").into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.replace('\n', "\r\r\n").into(),
            clean.trim_end().into(),
            format!("\n \n{clean}\n\n\x1a").into(),
            format!("Here is the ship I found:\n\n{clean}").into(),
            clean.to_uppercase().into(),
            each_line("    ", "  ").into(),
            each_line("\t", "").into(),
            each_line("\u{a0}\u{a0}", "").into(),
            clean.chars().map(|latin1| latin1 as u8).collect(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(clean, u16::to_le_bytes),
            gzip(&utf16(&marked, u16::to_le_bytes)),
            gzip(clean.as_bytes()),
            [gzip(&clean.as_bytes()[..5]), gzip(&clean.as_bytes()[5..])].concat(),
            marked.into(),
        ];
        for variant in variants {
            assert_eq!(
                cells(&variant),
                glider_at(0, 0),
                "{:?}",
                String::from_utf8_lossy(&variant)
            );
        }
    }
}

#[test]
fn other_spellings_of_the_glider() {
    for text in [
        "x=3,y=3\nbo$2bo$3o",
        "y = 1; x = 2; colour = red\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "#P 5 5\nx = 3, y = 3\nbo$\n\n#C between\n2 b o$3\no! Bob took 3 tries!",
        "x = 3, y = 3\n.A$2.A$3A!",
        "bo$2bx$ozo!",
        "x = 3, y = 3\nbo$2bo$3o12!",
        "bo$2bo$3o2\n!",
        "x = , y = \nbo$2bo$3o!",
        "x=3,y=rule=Life\nbo$2bo$3o!",
        "! counts from the first row\n.O2.\n! and a comment\n2.O\n3O\n!",
        "! a title\nbo$2b\no$3o!",
        "! digits\n.1.\n..1\n111",
        "-*-\n--*\n***",
        ".#.\n..#\n###",
        "# a comment\n.x\n..x\nxxx",
        ". O .\n. . O\nO O O",
        " O\n  O\nOOO",
        "□■□\n□□■\n■■■",
        "010\n001\n111",
        "0 1 0\n0  0  1\n1 1 1",
        "\t1\t\n\t\t1\n1\t1\t1",
        ";x;\n;;x\nx;x;x",
        "FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE",
        "0.000e+00 1.000e+00 0.000e+00\n0.0 0.0 1.0\n1.0 1.0 1.0",
        "[[0, 1, 0],\n [0, 0, 1],\n [1, 1, 1]]",
        "[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]",
        "1 0\n2 1\n0 2\n1 2\n2 2\n2 2",
        "1\t0\n2\t1\n0\t2\n1\t2\n2\t2",
        "sep=;\n\"X\";\"Y\"\n\"1\";\"0\"\n2,0;1,0\n;\n0;2\n1;2\n2;2",
        ",y,x,alive\n0,0,1,1\n1,1,2,1\n2,2,0,1\n3,2,1,1\n4,2,2,1\n5,9,9,0",
        "# x y\n1 0\n2 1\n0 2\n1 2\n2 2",
    ] {
        assert_eq!(cells(text), glider_at(0, 0), "{text}");
    }
}

#[test]
fn counts_and_letters_are_never_dropped() {
    assert_eq!(
        cells("2o12$2o!"),
        Cells::from([(0, 0), (1, 0), (0, 12), (1, 12)])
    );
    for text in ["oxo!", "ozo!", "3o", "ooo", "###"] {
        assert_eq!(cells(text), Cells::from([(0, 0), (1, 0), (2, 0)]), "{text}");
    }
    assert_eq!(cells("o1\n1bo!"), Cells::from([(0, 0), (12, 0)]));
    assert_eq!(cells("OO\n\n\nO"), Cells::from([(0, 0), (1, 0), (0, 3)]));
    assert_eq!(cells("xs2_1yz1z"), Cells::from([(0, 0), (40, 0)]));
    let wide = load("o18446744073709551617bo!")
        .pattern
        .bounding_box()
        .unwrap();
    assert_eq!(*wide.width(), (BigInt::from(1) << 64) + 3);
}

#[test]
fn long_lines_are_read_whole() {
    let expected: Cells = (0..50_000).map(|x| (2 * x, 0)).collect();
    for unit in ["ob", "O.", "10"] {
        assert_eq!(cells(unit.repeat(50_000)), expected);
    }
    // These are long enough to come in pieces, some of them cut inside a count.
    let comment = format!("#C {}\n", "o".repeat(3 << 20));
    let expected: Cells = (0..300_000).map(|x| (1235 * x, 0)).collect();
    assert_eq!(
        cells(format!("{comment}{}!", "o1234b".repeat(300_000))),
        expected
    );
}

#[test]
fn rules_generations_and_notes() {
    for text in [
        "X = 3, Y = 3, RULE = b36 / s23,\n3o!",
        "x = 3, y = 3\nrule = HighLife\n3o!",
        "#r 23/36\nx = 3, y = 1\n3o!",
        "#r 2/2\nx = 3, y = 1, rule = B36/S23\n3o!",
        "#Life 1.05\n#R 23/36\n***",
        "!Rule: B36/S23\nOOO",
        "xp2_7/b36s23",
        "x = 3, y = rule = B36/S23\n3o!",
        "x = 3, y = 1, rule = High Life\n3o!",
        "#r High Life\n3o!",
        "!Rule: B36 / S23\nOOO",
    ] {
        assert_eq!(load(text).pattern.rule().to_string(), "B36/S23", "{text}");
    }
    let pattern = load(b"#N Gun\n#O Ren\xe9\n#C one\n#CXRLE Pos=-7,12 Gen=1000000000000000000000\nx = 3, y = 3\nbo$2bo$3o!two").pattern;
    assert_eq!(cells_of(&pattern), glider_at(-7, 12));
    assert_eq!(pattern.generation().to_string(), "1000000000000000000000");
    let notes = pattern.notes();
    assert_eq!(
        (notes.name.as_deref(), notes.author.as_deref()),
        (Some("Gun"), Some("René"))
    );
    assert_eq!(notes.comments, ["one", "two"]);
}

#[test]
fn macrocell_roots_of_every_size_are_placed_as_in_golly() {
    assert_eq!(cells("[M2]\n"), Cells::new());
    assert_eq!(cells("[M2]\n1 1 0 0 1"), Cells::from([(-1, 0), (0, 1)]));
    assert_eq!(
        cells("[M2]\n1 0 1 0 0\n2 1 0 1 0"),
        Cells::from([(-1, -1), (-1, 1)])
    );
    let mut text = "[M2]\n.*$..*$***$\n".to_string();
    for level in 3..40 {
        let corner = -1 << (level - 1);
        assert_eq!(cells(&text), glider_at(corner, corner + 1), "level {level}");
        text += &format!("{} {} 0 0 0\n", level + 1, level - 2);
    }
}

#[test]
fn bounded_grids_centre_the_cells_and_drop_those_outside() {
    assert_eq!(
        cells("x = 3, y = 3, rule = B3/S23:T10,8\nbo$2bo$3o!"),
        glider_at(-1, -1)
    );
    assert_eq!(
        cells("x = 30, y = 3, rule = B3/S23:T10,8\nbo$2bo$3o!"),
        glider_at(-5, -4)
    );
    assert_eq!(
        cells("#MCell\n#RULE 23/3\n#BOARD 21x12\n#WRAP 1\n#L .A$..B$3A"),
        glider_at(-1, -1)
    );
    let cropped = load("#CXRLE Pos=1,0\nx = 4, y = 1, rule = B3/S23:P5,5\n4o!");
    assert_eq!(cells_of(&cropped.pattern), Cells::from([(1, 0), (2, 0)]));
    assert_eq!(
        cropped.warnings,
        ["2 cells outside the grid P5,5 are dropped"]
    );
}

#[test]
fn a_forced_rule_replaces_any_other() {
    let loader = Loader::new().rule("B36/S23:P3,3".parse().unwrap());
    for text in [
        "x = 3, y = 3, rule = Unknown\nbo$2bo$3o!",
        "x = 3, y = 3, rule = LifeHistory\nBA$2.C$3A!",
        ".O\n..O\nOOO",
    ] {
        let pattern = loader.read(text.as_bytes()).unwrap().pattern;
        assert_eq!(pattern.rule().to_string(), "B36/S23:P3,3");
        assert_eq!(cells_of(&pattern), glider_at(-1, -1));
    }
}

#[test]
fn life_history_is_life_where_that_is_exact() {
    let loaded = load("x = 3, y = 3, rule = LifeHistory\nBAD$2BC$AEA!");
    assert_eq!(cells_of(&loaded.pattern), glider_at(0, 0));
    assert_eq!(loaded.pattern.rule().to_string(), "B3/S23");
    assert!(loaded.warnings[0].contains("LifeHistory"));
    assert_eq!(
        cells("[M2]\n#R LifeHistory\n1 3 2 4 5"),
        Cells::from([(-1, 0), (0, 1)])
    );
    assert_refused(
        "x = 2, y = 1, rule = LifeHistory\nAF!",
        ErrorKind::InvalidInput,
        Some(2),
        "state 6",
    );
}

#[test]
fn super_and_investigator_files_with_low_states_are_read_likewise() {
    for (rule, body) in [
        ("LifeSuper", "BAD$2BC$AEA!"),
        ("B3/S23Investigator", ".A$2.A$3A!"),
    ] {
        let loaded = load(format!("x = 3, y = 3, rule = {rule}\n{body}"));
        assert_eq!(loaded.pattern, CLEAN[0].parse().unwrap());
        assert!(loaded.warnings[0].contains(rule));
    }
}

#[test]
fn dblife_cursor_moves_are_an_empty_row() {
    for moves in ["! c\n5k10h@!", "2k@!", "! c\n3b@"] {
        assert_eq!(cells(format!("{moves}\n.O\n2.O\n3O")), glider_at(0, 1));
        assert_eq!(cells(format!("{moves}\n.O\n..O\nOOO")), glider_at(0, 1));
    }
}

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
fn what_may_be_incomplete_is_warned_of() {
    for (text, warning) in [
        ("x = 3, y = 3\nbo$2b", "truncated"),
        ("[M2]\n*$\n**$\n4 2 0 0 0", "truncated"),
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
        ("x = 3, y = 3\n", None, "truncated"),
        ("x = three, y = 3\no!", Some(1), "`three`"),
        ("x = 3, y = 3, rule = WireWorld\n3C!", Some(1), "WireWorld"),
        ("#C\nx = 3, y = 3, rule = 345/2/4\n3A!", Some(2), "345/2/4"),
        ("x = 3, y = 3\n.A$\n2.B$\n3A!", Some(3), "state 2"),
        ("x = 3, y = 3\nApA!", Some(2), "state 25"),
        ("x = 3, y = 3\nbo$\n2bk!", Some(3), "'k'"),
        ("x = 3, y = 3\nb0o!", Some(2), "count is 0"),
        ("x = 3, y = 3\no3", Some(2), "no cell after"),
        ("x = 3, y =", None, "truncated"),
        ("[M3]\n*$", Some(1), "version `[M3]`"),
        ("! c\n2.O\n3O2", Some(3), "no cell after"),
        ("! c\n.O\n.0.", Some(3), "'0'"),
        ("! c\n..\n.11.", Some(3), "'1'"),
        ("! c\n2O\n5k3h@!\n2O", Some(3), "cursor moves"),
        ("x = 1, y = 1, rule = LifeSuper\nF!", Some(2), "state 6"),
        ("x = 1, y = 1, rule = LifeSuper\nI!", Some(2), "state 9"),
        (
            "x = 1, y = 1, rule = LifeInvestigator\nB!",
            Some(2),
            "state 2",
        ),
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
        ("#Life 1.06\n1 2\n3", Some(3), "two coordinates"),
        (
            "#MCell\n#GAME Generations\n#RULE 345/2/4\n#L A",
            Some(3),
            "345/2/4",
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
    let packed = gzip(CLEAN[0].as_bytes());
    for length in 2..packed.len() {
        assert_refused(&packed[..length], ErrorKind::InvalidInput, None, "gzip");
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
