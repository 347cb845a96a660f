//! Answers with many fields.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use hashlife::{Budget, Inquiry};
use serde_json::{Value, json};

use crate::control::{Control, watch};
use crate::pattern::{Pattern, inner};
use crate::pointers::{Out, Sink, Text, give, give_text, need};
use crate::status::{Failure, Message, Outcome, Status, call};

/// An answer, with the fields of the command's `--json`. A path leads to one as a JSON Pointer does:
/// "/period", "/objects/xs4_33", "/parts/0/bbox/x", or "" for the whole.
pub struct Report(Value);

pub(crate) fn ask(
    out: Out<'_, Box<Report>>,
    message: Out<'_, Message>,
    work: impl FnOnce() -> Outcome<Value>,
) -> Status {
    call(message, || give(out, || Ok(Box::new(Report(work()?)))))
}

fn inquiry(budget: u64) -> Inquiry {
    let budget = (budget > 0).then(|| Budget::generations(budget));
    Inquiry::new().budget(budget.unwrap_or_default())
}

fn field<'a>(report: Option<&'a Report>, path: &Text) -> Outcome<&'a Value> {
    let path = path.get("path")?;
    let found = need(report, "report")?.0.pointer(path);
    found.ok_or_else(|| Failure::invalid(format_args!("the report has no field \"{path:.200}\"")))
}

/// The rule, generation, population and bounding box at any size, and with more than two states the
/// population of each, as `hashlife run --json` gives them.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_summary(
    pattern: Option<&Pattern>,
    out: Option<&mut MaybeUninit<Box<Report>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    ask(out, message, || Ok(json!(inner(pattern)?.summary())))
}

/// Finds the cycle that the pattern falls into, or how it grows, as `hashlife identify` does. It gives
/// up after `budget` generations, or the default for 0. A `period` other than 0 is tested by one
/// leap instead. `stats` adds the figures of the cycle. `control` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_identify(
    pattern: Option<&Pattern>,
    budget: u64,
    period: u64,
    stats: bool,
    control: Option<&Control>,
    out: Option<&mut MaybeUninit<Box<Report>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    ask(out, message, || {
        let inquiry = (period > 0)
            .then_some(period)
            .into_iter()
            .fold(inquiry(budget), Inquiry::period);
        Ok(json!(inquiry.stats(stats).identify(
            &inner(pattern)?.with_control(&watch(control))
        )?))
    })
}

/// Runs the pattern until it has settled and counts the objects, as `hashlife census` does. `parts`
/// adds the place of each. The rest is as for `hashlife_identify`.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_census(
    pattern: Option<&Pattern>,
    budget: u64,
    parts: bool,
    control: Option<&Control>,
    out: Option<&mut MaybeUninit<Box<Report>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    ask(out, message, || {
        Ok(json!(
            inquiry(budget)
                .parts(parts)
                .census(&inner(pattern)?.with_control(&watch(control)))?
        ))
    })
}

/// A field as text: a string without its quotes, null as "", and anything else as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hashlife_report_get(
    report: Option<&Report>,
    path: Text,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    let write = |sink: &mut Sink<'_>| match field(report, &path)? {
        Value::Null => Ok(()),
        Value::String(text) => sink.put(text),
        other => sink.put(other.to_string()),
    };
    // SAFETY: the header demands that the buffer has its capacity.
    call(message, || unsafe {
        give_text(buffer, capacity, length, write)
    })
}

/// How many members a list or a map has, such as "/objects". Any other field has 0.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_report_count(
    report: Option<&Report>,
    path: Text,
    out: Option<&mut MaybeUninit<usize>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    call(message, || {
        give(out, || {
            Ok(match field(report, &path)? {
                Value::Array(items) => items.len(),
                Value::Object(members) => members.len(),
                _ => 0,
            })
        })
    })
}

/// The key of a map's member, counted from 0: an apgcode, for "/objects".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hashlife_report_key(
    report: Option<&Report>,
    path: Text,
    index: usize,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    let write = |sink: &mut Sink<'_>| {
        let key = field(report, &path)?
            .as_object()
            .and_then(|members| members.keys().nth(index));
        sink.put(key.ok_or_else(|| Failure::invalid(format_args!("the field has no key {index}")))?)
    };
    // SAFETY: the header demands that the buffer has its capacity.
    call(message, || unsafe {
        give_text(buffer, capacity, length, write)
    })
}

/// Frees a report, which may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_report_free(report: Option<Box<Report>>) -> Status {
    call(None, || {
        drop(report);
        Ok(())
    })
}
