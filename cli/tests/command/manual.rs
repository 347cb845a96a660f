//! The sessions that the manual shows, and those that the manual of release 0.1 showed.

use std::fs;

use serde_json::Value;

use super::shell::{Ended, Shell};
use crate::common::{fixture, in_repository};

/// Each command line in the page's code blocks, with what it is shown to print.
fn examples(page: &str) -> Vec<(String, String)> {
    let mut examples: Vec<(String, String)> = Vec::new();
    for block in page.split("```").skip(1).step_by(2) {
        let (language, lines) = block.split_once('\n').unwrap_or_default();
        // A session with Ctrl-C in it is tested in `checkpoint`.
        if language == "console" && !lines.contains("^C") {
            for line in lines.lines() {
                match line.strip_prefix("$ ") {
                    Some(command) => examples.push((command.into(), String::new())),
                    None => examples.last_mut().unwrap().1 += &format!("{line}\n"),
                }
            }
        } else if language == "sh" {
            let drawings = lines
                .lines()
                .filter(|line| line.starts_with("hashlife render"));
            examples.extend(drawings.map(|line| (line.into(), String::new())));
        }
    }
    examples
}

/// Runs the examples among the files that they name, and checks that each ends as it is shown to.
fn run(page: &str) -> Vec<(String, String, Ended)> {
    let shell = Shell::new();
    shell
        .run("mkdir -p patterns docs/images my-rules && cp gun.rle patterns/gosper.rle")
        .ok();
    shell.run("cp gun.rle big.rle && cp gun.rle loops.rle").ok();
    let run = |(line, shown): (String, String)| {
        let ended = shell.run(&line);
        assert_eq!(
            ended.status == Some(0),
            !shown.contains("error: "),
            "{line}: {ended:?}"
        );
        (line, shown, ended)
    };
    examples(page).into_iter().map(run).collect()
}

#[test]
fn the_manual_shows_what_is_printed() {
    let pages = fs::read_dir(in_repository("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = pages
        .filter(|path| path.is_file())
        .chain([in_repository("README.md")]);
    let sessions = Vec::from_iter(pages.flat_map(|path| run(&fs::read_to_string(path).unwrap())));
    assert!(sessions.len() > 10);
    for (line, shown, ended) in sessions {
        let printed = ended.stdout + &ended.stderr;
        // An ellipsis stands for lines that are left out.
        let is_shown = shown.split("…\n").all(|part| printed.contains(part));
        assert!(is_shown, "{line} prints:\n{printed}");
    }
}

/// Text for people may be reworded, and JSON may gain fields.
#[test]
fn the_examples_of_release_0_1_work() {
    let mut fields = 0;
    for (line, shown, ended) in run(&fs::read_to_string(fixture("manual/command.md")).unwrap()) {
        for (shown, printed) in shown.lines().zip(ended.stdout.lines().chain(["null"])) {
            let Ok(Value::Object(shown)) = serde_json::from_str(shown) else {
                continue;
            };
            let printed: Value = serde_json::from_str(printed).unwrap();
            for (name, value) in shown.iter().filter(|(name, _)| *name != "error") {
                assert_eq!(printed.get(name), Some(value), "{name} of {line}");
                fields += 1;
            }
        }
    }
    assert!(fields > 20);
}
