//! What C's pointers lead to.

use std::ffi::{CStr, c_char};
use std::io::{self, Write};
use std::mem::MaybeUninit;

use crate::status::{Failure, Outcome, Status};

pub(crate) type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

pub(crate) fn need<T>(pointer: Option<T>, name: &str) -> Outcome<T> {
    pointer.ok_or_else(|| Failure::invalid(format_args!("`{name}` is NULL")))
}

/// Does `work`, if there is a place for its result.
pub(crate) fn give<T>(out: Out<'_, T>, work: impl FnOnce() -> Outcome<T>) -> Outcome {
    need(out, "out")?.write(work()?);
    Ok(())
}

/// UTF-8 that ends with a NUL.
#[repr(transparent)]
pub struct Text(*const c_char);

impl Text {
    pub(crate) fn optional(&self, name: &str) -> Outcome<Option<&str>> {
        if self.0.is_null() {
            return Ok(None);
        }
        // SAFETY: only C makes a `Text`, as an argument, and the header demands the NUL.
        let text = unsafe { CStr::from_ptr(self.0) }.to_str();
        text.map(Some)
            .map_err(|error| Failure::invalid(format_args!("`{name}` is not UTF-8: {error}")))
    }

    pub(crate) fn get(&self, name: &str) -> Outcome<&str> {
        need(self.optional(name)?, name)
    }
}

/// # Safety
///
/// `start` is null, or leads to `count` items that nothing else uses during the call.
pub(crate) unsafe fn array<'a, T>(start: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
    // SAFETY: the caller vouches for the items.
    Ok(unsafe { &*checked(start.cast_mut(), count, name)? })
}

/// # Safety
///
/// As for [`array`].
pub(crate) unsafe fn room<'a, T>(
    start: *mut T,
    count: usize,
    name: &str,
) -> Outcome<&'a mut [MaybeUninit<T>]> {
    // SAFETY: the caller vouches for the items, which need hold no value.
    Ok(unsafe { &mut *checked(start.cast(), count, name)? })
}

/// No items may be at NULL.
fn checked<T>(start: *mut T, count: usize, name: &str) -> Outcome<*mut [T]> {
    if count > isize::MAX as usize / size_of::<T>() {
        return Err(Failure::invalid(format_args!(
            "`{name}` cannot have {count} items"
        )));
    }
    let start = match count {
        0 => std::ptr::dangling_mut(),
        _ => need((!start.is_null()).then_some(start), name)?,
    };
    Ok(std::ptr::slice_from_raw_parts_mut(start, count))
}

pub(crate) fn check_room(capacity: usize, needed: usize, items: &str) -> Outcome {
    match capacity < needed {
        true => Err(Failure::new(
            Status::HashlifeShortBuffer,
            format_args!("the buffer has room for {capacity} {items}, and needs {needed}"),
        )),
        false => Ok(()),
    }
}

/// Takes as much text as fits, and counts all of it.
pub(crate) struct Sink<'a> {
    room: &'a mut [MaybeUninit<u8>],
    length: usize,
}

impl Sink<'_> {
    pub fn put(&mut self, bytes: impl AsRef<[u8]>) -> Outcome {
        self.take(bytes.as_ref());
        Ok(())
    }

    fn take(&mut self, bytes: &[u8]) {
        for (place, &byte) in self.room.iter_mut().skip(self.length).zip(bytes) {
            place.write(byte);
        }
        self.length += bytes.len();
    }
}

impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.take(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Gives C the text that `write` makes. A short buffer is left holding an empty text.
///
/// # Safety
///
/// As for [`array`].
pub(crate) unsafe fn give_text(
    buffer: *mut c_char,
    capacity: usize,
    length: Out<'_, usize>,
    write: impl FnOnce(&mut Sink<'_>) -> Outcome,
) -> Outcome {
    // SAFETY: the caller vouches for the buffer.
    let room = unsafe { room(buffer.cast(), capacity, "buffer")? };
    let mut sink = Sink { room, length: 0 };
    write(&mut sink)?;
    if let Some(length) = length {
        length.write(sink.length);
    }
    let outcome = check_room(capacity, sink.length + 1, "bytes");
    if outcome.is_err() {
        sink.length = 0;
    }
    sink.take(&[0]);
    outcome
}
