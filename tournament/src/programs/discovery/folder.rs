//! The entries at a path: one, or each of those in a folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::left_out::{LeftOut, is_clutter, is_named_as_code, why_no_entry};
use super::source::Source;
use crate::disk::{self, file_name};
use crate::model::{Error, Result, usage};
use crate::programs::languages::ALL;
use crate::programs::languages::common::{Language, MANIFEST, Role, has_manifest};

#[derive(Default)]
pub struct Found {
    pub sources: Vec<Source>,
    pub left_out: Vec<LeftOut>,
}

fn recognise(path: &Path) -> Option<(&'static dyn Language, Role)> {
    ALL.iter().find_map(|&language| Some((language, language.recognise(path)?)))
}

impl Source {
    /// The entry at a path, or each of those directly in a folder. `is_seated` says whether the
    /// compiled-in bot of some name is in the line-up already.
    pub fn at(spec: &str, base: &Path, is_seated: &dyn Fn(&str) -> bool) -> Result<Found> {
        let path = base.join(spec);
        if path.is_dir() && !has_manifest(&path) {
            return in_folder(spec, base, is_seated);
        } else if file_name(&path) == MANIFEST && !path.is_dir() {
            let folder = Path::new(spec).parent().filter(|it| *it != Path::new(""));
            // The slash keeps it from being taken for a bot's name.
            let folder = format!("{}/", folder.unwrap_or(Path::new(".")).display());
            return Self::at(&folder, base, is_seated);
        }
        let (language, _) = recognise(&path)
            .ok_or_else(|| usage!("{spec}: {}", why_no_entry(&path, spec, None)))?;
        Ok(Found { sources: vec![Self::path(spec.into(), language)], left_out: Vec::new() })
    }

    /// The entries directly in a folder, which is not itself one whatever lies in it.
    pub fn all_in(spec: &str, base: &Path) -> Result<Found> {
        in_folder(spec, base, &|_| false)
    }
}

fn in_folder(spec: &str, base: &Path, is_seated: &dyn Fn(&str) -> bool) -> Result<Found> {
    let folder = base.join(spec);
    let paths = disk::list(&folder).map_err(|error| Error::reading(&folder, &error))?;
    let mut found = Found::default();
    let mut used: Vec<PathBuf> = Vec::new();
    let mut others = Vec::new();
    for path in paths {
        let name = file_name(&path);
        let shown = Path::new(spec).join(&name).to_string_lossy().into_owned();
        let mut leave_out = |reason: &str| {
            found.left_out.push(LeftOut { path: shown.clone(), reason: reason.into() });
        };
        if name.starts_with('.') {
            if !name.starts_with("._") && is_named_as_code(&path) && path.is_file() {
                leave_out("it is hidden: take the dot off its name");
            }
            continue;
        } else if path.file_name().is_some_and(|it| it.to_str().is_none()) {
            leave_out("its name is not UTF-8: rename it");
            continue;
        }
        match recognise(&path) {
            Some((language, Role::Bot { main_file, name })) => {
                let main = main_file.map(|it| Path::new(&shown).join(it).display().to_string());
                let source = Source::path(main.unwrap_or(shown.clone()), language);
                let files = source.files(base).unwrap_or_default();
                used.extend(files.iter().flat_map(|file| fs::canonicalize(base.join(file))));
                match name.filter(|name| is_seated(name)) {
                    Some(name) => leave_out(&format!(
                        "{name} plays already, compiled in. To enter both, name the file"
                    )),
                    None => found.sources.push(source),
                }
            }
            Some((_, Role::NoBot(reason))) => others.push((path, shown, reason)),
            None => others.push((path, shown, None)),
        }
    }
    for (path, shown, reason) in others {
        let real = fs::canonicalize(&path);
        let is_used = real.is_ok_and(|real| used.iter().any(|file| file.starts_with(&real)));
        if !is_used && !is_clutter(&path) {
            let reason = why_no_entry(&path, &shown, reason);
            found.left_out.push(LeftOut { path: shown, reason });
        }
    }
    found.left_out.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(found)
}
