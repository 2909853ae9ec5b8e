//! The code that runs inside a bot's process, which this executable carries.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use crate::disk::cache;
use crate::disk::{self, hash};
use crate::model::{Error, Result, usage};

/// Each file's path under `kits/`, and its text.
macro_rules! carried {
    ($($folder:literal: $($name:literal)+;)+) => {
        [$($((concat!($folder, $name), include_str!(concat!("../../../kits/", $folder, $name)))),+),+]
    };
}

macro_rules! bridge {
    ($($folder:literal: $($name:literal)+;)+) => {
        [$($(($name, include_str!(concat!("../../../kits/java/", $folder, $name)))),+),+]
    };
}

/// The Java sources that an entry is compiled with, by file name.
pub const BRIDGE: [(&str, &str); 11] = bridge! {
    "balloon/": "Action.java" "Balloon.java" "Bridge.java" "BridgeGame.java" "GameLoader.java"
        "Player.java";
    "wbw/kit/": "Context.java" "Faults.java" "Json.java" "Kit.java" "Wire.java";
};

const FILES: &[(&str, &str)] = &carried! {
    "javascript/wbw/": "actions.js" "balloon.js" "geometry.js" "index.js" "marks.js" "package.json"
        "player.js" "preload.js" "rng.js" "serve.js" "table.js" "view.js" "wire.js";
    "python/wbw/": "__init__.py" "_actions.py" "_balloon.py" "_bot.py" "_faults.py" "_geometry.py"
        "_marks.py" "_player.py" "_serve.py" "_view.py" "_wire.py" "coding.py";
    "python/wbw/arrays/": "__init__.py" "_balloons.py" "_games.py" "_player.py" "_vectors.py"
        "_view.py";
};

const LIST_SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };

/// The Python and JavaScript kits, on disk.
pub struct Kits {
    folder: PathBuf,
}

/// Writes the kits to the cache, unless these very ones are there.
pub fn unpack() -> Result<Kits> {
    let key = hash::sha256(FILES.iter().flat_map(|&(name, text)| [name, "\0", text, "\0"]));
    let folder = cache::made("kits", &key, |folder| {
        FILES.iter().try_for_each(|(name, text)| {
            let file = folder.join(name);
            disk::create_folder(file.parent().unwrap_or(folder))?;
            fs::write(&file, text).map_err(|error| Error::writing(&file, &error))
        })
    })?;
    if env::join_paths([&folder]).is_err() {
        return Err(usage!(
            "{} cannot go on PYTHONPATH, because of a `{LIST_SEPARATOR}`: set XDG_CACHE_HOME to another folder",
            folder.display()
        ));
    }
    Ok(Kits { folder })
}

impl Kits {
    /// What a program must be able to read, at this same path.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The variables that offer the kits to a program, after the user's own values of them.
    pub fn environment(&self) -> Vec<(OsString, OsString)> {
        self.variables(|name| env::var_os(name))
    }

    /// The same without the user's values, for a program that gets none of the user's environment.
    pub fn own_environment(&self) -> Vec<(OsString, OsString)> {
        self.variables(|_| None)
    }

    fn variables(&self, users: impl Fn(&str) -> Option<OsString>) -> Vec<(OsString, OsString)> {
        let (python, javascript) = (self.folder.join("python"), self.folder.join("javascript"));
        let preload = javascript.join("wbw").join("preload.js");
        let preload = preload.to_string_lossy().replace('\\', r"\\").replace('"', "\\\"");
        let additions: [(&str, &str, OsString); 3] = [
            ("PYTHONPATH", LIST_SEPARATOR, python.into()),
            ("NODE_PATH", LIST_SEPARATOR, javascript.into()),
            ("NODE_OPTIONS", " ", format!("--require \"{preload}\"").into()),
        ];
        let extended = additions.map(|(name, separator, ours)| {
            let values = [users(name).filter(|value| !value.is_empty()), Some(ours)];
            let values: Vec<_> = values.into_iter().flatten().collect();
            (name.into(), values.join(separator.as_ref()))
        });
        // This one tells a kit that standard output is the protocol's.
        extended.into_iter().chain([("WBW_KITS".into(), self.folder.clone().into())]).collect()
    }
}
