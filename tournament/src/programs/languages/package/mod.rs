//! A folder with a `bot.toml`, which is one entry in any language.

mod manifest;
mod saves;

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use self::manifest::Manifest;
use self::saves::LinkedSaves;
use super::common::{
    Contents, ENVIRONMENT_MARKS, EntryPath, HashedFile, Language, MANIFEST, Origin, Prepared, Role,
    TOOL_MARKS, has_manifest, is_code, jvm,
};
use crate::disk::{cache, hash};
use crate::model::{Cause, EntryError, EntryResult, Host, Limits, Problem};
use crate::programs::build::{compiler, kits};
use crate::programs::diagnosis;
use crate::programs::process::ending::NOT_FOUND;
use crate::programs::process::job::{Access, Job, Word};
use crate::programs::process::{runtimes, script};
use crate::text::split_words;

const BUILD_TIME: Duration = Duration::from_secs(300);
const SHELL_SYNTAX: &str = if cfg!(windows) { "|&<>%^\n" } else { "|&;<>()$`*?[~\n" };

pub struct Package;

impl Language for Package {
    fn recognise(&self, path: &Path) -> Option<Role> {
        has_manifest(path).then_some(Role::Bot(None))
    }

    /// An entry whose `bot.toml` is wrong has its files too.
    fn files(&self, entry: EntryPath<'_>) -> EntryResult<Vec<PathBuf>> {
        let EntryPath { shown, base, origin, .. } = entry;
        let marks = if origin == Origin::Stored { &[] } else { ENVIRONMENT_MARKS };
        let saves = Manifest::read(base, shown).map(|it| it.saves).unwrap_or_default();
        let files = Contents::of(base, shown, &saves, marks)?.files;
        Ok(files.iter().map(|file| Path::new(shown).join(file)).collect())
    }

    fn command(&self, entry: EntryPath<'_>, limits: Limits, host: &Host) -> EntryResult<Prepared> {
        let EntryPath { shown, base, .. } = entry;
        let manifest = Manifest::read(base, shown)?;
        let contents = Contents::of(base, shown, &manifest.saves, &[])?;
        contents.warn_of_links_out(host);
        let (hashed, sha256) = contents.hash()?;
        let is_sandboxed = limits.sandbox_mib.is_some();
        let own_folder = base.join(shown);
        // A copy that saves to its folder is shared with no other folder.
        let saves_to = Some(&own_folder).filter(|_| !is_sandboxed && !manifest.saves.is_empty());
        let folder = match &manifest.build {
            Some(line) => built(line, &contents, &format!("{sha256}{saves_to:?}"), limits, host)?,
            None => own_folder.clone(),
        };
        let mut job = job_of(&manifest.run, &folder, limits)?;
        // What a build has made may need the runtime that made it.
        job.tools.extend(manifest.build.iter().flat_map(|line| tools_of(line, &folder)));
        job.scratch_copies.clone_from(&manifest.saves);

        let mut prepared = Prepared::new(job, shown, Some(sha256.clone()));
        prepared.name = manifest.name;
        prepared.record.author = manifest.author;
        match (manifest.build, saves_to) {
            (Some(_), Some(own_folder)) => {
                let saves = LinkedSaves::new(&manifest.saves, &folder, own_folder, host)?;
                prepared.after_play = Mutex::new(Some(Box::new(saves)));
            }
            (Some(_), None) => {}
            (None, _) if is_sandboxed => prepared.watched = hashed,
            (None, _) => {
                // A change to any other file may be the bot's own doing.
                prepared.watched = hashed.into_iter().filter(|it| is_code(&it.path)).collect();
                prepared.writable = Some((entry.full(), sha256));
            }
        }
        Ok(prepared)
    }
}

/// The hash that a run would now record for the entry in this file or folder.
pub fn present_sha256(base: &Path, shown: &str) -> EntryResult<String> {
    if base.join(shown).is_file() {
        return Ok(HashedFile::read(base.join(shown))?.sha256);
    }
    let saves = Manifest::read(base, shown).map(|it| it.saves).unwrap_or_default();
    let marks = if has_manifest(&base.join(shown)) { &[] } else { TOOL_MARKS };
    Ok(Contents::of(base, shown, &saves, marks)?.hash()?.1)
}

