//! Life 1.05 (blocks of `.` and `*`) and Life 1.06 (a pair of coordinates to a line).

use super::read::facts::Facts;
use super::read::line_kind::LineKind;
use super::read::lines::Lines;
use super::read::pen::Pen;
use super::read::recognise::second_pattern;
use super::read::text::{directive, pair};
use super::write::output::Output;
use super::{picture, sheet};
use crate::store::Store;
use crate::tree::{Int, Tree};
use crate::{Pattern, Result, Rule};

pub(super) fn read(lines: &mut Lines<'_>, pen: &mut Pen, facts: &mut Facts<'_>) -> Result<()> {
    while let Some(line) = lines.next()? {
        let text = line.text();
        if let Some((tag, rest)) = directive(text) {
            match &tag[..] {
                b"LIFE" if pen.has_drawn() && LineKind::of(text) != LineKind::Comment => {
                    return Err(second_pattern());
                }
                b"LIFE" => {}
                b"P" if rest.is_empty() => pen.move_to((Int::ZERO, Int::ZERO)),
                b"P" => pen.move_to(pair(rest)?),
                b"R" => facts.set_rule(rest, line.number),
                // Alone, this means "normal rules". With text, it is RLE's name line.
                b"N" if rest.is_empty() => facts.set_rule(b"", line.number),
                b"D" => facts.labelled_comment(rest, line.number),
                _ => facts.hash_comment(text),
            }
        } else if text.is_empty() || facts.take_title(line) {
            continue;
        } else if text.iter().any(u8::is_ascii_digit) {
            pen.dot(pair(text)?, 1)?;
        } else {
            picture::row(text, !text.contains(&b'.'), false, pen)?;
        }
    }
    Ok(())
}

pub(super) fn write(
    pattern: &Pattern,
    store: &Store,
    tree: Tree,
    out: &mut Output<'_>,
) -> Result<()> {
    out.line("#Life 1.06")?;
    out.labelled_notes("#D ", pattern)?;
    if *pattern.rule() != Rule::LIFE {
        out.line(format_args!("#R {}", pattern.rule()))?;
    }
    sheet::write_pairs(store, tree, b' ', out)
}
