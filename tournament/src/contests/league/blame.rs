//! Whether an error at check-in is the entrant's to mend, or the host's.

use crate::model::{Error, ErrorKind};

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
    let lacks_module = error.diagnosis().is_some_and(|it| it.kind == "ModuleNotFoundError");
    match error.kind() {
        ErrorKind::BotCannotStart => lacks_module,
        kind => kind == ErrorKind::RuntimeMissing,
    }
}
