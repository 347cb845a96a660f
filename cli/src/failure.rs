//! How a command ends when it does not succeed: one line and an exit status.

use std::fmt::Display;
use std::process::ExitCode;

use hashlife::ErrorKind;

use crate::{console, signals};

const FAILED: u8 = 1;
const WRONG_USAGE: u8 = 2;
pub const INTERRUPTED: u8 = 130;

pub type Outcome<T = ()> = Result<T, Failure>;

/// Why a command ends early. `?` makes one from the library's error.
#[derive(Debug)]
pub struct Failure {
    status: u8,
    message: String,
}

impl Failure {
    /// The work could not be done.
    pub fn new(message: impl Display) -> Self {
        Self::with_status(FAILED, message)
    }

    /// The arguments are wrong in a way that clap cannot see.
    pub fn usage(message: impl Display) -> Self {
        Self::with_status(WRONG_USAGE, message)
    }

    /// The work was stopped on request.
    pub fn interrupted(message: impl Display) -> Self {
        Self::with_status(INTERRUPTED, message)
    }

    fn with_status(status: u8, message: impl Display) -> Self {
        let message = message.to_string();
        Self { status, message }
    }

    /// Adds a clause to the message.
    pub fn and(self, more: impl Display) -> Self {
        Self::with_status(self.status, format_args!("{}; {more}", self.message))
    }

    pub fn report(self) -> ExitCode {
        match self.status {
            INTERRUPTED => console::note(self.message),
            _ => console::note(format_args!("error: {}", self.message)),
        }
        self.status.into()
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl From<hashlife::Error> for Failure {
    fn from(error: hashlife::Error) -> Self {
        match error.kind() {
            ErrorKind::Cancelled => Self::interrupted(signals::reason()),
            _ => Self::new(error),
        }
    }
}

/// Prints the help or version that was asked for, or puts clap's complaint on one line.
pub fn explain_usage(error: &clap::Error) -> Outcome {
    if !error.use_stderr() {
        return error.print().map_err(console::cannot_print);
    }
    if error.kind() == clap::error::ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        let _ = error.print();
        return Err(Failure::usage("a command is needed"));
    }
    let text = error.render().to_string();
    let paragraphs: Vec<_> = (text.trim_start_matches("error: ").split("\n\n"))
        .take_while(|part| !part.starts_with("Usage:") && !part.starts_with("For more"))
        .map(|part| part.split_whitespace().collect::<Vec<_>>().join(" "))
        // It would have an unknown option taken for a file name.
        .filter(|part| !part.starts_with("tip: to pass"))
        .collect();
    Err(Failure::usage(paragraphs.join("; ")))
}
