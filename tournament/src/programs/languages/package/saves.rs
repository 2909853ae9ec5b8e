//! The `saves` of a bot that runs in a built copy of its folder. They belong in the folder itself,
//! since the next edit makes a new copy, and the cache may be deleted.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::disk::intent::Intent;
use crate::disk::{self, cache, hash};
use crate::model::{Error, Host, InFile, Result};

/// Each save's place in the copy, and in the folder, to which it is to move.
#[derive(Serialize, Deserialize)]
struct Places(Vec<(PathBuf, PathBuf)>);

impl Intent for Places {
    const FILE: &'static str = "intent";
}

/// Moves what the bot has newly saved to its folder, when it is dropped.
pub struct LinkedSaves {
    places: Places,
    /// The folder of the note that lets the next start do so, after a kill.
    notes: PathBuf,
    host: Host,
}

impl LinkedSaves {
    /// Those that the folder has become links in the copy.
    pub fn new(saves: &[PathBuf], copy: &Path, folder: &Path, host: &Host) -> Result<Self> {
        let folder = &folder.canonicalize().reading(folder)?;
        let notes = cache::folder("saves")?.join(hash::sha256([format!("{folder:?}")]));
        disk::create_folder(&notes)?;
        Places::finish(&notes, move_to_folder)?;
        let places = Places(saves.iter().map(|it| (copy.join(it), folder.join(it))).collect());
        for (built, own) in &places.0 {
            let linked = match (own.exists(), built.is_symlink()) {
                (true, false) => replace_with_link(built, own),
                (false, true) => fs::remove_file(built),
                _ => Ok(()),
            };
            linked.writing(built)?;
        }
        places.write_down(&notes)?;
        Ok(Self { places, notes, host: host.clone() })
    }
}

impl Drop for LinkedSaves {
    fn drop(&mut self) {
        // Another run of the same bot may have used up the note.
        let noted = self.places.write_down(&self.notes);
        if let Err(error) = noted.and_then(|()| Places::finish(&self.notes, move_to_folder)) {
            self.host.warn(error.to_string());
        }
    }
}

fn move_to_folder(Places(places): Places) -> Result {
    for (built, own) in places.iter().filter(|(it, _)| it.exists() && !it.is_symlink()) {
        let moved = copy_all(built, own).and_then(|()| replace_with_link(built, own));
        let hint = format!("What the bot saved is in {}.", built.display());
        moved.map_err(|error| Error::writing(own, &error).with_hint(&hint))?;
    }
    Ok(())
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
