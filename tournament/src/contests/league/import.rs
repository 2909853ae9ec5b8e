//! Taking the export of Canvas or Moodle into `entries/`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::open_league::OpenLeague;
use super::options::League;
use crate::disk::intent::{Moves, STAGED};
use crate::disk::{self, extension, file_name};
use crate::model::names::{likeness, with_suffixes};
use crate::model::{Error, Host, InFile, Result, usage};
use crate::programs::discovery::is_clutter;
use crate::programs::discovery::zip::{Archive, Room};
use crate::store::league::{ENTRIES, Exported, LeagueFolder, Student, stem_of, walk};
use crate::text::quoted_path;

const REPLACED: &str = "replaced";
const FOR_AN_EXPORT: Room = Room { files: 200_000, mib: 16 << 10 };

/// The keys of the students that an import has met. It serializes as `wbw league --import` prints it.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Imported {
    /// Those who had no entry.
    pub new: Vec<String>,
    /// Those whose old entry has moved to `replaced/`.
    pub changed: Vec<String>,
    /// Those whose files are the same.
    pub unchanged: Vec<String>,
    /// Those that Canvas marks as late, who are in one of the lists above too.
    pub late: Vec<String>,
    /// The entrants that are not in the export. Their entries stay.
    pub missing: Vec<String>,
}

/// What one student has handed in, each part with its path in the export.
type Parts<'a> = Vec<(&'a Path, Exported<'a>)>;

impl League {
    /// Makes or replaces one folder in `entries/` for each student in the zip or folder that Canvas or
    /// Moodle gives. It removes nobody, and keeps what it replaces in `replaced/`.
    pub fn import(&self, export: impl AsRef<Path>) -> Result<Imported> {
        let export = export.as_ref();
        export.metadata().reading(export)?;
        let folder = &self.options.folder;
        disk::create_folder(&folder.join(ENTRIES))?;
        let _lock = OpenLeague::of(self)?.lock()?;
        let imported = import(folder, export, &self.setup.host);
        // After an error, this drops what was staged.
        imported.inspect_err(|_| drop(Moves::finish_in(folder)))
    }
}

fn import(league: &Path, export: &Path, host: &Host) -> Result<Imported> {
    let paths = top_of(export, &league.join(STAGED).join("export"), host)?;
    let names: Vec<String> = paths.iter().map(|path| file_name(path)).collect();
    let mut students: BTreeMap<Student<'_>, Parts<'_>> = BTreeMap::new();
    for (path, name) in paths.iter().zip(&names) {
        match Exported::parse(name) {
            Some(part) => students.entry(part.student.clone()).or_default().push((path, part)),
            None => host.warn(format!("{name} is not imported, since its name shows no student")),
        }
    }
    if students.is_empty() {
        return Err(usage!(
            "{} has no file that is named as Canvas or Moodle names them: give the zip from \
             \"Download submissions\", or copy the bots into {ENTRIES}/ yourself",
            export.display()
        ));
    }
    let entries = disk::list(&league.join(ENTRIES)).reading(league)?;
    let mut items: Vec<String> =
        entries.iter().filter(|it| !is_clutter(it)).map(|it| file_name(it)).collect();
    let keys: Vec<String> = students.keys().map(|it| key_of(it, &students, &items, host)).collect();
    let mut imported = Imported::default();
    let mut moves = Moves::default();
    for (key, parts) in keys.into_iter().zip(students.values()) {
        if host.stop.is_stopped() {
            return Err(Error::stopped());
        }
        let old: Vec<String> =
            items.extract_if(.., |it| folded(stem_of(it)) == folded(&key)).collect();
        // An entrant keeps the spelling of its key.
        let key = old.first().map_or(key, |item| stem_of(item).into());
        let staged = Path::new(STAGED).join(ENTRIES).join(&key);
        let entry = Path::new(ENTRIES).join(&key);
        stage(parts, &league.join(&staged), host)?;
        imported.late.extend(parts.iter().any(|(_, it)| it.is_late).then(|| key.clone()));
        if old == [&*key] && have_same_files(&league.join(&staged), &league.join(&entry)) {
            imported.unchanged.push(key);
            continue;
        }
        for item in &old {
            let mut places = with_suffixes(item).map(|name| Path::new(REPLACED).join(name));
            let place = places.find(|it| league.join(it).symlink_metadata().is_err());
            moves.add(Path::new(ENTRIES).join(item), place.expect("they never run out"));
        }
        moves.add(staged, entry);
        if old.is_empty() { &mut imported.new } else { &mut imported.changed }.push(key);
    }
    imported.missing = items.iter().map(|item| stem_of(item).into()).collect();
    moves.carry_out(league).map(|()| imported)
}

