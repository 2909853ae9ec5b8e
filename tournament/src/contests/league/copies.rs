//! Copying an entry. Each file is judged by where it really is, so that no link brings in a file of
//! the host's or of a rival's.

use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::model::{EntryError, EntryResult, Host, LeagueEntry, Problem, Result, problem, usage};
use crate::programs::discovery::Source;
use crate::programs::languages::common::{MANIFEST, Origin};
use crate::store::league::{
    ENTRIES, EntryFiles, LeagueFolder, Snapshot, folders_in, sources_folder, walk,
};

pub fn is_a_link() -> Problem {
    problem!(OutsideFile, "is a link, which a league does not follow: put a copy there")
}

/// The folder that entries lie in, side by side.
pub struct EntriesFolder<'a> {
    /// Where the entries' paths start.
    pub base: &'a Path,
    /// Its own path from there.
    pub path: &'a Path,
    /// The items that belong to one entrant each.
    pub entrant_folders: Vec<PathBuf>,
}

impl<'a> EntriesFolder<'a> {
    pub fn new(base: &'a Path, path: &'a str) -> Self {
        Self { base, path: Path::new(path), entrant_folders: Vec::new() }
    }

    /// The file or folder directly in it that a path is in.
    pub fn item(&self, path: &Path) -> PathBuf {
        path.components().take(self.path.components().count() + 1).collect()
    }

    pub fn snapshot(&self, source: &Source, host: &Host) -> EntryResult<Snapshot> {
        let contents = self.files(source)?;
        let item = self.item(Path::new(&source.spec));
        let links = walk(self.base, &item).filter(|(_, kind)| kind.is_symlink()).map(|it| it.0);
        let is_unused = |link: &PathBuf| !contents.files.iter().any(|file| file.starts_with(link));
        let links: Vec<PathBuf> = links.filter(is_unused).collect();
        if let Some(manifest) = links.iter().find(|link| link.ends_with(MANIFEST)) {
            return Err(link_out(manifest));
        } else if let Some(link) = links.first() {
            host.warn(format!(
                "{} is a link to no file of its entry, so it is left out: if the bot needs it, put \
                 a copy there",
                link.display()
            ));
        }
        Snapshot::take(self.base, contents)
    }

    fn files(&self, source: &Source) -> EntryResult<EntryFiles> {
        let item = self.item(Path::new(&source.spec));
        if item == Path::new(ENTRIES).join("mod.rs") {
            let why = "could include the other entries, as mod.rs: give it another name";
            return Err(problem!(OutsideFile, "{why}").into());
        }
        let is_folder = self.base.join(&item).is_dir();
        let home = if is_folder { &item } else { self.path };
        let files = source.files(self.base)?;
        for file in &files {
            let owner = self.item(file);
            let is_a_rivals = owner != item && self.entrant_folders.contains(&owner);
            if !lies_in(home, file) || is_a_rivals {
                let file = file.display();
                let why = "which is outside its folder: send that with it";
                return Err(problem!(OutsideFile, "needs {file}, {why}").into());
            } else if !self.is_really_in(&owner, file)? {
                return Err(link_out(file));
            }
        }
        let folders = if is_folder { folders_in(self.base, &item) } else { Vec::new() };
        Ok(EntryFiles { files, folders })
    }

    fn is_really_in(&self, item: &Path, file: &Path) -> EntryResult<bool> {
        let real = |path: &Path| {
            fs::canonicalize(self.base.join(path))
                .map_err(|error| EntryError::reading(path, &error))
        };
        let item = real(self.path)?.join(item.file_name().unwrap_or_default());
        real(file).map(|file| file.starts_with(item) && file.is_file())
    }
}

fn link_out(file: &Path) -> EntryError {
    let file = file.display();
    problem!(OutsideFile, "needs {file}, which is a link to somewhere else: put a copy there")
        .into()
}

fn lies_in(folder: &Path, file: &Path) -> bool {
    let descend = |depth: usize, part| match part {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        _ => None,
    };
    file.strip_prefix(folder).is_ok_and(|rest| rest.components().try_fold(0, descend).is_some())
}

/// The files of the kept copy of an entry at `path`, if they still have this hash.
fn intact_files(league: &LeagueFolder, path: &str, sha256: &str) -> Option<EntryFiles> {
    let base = league.0.join(sources_folder(sha256));
    let mut source = Source::one(path, &base).ok()?;
    source.origin = Origin::Stored;
    let files = EntriesFolder::new(&base, ENTRIES).files(&source).ok()?;
    files.had_sha256(&base, sha256).then_some(files)
}

/// Whether the league has a copy under this hash that no longer matches it.
pub fn is_edited(league: &LeagueFolder, path: &str, sha256: &str) -> bool {
    league.0.join(sources_folder(sha256)).exists() && intact_files(league, path, sha256).is_none()
}

/// The files that an entry plays from, unless they have changed since its check-in.
pub fn kept_files(league: &LeagueFolder, entry: &LeagueEntry) -> Result<EntryFiles> {
    intact_files(league, &entry.path, &entry.sha256).ok_or_else(|| {
        usage!(
            "{} has changed or gone since it was checked in: put it back as it was",
            league.0.join(&entry.source).display()
        )
    })
}
