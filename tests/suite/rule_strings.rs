//! Rule strings: spellings, truth tables and refusals.

use std::process::Command;

use fastrand::Rng;
use hashlife::{ErrorKind, Rule};

use crate::common::{Cells, NaiveGrid, NaiveRule, cells_of, pattern_of, random_cells};

const LIFE_AS_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

fn assert_same_table(rule: &Rule, naive: &NaiveRule) {
    for bits in 0..512 {
        let rows = [0, 3, 6].map(|row| [0, 1, 2].map(|column| bits >> (row + column) & 1 == 1));
        assert_eq!(
            rule.next_state(rows),
            naive.next_state(rows),
            "{naive:?} on {rows:?}"
        );
    }
}

#[test]
fn every_spelling_of_life_is_life() {
    let spellings = "B3/S23|b3s23|S23/B3|s32b3|B3/23|23/B3|S23/3|3/S23|B33/S32|23/3| B3 / S23 |\
        B3 S23|B3_S23|Life|LIFE|Conway's Life|B3aceijknqry/S2-3|23/3/2|B3/S23/C2|B3/S23:|\
        B3/S23:T0,0|Life:p";
    for text in spellings.split('|') {
        assert_eq!(rule(text), Rule::LIFE, "{text}");
    }
    assert_eq!(Rule::default(), Rule::LIFE);
    assert_eq!(format!("{:?}", Rule::LIFE), "Rule(B3/S23)");
    assert_same_table(&Rule::LIFE, &NaiveRule::life());
    assert_same_table(&rule(LIFE_AS_MAP), &NaiveRule::life());
}

#[test]
fn rules_print_canonically() {
    for (text, canonical) in [
        ("HighLife", "B36/S23"),
        ("B36 / S23", "B36/S23"),
        ("tlife", "B3/S2-i34q"),
        ("Seeds", "B2/S"),
        ("LeapLife", "B2n3/S23-q"),
        ("2x2", "B36/S125"),
        ("Day & Night", "B3678/S34678"),
        ("day_and_night:t9", "B3678/S34678:T9,9"),
        ("Life without Death", "B3/S012345678"),
        ("3-4 Life", "B34/S34"),
        ("Conway\u{2019}s Game of Life", "B3/S23"),
        ("b2os2m34h", "B2o/S2m34H"),
        ("B2mo3omp/S4-opH", "B2-p3/S4mH"),
        ("B3", "B3/S"),
        ("s23", "B/S23"),
        ("/", "B/S"),
        ("3/", "B/S3"),
        ("bs", "B/S"),
        ("b310s8", "B013/S8"),
        ("34/2h", "B2/S34H"),
        ("34/2/2H", "B2/S34H"),
        ("b2v", "B2/SV"),
        ("B2cek3i_S12cei", "B2cek3i/S12cei"),
        ("B2IECA/S", "B2-kn/S"),
        ("B2c2e/S", "B2ce/S"),
        ("B4-qjrtwz", "B4aceikny/S"),
        ("B4aceiknyq", "B4-jrtwz/S"),
        ("B2-aceikn/S1-e", "B/S1c"),
        ("mapAAD//w==", "MAPAAD//w"),
        ("w030", "W30"),
    ] {
        assert_eq!(rule(text).to_string(), canonical);
    }
}

#[test]
fn grids_print_canonically() {
    for (text, canonical) in [
        ("t10", "T10,10"),
        ("T10,", "T10,10"),
        ("T,5", "T0,5"),
        (" p 30 , 20 ", "P30,20"),
        ("T10+13,8", "T10+3,8"),
        ("T10,8-11", "T10,8-3"),
        ("T10+10,8", "T10,8"),
        ("T10+3", "T10+3,10"),
        ("K10,20", "K10,20*"),
        ("K10*", "K10*,10"),
        ("K10*-3,8", "K10*+1,8"),
        ("K10,9*+1", "K10,9*"),
        ("c7", "C7,7"),
        ("s7", "S7"),
        ("P4611686018427387904,1", "P4611686018427387904,1"),
    ] {
        assert_eq!(
            rule(&format!("Life:{text}")).to_string(),
            format!("B3/S23:{canonical}")
        );
    }
    let tube = rule("Life:T0,5");
    assert_eq!(
        tube.grid().map(|grid| (grid.width(), grid.height())),
        Some((None, Some(5)))
    );
}

