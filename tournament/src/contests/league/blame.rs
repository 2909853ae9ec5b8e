//! Whether an error at check-in is the entrant's to mend, or the host's.

use crate::model::{Diagnosis, Error, ErrorKind};
use crate::programs::process::ending::{NOT_FOUND, describe_status};

/// Whether an error sets an entry aside. Any other is the host's, and stops the command.
pub fn is_the_entrys(error: &Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::Input
            | ErrorKind::RuntimeMissing
            | ErrorKind::BotCannotStart
            | ErrorKind::BotAlwaysFaults
            | ErrorKind::BotEdited
    )
}

/// Whether a version that has played fails for want of its language, or of a package such as NumPy.
pub fn lacks_runtime(error: &Error) -> bool {
    // What a script or a line for the shell needs is known only once it has run.
    let is_not_found = |it: &Diagnosis| {
        it.kind == "ModuleNotFoundError" || it.message.ends_with(&describe_status(NOT_FOUND))
    };
    match error.kind() {
        ErrorKind::BotCannotStart => error.diagnosis().is_some_and(is_not_found),
        kind => kind == ErrorKind::RuntimeMissing,
    }
}
