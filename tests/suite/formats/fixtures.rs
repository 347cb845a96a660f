//! Files written by earlier releases, which every later release must open.
//!
//! Add to `tests/fixtures/`; never rewrite a file there. Those opened here hold Richard K. Guy's
//! glider; `crate::checkpoint` resumes the checkpoint.

use hashlife::Pattern;

use crate::common::{Cells, cells_of, fixture, glider_at};

#[test]
fn files_of_release_0_1_open() {
    let open = |name: String| Pattern::load(fixture(&name)).unwrap();
    for extension in ["rle", "mc", "mc.gz", "lif"] {
        let pattern = open(format!("far.{extension}"));
        assert_eq!(
            cells_of(&pattern),
            glider_at(-5_000_000_001, 7),
            "{extension}"
        );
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
        assert_eq!(cells_of(&pattern), glider_at(1, -4), "{extension}");
        assert_eq!(pattern.rule().to_string(), "B3/S23:T10,8");
    }
    for extension in ["rle", "mc"] {
        assert_eq!(cells_of(&open(format!("empty.{extension}"))), Cells::new());
    }
}