#[test]
fn random_rules_have_the_naive_tables_and_survive_printing() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let naive = NaiveRule::random_any(&mut rng).on_grid(NaiveGrid::random_any(&mut rng, 40));
        let parsed = rule(&naive.text);
        assert_same_table(&parsed, &naive);
        assert_eq!(rule(&parsed.to_string()), parsed);
    }
}

#[test]
fn hexagonal_letters_step_as_the_naive_ones() {
    let (engine, mut rng) = (hashlife::Engine::new(), Rng::with_seed(1));
    for _ in 0..40 {
        let naive = NaiveRule::random_hex_letters(&mut rng);
        let parsed = rule(&naive.text);
        assert_same_table(&parsed, &naive);
        assert_eq!(rule(&parsed.to_string()), parsed);
        let (cells, n) = (random_cells(&mut rng, -5, -5, 12, 12, 0.4), rng.u64(1..40));
        let later = pattern_of(&engine, &cells, &naive).advance(n).unwrap();
        assert_eq!(cells_of(&later), naive.advance(&cells, 0, n), "{naive:?}");
    }
}

#[test]
fn refusals_quote_the_rule_and_say_why() {
    for (texts, reason) in [
        ("NoSuchRule|Sand-Nowhere:T9,9|B\u{e9}", "not built in"),
        ("| |:T9,9", "empty"),
        ("B39/S23", "9 of a cell's 8"),
        ("B7/SH", "7 of a cell's 6"),
        ("B2/S5V", "5 of a cell's 4"),
        ("B1a/S|B0c/S|B3/S8e|B3z", "no Hensel letter"),
        ("B2a/SH", "take no Hensel letters"),
        ("B1o/SH|B2/S5pH", "no hexagonal letter"),
        ("B2o/S2m34|B2o/SV", "end in H"),
        ("B2a2-c/S|B22a/S", "conflicting"),
        ("B3/B4|S2/S3|B3S2S3", "once"),
        ("B2H/S34|B2/S3HV", "at the end"),
        ("3|23B3", "needs a slash"),
        ("B3/S23/|B3//S23", "more than one slash"),
        ("B3/S2,3|B3/S23x|B2-a-c", "where a neighbour count should"),
        ("W31|W256|W99999999999999999999|W1 10", "even number"),
        ("MAP|MAPAAD//w=", "86, 22 or 6"),
        ("MAPAAD\u{e9}/w", "not a base64"),
        (
            "Life:X9|Life:T9,9,9|Life:T9 9|Life:T9+,9|Life:T9+-1|Life:T9:T9",
            "a grid is",
        ),
        ("Life:T9*,9", "only a Klein bottle"),
        ("Life:P9+1,9|Life:S9+1", "takes a shift"),
        (
            "Life:K0,9|Life:C9,0|Life:S|Life:T9+1,0|Life:T-9",
            "unbounded",
        ),
        ("Life:T9+1,9+1", "at most one shift"),
        ("Life:K8*,8*", "one *"),
        ("Life:K8+1,8*|Life:K8,8+1", "follows the *"),
        ("Life:S9,9", "one size"),
    ] {
        for text in texts.split('|') {
            let error = text.parse::<Rule>().expect_err(text);
            let message = error.to_string();
            assert_eq!(error.kind(), ErrorKind::InvalidInput, "{message}");
            assert!(
                message.contains(text.trim()) && message.contains(reason),
                "{message}"
            );
        }
    }
    for text in [
        "Life:P4611686018427387905",
        "Life:T9+99999999999999999999999,9",
    ] {
        assert_eq!(text.parse::<Rule>().unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn any_text_gives_a_rule_or_one_short_line() {
    let pieces: Vec<&str> =
        "B|S|/|_|-|+|*|,|:|:T|:K|:S|0|2|3|8|9|10|a|c|z|H|V|W|MAP|AAD|==|Life|History| |\
        \n|\u{e9}|\u{130}|\u{1f600}|4611686018427387904|99999999999999999999"
            .split('|')
            .collect();
    let mut rng = Rng::with_seed(2);
    let mut texts = vec![
        "\u{e9}".repeat(100_000),
        format!("B{}9", "3".repeat(100_000)),
    ];
    for _ in 0..50_000 {
        let mut text = String::from(["", "B", "B3/S2"][rng.usize(..3)]);
        text.extend((0..rng.usize(..7)).map(|_| pieces[rng.usize(..pieces.len())]));
        texts.push(text);
    }
    for text in texts {
        match text.parse::<Rule>() {
            Ok(parsed) => assert_eq!(rule(&parsed.to_string()), parsed, "{text:?}"),
            Err(error) => {
                let message = error.to_string();
                assert!(
                    message.chars().count() < 300 && !message.contains('\n'),
                    "{message}"
                );
            }
        }
    }
}

/// Golly's name for the rule, and its cells `n` generations on, moved to the origin.
fn run_golly(text: &str, cells: &Cells, generation: u64, n: u64) -> (String, Cells) {
    let ((left, top), moved) = at_origin(cells);
    let width = moved.iter().map(|cell| cell.0 + 1).max().unwrap_or(0);
    let height = moved.iter().map(|cell| cell.1 + 1).max().unwrap_or(0);
    let mut rle = format!("#CXRLE Pos={left},{top} Gen={generation}\n");
    rle += &format!("x = {width}, y = {height}, rule = {text}\n");
    for y in 0..height {
        rle.extend((0..width).map(|x| if moved.contains(&(x, y)) { 'o' } else { 'b' }));
        rle += "$\n";
    }
    let directory = tempfile::tempdir().unwrap();
    let (input, output) = (
        directory.path().join("in.rle"),
        directory.path().join("out.rle"),
    );
    std::fs::write(&input, rle + "!\n").unwrap();
    let run = Command::new("bgolly")
        .args(["-a", "QuickLife", "-m", &(generation + n).to_string(), "-o"])
        .args([&output, &input])
        .output()
        .expect("bgolly runs");
    let written = std::fs::read_to_string(output).unwrap_or_else(|_| panic!("{text}: {run:?}"));

    let (name, body) = written
        .split_once("rule = ")
        .unwrap()
        .1
        .split_once('\n')
        .unwrap();
    let (mut result, mut x, mut y, mut count) = (Cells::new(), 0, 0, 0);
    for symbol in body.chars().filter(|symbol| !symbol.is_whitespace()) {
        if let Some(digit) = symbol.to_digit(10) {
            count = 10 * count + i64::from(digit);
            continue;
        }
        let run = std::mem::take(&mut count).max(1);
        if symbol == 'o' {
            result.extend((x..x + run).map(|x| (x, y)));
        }
        (x, y) = if symbol == '$' {
            (0, y + run)
        } else {
            (x + run, y)
        };
    }
    (name.into(), at_origin(&result).1)
}

/// The top-left corner of the cells, and the cells counted from it.
fn at_origin(cells: &Cells) -> ((i64, i64), Cells) {
    let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    let top = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
    (
        (left, top),
        cells.iter().map(|(x, y)| (x - left, y - top)).collect(),
    )
}

fn agrees_with_golly(naive: &NaiveRule, cells: &Cells, rng: &mut Rng) -> bool {
    let (generation, n) = (rng.u64(..2), rng.u64(1..6));
    let (name, result) = run_golly(&naive.text, cells, generation, n);
    let parsed = rule(&naive.text);
    assert_eq!(parsed.to_string(), name);
    assert_same_table(&parsed, naive);
    result == at_origin(&naive.advance(cells, generation, n)).1
}

#[test]
#[ignore = "needs bgolly"]
fn golly_agrees_on_spellings_and_tables() {
    let mut rng = Rng::with_seed(3);
    let mut rules: Vec<_> = (0..400).map(|_| NaiveRule::random_any(&mut rng)).collect();
    rules.retain(|naive| {
        // Large enough to hold each of the 512 neighbourhoods about a dozen times.
        let cells = random_cells(&mut rng, -40, -40, 80, 80, 0.5);
        !agrees_with_golly(naive, &cells, &mut rng)
    });
    assert!(rules.is_empty(), "Golly differs on {rules:#?}");
}

#[test]
#[ignore = "needs bgolly"]
fn golly_agrees_with_the_naive_grids() {
    let mut rng = Rng::with_seed(4);
    let mut rules: Vec<_> = (0..600)
        .map(|_| NaiveRule::random_any(&mut rng).on_grid(NaiveGrid::random_any(&mut rng, 16)))
        .collect();
    rules.retain(|naive| {
        let cells = naive.grid.unwrap().random_fill(&mut rng, 0.5);
        !agrees_with_golly(naive, &cells, &mut rng)
    });
    assert!(rules.is_empty(), "Golly differs on {rules:#?}");
}
