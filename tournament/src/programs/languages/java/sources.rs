//! The Java files of one folder: which are entries, and which helpers each one needs.
//! Compiling only those keeps one entry's mistakes from stopping another.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::outline::{Outline, Type};
use crate::disk;
use crate::disk::extension;
use crate::model::{EntryError, EntryResult, Error};
use crate::programs::languages::common::has_manifest;

pub struct Unit {
    pub path: PathBuf,
    pub text: String,
    pub outline: Outline,
}

pub struct Sources {
    pub folder: PathBuf,
    /// The files in the folder.
    local: Vec<Unit>,
    /// Those of the packages that they name, and those beside the files that they are links to.
    imported: Vec<Unit>,
}

impl Unit {
    fn declared(&self, name: &str) -> Option<&Type> {
        self.outline.types.iter().find(|it| it.name == name)
    }

    fn is_called(&self, name: &str) -> bool {
        self.path.file_stem().is_some_and(|stem| stem == name)
    }

    /// That of its public type, or else of its first.
    pub fn proper_name(&self) -> &str {
        let main = self.outline.types.iter().min_by_key(|it| !it.is_public);
        main.map_or("Empty", |it| &it.name)
    }

    /// The top of the source tree, if the file lies where its package says.
    pub fn root(&self) -> Option<PathBuf> {
        let package: PathBuf = self.outline.package.iter().collect();
        let folder = self.path.parent().filter(|it| it.ends_with(&package))?;
        folder.ancestors().nth(self.outline.package.len()).map(PathBuf::from)
    }

    /// Where the packages that it names may be, each with its name.
    fn places(&self) -> Vec<(PathBuf, &[String])> {
        let own = &self.outline.package[..];
        let mut places = Vec::new();
        let under = |top: &Path, parts: &[String]| top.join(parts.iter().collect::<PathBuf>());
        let real = fs::canonicalize(&self.path).ok().filter(|_| self.path.is_symlink());
        let folders = [self.path.parent(), real.as_deref().and_then(Path::parent)];
        for package in self.outline.qualifiers.iter().map(|it| &it[..]).chain([own]) {
            let rest = package.strip_prefix(own).unwrap_or(package);
            places.extend(folders.iter().flatten().map(|folder| (under(folder, rest), package)));
            let root = self.root().filter(|_| !package.is_empty());
            places.extend(root.map(|root| (under(&root, package), package)));
        }
        places
    }

    fn sees(&self, other: &Self) -> bool {
        let package = &other.outline.package;
        self.places().iter().any(|it| it.1 == package && other.path.parent() == Some(&it.0))
    }
}

fn units_in(folder: &Path) -> std::io::Result<Vec<Unit>> {
    let paths = disk::list(folder)?.into_iter();
    let units = paths.filter(|it| extension(it) == "java" && it.is_file()).filter_map(|path| {
        let text = disk::read_text(&path).ok()?;
        Some(Unit { outline: Outline::of(&text), path, text })
    });
    Ok(units.collect())
}

impl Sources {
    pub fn beside(file: &Path) -> EntryResult<Self> {
        Self::in_folder(file.parent().unwrap_or(Path::new(".")))
    }

    pub fn in_folder(folder: &Path) -> EntryResult<Self> {
        let unreadable = |error| EntryError::reading(folder, &error);
        let folder = std::path::absolute(folder).map_err(unreadable)?;
        let local = units_in(&folder).map_err(unreadable)?;
        let mut imported = Vec::new();
        let mut tried = BTreeSet::new();
        let mut next = 0;
        while let Some(unit) = local.iter().chain(&imported).nth(next) {
            let mut found = Vec::new();
            for (place, package) in unit.places() {
                let is_new = place != folder && tried.insert((place.clone(), package.to_vec()));
                if is_new && !has_manifest(&place) {
                    let units = units_in(&place).into_iter().flatten();
                    found.extend(units.filter(|it| it.outline.package == package));
                }
            }
            imported.append(&mut found);
            next += 1;
        }
        Ok(Self { folder, local, imported })
    }

    fn unit(&self, file: &Path) -> Option<&Unit> {
        self.local.iter().find(|unit| unit.path.file_name() == file.file_name())
    }

