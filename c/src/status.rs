//! How a call ends.

use std::ffi::c_char;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use hashlife::ErrorKind;

use crate::pointers::Out;

/// How a call ended. A later release may add failures.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(clippy::enum_variant_names, reason = "C has one namespace")]
pub enum Status {
    HashlifeOk = 0,
    /// A file, a rule or an argument is malformed or unsupported, NULL, or not UTF-8.
    HashlifeInvalidInput = 1,
    /// The system refused a read or a write.
    HashlifeIo = 2,
    /// A number, a file or a result is beyond a documented limit.
    HashlifeLimit = 3,
    /// The work does not fit in the engine's memory limit, or in the machine.
    HashlifeOutOfMemory = 4,
    /// The control was cancelled.
    HashlifeCancelled = 5,
    /// The result does not fit in the buffer.
    HashlifeShortBuffer = 6,
    /// A fault in the library. Please report it.
    HashlifeInternal = 7,
}

/// What a call has to tell. It needs no initialising and no freeing.
#[repr(C)]
pub struct Message {
    /// The line of the input that is at fault, counted from 1, or else 0.
    pub line: u64,
    /// One line, cut to fit. It is empty after a success without warnings.
    pub text: [c_char; 1024],
}

impl Message {
    fn new(line: u64, words: &str) -> Self {
        let mut text = [0; _];
        let fits = |&end: &usize| words.is_char_boundary(end);
        let end = (0..text.len()).rfind(fits).unwrap_or(0);
        for (place, byte) in text.iter_mut().zip(words[..end].bytes()) {
            *place = byte as c_char;
        }
        Self { line, text }
    }
}

pub(crate) struct Failure {
    status: Status,
    line: u64,
    text: String,
}

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    pub fn new(status: Status, text: impl Display) -> Self {
        let text = text.to_string().replace(char::is_control, " ");
        Self {
            status,
            line: 0,
            text,
        }
    }

    pub fn invalid(text: impl Display) -> Self {
        Self::new(Status::HashlifeInvalidInput, text)
    }
}

impl From<hashlife::Error> for Failure {
    fn from(error: hashlife::Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Io => Status::HashlifeIo,
            ErrorKind::Limit => Status::HashlifeLimit,
            ErrorKind::OutOfMemory => Status::HashlifeOutOfMemory,
            ErrorKind::Cancelled => Status::HashlifeCancelled,
            _ => Status::HashlifeInvalidInput,
        };
        let line = error.line().unwrap_or(0);
        Self {
            line,
            ..Self::new(status, error)
        }
    }
}

/// Runs the body of a call, which gives any warnings.
pub(crate) fn call_warning(
    message: Out<'_, Message>,
    body: impl FnOnce() -> Outcome<Vec<String>>,
) -> Status {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let cause =
            (panic.downcast_ref::<String>().map(String::as_str)).or(panic.downcast_ref().copied());
        let text = format!("internal error: {}", cause.unwrap_or_default());
        Err(Failure::new(Status::HashlifeInternal, text))
    });
    let end = outcome.map_or_else(
        |failure| failure,
        |warnings| Failure::new(Status::HashlifeOk, warnings.join("; ")),
    );
    if let Some(message) = message {
        message.write(Message::new(end.line, &end.text));
    }
    end.status
}

pub(crate) fn call(message: Out<'_, Message>, body: impl FnOnce() -> Outcome) -> Status {
    call_warning(message, || body().map(|()| Vec::new()))
}

#[cfg(test)]
mod tests {
    use std::mem::MaybeUninit;

    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_long_message_is_cut_between_characters() {
        let mut message = MaybeUninit::uninit();
        let status = call(Some(&mut message), || panic!("x{}", "é".repeat(999)));
        // SAFETY: `call` has written it.
        let bytes = unsafe { message.assume_init() }.text.map(|byte| byte as u8);
        let text = std::ffi::CStr::from_bytes_until_nul(&bytes)
            .unwrap()
            .to_str()
            .unwrap();
        assert_eq!((status, text.len()), (Status::HashlifeInternal, 1023));
        assert!(text.starts_with("internal error: xéé"));
    }
}
