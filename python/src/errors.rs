//! Which exception each error becomes.

use pyo3::PyErr;
use pyo3::exceptions::{PyOSError, PyRuntimeError, PyValueError};
use wbw::ErrorKind::*;

pyo3::create_exception!(
    wbw,
    BotError,
    PyRuntimeError,
    "A bot cannot start, faults in each of its first games, hangs, or was edited while it played."
);

pub fn exception(error: wbw::Error) -> PyErr {
    let message = error.to_string();
    match error.kind() {
        Input | RuntimeMissing => PyValueError::new_err(message),
        BotCannotStart | BotAlwaysFaults | BotHangs | BotEdited => BotError::new_err(message),
        HostLimit => PyOSError::new_err(message),
        _ => PyRuntimeError::new_err(message),
    }
}

pub fn refusal(reason: impl ToString) -> PyErr {
    PyValueError::new_err(reason.to_string())
}
