//! Runs a bot written for the 2015 controller, together with our bridge.

mod compile;
mod outline;
mod resources;
mod sources;

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use self::resources::Resource;
pub use self::sources::Sources;
use crate::disk::hash;
use crate::model::{Error, ErrorKind, Host, Limits, Result};
use crate::programs::process::job::{Environment, Job, Word, find};

/// Standard output is the protocol's, so all that the JVM has to say goes to standard error.
const QUIET: [&str; 5] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+DisplayVMOutputToStderr",
    "-Xlog:disable",
    "-Xlog:all=warning:stderr",
    "-XX:-UsePerfData",
];
const FOR_THE_BRIDGE: [&str; 5] = [
    // Games already run side by side.
    "-XX:+UseSerialGC",
    // A fault's message must not depend on the JIT.
    "-XX:-OmitStackTraceInFastThrow",
    // A bot with statics has new classes in each game, which are not worth compiling.
    "-XX:Tier3InvocationThreshold=1500",
    "-XX:Tier3MinInvocationThreshold=1100",
    "-Djava.awt.headless=true",
];

/// The job, and the hash of the helpers and resources. `shown` is the path as the user gave it.
pub fn build(
    shown: &str,
    base: &Path,
    limits: Limits,
    host: &Host,
) -> Result<(Job, Option<String>)> {
    let file = base.join(shown);
    let sources = Sources::beside(&file)?;
    let units = sources.needed_by(&file)?;
    let resources = resources::named_by(&units, sources.folder());
    let bytes = resources.iter().map(Resource::read).collect::<Result<Vec<_>>>()?;
    let javac = find_javac(shown)?;
    let packages = &sources.packages_of(&units);
    let entry = compile::Entry {
        shown,
        base,
        units: &units,
        packages,
        resources: &resources,
        bytes: &bytes,
    };
    let classes = entry.compile(&javac, host)?;
    let class = sources.entry_class(&file).ok_or_else(|| {
        let why = "has no class that extends balloon.Player and is not abstract";
        Error::new(ErrorKind::BotCannotStart, format!("{shown} {why}: name the bot's own file"))
    })?;
    // The runtime beside the compiler is sure to know its class files.
    let beside = Some(javac.with_file_name(format!("java{}", env::consts::EXE_SUFFIX)));
    let java = beside.filter(|java| java.is_file()).map_or_else(|| find(&["java"], shown), Ok)?;

    for resource in resources.iter().filter(|_| limits.sandbox_mib.is_some()) {
        let path = from_base(&resource.path, base);
        host.note(format!("The sandbox shows {shown} its resource {}", path.display()));
    }
    let mut arguments = flags_for(&java, limits);
    arguments.extend(FOR_THE_BRIDGE.map(Word::text));
    // Where the bridge seeks a resource whose name the bot works out as it runs.
    let tops = env::join_paths(units[0].root().into_iter().chain([sources.folder().into()]));
    if let (Ok(tops), None) = (tops, limits.sandbox_mib) {
        arguments.push(Word::text([OsStr::new("-Dwbw.resources="), &tops].join(OsStr::new(""))));
    }
    arguments.extend([
        Word::text("-cp"),
        Word::path(classes),
        Word::text("balloon.Bridge"),
        Word::text(class),
    ]);

    let helpers = units[1..].iter().map(|unit| unit.text.as_bytes());
    let helpers: Vec<&[u8]> = helpers.chain(bytes.iter().map(|it| &it[..])).collect();
    let helpers_sha256 = (!helpers.is_empty()).then(|| hash::sha256(helpers));
    Ok((Job { environment: locale(), ..Job::new(java, arguments, base) }, helpers_sha256))
}

/// The flags that go before all others, if a program is the JVM.
pub fn flags_for(program: &Path, limits: Limits) -> Vec<Word> {
    if program.file_stem().is_none_or(|name| name != "java") {
        return Vec::new();
    }
    // Left to itself, it would size its heap by the machine and outgrow the cap.
    let heap = limits.sandbox_mib.map(|cap| Word::text(format!("-Xmx{}m", cap / 2)));
    QUIET.map(Word::text).into_iter().chain(heap).collect()
}

/// An entry's file, helpers and resources, from `base`.
pub fn files(shown: &str, base: &Path) -> Result<Vec<PathBuf>> {
    let base = std::path::absolute(base).map_err(|error| Error::reading(base, &error))?;
    let file = base.join(shown);
    let paths = Sources::beside(&file)?.files_of(&file)?;
    Ok(paths.iter().map(|path| from_base(path, &base)).collect())
}

fn from_base(path: &Path, base: &Path) -> PathBuf {
    let mut ancestors = base.ancestors().enumerate();
    let shared = ancestors.find_map(|(up, folder)| Some((up, path.strip_prefix(folder).ok()?)));
    shared.map_or(path.into(), |(up, rest)| {
        std::iter::repeat_n(Component::ParentDir, up).chain(rest.components()).collect()
    })
}

/// The setting that lets Java use paths with accents, where the locale is the bare one of cron,
/// containers and clusters.
fn locale() -> Environment {
    let settings = ["LC_ALL", "LC_CTYPE", "LANG"].map(|name| env::var(name).unwrap_or_default());
    let in_force = settings.iter().find(|setting| !setting.is_empty());
    let is_bare = in_force.is_none_or(|it| it == "C" || it == "POSIX");
    is_bare.then(|| ("LC_ALL".into(), "C.UTF-8".into())).into_iter().collect()
}

fn find_javac(needed_by: &str) -> Result<PathBuf> {
    let in_home = || which::which(Path::new(&env::var_os("JAVA_HOME")?).join("bin/javac")).ok();
    let javac = which::which("javac").ok().or_else(in_home);
    let javac = javac.ok_or_else(|| {
        Error::runtime_missing(format!(
            "{needed_by} needs javac, which is not on PATH: install a JDK, 8 or later"
        ))
    })?;
    // A version manager's shim may be a link to a program of another name.
    Ok(fs::canonicalize(&javac)
        .ok()
        .filter(|real| cfg!(unix) && real.ends_with("javac"))
        .unwrap_or(javac))
}
