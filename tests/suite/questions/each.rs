//! Many patterns in one file.

use std::io::{self, Read, Write};
use std::sync::mpsc;

use fastrand::Rng;
use hashlife::analysis::{Answer, Identity};
use hashlife::{Budget, Engine, ErrorKind, Format, Inquiry, Loader, Pattern};

use super::named;
use crate::common::{InEngine, engine, random_cells, text};

fn answers(loader: &Loader, text: impl AsRef<[u8]>) -> Vec<Answer<Identity>> {
    let mut answers = Vec::new();
    let keep = |answer| {
        answers.push(answer);
        Ok(())
    };
    hasty()
        .identify_each(loader.read_each(text.as_ref()), keep)
        .unwrap();
    answers
}

fn hasty() -> Inquiry {
    Inquiry::new().budget(Budget::generations(50))
}

/// For each answer its line, and its apgcode or else the line of its error.
fn outline(text: impl AsRef<[u8]>) -> String {
    let describe = |answer: Answer<Identity>| match answer.result {
        Ok(found) => format!("{}:{}", answer.line, found.apgcode.unwrap_or("?".into())),
        Err(error) => format!("{}:error@{}", answer.line, error.line().unwrap()),
    };
    Vec::from_iter(answers(&Loader::new(), text).into_iter().map(describe)).join(" ")
}

#[test]
fn files_joined_in_any_order_give_the_answers_of_each() {
    let mut rng = Rng::with_seed(1);
    let (mut file, mut expected) = (String::new(), Vec::new());
    for number in 0..300 {
        let side = rng.choice([3, 5, 40]).unwrap();
        let cells = random_cells(&mut rng, -2, 7, side, side, 0.6);
        let mut notes = hashlife::pattern::Notes::default();
        notes.name = Some(format!("result {number}"));
        let pattern = Pattern::from_cells(cells)
            .unwrap()
            .with_notes(notes)
            .with_generation(rng.u32(..3))
            .unwrap();
        let format = rng.choice([
            Format::Rle,
            Format::Rle,
            Format::Macrocell,
            Format::Cells,
            Format::Life106,
            Format::MCell,
        ]);
        let own = text(&pattern, format.unwrap());
        let alone: Pattern = own.parse().unwrap();
        expected.push((
            alone.notes().name.clone(),
            hasty().identify(&alone).unwrap(),
        ));
        file += &(own + &"\n".repeat(rng.usize(..3)));
    }
    for (threads, ending) in [(1, "\n"), (4, "\r\n")] {
        let loader = Loader::new().engine(&engine(1 << 30, threads));
        let found = answers(&loader, file.replace('\n', ending));
        assert_eq!(found.len(), expected.len());
        for (answer, expected) in found.into_iter().zip(&expected) {
            assert_eq!(
                &(answer.name, answer.result.unwrap()),
                expected,
                "line {}",
                answer.line
            );
        }
    }
}

#[test]
fn patterns_end_where_people_expect() {
    for (text, expected) in [
        ("", ""),
        ("# only a comment\n\n", ""),
        (
            "3o!\n\n 2o$2o! a remark\nXQ4_153\nPulsar?\n",
            "1:xp2_7 3:xs4_33 4:xq4_153 5:error@5",
        ),
        (
            "block\nsoup:C1/k_1\n[(0, 0), (1, 0), (2, 0)]\n!\n3o!",
            "1:xs4_33 2:? 3:xp2_7 4:xs0_0 5:xp2_7",
        ),
        ("bo$\n2bo$\n3o!\n3o!", "1:xq4_153 4:xp2_7"),
        ("OO\nOO\n\n.O.\n..O\nOOO\n3o!", "1:xs4_33 4:xq4_153 7:xp2_7"),
        (
            "!Name: two\nOO\nOO\n\n\nOO\nOO\n!Name: one\nOOO",
            "2:xs8_33w33 9:xp2_7",
        ),
        (
            "x,y\n0,0\n1,0\n2,0\n\n(0, 0)\n(0, 1)\n(0, 2)",
            "1:xp2_7 6:xp2_7",
        ),
        ("x,y,note\n0,0,\n1,0,WOW!\n2,0,", "1:xp2_7"),
        // The log of a search program.
        (
            "Searching!\nDepth 5\nx = 3, y = 1\n3o!\nDepth 9\nx = 2, y = 2\n\n2o$\n2o!\nDone.",
            "3:xp2_7 6:xs4_33",
        ),
        ("Depth 5\nx = 3, y = 1\n3o!\nDone.", "2:xp2_7"),
    ] {
        assert_eq!(outline(text), expected, "{text}");
    }
}

