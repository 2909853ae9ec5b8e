//! Ctrl-C ends the process at once, unless the command has something to save first.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crate::failure::INTERRUPTED_STATUS;
use crate::{files, outside};

static DEFERRED: AtomicBool = AtomicBool::new(false);
static PRESSED: AtomicBool = AtomicBool::new(false);

pub fn install() {
    // Without a handler Ctrl-C still ends the process, and loses at most a second of a run.
    let _ = ctrlc::set_handler(|| {
        if PRESSED.swap(true, SeqCst) || !DEFERRED.load(SeqCst) {
            outside::shut_down();
            files::remove_unfinished();
            std::process::exit(INTERRUPTED_STATUS.into());
        }
    });
}

/// From now on a first Ctrl-C only stops the scheduler.
pub fn defer() {
    DEFERRED.store(true, SeqCst);
}

pub fn pressed() -> bool {
    PRESSED.load(SeqCst)
}
