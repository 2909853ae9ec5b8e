//! Why something in a folder is no entry.

use std::path::Path;

use crate::disk::{extension, file_name};
use crate::programs::languages::ALL;
use crate::programs::languages::common::is_output;
use crate::programs::process::script;
use crate::text::quoted;

/// What people, systems and compilers leave in a folder, and nobody takes for an entry.
const CLUTTER: [&str; 6] = ["readme", "license", "licence", "thumbs", "desktop", "__pycache__"];
const IN_A_FOLDER: &str = "put it in a folder with a bot.toml that says how to run it";

/// Something in a folder of entries that does not play.
#[derive(Clone, Debug, PartialEq)]
pub struct LeftOut {
    pub path: String,
    /// Why, and what to do about it.
    pub reason: String,
}

/// Whether its ending is that of some language.
pub fn is_named_as_code(path: &Path) -> bool {
    ALL.iter().any(|language| language.endings().contains(&&*extension(path)))
}

pub fn is_clutter(path: &Path) -> bool {
    let name = file_name(path).to_lowercase();
    let stem = name.split(['.', '$']).next().unwrap_or_default();
    let is_prose = ["", "md", "txt", "db", "ini"].contains(&&*extension(path));
    let source = file_name(path).split(['.', '$']).next().map(|it| format!("{it}.java"));
    (CLUTTER.contains(&stem) && is_prose)
        || (extension(path) == "class" && source.is_some_and(|it| path.with_file_name(it).exists()))
        || is_output(path)
}

/// The reason and the fix, for something that cannot be entered as it is.
pub fn why_no_entry(path: &Path, shown: &str, language_says: Option<&str>) -> String {
    let ending = extension(path);
    let stem = Path::new(path.file_stem().unwrap_or_default());
    let exec = |program: &str| {
        let line = format!("{program} {}", quoted(shown));
        format!("name it as {}", quoted(&format!("exec:{line}")))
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
    } else if let Some(reason) = language_says {
        reason.into()
    } else if ending == "pyw" || is_named_as_code(stem) {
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
