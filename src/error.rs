//! The one error type.

use std::any::Any;
use std::fmt;
use std::io;

/// The result of anything in this crate that can fail.
///
/// ```
/// fn highlife() -> hashlife::Result<hashlife::Rule> {
///     "B36/S23".parse()
/// }
/// assert!(highlife().is_ok());
/// ```
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call failed. A failed call leaves its inputs as they were.
///
/// The message is one line that names the cause and, for a file, the line.
///
/// ```
/// use hashlife::{ErrorKind, Rule};
///
/// let error = "B39/S23".parse::<Rule>().unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::InvalidInput);
/// ```
pub struct Error(Box<Details>);

struct Details {
    kind: ErrorKind,
    message: String,
    line: Option<u64>,
    /// What was being read or written, usually a path.
    context: Option<String>,
    io: Option<io::Error>,
    /// What the work had found before it failed.
    partial: Option<Box<dyn Any + Send + Sync>>,
}

/// The sorts of [`Error`] that a caller may want to treat differently.
///
/// ```
/// use hashlife::{ErrorKind, Pattern};
///
/// let error = Pattern::load("no/such/file.rle").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Io);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file, a rule or an argument is malformed or unsupported.
    InvalidInput,
    /// The operating system refused a read or a write.
    Io,
    /// A number, a file or a result is beyond a documented limit.
    Limit,
    /// The work does not fit in the engine's memory limit, or in the machine.
    OutOfMemory,
    /// The caller cancelled the work.
    Cancelled,
}

impl Error {
    /// What sort of failure this is.
    ///
    /// ```
    /// # use hashlife::{ErrorKind, life};
    /// assert_eq!(life([(0, 0)], -1).unwrap_err().kind(), ErrorKind::InvalidInput);
    /// ```
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The line of the input that is at fault, counted from 1, if there is one.
    ///
    /// ```
    /// let error = "x = 1, y = 1\n3B!".parse::<hashlife::Pattern>().unwrap_err();
    /// assert_eq!(error.line(), Some(2));
    /// ```
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The operating system's error, when the kind is [`ErrorKind::Io`].
    ///
    /// ```
    /// let error = hashlife::Pattern::load("no/such/file.rle").unwrap_err();
    /// assert_eq!(error.io_error().unwrap().kind(), std::io::ErrorKind::NotFound);
    /// ```
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.io.as_ref()
    }

    pub(crate) fn partial_as<T: Any>(&self) -> Option<&T> {
        self.0.partial.as_ref()?.downcast_ref()
    }

    pub(crate) fn with_partial(mut self, found: impl Any + Send + Sync) -> Self {
        self.0.partial = Some(Box::new(found));
        self
    }

    #[cold]
    fn new(kind: ErrorKind, message: String) -> Self {
        Self(Box::new(Details {
            kind,
            message,
            line: None,
            context: None,
            io: None,
            partial: None,
        }))
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidInput, message.into())
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message.into())
    }

    pub(crate) fn out_of_memory(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::OutOfMemory, format!("out of memory: {message}"))
    }

    /// One that reads the same.
    pub(crate) fn copy(&self) -> Self {
        Self::new(self.kind(), self.to_string())
    }

    pub(crate) fn cancelled() -> Self {
        Self::new(ErrorKind::Cancelled, "cancelled".into())
    }

    /// Blames a line of the input, unless one is blamed already.
    pub(crate) fn at_line(mut self, line: u64) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    /// Names what was being read or written.
    pub(crate) fn context(mut self, context: impl fmt::Display) -> Self {
        self.0.context = Some(context.to_string());
        self
    }

    /// As [`Self::context`], where the fault may be in another file that this one led to.
    pub(crate) fn within(mut self, context: impl fmt::Display) -> Self {
        match self.0.context.take() {
            Some(inner) => self.context(format_args!("{context}: {inner}")),
            None => self.context(context),
        }
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        let mut error = Self::new(ErrorKind::Io, cause.to_string());
        error.0.io = Some(cause);
        error
    }
}

impl From<std::convert::Infallible> for Error {
    fn from(never: std::convert::Infallible) -> Self {
        match never {}
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Paths and names are the user's text, and a message is one line that may reach a terminal.
        let plain = |text: &str| text.replace(char::is_control, " ");
        if let Some(context) = &self.0.context {
            write!(f, "{}: ", plain(context))?;
        }
        if let Some(line) = self.0.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&plain(&self.0.message))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.0.kind)
    }
}

impl std::error::Error for Error {}
