//! `hashlife run`, and the arguments that all subcommands share.

use hashlife::{BigUint, Pattern};

use super::shell::Shell;
use crate::common::{BLOCK, GLIDER, NaiveRule, cells_of, random_cells, random_traffic};

#[test]
fn the_gun_reaches_a_billion_and_beyond() {
    let shell = Shell::new();
    let ended = shell.run("hashlife run gun.rle -n 1e9");
    assert_eq!(ended.stderr, "");
    assert_eq!(
        ended.ok(),
        "rule          B3/S23\n\
         generation    1,000,000,000\n\
         population    166,666,713\n\
         bounding box  250,000,018 x 250,000,005 at (0, 0)\n"
    );
    let far = shell.run("hashlife run gun.rle -n 10^30 --json").json();
    assert_eq!(far["population"], "166666666666666666666666666713");
}

#[test]
fn json_has_the_documented_form() {
    let shell = Shell::new();
    assert_eq!(
        shell
            .run(&format!("hashlife run '{GLIDER}' -n 4 --json"))
            .ok()
            .trim_end(),
        concat!(
            r#"{"rule": "B3/S23", "generation": "4", "population": "5", "#,
            r#""bbox": {"x": "1", "y": "1", "width": "3", "height": "3"}}"#
        )
    );
    assert_eq!(
        shell.run("hashlife run 'o!' -n 1 --json").ok().trim_end(),
        r#"{"rule": "B3/S23", "generation": "1", "population": "0", "bbox": null}"#
    );
}

#[test]
fn counters_are_those_of_the_library() {
    let engine = hashlife::Engine::builder().direct(hashlife::Direct::Off);
    let (shell, engine) = (Shell::new(), engine.threads(1).build());
    let acorn = hashlife::Loader::new()
        .engine(&engine)
        .named("acorn")
        .unwrap();
    acorn.pattern.advance(5000).unwrap();
    let line = "hashlife run acorn -n 5000 --threads 1 --direct off --counters";
    let json = shell.run(&format!("{line} --json")).json();
    let results: u64 = json["counters"]["results"]
        .as_str()
        .unwrap()
        .parse()
        .unwrap();
    // Where a slice ends, a batch may have a square twice.
    assert!(results > 0 && results.abs_diff(engine.counters().results) <= results / 100);
    assert_eq!(json["counters"]["collections"], "0");
    let text = shell.run(line).ok();
    assert!(
        ["nodes", "leaves", "results"]
            .iter()
            .all(|label| text.contains(label))
    );
    // Where the pattern is printed, they go to standard error.
    assert_eq!(
        shell.run(&format!("{line} -o - 2>counts")).ok(),
        shell.run("hashlife run acorn -n 5000 -o -").ok()
    );
    assert!(
        String::from_utf8(shell.read("counts"))
            .unwrap()
            .contains("results: ")
    );
}

#[test]
fn every_output_holds_the_naive_cells() {
    let (shell, mut rng) = (Shell::new(), fastrand::Rng::with_seed(1));
    for output in [
        "-o out.rle",
        "-o out.mc",
        "-o out.mc.gz",
        "-o out.lif",
        "-o out.csv",
        "--format mc -o out.txt",
        "-o - > printed.rle",
        "-o - --format mc > printed.mc",
        "--format csv > printed.csv",
    ] {
        let rule = NaiveRule::random_life_like(&mut rng);
        let (cells, n) = (random_cells(&mut rng, -9, 4, 20, 20, 0.5), rng.u64(1..20));
        let start = Pattern::from_cells(cells.iter().copied()).unwrap();
        start.save(shell.path("in.rle")).unwrap();
        let options = format!("-n {n} --rule '{}' --memory 8M --threads 2", rule.text);
        shell
            .run(&format!("hashlife run - {options} {output} < in.rle"))
            .ok();
        let end = shell.load(output.rsplit(' ').next().unwrap());
        assert_eq!(cells_of(&end), rule.advance(&cells, 0, n), "{output}");
    }
    assert!(shell.read("out.txt").starts_with(b"[M2]"));
    assert!(shell.read("printed.mc").starts_with(b"[M2]"));
    assert!(shell.read("printed.csv").starts_with(b"x,y\n"));
}

