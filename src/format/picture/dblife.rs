//! What dblife adds to a picture: a count before a mark, and a line of cursor moves.

use crate::format::read::text::has;

/// Whether the line is marks and their counts, with at least one count and one live cell.
pub(crate) fn is_counted_row(text: &[u8]) -> bool {
    text.iter().all(|byte| b"0123456789.Oo*".contains(byte))
        && text.iter().any(u8::is_ascii_digit)
        && !text.last().is_some_and(u8::is_ascii_digit)
        && has(text, b"Oo*")
}

/// Whether the line only moves the cursor, as `5k10h@!` does.
pub(crate) fn is_cursor_moves(text: &[u8]) -> bool {
    let Some(moves) = text.strip_suffix(b"@!").or(text.strip_suffix(b"@")) else {
        return false;
    };
    text != b"@"
        && (moves.iter()).all(|byte| byte.is_ascii_digit() || b"hjklyubn".contains(byte))
        && !moves.last().is_some_and(u8::is_ascii_digit)
}
