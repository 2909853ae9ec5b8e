//! The folders that are no part of a neighbouring entry.

use std::fs;
use std::path::Path;

use serde::Deserialize;

pub const MANIFEST: &str = "bot.toml";

pub fn has_manifest(folder: &Path) -> bool {
    folder.join(MANIFEST).symlink_metadata().is_ok()
}

/// Whether a folder holds one of our own runs, as `out` does after `wbw run .`.
pub fn is_output(folder: &Path) -> bool {
    #[derive(Deserialize)]
    struct Stored {
        format: String,
    }
    let file = Some(folder.join("run.json")).filter(|it| it.is_file());
    let file = file.and_then(|it| fs::File::open(it).ok()).map(std::io::BufReader::new);
    let stored = file.and_then(|it| serde_json::from_reader::<_, Stored>(it).ok());
    stored.is_some_and(|it| it.format == "wbw-run")
}
