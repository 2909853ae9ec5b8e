//! One call of the compiler, on a copy of an entry's files.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::path::{Component, MAIN_SEPARATOR_STR, Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use tempfile::TempDir;

use super::files::EntryFiles;
use super::kit::{self, CACHE, Compiler, Kit, ROOT};
use crate::disk::{self, cache, hash};
use crate::model::{EntryError, EntryResult, Error, Host, InFile, Limits, Result, problem};
use crate::programs::build::compiler::{self, Outcome};
use crate::programs::build::files;
use crate::programs::diagnosis;
use crate::programs::languages::common::{EntryPath, Origin};
use crate::programs::process::job::{Job, Word};
use crate::text::with_slashes;

/// The arithmetic is that of a release build. A lint only warns, since it may be newer than the
/// games that an entry has played.
const FLAGS: &str = "main.rs --crate-name bot --edition 2024 --color never --cap-lints warn \
    -C opt-level=3 -C codegen-units=1 -C strip=symbols";
/// The built-in bots double the time to compile, so only an entry that asks for them has them.
pub const ROSTER: &str =
    "#[allow(warnings)] mod bots; pub fn roster() -> Roster { bots::register(Roster::default()) }";
const COMPILE_TIME: Duration = Duration::from_secs(120);
/// What the compiler said, kept so that a cached build can say it again.
const WARNINGS: &str = "warnings.txt";

/// What is compiled. It is read once, so the cache's key and the program cannot disagree.
pub struct Compilation<'a> {
    found: &'a EntryFiles,
    /// One for each of the files.
    contents: Vec<Vec<u8>>,
    /// Where the entry's folder is copied: deep enough that no `..` leads out of the copy.
    staged: PathBuf,
}

impl<'a> Compilation<'a> {
    pub fn of(found: &'a EntryFiles) -> EntryResult<Self> {
        let contents = found.files.iter().zip(found.paths()).map(|(file, path)| match &file.code {
            Some(code) => Ok(code.text.clone().into_bytes()),
            None => fs::read(&path).map_err(|error| EntryError::reading(&path, &error)),
        });
        let ups =
            |place: &Path| place.components().filter(|it| *it == Component::ParentDir).count();
        let depth = found.files.iter().map(|file| ups(&file.place)).max().unwrap_or(0);
        let staged = std::iter::repeat_n("wbw-entry", depth + 1).collect();
        Ok(Self { found, contents: contents.collect::<EntryResult<_>>()?, staged })
    }

    /// The hash of the files from this one on, with their places.
    pub fn sha256(&self, first: usize) -> String {
        let files = self.found.files.iter().zip(&self.contents).skip(first);
        hash::sha256(files.map(|(file, content)| {
            format!("{}\0{}\0", with_slashes(&file.place), hash::sha256([content]))
        }))
    }

    /// Finds the program in the cache, or compiles it, and passes on the compiler's warnings.
    pub fn program(
        &self,
        entry: EntryPath<'_>,
        limits: Limits,
        host: &Host,
    ) -> EntryResult<PathBuf> {
        let shown = entry.shown;
        let folder = self.built(shown, limits, host)?;
        let warnings = self.with_real_paths(&disk::read_text(&folder.join(WARNINGS))?);
        match entry.origin {
            _ if warnings.is_empty() => {}
            Origin::Named => host.warn(format!("{shown} compiles with warnings:\n{warnings}")),
            Origin::Listed => host.note(format!(
                "{shown} compiles with warnings: `run --sandbox` on that file shows them."
            )),
            Origin::Stored => {}
        }
        Ok(folder.join(program_name()))
    }

    /// The folder in the cache that holds the program and its warnings.
    fn built(&self, shown: &str, limits: Limits, host: &Host) -> EntryResult<PathBuf> {
        // What was built in the open may hold what the sandbox would have hidden.
        let variables = limits
            .sandbox_mib
            .is_none()
            .then(|| self.found.variables.iter().map(env::var_os).collect::<Vec<_>>());
        let own = self.sha256(0);
        let kit = kit::fingerprint();
        let others = self.other_sources();
        let key = format!("{own} {kit} {others:?} {FLAGS} {ARCH} {OS} {variables:?}");
        cache::made(CACHE, &hash::sha256([key]), |folder| {
            let kit = Kit::ready(host)?;
            let work = TempDir::new_in(folder).writing(folder)?;
            host.note(format!("Compiling {shown}."));
            self.stage(work.path())?;
            let job = compile_job(&kit, work.path());
            let outcome = compiler::run(job, COMPILE_TIME, limits, host)?;
            files::write(&folder.join(WARNINGS), self.warnings_or_error(outcome)?)?;
            fs::rename(work.path().join(program_name()), folder.join(program_name()))
                .map_err(|error| Error::writing(folder, &error).into())
        })
    }

