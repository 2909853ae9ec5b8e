//! How a contest ends badly.

use std::io;
use std::path::Path;

use super::diagnosis::Diagnosis;

pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Why a contest could not go on. Its text names the cause and the fix.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    diagnosis: Option<Box<Diagnosis>>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A wrong name or setting, unreadable input, or an output path that cannot be used.
    Input,
    /// A bot does not build, does not answer hello, or declares something illegal.
    BotCannotStart,
    /// A bot needs an interpreter or a compiler that this machine lacks.
    RuntimeMissing,
    /// A bot faulted in each of its first ten games.
    BotAlwaysFaults,
    /// A compiled-in bot does not return. Its thread cannot be ended.
    BotHangs,
    /// A bot's file was edited while it played.
    BotEdited,
    /// This machine ran out of files, processes, memory or disk.
    HostLimit,
    /// The [`Stop`](crate::Stop) token was used before there was anything to return.
    Stopped,
    /// Whoever reads the output has seen enough.
    ClosedPipe,
    /// Anything else.
    Other,
}

macro_rules! usage {
    ($($text:tt)*) => {
        $crate::model::Error::new($crate::model::ErrorKind::Input, format!($($text)*))
    };
}
pub(crate) use usage;

impl Error {
    /// What kind of error it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), diagnosis: None }
    }

    /// The error that a compiler or a bot reported, if this is one.
    pub fn diagnosis(&self) -> Option<&Diagnosis> {
        self.diagnosis.as_deref()
    }

    pub(super) fn with_diagnosis(self, diagnosis: Option<Box<Diagnosis>>) -> Self {
        Self { diagnosis, ..self }
    }

    pub(crate) fn stopped() -> Self {
        Self::new(ErrorKind::Stopped, "stopped before the first game ended")
    }

    pub(crate) fn reading(path: &Path, error: &io::Error) -> Self {
        let cause = format!("cannot read {}: {error}", path.display());
        Self::out_of_files(&cause, error).unwrap_or_else(|| usage!("{cause}. Check the path"))
    }

    pub(crate) fn writing(path: &Path, error: &io::Error) -> Self {
        use io::ErrorKind::*;
        let cause = format!("cannot write {}: {error}", path.display());
        match error.kind() {
            BrokenPipe => Self::new(ErrorKind::ClosedPipe, cause),
            StorageFull | QuotaExceeded | FileTooLarge => {
                Self::new(ErrorKind::HostLimit, format!("{cause}. Free some space"))
            }
            NotFound | PermissionDenied | NotADirectory | IsADirectory | AlreadyExists
            | ReadOnlyFilesystem | InvalidFilename | InvalidInput => {
                usage!("{cause}. Name a place that you can write to")
            }
            _ => Self::out_of_files(&cause, error).unwrap_or(Self::new(ErrorKind::Other, cause)),
        }
    }

    fn out_of_files(cause: &str, error: &io::Error) -> Option<Self> {
        // ENFILE and EMFILE have these numbers on every Unix, and no `io::ErrorKind`.
        let advice = "This machine's limit on open files is reached: raise it with `ulimit -n`, \
            or lower --threads";
        (cfg!(unix) && matches!(error.raw_os_error(), Some(23 | 24)))
            .then(|| Self::new(ErrorKind::HostLimit, format!("{cause}. {advice}")))
    }

    /// The failure of passing the log at `input` on to `output`.
    pub(crate) fn log(error: wbw_logs::Error, input: &Path, output: &Path) -> Self {
        match error {
            wbw_logs::Error::Read(error) => Self::reading(input, &error),
            wbw_logs::Error::Write(error) => Self::writing(output, &error),
            error => usage!("{}: {error}", input.display()),
        }
    }

    /// Adds a line of advice to the message.
    pub(crate) fn with_hint(self, hint: &str) -> Self {
        Self { message: format!("{}\n{hint}", self.message), ..self }
    }
}

/// Names the file that a failure was about.
pub trait InFile<T> {
    fn reading(self, path: &Path) -> Result<T>;
    fn writing(self, path: &Path) -> Result<T>;
}

impl<T> InFile<T> for io::Result<T> {
    fn reading(self, path: &Path) -> Result<T> {
        self.map_err(|error| Error::reading(path, &error))
    }

    fn writing(self, path: &Path) -> Result<T> {
        self.map_err(|error| Error::writing(path, &error))
    }
}
