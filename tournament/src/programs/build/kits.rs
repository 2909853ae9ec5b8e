//! The code that runs inside a bot's process, which this executable carries.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::files;
use crate::disk::{cache, hash};
use crate::model::{Result, usage};
use crate::programs::process::job::Environment;

/// The kits that any program may import, each with its place among them.
static KITS: [(&str, Dir<'_>); 2] = [
    ("javascript/wbw", include_dir!("$CARGO_MANIFEST_DIR/kits/javascript/wbw")),
    ("python/wbw", include_dir!("$CARGO_MANIFEST_DIR/kits/python/wbw")),
];
const LIST_SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };

/// Makes any Python that a bot or its build starts read UTF-8, play the same each time, and leave no
/// files beside the bot.
pub fn interpreter_settings() -> Environment {
    let settings = [("PYTHONUTF8", "1"), ("PYTHONHASHSEED", "0"), ("PYTHONDONTWRITEBYTECODE", "1")];
    settings.map(|(name, value)| (name.into(), value.into())).into()
}

/// The kits' files, each with its place among them.
pub fn sources() -> impl Iterator<Item = (PathBuf, &'static str)> {
    KITS.iter().flat_map(|(place, kit)| {
        let embedded = files::embedded(kit, &["js", "json", "py"]).into_iter();
        embedded.map(move |(name, text)| (Path::new(place).join(name), text))
    })
}

/// Writes the kits to the cache, unless these very ones are there.
pub fn unpack() -> Result<PathBuf> {
    let key = hash::sha256(sources().map(|(path, text)| format!("{path:?}{text}\0")));
    let folder = cache::made("kits", &key, |folder| {
        sources().try_for_each(|(path, text)| files::write(&folder.join(path), text))
    })?;
    if env::join_paths([&folder]).is_err() {
        return Err(usage!(
            "{} cannot go on PYTHONPATH, because of a `{LIST_SEPARATOR}`: set XDG_CACHE_HOME to another folder",
            folder.display()
        ));
    }
    Ok(folder)
}

/// The variables that offer the kits in `folder` to a program. Outside the sandbox, the user's own
/// values of them come first.
pub fn environment(folder: &Path, is_sandboxed: bool) -> Environment {
    let python = folder.join("python");
    let javascript = folder.join("javascript");
    let preload = javascript.join("wbw").join("preload.js");
    let preload = preload.to_string_lossy().replace('\\', r"\\").replace('"', "\\\"");
    let additions: [(&str, &str, OsString); 3] = [
        ("PYTHONPATH", LIST_SEPARATOR, python.into()),
        ("NODE_PATH", LIST_SEPARATOR, javascript.into()),
        ("NODE_OPTIONS", " ", format!("--require \"{preload}\"").into()),
    ];
    let extended = additions.map(|(name, separator, ours)| {
        let values = [env::var_os(name).filter(|it| !is_sandboxed && !it.is_empty()), Some(ours)];
        let values: Vec<_> = values.into_iter().flatten().collect();
        (name.into(), values.join(separator.as_ref()))
    });
    // This one tells a kit that standard output is the protocol's.
    extended.into_iter().chain([("WBW_KITS".into(), folder.into())]).collect()
}