    /// The files of the program that are not the entry's.
    fn other_sources(&self) -> Vec<(PathBuf, String)> {
        let mut sources = vec![("main.rs".into(), self.root())];
        if self.found.uses_roster {
            sources.extend(roster_sources());
        }
        sources
    }

    /// The entry is a module, as it is in a crate, so `pub(super)` and a `main` of its own do no harm.
    fn root(&self) -> String {
        let staged = &self.staged;
        let file = &self.found.files[0].place;
        let module = match file.file_stem().filter(|_| self.found.has_module_folder) {
            Some(stem) => {
                let stem = stem.display();
                format!(
                    "#[path = {staged:?}] mod outer {{ pub mod r#{stem}; }} use outer::r#{stem} as entry;"
                )
            }
            None => format!("#[path = {:?}] mod entry;", staged.join(file)),
        };
        let main = match self.found.entry().outline.bot() {
            Ok(_) => {
                format!("fn main() -> std::process::ExitCode {{ entry::wbw_serve({staged:?}) }}")
            }
            // The compiler is run only for its account of the syntax.
            Err(_) => "fn main() {}".into(),
        };
        let roster = if self.found.uses_roster { ROSTER } else { "" };
        format!("{ROOT}\n{roster}\n{module}\n{main}\n")
    }

    fn stage(&self, work: &Path) -> Result {
        for (place, text) in self.other_sources() {
            files::write(&work.join(place), text.as_bytes())?;
        }
        let folder = work.join(&self.staged);
        for (file, content) in self.found.files.iter().zip(&self.contents).skip(1) {
            if file.is_relative() {
                files::write(&folder.join(&file.place), content)?;
            }
        }
        // Code at the end can name a private type, and moves none of the author's lines.
        let entry = self.found.entry();
        let ending = entry.outline.bot().map_or(String::new(), |bot| {
            let head = "pub(crate) fn wbw_serve(staged: &'static str) -> ::std::process::ExitCode";
            format!("\n{head} {{ ::wbw_kit::serve::<{}>(staged) }}\n", bot.type_name)
        });
        files::write(
            &folder.join(&self.found.files[0].place),
            format!("{}{ending}", entry.text).as_bytes(),
        )
    }

    fn warnings_or_error(&self, Outcome { status, output }: Outcome) -> EntryResult<String> {
        if status != 0 {
            let main_file = self.found.files[0].place.to_string_lossy();
            let problem = problem!(Build, "does not compile:\n{}", self.with_real_paths(&output));
            return Err(problem
                .with_diagnosis(diagnosis::of_build(&output, Some(&main_file)))
                .into());
        }
        self.found.entry().outline.bot().map_err(|why| problem!(Build, "{why}"))?;
        Ok(output)
    }

    fn with_real_paths(&self, messages: &str) -> String {
        let staged = format!("{}{MAIN_SEPARATOR_STR}", self.staged.display());
        messages.replace(&staged, &self.found.shown.join("").to_string_lossy())
    }
}

/// The module that [`ROSTER`] declares.
pub fn roster_sources() -> impl Iterator<Item = (PathBuf, String)> {
    let bots = files::embedded(&wbw_players::SOURCES, &["rs", "txt"]).into_iter();
    bots.map(|(path, text)| (Path::new("bots").join(path), text.into()))
}

fn program_name() -> String {
    format!("bot{EXE_SUFFIX}")
}

fn compile_job(kit: &Kit, work: &Path) -> Job {
    let Compiler { rustc, sysroot, .. } = &kit.compiler;
    let mut arguments: Vec<Word> = FLAGS.split_whitespace().map(Word::text).collect();
    arguments.extend([Word::text("-L"), Word::text(&kit.folder)]);
    let readable = vec![rustc.clone(), sysroot.join("lib"), kit.folder.clone()];
    Job { readable, ..Job::new(rustc.clone(), arguments, work) }
}
