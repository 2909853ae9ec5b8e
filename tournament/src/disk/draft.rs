//! A file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempPath;

use crate::model::{Error, InFile, Result};

/// How the name of a file begins until it is whole.
pub const DRAFT_PREFIX: &str = ".wbw-draft-";

/// A file being written. It takes its name on [`commit`](Self::commit), or else vanishes.
pub struct Draft {
    path: PathBuf,
    /// None for standard output.
    file: Option<Arc<File>>,
    /// Its name for now, and the one that it will take. None for a stream.
    names: Option<(TempPath, PathBuf)>,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self> {
        Self::open(path).writing(path)
    }

    pub fn standard_output() -> Self {
        Self { path: "-".into(), file: None, names: None }
    }

    fn open(path: &Path) -> io::Result<Self> {
        // A device or a pipe is written to, and a link is followed: neither is replaced.
        let target = match fs::metadata(path) {
            Ok(found) if found.is_file() => fs::canonicalize(path)?,
            Ok(_) => {
                let file = File::options().write(true).open(path)?;
                return Ok(Self { path: path.into(), file: Some(file.into()), names: None });
            }
            Err(_) => std::path::absolute(path)?,
        };
        let folder = target.parent().ok_or(io::ErrorKind::IsADirectory)?;
        let create = |name: &Path| File::create_new(name);
        let (file, name) =
            tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder, create)?.into_parts();
        Ok(Self { path: path.into(), file: Some(file.into()), names: Some((name, target)) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where it lies until it is whole.
    pub fn temporary_path(&self) -> Option<&Path> {
        self.names.as_ref().map(|(name, _)| &**name)
    }

    pub fn writer(&self) -> Box<dyn Write> {
        match &self.file {
            Some(file) => Box::new(Arc::clone(file)),
            None => Box::new(io::stdout()),
        }
    }

    pub fn failure(&self, error: &io::Error) -> Error {
        Error::writing(&self.path, error)
    }

    /// Has a page written to it, and commits it.
    pub fn fill(self, write: impl FnOnce(Box<dyn Write>) -> Result<(), wbw_logs::Error>) -> Result {
        write(self.writer()).map_err(|error| Error::log(error, &self.path, &self.path))?;
        self.commit()
    }

    pub fn commit(self) -> Result {
        if let Some(file) = self.file.as_ref().filter(|_| self.names.is_some()) {
            file.sync_data().map_err(|error| self.failure(&error))?;
        }
        self.commit_unsynced()
    }

    /// For many files, which one [`sync`](super::sync) then makes safe from a power cut.
    pub fn commit_unsynced(self) -> Result {
        let done = match self.names {
            // There, `persist` cannot replace a file that someone is reading.
            Some((name, target)) if cfg!(windows) => fs::rename(&name, target),
            Some((name, target)) => name.persist(target).map_err(io::Error::from),
            None => self.writer().flush(),
        };
        done.writing(&self.path)
    }
}
