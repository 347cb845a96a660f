//! Stopping work from another thread.

use std::sync::Arc;
use std::sync::atomic::{
    AtomicBool,
    Ordering::{Acquire, Release},
};

use crate::error::{Error, Result};

/// A switch that stops long work from any thread. Its clones are the same switch.
///
/// ```
/// use hashlife::{Cancel, Control, ErrorKind, Pattern};
///
/// let cancel = Cancel::new();
/// let remote = cancel.clone();
/// std::thread::spawn(move || remote.cancel()).join().unwrap();
///
/// let acorn: Pattern = "bo$3bo$2o2b3o!".parse()?;
/// let error = acorn.with_control(&Control::new().cancel_on(&cancel)).advance(5206).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Cancelled);
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that is not yet thrown.
    ///
    /// ```
    /// assert!(!hashlife::Cancel::new().is_cancelled());
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops all work that watches this switch, now and later.
    ///
    /// ```
    /// let cancel = hashlife::Cancel::new();
    /// cancel.clone().cancel();
    /// assert!(cancel.is_cancelled());
    /// ```
    pub fn cancel(&self) {
        self.0.store(true, Release);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    ///
    /// ```
    /// assert!(!hashlife::Cancel::default().is_cancelled());
    /// ```
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Acquire)
    }

    /// Fails if the switch is thrown.
    pub(crate) fn check(&self) -> Result<()> {
        match self.is_cancelled() {
            true => Err(Error::cancelled()),
            false => Ok(()),
        }
    }
}
