//! The warning for a bot that writes to its own folder.

use super::contents::Contents;
use super::folder_kinds::MANIFEST;
use crate::model::Host;

/// When its bot has played, tells the user if the folder is no longer the one that entered.
pub struct ChangeWarning {
    pub contents: Contents,
    pub sha256: String,
    pub host: Host,
}

impl Drop for ChangeWarning {
    fn drop(&mut self) {
        let now = self.contents.again().and_then(|it| it.hash());
        if now.is_ok_and(|(_, sha256)| sha256 != self.sha256) {
            self.host.warn(format!(
                "files in {} changed while it played, so its games cannot be resumed or replayed. \
                 If the bot writes them itself, list them in a {MANIFEST}, as in \
                 saves = [\"log.txt\"]",
                self.contents.shown
            ));
        }
    }
}
