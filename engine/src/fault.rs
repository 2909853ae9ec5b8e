use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Why a bot stands still for the rest of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The kind of fault.
    pub cause: FaultCause,
    /// What happened, in words that are the same on every run.
    pub message: String,
    /// Where in the bot it happened, such as `lobber.py:12` or `game_over`, if that is known.
    pub place: Option<String>,
    /// What else may help to find the cause, such as the end of a program's standard error.
    pub evidence: String,
    /// The step, from 0. A fault after the last turn has the game's length.
    pub step: u32,
}

/// The kinds of [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultCause {
    /// A compiled-in bot panicked.
    Panic,
    /// A program ended, or threw an exception.
    Crash,
    /// A program did not answer in time.
    Timeout,
    /// A program's answer made no sense.
    Protocol,
    /// A program took more time for a game than a league allows.
    Budget,
}

impl FaultCause {
    /// Every cause.
    pub const ALL: &[Self] =
        &[Self::Panic, Self::Crash, Self::Timeout, Self::Protocol, Self::Budget];

    /// Its name in logs and results, such as `timeout`.
    pub const fn key(self) -> &'static str {
        match self {
            Self::Panic => "panic",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::Protocol => "protocol",
            Self::Budget => "budget",
        }
    }
}

impl Fault {
    /// A fault for a [`Seat`](crate::Seat) to return. The game fills in the step.
    pub fn new(cause: FaultCause, message: impl Into<String>) -> Self {
        Self { cause, message: message.into(), place: None, evidence: String::new(), step: 0 }
    }

    /// The fault for a panic with this payload.
    #[cold]
    pub fn from_panic(payload: &(dyn Any + Send)) -> Self {
        let message = payload.downcast_ref::<String>().map(String::as_str);
        let message = message.or_else(|| payload.downcast_ref::<&str>().copied());
        Self::new(FaultCause::Panic, message.unwrap_or("a panic without a message"))
    }
}

/// Runs a bot's code, and turns its panic into a fault.
#[inline]
pub(crate) fn guard<T>(code: impl FnOnce() -> Result<T, Box<Fault>>) -> Result<T, Box<Fault>> {
    catch_unwind(AssertUnwindSafe(code))
        .unwrap_or_else(|payload| Err(Box::new(Fault::from_panic(&*payload))))
}
