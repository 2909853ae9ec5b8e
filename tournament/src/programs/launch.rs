//! From a source to the command that runs it, by way of any build that it needs.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::languages::present_sha256;
use crate::disk::{self, extension, file_name};
use crate::model::{EntryResult, Host, InFile, Limits, Result, usage};
use crate::programs::build::kits;
use crate::programs::discovery::{Source, SourceKind, working_folder};
use crate::programs::languages::common::{
    Contents, EntryPath, HashedFile, Language, MANIFEST, Origin, OwnFolder, Prepared, TOOL_MARKS,
    is_code, jvm,
};
use crate::programs::process::interface::Process;
use crate::programs::process::job::{Access, Job, Word};
use crate::programs::process::system_process::SystemProcess;
use crate::programs::process::{runtimes, sandbox, script};
use crate::threads::lock;

/// How Python, Node and the system say that a file is missing.
const NOT_FOUND: [&str; 4] =
    ["No module named", "Cannot find module", "No such file", "no such file"];
/// How the Python kit says that a bot's file lacks its last line.
const NEVER_STARTED: &str = " was never started: ";

type Start = Box<dyn Fn() -> Result<Box<dyn Process>> + Send + Sync>;

#[derive(Default)]
pub struct Launch {
    /// None if the entry has not been built.
    start: Option<Start>,
    pub entry: Prepared,
    /// Where the paths that its author knows start.
    base: PathBuf,
    /// Whether it is one file, which may have been entered by mistake.
    is_loose_file: bool,
    /// Its file, if the sandbox shows it nothing of the folder around that.
    file_shown_alone: Option<PathBuf>,
}

impl Launch {
    pub fn prepare(source: &Source, base: &Path, limits: Limits, host: &Host) -> EntryResult<Self> {
        let base = &std::path::absolute(base).reading(base)?;
        let mut entry = prepared(source, base, limits, host)?;
        let mut job = std::mem::take(&mut entry.job);
        let is_sandboxed = limits.sandbox_mib.is_some();
        let kits = kits::unpack()?;
        job.environment.extend(kits::interpreter_settings());
        job.environment.extend(kits::environment(&kits, is_sandboxed));
        job.readable.push(kits);
        let file = Some(base.join(&entry.record.path)).filter(|file| file.is_file());
        let is_alone = is_sandboxed && job.access == Access::None;
        let job = sandbox::confine(job, limits.sandbox_mib, host)?;
        Ok(Self {
            start: Some(Box::new(move || Ok(Box::new(SystemProcess::start(&job)?)))),
            entry,
            base: base.components().collect(),
            is_loose_file: matches!(source.kind, SourceKind::Path(_)) && file.is_some(),
            file_shown_alone: file.filter(|_| is_alone),
        })
    }

    pub fn has_changed(&self) -> bool {
        self.entry.watched.iter().any(HashedFile::has_changed)
    }

    /// Advice for a program that printed `evidence` and ended, if that shows it missing a file which
    /// is there, and which the sandbox hides.
    pub fn hint(&self, evidence: &str) -> Option<String> {
        let file = self.file_shown_alone.as_ref()?;
        let complaints =
            evidence.lines().filter(|line| NOT_FOUND.iter().any(|it| line.contains(it)));
        let is_gap = |c: char| c.is_whitespace() || "'\"`/:,()".contains(c);
        let words: Vec<&OsStr> =
            complaints.flat_map(|it| it.split(is_gap)).map(OsStr::new).collect();
        let is_named = |path: &PathBuf| {
            [path.file_name(), path.file_stem()].iter().flatten().any(|it| words.contains(it))
        };
        let mut beside = disk::list(file.parent()?).ok()?.into_iter().filter(|it| it != file);
        Some(format!(
            "The sandbox hides {}, which lies beside it. Put the bot and its files in a folder of \
             their own, and enter that",
            file_name(&beside.find(is_named)?)
        ))
    }

    /// The likely reason that a program printed `evidence` and ended, with no error and no hello.
    pub fn why_it_ended_early<'a>(&self, evidence: &'a str) -> Option<&'a str> {
        let helper = "If it is a helper and not a bot, put it in a folder with its bot";
        let from_kit = evidence.lines().find(|line| line.contains(NEVER_STARTED));
        from_kit.or(self.is_loose_file.then_some(helper))
    }

    /// What the program printed, with its files called as its author knows them.
    pub fn with_short_paths(&self, printed: &str) -> String {
        match self.base.parent() {
            Some(_) => printed.replace(&*self.base.join("").to_string_lossy(), ""),
            None => printed.into(),
        }
    }

    pub fn start(&self) -> Result<Box<dyn Process>> {
        self.start.as_ref().expect("only what is built is started")()
    }

    /// Does what is left once it has played, such as storing its saves.
    pub fn finish(&self, host: &Host) {
        drop(lock(&self.entry.after_play).take());
        if let Some((folder, before)) = &self.entry.writable
            && present_sha256(folder, "").is_ok_and(|now| now != *before)
        {
            host.warn(format!(
                "files in {} changed while it played, so its games cannot be resumed or replayed. \
                 If the bot writes them itself, list them in a {MANIFEST}, as in saves = [\"log.txt\"]",
                self.entry.record.path
            ));
        }
    }
}

