//! A file as it was when its bot entered.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::folder_kinds::is_manifest;
use crate::disk::{extension, hash};
use crate::model::{EntryError, EntryResult};
use crate::programs::process::script;

pub struct HashedFile {
    pub path: PathBuf,
    pub sha256: String,
    /// Saves reading it again while it stays the same.
    stamp: Option<(u64, SystemTime)>,
}

impl HashedFile {
    pub fn read(path: PathBuf) -> EntryResult<Self> {
        let stamp = stamp(&path);
        let bytes = fs::read(&path).map_err(|error| EntryError::reading(&path, &error))?;
        Ok(Self { path, sha256: hash::sha256([bytes]), stamp })
    }

    pub fn has_changed(&self) -> bool {
        // A host that is out of descriptors cannot read it, which is no edit.
        let is_other = || fs::read(&self.path).is_ok_and(|it| hash::sha256([it]) != self.sha256);
        stamp(&self.path).is_none_or(|now| Some(now) != self.stamp && is_other())
    }
}

pub fn is_code(path: &Path) -> bool {
    is_manifest(path)
        || script::ENDINGS.iter().chain(&["rs", "class"]).any(|it| *it == extension(path))
        || script::looks_like_a_program(path)
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let found = fs::metadata(path).ok()?;
    Some((found.len(), found.modified().ok()?))
}
