//! Runs a bot written for the 2015 controller, together with our bridge.

mod compile;
mod javac;
mod jdk;
mod outline;
mod resources;
mod sources;

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use self::compile::Compilation;
use self::javac::{Javac, class_path_flag};
use self::jdk::{find_javac, locale};
use self::outline::{Outline, Type};
use self::sources::{Sources, from_base};
use super::common::{EntryPath, Language, Prepared, Role, jvm};
use crate::disk::{self, hash};
use crate::model::{EntryError, EntryResult, Host, InFile, Limits, problem};
use crate::programs::process::job::{Job, Word};
use crate::programs::process::runtimes::find;

const NO_BOT: &str = "has no class that extends balloon.Player, and no bot uses it: if it is \
    an entry, add the class that it extends";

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
            .then(|| if has_bot() { Role::Bot(None) } else { Role::NoBot(Some(NO_BOT)) })
    }

    fn recognise_block(&self, code: &str) -> bool {
        let is_bot = |class: &Type| class.parent.as_deref() == Some("Player");
        // JavaScript has such classes too, but no `public` and no package to import.
        let Outline { types, qualifiers, .. } = Outline::of(code);
        let names_our_package =
            qualifiers.contains(&vec!["balloon".into()]) && code.contains("import ");
        types.iter().any(|class| is_bot(class) && (class.is_public || names_our_package))
    }

    /// Its own file, its helpers and then its resources.
    fn files(&self, EntryPath { shown, base, .. }: EntryPath<'_>) -> EntryResult<Vec<PathBuf>> {
        let base = std::path::absolute(base).reading(base)?;
        let file = base.join(shown);
        let sources = Sources::beside(&file)?;
        let units = sources.needed_by(&file)?;
        let resources = resources::named_by(&units, &sources.folder);
        let resources: BTreeSet<&PathBuf> = resources.iter().map(|it| &it.path).collect();
        let paths = units.iter().map(|unit| &unit.path).chain(resources);
        Ok(paths.map(|path| from_base(path, &base)).collect())
    }

    fn command(&self, entry: EntryPath<'_>, limits: Limits, host: &Host) -> EntryResult<Prepared> {
        let EntryPath { shown, base, .. } = entry;
        let file = entry.full();
        let sources = Sources::beside(&file)?;
        let units = sources.needed_by(&file)?;
        let resources = resources::named_by(&units, &sources.folder);
        let read = |file: &Path| disk::read_bytes(file).map_err(EntryError::unreadable);
        let bytes = resources.iter().map(|it| read(&it.path)).collect::<EntryResult<Vec<_>>>()?;
        let jars = entry.own_folder.into_iter().flat_map(resources::jars);
        let jars = &jars.map(|jar| read(&jar)).collect::<EntryResult<Vec<_>>>()?;
        let javac = Javac { program: find_javac()?, limits, host };
        let packages = &sources.packages_of(&units);
        let compilation = Compilation {
            base,
            units: &units,
            packages,
            resources: &resources,
            bytes: &bytes,
            jars,
        };
        let class_path = compilation.run(&javac)?;
        let class = sources.entry_class(&file).ok_or_else(|| {
            let why = "has no class that extends balloon.Player and is not abstract";
            problem!(Start, "{why}: name the bot's own file")
        })?;
        // The runtime beside the compiler is sure to know its class files.
        let beside = Some(javac.program.with_file_name(format!("java{}", env::consts::EXE_SUFFIX)));
        let java = beside.filter(|java| java.is_file()).map_or_else(|| find(&["java"]), Ok)?;

        for resource in
            resources.iter().filter(|_| limits.sandbox_mib.is_some() && entry.own_folder.is_none())
        {
            let path = from_base(&resource.path, base);
            host.note(format!("The sandbox shows {shown} its resource {}", path.display()));
        }
        let mut arguments = jvm::flags_for(&java, limits);
        arguments.extend(jvm::flags_for_the_bridge(limits));
        // Where the bridge seeks a resource whose name the bot works out as it runs.
        let works_in = entry.own_folder.map_or(base.into(), |own| own.path.join(&own.works_in));
        let tops = resources::folders(units[0], entry.own_folder);
        let tops =
            env::join_paths(tops.iter().map(|top| Path::new(".").join(from_base(top, &works_in))));
        if let (Ok(tops), true) = (tops, limits.sandbox_mib.is_none() || entry.own_folder.is_some())
        {
            arguments
                .push(Word::text([OsStr::new("-Dwbw.resources="), &tops].join(OsStr::new(""))));
        }
        arguments.extend(class_path_flag(&class_path)?);
        arguments.extend(["balloon.Bridge", &class].map(Word::text));
        let helpers = units[1..].iter().map(|unit| unit.text.as_bytes());
        let helpers: Vec<&[u8]> = helpers.chain(bytes.iter().map(|it| &it[..])).collect();
        let helpers_sha256 = (!helpers.is_empty()).then(|| hash::sha256(helpers));
        let job = Job { environment: locale(), readable: class_path, ..entry.job(java, arguments) };
        let main_file = Some(format!("{}.java", units[0].proper_name()));
        Ok(Prepared {
            main_file,
            ..Prepared::of_file(job, shown, base)?.compiled_with(helpers_sha256)
        })
    }
}
