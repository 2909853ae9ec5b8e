//! Where a panic happened, and our own as a plain error.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};

use wbw_engine::Fault;

use crate::model::{Error, ErrorKind, Result};

thread_local! {
    static LOCATION: Cell<Option<String>> = const { Cell::new(None) };
}

/// A panic hook that prints nothing, and keeps the place as a fault's evidence.
pub fn note_location(panic: &PanicHookInfo<'_>) {
    let _ = LOCATION.try_with(|latest| latest.set(panic.location().map(ToString::to_string)));
}

/// The `path:line:column` of this thread's latest panic, if the hook is in place.
pub fn location() -> Option<String> {
    LOCATION.take()
}

pub fn contain<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let what = Fault::from_panic(&*payload).message;
        let place = location().unwrap_or_default();
        let message = format!("a bug in wbw, which we would like to hear of: {what} ({place})");
        Err(Error::new(ErrorKind::Other, message))
    })
}
