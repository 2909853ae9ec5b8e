//! Runs a contest on a thread of its own, while the caller's waits without the GIL.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use wbw::{Event, Stop};

use crate::errors::exception;

/// How long a Ctrl-C may go unnoticed.
const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(50);

/// The contest's end of the channel to its caller. Dropping it ends the wait.
pub struct Caller {
    pub stop: Stop,
    /// `None` says that the contest is over.
    events: Sender<Option<Event>>,
}

impl Caller {
    pub fn listener(&self) -> impl Fn(Event) + Send + Sync + 'static {
        let events = self.events.clone();
        move |event| drop(events.send(Some(event)))
    }
}

impl Drop for Caller {
    fn drop(&mut self) {
        drop(self.events.send(None));
    }
}

/// Events go to the listener's methods. If it or a signal's handler raises an exception, the
/// contest is stopped, and has saved its work and ended its bots before that is passed on.
pub fn run_in_background<T: Send>(
    listener: &Bound<'_, PyAny>,
    contest: impl FnOnce(&Caller) -> Result<T, wbw::Error> + Send,
) -> PyResult<T> {
    let py = listener.py();
    let listener = listener.as_unbound();
    py.detach(|| {
        thread::scope(|scope| {
            let stop = Stop::new();
            let (events, received) = mpsc::channel();
            let caller = Caller { stop: stop.clone(), events };
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let caller = caller;
                contest(&caller)
            })?;
            let listened = listen(&received, listener).inspect_err(|_| stop.stop());
            let result = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            listened.and(result.map_err(exception))
        })
    })
}

fn listen(received: &Receiver<Option<Event>>, listener: &Py<PyAny>) -> PyResult<()> {
    loop {
        let event = match received.recv_timeout(SIGNAL_CHECK_INTERVAL) {
            Ok(None) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
            Ok(event) => event,
            Err(RecvTimeoutError::Timeout) => None,
        };
        Python::attach(|py| {
            py.check_signals()?;
            let told = match event {
                Some(Event::Progress { played, most, .. }) => {
                    listener.call_method1(py, "progress", (played, most))
                }
                Some(Event::Note(text)) => listener.call_method1(py, "note", (text,)),
                Some(Event::Warning(text)) => listener.call_method1(py, "warn", (text,)),
                _ => return Ok(()),
            };
            told.map(drop)
        })?;
    }
}