#[test]
fn the_ways_to_step_change_no_saved_byte() {
    let (shell, cells) = (
        Shell::new(),
        random_traffic(&mut fastrand::Rng::with_seed(1), 5),
    );
    let start = Pattern::from_cells(cells.iter().copied()).unwrap();
    start.save(shell.path("in.rle")).unwrap();
    let ways = [
        "",
        "--layers on --direct off",
        "--layers off",
        "--direct on",
        "--direct=OFF",
        "--direct off --lattice 30,15",
        "--direct off --lattice 46,23",
        "--lattice Auto",
    ];
    let saved = ways.map(|way| {
        (shell.run(&format!("hashlife run in.rle -n 301 {way} -o out.mc"))).ok();
        shell.read("out.mc")
    });
    assert!(saved.iter().all(|bytes| *bytes == saved[0]));
    assert_eq!(
        cells_of(&shell.load("out.mc")),
        NaiveRule::life().advance(&cells, 0, 301)
    );
}

#[test]
fn n_counts_on_from_the_file_and_to_does_not() {
    let shell = Shell::new();
    shell.run("hashlife run gun.rle -n 100 -o a.rle").ok();
    let expected = shell.run("hashlife run gun.rle -n 130 -o -").ok();
    assert_eq!(shell.run("hashlife run a.rle -n 30 -o -").ok(), expected);
    assert_eq!(shell.run("hashlife run a.rle --to 130 -o -").ok(), expected);
    shell
        .run("hashlife run a.rle --to 99")
        .fails(1, "already at 100");
}

#[test]
fn counts_are_exact_in_every_form() {
    let shell = Shell::new();
    let power = |base: u8, exponent| BigUint::from(base).pow(exponent);
    for (text, value) in [
        ("0", BigUint::ZERO),
        ("1_000", power(10, 3)),
        ("1,000,000", power(10, 6)),
        ("1e9", power(10, 9)),
        ("1E+23", power(10, 23)),
        ("1.25e30", power(10, 28) * 125_u8),
        ("10^30", power(10, 30)),
        ("2^100", power(2, 100)),
        ("2^1_000", power(2, 1000)),
    ] {
        let result = shell.run(&format!("hashlife run '{BLOCK}' -n '{text}' --json"));
        assert_eq!(result.json()["generation"], value.to_string(), "{text}");
    }
}

#[test]
fn wrong_usage_is_one_line_with_status_2() {
    let shell = Shell::new();
    for (options, words) in [
        ("-n -5", "negative"),
        ("-n -1e9", "negative"),
        ("--to=-1", "negative"),
        ("-n 1.5", "whole number"),
        ("-n 1.25e1", "whole number"),
        ("-n 1e-3", "whole number"),
        ("-n 1,5", "whole number"),
        ("-n ''", "whole number"),
        ("-n 2^2^2", "whole number"),
        ("-n --json", "missing"),
        ("-n 2^16384", "limit"),
        ("-n 1e999999999999", "limit"),
        ("-n 9^99999999999999999999999", "limit"),
        ("-n 1 --to 2", "cannot be used with"),
        ("--memory 512", "give a unit"),
        ("--memory 2X", "such as 512M"),
        ("--memory 99999999999T", "too large"),
        ("--threads -1", "negative"),
        ("--layers yes", "auto, on or off"),
        ("--direct yes", "auto, on or off"),
        ("--lattice 30,16", "at most half the side"),
        ("--lattice -30,15", "such as 30,15"),
        ("--timeout soon", "such as 30s"),
        ("--timeout 1h30", "such as 30s"),
        ("--timeout 999999999999d", "too long"),
        ("--rule B9/S23", "B9/S23"),
        ("--format png", "unknown format"),
        ("-o out.docx", "--format"),
        ("-o - --json", "standard output"),
        ("--checkpoint-every 1m", "--checkpoint"),
        ("--checkpoint a.mc -o ./a.mc", "of its own"),
        ("--jsn", "--json"),
    ] {
        shell
            .run(&format!("hashlife run gun.rle {options}"))
            .fails(2, words);
    }
    shell.run("hashlife run").fails(2, "<FILE>");
    assert_eq!(shell.run("hashlife").status, Some(2));
    assert_eq!(shell.files(), ["gun.rle"]);
}

#[test]
fn sizes_and_times_take_units() {
    let shell = Shell::new();
    shell.add_soup(256);
    for (size, limit) in [("1048576", "1.0"), ("1.5M", "1.5"), ("2048KiB", "2.0")] {
        let ended = shell.run(&format!("hashlife run soup.rle -n 1e9 --memory {size}"));
        ended.fails(1, &format!("limit of {limit} MiB"));
    }
    for time in ["900", "10m", "1.5h", "1h30m", "7d", "900000ms"] {
        shell
            .run(&format!("hashlife run gun.rle -n 1e9 --timeout {time}"))
            .ok();
    }
}

