//! The command with more than two states.

use std::fs;

use super::shell::Shell;

const RING: &str = "x = 5, y = 3, rule = WireWorld\n.BAC$C3.C$.3C!";

/// Cells of state 1 move east.
const SLIDE: &str = "n_states:3\nneighborhood:oneDimensional\nsymmetries:none\n0101\n1000\n";

#[test]
fn run_counts_the_states() {
    let shell = Shell::new();
    shell.write("ring.rle", RING);
    let found = shell.run("hashlife run ring.rle -n 1e30 --json").json();
    assert_eq!(found["population"], "8");
    assert_eq!(found["states"].to_string(), r#"{"1":"1","2":"1","3":"6"}"#);
    assert!(shell.run("hashlife run ring.rle").ok().contains("states"));
    let table = shell.run("hashlife run ring.rle -n 1 --format csv").ok();
    assert!(
        table.starts_with("x,y,state\n1,0,3\n2,0,2\n3,0,1\n"),
        "{table}"
    );
    assert_eq!(
        shell.run("hashlife identify ring.rle --json").json()["period"],
        "8"
    );

    shell.write("marked.rle", "x = 3, y = 1, rule = LifeHistory\n3A!");
    for (flags, population) in [("", "5"), ("--rule Life", "3"), ("--rule LifeHistory", "5")] {
        let found = shell.run(&format!("hashlife run marked.rle -n 1 --json {flags}"));
        assert_eq!(found.json()["population"], population);
    }
}

#[test]
fn select_makes_two_states_of_the_result() {
    let shell = Shell::new();
    shell.write("ring.rle", RING);
    let electron = shell.run("hashlife run ring.rle -n 1 --select 1,2 --format csv");
    assert_eq!(electron.ok(), "x,y\n2,0\n3,0\n");
    shell
        .run("hashlife run ring.rle --select 3 -o wire.cells")
        .ok();
    assert_eq!(
        shell.run("hashlife run wire.cells --json").json()["population"],
        "6"
    );
}

#[test]
fn tables_are_found_by_flag_or_environment_and_travel_with_the_results() {
    let shell = Shell::new();
    fs::create_dir(shell.path("mine")).unwrap();
    shell.write("mine/Slide.table", SLIDE);
    shell.write("dot.rle", "x = 1, y = 1, rule = Slide\nA!");
    let lost = shell.run("hashlife run dot.rle --rules .");
    assert!(
        lost.status == Some(1) && lost.stderr.contains("--rules"),
        "{lost:?}"
    );
    for line in [
        "hashlife run dot.rle --rules . --rules mine -o out.rle",
        "HASHLIFE_RULES=mine hashlife run 'o!' --rule Slide -o out.mc",
        "hashlife run dot.rle --rules mine --checkpoint run.mc",
    ] {
        assert_eq!(
            shell.run(&format!("{line} -n 100 --json")).json()["bbox"]["x"],
            "100"
        );
    }
    fs::remove_dir_all(shell.path("mine")).unwrap();
    for start in ["out.rle", "out.mc", "run.mc", "dot.rle --checkpoint run.mc"] {
        let found = shell.run(&format!("hashlife run {start} --to 300 --json"));
        assert_eq!(found.json()["bbox"]["x"], "300");
    }
}

#[test]
fn what_cannot_be_done_is_refused_before_the_work() {
    let shell = Shell::new();
    shell.write("ring.rle", RING);
    shell.write("Bad.table", SLIDE.replace("0101", "0103"));
    for (arguments, cause) in [
        ("census ring.rle", "select"),
        ("run ring.rle -n 1e100 --select 4", "state 4"),
        ("soups --rule WireWorld", "two states"),
        ("run gun.rle --rule 345/2/4 -n 1e100 -o out.cells", "select"),
        ("run gun.rle --rule Bad", "Bad.table: line 4: state 3"),
    ] {
        let ended = shell.hashlife(arguments);
        assert!(
            ended.status != Some(0) && ended.stderr.contains(cause),
            "{ended:?}"
        );
    }
}
