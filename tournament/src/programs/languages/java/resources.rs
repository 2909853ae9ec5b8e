//! What an entry loads from its class path, besides its own classes.

use std::path::{Path, PathBuf};

use super::sources::Unit;
use crate::disk::extension;
use crate::programs::languages::common::{OwnFolder, has_manifest, is_code, is_output};

const LOADERS: [&str; 5] = [
    "getBundle",
    "getResource",
    "getResourceAsStream",
    "getSystemResource",
    "getSystemResourceAsStream",
];

pub struct Resource {
    pub path: PathBuf,
    /// Where on the class path it may be asked for.
    pub places: [PathBuf; 2],
}

/// The tops of the folders in which a resource is sought as the bot runs.
pub fn folders(main: &Unit, own_folder: Option<&OwnFolder>) -> Vec<PathBuf> {
    let beside = main.path.parent().map(PathBuf::from);
    // Maven and Gradle keep them beside the folder `java`.
    let java = main.path.ancestors().find(|it| it.ends_with("src/main/java"));
    let of_project = java.map(|it| it.with_file_name("resources"));
    let top = own_folder.map(|it| it.path.clone());
    [main.root(), beside, of_project, top].into_iter().flatten().collect()
}

/// The libraries in an entry's folder. Those in a hidden folder are a tool's.
pub fn jars(own_folder: &OwnFolder) -> impl Iterator<Item = PathBuf> {
    let is_jar = |file: &&PathBuf| extension(file) == "jar" && !is_hidden(file);
    own_folder.files.iter().filter(is_jar).map(|file| own_folder.path.join(file))
}

fn is_hidden(path: &Path) -> bool {
    path.iter().any(|part| part.as_encoded_bytes().starts_with(b"."))
}

/// Those that the source names. A loose file has no others in the sandbox, since it lies among its
/// rivals' files. Nothing outside `folder` is taken.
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
    path.is_file()
        && !is_hidden(own)
        && path.ancestors().take(own.iter().count()).all(is_open)
        && !is_code(path)
}
