//! Each format as people write it.

use hashlife::{BigInt, Loader};

use super::{CLEAN, cells, gzip, load};
use crate::common::{Cells, cells_of, glider_at};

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
        let variants: [Vec<u8>; 18] = [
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
fn latin_1_keeps_its_dots_and_no_break_spaces() {
    for stored in [
        &b"!Name: Caf\xe9\n\xb7O\xb7\n\xb7\xb7O\nOOO"[..],
        b"\xa0O\n\xa0\xa0O\nOOO",
        b"\xb7;x;\xb7\n\xb7;\xb7;x\nx;x;x",
        b"x\xa0=\xa03,\xa0y\xa0=\xa03\nbo$\xa02bo$3o!",
    ] {
        assert_eq!(cells(stored), glider_at(0, 0), "{}", stored.escape_ascii());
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
        "bo$2bo$3o! moves in x and y",
        "x,y,cost$\n1,0,\n2,1,\n0,2,\n1,2,\n2,2,",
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
    let pattern = load(
        b"#N Gun\n#O Ren\xe9\n#C one\n#CXRLE Pos=-7,12 Gen=1000000000000000000000\n\
        x = 3, y = 3\nbo$2bo$3o!two",
    )
    .pattern;
    assert_eq!(cells_of(&pattern), glider_at(-7, 12));
    assert_eq!(pattern.generation().to_string(), "1000000000000000000000");
    let notes = pattern.notes();
    assert_eq!(
        (notes.name.as_deref(), notes.author.as_deref()),
        (Some("Gun"), Some("Ren\u{fffd}"))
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
fn bounded_grids_centre_the_cells_that_have_no_place_on_them() {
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
    assert_eq!(
        cells("#CXRLE Pos=1,0\nx = 3, y = 3, rule = B3/S23:P5,5\nbo$2bo$3o!"),
        glider_at(-1, -1)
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
fn dblife_cursor_moves_are_an_empty_row() {
    for moves in ["! c\n5k10h@!", "2k@!", "! c\n3b@"] {
        assert_eq!(cells(format!("{moves}\n.O\n2.O\n3O")), glider_at(0, 1));
        assert_eq!(cells(format!("{moves}\n.O\n..O\nOOO")), glider_at(0, 1));
    }
}
