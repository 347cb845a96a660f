//! Advancing, with progress and cancellation.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use hashlife::Cancel;
use hashlife::format::parse_count;

use crate::pattern::{Pattern, derive};
use crate::pointers::{Text, give, need};
use crate::status::{Message, Status, call};

/// Is told the fraction that is done, and returns false to cancel. It runs on the thread of the call,
/// some tens of times a second, and may use the library. It must not throw or jump out.
pub type Progress = Option<extern "C" fn(fraction: f64, context: *mut c_void) -> bool>;

/// Follows and stops long calls. Once it is cancelled, it stays so.
pub struct Control {
    cancel: Cancel,
    progress: Progress,
    context: *mut c_void,
}

/// A control for one call, so that calls on several threads can each report.
pub(crate) fn watch(control: Option<&Control>) -> hashlife::Control {
    let Some(control) = control else {
        return hashlife::Control::new();
    };
    let (cancel, progress) = (control.cancel.clone(), control.progress);
    // A callback must be `Send`. The pointer is only handed back, on the caller's own thread.
    let context = AtomicPtr::new(control.context);
    hashlife::Control::new()
        .cancel_on(&cancel)
        .on_progress(move |done| {
            if progress.is_some_and(|progress| !progress(done.fraction(), context.load(Relaxed))) {
                cancel.cancel();
            }
        })
}

/// Makes a control. `progress` and `context` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_control_new(
    progress: Progress,
    context: *mut c_void,
    out: Option<&mut MaybeUninit<Box<Control>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    call(message, || {
        give(out, || {
            Ok(Box::new(Control {
                cancel: Cancel::new(),
                progress,
                context,
            }))
        })
    })
}

/// Makes each call that has this control end soon with HASHLIFE_CANCELLED. Any thread may do this.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_control_cancel(
    control: Option<&Control>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    call(message, || {
        need(control, "control").map(|control| control.cancel.cancel())
    })
}

/// Frees a control, which may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_control_free(control: Option<Box<Control>>) -> Status {
    call(None, || {
        drop(control);
        Ok(())
    })
}

/// The pattern `generations` later. `control` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn hashlife_advance(
    pattern: Option<&Pattern>,
    generations: Text,
    control: Option<&Control>,
    out: Option<&mut MaybeUninit<Box<Pattern>>>,
    message: Option<&mut MaybeUninit<Message>>,
) -> Status {
    derive(pattern, out, message, |own| {
        Ok(own
            .with_control(&watch(control))
            .advance(parse_count(generations.get("generations")?)?)?)
    })
}
