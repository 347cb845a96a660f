//! A rule's table within a pattern's file: from a `@RULE` line below RLE cells to the end, or the
//! same text after `#TABLE` on each line of a macrocell or MCell file.

use super::read::lines::Lines;
use super::read::text::{after, directive};
use super::write::output::Output;
use crate::rule::RuleFile;
use crate::{Result, Rule};

pub(super) const TAG: &[u8] = b"TABLE";

/// The tag as it is written.
pub(super) const PREFIX: &str = "#TABLE ";

/// Whether a line, or what follows its tag, is the first of a table.
pub(super) fn starts(text: &[u8]) -> bool {
    after(text, "@RULE").is_some()
}

/// The table, which may take `room` to compile. If `is_on_top`, the search ends with the `#` lines.
pub(super) fn find(
    lines: &mut Lines<'_>,
    is_on_top: bool,
    room: usize,
) -> Result<Option<RuleFile>> {
    let (mut found, mut is_tagged, mut has_tags) = (None::<RuleFile>, false, false);
    while let Some(line) = lines.next_piece()? {
        let text = line.text();
        let tagged = directive(text)
            .filter(|(tag, _)| tag == TAG)
            .map(|(_, rest)| rest);
        let is_cells = !matches!(text, [] | [b'#' | b'[', ..]) || after(text, "#L ").is_some();
        if is_on_top && has_tags && is_cells {
            break;
        }
        has_tags |= !is_cells && !text.is_empty();
        if found.is_none() && !line.is_continuation && starts(tagged.unwrap_or(text)) {
            (found, is_tagged) = (Some(RuleFile::default()), tagged.is_some());
        }
        if let Some(file) = &mut found
            && let Some(text) = if is_tagged { tagged } else { Some(text) }
        {
            file.add_line(line.number, &String::from_utf8_lossy(text), room)?;
        }
    }
    Ok(found)
}

/// Writes the table of a rule that is not built in, with `prefix` before each line.
pub(super) fn write(rule: &Rule, prefix: &str, out: &mut Output<'_>) -> Result<()> {
    let mut lines = rule.file_text().unwrap_or_default().lines();
    lines.try_for_each(|line| out.line(format_args!("{prefix}{line}")))
}
