//! Telling a pattern that is typed in place from the name of a file.

use crate::format::{apgcode, soup};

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
    let text = text.trim();
    let is_rle = |text: &str| text.chars().all(|c| "bo$ 0123456789.*ABO".contains(c));
    text.contains('\n')
        || text.ends_with('!')
        || (text.contains('$') && is_rle(text))
        || is_apgcode(text)
        || soup::typed(text.as_bytes()).is_some()
        || is_list(text.as_bytes())
}

/// Whether the text is coordinates in brackets.
pub(crate) fn is_list(text: &[u8]) -> bool {
    matches!(text, [b'(' | b'[' | b'{', .., b')' | b']' | b'}']) && text.contains(&b',')
}

fn is_apgcode(text: &str) -> bool {
    // A rule may follow a slash. It has no dot, as the name of a file in a folder would.
    let (code, rule) = text.split_once('/').unwrap_or((text, ""));
    let Some((prefix, body)) = code.split_once('_') else {
        return false;
    };
    // Without a number, only `ov` is unlikely to begin a file's name.
    let is_telling = |(kind, ..): apgcode::Parts<'_>| match &kind {
        b"ov" => prefix.len() == kind.len(),
        kind => kind != b"zz",
    };
    apgcode::split_prefix(prefix.as_bytes()).is_some_and(is_telling)
        && body.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !rule.contains('.')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn apgcodes_are_told_from_names() {
        for text in [
            "xq4_153",
            " XP2_7/B36/S23 ",
            "yl144_1_16",
            "ov_q270",
            "xs4x_33",
        ] {
            assert!(is_typed_pattern(text), "{text}");
        }
        for text in [
            "xs_33",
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
