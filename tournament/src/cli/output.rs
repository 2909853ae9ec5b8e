//! The one file that `play`, `view` or `convert` writes.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::disk;
use crate::disk::Draft;
use crate::model::{Result, usage};
use crate::store::{is_ours, refuse_file_of_round};
use crate::threads::lock;

/// The drafts being written, for an exit that does not wait for them.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
}

/// A path that the user named, or else a default, where only an earlier file of ours is replaced.
pub struct Output<'a> {
    pub named: Option<&'a Path>,
    pub default: &'a str,
    pub force: bool,
}

impl Output<'_> {
    pub fn path(&self) -> &Path {
        self.named.unwrap_or(Path::new(self.default))
    }

    pub fn check(&self) -> Result {
        let path = self.path();
        let shown = path.display();
        refuse_file_of_round(path)?;
        match self.named {
            _ if self.force || is_standard_stream(path) || !path.is_file() => Ok(()),
            Some(_) => {
                Err(usage!("{shown} exists: add --force to replace it, or name another file"))
            }
            None if is_ours(path) => Ok(()),
            None => Err(usage!(
                "{shown} exists, and wbw did not write it: add --force to replace it, or name \
                 another file with --out"
            )),
        }
    }

    /// Call [`check`](Self::check) before the draft is committed.
    pub fn draft(&self) -> Result<Draft> {
        if is_standard_stream(self.path()) {
            return Ok(Draft::standard_output());
        }
        disk::create_folder(self.path().parent().unwrap_or(Path::new("")))?;
        let draft = Draft::new(self.path())?;
        lock(&UNFINISHED).extend(draft.temporary_path().map(Into::into));
        Ok(draft)
    }
}

pub fn remove_unfinished() {
    for path in lock(&UNFINISHED).drain(..) {
        let _ = std::fs::remove_file(path);
    }
}
