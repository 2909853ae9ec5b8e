//! `sources/`: a copy of each version of each entry, under its hash. Rounds play these copies, so
//! they outlast any change to the entries.

use std::fs;
use std::io::Read;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use super::folder::LeagueFolder;
use crate::disk::{self, DRAFT_PREFIX, cache, hash};
use crate::model::names::with_suffixes;
use crate::model::{EntryError, EntryResult, InFile, Result, problem};
use crate::programs::languages::common::{ENVIRONMENT_MARKS, MAX_PATH_BYTES, has_mark};
use crate::programs::process::script;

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

/// What a file adds to the hash of its entry.
struct HashLine<'a> {
    sha256: String,
    can_run: bool,
    path: &'a Path,
}

impl EntryFiles {
    /// The hash of the files with their names. It is the same on every system, unless one is marked
    /// executable.
    pub fn sha256(&self, base: &Path) -> EntryResult<String> {
        Ok(hash_of(&self.hash_lines(base)?, "/", |it| it.can_run))
    }

    /// Whether they have this hash, or had it on another system.
    pub fn had_sha256(&self, base: &Path, sha256: &str) -> bool {
        let Ok(lines) = self.hash_lines(base) else { return false };
        let is_program = |it: &HashLine<'_>| script::looks_like_a_program(&base.join(it.path));
        hash_of(&lines, "/", |it| it.can_run) == sha256
            || hash_of(&lines, "/", |_| false) == sha256
            || cfg!(windows) && hash_of(&lines, "/", is_program) == sha256
            // As Windows made it for `round.json` 2.
            || hash_of(&lines, "\\", |it| it.path.extension().is_some()) == sha256
    }

    fn hash_lines(&self, base: &Path) -> EntryResult<Vec<HashLine<'_>>> {
        self.refuse_too_large(base)?;
        let lines = self.files.iter().map(|path| {
            let file = std::path::absolute(base.join(path)).unwrap_or_default();
            let bytes = fs::read(&file).map_err(|error| EntryError::reading(path, &error))?;
            let can_run = cfg!(unix) && which::which(file).is_ok();
            Ok(HashLine { sha256: hash::sha256([bytes]), can_run, path })
        });
        lines.collect()
    }

    fn refuse_too_large(&self, base: &Path) -> EntryResult {
        let sizes = self.files.iter().filter_map(|file| base.join(file).metadata().ok());
        if sizes.map(|size| size.len()).sum::<u64>() > MAX_BYTES {
            return Err(
                problem!(TooLarge, "is over 256 MiB, which is the limit for an entry").into()
            );
        }
        Ok(())
    }

    fn copy(&self, base: &Path, copy: &Path) -> Result {
        self.folders.iter().try_for_each(|folder| disk::create_folder(&copy.join(folder)))?;
        for file in &self.files {
            let target = copy.join(file);
            disk::create_folder(target.parent().unwrap_or(copy))?;
            fs::copy(base.join(file), &target).writing(&target)?;
        }
        Ok(())
    }
}

fn hash_of(
    lines: &[HashLine<'_>],
    separator: &str,
    can_run: impl Fn(&HashLine<'_>) -> bool,
) -> String {
    hash::sha256(lines.iter().map(|line| {
        let path = line.path.to_string_lossy().replace(MAIN_SEPARATOR, separator);
        format!("{} {} {path}\0", line.sha256, can_run(line))
    }))
}

impl Snapshot {
    pub fn take(base: &Path, contents: EntryFiles) -> EntryResult<Self> {
        contents.refuse_too_large(base)?;
        for file in &contents.files {
            fs::File::open(base.join(file)).map_err(|error| EntryError::reading(file, &error))?;
        }
        // Programs may not be allowed to run from the system's temporary folder.
        let parent = cache::folder("check-in")?;
        let folder = TempDir::new_in(&parent).writing(&parent)?;
        contents.copy(base, folder.path())?;
        // The copy is hashed, since the entry may be changing just now.
        let sha256 = contents.sha256(folder.path())?;
        Ok(Self { folder, contents, sha256 })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn refuse_large_file(&self) -> EntryResult {
        let size = |file: &PathBuf| self.path().join(file).metadata().map_or(0, |it| it.len());
        match self.contents.files.iter().find(|file| size(file) > MAX_FILE_BYTES) {
            Some(file) => Err(problem!(
                TooLarge,
                "has more than 100 MiB in {}, which is the limit for one file: split it, or make it \
                 smaller",
                file.display()
            ).into()),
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
        disk::create_folder(&sources)?;
        let draft =
            tempfile::Builder::new().prefix(DRAFT_PREFIX).tempdir_in(&sources).writing(&sources)?;
        // A temporary folder is private, and this one will not stay so.
        let copy = draft.path().join("copy");
        snapshot.contents.copy(snapshot.path(), &copy)?;
        for file in &snapshot.contents.files {
            fs::File::open(copy.join(file)).writing(&sources)?.sync_all().ok();
        }
        fs::rename(&copy, &kept).writing(&sources)
    }

    /// Moves away a copy that no longer has its hash, and returns where it now is.
    pub fn move_edited_copy(&self, sha256: &str) -> Result<PathBuf> {
        let kept = sources_folder(sha256);
        let name = format!("{kept}-edited");
        let mut places = with_suffixes(&name).map(|name| self.0.join(name));
        let place = places.find(|place| !place.exists()).expect("they never run out");
        let moved = fs::rename(self.0.join(kept), &place);
        moved.writing(&place).map(|()| place)
    }
}

fn match_empty_folders(kept: &Path, folders: &[PathBuf]) -> Result {
    for folder in folders_in(kept, Path::new("")).iter().rev() {
        // This fails, as it should, for one that holds a file.
        let _ = fs::remove_dir(kept.join(folder));
    }
    folders.iter().try_for_each(|folder| disk::create_folder(&kept.join(folder)))
}

/// A path and all below it, from `base`, each folder before its contents. No link is followed,
/// and virtual environments are left out.
pub fn walk(base: &Path, top: &Path) -> impl Iterator<Item = (PathBuf, fs::FileType)> {
    let is_own = |it: &DirEntry| {
        ![".git", ".DS_Store", "__pycache__"].iter().any(|name| *name == it.file_name())
            && !has_mark(it.path(), ENVIRONMENT_MARKS)
    };
    let all = WalkDir::new(base.join(top)).follow_root_links(false).sort_by_file_name().into_iter();
    let own = all.filter_entry(move |it| it.depth() == 0 || is_own(it)).flatten().take(MAX_PATHS);
    own.map(move |it| (it.path().strip_prefix(base).unwrap_or(it.path()).into(), it.file_type()))
}

pub fn folders_in(base: &Path, top: &Path) -> Vec<PathBuf> {
    let folders = walk(base, top).filter(|(_, kind)| kind.is_dir());
    folders.map(|(path, _)| path).filter(|it| it.as_os_str().len() <= MAX_PATH_BYTES).collect()
}

/// The hash of what a file or a folder holds, whatever it is called. None if it holds no file.
pub fn content_hash(path: &Path) -> Option<String> {
    let mut room = MAX_BYTES;
    let mut hashes = Vec::new();
    for (file, _) in walk(Path::new(""), path).filter(|(_, kind)| kind.is_file()) {
        let mut bytes = Vec::new();
        room -= fs::File::open(file).ok()?.take(room).read_to_end(&mut bytes).ok()? as u64;
        hashes.push(hash::sha256([bytes]));
    }
    (!hashes.is_empty()).then(|| hash::sha256(hashes))
}
