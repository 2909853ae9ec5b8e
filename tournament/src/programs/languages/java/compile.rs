//! Compiles copies of an entry's files into the cache.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::resources::Resource;
use super::sources::Unit;
use super::{from_base, locale};
use crate::disk::cache;
use crate::disk::{self, hash};
use crate::model::{Error, ErrorKind, Host, Limits, Result};
use crate::programs::build::compiler::Build;
use crate::programs::build::kits::BRIDGE;
use crate::programs::diagnosis;

/// Without annotation processing javac runs none of an entry's code, and so needs no sandbox.
const FLAGS: &str = "-encoding UTF-8 -proc:none -nowarn -g -cp classes -d classes";
/// A compilation is over before the optimising JIT can repay its cost.
const JVM_FLAGS: [&str; 2] = ["-J-XX:+IgnoreUnrecognizedVMOptions", "-J-XX:TieredStopAtLevel=1"];
const TIME: Duration = Duration::from_secs(300);

pub struct Entry<'a> {
    pub shown: &'a str,
    pub base: &'a Path,
    pub units: &'a [&'a Unit],
    pub packages: &'a BTreeSet<String>,
    pub resources: &'a [Resource],
    /// Those of each resource.
    pub bytes: &'a [Vec<u8>],
}

impl Entry<'_> {
    /// Returns the folder of classes and resources.
    pub fn compile(&self, javac: &Path, host: &Host) -> Result<PathBuf> {
        // The copies are plain UTF-8, because javac rejects a byte-order mark.
        let own = self.units.iter().enumerate();
        let own = own.map(|(index, unit)| (staged(index, unit), unit.text.as_bytes()));
        let bridge = BRIDGE.iter().map(|it| (Path::new("bridge").join(it.0), it.1.as_bytes()));
        let fillers = self.packages.iter().map(|name| {
            (
                Path::new("packages").join(format!("{name}.java")),
                format!("package {name}; class $ {{}}"),
            )
        });
        let fillers: Vec<(PathBuf, String)> = fillers.collect();
        let fillers = fillers.iter().map(|(name, text)| (name.clone(), text.as_bytes()));
        let sources: Vec<(PathBuf, &[u8])> = own.chain(bridge).chain(fillers).collect();
        let resources = self.resources.iter().zip(self.bytes).flat_map(|(resource, bytes)| {
            resource.places.iter().map(|place| (Path::new("classes").join(place), &bytes[..]))
        });
        let files: Vec<(PathBuf, &[u8])> = sources.iter().cloned().chain(resources).collect();

        let installed = format!("{javac:?} {:?}", fs::metadata(javac).and_then(|it| it.modified()));
        let parts = files.iter().map(|(name, bytes)| format!("{name:?} {}", hash::sha256([bytes])));
        let folder = cache::made("java", &hash::sha256(parts.chain([installed])), |folder| {
            disk::create_folder(&folder.join("classes"))?;
            for (name, bytes) in &files {
                let path = folder.join(name);
                disk::create_folder(path.parent().unwrap_or(folder))?;
                fs::write(&path, bytes).map_err(|error| Error::writing(&path, &error))?;
            }
            let names = sources.iter().map(|(name, _)| OsString::from(name));
            let flags = JVM_FLAGS.into_iter().chain(FLAGS.split(' ')).map(OsString::from);
            let build = Build {
                shown: self.shown,
                program: javac.into(),
                arguments: flags.chain(names).collect(),
                folder: folder.into(),
                readable: Vec::new(),
                environment: locale(),
                time: TIME,
            };
            match build.run(Limits::default(), host)? {
                outcome if outcome.succeeded => Ok(()),
                outcome => Err(self.refusal(outcome.output)),
            }
        })?;
        Ok(folder.join("classes"))
    }

    fn refusal(&self, mut messages: String) -> Error {
        for (index, unit) in self.units.iter().enumerate() {
            let (copy, own) = (staged(index, unit), from_base(&unit.path, self.base));
            messages = messages.replace(&*copy.to_string_lossy(), &own.to_string_lossy());
        }
        let message = format!("{} does not compile:\n{messages}", self.shown);
        Error::new(ErrorKind::BotCannotStart, message)
            .with_diagnosis(diagnosis::of_build(&messages))
    }
}

/// Named as javac demands, whatever a download or a mail program has made of the name.
fn staged(index: usize, unit: &Unit) -> PathBuf {
    Path::new("entry").join(index.to_string()).join(format!("{}.java", unit.proper_name()))
}