/// The copy that it was built in. Building in place would change the folder's hash.
fn built(
    line: &str,
    contents: &Contents,
    identity: &str,
    limits: Limits,
    host: &Host,
) -> EntryResult<PathBuf> {
    let shown = &contents.shown;
    // A home folder may be shared by machines of several kinds.
    let place = (env::consts::OS, env::consts::ARCH, limits.sandbox_mib.is_some());
    let key = hash::sha256([identity, &contents.layout(), &format!("{place:?}")]);
    cache::made("builds", &key, |copy| {
        contents.copy_to(copy)?;
        host.note(format!("Building {shown}"));
        let mut job = in_shell(line, copy);
        job.environment.extend(kits::interpreter_settings());
        match compiler::run(job, BUILD_TIME, limits, host)? {
            // A build may lock its own folder.
            outcome if outcome.status == 0 => {
                copy.join(".").metadata().map(drop).map_err(|it| EntryError::reading(copy, &it))
            }
            outcome => {
                let cause =
                    if outcome.status == NOT_FOUND { Cause::MissingProgram } else { Cause::Build };
                let text = format!("does not build with `{line}`:\n{}", outcome.output);
                let found = diagnosis::of_build(&outcome.output, None);
                Err(Problem::new(cause, text).with_diagnosis(found).into())
            }
        }
    })
}

/// A line that needs no shell gets none, so that what is wrong with it can be told beforehand.
fn job_of(line: &str, folder: &Path, limits: Limits) -> EntryResult<Job> {
    let is_plain = |words: &Vec<String>| {
        words.first().is_some_and(|it| it != "exec" && !it.contains('='))
            && !line.contains(|c| SHELL_SYNTAX.contains(c))
    };
    let Some(words) = split_words(line).filter(is_plain) else {
        return Ok(in_shell(line, folder));
    };
    let name = &words[0];
    let program = runtimes::named(name, folder).ok_or_else(|| {
        let is_own = folder.join(name).is_file();
        let is_path = name.contains(std::path::is_separator);
        let why = match (is_own, is_path) {
            (true, true) => "which is not executable: `chmod +x` it".into(),
            (true, false) => {
                format!("which is not on PATH: write ./{name}, or its interpreter first")
            }
            (false, true) => "which does not exist: check run and build".into(),
            (false, false) => "which is not on PATH: check its name, or install it".into(),
        };
        let cause = if is_own || is_path { Cause::Manifest } else { Cause::MissingProgram };
        Problem::new(cause, format!("cannot start: its {MANIFEST} runs {name}, {why}"))
    })?;
    script::check(&program, folder)?;
    let mut arguments = jvm::flags_for(&program, limits);
    arguments.extend(words[1..].iter().map(Word::text));
    Ok(Job { program, arguments, has_raw_arguments: false, ..in_shell(line, folder) })
}

fn in_shell(line: &str, folder: &Path) -> Job {
    let job = if cfg!(windows) {
        // With `/S` it takes off the outer quotes, and leaves the line's own as they are.
        let arguments = vec![Word::text(format!("/D /S /C \"{line}\""))];
        Job { has_raw_arguments: true, ..Job::new("cmd".into(), arguments, folder) }
    } else {
        Job::new("/bin/sh".into(), vec![Word::text("-ec"), Word::text(line)], folder)
    };
    Job { access: Access::Read, tools: tools_of(line, folder), ..job }
}

/// The programs that a line names, and those that the scripts which it names do.
fn tools_of(line: &str, folder: &Path) -> Vec<String> {
    let file = |word| folder.join(if word == "make" { "Makefile" } else { word });
    let with_own = |word| [String::from(word)].into_iter().chain(script::tools(&file(word)));
    script::words(line).flat_map(with_own).collect()
}
