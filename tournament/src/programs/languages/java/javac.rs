//! One call of `javac`, whose output stays in the cache.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use include_dir::{Dir, include_dir};

use super::jdk::locale;
use crate::disk::{self, cache, hash};
use crate::model::{EntryResult, Host, Limits, Problem, Result, problem, usage};
use crate::programs::build::{compiler, files};
use crate::programs::process::job::{Job, Word};

static KIT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/kits/java");
/// Without annotation processing, javac runs none of an entry's code. A compilation is over before
/// the optimising JIT or a collector's threads can repay their cost.
const FLAGS: &str = "-encoding UTF-8 -proc:none -nowarn -g -d classes \
    -J-XX:+IgnoreUnrecognizedVMOptions -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1";
const TIME: Duration = Duration::from_secs(300);

pub struct Javac<'a> {
    pub program: PathBuf,
    pub limits: Limits,
    pub host: &'a Host,
}

impl Javac<'_> {
    /// The folder of the bridge's classes, which all entries share.
    pub fn bridge(&self) -> EntryResult<PathBuf> {
        let kit = files::embedded(&KIT, &["java"]).into_iter();
        let kit = kit.filter(|(path, _)| *path != Path::new("Starter.java"));
        let files: Vec<_> = kit.map(|(path, text)| (path.into(), text.into())).collect();
        let refusal =
            |said| problem!(MissingLanguage, "needs a JDK that works, 8 or later:\n{said}");
        Ok(self.compile(&files, &["classes".into()], refusal)?.join("classes"))
    }

    /// Writes these files to a folder, compiles the sources among them, and returns that folder.
    /// Relative paths start from it.
    pub fn compile(
        &self,
        files: &[(PathBuf, Vec<u8>)],
        class_path: &[PathBuf],
        refusal: impl Fn(String) -> Problem,
    ) -> EntryResult<PathBuf> {
        let Self { program, limits, host } = self;
        let installed = fs::metadata(program).and_then(|it| it.modified());
        let kit = hash::sha256(files::embedded(&KIT, &["java"]).iter().map(|(_, text)| text));
        let parts = files.iter().map(|(name, bytes)| format!("{name:?} {}", hash::sha256([bytes])));
        let key = hash::sha256(parts.chain([format!("{program:?} {installed:?} {kit}")]));
        cache::made("java", &key, |folder| {
            disk::create_folder(&folder.join("classes"))?;
            files.iter().try_for_each(|(name, bytes)| files::write(&folder.join(name), bytes))?;
            let mut job =
                Job { environment: locale(), ..Job::new(program.clone(), Vec::new(), folder) };
            // Left to itself, the JVM would size its heap by the machine and outgrow the cap.
            let heap = compiler::cap_mib(*limits).map(|cap| format!("-J-Xmx{}m", cap / 2));
            job.arguments.extend(FLAGS.split(' ').chain(heap.as_deref()).map(Word::text));
            job.arguments.extend(class_path_flag(class_path)?);
            let sources = files.iter().filter(|(name, _)| disk::extension(name) == "java");
            job.arguments.extend(sources.map(|(name, _)| Word::text(name)));
            job.readable.extend(class_path.iter().filter(|it| it.is_absolute()).cloned());
            let outcome = compiler::run(job, TIME, *limits, host)?;
            if outcome.status == 0 { Ok(()) } else { Err(refusal(outcome.output).into()) }
        })
    }
}

pub fn class_path_flag(places: &[PathBuf]) -> Result<[Word; 2]> {
    let refusal = |error| usage!("Java cannot use the cache ({error}): set XDG_CACHE_HOME");
    Ok(["-cp".into(), env::join_paths(places).map_err(refusal)?].map(Word::text))
}
