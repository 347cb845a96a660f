//! The one way to watch and stop long work.

use std::fmt;
use std::sync::{Arc, Mutex, TryLockError};

use crate::cancel::Cancel;
use crate::error::Result;

/// How far long work has come. See [`Control::on_progress`].
///
/// ```
/// use hashlife::{Control, Progress};
///
/// let show = |progress: &Progress| eprintln!("{:.0}%", 100.0 * progress.fraction());
/// let control = Control::new().on_progress(show);
/// ```
#[derive(Clone, Debug)]
pub struct Progress {
    pub(crate) fraction: f64,
}

impl Progress {
    /// The part that is done, from 0 to 1. It never falls during one call.
    ///
    /// A step measures it in generations, which HashLife does not pass at an even pace.
    ///
    /// ```
    /// use hashlife::{Control, Pattern};
    ///
    /// let (sender, reports) = std::sync::mpsc::channel();
    /// let control = Control::new().on_progress(move |progress| _ = sender.send(progress.fraction()));
    /// Pattern::named("acorn")?.with_control(&control).advance(1000)?;
    /// let seen = Vec::from_iter(reports.try_iter());
    /// assert!(seen.starts_with(&[0.0]) && seen.is_sorted() && seen.ends_with(&[1.0]));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn fraction(&self) -> f64 {
        self.fraction
    }
}

/// Watches and stops long work.
///
/// Whatever has long calls has a method `with_control`, which gives the same value under a control.
/// Those calls then report their progress, and fail with
/// [`Cancelled`](crate::ErrorKind::Cancelled) when they are stopped. What they return is under no
/// control.
///
/// | `with_control` of | Watches |
/// |---|---|
/// | [`Pattern`](crate::Pattern::with_control) | Advancing, every question, searching, copying, drawing and writing |
/// | [`Loader`](crate::Loader::with_control) | Reading, and the questions about a batch |
/// | [`Board`](crate::Board::with_control), [`Checkpoint`](crate::Checkpoint::with_control), [`SoupSearch`](crate::SoupSearch::with_control) | A run |
/// | [`Simulation`](crate::Simulation::with_control), [`Evolve`](crate::Evolve::with_control) | Each step; all the boards |
/// | [`Advance`](crate::pattern::Advance::with_control), [`Samples`](crate::analysis::Samples::with_control) | What is left of work that has begun |
/// | [`Node`](crate::Node::with_control) | Its result |
/// | `Raster` | Making a PNG file |
///
/// A clone is the same control.
///
/// ```
/// use hashlife::{Cancel, Control, Pattern};
///
/// let cancel = Cancel::new();
/// let control = Control::new()
///     .cancel_on(&cancel)
///     .on_progress(|progress| eprintln!("{:.2}", progress.fraction()));
/// let acorn = Pattern::named("acorn")?;
/// let later = acorn.with_control(&control).advance(5206)?;
/// assert_eq!(later.population(), 633_u32.into());
///
/// cancel.cancel();
/// assert!(acorn.with_control(&control).advance(1).is_err());
/// assert!(later.advance(1).is_ok());
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Control {
    pub(crate) cancel: Option<Cancel>,
    pub(crate) callback: Option<Callback>,
}

#[derive(Clone)]
pub(crate) struct Callback(Arc<Mutex<Listener>>);

type Listener = dyn FnMut(&Progress) + Send;

impl Control {
    /// A control that neither watches nor stops anything.
    ///
    /// ```
    /// let blinker: hashlife::Pattern = "3o!".parse()?;
    /// assert_eq!(blinker.with_control(&hashlife::Control::new()).advance(2)?, blinker);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the work fail with [`Cancelled`](crate::ErrorKind::Cancelled) soon after `cancel` is
    /// thrown.
    ///
    /// ```
    /// let cancel = hashlife::Cancel::new();
    /// let control = hashlife::Control::new().cancel_on(&cancel);
    /// cancel.cancel();
    /// assert!("3o!".parse::<hashlife::Pattern>()?.with_control(&control).advance(2).is_err());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn cancel_on(self, cancel: &Cancel) -> Self {
        Self {
            cancel: Some(cancel.clone()),
            ..self
        }
    }

    /// Calls `callback` when a call starts, some tens of times a second, and when it is done. Work
    /// that cannot tell how far it has come, such as reading or writing, reports only its start and
    /// its end.
    ///
    /// The callback runs on the thread that made the call, and may use any pattern. If it is still
    /// running when another call has something to report, that report is left out.
    ///
    /// ```
    /// use hashlife::{Control, Pattern};
    ///
    /// let control = Control::new().on_progress(|progress| eprint!("\r{:.2}", progress.fraction()));
    /// Pattern::named("glider")?.with_control(&control).advance(1000)?;
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn on_progress(self, callback: impl FnMut(&Progress) + Send + 'static) -> Self {
        Self {
            callback: Some(Callback(Arc::new(Mutex::new(callback)))),
            ..self
        }
    }

    /// Fails if the work is cancelled.
    pub(crate) fn check(&self) -> Result<()> {
        self.cancel.as_ref().map_or(Ok(()), Cancel::check)
    }

    /// The same switch without the callback, for the parts of a call that reports as a whole.
    pub(crate) fn silent(&self) -> Self {
        Self {
            cancel: self.cancel.clone(),
            callback: None,
        }
    }
}

impl Callback {
    pub fn call(&self, progress: &Progress) {
        match self.0.try_lock() {
            Ok(mut callback) => callback(progress),
            Err(TryLockError::Poisoned(callback)) => callback.into_inner()(progress),
            Err(TryLockError::WouldBlock) => {}
        }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("cancel", &self.cancel)
            .finish_non_exhaustive()
    }
}