#[test]
fn files_that_lack_their_last_line_break_are_told_apart() {
    let seeds = "x = 1, y = 1, rule = B2/S\no!";
    for (text, expected) in [
        ("3o!x = 2, y = 2, rule = B3/S\n2o$2o!", "1:xp2_7 1:xs0_0"),
        (
            "3o!#N Dying\nx = 2, y = 2, rule = B3/S\n2o$2o!",
            "1:xp2_7 2:xs0_0",
        ),
        (
            "3o! a remarkx = 2, y = 2, rule = B3/S\n2o$2o!",
            "1:xp2_7 1:xs0_0",
        ),
        (
            "3o!\n#C a remarkx = 2, y = 2, rule = B3/S\n2o$2o!",
            "1:xp2_7 2:xs0_0",
        ),
        (
            "3o!2o$2o! bo$2bo$3o! xp2_7",
            "1:xp2_7 1:xs4_33 1:xq4_153 1:xp2_7",
        ),
        (
            "3o!block\n3o!!Name: block\nOO\nOO",
            "1:xp2_7 1:xs4_33 2:xp2_7 3:xs4_33",
        ),
        (
            "3o!!\n3o! Well done! 12 of 30\n3o! # a note",
            "1:xp2_7 2:xp2_7 3:xp2_7",
        ),
        (
            &format!("{seeds}\nFound 2o$2o! at depth 9\n{seeds}"),
            "1:xs0_0 3:error@3 4:xs0_0",
        ),
        (
            &format!("{seeds} or else xs4_33\n{seeds}"),
            "1:xs0_0 2:error@2 3:xs0_0",
        ),
    ] {
        assert_eq!(outline(text), expected, "{text}");
    }
    let named = answers(&Loader::new(), "3o! blinker");
    assert!(named.len() == 1 && named[0].warnings[0].contains("remark"));
}

#[test]
fn a_bad_pattern_takes_no_other_with_it() {
    for (text, expected) in [
        ("3o!\nbo$2bo$3%!\n3o!", "1:xp2_7 2:error@2 3:xp2_7"),
        (
            "3o!\nno pattern at all\nxs4_3\n3o!\ngldier",
            "1:xp2_7 2:error@2 3:error@3 4:xp2_7 5:error@5",
        ),
        ("bo$2bo$3o\n3o!", "1:error@1 2:xp2_7"),
        ("x,y\n0,0\n#REF!\n\n3o!", "1:error@3 5:xp2_7"),
        ("x,y\n0,0\n#N/A,0\n\n3o!", "1:error@3 5:xp2_7"),
        (
            "x = 3, y = 3\nbo$2bo$\n#N next\nx = 3, y = 1\n3o!",
            "1:error@2 4:xp2_7",
        ),
        (
            "#C one\nx = 3, y = 1\n\n3%!\nx = 3, y = 1, rule = B9\n3o!\n3o!",
            "2:error@4 5:error@5 7:xp2_7",
        ),
        (
            "x = 3, y = 1\n3o!\nxs4_3\nnonsense here\n3o!",
            "1:xp2_7 3:error@3 4:error@4 5:xp2_7",
        ),
    ] {
        assert_eq!(outline(text), expected, "{text}");
    }
    let long = format!("{}!\n3o!", ("b".repeat(1 << 20) + "$\n").repeat(17));
    let found = answers(&Loader::new(), long);
    assert_eq!(
        found[0].result.as_ref().unwrap_err().kind(),
        ErrorKind::Limit
    );
    assert!(found.len() == 2 && found[1].result.is_ok());
}

