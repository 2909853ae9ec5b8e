//! What the calling program gives a contest: a token to stop it, and a listener for its events.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// Stops a contest from another thread. Its clones are the same token.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A token that has not been used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks each contest that holds this token to save its work and return what it has.
    pub fn stop(&self) {
        self.0.store(true, SeqCst);
    }

    /// Whether [`stop`](Self::stop) was called.
    pub fn is_stopped(&self) -> bool {
        self.0.load(SeqCst)
    }
}

/// What a contest says while it runs. A text may hold whatever a bot or a file's name did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// How far the games have come.
    #[non_exhaustive]
    Progress {
        /// The games played.
        played: u64,
        /// The most that will be.
        most: u64,
        /// A few words on the stage of the work, or none.
        stage: String,
    },
    /// Something that the user may like to know.
    Note(String),
    /// Something that the user should know.
    Warning(String),
}

#[derive(Clone, derive_more::Debug)]
pub struct Host {
    pub stop: Stop,
    #[debug(skip)]
    pub listener: Arc<dyn Fn(Event) + Send + Sync>,
    /// What printed commands call this program.
    pub name: String,
    /// How to start this program here, which under `cargo run` is a path.
    pub path: String,
    /// Whether this executable, started again, serves as a bot's supervisor.
    pub has_supervisor: bool,
    /// What runs `.py` entries, in place of the Python on `PATH`.
    pub python: Option<std::path::PathBuf>,
}

impl Host {
    pub fn note(&self, text: impl Into<String>) {
        (self.listener)(Event::Note(text.into()));
    }

    pub fn warn(&self, text: impl Into<String>) {
        (self.listener)(Event::Warning(text.into()));
    }

    pub fn progress(&self, played: u64, most: u64, stage: &str) {
        (self.listener)(Event::Progress { played, most, stage: stage.into() });
    }
}

impl Default for Host {
    fn default() -> Self {
        Self {
            stop: Stop::new(),
            listener: Arc::new(drop),
            name: "wbw".into(),
            path: "wbw".into(),
            has_supervisor: false,
            python: None,
        }
    }
}
