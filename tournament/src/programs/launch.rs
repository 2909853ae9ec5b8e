//! From a source to the command that runs it, by way of any build that it needs.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::model::{Error, Host, Limits, ProgramRecord, Result, usage};
use crate::programs::build::kits;
use crate::programs::discovery::source::{Language, Source, file_of_command};
use crate::programs::languages::package;
use crate::programs::languages::package::Drift;
use crate::programs::languages::watched_file::Entered;
use crate::programs::languages::{java, rust};
use crate::programs::process::job::{Invocation, Job, Word, find};
use crate::programs::process::script;

/// Makes Python read UTF-8, play the same each time, and leave no files beside a bot.
pub const ENVIRONMENT: [(&str, &str); 3] =
    [("PYTHONUTF8", "1"), ("PYTHONHASHSEED", "0"), ("PYTHONDONTWRITEBYTECODE", "1")];

pub struct Launch {
    invocation: Invocation,
    name: Option<String>,
    hint: Option<&'static str>,
    /// The files that each new process reads.
    watched: Vec<Entered>,
    _drift: Option<Drift>,
}

/// What each kind of source comes to.
pub struct Prepared {
    pub job: Job,
    pub record: ProgramRecord,
    pub name: Option<String>,
    pub watched: Vec<Entered>,
    pub drift: Option<Drift>,
}

impl Prepared {
    /// A job that `path` stands for. It is watched, as it is read at each start.
    fn of_file(job: Job, path: &str) -> Result<Self> {
        let file = Entered::read(job.folder.join(path))?;
        let mut prepared = Self::new(job, path, Some(file.sha256.clone()));
        prepared.watched.push(file);
        Ok(prepared)
    }

    /// A job that runs what was compiled from `path`, and so outlasts an edit.
    fn of_compiled(job: Job, path: &str, helpers_sha256: Option<String>) -> Result<Self> {
        let mut prepared = Self { watched: Vec::new(), ..Self::of_file(job, path)? };
        prepared.record.helpers_sha256 = helpers_sha256;
        Ok(prepared)
    }

    pub fn new(job: Job, path: &str, sha256: Option<String>) -> Self {
        let record =
            ProgramRecord { path: path.into(), sha256, helpers_sha256: None, author: None };
        Self { job, record, name: None, watched: Vec::new(), drift: None }
    }
}

impl Launch {
    pub fn prepare(
        source: &Source,
        base: &Path,
        limits: Limits,
        host: &Host,
    ) -> Result<(Self, ProgramRecord)> {
        let base = std::path::absolute(base).map_err(|error| Error::reading(base, &error))?;
        let Prepared { mut job, record, name, watched, drift } = match source {
            Source::File(path, language) => file(path, *language, &base, limits, host)?,
            Source::Package(path) => package::prepare(path, &base, limits, host)?,
            Source::Command(words) => command(words, &source.spec(), &base, limits)?,
        };
        job.environment.extend(ENVIRONMENT.map(|(name, value)| (name.into(), value.into())));
        let (kits, is_shut_in) = (kits::unpack()?, limits.sandbox_mib.is_some());
        job.environment.extend(if is_shut_in {
            kits.own_environment()
        } else {
            kits.environment()
        });
        job.readable.push(kits.folder().into());
        let is_alone = is_shut_in && !matches!(source, Source::Package(_));
        let hint = is_alone.then_some(
            "The sandbox hides the files beside it. If it needs them, put them all in a folder \
             with a bot.toml",
        );
        let invocation = job.invocation(limits.sandbox_mib, host)?;
        Ok((Self { invocation, name, hint, watched, _drift: drift }, record))
    }

    pub fn has_changed(&self) -> bool {
        self.watched.iter().any(Entered::has_changed)
    }

    /// The name in its `bot.toml`, which overrides the one that it gives.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// What may explain its ending before it says hello.
    pub fn hint(&self) -> Option<&str> {
        self.hint
    }

    pub fn invocation(&self) -> &Invocation {
        &self.invocation
    }
}

fn file(
    path: &str,
    language: Language,
    base: &Path,
    limits: Limits,
    host: &Host,
) -> Result<Prepared> {
    let file = base.join(path);
    let job = match language {
        Language::Executable => {
            script::check(&file, path, base)?;
            Job { tools: script::tools(&file), ..Job::new(file, Vec::new(), base) }
        }
        Language::Python => {
            let runner = Word::text(include_str!("languages/run_script.py"));
            let arguments = vec![Word::text("-c"), runner, Word::path(file)];
            let python = host.python.clone().map_or_else(|| find(&["python3", "python"], path), Ok);
            Job::new(python?, arguments, base)
        }
        Language::JavaScript => {
            // Node goes by the name at the end of a link.
            let real = fs::canonicalize(&file).ok().filter(|_| file.is_symlink());
            Job::new(find(&["node", "nodejs"], path)?, vec![Word::path(real.unwrap_or(file))], base)
        }
        Language::Rust => {
            let (job, helpers_sha256) = rust::build(path, base, limits, host)?;
            return Prepared::of_compiled(job, path, helpers_sha256);
        }
        Language::Java => {
            let (job, helpers_sha256) = java::build(path, base, limits, host)?;
            return Prepared::of_compiled(job, path, helpers_sha256);
        }
    };
    Prepared::of_file(job, path)
}

fn command(words: &[String], spec: &str, base: &Path, limits: Limits) -> Result<Prepared> {
    let name = &words[0];
    let program = which::which_in(name, env::var_os("PATH"), base).map_err(|_| {
        usage!("exec: there is no program {name} that can be run: check its name and PATH")
    })?;
    script::check(&program, name, base)?;
    let named = |word: &String| Some(base.join(word)).filter(|path| path.is_file());
    let files: Vec<PathBuf> = words.iter().filter_map(named).collect();
    let arguments = words[1..].iter().map(|word| Word { text: word.into(), names: named(word) });
    let arguments = java::flags_for(&program, limits).into_iter().chain(arguments).collect();
    let tools = files.iter().flat_map(|file| script::tools(file)).collect();
    let job = Job { tools, ..Job::new(program, arguments, base) };
    match file_of_command(words, base) {
        Some(path) => Prepared::of_file(job, path),
        None => Ok(Prepared::new(job, spec, None)),
    }
}
