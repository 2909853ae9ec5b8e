use std::io;

/// Why a log could not be read or passed on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is not a whole log. The text names the place, the cause and the fix.
    #[error("{0}")]
    Damaged(String),
    /// The log is in a later format than this release knows.
    #[error("this log has format version {0}, which needs a newer wbw: upgrade to read it")]
    Newer(u64),
    /// The log is past a limit, which the text names.
    #[error("the log has more than {0}, which is the limit")]
    TooLarge(&'static str),
    /// The input failed.
    #[error(transparent)]
    Read(io::Error),
    /// The sink failed.
    #[error(transparent)]
    Write(io::Error),
}

impl Error {
    /// The refusal of a log past [`MAX_LOG_BYTES`](crate::MAX_LOG_BYTES).
    pub const TOO_MANY_BYTES: Self = Self::TooLarge("64 GiB");
    pub(crate) const TOO_MANY_PLAYERS: Self = Self::TooLarge("256 players");
    pub(crate) const TOO_MANY_STEPS: Self = Self::TooLarge("100,000 steps");
}
