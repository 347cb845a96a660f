//! `hashlife soups`.

use serde_json::json;

use super::analysis::{assert_fields, hashlife, text};
use super::shell::Shell;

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
    let output = hashlife(
        "soups -r B2/S -n 2 --memory 1M --budget 4000 --max-population 1e9 --layers on --json",
    );
    assert!(output.stderr.contains("2 of the soups did not fit"));
    let printed = output.json();
    assert_eq!(
        printed["unsettled"],
        json!({"0": "unsettled", "1": "unsettled"})
    );
    assert_eq!(printed["out_of_memory"], json!(["0", "1"]));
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
        let printed: serde_json::Value = serde_json::from_str(&ended.stdout).unwrap_or_default();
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
fn the_report_groups_and_names_the_objects() {
    let report = text("soups --seed k_ --first 340300 -n 40");
    let words = Vec::from_iter(
        report
            .lines()
            .map(|line| Vec::from_iter(line.split_whitespace()).join(" ")),
    );
    let below = |title: &str| &words[words.iter().position(|line| line == title).unwrap() + 1];
    assert!(
        below("still lifes").ends_with("xs4_33 block first in k_340300"),
        "{report}"
    );
    assert!(below("oscillators").contains("xp2_7 blinker first in k_"));
    assert!(below("spaceships").contains("xq4_153 glider first in k_"));
    assert!(below("linear growth").ends_with("block-laying switch engine first in k_340316"));
    let (generations, seed) = below("longest-lived, in generations")
        .split_once(' ')
        .unwrap();
    assert!(
        text(&format!("census soup:C1/{seed}")).contains(&format!("settled at  {generations}\n"))
    );
}

#[test]
fn the_json_has_the_symmetry_the_longest_lived_and_what_grows() {
    let census = hashlife("census soup:D2_+1/k_152334 --json").json();
    let name = "yl144_1_16_afb5f3db909e60548f086e22ee3353ac";
    assert_fields(
        "soups --seed k_ --first 152334 -n 2 --symmetry d2_+1",
        json!({
            "symmetry": "D2_+1",
            "objects": census["objects"],
            "longest_lived": [{"seed": "k_152334", "settled_at": census["settled_at"]}],
            "growing": {name: {"count": 1, "seed": "k_152335"}},
            "unsettled": {"k_152335": "growing"},
            "exploded": [],
            "explosive": false,
        }),
    );
    hashlife("soups --symmetry D8").fails(2, "D8_1, D8_4, 8x32");
    hashlife("run soup:D8/k_1").fails(1, "D8_1, D8_4, 8x32");
}

#[test]
fn an_explosive_rule_is_called_so() {
    let search = "soups --seed k_ -n 30 -r B2/S --max-population 2e3";
    assert!(text(search).ends_with("30 passed 2,000 cells, first k_0: the rule is explosive\n"));
    assert_fields(search, json!({"explosive": true, "objects": {}}));
    assert!(text("soups -n 30 --budget 0").ends_with("and 10 more, which --json lists\n"));
}

#[test]
fn a_gallery_shows_the_cells_of_the_rarest_objects() {
    let shell = Shell::new();
    for name in ["rare.png", "rare.svg"] {
        shell
            .hashlife(&format!("soups --seed k_ -n 1 --gallery {name}"))
            .ok();
    }
    assert!(shell.read("rare.png").starts_with(b"\x89PNG"));
    let svg = String::from_utf8(shell.read("rare.svg")).unwrap();
    // A tile each, and the cells of a beehive, a boat, a blinker and a block.
    assert_eq!(svg.matches("<rect x=").count(), 4 + 6 + 5 + 3 + 4);
    let place = |text: &str| svg.find(&format!(">{text}<")).unwrap();
    assert!(
        ["1 beehive", "xs6_696", "2 block", "xs4_33"]
            .map(place)
            .is_sorted()
    );

    shell.hashlife("soups -n 0 --gallery none.png").ok();
    shell
        .hashlife("soups -n 1e9 --gallery rare.gif")
        .fails(2, ".png or .svg");
    shell
        .hashlife("soups -n 1e9 --gallery no/rare.png")
        .fails(1, "cannot write");
    shell
        .hashlife("soups --gallery rare.png --checkpoint rare.png")
        .fails(2, "a file of its own");
}

#[test]
#[cfg(target_os = "linux")]
fn a_search_that_is_killed_or_timed_out_resumes_to_the_same_tally() {
    let (shell, search) = (Shell::new(), "soups --seed k_ --symmetry C2_1 --json");
    let saved = || {
        let text = std::fs::read(shell.path("search.json")).unwrap_or_default();
        serde_json::from_slice(&text).map_or(0, |file: serde_json::Value| {
            file["found"]["soups"].as_u64().unwrap()
        })
    };
    let long = format!("{search} -n 1e9 --checkpoint search.json");
    let running = shell.start(&format!("hashlife {long} --checkpoint-every 0.05s"));
    super::shell::wait_until(|| saved() > 0);
    running.signal("KILL");
    assert_eq!(running.wait().status, None);

    let before = saved();
    let ended = shell.hashlife(&format!("{long} --timeout 1s"));
    assert_eq!(ended.status, Some(130));
    assert_eq!(
        ended.stderr,
        format!(
            "resuming from soup {before} in search.json\ntimed out; {} soups are saved in search.json\n",
            saved()
        )
    );
    let all = format!("{search} -n {}", saved() + 20);
    let resumed = shell.hashlife(&format!("{all} --checkpoint search.json"));
    assert_eq!(resumed.json(), shell.hashlife(&all).json());
    shell
        .hashlife("soups --seed k_ --checkpoint search.json")
        .fails(1, "another symmetry, C2_1 and not C1");
}

#[test]
#[cfg(target_os = "linux")]
fn the_bar_shows_the_rate_and_the_time_left() {
    let (shell, mut screen) = (Shell::new(), super::terminal::Terminal::new());
    let mut command = shell.command("exec hashlife soups -n 1e7 --threads 1");
    command
        .env("TERM", "xterm")
        .stderr(screen.device.try_clone().unwrap());
    let mut running = super::shell::Running(command.spawn().unwrap());
    for words in ["searching [", " soups/s, ", " left"] {
        screen.expect(words);
    }
    assert!(!running.has_ended());
}
