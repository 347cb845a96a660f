//! Standard output and standard error. `println!` panics on a closed pipe, so use these instead.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use crate::failure::{Failure, Outcome};

/// Writes a result and a newline to standard output.
pub fn print(text: impl Display) -> Outcome {
    print_bytes(format!("{text}\n").as_bytes())
}

pub fn print_bytes(bytes: &[u8]) -> Outcome {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(bytes).and_then(|()| stdout.flush());
    written.map_err(cannot_print)
}

/// Prints one line of JSON.
pub fn print_json(result: impl Serialize) -> Outcome {
    let value = serde_json::to_value(result).map_err(cannot_print)?;
    // JSON may have the controls from U+007F on as they are, but a terminal would obey them.
    let mut line = String::new();
    for character in spaced(&value).chars() {
        match character.is_control() {
            true => line += &format!("\\u{:04x}", u32::from(character)),
            false => line.push(character),
        }
    }
    print(line)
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
pub fn print_table(title: Option<&str>, rows: impl Iterator<Item = Vec<String>>) -> Outcome {
    const WIDEST: usize = 30;
    let rows = Vec::from_iter(rows);
    let Some(columns) = rows.first().map(Vec::len) else {
        return Ok(());
    };
    let widths = Vec::from_iter((0..columns).map(|column| {
        let lengths = rows.iter().map(|row| row[column].len());
        lengths
            .filter(|&length| length <= WIDEST)
            .max()
            .unwrap_or(WIDEST)
    }));
    let mut text = title.map_or(String::new(), |title| format!("\n{title}"));
    for row in &rows {
        let mut line = format!("\n{:>1$}", row[0], widths[0]);
        for (cell, &width) in row
            .iter()
            .zip(&widths)
            .skip(1)
            .filter(|(_, width)| **width > 0)
        {
            line += &format!("  {cell:width$}");
        }
        text += line.trim_end();
    }
    print(text)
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
fn spaced(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            let items: Vec<_> = items.iter().map(spaced).collect();
            format!("[{}]", items.join(", "))
        }
        Value::Object(fields) => {
            let fields: Vec<_> = (fields.iter())
                .map(|(key, value)| format!("{}: {}", Value::from(key.as_str()), spaced(value)))
                .collect();
            format!("{{{}}}", fields.join(", "))
        }
        _ => value.to_string(),
    }
}
