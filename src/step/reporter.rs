//! Keeping a [`Control`] informed through the parts of one call.

use std::ops::Range;
use std::time::Duration;

use crate::cancel::Cancel;
use crate::control::{Control, Progress};
use crate::error::Result;
use crate::sys::Deadline;

/// The time between reports of progress.
const REPORT_EVERY: Duration = Duration::from_millis(20);

/// Passes on the progress of one call, and fails when that is cancelled.
#[derive(Default)]
pub(crate) struct Reporter<'a> {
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

impl Control {
    pub(crate) fn reporter(&self) -> Reporter<'static> {
        let cancel = self.cancel.clone();
        match self.callback.clone() {
            Some(callback) => Reporter::new(cancel, move |progress| callback.call(progress)),
            None => Reporter {
                cancel,
                listener: None,
            },
        }
    }
}

impl<'a> Reporter<'a> {
    pub(crate) fn new(cancel: Option<Cancel>, callback: impl FnMut(&Progress) + 'a) -> Self {
        let listener = Some(Listener {
            callback: Box::new(callback),
            span: None,
            reached: 0.0,
            next_report: None,
        });
        Self { cancel, listener }
    }

    /// One that tells nobody.
    pub(crate) fn stopped_by(cancel: &Cancel) -> Self {
        Control::new().cancel_on(cancel).reporter()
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
