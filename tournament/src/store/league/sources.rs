//! `sources/`: a copy of each version of each entry, under its hash. Rounds play these copies, so
//! they outlast any change to the entries.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::folder::LeagueFolder;
use crate::disk::{self, DRAFT_PREFIX, cache, hash};
use crate::model::names::with_suffixes;
use crate::model::{Error, Result, usage};

pub const SOURCES: &str = "sources";
const MAX_BYTES: u64 = 256 << 20;
/// GitHub refuses a larger file, and then a league's folder could not be pushed.
const MAX_FILE_BYTES: u64 = 100 << 20;
/// The most files and folders that are looked at in one entry.
const MAX_PATHS: usize = 100_000;

/// What an entry is made of, from some base.
pub struct EntryFiles {
    pub files: Vec<PathBuf>,
    /// A build may need one that is empty. They are no part of the hash, since git keeps none.
    pub folders: Vec<PathBuf>,
}

/// A temporary copy of an entry, which nothing else changes.
pub struct Snapshot {
    folder: TempDir,
    contents: EntryFiles,
    pub sha256: String,
}

/// Where the copy with this hash is, from the league's folder. Its files lie as they did in that.
pub fn sources_folder(sha256: &str) -> String {
    format!("{SOURCES}/{}", sha256.get(..16).unwrap_or(sha256))
}

impl EntryFiles {
    /// The hash of the files with their names.
    pub fn sha256(&self, base: &Path) -> Result<String> {
        self.refuse_too_large(base)?;
        let line = |file: &PathBuf| {
            let bytes = fs::read(base.join(file)).map_err(|error| Error::reading(file, &error))?;
            let can_run =
                which::which(std::path::absolute(base.join(file)).unwrap_or_default()).is_ok();
            Ok(format!("{} {can_run} {}\0", hash::sha256([bytes]), file.display()))
        };
        Ok(hash::sha256(self.files.iter().map(line).collect::<Result<Vec<_>>>()?))
    }

    fn refuse_too_large(&self, base: &Path) -> Result {
        let sizes = self.files.iter().filter_map(|file| base.join(file).metadata().ok());
        if sizes.map(|size| size.len()).sum::<u64>() > MAX_BYTES {
            return Err(usage!(
                "its files have more than 256 MiB, which is the limit for an entry"
            ));
        }
        Ok(())
    }

    fn copy(&self, base: &Path, copy: &Path) -> Result {
        self.folders.iter().try_for_each(|folder| disk::create_folder(&copy.join(folder)))?;
        for file in &self.files {
            let target = copy.join(file);
            disk::create_folder(target.parent().unwrap_or(copy))?;
            fs::File::open(base.join(file)).map_err(|error| Error::reading(file, &error))?;
            fs::copy(base.join(file), &target).map_err(|error| Error::writing(&target, &error))?;
        }
        Ok(())
    }
}

impl Snapshot {
    pub fn take(base: &Path, contents: EntryFiles) -> Result<Self> {
        contents.refuse_too_large(base)?;
        // Programs may not be allowed to run from the system's temporary folder.
        let parent = cache::folder("check-in")?;
        let folder = TempDir::new_in(&parent).map_err(|error| Error::writing(&parent, &error))?;
        contents.copy(base, folder.path())?;
        // The copy is hashed, since the entry may be changing just now.
        let sha256 = contents.sha256(folder.path())?;
        Ok(Self { folder, contents, sha256 })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn refuse_large_file(&self) -> Result {
        let size = |file: &PathBuf| self.path().join(file).metadata().map_or(0, |it| it.len());
        match self.contents.files.iter().find(|file| size(file) > MAX_FILE_BYTES) {
            Some(file) => Err(usage!(
                "{} has more than 100 MiB, which is the limit for one file: split it, or make it \
                 smaller",
                file.display()
            )),
            None => Ok(()),
        }
    }
}

impl LeagueFolder {
    /// Keeps a snapshot, unless a copy with its hash is there already.
    pub fn keep(&self, snapshot: &Snapshot) -> Result {
        let kept = self.0.join(sources_folder(&snapshot.sha256));
        if kept.is_dir() {
            return match_empty_folders(&kept, &snapshot.contents.folders);
        }
        let sources = self.0.join(SOURCES);
        let failure = |error| Error::writing(&sources, &error);
        disk::create_folder(&sources)?;
        let draft =
            tempfile::Builder::new().prefix(DRAFT_PREFIX).tempdir_in(&sources).map_err(failure)?;
        // A temporary folder is private, and this one will not stay so.
        let copy = draft.path().join("copy");
        snapshot.contents.copy(snapshot.path(), &copy)?;
        for file in &snapshot.contents.files {
            fs::File::open(copy.join(file)).map_err(failure)?.sync_all().ok();
        }
        fs::rename(&copy, &kept).map_err(failure)
    }

    /// Moves away a copy that no longer has its hash, and returns where it now is.
    pub fn move_edited_copy(&self, sha256: &str) -> Result<PathBuf> {
        let kept = sources_folder(sha256);
        let name = format!("{kept}-edited");
        let mut places = with_suffixes(&name).map(|name| self.0.join(name));
        let place = places.find(|place| !place.exists()).expect("they never run out");
        let moved = fs::rename(self.0.join(kept), &place);
        moved.map_err(|error| Error::writing(&place, &error)).map(|()| place)
    }
}

fn match_empty_folders(kept: &Path, folders: &[PathBuf]) -> Result {
    for folder in folders_in(kept, Path::new("")).iter().rev() {
        // This fails, as it should, for one that holds a file.
        let _ = fs::remove_dir(kept.join(folder));
    }
    folders.iter().try_for_each(|folder| disk::create_folder(&kept.join(folder)))
}

/// A path and all below it, from `base`, each folder before its contents. No link is followed.
pub(super) fn walk(base: &Path, top: &Path) -> Vec<(PathBuf, fs::FileType)> {
    let mut found = Vec::new();
    let mut waiting = vec![top.to_owned()];
    while let Some(path) = waiting.pop().filter(|_| found.len() < MAX_PATHS) {
        let Ok(metadata) = base.join(&path).symlink_metadata() else { continue };
        if metadata.is_dir() {
            let inside = disk::list(&base.join(&path)).unwrap_or_default();
            let names = inside.iter().filter_map(|it| it.file_name());
            let is_own =
                |name: &&_| ![".git", ".DS_Store", "__pycache__"].iter().any(|it| it == name);
            waiting.extend(names.filter(is_own).map(|name| path.join(name)));
        }
        found.push((path, metadata.file_type()));
    }
    found
}

pub fn folders_in(base: &Path, top: &Path) -> Vec<PathBuf> {
    walk(base, top).into_iter().filter(|(_, kind)| kind.is_dir()).map(|(path, _)| path).collect()
}

pub fn links_in(base: &Path, top: &Path) -> Vec<PathBuf> {
    let links = walk(base, top).into_iter().filter(|(_, kind)| kind.is_symlink());
    links.map(|(path, _)| path).collect()
}

/// The hash of what a file or a folder holds, whatever it is called. None if it holds no file.
pub fn content_hash(path: &Path) -> Option<String> {
    let mut room = MAX_BYTES;
    let mut hashes = Vec::new();
    for (file, _) in walk(Path::new(""), path).iter().filter(|(_, kind)| kind.is_file()) {
        let mut bytes = Vec::new();
        room -= fs::File::open(file).ok()?.take(room).read_to_end(&mut bytes).ok()? as u64;
        hashes.push(hash::sha256([bytes]));
    }
    (!hashes.is_empty()).then(|| hash::sha256(hashes))
}
