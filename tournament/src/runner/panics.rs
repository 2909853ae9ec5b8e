//! Where a panic happened, and our own as a plain error.

use std::cell::Cell;
use std::fmt;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};

use wbw_engine::Fault;

use crate::model::{Error, ErrorKind, Result};

pub struct Location {
    file: String,
    line: u32,
    column: u32,
}

impl Location {
    /// Without the folder, which differs from one machine to another.
    pub fn file_and_line(&self) -> String {
        format!("{}:{}", self.file.rsplit(['/', '\\']).next().unwrap_or_default(), self.line)
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

thread_local! {
    static LOCATION: Cell<Option<Location>> = const { Cell::new(None) };
}

/// A panic hook that prints nothing, and keeps the place as a fault's evidence.
pub fn note_location(panic: &PanicHookInfo<'_>) {
    let location = panic.location().map(|it| Location {
        file: it.file().into(),
        line: it.line(),
        column: it.column(),
    });
    let _ = LOCATION.try_with(|latest| latest.set(location));
}

/// The source line of this thread's latest panic, if the hook is in place.
pub fn location() -> Option<Location> {
    LOCATION.take()
}

pub fn contain<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let what = Fault::from_panic(&*payload).message;
        let place = location().map(|it| it.to_string()).unwrap_or_default();
        let message = format!("a bug in wbw, which we would like to hear of: {what} ({place})");
        Err(Error::new(ErrorKind::Other, message))
    })
}
