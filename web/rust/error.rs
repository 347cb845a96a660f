//! Errors as exceptions.

use std::fmt::Display;
use std::io;

use hashlife::ErrorKind;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../src/error.js")]
extern "C" {
    type HashlifeError;

    #[wasm_bindgen(constructor)]
    fn new(kind: &str, message: &str, line: Option<f64>) -> HashlifeError;
}

pub type Outcome<T> = Result<T, Failure>;

/// What is to be thrown.
pub struct Failure(pub JsValue);

impl Failure {
    pub fn invalid(message: impl Display) -> Self {
        Self(HashlifeError::new("invalid-input", &message.to_string(), None).into())
    }
}

impl From<hashlife::Error> for Failure {
    fn from(error: hashlife::Error) -> Self {
        let is_full = |cause: &io::Error| cause.kind() == io::ErrorKind::OutOfMemory;
        let kind = match error.kind() {
            _ if error.io_error().is_some_and(is_full) => "out-of-memory",
            ErrorKind::OutOfMemory => "out-of-memory",
            ErrorKind::Limit => "limit",
            _ => "invalid-input",
        };
        let line = error.line().map(|line| line as f64);
        Self(HashlifeError::new(kind, &error.to_string(), line).into())
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}
