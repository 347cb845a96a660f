//! Progress and cancellation.

use std::fmt;
use std::ops::Range;
use std::time::Duration;

use crate::cancel::Cancel;
use crate::error::Result;
use crate::sys::Deadline;

/// The time between reports of progress.
const REPORT_EVERY: Duration = Duration::from_millis(20);

/// How far long work has come. See [`Control::on_progress`].
///
/// ```
/// use hashlife::{Control, Pattern, Progress};
///
/// let mut shown = String::new();
/// let show = |progress: &Progress| shown = format!("{:.0}%", 100.0 * progress.fraction());
/// "3o!".parse::<Pattern>()?.advance_with(1000, &mut Control::new().on_progress(show))?;
/// assert_eq!(shown, "100%");
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Progress {
    fraction: f64,
}

impl Progress {
    /// The part that is done, from 0 to 1. It never falls during one call.
    ///
    /// A step measures it in generations, which HashLife does not pass at an even pace.
    ///
    /// ```
    /// use hashlife::{Control, Pattern, Progress};
    ///
    /// let mut seen = Vec::new();
    /// let note = |progress: &Progress| seen.push(progress.fraction());
    /// "3o!".parse::<Pattern>()?.advance_with(1000, &mut Control::new().on_progress(note))?;
    /// assert!(seen.starts_with(&[0.0]) && seen.is_sorted() && seen.ends_with(&[1.0]));
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    pub fn fraction(&self) -> f64 {
        self.fraction
    }
}

/// Watches and stops long work, such as [`Pattern::advance_with`](crate::Pattern::advance_with).
///
/// ```
/// use hashlife::{Cancel, Control, Pattern};
///
/// let cancel = Cancel::new();
/// let mut control = Control::new()
///     .cancel_on(&cancel)
///     .on_progress(|progress| eprintln!("{:.2}", progress.fraction()));
/// let acorn: Pattern = "bo$3bo$2o2b3o!".parse()?;
/// assert_eq!(acorn.advance_with(5206, &mut control)?.population(), 633_u32.into());
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Default)]
pub struct Control<'a> {
    cancel: Option<Cancel>,
    listener: Option<Listener<'a>>,
}

struct Listener<'a> {
    callback: Box<dyn FnMut(&Progress) + 'a>,
    /// The part of the whole call that the work in hand is. `None` between calls.
    span: Option<Range<f64>>,
    reached: f64,
    /// `None` is at once.
    next_report: Option<Deadline>,
}

impl<'a> Control<'a> {
    /// A control that neither watches nor stops anything.
    ///
    /// ```
    /// let blinker: hashlife::Pattern = "3o!".parse()?;
    /// assert_eq!(blinker.advance_with(2, &mut hashlife::Control::new())?, blinker);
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
    /// let mut control = hashlife::Control::new().cancel_on(&cancel);
    /// cancel.cancel();
    /// assert!("3o!".parse::<hashlife::Pattern>()?.advance_with(2, &mut control).is_err());
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    #[must_use]
    pub fn cancel_on(self, cancel: &Cancel) -> Self {
        Self {
            cancel: Some(cancel.clone()),
            ..self
        }
    }

    /// Calls `callback` when the work starts, some tens of times a second, and when it is done.
    ///
    /// The callback runs on the calling thread, and may use any pattern.
    ///
    /// ```
    /// use hashlife::{Control, Pattern};
    ///
    /// let mut last = 0.0;
    /// let glider: Pattern = "bo$2bo$3o!".parse()?;
    /// glider.advance_with(1000, &mut Control::new().on_progress(|progress| last = progress.fraction()))?;
    /// assert_eq!(last, 1.0);
    /// # Ok::<(), hashlife::Error>(())
    /// ```
    #[must_use]
    pub fn on_progress(self, callback: impl FnMut(&Progress) + 'a) -> Self {
        let listener = Listener {
            callback: Box::new(callback),
            span: None,
            reached: 0.0,
            next_report: None,
        };
        Self {
            listener: Some(listener),
            ..self
        }
    }

    pub(crate) fn cancel(&self) -> Option<&Cancel> {
        self.cancel.as_ref()
    }

    /// Runs `work` as `part` of the work in hand, or as a whole call if there is none.
    pub(crate) fn part<T>(
        &mut self,
        part: Range<f64>,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let Some(listener) = &mut self.listener else {
            return self.report(0.0).and_then(|()| work(self));
        };
        let outer = listener.span.clone();
        if outer.is_none() {
            (listener.reached, listener.next_report) = (0.0, None);
        }
        listener.span = Some(listener.scale(part.start)..listener.scale(part.end));
        let outcome = self.report(0.0).and_then(|()| work(self));
        if let Some(listener) = &mut self.listener {
            if outer.is_none() && outcome.is_ok() {
                (listener.callback)(&Progress { fraction: 1.0 });
            }
            listener.span = outer;
        }
        outcome
    }

    /// Notes that `fraction` of the work in hand is done, and fails if it is cancelled.
    ///
    /// No engine may be locked, since this may call the user.
    pub(crate) fn report(&mut self, fraction: f64) -> Result<()> {
        if let Some(listener) = &mut self.listener {
            listener.reached = listener.scale(fraction).max(listener.reached).min(1.0);
            if (listener.next_report.as_ref()).is_none_or(|next| next.has_passed(REPORT_EVERY)) {
                (listener.callback)(&Progress {
                    fraction: listener.reached,
                });
                listener.next_report = Some(Deadline::after(REPORT_EVERY));
            }
        }
        self.cancel().map_or(Ok(()), Cancel::check)
    }
}

impl Listener<'_> {
    fn scale(&self, fraction: f64) -> f64 {
        self.span.as_ref().map_or(fraction, |span| {
            span.start + fraction * (span.end - span.start)
        })
    }
}

impl fmt::Debug for Control<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("cancel", &self.cancel)
            .finish_non_exhaustive()
    }
}
