//! The options that answer everyday questions, and patterns by name.

use serde_json::{Value, json};

use super::analysis::{assert_fields, hashlife, text};
use super::shell::Shell;
use crate::common::{glider, parse};

#[test]
fn a_name_stands_for_a_file_unless_there_is_one() {
    assert_fields("run gosper-gun -n 1e9", json!({"population": "166666713"}));
    let shell = Shell::new();
    shell.write("glider", "3o!");
    std::fs::create_dir(shell.path("block")).unwrap();
    assert_eq!(
        shell.hashlife("run glider --json").json()["population"],
        "3"
    );
    assert_eq!(shell.hashlife("run block --json").json()["population"], "4");
    shell
        .hashlife("run gospr-gun")
        .fails(1, "no such file exists; did you mean `gosper-gun`?");
    shell.hashlife("run acorn --rule B9").fails(2, "--rule");
}

#[test]
#[cfg(unix)]
fn the_command_gives_no_advice_about_library_calls() {
    let shell = Shell::new();
    shell.run("hashlife run 'glider\n'").ok();
    for content in ["glider", "gun.rle"] {
        shell.write("saved", content);
        for line in ["hashlife run saved", "hashlife run - < saved"] {
            shell
                .run(line)
                .fails(1, "not a pattern in any known format");
        }
    }
}

#[test]
fn names_are_listed() {
    assert_eq!(
        text("names").lines().count(),
        hashlife::format::names().len()
    );
    assert_eq!(
        hashlife("names --json").json()["names"][0]["credit"],
        "Richard Guy, 1970"
    );
}

#[test]
fn growth_is_told_and_an_estimate_says_so() {
    let gun = json!({"kind": "gun", "period": "30", "dx": "0", "dy": "0", "emits": {"xq4_153": 1}, "exponent": 1.0});
    assert_fields(
        "identify gosper-gun",
        json!({"kind": "unknown", "period": null, "growth": gun}),
    );
    assert_fields("identify glider", json!({"growth": null}));
    assert!(
        text("identify gosper-gun").ends_with("gun of period 30\nemits     1 xq4_153 (glider)\n")
    );
    assert!(text("identify riley-breeder").ends_with("(an estimate)\n"));
}

#[test]
fn one_period() {
    assert_fields(
        "identify glider --period 1e3",
        json!({"period": "4", "dx": "1"}),
    );
    assert_fields(
        "identify glider --period 7 --stats",
        json!({"kind": "unknown", "stats": null}),
    );
    hashlife("identify glider --period 0").fails(2, "--period");
    hashlife("identify glider --period 4 --budget 9").fails(2, "--budget");
}

#[test]
fn stats() {
    let stats = &hashlife("identify pulsar --stats --json").json()["stats"];
    let fields = [
        "min_population",
        "max_population",
        "rotor",
        "stator",
        "min_rule",
        "max_rule",
    ];
    assert_eq!(
        fields.map(|field| &stats[field]),
        ["48", "72", "64", "24", "B3/S23", "B3578/S023678"]
    );
    assert_eq!(
        [&stats["heat"], &stats["volatility"]],
        [128.0 / 3.0, 64.0 / 88.0]
    );
    assert!(text("identify pulsar --stats").contains("population  48 to 72\n"));
    assert_eq!(hashlife("identify pulsar --json").json().get("stats"), None);
}

#[test]
fn parts() {
    let bbox = json!({"x": "0", "y": "0", "width": "2", "height": "2"});
    let block = json!({"apgcode": "xs4_33", "name": "block", "bbox": bbox, "dx": "0", "dy": "0", "period": "1"});
    assert_fields("census block --parts", json!({"parts": [block]}));
    let glider = &hashlife("census glider --parts --json").json()["parts"][0];
    assert_eq!([&glider["lane"], &glider["timing"]], ["0", "-4"]);
    assert!(text("census glider --parts").ends_with("glider  (1, 1) in 4  lane 0, timing -4\n"));
}

