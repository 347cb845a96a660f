//! Round trips through every written format, and how files are replaced.

use std::fs;
use std::io::{self, Write};

use fastrand::Rng;
use hashlife::format::check_writable;
use hashlife::pattern::Notes;
use hashlife::{Engine, ErrorKind, Format, Pattern};

use crate::common::{BLOCK, Cells, InEngine, NaiveRule, cells_of, glider, random_cells, text};

const FORMATS: [Format; 5] = [
    Format::Rle,
    Format::Macrocell,
    Format::Life106,
    Format::Cells,
    Format::Csv,
];

fn pattern(cells: &Cells) -> Pattern {
    Pattern::from_cells(cells.iter().copied()).unwrap()
}

/// A full square of 2^(2 × level) cells.
fn full_square(level: u32) -> Pattern {
    let nodes: String = (4..=level)
        .map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3))
        .collect();
    format!("[M2]\n{}\n{nodes}", "********$".repeat(8))
        .parse()
        .unwrap()
}

#[test]
fn random_patterns_come_back_from_every_format() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..150 {
        let reach = 1 << rng.u32(..50);
        let (x, y) = (rng.i64(-reach..reach), rng.i64(-reach..reach));
        let (width, height, density) = (
            rng.i64(1..100),
            rng.i64(1..70),
            [0.0, 0.02, 0.5, 0.98][rng.usize(..4)],
        );
        let cells = random_cells(&mut rng, x, y, width, height, density);
        let rule = NaiveRule::random_any(&mut rng).text.parse().unwrap();
        let original = pattern(&cells)
            .with_rule(rule)
            .unwrap()
            .with_generation(rng.u64(..3) * rng.u64(..1 << 60))
            .unwrap();
        for format in FORMATS {
            let written = text(&original, format);
            let copy: Pattern = written
                .parse()
                .unwrap_or_else(|error| panic!("{error}\n{written}"));
            assert_eq!(cells_of(&copy), cells, "{written}");
            if format != Format::Csv {
                assert_eq!(
                    (copy.rule(), copy.generation()),
                    (original.rule(), original.generation())
                );
            }
        }
        let rle = text(&original, Format::Rle);
        assert!(
            rle.lines()
                .filter(|line| !line.starts_with(['#', 'x']))
                .all(|line| line.len() <= 70)
        );
    }
}

#[test]
fn the_text_of_each_format() {
    let pattern: Pattern = "#N Glider\n#CXRLE Pos=-1,1 Gen=4\nx = 3, y = 3\nbo$2bo$3o!"
        .parse()
        .unwrap();
    let expected = [
        "#CXRLE Pos=-1,1 Gen=4\n#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
        "[M2] (hashlife)\n#R B3/S23\n#G 4\n#N Glider\n\
         $$.......*$\n4 0 1 0 0\n5 0 2 0 0\n*$.*$**$\n4 4 0 0 0\n5 5 0 0 0\n6 0 0 3 6\n",
        "#Life 1.06\n#D Name: Glider\n#D Generation: 4\n0 1\n1 2\n-1 3\n0 3\n1 3\n",
        "!Name: Glider\n!Generation: 4\n!Position: -1,1\n.O.\n..O\nOOO\n",
        "x,y\n0,1\n1,2\n-1,3\n0,3\n1,3\n",
    ];
    assert_eq!(FORMATS.map(|format| text(&pattern, format)), expected);
}

#[test]
fn far_apart_cells_and_bounded_grids_keep_their_place() {
    let far = format!("1{}", "0".repeat(300));
    for source in [
        "#CXRLE Pos=-5000000001,7\nx = 3, y = 3\nbo$2bo$3o!".to_string(),
        "x,y\n9223372036854775806,0\n9223372036854775807,0\n\
         9223372036854775808,0\n-9223372036854775808,1"
            .into(),
        format!("x,y\n-{far},3\n{far},3\n0,{far}\n1,{far}"),
    ] {
        let original: Pattern = source.parse().unwrap();
        for format in [Format::Rle, Format::Macrocell, Format::Life106, Format::Csv] {
            assert_eq!(
                text(&original, format).parse::<Pattern>().unwrap(),
                original,
                "{format}"
            );
        }
    }
    let bounded = glider().with_rule("B3/S23:P9,8".parse().unwrap()).unwrap();
    for &format in &FORMATS[..4] {
        assert_eq!(
            text(&bounded, format).parse::<Pattern>().unwrap(),
            bounded,
            "{format}"
        );
    }
}

