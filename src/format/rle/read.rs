//! Reading an RLE file: the lines above the cells, the cells, and the text below them.

use super::body::Body;
use super::header::{Header, is_header};
use super::wrapping::Wrapping;
use crate::format::read::facts::{Facts, Placement};
use crate::format::read::lines::{Line, Lines};
use crate::format::read::pen::Pen;
use crate::format::read::text::{directive, pair, trim};
use crate::format::section;
use crate::tree::Int;
use crate::{Error, Result};

pub(in crate::format) fn read(
    lines: &mut Lines<'_>,
    pen: &mut Pen,
    facts: &mut Facts<'_>,
) -> Result<()> {
    let mut header = Header::default();
    let mut body = None;
    let mut wrapping = Wrapping::default();
    let (mut in_comment, mut last_line) = (false, 0);
    while let Some(line) = lines.next_piece()? {
        let mut text = line.text();
        if line.is_continuation {
            if in_comment {
                facts.comment(text);
                continue;
            }
        } else {
            in_comment = take_comment(line, body.is_none().then_some(&mut header), facts)?;
            if in_comment {
                continue;
            }
            if is_header(text) {
                if body.is_some() {
                    return Err(Error::invalid(
                        "an RLE header in the middle of the cells: the pattern above is cut short",
                    ));
                }
                text = header.read(text, line.number, facts)?;
            }
        }
        if text.is_empty() {
            continue;
        }
        if section::starts(text) && !line.is_continuation {
            facts.has_section = true;
            break;
        }
        let body = match &mut body {
            Some(body) => body,
            None => body.insert(start(&header, pen, facts)?),
        };
        wrapping.add(text, line);
        last_line = line.number;
        if let Some(rest) = body.read(text, line.number, pen)? {
            body.finish()?;
            wrapping.check(&header, pen.column(), true)?;
            if !rest.is_empty() {
                facts.prose(trim(rest), line.number);
            }
            return read_trailer(lines, facts);
        }
    }
    match body {
        Some(body) => {
            facts.warn("the RLE has no closing `!`");
            // Rows that lack their `$` fall short of the header too, but are not cut.
            match wrapping.check(&header, pen.column(), false) {
                Ok(()) => body.finish_open(&header, pen),
                doubt => body.finish().and(doubt),
            }
            .map_err(|error| error.at_line(last_line))
        }
        None if !header.promises_cells() => Ok(()),
        None => Err(Error::invalid(
            "the RLE has a header but no cells: it is cut short",
        )),
    }
}

/// Takes the line if it is a `#` line or a title. `header` is absent once the cells have begun.
fn take_comment(
    line: Line<'_>,
    header: Option<&mut Header>,
    facts: &mut Facts<'_>,
) -> Result<bool> {
    let text = line.text();
    let Some((tag, rest)) = directive(text) else {
        return Ok(facts.take_title(line));
    };
    match (&tag[..], header) {
        (b"CXRLE", Some(header)) => header.read_extension(rest, facts)?,
        // Programs disagree on what these offsets mean, and Golly ignores them.
        (b"P" | b"R", _) if pair(rest).is_ok() => {}
        (b"R", Some(_)) if facts.take_rule(rest, line.number) => {}
        _ => facts.hash_comment(text),
    }
    Ok(true)
}

/// Settles the rule and the position before the first run.
fn start(header: &Header, pen: &mut Pen, facts: &mut Facts<'_>) -> Result<Body> {
    let (width, height) = (header.width.unwrap_or(0), header.height.unwrap_or(0));
    match header.position.clone() {
        Some(corner @ (Int::Small(_), Int::Small(_))) => pen.move_to(corner),
        // Drawing is slow out there, so the finished tree is moved instead.
        Some(corner) => facts.placement = Placement::Shifted(corner),
        None if width == 0 && height == 0 => facts.placement = Placement::Loose,
        None => facts.placement = Placement::Boxed { width, height },
    }
    let (_, states) = facts.rule()?;
    pen.use_layout(states.layout());
    Ok(Body::new(states))
}

/// Keeps the text after the `!` as comments, up to any rule's table.
fn read_trailer(lines: &mut Lines<'_>, facts: &mut Facts<'_>) -> Result<()> {
    while let Some(line) = lines.next_piece()? {
        let text = line.text();
        facts.has_section |= section::starts(text);
        match text {
            _ if facts.has_section => {}
            [] => {}
            [b'#', ..] => facts.hash_comment(text),
            _ => facts.prose(text, line.number),
        }
    }
    Ok(())
}
