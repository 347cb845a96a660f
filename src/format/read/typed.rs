//! Telling a pattern that is typed in place from the name of a file.

use super::line_kind::{LineKind, RUN_BYTES, is_list};
use super::text::{after, has, split_while};

/// Whether `text`, given where a file is expected, looks like a pattern and unlike a file's name.
///
/// It does if it ends in `!`, is RLE with a `$`, is an apgcode or a bracketed list of coordinates,
/// begins with `soup:`, or has several lines. Parsing cannot tell, since `bob` is valid RLE. This
/// looks at no file, so let one that exists come first.
///
/// ```
/// use hashlife::format::is_typed_pattern;
///
/// assert!(is_typed_pattern("bo$2bo$3o!") && is_typed_pattern("xp2_7/b36s23"));
/// assert!(!is_typed_pattern("bob") && !is_typed_pattern("xq4_153.rle"));
/// ```
pub fn is_typed_pattern(text: &str) -> bool {
    let text = text.trim().as_bytes();
    let is_unlike_a_name = match LineKind::of(text) {
        LineKind::Soup => true,
        LineKind::Runs => has(text, b"$") && text.iter().all(|byte| RUN_BYTES.contains(byte)),
        LineKind::Apgcode => {
            let (_, rule) = split_while(text, |byte| byte.is_ascii_alphanumeric() || byte == b'_');
            // Of the kinds that need no number, only a bare `ov` is unlikely to begin a file's name.
            let is_telling = ["x", "y", "ov_"]
                .iter()
                .any(|start| after(text, start).is_some());
            // A rule has no dot, as the name of a file in a folder would.
            is_telling && matches!(rule, [] | [b'/', ..]) && !has(rule, b".")
        }
        _ => false,
    };
    is_unlike_a_name || has(text, b"\n") || text.ends_with(b"!") || is_list(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn apgcodes_are_told_from_names() {
        for text in ["xq4_153", " XP2_7/B36/S23 ", "yl144_1_16", "ov_q270"] {
            assert!(is_typed_pattern(text), "{text}");
        }
        for text in [
            "xs_33",
            "xs4x_33",
            "xq4",
            "zz_top",
            "oven_1",
            "ov2_1",
            "xs4_33/a.rle",
            "é_1",
            "_",
        ] {
            assert!(!is_typed_pattern(text), "{text}");
        }
    }
}
