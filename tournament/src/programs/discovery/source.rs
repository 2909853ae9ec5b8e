//! Which programs a path or a command names.

use std::path::{Path, PathBuf};

use super::entries;
use crate::disk::{extension, file_name};
use crate::model::{Result, usage};
use crate::programs::languages::{java, package, rust};
use crate::programs::process::script;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    Rust,
    Java,
    Python,
    JavaScript,
    /// A file that the system can run by itself.
    Executable,
}

/// Paths are as the user gave them.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    File(String, Language),
    /// A folder with a `bot.toml`.
    Package(String),
    Command(Vec<String>),
}

#[derive(Debug, Default)]
pub struct Found {
    pub sources: Vec<Source>,
    pub left_out: Vec<LeftOut>,
}

/// Something in a folder of entries that does not play.
#[derive(Clone, Debug, PartialEq)]
pub struct LeftOut {
    pub path: String,
    /// Why, and what to do about it.
    pub reason: String,
}

impl Source {
    pub fn command(line: &str) -> Result<Self> {
        match shell_words::split(line) {
            Ok(words) if words.is_empty() => {
                Err(usage!("exec: needs a command, as in exec:'ruby bot.rb'"))
            }
            Ok(words) => Ok(Self::Command(words)),
            Err(error) => Err(usage!("exec:{line} has a {error}: check its quotes")),
        }
    }

    /// The entry at a path, or each of those directly in a folder. `is_seated` says whether the
    /// compiled-in bot of some name is in the line-up already.
    pub fn at(spec: &str, base: &Path, is_seated: &dyn Fn(&str) -> bool) -> Result<Found> {
        let path = base.join(spec);
        let source = match language_of(&path) {
            _ if package::is_package(&path) => Self::Package(spec.into()),
            _ if path.is_dir() => return entries::in_folder(spec, &path, is_seated),
            _ if file_name(&path) == package::MANIFEST => {
                let folder = Path::new(spec).parent().filter(|it| *it != Path::new(""));
                // The slash keeps it from being taken for a bot's name.
                Self::Package(format!("{}/", folder.unwrap_or(Path::new(".")).display()))
            }
            Some(language) => Self::File(spec.into(), language),
            None if is_executable(&path) => Self::File(spec.into(), Language::Executable),
            None => return Err(usage!("{spec}: {}", entries::why_no_entry(&path, spec))),
        };
        Ok(Found { sources: vec![source], left_out: Vec::new() })
    }

    /// The entries directly in a folder, which is not itself one whatever lies in it.
    pub fn all_in(spec: &str, base: &Path) -> Result<Found> {
        entries::in_folder(spec, &base.join(spec), &|_| false)
    }

    /// How to name it on the command line.
    pub fn spec(&self) -> String {
        match self {
            Self::File(path, _) | Self::Package(path) => path.clone(),
            Self::Command(words) => format!("exec:{}", shell_words::join(words)),
        }
    }

    /// The files that make it up, from `base`. Copies of them, laid out alike, play the same.
    pub fn files(&self, base: &Path) -> Result<Vec<PathBuf>> {
        match self {
            Self::File(path, Language::Rust) => rust::files(Path::new(path), base),
            Self::File(path, Language::Java) => java::files(path, base),
            Self::File(path, _) => Ok(vec![path.into()]),
            Self::Package(path) => package::files(path, base),
            Self::Command(words) => {
                Ok(words.iter().filter(|it| base.join(it).is_file()).map(PathBuf::from).collect())
            }
        }
    }
}

/// The file that stands for a command, and is hashed. A file that is neither a script nor the
/// program is a last resort, since it may be one that the bot writes to.
pub fn file_of_command<'a>(words: &'a [String], base: &Path) -> Option<&'a String> {
    let (name, arguments) = (&words[0], &words[1..]);
    let is_file = |word: &&String| base.join(word).is_file();
    let is_script =
        |word: &&String| is_file(word) && script::ENDINGS.contains(&&*extension(Path::new(word)));
    let own_file = Some(name).filter(|name| name.contains(['/', '\\']) && is_file(name));
    let first_file = arguments.iter().find(|word| !word.starts_with('-')).filter(is_file);
    arguments.iter().find(is_script).or(own_file).or(first_file)
}

pub fn language_of(path: &Path) -> Option<Language> {
    match &*extension(path) {
        "rs" => Some(Language::Rust),
        "java" => Some(Language::Java),
        "py" => Some(Language::Python),
        "js" | "mjs" | "cjs" => Some(Language::JavaScript),
        _ => None,
    }
}

pub fn is_executable(path: &Path) -> bool {
    std::path::absolute(path).is_ok_and(|path| which::which(path).is_ok())
}
