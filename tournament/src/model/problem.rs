//! What is wrong with an entry, as against an [`Error`], for which no entry is to blame. The step
//! that fails decides which of the two it returns.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::diagnosis::Diagnosis;
use super::error::{Error, ErrorKind};

pub type EntryResult<T = ()> = Result<T, EntryError>;

#[derive(Clone, Debug, derive_more::From)]
pub enum EntryError {
    Entry(Problem),
    Host(Error),
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub cause: Cause,
    /// All that is known, worded to follow the entry's name. It may hold what a program wrote.
    pub text: String,
    pub diagnosis: Option<Box<Diagnosis>>,
}

/// The step at which an entry failed. It holds no text, so it may be published.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// Rounds before version 3 stored none.
    #[default]
    Unknown,
    NoBot,
    SeveralBots,
    Unreadable,
    TooLarge,
    OutsideFile,
    Manifest,
    /// One that `wbw` itself looked for.
    MissingLanguage,
    /// One that the entry named.
    MissingProgram,
    Build,
    BuildLimit,
    Start,
    SandboxLimit,
    Stats([f64; 3]),
    Faults,
    Budget,
    LeagueFull,
}

macro_rules! problem {
    ($cause:ident, $($text:tt)*) => {
        $crate::model::Problem::new($crate::model::Cause::$cause, format!($($text)*))
    };
}
pub(crate) use problem;

impl Problem {
    pub fn new(cause: Cause, text: String) -> Self {
        Self { cause, text, diagnosis: None }
    }

    pub fn with_diagnosis(self, diagnosis: Diagnosis) -> Self {
        Self { diagnosis: Some(diagnosis.into()), ..self }
    }

    /// For a contest that cannot go on without this entry.
    pub fn into_error(self, entry: &str) -> Error {
        let kind = match self.cause {
            Cause::NoBot | Cause::SeveralBots | Cause::Unreadable => ErrorKind::Input,
            Cause::MissingLanguage | Cause::MissingProgram => ErrorKind::RuntimeMissing,
            _ => ErrorKind::BotCannotStart,
        };
        Error::new(kind, format!("{entry} {}", self.text)).with_diagnosis(self.diagnosis)
    }
}

impl EntryError {
    /// The failure to read one of the entry's own files.
    pub fn reading(path: &Path, error: &io::Error) -> Self {
        Self::unreadable(Error::reading(path, error))
    }

    /// The same, for an error from `disk`. A host that is out of files can read nobody's.
    pub fn unreadable(error: Error) -> Self {
        match error.kind() {
            ErrorKind::HostLimit => Self::Host(error),
            _ => problem!(Unreadable, "cannot start: {error}").into(),
        }
    }

    pub fn into_error(self, entry: &str) -> Error {
        match self {
            Self::Entry(problem) => problem.into_error(entry),
            Self::Host(error) => error,
        }
    }

    /// The entry's problem, unless the error is the host's.
    pub fn into_problem(self) -> Result<Problem, Error> {
        match self {
            Self::Entry(problem) => Ok(problem),
            Self::Host(error) => Err(error),
        }
    }
}
