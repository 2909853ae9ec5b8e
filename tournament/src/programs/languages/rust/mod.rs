//! A `.rs` file as an entry: compiled against the kit, and run as a program of its own.

mod compile;
mod folder;
mod kit;
mod outline;
mod parts;

use std::fs;
use std::path::{Path, PathBuf};

pub use folder::Folder;
pub use outline::Outline;

use self::compile::Snapshot;
use self::parts::Parts;
use crate::disk;
use crate::model::{Error, Host, Limits, Result};
use crate::programs::process::job::{Job, Word};

/// The part of the cache that holds kits and compiled entries.
const SHELF: &str = "rust";

/// The job that runs the entry at `path`, and the hash of the other files that it uses.
pub fn build(
    path: &str,
    base: &Path,
    limits: Limits,
    host: &Host,
) -> Result<(Job, Option<String>)> {
    let parts = Parts::of(Path::new(path), base)?;
    let outline = &parts.entry().outline;
    // The compiler explains bad syntax better than the outline can.
    if let (None, Err(problem)) = (&outline.syntax_error, outline.bot()) {
        return Err(parts.refusal(&parts.files[0].place, &problem));
    }
    if limits.sandbox_mib.is_some() {
        parts.check_private()?;
    }
    let snapshot = Snapshot::of(&parts)?;
    let job = Job::new(snapshot.program(path, limits, host)?, vec![Word::text(&parts.shown)], base);
    Ok((job, (parts.files.len() > 1).then(|| snapshot.sha256(1))))
}

/// The entry's own file and then each that it uses, from `base`.
pub fn files(path: &Path, base: &Path) -> Result<Vec<PathBuf>> {
    let parts = Parts::of(path, base)?;
    let movable = parts.files.iter().filter(|part| part.is_movable());
    Ok(movable.map(|part| parts.shown.join(&part.place)).collect())
}

/// Writes a file of a build's own folder, and the folders above it.
fn put(path: &Path, content: &[u8]) -> Result {
    disk::create_folder(path.parent().unwrap_or(path))?;
    fs::write(path, content).map_err(|error| Error::writing(path, &error))
}
