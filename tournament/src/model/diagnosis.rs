//! A bot's error, without the paths and the lines of source that came with it.

use std::fmt;

use serde::{Deserialize, Serialize};

/// An error that a compiler or a running bot reported.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnosis {
    /// Such as `SyntaxError`, `compile error` or `timeout`.
    pub kind: String,
    /// The first line of its message, which may be empty.
    pub message: String,
    /// The line of the bot's own code, from 1.
    pub line: Option<u32>,
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.kind)?;
        if !self.message.is_empty() {
            write!(f, ": {}", self.message)?;
        }
        self.line.map_or(Ok(()), |line| write!(f, " (line {line})"))
    }
}