/// What is at the top of an export, or in the one folder that is. A zip is unpacked to `scratch`.
fn top_of(export: &Path, scratch: &Path, host: &Host) -> Result<Vec<PathBuf>> {
    let mut folder = export.to_owned();
    if !export.is_dir() {
        let refusal = |error: crate::model::EntryError| error.into_error(&export.to_string_lossy());
        let mut archive = Archive::open(export, FOR_AN_EXPORT).map_err(refusal)?;
        archive.extract(scratch).map_err(refusal)?;
        archive
            .links
            .iter()
            .for_each(|link| host.warn(format!("{link} is a link, so it is not imported")));
        folder = scratch.into();
    }
    loop {
        let mut paths = disk::list(&folder).reading(&folder)?;
        paths.retain(|path| !is_clutter(path));
        match &paths[..] {
            [only]
                if only.is_dir()
                    && !only.is_symlink()
                    && Exported::parse(&file_name(only)).is_none() =>
            {
                folder.clone_from(only);
            }
            _ => return Ok(paths),
        }
    }
}

/// In Moodle the name is the student. Where two share one, each has its number too.
fn key_of(
    student: &Student<'_>,
    all: &BTreeMap<Student<'_>, Parts<'_>>,
    items: &[String],
    host: &Host,
) -> String {
    let (name, number) = match student {
        Student::Canvas(key) => return key.clone(),
        Student::Moodle { name, number } => (name.trim_matches([' ', '.']), number),
    };
    let is_namesake = |other: &Student<'_>| {
        other != student
            && matches!(other, Student::Moodle { name: its, .. } if folded(its.trim_matches([' ', '.'])) == folded(name))
    };
    let was_shared =
        items.iter().any(|item| folded(item).starts_with(&folded(&format!("{name} ("))));
    if !name.is_empty() && !was_shared && !all.keys().any(is_namesake) {
        return name.into();
    }
    let key = format!("{name} ({number})");
    if !items.iter().any(|item| folded(item) == folded(&key)) {
        host.warn(format!(
            "more than one student is called {name}, so number {number} is the new entrant \"{key}\". \
             If that student has an older entry, remove it, and name its key with `was` in league.toml"
        ));
    }
    key
}

/// Copies a student's files into one folder, under the names that the student gave them.
fn stage(parts: &Parts<'_>, folder: &Path, host: &Host) -> Result {
    let original_names: Vec<_> =
        parts.iter().map(|(_, it)| it.original_name().unwrap_or(it.file.into())).collect();
    for ((path, part), original_name) in parts.iter().zip(&original_names) {
        // `level-1.txt` and `level-2.txt` are not one file that was uploaded twice.
        let is_only_one = original_names.iter().filter(|it| *it == original_name).count() == 1;
        let name = if is_only_one { original_name } else { part.file };
        for (file, kind) in walk(Path::new(""), path) {
            let inner = file.strip_prefix(path).unwrap_or(&file);
            let target: PathBuf = folder.join(name).join(inner).components().collect();
            if kind.is_dir() {
                disk::create_folder(&target)?;
            } else if !kind.is_file()
                || target.exists()
                || !target.starts_with(folder)
                || name == ".."
            {
                host.warn(format!(
                    "{} is not imported: it is a link, or its place is taken",
                    file.display()
                ));
            } else {
                disk::create_folder(folder)?;
                disk::open(&file)?;
                fs::copy(&file, &target).writing(&target)?;
            }
        }
    }
    disk::create_folder(folder)
}

fn have_same_files(one: &Path, other: &Path) -> bool {
    let [files, others]: [BTreeSet<PathBuf>; 2] = [one, other].map(|folder| {
        walk(folder, Path::new(""))
            .filter(|(_, kind)| !kind.is_dir())
            .map(|(path, _)| path)
            .collect()
    });
    let is_same = |file: &PathBuf| fs::read(one.join(file)).ok() == fs::read(other.join(file)).ok();
    files == others && files.iter().all(is_same)
}

/// Names that a disk could take for each other fold to the same.
fn folded(name: &str) -> String {
    likeness(name).to_lowercase()
}

/// Names `--import`, if an export or a file of one lies among the entries.
pub fn export_hint(league: &LeagueFolder, host: &Host) -> Option<String> {
    let is_exported = |name: &str| name.split('/').take(2).any(|it| Exported::parse(it).is_some());
    let is_of_export = |item: &PathBuf| {
        let archive = (extension(item) == "zip" && item.is_file())
            .then(|| Archive::open(item, FOR_AN_EXPORT));
        is_exported(&file_name(item))
            || disk::names_in(item).any(|name| is_exported(&name))
            || archive.is_some_and(|it| it.is_ok_and(|it| it.names().any(is_exported)))
    };
    let item = disk::list(&league.0.join(ENTRIES)).ok()?.into_iter().find(is_of_export)?;
    Some(format!(
        "{} looks like it is from an export of Canvas or Moodle. To give each student one entry that \
         outlasts a new upload, take such files out of {ENTRIES}/, and use: {} league {} --import EXPORT",
        item.display(),
        host.path,
        quoted_path(&league.0)
    ))
}
