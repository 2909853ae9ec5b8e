//! Why something in a folder is no entry.

use std::path::Path;

use crate::disk::{extension, file_name};
use crate::model::{Problem, problem};
use crate::programs::languages::ALL;
use crate::programs::languages::common::is_output;
use crate::programs::process::script;
use crate::text::quoted;

/// The stems of the files that people leave in a folder, and nobody takes for an entry.
const PROSE: [&str; 3] = ["readme", "license", "licence"];
/// What systems leave there, and what `wbw new` writes for an editor.
const LEFT_BY_TOOLS: [&str; 6] =
    ["__macosx", "__pycache__", "thumbs.db", "desktop.ini", "jsconfig.json", "pyrightconfig.json"];
const ARCHIVES: [&str; 5] = ["tar", "gz", "tgz", "7z", "rar"];
const IN_A_FOLDER: &str = "put it in a folder with a bot.toml that says how to run it";

/// Whether its ending is that of some language.
pub fn is_named_as_code(path: &Path) -> bool {
    ALL.iter().any(|language| language.endings().contains(&&*extension(path)))
}

/// Whether it is hidden, or is something else that nobody takes for an entry.
pub fn is_clutter(path: &Path) -> bool {
    let name = file_name(path).to_lowercase();
    let stem = name.split(['.', '$']).next().unwrap_or_default();
    let is_prose = ["", "md", "txt"].contains(&&*extension(path)) && !path.is_dir();
    let source = file_name(path).split(['.', '$']).next().map(|it| format!("{it}.java"));
    name.starts_with('.')
        || LEFT_BY_TOOLS.contains(&&*name)
        || (PROSE.contains(&stem) && is_prose && !script::looks_like_a_program(path))
        || (extension(path) == "class" && source.is_some_and(|it| path.with_file_name(it).exists()))
        || is_output(path)
}

/// The reason and the fix, for something that cannot be entered as it is.
pub fn why_no_entry(path: &Path, language_says: Option<&str>) -> Problem {
    let ending = extension(path);
    let stem = Path::new(path.file_stem().unwrap_or_default());
    let text = if !path.exists() {
        "is a link that leads nowhere: mend it, or remove it".into()
    } else if path.is_dir() {
        "is a folder with no .rs, .py, .js or .java bot in it. If it is an entry, add a bot.toml \
         with a line such as run = \"ruby main.rb\""
            .into()
    } else if !path.is_file() {
        "is not an ordinary file: remove it".into()
    } else if let Err(error) = std::fs::File::open(path) {
        return problem!(Unreadable, "cannot be read: {error}. Check its permissions");
    } else if let Some(reason) = language_says {
        reason.into()
    } else if ending == "pyw"
        || is_named_as_code(stem)
        || ["md", "zip"].contains(&&*extension(stem))
    {
        let name = if ending == "pyw" { format!("{}.py", stem.display()) } else { file_name(stem) };
        format!("has a name that ends in .{ending}: if it is an entry, rename it to {name}")
    } else if ending == "zip" || ARCHIVES.contains(&&*ending) {
        "is an archive: unpack it".into()
    } else if script::looks_like_a_program(path) {
        "is not executable: `chmod +x` it".into()
    } else if interpreter(&ending).is_some() {
        format!("is a .{ending} file, which wbw does not run by itself: {IN_A_FOLDER}")
    } else {
        format!(
            "is not a .rs, .py, .js or .java file, nor an executable program. If it is an \
             entry, {IN_A_FOLDER}"
        )
    };
    problem!(NoBot, "{text}")
}

/// A second fix for a file that another program runs. A league takes no command, so it omits this.
pub fn or_as_command(shown: &str) -> String {
    interpreter(&extension(Path::new(shown))).map_or(String::new(), |program| {
        format!(", or name it as {}", quoted(&format!("exec:{program} {}", quoted(shown))))
    })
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
