//! Checking in a league, or one entry, without a round.

use std::path::Path;

use super::admission::{Admission, CheckedIn};
use super::copies::EntriesFolder;
use super::options::League;
use crate::disk::file_name;
use crate::model::{InFile, Result, usage};
use crate::programs::discovery::Source;
use crate::programs::languages::common::{has_manifest, is_manifest};
use crate::store::league::{ENTRIES, LeagueFolder};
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
            let league = entries.and_then(Path::parent).map(|it| LeagueFolder(it.into()));
            let rules = league.map(|it| self.untrusted_rules(&it)).transpose()?;
            let mut rules = rules.unwrap_or_default();
            rules.entrants.clear();
            return Admission::new(self, &rules, &[])?.of_one_entry(path);
        }
        let folder = self.folder()?;
        let rules = self.untrusted_rules(&folder)?;
        let mut checked = Admission::new(self, &rules, &folder.rounds()?)?.of_league(&folder)?;
        self.name_slow_entries(&rules, &mut checked).map(|()| checked)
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
        let base = LeagueFolder(Path::new(".").join(parent));
        let found = Source::as_listed(&path_word(&file_name(&path)), &base.0)?;
        let folder = if file_name(&path).starts_with('-') { "." } else { "" };
        let entries = EntriesFolder { base: &base.0, path: Path::new(folder) };
        let mut checked = self.of_found(&base, &entries, found)?;
        let paths = checked.entries.iter_mut().map(|entry| &mut entry.path);
        for path in paths.chain(checked.set_aside.iter_mut().map(|entry| &mut entry.path)) {
            *path = with_slashes(parent.join(&path));
        }
        Ok(checked)
    }
}
