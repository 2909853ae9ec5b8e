//! `bot.toml`.

use std::path::{Component, Path, PathBuf};

use serde::Deserialize;

use crate::disk;
use crate::model::{EntryError, EntryResult, Result, problem};
use crate::programs::languages::common::{MANIFEST, is_manifest, manifest_in};

const MAX_BYTES: u64 = 16 * 1024;
const MAX_AUTHOR_CHARACTERS: usize = 100;
const EXAMPLE: &str = "It needs a line such as run = \"node main.js\", and may have build, name, \
    author and saves";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    pub run: String,
    pub build: Option<String>,
    pub name: Option<String>,
    pub author: Option<String>,
    /// The files and folders that the bot writes, which are no part of the entry.
    #[serde(default)]
    pub saves: Vec<PathBuf>,
}

impl Manifest {
    /// `shown` is the folder's path from `base`, as the user gave it.
    pub fn read(base: &Path, shown: &str) -> EntryResult<Self> {
        let folder = base.join(shown).canonicalize();
        let folder = &folder.map_err(|error| EntryError::reading(Path::new(shown), &error))?;
        let path = manifest_in(folder).unwrap_or_else(|| folder.join(MANIFEST));
        let shown = Path::new(shown).join(disk::file_name(&path));
        let refuse =
            |why: String| problem!(Manifest, "cannot start: {}: {why}", shown.display()).into();
        // An error quotes the file, which must not be one of the host's.
        let is_own = path.canonicalize().is_ok_and(|it| it.starts_with(folder) && it.is_file());
        if !is_own {
            return Err(refuse("it must be an ordinary file in that folder".into()));
        } else if path.metadata().is_ok_and(|it| it.len() > MAX_BYTES) {
            return Err(refuse("it is over 16 KiB: move long commands to a script".into()));
        }
        Self::parse(&disk::read_text(&path).map_err(EntryError::unreadable)?).map_err(refuse)
    }

    fn parse(text: &str) -> Result<Self, String> {
        let mut manifest: Self = toml::from_str(&text.replace("\r\n", "\n"))
            .map_err(|error| format!("{}\n{EXAMPLE}", error.to_string().trim_end()))?;
        for text in [&mut manifest.build, &mut manifest.name, &mut manifest.author] {
            *text = text.take().map(|it| it.trim().to_owned()).filter(|it| !it.is_empty());
        }
        manifest.run = manifest.run.trim().into();
        for path in &mut manifest.saves {
            *path = path.components().filter(|it| *it != Component::CurDir).collect();
        }
        let is_inside = |path: &PathBuf| {
            path.file_name().is_some()
                && !is_manifest(path)
                && path.components().all(|it| matches!(it, Component::Normal(_)))
        };
        let is_unfit = |author: &String| {
            author.chars().count() > MAX_AUTHOR_CHARACTERS || author.contains(char::is_control)
        };
        if manifest.run.is_empty() {
            Err(format!("run is empty. {EXAMPLE}"))
        } else if manifest.build.iter().chain([&manifest.run]).any(|it| it.contains('\0')) {
            Err("a command has a null character: remove it".into())
        } else if manifest.author.as_ref().is_some_and(is_unfit) {
            Err(format!("author must be one line of at most {MAX_AUTHOR_CHARACTERS} characters"))
        } else if !manifest.saves.iter().all(is_inside) {
            Err("saves must name what the bot writes inside its folder, as in [\"log.txt\"]".into())
        } else {
            Ok(manifest)
        }
    }
}
