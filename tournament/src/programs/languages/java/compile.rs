//! Compiles copies of an entry's files into the cache.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use include_dir::{Dir, include_dir};

use super::jdk::locale;
use super::resources::Resource;
use super::sources::{Unit, from_base};
use crate::disk::{self, cache, hash};
use crate::model::{EntryResult, Host, Limits, Problem, problem};
use crate::programs::build::{compiler, files};
use crate::programs::diagnosis;
use crate::programs::process::job::{Job, Word};

static KIT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/kits/java");
/// Without annotation processing, javac runs none of an entry's code.
const FLAGS: &str = "-encoding UTF-8 -proc:none -nowarn -g -d classes";
/// A compilation is over before the optimising JIT or a collector's threads can repay their cost.
const JVM_FLAGS: [&str; 3] =
    ["-J-XX:+IgnoreUnrecognizedVMOptions", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1"];
const TIME: Duration = Duration::from_secs(300);

pub struct Compilation<'a> {
    pub base: &'a Path,
    pub units: &'a [&'a Unit],
    pub packages: &'a BTreeSet<String>,
    pub resources: &'a [Resource],
    /// Those of each resource.
    pub bytes: &'a [Vec<u8>],
    /// The bytes of each library.
    pub jars: &'a [Vec<u8>],
}

impl Compilation<'_> {
    /// Returns the class path: the folder of classes and resources, and then each library.
    pub fn run(&self, javac: &Path, limits: Limits, host: &Host) -> EntryResult<Vec<PathBuf>> {
        // The copies are plain UTF-8, because javac rejects a byte-order mark.
        let own = self.units.iter().enumerate();
        let own = own.map(|(index, unit)| (staged(index, unit), unit.text.as_bytes()));
        let kit = files::embedded(&KIT, &["java"]).into_iter();
        let bridge = kit.filter(|(path, _)| *path != Path::new("Starter.java"));
        let bridge = bridge.map(|(path, text)| (Path::new("bridge").join(path), text.as_bytes()));
        let placeholders = self.packages.iter().map(|name| {
            (
                Path::new("packages").join(format!("{name}.java")),
                format!("package {name}; class $ {{}}"),
            )
        });
        let placeholders: Vec<(PathBuf, String)> = placeholders.collect();
        let placeholders = placeholders.iter().map(|(name, text)| (name.clone(), text.as_bytes()));
        let sources: Vec<(PathBuf, &[u8])> = own.chain(bridge).chain(placeholders).collect();
        let resources = self.resources.iter().zip(self.bytes).flat_map(|(resource, bytes)| {
            resource.places.iter().map(|place| (Path::new("classes").join(place), &bytes[..]))
        });
        let jars = self.jars.iter().zip(0..).map(|(jar, n)| (format!("{n}.jar").into(), &jar[..]));
        let class_path = ["classes".into()].into_iter().chain(jars.clone().map(|(name, _)| name));
        let class_path: Vec<PathBuf> = class_path.collect();
        let files: Vec<(PathBuf, &[u8])> =
            sources.iter().cloned().chain(resources).chain(jars).collect();

        let installed = format!("{javac:?} {:?}", fs::metadata(javac).and_then(|it| it.modified()));
        let parts = files.iter().map(|(name, bytes)| format!("{name:?} {}", hash::sha256([bytes])));
        let folder = cache::made("java", &hash::sha256(parts.chain([installed])), |folder| {
            disk::create_folder(&folder.join("classes"))?;
            for (name, bytes) in &files {
                files::write(&folder.join(name), bytes)?;
            }
            // Left to itself, the JVM would size its heap by the machine and outgrow the cap.
            let heap =
                compiler::cap_mib(limits).map(|cap| Word::text(format!("-J-Xmx{}m", cap / 2)));
            let flags = JVM_FLAGS.into_iter().chain(FLAGS.split(' ')).map(Word::text);
            let names = sources.iter().map(|(name, _)| Word::text(name));
            let joined = std::env::join_paths(&class_path).expect("no name has a separator");
            let flags = flags.chain([Word::text("-cp"), Word::text(joined)]);
            let arguments = heap.into_iter().chain(flags).chain(names).collect();
            let job = Job { environment: locale(), ..Job::new(javac.into(), arguments, folder) };
            match compiler::run(job, TIME, limits, host)? {
                outcome if outcome.status == 0 => EntryResult::Ok(()),
                outcome => Err(self.refusal(outcome.output).into()),
            }
        })?;
        Ok(class_path.iter().map(|place| folder.join(place)).collect())
    }

    fn refusal(&self, mut messages: String) -> Problem {
        for (index, unit) in self.units.iter().enumerate() {
            let copy = staged(index, unit);
            let own = from_base(&unit.path, self.base);
            messages = messages.replace(&*copy.to_string_lossy(), &own.to_string_lossy());
        }
        let found = diagnosis::of_build(&messages, Some(&disk::file_name(&self.units[0].path)));
        problem!(Build, "does not compile:\n{messages}").with_diagnosis(found)
    }
}

/// Named as javac demands, whatever a download or a mail program has made of the name.
fn staged(index: usize, unit: &Unit) -> PathBuf {
    Path::new("entry").join(index.to_string()).join(format!("{}.java", unit.proper_name()))
}
