//! Writes the declarations of results for the type checkers of Python and TypeScript, and checks
//! that those in the repository are current.

mod prose;
mod python;
mod typescript;

use std::fs;

use crate::common::in_repository;

const START: &str = "Do not edit from here on.\n";
const END: &str = "The generated part ends here.";

/// With `UPDATE_DECLARATIONS` in the environment, it rewrites the generated lines instead.
fn check(file: &str, generated: &str) {
    let path = in_repository(file);
    let text = fs::read_to_string(&path).unwrap();
    let start = text.find(START).unwrap() + START.len();
    let end = text[..text.find(END).unwrap()].rfind('\n').unwrap() + 1;
    if std::env::var_os("UPDATE_DECLARATIONS").is_some() {
        return fs::write(path, [&text[..start], generated, &text[end..]].concat()).unwrap();
    }
    assert!(
        text[start..end] == *generated,
        "{file} is stale: run `UPDATE_DECLARATIONS=1 cargo test --test suite declarations::`"
    );
}

#[test]
fn the_dataclasses_are_current() {
    check("python/hashlife/_results.py", &python::dataclasses());
}

#[test]
fn the_interfaces_are_current() {
    check("web/src/reports.ts", &typescript::interfaces());
}

/// Each word in quotes.
fn quoted(words: &[&str], separator: &str) -> String {
    Vec::from_iter(words.iter().map(|word| format!("{word:?}"))).join(separator)
}
