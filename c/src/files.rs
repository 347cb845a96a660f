//! Patterns to and from text and files.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use hashlife::Format;

use crate::engine::{Engine, loader};
use crate::pattern::{Pattern, inner, load};
use crate::pointers::{Sink, Text, give_text};
use crate::status::{Message, Status, call};

/// Reads a file, gzipped or not, in any format that the command reads. `rule` replaces the file's,
/// unless it is NULL. A rule's table is sought in the file, beside it, and in HASHLIFE_RULES.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_load(
    engine: Option<&Engine>,
    path: Text,
    rule: Text,
    out: Option<&mut MaybeUninit<Box<Pattern>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    load(out, message, || {
        Ok(loader(engine, &rule)?.load(path.get("path")?)?)
    })
}

/// Reads text as `hashlife_load` reads a file: "bo$2bo$3o!", "xq4_153", "soup:C1/k_1".
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_parse(
    engine: Option<&Engine>,
    text: Text,
    rule: Text,
    out: Option<&mut MaybeUninit<Box<Pattern>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    load(out, message, || {
        Ok(loader(engine, &rule)?.parse(text.get("text")?)?)
    })
}

/// One of the patterns that `hashlife names` lists, such as "gosper-gun". `rule` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_named(
    engine: Option<&Engine>,
    name: Text,
    rule: Text,
    out: Option<&mut MaybeUninit<Box<Pattern>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    load(out, message, || {
        Ok(loader(engine, &rule)?.named(name.get("name")?)?)
    })
}

/// Saves as "rle", "mc", "cells", "lif", "csv" or "mcl", or if `format` is NULL as the extension says.
/// A path that ends in ".gz" is gzipped. A failure leaves the old file.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_save(
    pattern: Option<&Pattern>,
    path: Text,
    format: Text,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    call(message, || {
        let (pattern, path) = (inner(pattern)?, path.get("path")?);
        let format = format
            .optional("format")?
            .map_or_else(|| Format::from_path(path), str::parse)?;
        Ok(pattern.save_as(path, format)?)
    })
}

/// The text of a file in `format`. Only "mc" is short for a huge pattern.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hashlife_to_text(
    pattern: Option<&Pattern>,
    format: Text,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    let write =
        |sink: &mut Sink<'_>| Ok(inner(pattern)?.write(sink, format.get("format")?.parse()?)?);
    // SAFETY: the header demands that the buffer has its capacity.
    call(message, || unsafe {
        give_text(buffer, capacity, length, write)
    })
}
