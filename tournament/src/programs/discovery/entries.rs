//! A folder of entries: what in it plays, and why the rest does not.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::source::{Found, Language, LeftOut, Source, is_executable, language_of};
use crate::disk;
use crate::disk::{extension, file_name};
use crate::model::{Error, Result};
use crate::programs::languages::{java, package, rust};
use crate::programs::process::script;

/// What people, systems and compilers leave in a folder, and nobody takes for an entry.
const CLUTTER: [&str; 6] = ["readme", "license", "licence", "thumbs", "desktop", "__pycache__"];
const IN_A_FOLDER: &str = "put it in a folder with a bot.toml that says how to run it";

pub fn in_folder(spec: &str, folder: &Path, is_seated: &dyn Fn(&str) -> bool) -> Result<Found> {
    let paths = disk::list(folder).map_err(|error| Error::reading(folder, &error))?;
    let java = java::Sources::in_folder(folder)?;
    let used = java.used();
    let rust = rust::Folder::of(&paths);
    let mut found = Found::default();
    for path in &paths {
        let name = file_name(path);
        let shown = PathBuf::from(spec).join(&name).to_string_lossy().into_owned();
        let file = |language| Ok(Source::File(shown.clone(), language));
        let verdict = match language_of(path) {
            Some(_) if name.starts_with('.') && !name.starts_with("._") && path.is_file() => {
                Err("it is hidden: take the dot off its name".into())
            }
            _ if name.starts_with('.') => continue,
            _ if path.file_name().is_some_and(|it| it.to_str().is_none()) => {
                Err("its name is not UTF-8: rename it".into())
            }
            _ if package::is_package(path) => Ok(Source::Package(shown.clone())),
            _ if rust.has_entry(path) => rust.source(path, &shown, is_seated),
            Some(Language::Java) if java.entry_class(path).is_some() => file(Language::Java),
            Some(language @ (Language::Python | Language::JavaScript)) if path.is_file() => {
                file(language)
            }
            // Some disks mark every file executable, so a program must also look like one.
            None if script::looks_like_a_program(path) && is_executable(path) => {
                file(Language::Executable)
            }
            _ if used.contains(OsStr::new(&name)) || rust.uses(path) || is_clutter(path) => {
                continue;
            }
            _ => Err(why_no_entry(path, &shown)),
        };
        match verdict {
            Ok(source) => found.sources.push(source),
            Err(reason) => found.left_out.push(LeftOut { path: shown, reason }),
        }
    }
    Ok(found)
}

fn is_clutter(path: &Path) -> bool {
    let name = file_name(path).to_lowercase();
    let stem = name.split(['.', '$']).next().unwrap_or_default();
    let is_prose = ["", "md", "txt", "db", "ini"].contains(&&*extension(path));
    let source = file_name(path).split(['.', '$']).next().map(|it| format!("{it}.java"));
    (CLUTTER.contains(&stem) && is_prose)
        || (extension(path) == "class" && source.is_some_and(|it| path.with_file_name(it).exists()))
        || package::is_output(path)
}

/// The reason and the fix, for something that cannot be entered as it is.
pub fn why_no_entry(path: &Path, shown: &str) -> String {
    let (ending, stem) = (extension(path), Path::new(path.file_stem().unwrap_or_default()));
    let exec = |program: &str| {
        let line = format!("{program} {}", shell_words::quote(shown));
        format!("name it as {}", shell_words::quote(&format!("exec:{line}")))
    };
    if !path.exists() {
        "it is a link that leads nowhere: mend it, or remove it".into()
    } else if path.is_dir() {
        "it is a folder without a bot.toml. If it is an entry, add one with a line such as \
         run = \"python3 main.py\""
            .into()
    } else if !path.is_file() {
        "it is not an ordinary file: remove it".into()
    } else if let Err(error) = std::fs::File::open(path) {
        format!("it cannot be read: {error}. Check its permissions")
    } else if ending == "java" {
        "none of its classes extends balloon.Player, and no bot uses it: if it is an entry, add \
         the class that it extends"
            .into()
    } else if ending == "rs" {
        "it has no `impl Player`, and no bot uses it: if it is an entry, add one".into()
    } else if ending == "pyw" || language_of(stem).is_some() {
        let name = if ending == "pyw" { format!("{}.py", stem.display()) } else { file_name(stem) };
        format!("its name ends in .{ending}: if it is an entry, rename it to {name}")
    } else if ["zip", "tar", "gz", "tgz", "7z", "rar"].contains(&&*ending) {
        "it is an archive: unpack it".into()
    } else if script::looks_like_a_program(path) {
        "it is not executable: `chmod +x` it".into()
    } else if let Some(program) = interpreter(&ending) {
        format!("wbw does not run .{ending} files by itself: {}, or {IN_A_FOLDER}", exec(program))
    } else {
        format!(
            "it is not a .rs, .py, .js or .java file, nor an executable program. If it is an \
             entry, {IN_A_FOLDER}"
        )
    }
}

fn interpreter(ending: &str) -> Option<&'static str> {
    Some(match ending {
        "jar" => "java -jar",
        "jl" => "julia",
        "lua" => "lua",
        "php" => "php",
        "pl" => "perl",
        "r" => "Rscript",
        "rb" => "ruby",
        "sh" => "sh",
        _ => return None,
    })
}