    /// The full name of the bot that a file in the folder holds, if it holds one.
    pub fn entry_class(&self, file: &Path) -> Option<String> {
        let unit = self.unit(file)?;
        let package = unit.outline.package.iter().map(|part| format!("{part}."));
        Some(package.collect::<String>() + &self.bot_in(unit)?.name)
    }

    fn bot_in<'a>(&self, unit: &'a Unit) -> Option<&'a Type> {
        let types = unit.outline.types.iter();
        let bots = types.filter(|it| !it.is_abstract && self.is_player(unit, it));
        bots.min_by_key(|it| (!it.is_public, !unit.is_called(&it.name)))
    }

    fn is_player(&self, unit: &Unit, class: &Type) -> bool {
        let ancestors = std::iter::successors(Some((unit, class)), |&(unit, class)| {
            let name = class.parent.as_deref()?;
            let declarer = unit
                .declared(name)
                .map(|_| unit)
                .or_else(|| self.declarers_of(name, unit).pop())?;
            Some((declarer, declarer.declared(name)?))
        });
        // The limit ends a circle of classes, which javac will report.
        ancestors.take(100).any(|(_, class)| class.parent.as_deref() == Some("Player"))
    }

    /// The files that declare a type which `user` names: one for each package that has such a type.
    fn declarers_of(&self, name: &str, user: &Unit) -> Vec<&Unit> {
        // A folder may hold the original's own `balloon` sources, which the bridge replaces.
        let has = |it: &&Unit| it.declared(name).is_some() && it.outline.package != ["balloon"];
        let local = self.local.iter().filter(has).min_by_key(|it| !it.is_called(name));
        let mut imported: Vec<&Unit> =
            self.imported.iter().filter(|it| has(it) && user.sees(it)).collect();
        imported.sort_by_key(|it| (&it.outline.package, !it.is_called(name)));
        imported.dedup_by_key(|it| &it.outline.package);
        imported.retain(|it| local.is_none_or(|local| local.outline.package != it.outline.package));
        if imported.is_empty() { local.into_iter().collect() } else { imported }
    }

    /// The packages that these files name, which must exist even if nothing of them is used.
    pub fn packages_of(&self, units: &[&Unit]) -> BTreeSet<String> {
        let is_named = |it: &&Unit| {
            units.iter().any(|unit| unit.outline.qualifiers.contains(&it.outline.package))
        };
        self.imported.iter().filter(is_named).map(|it| it.outline.package.join(".")).collect()
    }

    /// An entry's lesser classes are its own, and may share a name with one of Java's.
    fn offers(&self, unit: &Unit, name: &str) -> bool {
        let is_main = unit.is_called(name) || unit.declared(name).is_some_and(|it| it.is_public);
        is_main || self.bot_in(unit).is_none()
    }

    /// The file itself, then every file that declares a type which those before name.
    pub fn needed_by(&self, file: &Path) -> EntryResult<Vec<&Unit>> {
        let unreadable = || Error::reading(file, &std::io::ErrorKind::InvalidData.into());
        let why = || EntryError::unreadable(disk::read_text(file).err().unwrap_or_else(unreadable));
        let first = self.unit(file).ok_or_else(why)?;
        let mut needed = vec![first];
        let mut next = 0;
        while let Some(&unit) = needed.get(next) {
            for word in &unit.outline.words {
                for declarer in self.declarers_of(word, unit) {
                    let is_local = declarer.path.parent() == Some(&self.folder);
                    let is_alike =
                        |it: &Unit| is_local || it.outline.package == declarer.outline.package;
                    let is_there =
                        needed.iter().any(|it| it.declared(word).is_some() && is_alike(it));
                    if !is_there && self.offers(declarer, word) {
                        needed.push(declarer);
                    }
                }
            }
            next += 1;
        }
        Ok(needed)
    }
}

/// The way from `base` to `path`, both of which are absolute.
pub fn from_base(path: &Path, base: &Path) -> PathBuf {
    let mut ancestors = base.ancestors().enumerate();
    let shared = ancestors.find_map(|(up, folder)| Some((up, path.strip_prefix(folder).ok()?)));
    shared.map_or(path.into(), |(up, rest)| {
        std::iter::repeat_n(Component::ParentDir, up).chain(rest.components()).collect()
    })
}
