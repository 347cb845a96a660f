//! Files written by earlier releases, which every later release must open.
//!
//! Add to `tests/fixtures/`; never rewrite a file there. Those opened here hold Richard K. Guy's
//! glider; `tests/checkpoint.rs` resumes the checkpoint.

mod common;

use std::path::Path;

use common::{Cells, cells_of};
use hashlife::Pattern;

#[test]
fn files_of_release_0_1_open() {
    let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    let at = |dx: i64, dy: i64| {
        glider
            .iter()
            .map(|(x, y)| (x + dx, y + dy))
            .collect::<Cells>()
    };
    let open = |name: String| {
        let path = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/fixtures/0.1")
            .join(name);
        Pattern::load(path).unwrap()
    };
    for extension in ["rle", "mc", "mc.gz", "lif"] {
        let pattern = open(format!("far.{extension}"));
        assert_eq!(cells_of(&pattern), at(-5_000_000_001, 7), "{extension}");
        assert_eq!(pattern.rule().to_string(), "B36/S23");
        assert_eq!(
            pattern.generation().to_string(),
            format!("1{}", "0".repeat(30))
        );
        assert_eq!(pattern.notes().name.as_deref(), Some("Glider"));
        assert_eq!(pattern.notes().author.as_deref(), Some("Richard K. Guy"));
        assert_eq!(pattern.notes().comments, ["Far from home."]);
    }
    for extension in ["rle", "mc", "cells"] {
        let pattern = open(format!("torus.{extension}"));
        assert_eq!(cells_of(&pattern), at(1, -4), "{extension}");
        assert_eq!(pattern.rule().to_string(), "B3/S23:T10,8");
    }
    for extension in ["rle", "mc"] {
        assert_eq!(cells_of(&open(format!("empty.{extension}"))), Cells::new());
    }
}
