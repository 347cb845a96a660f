//! The sample files in `../shared`, or under `HASHLIFE_SHARED`, against their tables.

use std::path::PathBuf;

use hashlife::{ErrorKind, Pattern};

use crate::common::sets::BigCells;
use crate::common::{States, in_repository, parse, states_of};

/// What the error for each bad file must mention.
const CAUSES: [(&str, &[&str]); 9] = [
    ("bad-truncated.rle.gz", &["gzip", "ends early"]),
    (
        "bad-forward-reference.mc",
        &["line 4", "node 3", "not yet defined"],
    ),
    ("bad-child-level.mc", &["line 5", "node 2", "level 4"]),
    ("bad-unknown-rule.rle", &["MyTestRule"]),
    ("bad-rule-digit.rle", &["B39/S23"]),
    ("bad-state.rle", &["line 2", "state 2"]),
    ("bad-binary.rle", &["binary file", "PNG"]),
    ("bad-run-count.rle", &["line 2", "run count", "too large"]),
    ("bad-empty.rle", &["is empty"]),
];

fn at_origin(cells: &BigCells) -> BigCells {
    let left = cells
        .iter()
        .map(|cell| &cell.0)
        .min()
        .cloned()
        .unwrap_or_default();
    let top = cells
        .iter()
        .map(|cell| &cell.1)
        .min()
        .cloned()
        .unwrap_or_default();
    cells.iter().map(|(x, y)| (x - &left, y - &top)).collect()
}

fn states_at_origin(pattern: &Pattern) -> States {
    let corner = pattern.bounding_box().unwrap();
    let [left, top] = [corner.x(), corner.y()].map(|start| i64::try_from(start).unwrap());
    let cells = states_of(pattern).into_iter();
    (cells.map(|((x, y), state)| ((x - left, y - top), state))).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn files_as_people_save_them() {
    check_table("cases");
}

#[test]
#[ignore = "needs ../shared"]
fn files_like_those_of_public_collections() {
    check_table("cases-from-collections");
}

#[test]
#[ignore = "needs ../shared"]
fn files_like_those_of_rule_collections() {
    let folder = shared("cases-from-rule-collections");
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    let mut wrong = Vec::new();
    for row in table.lines().skip(1) {
        let [file, generations, population, cells, ..] = Vec::from_iter(row.split('\t'))[..] else {
            panic!("short row: {row}");
        };
        let start = Pattern::load(folder.join(file));
        let end = start.and_then(|start| start.advance(generations.parse::<u64>().unwrap()));
        let found = end.map_err(|error| error.to_string());
        let found = found.map(|end| (end.population().to_string(), states_at_origin(&end)));
        // The cells have no rule of their own, and this one has every state.
        let expected = parse(&format!("x = 1, y = 1, rule = //256\n{cells}"));
        if found != Ok((population.into(), states_at_origin(&expected))) {
            wrong.push((file, found));
        }
    }
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
#[ignore = "needs ../shared and a release build"]
fn caterpillar() {
    let caterpillar = Pattern::load(shared("patterns/caterpillar.mc.gz")).unwrap();
    let identity = caterpillar.identify().unwrap();
    assert_eq!(identity.apgcode.as_deref(), Some("ov_q270"));
    assert_eq!(identity.period, Some(270));
    assert_eq!(identity.displacement, Some((0, -102)));
    assert_eq!(identity.onset, Some(0_u32.into()));
    let tested = hashlife::Inquiry::new()
        .period(270)
        .identify(&caterpillar)
        .unwrap();
    assert_eq!(
        (tested.period, tested.displacement),
        (identity.period, identity.displacement)
    );
}

fn shared(name: &str) -> PathBuf {
    let folder = std::env::var_os("HASHLIFE_SHARED");
    folder
        .map_or_else(|| in_repository("../shared"), PathBuf::from)
        .join(name)
}

fn check_table(name: &str) {
    let folder = shared(name);
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let fields: Vec<&str> = row.split('\t').collect();
        let [
            file,
            expect,
            rule,
            generation,
            population,
            cells,
            position,
            ..,
        ] = fields[..]
        else {
            panic!("short row: {row}");
        };
        let result = Pattern::load(folder.join(file));
        if expect == "error" {
            let error = result.expect_err(file);
            assert_ne!(error.kind(), ErrorKind::Io, "{error}");
            for (_, words) in CAUSES.iter().filter(|cause| cause.0 == file) {
                assert!(
                    words.iter().all(|word| error.to_string().contains(word)),
                    "{error}"
                );
            }
            continue;
        }
        let pattern = result.unwrap();
        assert_eq!(pattern.rule().to_string(), rule, "{file}");
        assert_eq!(pattern.generation().to_string(), generation, "{file}");
        assert_eq!(pattern.population().to_string(), population, "{file}");
        if cells == "*" {
            continue;
        }
        let pairs = cells.split(' ').filter_map(|pair| pair.split_once(','));
        let expected: BigCells = pairs
            .map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap()))
            .collect();
        let actual: BigCells = pattern.cells().collect();
        match position {
            "exact" => assert_eq!(actual, expected, "{file}"),
            _ => assert_eq!(at_origin(&actual), at_origin(&expected), "{file}"),
        }
    }
}
