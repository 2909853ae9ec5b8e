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
    /// Whether that line is known to be in another file than the bot's main one.
    #[serde(default)]
    pub is_in_helper: bool,
    /// The compiler's code for it, such as `E0425`.
    pub code: Option<String>,
}

impl Diagnosis {
    /// Such as `line 12`.
    pub(crate) fn place(&self) -> Option<String> {
        let file = if self.is_in_helper { " of a helper file" } else { "" };
        Some(format!("line {}{file}", self.line?))
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.kind)?;
        if !self.message.is_empty() {
            write!(f, ": {}", self.message)?;
        }
        self.place().map_or(Ok(()), |place| write!(f, " ({place})"))
    }
}