#[test]
fn notes_stay_notes_whatever_they_contain() {
    let tricky = [
        "x = 1, y = 1, rule = B2/S",
        "XRLE Pos=5,5",
        "#R B2/S",
        "Name: other",
        "Rule: B2/S",
        "",
        "  3o!",
        "[M2]",
        "OO.",
        "é 🙂",
    ];
    let mut notes = Notes::default();
    notes.name = Some(BLOCK.into());
    notes.author = Some("Author: 4 1 0 0 0".into());
    notes.comments = tricky.map(String::from).to_vec();
    let mut broken = notes.clone();
    broken.name = Some("one\n3o!".into());
    broken.comments = vec!["a\r5 5\r\nOOO\0\x1b[2J\u{9b}2J".into(), "o".repeat(30_000)];
    for &format in &FORMATS[..4] {
        let copy: Pattern = text(&glider().with_notes(notes.clone()), format)
            .parse()
            .unwrap();
        assert_eq!((&copy, copy.notes()), (&glider(), &notes), "{format}");

        let written = text(&glider().with_notes(broken.clone()), format);
        assert!(written.lines().all(|line| line.len() < 10_000));
        assert!(!written.contains(|c: char| c.is_control() && c != '\n'));
        let copy: Pattern = written.parse().unwrap();
        assert_eq!(copy, glider(), "{format}");
        assert_eq!(
            copy.notes().comments.concat(),
            format!("3o!a5 5OOO  [2J 2J{}", broken.comments[1])
        );
    }
}

#[test]
fn saved_bytes_depend_only_on_the_pattern() {
    let folder = tempfile::tempdir().unwrap();
    let soup = pattern(&random_cells(
        &mut Rng::with_seed(2),
        -50,
        -50,
        100,
        100,
        0.4,
    ));
    let direct = soup.advance(100).unwrap();
    let engine = Engine::builder().memory_limit(4 << 20).build();
    let mut stepwise = engine.parse(&text(&soup, Format::Rle)).unwrap();
    for _ in 0..20 {
        stepwise = stepwise.advance(5).unwrap();
    }
    for name in ["a.mc", "a.MC.GZ", "a.rle.gz"] {
        let path = folder.path().join(name);
        let saved = [&direct, &stepwise].map(|pattern| {
            pattern.save(&path).unwrap();
            fs::read(&path).unwrap()
        });
        assert_eq!(saved[0], saved[1]);
        // A gzip header, with no name and no time in it.
        assert_eq!(
            saved[0].starts_with(&[0x1f, 0x8b, 8, 0, 0, 0, 0, 0]),
            name != "a.mc"
        );
        assert_eq!(Pattern::load(&path).unwrap(), direct);
    }
}

#[test]
fn astronomical_output_is_refused_and_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let sparse: Pattern = "o999999$999999bo!".parse().unwrap();
    for (pattern, name) in [
        (full_square(25), "a.rle"),
        (full_square(25), "a.csv.gz"),
        (sparse, "a.cells"),
    ] {
        let path = folder.path().join(name);
        fs::write(&path, "old").unwrap();
        let error = pattern.save(&path).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
        assert!(error.to_string().contains("macrocell"), "{error}");
        assert_eq!(fs::read(&path).unwrap(), b"old");
    }
    assert_eq!(
        fs::read_dir(&folder).unwrap().count(),
        3,
        "a temporary file is left"
    );
}

#[test]
fn bad_paths_are_found_up_front() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("folder.rle")).unwrap();
    for name in ["missing/a.rle", "folder.rle", "new.rle/"] {
        let path = folder.path().join(name);
        for error in [
            check_writable(&path).unwrap_err(),
            glider().save(&path).unwrap_err(),
        ] {
            assert_eq!(error.kind(), ErrorKind::Io);
            assert!(error.to_string().contains(name), "{error}");
        }
    }
    for name in ["a.docx", "a", "a.gz"] {
        assert_eq!(
            glider().save(folder.path().join(name)).unwrap_err().kind(),
            ErrorKind::InvalidInput
        );
    }
    check_writable(folder.path().join("a.rle")).unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_full_disk_is_an_error() {
    struct Disk(usize);
    impl Write for Disk {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 = self
                .0
                .checked_sub(bytes.len())
                .ok_or(io::ErrorKind::StorageFull)?;
            Ok(bytes.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    for (format, room) in FORMATS.into_iter().zip([10, 10, 200_000, 200_000, 200_000]) {
        let error = full_square(10).write(Disk(room), format).unwrap_err();
        assert_eq!(error.io_error().unwrap().kind(), io::ErrorKind::StorageFull);
    }
}

#[cfg(unix)]
#[test]
fn saving_keeps_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [link, file, plain] =
        ["link.rle", "file.rle", "plain"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    symlink("file.rle", &link).unwrap();
    fs::write(&plain, "").unwrap();
    full_square(4).save(&link).unwrap();
    assert_eq!(mode(&file), mode(&plain));

    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    glider().save(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(mode(&file), 0o640);
    assert_eq!(Pattern::load(&file).unwrap(), glider());
}

#[cfg(target_os = "linux")]
#[test]
fn open_descriptors_are_written_directly() {
    use std::os::fd::AsRawFd;

    let (reader, writer) = io::pipe().unwrap();
    glider()
        .save_as(format!("/dev/fd/{}", writer.as_raw_fd()), Format::Rle)
        .unwrap();
    drop(writer);
    assert_eq!(
        io::read_to_string(reader).unwrap(),
        text(&glider(), Format::Rle)
    );

    let mut redirected = tempfile::NamedTempFile::new().unwrap();
    redirected.write_all(b"before\n").unwrap();
    glider()
        .save_as(format!("/dev/fd/{}", redirected.as_raw_fd()), Format::Csv)
        .unwrap();
    assert!(
        fs::read_to_string(redirected.path())
            .unwrap()
            .starts_with("before\nx,y\n")
    );
}
