//! Threads, the cores that they run on, and their locks.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::model::{Error, ErrorKind, Result};

/// Locks a mutex whose data no panic can leave half-changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Each thread has the stack that a main thread usually has, since bots run on it.
pub fn thread_pool(threads: usize) -> Result<rayon::ThreadPool> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(8 << 20).build().map_err(
        |error| {
            let message = format!("cannot start {threads} threads ({error}): lower --threads");
            Error::new(ErrorKind::HostLimit, message)
        },
    )
}

/// How many cores this process may use.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
