//! Measuring, combining and moving patterns.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use hashlife::format::{Loaded, parse_integer};

use crate::pointers::{Out, Sink, Text, give, give_text, need};
use crate::status::{Message, Outcome, Status, call, call_warning};

/// Live cells, with their rule and generation. It never changes: each operation gives a new one,
/// with the rule, generation and engine of its first argument. On a bounded grid, cells wrap
/// round joined edges, and an operation that would lose one fails.
pub struct Pattern(pub(crate) hashlife::Pattern);

pub(crate) fn inner(pattern: Option<&Pattern>) -> Outcome<&hashlife::Pattern> {
    Ok(&need(pattern, "pattern")?.0)
}

/// A call that reads a pattern, perhaps with warnings.
pub(crate) fn load(
    out: Out<'_, Box<Pattern>>,
    message: Out<'_, Message>,
    work: impl FnOnce() -> Outcome<Loaded>,
) -> Status {
    call_warning(message, || {
        let (out, loaded) = (need(out, "out")?, work()?);
        out.write(Box::new(Pattern(loaded.pattern)));
        Ok(loaded.warnings)
    })
}

/// A call that makes a pattern.
pub(crate) fn make(
    out: Out<'_, Box<Pattern>>,
    message: Out<'_, Message>,
    work: impl FnOnce() -> Outcome<hashlife::Pattern>,
) -> Status {
    call(message, || give(out, || Ok(Box::new(Pattern(work()?)))))
}

/// A call that makes one pattern from another.
pub(crate) fn derive(
    pattern: Option<&Pattern>,
    out: Out<'_, Box<Pattern>>,
    message: Out<'_, Message>,
    work: impl FnOnce(&hashlife::Pattern) -> Outcome<hashlife::Pattern>,
) -> Status {
    make(out, message, || work(inner(pattern)?))
}

/// The number of cells that are not in state 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hashlife_population(
    pattern: Option<&Pattern>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    let write = |sink: &mut Sink<'_>| sink.put(inner(pattern)?.population().to_string());
    // SAFETY: the header demands that the buffer has its capacity.
    call(message, || unsafe {
        give_text(buffer, capacity, length, write)
    })
}

/// The generation that the pattern is at.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hashlife_generation(
    pattern: Option<&Pattern>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    let write = |sink: &mut Sink<'_>| sink.put(inner(pattern)?.generation().to_string());
    // SAFETY: the header demands that the buffer has its capacity.
    call(message, || unsafe {
        give_text(buffer, capacity, length, write)
    })
}

/// The rule and its grid, in the canonical spelling.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hashlife_rule(
    pattern: Option<&Pattern>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    let write = |sink: &mut Sink<'_>| sink.put(inner(pattern)?.rule().to_string());
    // SAFETY: the header demands that the buffer has its capacity.
    call(message, || unsafe {
        give_text(buffer, capacity, length, write)
    })
}

/// 64 hexadecimal digits that stand for the cells, the same in every release and on every machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hashlife_digest(
    pattern: Option<&Pattern>,
    buffer: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    let write = |sink: &mut Sink<'_>| sink.put(inner(pattern)?.digest().to_string());
    // SAFETY: the header demands that the buffer has its capacity.
    call(message, || unsafe {
        give_text(buffer, capacity, length, write)
    })
}

/// Whether the cells and the rule are the same.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_equals(
    pattern: Option<&Pattern>,
    other: Option<&Pattern>,
    out: Option<&mut MaybeUninit<bool>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    call(message, || {
        give(out, || Ok(*inner(pattern)? == need(other, "other")?.0))
    })
}

/// The cells of either.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_union(
    pattern: Option<&Pattern>,
    other: Option<&Pattern>,
    out: Option<&mut MaybeUninit<Box<Pattern>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    derive(pattern, out, message, |own| {
        Ok((own | &need(other, "other")?.0)?)
    })
}

/// The cells of both.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_intersection(
    pattern: Option<&Pattern>,
    other: Option<&Pattern>,
    out: Option<&mut MaybeUninit<Box<Pattern>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    derive(pattern, out, message, |own| {
        Ok((own & &need(other, "other")?.0)?)
    })
}

/// The cells that `other` lacks.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_difference(
    pattern: Option<&Pattern>,
    other: Option<&Pattern>,
    out: Option<&mut MaybeUninit<Box<Pattern>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    derive(pattern, out, message, |own| {
        Ok((own - &need(other, "other")?.0)?)
    })
}

/// The cells of just one of the two.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_symmetric_difference(
    pattern: Option<&Pattern>,
    other: Option<&Pattern>,
    out: Option<&mut MaybeUninit<Box<Pattern>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    derive(pattern, out, message, |own| {
        Ok((own ^ &need(other, "other")?.0)?)
    })
}

/// The pattern moved `dx` to the right and `dy` down, such as "-7" and "1e30".
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_translate(
    pattern: Option<&Pattern>,
    dx: Text,
    dy: Text,
    out: Option<&mut MaybeUninit<Box<Pattern>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    derive(pattern, out, message, |own| {
        Ok(own.translate(parse_integer(dx.get("dx")?)?, parse_integer(dy.get("dy")?)?)?)
    })
}

/// The pattern turned clockwise or reflected about cell (0, 0): "identity", "rotate90", "rotate180",
/// "rotate270", "flip_x", "flip_y", "transpose" or "anti_transpose".
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_transform(
    pattern: Option<&Pattern>,
    symmetry: Text,
    out: Option<&mut MaybeUninit<Box<Pattern>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    derive(pattern, out, message, |own| {
        Ok(own.transform(symmetry.get("symmetry")?.parse()?)?)
    })
}

/// The same cells under another rule. If some are outside its grid, the pattern is centred on that.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_with_rule(
    pattern: Option<&Pattern>,
    rule: Text,
    out: Option<&mut MaybeUninit<Box<Pattern>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    derive(pattern, out, message, |own| {
        Ok(own.with_rule(rule.get("rule")?.parse()?)?)
    })
}

/// Frees a pattern, which may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_pattern_free(pattern: Option<Box<Pattern>>) -> Status {
    call(None, || {
        drop(pattern);
        Ok(())
    })
}