#[test]
fn until_alive() {
    assert_fields(
        "run glider --until-alive 1e12,1e12,1,1 -n 1e15",
        json!({"reached": true, "generation": "3999999999992"}),
    );
    assert_fields(
        "run glider --until-alive -9,-9,2,2 --to 50",
        json!({"reached": false, "generation": "50"}),
    );
    assert!(text("run glider --until-alive 9,9,2,2 -n 50").ends_with("reached       yes\n"));
    assert!(
        hashlife("run glider --until-alive -9,-9,2,2 -n 50 -o -")
            .stderr
            .contains("no cell came alive")
    );
    hashlife("run glider --until-alive 9,9,2,2").fails(2, "--generations");
    hashlife("run glider --until-alive 9,9 -n 5").fails(2, "left, top, width and height");
}

#[test]
fn changes_before_the_run() {
    assert_eq!(
        parse(&text("run glider --rewind 404 -n 4 -o -")),
        glider().translate(-100, -100).unwrap()
    );
    hashlife("run 2o$o! --rewind 1").fails(1, "2×2 at (0, 0)");
    assert_eq!(
        parse(&text("run o3bo! --convolve block -o -")),
        parse("2o2b2o$2o2b2o!")
    );
    assert_eq!(
        parse(&text("run obo! --metafy o! block --pitch 3 -o -")),
        parse("2obo2b2o$2o4b2o!")
    );
    hashlife("run obo! --metafy o! block").fails(2, "--pitch");
}

#[test]
fn each_pattern_gets_a_line_and_a_bad_one_sets_the_status() {
    let shell = Shell::new();
    shell.write("good.txt", "#N Blinker\n3o!\nxq4_153\n");
    shell.write("bad.txt", "3o!\nbo$2bo$3%!\nblock\n");
    let lines = |text: &str| {
        Vec::from_iter(
            text.lines()
                .map(|line| serde_json::from_str::<Value>(line).unwrap()),
        )
    };
    let good = lines(&shell.hashlife("identify good.txt --each").ok());
    assert_eq!(
        [&good[0]["name"], &good[0]["period"], &good[1]["period"]],
        ["Blinker", "2", "4"]
    );
    for command in ["identify", "census --parts"] {
        let ended = shell.hashlife(&format!("{command} bad.txt --each"));
        assert_eq!(
            (ended.status, &ended.stderr[..]),
            (Some(1), "error: no answer for 1 of 3 patterns\n")
        );
        let answers = lines(&ended.stdout);
        assert_eq!(
            Vec::from_iter(answers.iter().map(|answer| answer.get("error").is_some())),
            [false, true, false]
        );
        assert_eq!(answers[1]["line"], 2);
    }
    shell.write("program", b"\x7fELF\x02\x01\x01\0\0");
    shell
        .hashlife("census program --each")
        .fails(1, "a binary file");
    shell
        .hashlife("census gone.txt --each")
        .fails(1, "no such file");
    shell
        .hashlife("census good.txt --each --rule B9")
        .fails(2, "B9");
}

#[cfg(unix)]
#[test]
fn each_works_in_a_pipe() {
    let ended = Shell::new().run("yes block | hashlife census - --each | head -n 3");
    assert_eq!(ended.stdout.matches("xs4_33").count(), 3);
}

#[test]
fn growth_takes_json_and_to() {
    let shell = Shell::new();
    shell.write("late.rle", "#CXRLE Gen=10\nx = 3, y = 1\n3o!");
    let printed = shell
        .hashlife("growth late.rle --to 20 --step 8 --json -o table.csv")
        .json();
    let samples = printed["samples"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(samples.iter().map(|sample| &sample["generation"])),
        ["10", "18", "20"]
    );
    assert!(shell.path("table.csv").exists());
    shell
        .hashlife("growth late.rle --to 5")
        .fails(1, "already at 10");
    shell
        .hashlife("growth late.rle -n 5 --json -o -")
        .fails(2, "share standard output");
}
