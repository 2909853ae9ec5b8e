//! A folder with a `bot.toml`, which is one entry in any language.

mod contents;
mod manifest;

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use serde::Deserialize;

use self::contents::Contents;
use self::manifest::Manifest;
use super::java;
use super::watched_file::Entered;
use crate::disk::cache;
use crate::disk::extension;
use crate::disk::hash;
use crate::model::{Error, ErrorKind, Host, Limits, Result};
use crate::programs::build::compiler;
use crate::programs::diagnosis;
use crate::programs::launch::{ENVIRONMENT, Prepared};
use crate::programs::process::job::{Access, Job, Word};
use crate::programs::process::script;

pub const MANIFEST: &str = "bot.toml";
const BUILD_TIME: Duration = Duration::from_secs(300);

pub fn is_package(folder: &Path) -> bool {
    folder.join(MANIFEST).symlink_metadata().is_ok()
}

/// Whether a folder holds one of our own runs, as `out` does after `wbw run .`.
pub fn is_output(folder: &Path) -> bool {
    #[derive(Deserialize)]
    struct Stored {
        format: String,
    }
    let file = Some(folder.join("run.json")).filter(|it| it.is_file());
    let file = file.and_then(|it| fs::File::open(it).ok()).map(std::io::BufReader::new);
    let stored = file.and_then(|it| serde_json::from_reader::<_, Stored>(it).ok());
    stored.is_some_and(|it| it.format == "wbw-run")
}

fn refusal(message: String) -> Error {
    Error::new(ErrorKind::BotCannotStart, message)
}

fn root_of(shown: &str, base: &Path) -> Result<PathBuf> {
    fs::canonicalize(base.join(shown)).map_err(|error| Error::reading(Path::new(shown), &error))
}

/// An entry whose `bot.toml` is wrong has its files too.
pub fn files(shown: &str, base: &Path) -> Result<Vec<PathBuf>> {
    let root = root_of(shown, base)?;
    let saves = Manifest::read(&root, shown).map(|it| it.saves).unwrap_or_default();
    let files = Contents::of(&root, shown, &saves)?.files;
    Ok(files.iter().map(|file| Path::new(shown).join(file)).collect())
}

pub fn prepare(shown: &str, base: &Path, limits: Limits, host: &Host) -> Result<Prepared> {
    let root = root_of(shown, base)?;
    let manifest = Manifest::read(&root, shown)?;
    let contents = Contents::of(&root, shown, &manifest.saves)?;
    if let Some(link) = contents.strays.first() {
        host.warn(format!(
            "{} is a link out of its bot's folder. What it leads to is no part of the entry, and \
             the sandbox hides it: if the bot needs it, put a copy there",
            Path::new(shown).join(link).display()
        ));
    }
    let (entered, sha256) = contents.enter()?;
    let folder = match &manifest.build {
        Some(line) => built(line, &contents, &sha256, shown, limits, host)?,
        None => base.join(shown),
    };
    let mut job = job_of(&manifest.run, &folder, shown, limits)?;
    // What a build has made may need the runtime that made it.
    job.tools.extend(manifest.build.iter().flat_map(|line| tools_of(line, &folder)));

    let mut prepared = Prepared::new(job, shown, Some(sha256.clone()));
    (prepared.name, prepared.record.author) = (manifest.name, manifest.author);
    if manifest.build.is_none() && limits.sandbox_mib.is_some() {
        prepared.watched = entered;
    } else if manifest.build.is_none() {
        // A change to any other file may be the bot's own doing.
        prepared.watched = entered.into_iter().filter(is_code).collect();
        let (shown, saves, host) = (shown.into(), manifest.saves, host.clone());
        prepared.drift = Some(Drift { root, shown, saves, sha256, host });
    }
    Ok(prepared)
}

fn is_code(Entered { path, .. }: &Entered) -> bool {
    path.ends_with(MANIFEST)
        || script::ENDINGS.contains(&&*extension(path))
        || script::looks_like_a_program(path)
}

