//! What a run that someone else made may name. The sandbox shows a program the files that it is
//! named with, so those must be files that the run's maker had too.

use std::path::Path;

use crate::model::{BotRecord, Error, Result, usage};
use crate::programs::discovery::{Source, SourceKind};
use crate::programs::languages::common::HashedFile;

/// Fails unless each file that `source` names is the one whose hash the run has. A folder's hash
/// is known only once its bot has started.
pub fn check_files(source: &Source, bot: &BotRecord, base: &Path) -> Result {
    let stored = bot.program.as_ref().ok_or_else(|| unknown_files(bot))?;
    let named = match source.kind {
        SourceKind::Command(_) => source.files(base).unwrap_or_default(),
        _ => vec![source.spec.clone().into()],
    };
    for path in named.iter().map(|path| base.join(path)).filter(|path| !path.is_dir()) {
        let found = path.is_file().then(|| HashedFile::read(path).ok()).flatten();
        if found.is_none_or(|file| Some(file.sha256) != stored.sha256) {
            return Err(unknown_files(bot));
        }
    }
    Ok(())
}

pub fn unknown_files(bot: &BotRecord) -> Error {
    usage!(
        "the run was not made here, and has no hash that matches the files of {}, so they are not \
         opened. Get the files that it was played with, or add --no-sandbox if you trust it",
        bot.bot
    )
}
