//! What `identify`, `census` and `soups` print.
#![cfg(feature = "cli")]

use std::process::{Command, Output};

use serde_json::{Value, json};

fn hashlife(line: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hashlife"));
    command.args(line.split(' ')).output().unwrap()
}

fn text(line: &str) -> String {
    let output = hashlife(line);
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn assert_fields(line: &str, expected: Value) {
    let printed: Value = serde_json::from_str(&text(&format!("{line} --json"))).unwrap();
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(printed.get(name), Some(value), "{name}");
    }
}

#[test]
fn identify() {
    assert_fields(
        "identify bo2bo$o$o3bo$4o!",
        json!({"kind": "spaceship", "period": "4", "dx": "-2", "dy": "0", "onset": "0", "apgcode": "xq4_6frc"}),
    );
    assert_fields(
        "identify b2o$2o$bo! --budget 1e3",
        json!({"kind": "unknown", "period": null, "dx": null, "onset": null, "searched": "1000"}),
    );
    let expected = "kind     still-life\nperiod   1\nonset    1\napgcode  xs4_33\n";
    assert_eq!(text("identify 2o$o!"), expected);
}

#[test]
fn census() {
    assert_fields(
        "census 7o!",
        json!({"fate": "settled", "settled_at": "14", "objects": {"xs6_696": 4}}),
    );
    assert_fields(
        "census 6bo$4bob2o$4bobo$4bo$2bo$obo!",
        json!({"fate": "growing", "settled_at": null, "objects": {}}),
    );
    assert!(text("census b2o$2o$bo!").contains("1,103\nobjects     25\n\n8  xs4_33\n6  xq4_153\n"));
    assert_eq!(hashlife("census 3o! -r B3/S23:T9").status.code(), Some(1));
}

#[test]
fn soups() {
    let found = hashlife::SoupSearch::new("k_").run(5..25).unwrap();
    assert_fields(
        "soups --seed k_ --first 5 --count 20",
        json!({"soups": 20, "objects": found.objects, "unsettled": {}}),
    );
    assert_fields(
        "soups --seed k_ --count 1 --budget 0",
        json!({"objects": {}, "samples": {}, "unsettled": {"k_0": "unsettled"}}),
    );
    assert!(text("soups --seed k_ --count 3").contains("first in k_0"));
    assert_eq!(
        hashlife("soups --first 1e19 -n 1e19").status.code(),
        Some(2)
    );
}
