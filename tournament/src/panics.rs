//! A bot's panic becomes a fault, and our own a plain error. Neither prints the default message.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use wbw_engine::Fault;

use crate::failure::{Failure, Result};

thread_local! {
    static LOCATION: Cell<String> = const { Cell::new(String::new()) };
}

/// The source line of this thread's latest panic.
pub fn location() -> String {
    LOCATION.take()
}

pub fn contain<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        // A test's failed assertion needs the default message.
        if !cfg!(test) {
            panic::set_hook(Box::new(|panic| {
                let place = panic.location().map(ToString::to_string).unwrap_or_default();
                let _ = LOCATION.try_with(|location| location.set(place));
            }));
        }
    });
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let (what, place) = (Fault::from_panic(&*payload).message, location());
        Err(Failure::Other(format!(
            "a bug in wbw, which we would like to hear of: {what} ({place})"
        )))
    })
}