#[test]
fn a_missing_file_is_not_taken_for_a_pattern() {
    let shell = Shell::new();
    for name in [
        "gnu.rle",
        "bob",
        "o",
        "3o",
        "$HOME/gun.rle",
        "xq4_153.rle",
        "a/b",
    ] {
        let ended = shell.run(&format!("hashlife run '{name}'"));
        ended.fails(1, &format!("{name}: no such file"));
    }
    for typed in [
        "bo$2bo$3o",
        "xq4_153",
        ".O\n..O\nOOO",
        "[(1,0),(2,1),(0,2),(1,2),(2,2)]",
    ] {
        let result = shell.run(&format!("hashlife run '{typed}' --json")).json();
        assert_eq!(result["population"], "5", "{typed}");
    }
    shell.write("3o!", "o!");
    assert_eq!(
        shell.run("hashlife run '3o!' --json").json()["population"],
        "1"
    );
}

#[test]
fn errors_name_their_source_and_warnings_stay_out_of_the_result() {
    let shell = Shell::new();
    shell.write("bad.rle", "x = 3, y = 1\n3o%!");
    shell
        .run("hashlife run bad.rle")
        .fails(1, "bad.rle: line 2");
    shell
        .run("hashlife run - < bad.rle")
        .fails(1, "standard input: line 2");
    shell.run("hashlife run .").fails(1, "directory");
    shell.write("sheet.csv", "x,y,colour\n5,7,red\n");
    let ended = shell.run("hashlife run sheet.csv --json");
    assert!(ended.stderr.starts_with("warning: the column"), "{ended:?}");
    assert_eq!(ended.json()["population"], "1");
}

#[test]
fn a_grid_loses_no_cell_and_moves_no_part() {
    let shell = Shell::new();
    let cells = |line: &str| {
        let pattern = crate::common::parse(&shell.run(&format!("hashlife run {line} -o -")).ok());
        let corner = pattern.bounding_box().unwrap();
        let plain = pattern.with_rule(hashlife::Rule::LIFE).unwrap();
        plain.translate(-corner.x(), -corner.y()).unwrap()
    };
    let tiled = "'obo!' --metafy 'o!' '5o$5o$5o$5o$5o!' --pitch 5";
    for grid in ["T100,100", "P15,5"] {
        assert_eq!(cells(&format!("{tiled} -r B3/S23:{grid}")), cells(tiled));
    }
    let copied = shell.run("hashlife run 'o!' --convolve '3o!' -r B3/S23:T4,4 -f csv");
    assert_eq!(copied.ok(), "x,y\n-2,0\n0,0\n1,0\n");
    for (line, grid) in [
        (tiled, "T14,14"),
        ("'9o!'", "P5,5"),
        ("'o!' --convolve '4o!'", "P5,5"),
    ] {
        (shell.run(&format!("hashlife run {line} -r B3/S23:{grid}"))).fails(1, grid);
    }
}

#[test]
fn the_summary_tells_of_a_live_background() {
    let shell = Shell::new();
    for (generations, is_alive) in [(1, true), (2, false)] {
        let line = format!("hashlife run glider -r B03/S23 -n {generations}");
        assert_eq!(
            shell.run(&line).ok().contains("background    alive"),
            is_alive
        );
        let summary = shell.run(&format!("{line} --json")).json();
        assert_eq!(
            summary.get("background").is_some_and(|it| it == "alive"),
            is_alive
        );
    }
}

#[test]
fn a_question_about_one_pattern_refuses_a_file_of_several() {
    let shell = Shell::new();
    shell.write("two.rle", "x = 3, y = 1\n3o!x = 2, y = 2, rule = B2/S\n2o!");
    shell.write("list.txt", "xq4_153\nxp2_7\n");
    for line in ["identify two.rle", "census two.rle", "identify list.txt"] {
        shell.run(&format!("hashlife {line}")).fails(1, "--each");
    }
    let first = shell.run("hashlife run two.rle --json");
    assert!(first.stderr.contains("more than one pattern"), "{first:?}");
    assert_eq!(first.json()["population"], "3");
}

#[test]
fn help_and_completions_know_the_options() {
    let shell = Shell::new();
    for line in [
        "run --help",
        "completions bash",
        "completions zsh",
        "completions fish",
    ] {
        let text = shell.run(&format!("hashlife {line}")).ok();
        assert!(text.contains("checkpoint-every"), "{line}");
    }
    assert!(
        shell
            .run("hashlife --version")
            .ok()
            .contains(env!("CARGO_PKG_VERSION"))
    );
}
