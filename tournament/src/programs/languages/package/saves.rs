//! The `saves` of a bot that runs in a built copy of its folder. They belong in the folder itself,
//! since the next edit makes a new copy, and the cache may be deleted.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::disk;
use crate::model::{Error, Host, Result};

/// Moves what the bot has newly saved to its folder, when it is dropped.
pub struct LinkedSaves {
    /// Each one's place in the copy, and in the folder.
    places: Vec<(PathBuf, PathBuf)>,
    host: Host,
}

impl LinkedSaves {
    /// Those that the folder has become links in the copy.
    pub fn new(saves: &[PathBuf], copy: &Path, folder: &Path, host: &Host) -> Result<Self> {
        let places: Vec<_> = saves.iter().map(|it| (copy.join(it), folder.join(it))).collect();
        for (built, own) in &places {
            let linked = match (own.exists(), built.is_symlink()) {
                (true, false) => replace_with_link(built, own),
                (false, true) => fs::remove_file(built),
                _ => Ok(()),
            };
            linked.map_err(|error| Error::writing(built, &error))?;
        }
        Ok(Self { places, host: host.clone() })
    }
}

impl Drop for LinkedSaves {
    fn drop(&mut self) {
        for (built, own) in self.places.iter().filter(|(it, _)| it.exists() && !it.is_symlink()) {
            if let Err(error) = copy_all(built, own).and_then(|()| replace_with_link(built, own)) {
                let error = Error::writing(own, &error);
                self.host.warn(format!("{error}. What the bot saved is in {}", built.display()));
            }
        }
    }
}

fn copy_all(from: &Path, to: &Path) -> io::Result<()> {
    if from.is_dir() {
        fs::create_dir_all(to)?;
        let copy = |path: &PathBuf| copy_all(path, &to.join(path.file_name().unwrap_or_default()));
        return disk::list(from)?.iter().try_for_each(copy);
    }
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    fs::copy(from, to).map(drop)
}

fn replace_with_link(built: &Path, own: &Path) -> io::Result<()> {
    if built.is_dir() {
        fs::remove_dir_all(built)?;
    } else if built.exists() {
        fs::remove_file(built)?;
    }
    fs::create_dir_all(built.parent().unwrap_or(built))?;
    #[cfg(unix)]
    return std::os::unix::fs::symlink(own, built);
    // Windows lets only administrators make links.
    #[cfg(not(unix))]
    copy_all(own, built)
}
