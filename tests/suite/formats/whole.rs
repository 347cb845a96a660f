//! Files that are cut short or hold several patterns, and what a saved file keeps.

use hashlife::{ErrorKind, Format, Loader, Pattern};

use crate::common::{glider, gun, parse, states_of, text};

#[track_caller]
fn assert_cut_short(file: &str) {
    let error = file.parse::<Pattern>().expect_err(file);
    assert!(error.to_string().contains("cut short"), "{error}: {file}");
    assert!(error.kind() == ErrorKind::InvalidInput && error.line().is_some());
}

#[test]
fn rle_that_is_cut_short_is_refused() {
    let file = text(&gun(), Format::Rle);
    let (body, end) = (file.find('\n').unwrap(), file.find('!').unwrap());
    for length in body + 2..end {
        assert_cut_short(&file[..length]);
    }
    assert_cut_short("x = 9, y = 1\n2ob2o");
    for whole in [
        &file[..end],
        &format!("{}$\n", &file[..end]),
        &format!("{}22b", &file[..end]),
    ] {
        assert_eq!(parse(whole), gun());
    }
    for whole in [
        "bo$2bo$3o",
        "x = 0, y = 0\nbo$2bo$3o",
        "x = 9, y = 9\nbo$2bo$3o!",
    ] {
        assert_eq!(parse(whole), glider());
    }
}

#[test]
fn a_macrocell_file_less_its_last_lines_is_refused() {
    let wire = parse("x = 9, y = 2, rule = WireWorld\nBA7C$C!");
    let far = |pattern: Pattern| pattern.translate(1000, 70_000).unwrap();
    for pattern in [glider(), far(glider()), far(gun()), far(wire)] {
        let file = text(&pattern, Format::Macrocell);
        assert_eq!(parse(&file), pattern);
        let lines = Vec::from_iter(file.split_inclusive('\n'));
        for kept in 3..lines.len() {
            assert_cut_short(&lines[..kept].concat());
        }
    }
    assert_cut_short("[M2] (golly 3.3)\n*$\n.*$\n4 1 0 0 0\n");
    let timeline = "[M2]\n#FRAMES 2 0 2^0\n*$\n4 1 0 0 0\n#FRAME 0 2\n4 0 1 0 0\n";
    assert_cut_short(timeline);
    assert_eq!(
        parse(&format!("{timeline}#FRAME 1 3\n")).population(),
        1_u8.into()
    );
}

#[test]
fn a_second_pattern_never_mingles_with_the_first() {
    for format in [
        Format::Macrocell,
        Format::Cells,
        Format::Life106,
        Format::MCell,
    ] {
        let (first, second) = (text(&glider(), format), text(&gun(), format));
        let error = format!("{first}{second}").parse::<Pattern>().unwrap_err();
        assert!(error.to_string().contains("--each"), "{format}: {error}");
    }
    assert_eq!(parse(".O.\n..O\nOOO\n!Name: a label below\n"), glider());
}

#[test]
fn a_pattern_in_the_text_round_an_rle_is_reported_and_kept() {
    for (file, line) in [
        ("bo$2bo$3o!x = 2, y = 2, rule = B2/S\n2o!", Some(1)),
        ("bo$2bo$3o!\n\n2o$2o!", Some(3)),
        ("bo$2bo$3o!\nxs4_33", Some(2)),
        (
            "x = 3, y = 3\nbo$2bo$3o!\nSee also:\nx = 3, y = 1\n3o!",
            Some(4),
        ),
        ("OO\nOO\nx = 3, y = 3\nbo$2bo$3o!", Some(1)),
        (
            "Glider\n******\nx = 3, y = 3\nbo$2bo$3o! Found in 1970!\nBob, too!",
            None,
        ),
        ("bo$2bo$3o!\n#C x = 3, y = 1 is a blinker: 3o!", None),
    ] {
        let loaded = Loader::new().parse(file).unwrap();
        assert_eq!(
            (&loaded.pattern, loaded.another_pattern),
            (&glider(), line),
            "{file}"
        );
        assert_eq!(loaded.warnings.len(), usize::from(line.is_some()));
        assert!(!loaded.pattern.notes().comments.is_empty());
    }
}

#[test]
fn a_row_of_any_states_may_wrap_over_lines() {
    for (file, states) in [
        (
            "x = 0, y = 0, rule = JvN29\n2I\nJ\nK$L!",
            [9, 9, 10, 11, 12],
        ),
        (
            "x = 0, y = 0, rule = JvN29\n2O\nX\nO$X!",
            [15, 15, 24, 15, 24],
        ),
        ("x = 0, y = 0\n2o\no\no$o!", [1; 5]),
    ] {
        let places = [(0, 0), (1, 0), (2, 0), (3, 0), (0, 1)];
        assert_eq!(
            states_of(&parse(file)),
            places.into_iter().zip(states).collect()
        );
    }
}

#[test]
fn a_picture_keeps_its_position() {
    for (x, y) in [(0, 0), (0, 5), (-7, 0), (-10_i128.pow(30), 3)] {
        let moved = glider().translate(x, y).unwrap();
        assert_eq!(parse(&text(&moved, Format::Cells)), moved);
    }
}

#[test]
fn mcell_is_refused_where_golly_would_evolve_it_differently() {
    let start = |rule: &str| {
        Loader::new()
            .rule_named(rule)
            .named("glider")
            .unwrap()
            .pattern
    };
    let grids = ["K10*,10", "C10,10", "S10", "T10+1,10", "T0,10", "P10,0"];
    let by_rule = grids.map(|grid| start(&format!("B3/S23:{grid}")));
    let by_rule = [&by_rule[..], &[start("R2,C0,S1,B1,NL")]].concat();
    assert!((by_rule.iter()).all(|pattern| Format::MCell.check(pattern.rule()).is_err()));
    let by_place = [
        start("B3/S23:P10,10").advance(8),
        start("B03/S23").advance(1),
    ];
    for pattern in by_rule.into_iter().chain(by_place.map(Result::unwrap)) {
        let error = pattern.write(Vec::new(), Format::MCell).unwrap_err();
        assert!(error.to_string().contains("Golly"), "{error}");
    }
    for (rule, generations) in [("B3/S23:P10,10", 0), ("B3/S23:T10,10", 9), ("B03/S23", 2)] {
        let pattern = start(rule).advance(generations).unwrap();
        assert_eq!(parse(&text(&pattern, Format::MCell)), pattern);
    }
}

#[test]
fn uneven_indentation_is_ignored_where_it_cannot_stand_for_cells() {
    for picture in [".O.\n   ..O\n OOO", ".O\n    ..O\n    OOO"] {
        assert_eq!(parse(picture), glider());
    }
}
