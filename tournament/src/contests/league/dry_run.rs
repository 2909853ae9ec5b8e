//! Checking in a league, or one entry, without a round.

use std::path::Path;

use super::admission::CheckedIn;
use super::candidate::Admission;
use super::copies::EntriesFolder;
use super::open_league::OpenLeague;
use super::options::League;
use crate::disk::file_name;
use crate::model::{InFile, Result, usage};
use crate::programs::discovery::Source;
use crate::programs::languages::common::{has_manifest, is_manifest};
use crate::store::league::{ENTRIES, Rules};
use crate::text::{path_word, with_slashes};

impl League {
    /// Tries each entry as a round would, and writes nothing in the league. The folder may also be
    /// one entry, which is held to the rules of the league that it lies in, if any. Only
    /// [`sandbox`](Self::sandbox) turns the sandbox off for this.
    pub fn check(&self) -> Result<CheckedIn> {
        let path = &self.options.folder;
        let real = path.canonicalize().unwrap_or_default();
        let entries = real.parent().filter(|it| it.ends_with(ENTRIES));
        if entries.is_some() || has_manifest(path) || !path.join(ENTRIES).is_dir() {
            let mut league = OpenLeague::with_usual_rules(self);
            if let Some(folder) = entries.and_then(Path::parent) {
                league.rules = Rules::read(folder)?;
                league.rules.entrants.clear();
            }
            return Admission::new(&league.distrusted(), &[], None)?.of_one_entry(path);
        }
        let league = OpenLeague::of(self)?.distrusted();
        let mut checked = Admission::new(&league, &league.folder.rounds()?, None)?.of_league()?;
        league.name_slow_entries(&mut checked).map(|()| checked)
    }
}

impl Admission<'_> {
    /// An entry that is in no league. It is tried as if its folder were `entries/`.
    pub fn of_one_entry(&self, path: &Path) -> Result<CheckedIn> {
        let path = match path.parent() {
            _ if path.symlink_metadata().is_err() => {
                let path = path.display();
                return Err(usage!("there is no file or folder {path}: check the path"));
            }
            Some(folder) if is_manifest(path) => folder.join("."),
            _ => path.into(),
        };
        let path = match path.file_name() {
            Some(_) => path.components().collect(),
            None => path.canonicalize().reading(&path)?,
        };
        let parent = path.parent().unwrap_or(&path);
        let base = &Path::new(".").join(parent);
        let found = Source::as_listed(&path_word(&file_name(&path)), base)?;
        let folder = if file_name(&path).starts_with('-') { "." } else { "" };
        let mut checked = self.of_found(EntriesFolder::new(base, folder), found)?;
        let paths = checked.entries.iter_mut().map(|entry| &mut entry.path);
        for path in paths.chain(checked.set_aside.iter_mut().map(|entry| &mut entry.path)) {
            *path = with_slashes(parent.join(&path));
        }
        Ok(checked)
    }
}
