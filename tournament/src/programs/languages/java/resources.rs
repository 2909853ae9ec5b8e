//! The files that an entry loads from its class path, as far as its source names them.

use std::fs;
use std::path::{Path, PathBuf};

use super::sources::Unit;
use crate::disk::extension;
use crate::model::{Error, Result};
use crate::programs::languages::common::{has_manifest, is_output};
use crate::programs::process::script;

const LOADERS: [&str; 5] = [
    "getBundle",
    "getResource",
    "getResourceAsStream",
    "getSystemResource",
    "getSystemResourceAsStream",
];
const MAX_MIB: u64 = 256;

pub struct Resource {
    pub path: PathBuf,
    /// Where on the class path it may be asked for.
    pub places: [PathBuf; 2],
}

impl Resource {
    pub fn read(&self) -> Result<Vec<u8>> {
        if self.path.metadata().is_ok_and(|it| it.len() > MAX_MIB << 20) {
            let path = self.path.display();
            let why = format!("the resource {path} is over the limit of {MAX_MIB} MiB: trim it");
            return Err(Error::cannot_start(why));
        }
        fs::read(&self.path).map_err(|error| Error::reading(&self.path, &error))
    }
}

/// `folder` is the entry's own, and nothing outside it is taken.
pub fn named_by(units: &[&Unit], folder: &Path) -> Vec<Resource> {
    let mut found: Vec<Resource> = Vec::new();
    if !units.iter().any(|unit| LOADERS.iter().any(|it| unit.outline.words.contains(*it))) {
        return found;
    }
    for unit in units {
        let package: PathBuf = unit.outline.package.iter().collect();
        let names = unit.outline.strings.iter().flat_map(|text| {
            [text.trim_start_matches('/').into(), text.replace('.', "/") + ".properties"]
        });
        for name in names.map(PathBuf::from) {
            let own = name.strip_prefix(&package).unwrap_or(&name);
            let from_the_top = folder.join(&name);
            let candidates = [unit.path.with_file_name(own), from_the_top];
            if let Some(path) = candidates.into_iter().find(|path| is_data(path, folder))
                && found.iter().all(|it| it.path != path || it.places[1] != name)
            {
                found.push(Resource { path, places: [package.join(own), name.clone()] });
            }
        }
    }
    found
}

/// An entry must not get at a rival's code, or at the host's settings, by naming them.
fn is_data(path: &Path, folder: &Path) -> bool {
    let Ok(own) = path.strip_prefix(folder) else { return false };
    let is_open = |it: &Path| !it.is_symlink() && !has_manifest(it) && !is_output(it);
    let ending = extension(path);
    path.is_file()
        && own.iter().all(|part| !part.as_encoded_bytes().starts_with(b"."))
        && path.ancestors().take(own.iter().count()).all(is_open)
        && !script::ENDINGS.iter().chain(&["rs", "class"]).any(|it| *it == ending)
        && !script::looks_like_a_program(path)
}
