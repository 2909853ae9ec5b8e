//! Compiles copies of an entry's files into the cache.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::javac::Javac;
use super::resources::Resource;
use super::sources::{Unit, from_base};
use crate::disk::{self};
use crate::model::{EntryResult, Problem, problem};
use crate::programs::diagnosis;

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
    /// Returns the class path: the folder of classes and resources, the bridge, and each library.
    pub fn run(&self, javac: &Javac<'_>) -> EntryResult<Vec<PathBuf>> {
        // The copies are plain UTF-8, because javac rejects a byte-order mark.
        let own = self.units.iter().enumerate();
        let mut files: Vec<_> =
            own.map(|(index, unit)| (staged(index, unit), unit.text.clone().into())).collect();
        for name in self.packages {
            let placeholder = format!("package {name}; class $ {{}}");
            files.push((format!("packages/{name}.java").into(), placeholder.into()));
        }
        for (Resource { places, .. }, bytes) in self.resources.iter().zip(self.bytes) {
            files.extend(places.iter().map(|it| (Path::new("classes").join(it), bytes.clone())));
        }
        let mut class_path = vec!["classes".into(), javac.bridge()?];
        for (index, jar) in self.jars.iter().enumerate() {
            class_path.push(format!("{index}.jar").into());
            files.push((format!("{index}.jar").into(), jar.clone()));
        }
        let folder = javac.compile(&files, &class_path, |said| self.refusal(said))?;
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
