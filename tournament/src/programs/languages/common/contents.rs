//! What a bot's folder holds. No link is followed out of it: the files there are the host's.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::folder_kinds::{has_mark, is_output};
use super::hashed_file::HashedFile;
use crate::disk::{self, file_name, hash};
use crate::model::{EntryError, EntryResult, Host, InFile, Result, problem};
use crate::text::with_slashes;

pub const MAX_FILES: usize = 50_000;
/// A copy of a longer path might be too long for the system.
pub const MAX_PATH_BYTES: usize = 1000;
const MAX_GIB: u64 = 1;
/// What tools leave behind, and change by themselves.
const IGNORED: [&str; 4] = [".git", ".wbw", ".DS_Store", "__pycache__"];

/// Paths are from the root, and in order.
#[derive(Default)]
pub struct Contents {
    root: PathBuf,
    /// The folder as the user named it.
    pub shown: String,
    folders: Vec<PathBuf>,
    plain: Vec<PathBuf>,
    /// Each link, and its text.
    links: Vec<(PathBuf, PathBuf)>,
    /// The plain files, and those that a link leads to inside the folder.
    pub files: Vec<PathBuf>,
    /// The links that lead to something outside.
    links_out: Vec<PathBuf>,
    bytes: u64,
}

impl Contents {
    /// `shown` is the folder's path from `base`. What is under `saves` does not count, nor does a
    /// subfolder with one of the `marks`.
    pub fn of(base: &Path, shown: &str, saves: &[PathBuf], marks: &[&str]) -> EntryResult<Self> {
        let root = fs::canonicalize(base.join(shown));
        let root = root.map_err(|error| EntryError::reading(Path::new(shown), &error))?;
        let mut contents = Self { root: root.clone(), shown: shown.into(), ..Self::default() };
        let mut waiting = vec![PathBuf::new()];
        while let Some(folder) = waiting.pop() {
            let unreadable = |error| EntryError::reading(&Path::new(shown).join(&folder), &error);
            for path in disk::list(&root.join(&folder)).map_err(unreadable)? {
                let own = folder.join(path.file_name().unwrap_or_default());
                if IGNORED.contains(&&*file_name(&path)) || saves.contains(&own) {
                    continue;
                }
                contents.check_limits(&own)?;
                if let Ok(text) = fs::read_link(&path) {
                    contents.links.push((own, text));
                } else if path.is_file() {
                    contents.plain.push(own.clone());
                    contents.add(own)?;
                } else if path.is_dir() && !is_output(&path) && !has_mark(&path, marks) {
                    contents.folders.push(own.clone());
                    waiting.push(own);
                }
            }
        }
        contents.follow_links()?;
        contents.files.sort();
        Ok(contents)
    }

    fn follow_links(&mut self) -> EntryResult {
        for (link, _) in self.links.clone() {
            let Ok(real) = fs::canonicalize(self.root.join(&link)) else { continue };
            let Ok(target) = real.strip_prefix(&self.root) else {
                self.links_out.push(link);
                continue;
            };
            let reached = self.plain.iter().filter_map(|file| file.strip_prefix(target).ok());
            let reached: Vec<PathBuf> = reached.map(|it| link.iter().chain(it).collect()).collect();
            reached.into_iter().try_for_each(|file| self.add(file))?;
        }
        Ok(())
    }

    fn add(&mut self, file: PathBuf) -> EntryResult {
        self.bytes += self.root.join(&file).metadata().map_or(0, |it| it.len());
        self.check_limits(&file)?;
        self.files.push(file);
        Ok(())
    }

    fn check_limits(&self, next: &Path) -> EntryResult {
        let count = self.files.len() + self.links.len() + self.folders.len();
        let limit = if count >= MAX_FILES || self.bytes > MAX_GIB << 30 {
            format!("{MAX_FILES} files or {MAX_GIB} GiB")
        } else if next.as_os_str().len() > MAX_PATH_BYTES {
            format!("{MAX_PATH_BYTES} bytes for a path")
        } else {
            return Ok(());
        };
        let fix = "keep only what the bot needs in its folder";
        Err(problem!(TooLarge, "is over the limit of {limit}: {fix}").into())
    }

    pub fn warn_of_links_out(&self, host: &Host) {
        if let Some(link) = self.links_out.first() {
            host.warn(format!(
                "{} is a link out of its bot's folder. What it leads to is no part of the entry, and \
                 the sandbox hides it: if the bot needs it, put a copy there",
                Path::new(&self.shown).join(link).display()
            ));
        }
    }

    /// Each file as it is now, and the hash of all their names and bytes.
    pub fn hash(&self) -> EntryResult<(Vec<HashedFile>, String)> {
        let hashed = self.files.iter().map(|file| HashedFile::read(self.root.join(file)));
        let hashed = hashed.collect::<EntryResult<Vec<_>>>()?;
        let line = |(file, hashed): (_, &HashedFile)| {
            format!("{}\0{}\n", with_slashes(file), hashed.sha256)
        };
        let lines = self.files.iter().zip(&hashed).map(line);
        let sha256 = hash::sha256(lines);
        Ok((hashed, sha256))
    }

    /// What a build can see that the hash leaves out.
    pub fn layout(&self) -> String {
        let rights = |file| self.root.join(file).metadata().map(|it| it.permissions()).ok();
        let rights: Vec<_> = self.plain.iter().map(rights).collect();
        format!("{:?} {:?} {rights:?}", self.folders, self.links)
    }

    pub fn copy_to(&self, copy: &Path) -> Result {
        let copy_all = || {
            self.folders.iter().try_for_each(|it| fs::create_dir(copy.join(it)))?;
            for file in &self.plain {
                fs::copy(self.root.join(file), copy.join(file))?;
            }
            #[cfg(unix)]
            for (link, text) in &self.links {
                std::os::unix::fs::symlink(text, copy.join(link))?;
            }
            io::Result::Ok(())
        };
        copy_all().writing(copy)
    }
}
