//! The one way to change a folder in several steps. What is meant is written down first, each step
//! can be done again, and the note goes last. So whoever finds a note finishes what a kill cut short.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::document::Kind;
use super::whole::remove;
use super::{copy, create_folder, leads_out};
use crate::model::{InFile, Result, usage};
use crate::text::with_slashes;

/// Where files wait, in the folder that is being changed, until a move gives them their places.
pub const STAGED: &str = ".wbw-staged";

pub trait Intent: Serialize + DeserializeOwned {
    /// The name of its note.
    const FILE: &'static str;
    const NOTE: Kind = Kind { file: Self::FILE, format: "wbw-intent", version: 1 };

    fn write_down(&self, folder: &Path) -> Result {
        Self::NOTE.write_in(folder, &Note { intent: self })
    }

    /// Does the steps of the intent that is written down in a folder, if one is.
    fn finish<T>(folder: &Path, steps: impl FnOnce(Self) -> Result<T>) -> Result<Option<T>> {
        let Some(Note { intent }) = Self::NOTE.read_in(folder)? else { return Ok(None) };
        let done = steps(intent)?;
        remove(&folder.join(Self::FILE))?;
        Ok(Some(done))
    }
}

#[derive(Serialize, Deserialize)]
struct Note<T> {
    intent: T,
}

/// Files or folders to move within one folder, in this order.
#[derive(Default, Serialize, Deserialize)]
pub struct Moves(Vec<[String; 2]>);

impl Intent for Moves {
    const FILE: &'static str = ".wbw-intent-moves";
}

impl Moves {
    /// Nothing may be at `to` when its turn comes, since that is how a move is known to be done.
    pub fn add(&mut self, from: impl AsRef<Path>, to: impl AsRef<Path>) {
        self.0.push([with_slashes(from), with_slashes(to)]);
    }

    pub fn carry_out(self, folder: &Path) -> Result {
        self.write_down(folder)?;
        Self::finish(folder, |moves| moves.make(folder))?;
        Self::finish_in(folder)
    }

    /// Finishes the moves that a killed command left, and drops what it had only staged.
    pub fn finish_in(folder: &Path) -> Result {
        Self::finish(folder, |moves| {
            moves.refuse_way_out(folder).and_then(|()| moves.make(folder))
        })?;
        let _ = fs::remove_dir_all(folder.join(STAGED));
        Ok(())
    }

    fn make(&self, folder: &Path) -> Result {
        self.0.iter().try_for_each(|[from, to]| move_once(&folder.join(from), &folder.join(to)))
    }

    /// The note may have come with someone else's folder.
    fn refuse_way_out(&self, folder: &Path) -> Result {
        match self.0.iter().flatten().map(Path::new).find(|path| leads_out(folder, path)) {
            Some(path) => Err(usage!(
                "{} would move {}, which is outside its folder: make its moves by hand if you \
                 trust it, and remove it",
                folder.join(Self::FILE).display(),
                path.display()
            )),
            None => Ok(()),
        }
    }
}

/// Moves a file or folder, unless that has been done.
pub fn move_once(from: &Path, to: &Path) -> Result {
    if from.symlink_metadata().is_err() || to.symlink_metadata().is_ok() {
        return Ok(());
    }
    create_folder(to.parent().unwrap_or(to))?;
    let moved = match fs::rename(from, to) {
        // A run's `games` may be a link to a larger disk.
        Err(error) if error.kind() == ErrorKind::CrossesDevices && from.is_file() => {
            copy(from, to)?;
            fs::remove_file(from)
        }
        moved => moved,
    };
    moved.writing(to)
}
