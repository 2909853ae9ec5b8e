//! What lets an editor find the API of a bot that is one file: a copy of the kit in a hidden folder,
//! and a settings file that names it.

use std::fs;
use std::path::{Path, PathBuf};

use super::name::is_taken;
use crate::disk::{self, extension, file_name};
use crate::model::{InFile, Result};
use crate::programs::build::{files, kits};
use crate::programs::languages::common::{Language, Role};
use crate::programs::languages::rust::{Rust, editor_workspace};

/// All of it is wbw's, and may be written again.
const FOLDER: &str = ".wbw";

const PYRIGHT: Settings = Settings {
    file: "pyrightconfig.json",
    text: "{\n  \"extraPaths\": [\".wbw/python\"]\n}\n",
    alternatives: &[
        ("pyproject.toml", "pyright"),
        (".vscode/settings.json", "python.analysis"),
        (".vscode/settings.json", "basedpyright.analysis"),
    ],
    kit: ".wbw/python",
    key: "extraPaths",
};

const TYPESCRIPT: Settings = Settings {
    file: "jsconfig.json",
    text: include_str!("templates/typescript.json"),
    alternatives: &[("tsconfig.json", "")],
    kit: ".wbw/javascript/wbw.d.ts",
    key: "include",
};

struct Settings {
    file: &'static str,
    text: &'static str,
    /// Each is another file, and a word that shows it to have settings which `file` would displace.
    alternatives: &'static [(&'static str, &'static str)],
    kit: &'static str,
    /// The list that `kit` belongs in.
    key: &'static str,
}

/// Prepares the current folder for editing this bot. Returns the step that is left to the user, if
/// they have settings of their own.
pub fn prepare_editor(bot: &Path) -> Result<Option<String>> {
    match &*extension(bot) {
        "py" => {
            let kit = kits::sources().filter(|(path, _)| path.starts_with("python"));
            write_hidden(kit.map(|(path, text)| (path, text.into())))?;
            PYRIGHT.write()
        }
        "js" => {
            write_hidden(javascript_kit())?;
            TYPESCRIPT.write()
        }
        "rs" => prepare_rust_analyzer(),
        _ => Ok(None),
    }
}

fn javascript_kit() -> impl Iterator<Item = (PathBuf, String)> {
    let kit = kits::sources().filter(|(path, _)| path.starts_with("javascript"));
    // Checking the kit itself would need Node's types.
    let kit = kit.map(|(path, text)| match &*extension(&path) {
        "js" => (path, format!("// @ts-nocheck\n{text}")),
        _ => (path, text.into()),
    });
    let global = include_str!("../../../kits/javascript/wbw.d.ts");
    kit.chain([("javascript/wbw.d.ts".into(), global.into())])
}

/// rust-analyzer looks for a project in the folder and above it, and only then in its subfolders.
fn prepare_rust_analyzer() -> Result<Option<String>> {
    let here = std::env::current_dir().reading(Path::new("."))?;
    let files = disk::list(&here).reading(Path::new("."))?.into_iter();
    let bots =
        files.filter(|it| it.is_file() && matches!(Rust.recognise(it), Some(Role::Bot { .. })));
    let bots: Vec<_> = bots.map(|it| file_name(&it)).collect();
    // Earlier bots may have been renamed or deleted.
    let _ = fs::remove_dir_all(Path::new(FOLDER).join("entries"));
    write_hidden(editor_workspace(&bots))?;
    let names = ["Cargo.toml", "rust-project.json", ".rust-project.json"];
    let mut projects = here.ancestors().flat_map(|folder| names.map(|name| folder.join(name)));
    Ok(projects.find(|it| it.exists()).map(|project| {
        format!(
            "rust-analyzer reads {} here. For it to know the bot too, add \"{}\" to its linkedProjects.",
            project.display(),
            here.join(FOLDER).join("Cargo.toml").display()
        )
    }))
}

fn write_hidden(files: impl IntoIterator<Item = (PathBuf, String)>) -> Result {
    let mut files = files.into_iter().chain([(".gitignore".into(), "*\n".into())]);
    files.try_for_each(|(path, text)| files::write(&Path::new(FOLDER).join(path), text))
}

impl Settings {
    fn write(&self) -> Result<Option<String>> {
        let mentions =
            |file: &str, word| disk::read_text(Path::new(file)).is_ok_and(|it| it.contains(word));
        let own = is_taken(Path::new(self.file)).then_some(self.file);
        let other = self.alternatives.iter().find(|(file, word)| mentions(file, *word));
        match own.or(other.map(|(file, _)| *file)) {
            None => disk::write(Path::new(self.file), self.text).map(|()| None),
            Some(file) if mentions(file, self.kit) => Ok(None),
            Some(file) => Ok(Some(format!(
                "{file} is left as it is. For your editor to find wbw, add \"{}\" to {} there.",
                self.kit, self.key
            ))),
        }
    }
}