fn prepared(source: &Source, base: &Path, limits: Limits, host: &Host) -> EntryResult<Prepared> {
    let &Source { spec: ref shown, origin, .. } = source;
    let entry = EntryPath { origin, ..EntryPath::new(shown, base) };
    match &source.kind {
        SourceKind::Path(language) => language.command(entry, limits, host),
        SourceKind::Folder { main_file, language } => {
            folder(entry, main_file, *language, limits, host)
        }
        SourceKind::Unpacked { sha256, base, inner, links } => {
            if let Some(link) = links.first().filter(|_| origin != Origin::Stored) {
                host.warn(format!(
                    "{shown} holds the link {link}, which is left out like any other: if the bot \
                     needs it, put a copy there"
                ));
            }
            let mut inner = inner.clone();
            inner.origin = origin;
            let mut prepared = prepared(&inner, base, limits, host)?;
            prepared.record.path.clone_from(shown);
            prepared.record.sha256 = Some(sha256.clone());
            prepared.record.helpers_sha256 = None;
            Ok(prepared)
        }
        SourceKind::Command(words) => command(words, shown, base, limits),
    }
}

/// A folder with one bot, which sees all of it, and is recorded by the hash of all of it.
fn folder(
    entry: EntryPath<'_>,
    main_file: &Path,
    language: &dyn Language,
    limits: Limits,
    host: &Host,
) -> EntryResult<Prepared> {
    let contents = Contents::of(entry.base, entry.shown, &[], TOOL_MARKS)?;
    contents.warn_of_links_out(host);
    let (hashed, sha256) = contents.hash()?;
    let main = Path::new(entry.shown).join(main_file);
    let works_in = working_folder(&entry.full(), main_file, &contents.files);
    let own = OwnFolder { path: entry.full(), works_in, files: contents.files.clone() };
    let main = EntryPath { shown: &main.to_string_lossy(), own_folder: Some(&own), ..entry };
    let mut prepared = language.command(main, limits, host)?;
    prepared.record.path = entry.shown.into();
    prepared.record.sha256 = Some(sha256.clone());
    // A bot that was compiled watches nothing, as it reads no code again.
    if !prepared.watched.is_empty() {
        prepared.watched = hashed.into_iter().filter(|it| is_code(&it.path)).collect();
    }
    prepared.writable = Some((entry.full(), sha256));
    Ok(prepared)
}

fn command(words: &[String], spec: &str, base: &Path, limits: Limits) -> EntryResult<Prepared> {
    let name = &words[0];
    let program = runtimes::named(name, base).ok_or_else(|| {
        usage!("exec: there is no program {name} that can be run: check its name and PATH")
    })?;
    script::check(&program, base)?;
    let named = |word: &String| Some(base.join(word)).filter(|path| path.is_file());
    let files: Vec<PathBuf> = words.iter().filter_map(named).collect();
    let arguments = words[1..].iter().map(|word| Word { text: word.into(), names: named(word) });
    let arguments = jvm::flags_for(&program, limits).into_iter().chain(arguments).collect();
    let tools = files.iter().flat_map(|file| script::tools(file)).collect();
    let job = Job { tools, ..Job::new(program, arguments, base) };
    match file_of_command(words, base) {
        Some(path) => Prepared::of_file(job, path, base),
        None => Ok(Prepared::new(job, spec, None)),
    }
}

/// The file that stands for a command, and is hashed. A file that is neither a script nor the
/// program is a last resort, since it may be one that the bot writes to.
fn file_of_command<'a>(words: &'a [String], base: &Path) -> Option<&'a String> {
    let (name, arguments) = words.split_first()?;
    let is_file = |word: &&String| base.join(word).is_file();
    let is_script =
        |word: &&String| is_file(word) && script::ENDINGS.contains(&&*extension(Path::new(word)));
    let own_file = Some(name).filter(|name| name.contains(['/', '\\']) && is_file(name));
    let first_file = arguments.iter().find(|word| !word.starts_with('-')).filter(is_file);
    arguments.iter().find(is_script).or(own_file).or(first_file)
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Launch {
        pub fn simulated(start: Start) -> Self {
            Self { start: Some(start), ..Self::default() }
        }
    }
}
