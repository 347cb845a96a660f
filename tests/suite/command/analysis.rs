//! What `identify`, `census` and `soups` print.

use serde_json::{Value, json};

use super::shell::{Ended, Shell};
use crate::common::{LWSS, R_PENTOMINO, SWITCH_ENGINE};

fn hashlife(arguments: &str) -> Ended {
    Shell::new().hashlife(arguments)
}

/// The output of a command that succeeds without a warning.
fn text(arguments: &str) -> String {
    let ended = hashlife(arguments);
    assert_eq!(ended.stderr, "");
    ended.ok()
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
            .contains("1,103\nobjects     25\n\n8  xs4_33\n6  xq4_153\n")
    );
    assert_eq!(hashlife("census 3o! -r B3/S23:T9").status, Some(1));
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
    assert_eq!(hashlife("soups --first 1e19 -n 1e19").status, Some(2));
}

#[test]
fn a_seed_is_neither_a_count_nor_a_command_to_the_terminal() {
    assert!(text("soups -n 1").contains("first in seed \"0\""));
    assert!(text("soups -n 1 --budget 0").contains("unsettled  seed \"0\""));
    let seed = "k\u{1b}[2J\u{9b}\u{7f}";
    for options in ["", " --budget 0", " --json", " --budget 0 --json"] {
        let printed = text(&format!("soups -n 1 --seed {seed}{options}"));
        assert!(
            !printed.contains(|c: char| c.is_control() && c != '\n'),
            "{printed:?}"
        );
    }
    assert_fields(
        &format!("soups -n 1 --seed {seed} --budget 0"),
        json!({"unsettled": {format!("{seed}0"): "unsettled"}}),
    );
}

#[test]
fn a_soup_that_does_not_fit_is_listed_and_the_search_goes_on() {
    let search = "soups -r B36/S23 --first 40 -n 5 --memory 16M --threads 1 --layers on";
    let output = hashlife(&format!("{search} --json"));
    assert!(output.stderr.contains("1 of the soups did not fit"));
    let others = hashlife::SoupSearch::new("").rule("B36/S23".parse().unwrap());
    let mut expected = others.run(40..42).unwrap();
    expected.merge(others.run(43..45).unwrap());
    let printed = output.json();
    assert_eq!(printed["soups"], 5);
    assert_eq!(printed["objects"], json!(expected.objects));
    assert_eq!(printed["unsettled"], json!({"42": "unsettled"}));
    assert_eq!(printed["out_of_memory"], json!(["42"]));
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupted_search_gives_its_tally_and_where_to_go_on() {
    let shell = Shell::new();
    // On a busy machine the first soup may take a while.
    for wait in (0..).map(|doublings| std::time::Duration::from_millis(200 << doublings)) {
        let running = shell.start("hashlife soups --seed k_ --first 7 -n 1e9 --threads 3 --json");
        super::shell::wait_until(|| running.catches(libc::SIGINT));
        std::thread::sleep(wait);
        running.signal("INT");
        let ended = running.wait();
        assert_eq!(ended.status, Some(130));
        let printed: Value = serde_json::from_str(&ended.stdout).unwrap_or_default();
        let Some(count @ 1..) = printed["soups"].as_u64() else {
            assert!(wait.as_secs() < 20, "{ended:?}");
            continue;
        };
        let (next, rest) = (7 + count, 1_000_000_000 - count);
        let expected = hashlife::SoupSearch::new("k_").run(7..next).unwrap();
        assert_eq!(printed["objects"], json!(expected.objects));
        assert_eq!(printed["next"], next.to_string());
        assert_eq!(
            ended.stderr,
            format!("interrupted; go on with --first {next} --count {rest}\n")
        );
        break;
    }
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
