//! `hashlife edit`, `hashlife find` and `run --arrivals`.

use hashlife::{Finder, Pattern, Rect, Symmetry};
use serde_json::json;

use super::shell::Shell;
use crate::common::{gun, parse};

fn named(name: &str) -> Pattern {
    Pattern::named(name).unwrap()
}

#[test]
fn edits_are_made_in_the_order_given() -> hashlife::Result<()> {
    let (shell, acorn, square) = (Shell::new(), named("acorn"), parse("5o$5o$5o$5o$5o!"));
    square.save(shell.path("square.rle"))?;
    let turned = |pattern: &Pattern| pattern.transform(Symmetry::Rotate90);
    let gliders = Finder::new(&named("glider"))
        .any_orientation(true)
        .any_phase(true);
    for (edits, expected) in [
        ("", acorn.clone()),
        (
            "--transform rotate90 --translate -10,2^70",
            turned(&acorn)?.translate(-10, 1_u128 << 70)?,
        ),
        (
            "--translate 1,2 --transform rotate90 --translate 1,2",
            turned(&acorn.translate(1, 2)?)?.translate(1, 2)?,
        ),
        (
            "--union square.rle --crop 1,1,9,9",
            (&acorn | &square)?.crop(&Rect::new(1, 1, 9, 9))?,
        ),
        (
            "--crop 1,1,9,9 --union square.rle",
            (acorn.crop(&Rect::new(1, 1, 9, 9))? | &square)?,
        ),
        ("--component 1,0", acorn.component(1, 0, 1)?),
        ("--component 1,0 --reach 2", acorn.component(1, 0, 2)?),
        (
            "--xor square.rle --difference glider",
            ((&acorn ^ &square)? - named("glider"))?,
        ),
        (
            "--advance 3 --intersection square.rle",
            (acorn.advance(3)? & &square)?,
        ),
        (
            "--advance 5206 --replace glider lwss --any-phase --any-orientation --translate 1,0",
            gliders
                .replace(&acorn.advance(5206)?, &named("lwss"))?
                .translate(1, 0)?,
        ),
    ] {
        shell
            .hashlife(&format!("edit acorn {edits} -o out.mc").replace("  ", " "))
            .ok();
        assert_eq!(shell.load("out.mc"), expected, "{edits}");
    }
    Ok(())
}

#[cfg(unix)]
#[test]
fn patterns_keep_their_place_through_pipes() {
    let shell = Shell::new();
    let line = "hashlife edit glider --translate -9,-20 | hashlife edit block --union - | \
                hashlife find - glider --json";
    let only = json!({"x": "-9", "y": "-20", "symmetry": "identity", "phase": "0"});
    assert_eq!(
        shell.run(line).json(),
        json!({"count": "1", "matches": [only]})
    );
}

#[test]
fn a_template_has_the_states_of_the_pattern() {
    let shell = Shell::new();
    shell.write("wire.rle", "x = 9, y = 1, rule = WireWorld\nCBA2CAB2C!");
    let found = shell
        .hashlife("find wire.rle BA! --margin 0 --any-orientation --json")
        .json();
    assert_eq!(
        (&found["count"], &found["matches"][1]["symmetry"]),
        (&json!("2"), &json!("rotate180"))
    );
    shell
        .hashlife("edit wire.rle --replace BA! 2C! --margin 0 -o out.rle")
        .ok();
    assert_eq!(
        shell.load("out.rle"),
        parse("x = 9, y = 1, rule = WireWorld\n5CAB2C!")
    );
}

#[test]
fn a_list_says_when_it_is_cut_short() {
    let text = Shell::new()
        .hashlife("find r-pentomino block -n 1103 --limit 2")
        .ok();
    assert!(
        text.starts_with("matches  8\nlisted   the first 2") && text.lines().count() == 5,
        "{text}"
    );
}

#[test]
fn arrivals_are_listed() {
    let times = gun()
        .arrivals(&Rect::new(110, 98, 4, 4), 600)
        .unwrap()
        .generations;
    let (shell, line) = (Shell::new(), "run gosper-gun --arrivals 110,98,4,4 -n 600");
    let times = Vec::from_iter(times.iter().map(ToString::to_string));
    assert!(
        times.len() > 5
            && shell
                .hashlife(line)
                .ok()
                .ends_with(&(times.join("\n") + "\n"))
    );
    assert_eq!(
        shell.hashlife(&format!("{line} --json")).json()["arrivals"],
        json!(times)
    );
}

#[test]
fn a_refusal_names_its_cause_and_leaves_the_old_file() {
    let shell = Shell::new();
    shell.write("out.rle", "old");
    for (line, status, words) in [
        ("edit glider --translate 5 -o out.rle", 2, "10,-20"),
        ("edit glider --transform mirror -o out.rle", 2, "rotate90"),
        ("edit glider --any-phase -o out.rle", 2, "--replace"),
        ("edit - --union - -o out.rle", 2, "standard input"),
        ("edit glider --json", 2, "standard output"),
        (
            "edit glider --union missing.rle -o out.rle",
            1,
            "missing.rle",
        ),
        (
            "edit glider --replace acorn block --any-phase -o out.rle",
            1,
            "no phases",
        ),
        ("find glider !", 1, "no live cells"),
        (
            "run glider --arrivals 0,0,1,1 -n 5 -o -",
            2,
            "standard output",
        ),
        ("run glider --arrivals 0,0,0,1 -n 5", 1, "0 cells"),
    ] {
        shell.hashlife(line).fails(status, words);
    }
    assert_eq!(shell.read("out.rle"), b"old");
}
