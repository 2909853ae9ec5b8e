//! Runs a bot written for the 2015 controller, together with our bridge.

mod compile;
mod jdk;
mod outline;
mod resources;
mod sources;

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use self::compile::Compilation;
use self::jdk::{find_javac, locale};
use self::outline::{Outline, Type};
use self::resources::Resource;
use self::sources::{Sources, from_base};
use super::common::{EntryPath, Language, Prepared, Role, jvm};
use crate::disk::{self, hash};
use crate::model::{Error, Host, Limits, Result};
use crate::programs::process::job::{Job, Word};
use crate::programs::process::runtimes::find;

const NO_BOT: &str = "none of its classes extends balloon.Player, and no bot uses it: if it is an \
    entry, add the class that it extends";

pub struct Java;

impl Language for Java {
    fn endings(&self) -> &'static [&'static str] {
        &["java"]
    }

    fn recognise(&self, path: &Path) -> Option<Role> {
        let has_bot = || {
            disk::read_text(path).is_ok_and(|code| code.contains("extends"))
                && Sources::beside(path).is_ok_and(|it| it.entry_class(path).is_some())
        };
        self.is_source_file(path)
            .then(|| if has_bot() { Role::BOT } else { Role::NoBot(Some(NO_BOT)) })
    }

    fn recognise_block(&self, code: &str) -> bool {
        let is_bot = |class: &Type| class.parent.as_deref() == Some("Player");
        code.contains("public ") && Outline::of(code).types.iter().any(is_bot)
    }

    /// Its own file, its helpers and then its resources.
    fn files(&self, EntryPath { shown, base, .. }: EntryPath<'_>) -> Result<Vec<PathBuf>> {
        let base = std::path::absolute(base).map_err(|error| Error::reading(base, &error))?;
        let file = base.join(shown);
        let sources = Sources::beside(&file)?;
        let units = sources.needed_by(&file)?;
        let resources = resources::named_by(&units, sources.folder());
        let resources: BTreeSet<&PathBuf> = resources.iter().map(|it| &it.path).collect();
        let paths = units.iter().map(|unit| &unit.path).chain(resources);
        Ok(paths.map(|path| from_base(path, &base)).collect())
    }

    fn command(&self, entry: EntryPath<'_>, limits: Limits, host: &Host) -> Result<Prepared> {
        build(entry, limits, host)
    }
}

fn build(entry: EntryPath<'_>, limits: Limits, host: &Host) -> Result<Prepared> {
    let EntryPath { shown, base, .. } = entry;
    let file = entry.full();
    let sources = Sources::beside(&file)?;
    let units = sources.needed_by(&file)?;
    let resources = resources::named_by(&units, sources.folder());
    let bytes = resources.iter().map(Resource::read).collect::<Result<Vec<_>>>()?;
    let javac = find_javac(shown)?;
    let packages = &sources.packages_of(&units);
    let compilation =
        Compilation { shown, base, units: &units, packages, resources: &resources, bytes: &bytes };
    let classes = compilation.run(&javac, limits, host)?;
    let class = sources.entry_class(&file).ok_or_else(|| {
        let why = "has no class that extends balloon.Player and is not abstract";
        Error::cannot_start(format!("{shown} {why}: name the bot's own file"))
    })?;
    // The runtime beside the compiler is sure to know its class files.
    let beside = Some(javac.with_file_name(format!("java{}", env::consts::EXE_SUFFIX)));
    let java = beside.filter(|java| java.is_file()).map_or_else(|| find(&["java"], shown), Ok)?;

    for resource in
        resources.iter().filter(|_| limits.sandbox_mib.is_some() && entry.own_folder.is_none())
    {
        let path = from_base(&resource.path, base);
        host.note(format!("The sandbox shows {shown} its resource {}", path.display()));
    }
    let mut arguments = jvm::flags_for(&java, limits);
    arguments.extend(jvm::flags_for_the_bridge(limits));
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
    let job = Job { environment: locale(), ..entry.job(java, arguments) };
    Ok(Prepared::of_file(job, shown, base)?.compiled_with(helpers_sha256))
}
