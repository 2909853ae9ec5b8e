//! Keeps every command but `league` from changing a league's round.

use std::path::{Path, PathBuf};

use super::is_ours;
use crate::model::{Result, usage};

/// Fails if a run in this folder would be part of a round, or lie inside one.
pub fn refuse_folder_of_round(folder: &Path) -> Result {
    match round_around(folder) {
        Some(round) => Err(usage!(
            "{} is a league's round, which only `league` may change: go on with that command, or \
             choose another --out",
            round.display()
        )),
        None => Ok(()),
    }
}

/// Fails if writing here would replace one of a round's files.
pub fn refuse_file_of_round(file: &Path) -> Result {
    if file.is_file() && round_around(file).is_some() {
        let file = file.display();
        return Err(usage!(
            "{file} belongs to a league's round, which only `league` may change: name another file"
        ));
    }
    Ok(())
}

fn round_around(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    // `..` after a folder that is yet to be made leads back, so each step is taken in turn.
    let mut real = PathBuf::new();
    for part in path.components() {
        let next = real.join(part);
        match next.canonicalize() {
            Ok(found) => real = found,
            Err(_) if part == std::path::Component::ParentDir => drop(real.pop()),
            Err(_) => real = next,
        }
    }
    real.ancestors().find(|folder| is_ours(&folder.join("round.json"))).map(PathBuf::from)
}
