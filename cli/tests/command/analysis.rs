//! What `identify` and `census` print.

use serde_json::{Value, json};

use super::shell::{Ended, Shell};
use crate::common::{LWSS, R_PENTOMINO, SWITCH_ENGINE};

pub fn hashlife(arguments: &str) -> Ended {
    Shell::new().hashlife(arguments)
}

/// The output of a command that succeeds without a warning.
pub fn text(arguments: &str) -> String {
    let ended = hashlife(arguments);
    assert_eq!(ended.stderr, "");
    ended.ok()
}

#[track_caller]
pub fn assert_fields(line: &str, expected: Value) {
    let printed: Value = serde_json::from_str(&text(&format!("{line} --json"))).unwrap();
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(printed.get(name), Some(value), "{name}");
    }
}

#[test]
fn identify() {
    assert_fields(
        &format!("identify {LWSS}"),
        json!({
            "kind": "spaceship", "period": "4", "dx": "-2", "dy": "0", "onset": "0",
            "apgcode": "xq4_6frc",
        }),
    );
    assert_fields(
        &format!("identify {R_PENTOMINO} --budget 1e3"),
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
        &format!("census {SWITCH_ENGINE}"),
        json!({"fate": "growing", "settled_at": null, "objects": {}}),
    );
    assert!(
        text(&format!("census {R_PENTOMINO}"))
            .contains("1,103\nobjects     25\n\n8  xs4_33    block\n6  xq4_153   glider\n")
    );
    assert_eq!(hashlife("census 3o! -r B3/S23:T9").status, Some(1));
}

#[test]
fn an_apgcode_is_typed_with_its_rule_as_catagolue_writes_it() {
    for typed in ["xp2_7/b36s23", "XP2_7/B36/S23", "xp2_7/HighLife"] {
        assert_fields(
            &format!("run {typed}"),
            json!({"rule": "B36/S23", "population": "3"}),
        );
    }
    for (typed, words) in [
        ("xp2_7/b39s23", "cannot use the rule"),
        ("ov_q270/b3s23", "only a name"),
        ("xp2_7/blinker.rle", "no such file"),
    ] {
        let output = hashlife(&format!("run {typed}"));
        assert!(output.stderr.contains(words), "{output:?}");
    }
}
