//! Text that was given for a pattern's cells, but only says where they are.

use super::line_kind::LineKind;
use super::text::{has, quote};
use crate::{Error, Format};

/// A longer text is neither a name nor a path.
const MAX_PATH_BYTES: usize = 4096;

/// The error that names the right call, if `content` is a well-known name or a file's path.
///
/// The library cannot tell which language is calling it, so the advice is for all of them.
pub(super) fn advice(content: &[u8]) -> Option<Error> {
    let line = content.trim_ascii();
    if line.len() > MAX_PATH_BYTES || has(line, b"\r\n") {
        return None;
    }
    let is_path = |path| Format::from_path(path).is_ok();
    let advice = match LineKind::of(line) {
        LineKind::Name => {
            "is the name of a well-known pattern, not its cells: use `Pattern.named` \
             (`Pattern::named` in Rust, `hashlife_named` in C)"
        }
        LineKind::Stray | LineKind::Apgcode if str::from_utf8(line).is_ok_and(is_path) => {
            "looks like the path of a file, not its content: use `load`, or read the file first"
        }
        _ => return None,
    };
    Some(Error::invalid(format!("{} {advice}", quote(line))))
}
