//! Whole files and folders, with errors that name them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use super::Draft;
use super::draft::DRAFT_PREFIX;
use crate::model::{Error, InFile, Result, usage};

pub fn write(path: &Path, text: &str) -> Result {
    drafted(path, text)?.commit()
}

/// Writes many files of one disk, with their folders.
pub fn write_all(files: impl Iterator<Item = (PathBuf, impl AsRef<str>)>) -> Result {
    let mut written = Vec::new();
    for (path, text) in files {
        create_folder(path.parent().unwrap_or(&path))?;
        drafted(&path, text.as_ref())?.commit_unsynced()?;
        written.push(path);
    }
    sync(written.into_iter())
}

fn drafted(path: &Path, text: &str) -> Result<Draft> {
    let draft = Draft::new(path)?;
    draft.writer().write_all(text.as_bytes()).map_err(|error| draft.failure(&error))?;
    Ok(draft)
}

/// The copy is safe from a power cut only after a [`sync`].
pub fn copy(from: &Path, to: &Path) -> Result {
    let draft = Draft::new(to)?;
    io::copy(&mut open(from)?, &mut draft.writer()).map_err(|error| draft.failure(&error))?;
    draft.commit_unsynced()
}

/// Waits until these files of one disk have reached it.
pub fn sync(files: impl Iterator<Item = PathBuf>) -> Result {
    let files: Vec<PathBuf> = files.collect();
    for path in &files {
        let failure = |error: io::Error| Error::writing(path, &error);
        let file = File::options().write(true).open(path).map_err(failure)?;
        // One wait for the whole disk is far shorter than one for each of many files.
        #[cfg(target_os = "linux")]
        if files.len() > 4 {
            return rustix::fs::syncfs(&file).map_err(|error| failure(error.into()));
        }
        file.sync_data().map_err(failure)?;
    }
    Ok(())
}

pub fn open(path: &Path) -> Result<File> {
    File::open(path).reading(path)
}

pub fn remove(file: &Path) -> Result {
    fs::remove_file(file).writing(file)
}

/// Removes what a killed command left half-written in a folder.
pub fn remove_drafts(folder: &Path) {
    for name in names_in(folder).filter(|name| name.starts_with(DRAFT_PREFIX)) {
        let draft = folder.join(name);
        let _ = fs::remove_file(&draft).or_else(|_| fs::remove_dir_all(&draft));
    }
}

pub fn create_folder(path: &Path) -> Result {
    fs::create_dir_all(path).writing(path)
}

/// Whether a path from `folder` may leave it: by `..`, from a root, or through a linked folder.
pub fn leads_out(folder: &Path, path: &Path) -> bool {
    let mut parents = path.ancestors().skip(1).filter(|it| it.file_name().is_some());
    !path.components().all(|part| matches!(part, Component::Normal(_)))
        || parents.any(|it| folder.join(it).is_symlink())
}

/// What is directly in a folder, by name order.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// The names in a folder that are UTF-8. One that cannot be read has none.
pub fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok())
}

/// A file of at most 256 MiB.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    const LIMIT: u64 = 256 << 20;
    let file = open(path)?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > LIMIT) {
        let path = path.display();
        return Err(usage!("{path} is over 256 MiB, which is the limit: check the path"));
    }
    let mut bytes = Vec::new();
    file.take(LIMIT).read_to_end(&mut bytes).reading(path)?;
    Ok(bytes)
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(wbw_logs::read_text(&read_bytes(path)?))
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