/// The copy that it was built in. Building in place would change the folder's hash.
fn built(
    line: &str,
    contents: &Contents,
    sha256: &str,
    shown: &str,
    limits: Limits,
    host: &Host,
) -> Result<PathBuf> {
    // A home folder may be shared by machines of several kinds.
    let place = (env::consts::OS, env::consts::ARCH, limits.sandbox_mib.is_some());
    let key = hash::sha256([sha256, &contents.layout(), &format!("{place:?}")]);
    cache::made("builds", &key, |copy| {
        contents.copy_to(copy)?;
        host.note(format!("Building {shown}"));
        let mut job = in_shell(line, copy);
        job.environment.extend(ENVIRONMENT.map(|(name, value)| (name.into(), value.into())));
        match compiler::run(job, shown, BUILD_TIME, limits, host)? {
            outcome if outcome.succeeded => Ok(()),
            outcome => {
                let message = format!("{shown} does not build with `{line}`:\n{}", outcome.output);
                Err(refusal(message).with_diagnosis(diagnosis::of_build(&outcome.output)))
            }
        }
    })
}

/// A line that needs no shell gets none, so that what is wrong with it can be told beforehand.
fn job_of(line: &str, folder: &Path, shown: &str, limits: Limits) -> Result<Job> {
    let is_plain = |words: &Vec<String>| {
        words.first().is_some_and(|it| it != "exec" && !it.contains('='))
            && !line.contains(|c| "|&;<>()$`*?[~\n".contains(c))
    };
    let Some(words) = shell_words::split(line).ok().filter(is_plain) else {
        return Ok(in_shell(line, folder));
    };
    let name = &words[0];
    let program = which::which_in(name, env::var_os("PATH"), folder).map_err(|_| {
        let is_own = folder.join(name).is_file();
        let is_path = name.contains('/');
        let why = match (is_own, is_path) {
            (true, true) => "which is not executable: `chmod +x` it".into(),
            (true, false) => {
                format!("which is not on PATH: write ./{name}, or its interpreter first")
            }
            (false, true) => "which does not exist: check run and build".into(),
            (false, false) => "which is not on PATH: check its name, or install it".into(),
        };
        let message = format!("{shown} cannot start: its {MANIFEST} runs {name}, {why}");
        if is_own || is_path { refusal(message) } else { Error::runtime_missing(message) }
    })?;
    script::check(&program, &Path::new(shown).join(name).to_string_lossy(), folder)?;
    let mut arguments = java::flags_for(&program, limits);
    arguments.extend(words[1..].iter().map(Word::text));
    Ok(Job { program, arguments, ..in_shell(line, folder) })
}

fn in_shell(line: &str, folder: &Path) -> Job {
    let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("/bin/sh", "-ec") };
    let job = Job::new(shell.into(), vec![Word::text(flag), Word::text(line)], folder);
    Job { access: Access::Read, tools: tools_of(line, folder), ..job }
}

/// The programs that a line names, and those that the scripts which it names do.
fn tools_of(line: &str, folder: &Path) -> Vec<String> {
    let file = |word| folder.join(if word == "make" { "Makefile" } else { word });
    let with_own = |word| [String::from(word)].into_iter().chain(script::tools(&file(word)));
    script::words(line).flat_map(with_own).collect()
}

/// When its bot has played, tells the user if the folder is no longer the one that entered.
pub struct Drift {
    root: PathBuf,
    shown: String,
    saves: Vec<PathBuf>,
    sha256: String,
    host: Host,
}

impl Drop for Drift {
    fn drop(&mut self) {
        let now = Contents::of(&self.root, &self.shown, &self.saves).and_then(|it| it.enter());
        if now.is_ok_and(|(_, sha256)| sha256 != self.sha256) {
            self.host.warn(format!(
                "files in {} changed while it played, so its games cannot be resumed or replayed. \
                 If the bot writes them itself, list them in its {MANIFEST}, as in \
                 saves = [\"log.txt\"]",
                self.shown
            ));
        }
    }
}