#[test]
fn each_pattern_may_bring_its_table() {
    let table = |name: &str, to: u8| {
        format!(
            "x = 1, y = 1, rule = {name}\nA!\n\n@RULE {name}\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n# decay\n1,0,0,{to}\n"
        )
    };
    let file = format!("{}#CXRLE Gen=7\n{}", table("Ripen", 2), table("Rot", 0));
    let found = answers(&Loader::new(), file)
        .into_iter()
        .map(|answer| answer.result.unwrap());
    let found = found.map(|identity| format!("{} at {}", identity.kind, identity.onset.unwrap()));
    assert_eq!(Vec::from_iter(found), ["still-life at 1", "empty at 8"]);
}

#[test]
fn gzip_and_utf16_are_read() {
    let text = "3o!\r\nblock\r\n";
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    packed.write_all(text.as_bytes()).unwrap();
    let wide = Vec::from_iter(
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes),
    );
    for stored in [packed.finish().unwrap(), wide] {
        assert_eq!(outline(stored), "1:xp2_7 2:xs4_33");
    }
}

/// Writes a pattern only when the last has been answered.
struct Dialogue(mpsc::Receiver<&'static str>);

impl Read for Dialogue {
    fn read(&mut self, mut buffer: &mut [u8]) -> io::Result<usize> {
        buffer.write(self.0.recv().unwrap().as_bytes())
    }
}

#[test]
fn an_answer_waits_for_no_later_pattern() {
    let (say, heard) = mpsc::channel();
    let mut script = ["x = 2, y = 2, rule = B3/S23\n2o$2o!\n", "glider\n", ""].into_iter();
    say.send("3o!\n").unwrap();
    let batch = Loader::new()
        .engine(&Engine::new())
        .read_each(Dialogue(heard));
    let next = |_| {
        say.send(script.next().unwrap()).unwrap();
        Ok(())
    };
    hasty().identify_each(batch, next).unwrap();
    assert_eq!(script.next(), None);
}

#[test]
fn a_failed_report_ends_an_endless_stream() {
    struct Endless;
    impl Read for Endless {
        fn read(&mut self, mut buffer: &mut [u8]) -> io::Result<usize> {
            buffer.write(b"3o!\n")
        }
    }
    let outcome = hasty().identify_each(Loader::new().read_each(Endless), |_| {
        Err(io::Error::other("full").into())
    });
    assert_eq!(outcome.unwrap_err().to_string(), "full");
}

#[test]
fn a_census_of_each_is_that_of_the_pattern() {
    let (inquiry, mut names) = (
        Inquiry::new().parts(true),
        ["acorn", "diehard", "pulsar"].into_iter(),
    );
    let batch = Loader::new().read_each("acorn\ndiehard\npulsar".as_bytes());
    let check = |answer: Answer<_>| {
        assert_eq!(
            answer.result?,
            inquiry.census(&named(names.next().unwrap()))?
        );
        Ok(())
    };
    inquiry.census_each(batch, check).unwrap();
    assert_eq!(names.next(), None);
}

#[test]
fn a_pattern_that_needs_more_than_a_share_of_the_memory_gets_it_all() {
    let row = "2o2b".repeat(280);
    let blocks = format!("{row}${row}3$").repeat(280) + "!\n";
    let file = format!("3o!\n{blocks}acorn\n{blocks}{blocks}glider\n");
    let half = engine(32 << 20, 1).parse(&blocks).unwrap().census();
    assert_eq!(half.unwrap_err().kind(), ErrorKind::OutOfMemory);
    let censuses = |threads, wanted: usize| {
        let (loader, mut found) = (Loader::new().engine(&engine(64 << 20, threads)), Vec::new());
        let batch = loader.read_each(file.as_bytes());
        let outcome = Inquiry::new().parts(true).census_each(batch, |answer| {
            found.push(answer.result?);
            match found.len() == wanted {
                true => Err(io::Error::other("enough").into()),
                false => Ok(()),
            }
        });
        (found, outcome.is_ok())
    };
    let (alone, is_whole) = censuses(1, 0);
    assert!(is_whole && alone[4].objects["xs4_33"] == 280 * 280);
    assert!(censuses(2, 0) == (alone.clone(), true));
    // Those that wait for their turn end too.
    assert!(censuses(2, 2) == (alone[..2].into(), false));
}
