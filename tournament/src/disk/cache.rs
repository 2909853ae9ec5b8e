//! Where wbw keeps what it can make again: compiled bots, and the kits.

use std::fs;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::disk;
use crate::model::{Error, InFile, Result, usage};

const VARIABLE: &str = if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_CACHE_HOME" };

/// The folder for one kind of thing, which exists and can be written to.
pub fn folder(name: &str) -> Result<PathBuf> {
    let usual = etcetera::choose_base_strategy().ok().map(|it| it.cache_dir().join("wbw"));
    let usable = |root: PathBuf| {
        let folder = root.join(name);
        fs::create_dir_all(&folder).and_then(|()| tempfile::tempfile_in(&folder)).map(|_| folder)
    };
    let found = usual.and_then(|root| usable(root).ok()).map(Ok);
    match found.or_else(|| in_temporary_folder().map(usable)) {
        Some(Ok(folder)) => Ok(folder),
        Some(Err(error)) => Err(Error::writing(&std::env::temp_dir(), &error)),
        None => Err(usage!("there is no cache folder to write to: name one in {VARIABLE}")),
    }
}

/// On clusters and in containers, home is often read-only.
fn in_temporary_folder() -> Option<PathBuf> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{DirBuilderExt, MetadataExt};
        let user = rustix::process::geteuid().as_raw();
        let root = std::path::absolute(std::env::temp_dir().join(format!("wbw-{user}"))).ok()?;
        let _ = fs::DirBuilder::new().mode(0o700).create(&root);
        // Programs are run from here, so it must not be a folder that another user laid ready.
        let found = fs::symlink_metadata(&root).ok()?;
        (found.is_dir() && found.uid() == user && found.mode() & 0o077 == 0).then_some(root)
    }
    #[cfg(not(unix))]
    None
}

/// The folder that `make` fills, once for each hash. It never moves, so it may hold its own path.
pub fn made<E: From<Error>>(
    name: &str,
    hash: &str,
    make: impl FnOnce(&Path) -> Result<(), E>,
) -> Result<PathBuf, E> {
    let parent = folder(name)?;
    let key = &hash[..32];
    // The marker is written last, so that a folder which was never finished is never found.
    let marker = parent.join(format!("{key}.txt"));
    let found = fs::read_to_string(&marker).ok().filter(|it| it.starts_with(key));
    if let Some(folder) = found.map(|it| parent.join(it)).filter(|it| it.is_dir()) {
        return Ok(folder);
    }
    let fresh = tempfile::Builder::new().prefix(&format!("{key}-")).tempdir_in(&parent);
    let fresh = fresh.writing(&parent)?;
    make(fresh.path())?;
    disk::write(&marker, &disk::file_name(fresh.path()))?;
    Ok(fresh.keep())
}
