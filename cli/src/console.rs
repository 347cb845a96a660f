//! Standard output and standard error. `println!` panics on a closed pipe, so use these instead.

use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::Value;
use serde_json::ser::{Formatter, Serializer};

use crate::failure::{Failure, Outcome};
use crate::signals;

/// Writes a result and a newline to standard output.
pub fn print(text: impl Display) -> Outcome {
    print_with(|out| writeln!(out, "{text}"))
}

pub fn print_bytes(bytes: &[u8]) -> Outcome {
    print_with(|out| out.write_all(bytes))
}

/// Prints what `write` writes as it comes, so that a long result takes no memory.
pub fn print_with(write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>) -> Outcome {
    let mut out = BufWriter::new(io::stdout().lock());
    let written = write(&mut out).and_then(|()| out.flush());
    written.map_err(cannot_print)
}

/// Rows for standard output that may come faster than they can be written one by one.
#[derive(Clone)]
pub struct Table(Arc<Mutex<BufWriter<Unguarded>>>);

/// Standard output, whose reader may stall. A signal then still ends the process.
struct Unguarded;

impl Write for Unguarded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        signals::unguarded(|| io::stdout().write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        signals::unguarded(|| io::stdout().flush())
    }
}

impl Table {
    /// The least time between two writes of what has gathered.
    const DELAY: Duration = Duration::from_millis(20);

    pub fn new() -> Self {
        Self(Arc::new(Mutex::new(BufWriter::with_capacity(
            1 << 15,
            Unguarded,
        ))))
    }

    pub fn print(&self, row: &str) -> Outcome {
        let mut out = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        writeln!(out, "{row}").map_err(cannot_print)
    }

    pub fn flush(&self) -> Outcome {
        let mut out = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        out.flush().map_err(cannot_print)
    }

    /// Something to call often, which lets the rows out now and then. A fault shows again later.
    pub fn flusher(&self) -> impl FnMut() + Send + 'static {
        let (table, mut last, mut calls) = (self.clone(), Instant::now(), 0_u64);
        move || {
            calls += 1;
            // Reading the clock takes a noticeable part of a short step.
            if calls % 8 == 0 && last.elapsed() >= Self::DELAY {
                (last, _) = (Instant::now(), table.flush());
            }
        }
    }
}

/// Prints one line of JSON.
pub fn print_json(result: impl Serialize) -> Outcome {
    print_with(|out| write_json(&mut *out, result).and_then(|()| writeln!(out)))
}

/// Writes JSON with no line break.
pub fn write_json(mut out: impl Write, result: impl Serialize) -> io::Result<()> {
    Ok(result.serialize(&mut Serializer::with_formatter(&mut out, Spaced))?)
}

/// An object with the fields of two.
pub fn joined(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}

/// Prints labels and their values in two columns.
pub fn print_fields(fields: &[(impl AsRef<str>, String)]) -> Outcome {
    let width = fields.iter().map(|(label, _)| label.as_ref().len()).max();
    let width = width.unwrap_or(0);
    let lines: Vec<_> = (fields.iter())
        .map(|(label, value)| format!("{:width$}  {value}", label.as_ref()))
        .collect();
    print(lines.join("\n"))
}

/// Prints an empty line, any title, and rows in columns, unless there are no rows. The first column
/// is set to the right. One that is very wide in a few rows does not push the others along.
pub fn print_table(
    title: Option<&str>,
    rows: impl Iterator<Item = Vec<String>> + Clone,
) -> Outcome {
    const WIDEST: usize = 30;
    let mut widths = Vec::new();
    for row in rows.clone() {
        widths.resize(row.len(), None);
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = Some(cell.len())
                .filter(|&length| length <= WIDEST)
                .max(*width);
        }
    }
    let widths = Vec::from_iter(widths.iter().map(|width| width.unwrap_or(WIDEST)));
    if widths.is_empty() {
        return Ok(());
    }
    print_with(|out| {
        writeln!(out)?;
        title.map_or(Ok(()), |title| writeln!(out, "{title}"))?;
        for row in rows {
            let mut line = format!("{:>1$}", row[0], widths[0]);
            for (cell, &width) in row
                .iter()
                .zip(&widths)
                .skip(1)
                .filter(|(_, width)| **width > 0)
            {
                line += &format!("  {cell:width$}");
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    })
}

pub fn cannot_print(cause: impl Display) -> Failure {
    Failure::new(format_args!("cannot write to standard output: {cause}"))
}

pub fn warn(text: impl Display) {
    note(format_args!("warning: {text}"));
}

/// Writes one line to standard error. If that fails there is nobody left to tell.
pub fn note(text: impl Display) {
    let line = text.to_string().replace(char::is_control, " ") + "\n";
    let _ = io::stderr().write_all(line.as_bytes());
}

/// JSON on one line, with a space after each colon and comma.
struct Spaced;

impl Formatter for Spaced {
    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    /// JSON may have the controls from U+007F on as they are, but a terminal would obey them.
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        mut text: &str,
    ) -> io::Result<()> {
        while let Some((at, control)) = text.char_indices().find(|(_, c)| c.is_control()) {
            write!(out, "{}\\u{:04x}", &text[..at], u32::from(control))?;
            text = &text[at + control.len_utf8()..];
        }
        out.write_all(text.as_bytes())
    }
}
