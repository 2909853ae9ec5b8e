//! The entries at a path: one, or each of those in a folder.

use std::fs;
use std::path::{Path, PathBuf};

use super::left_out::{is_clutter, is_named_as_code, or_as_command};
use super::search::{Inside, Search, Verdict, is_module_of};
use super::source::{Source, SourceKind};
use crate::disk::{self, extension, file_name};
use crate::model::{EntryResult, InFile, Problem, Result, problem, usage};
use crate::programs::languages::common::{Origin, has_manifest, is_manifest};
use crate::text::with_slashes;

/// The path of each thing in a folder of entries, with its entry or why it is left out.
pub type Found = Vec<(String, Result<Source, Problem>)>;

impl Source {
    /// The entry at a path, or each of those in a folder of entries. `is_seated` says whether the
    /// compiled-in bot of some name is in the line-up already.
    pub fn at(spec: &str, base: &Path, is_seated: &dyn Fn(&str) -> bool) -> Result<Found> {
        let path = base.join(spec);
        if path.is_dir() && !has_manifest(&path) {
            if let Some(source) = only_bot(spec, base)? {
                return Ok(vec![(spec.into(), Ok(source))]);
            }
            return in_folder(spec, base, is_seated);
        } else if is_manifest(&path) && !path.is_dir() {
            let folder = Path::new(spec).parent().filter(|it| *it != Path::new(""));
            // The slash keeps it from being taken for a bot's name.
            let folder = format!("{}/", folder.unwrap_or(Path::new(".")).display());
            return Self::at(&folder, base, is_seated);
        }
        match Self::one(spec, base) {
            Ok(source) => Ok(vec![(spec.into(), Ok(source))]),
            Err(error) => {
                Err(usage!("{spec} {}{}", error.into_problem()?.text, or_as_command(spec)))
            }
        }
    }

    /// What is at a path, taken as one entry.
    pub fn one(spec: &str, base: &Path) -> EntryResult<Self> {
        let search = Search::new(base);
        match search.entry(Path::new(spec))? {
            Verdict::Bot(mut source, _)
            | Verdict::Script(mut source)
            | Verdict::NoBot(mut source, _) => {
                let Inside { bots, packed, .. } = search.inside(Path::new(spec));
                let archives = packed.iter().filter(|it| extension(it) == "zip").count();
                source.has_several_bots = bots.len() + archives > 1;
                Ok(source)
            }
            Verdict::NoEntry(problem) => Err(problem.into()),
        }
    }

    /// The entries in a folder, which is not itself one whatever lies in it.
    pub fn all_in(spec: &str, base: &Path) -> Result<Found> {
        in_folder(spec, base, &|_| false)
    }

    /// What one file or folder would be in a folder of entries.
    pub fn as_listed(spec: &str, base: &Path) -> Result<Found> {
        Ok(vec![match Search::new(base).entry(Path::new(spec))? {
            Verdict::Bot(source, _) | Verdict::Script(source) => (source.spec.clone(), Ok(source)),
            Verdict::NoBot(_, problem) | Verdict::NoEntry(problem) => (spec.into(), Err(problem)),
        }])
    }
}

/// The entry that a named folder is, if it has one bot. It may also be a folder of entries, so an
/// archive or a post in it is a second bot, unless it only quotes the first.
fn only_bot(spec: &str, base: &Path) -> Result<Option<Source>> {
    let search = Search::new(base);
    let Inside { bots, packed, .. } = search.inside(Path::new(spec));
    let Ok([(bot, _)]) = <[_; 1]>::try_from(bots) else { return Ok(None) };
    for path in packed {
        if let Verdict::Bot(other, _) = search.entry(&path)? {
            let [own, posted] =
                [&bot, &other].map(|it| String::from_iter(it.code(base).into_values()));
            let is_quoted = posted.lines().all(|line| own.contains(line.trim()));
            if extension(&path) == "zip" || !is_quoted {
                return Ok(None);
            }
        }
    }
    let entry = search.with_folder(bot, Path::new(spec));
    Ok(matches!(entry.kind, SourceKind::Folder { .. }).then_some(entry))
}

/// An entry in a folder of entries.
struct Listed {
    /// Its file or subfolder there.
    path: PathBuf,
    source: Source,
    name: Option<String>,
    /// The real paths of its files.
    files: Vec<PathBuf>,
}

fn in_folder(spec: &str, base: &Path, is_seated: &dyn Fn(&str) -> bool) -> Result<Found> {
    let folder = base.join(spec);
    let mut found = Found::new();
    let mut entries = Vec::new();
    let mut others = Vec::new();
    for on_disk in disk::list(&folder).reading(&folder)? {
        let name = file_name(&on_disk);
        let path = Path::new(spec).join(&name);
        let is_code = is_named_as_code(&on_disk) && on_disk.is_file();
        let verdict = if name.starts_with('.') && !name.starts_with("._") && is_code {
            Verdict::NoEntry(problem!(NoBot, "is hidden: take the dot off its name"))
        } else if is_clutter(&on_disk) {
            continue;
        } else if on_disk.file_name().is_some_and(|it| it.to_str().is_none()) {
            Verdict::NoEntry(problem!(Unreadable, "has a name that is not UTF-8: rename it"))
        } else {
            Search::new(base).entry(&path)?
        };
        match verdict {
            Verdict::Bot(source, name) => entries.push(Listed::new(path, source, name, base)),
            Verdict::Script(source) => entries.push(Listed::new(path, source, None, base)),
            Verdict::NoBot(_, reason) | Verdict::NoEntry(reason) => others.push((path, reason)),
        }
    }
    others.retain(|(path, _)| entries.iter().all(|entry| entry.uses(path, base).next().is_none()));
    for entry in &entries {
        let rivals = entries.iter().filter(|it| it.path != entry.path);
        if rivals.clone().any(|owner| entry.is_part_of(owner, base)) {
            continue;
        }
        let seated = entry.name.as_ref().filter(|name| is_seated(name));
        let seated = seated.map(|name| {
            problem!(
                NoBot,
                "is {name}, which plays already, compiled in. To enter both, name the file"
            )
        });
        let mut rivals = rivals.filter(|rival| !rival.is_part_of(entry, base));
        match seated.or_else(|| rivals.find_map(|rival| entry.clash_with(rival, base))) {
            Some(reason) => others.push((entry.path.clone(), reason)),
            None => found.push((entry.source.spec.clone(), Ok(entry.source.clone()))),
        }
    }
    others.sort_by(|a, b| a.0.cmp(&b.0));
    found.extend(others.into_iter().map(|(path, reason)| (with_slashes(path), Err(reason))));
    Ok(found)
}

impl Listed {
    fn new(path: PathBuf, mut source: Source, name: Option<String>, base: &Path) -> Self {
        source.origin = Origin::Listed;
        let files = source.files(base).unwrap_or_default();
        let files = files.iter().flat_map(|file| fs::canonicalize(base.join(file))).collect();
        Self { path, source, name, files }
    }

    /// Those of its files that are at or under `path`.
    fn uses(&self, path: &Path, base: &Path) -> impl Iterator<Item = &PathBuf> {
        let real = fs::canonicalize(base.join(path)).ok();
        self.files.iter().filter(move |file| real.as_ref().is_some_and(|it| file.starts_with(it)))
    }

    /// Whether it is the folder of `owner`'s modules.
    fn is_part_of(&self, owner: &Self, base: &Path) -> bool {
        if self.path != owner.path.with_extension("")
            || self.path.join("mod.rs") == self.main_file()
        {
            return false;
        }
        is_module_of(&self.main_file(), &owner.source, base)
    }

    fn main_file(&self) -> PathBuf {
        match &self.source.kind {
            SourceKind::Folder { main_file, .. } => Path::new(&self.source.spec).join(main_file),
            _ => self.source.spec.clone().into(),
        }
    }

    /// Why it cannot play beside this rival.
    fn clash_with(&self, rival: &Self, base: &Path) -> Option<Problem> {
        let name = file_name(&rival.path);
        if file_name(&self.path) == "mod.rs" {
            Some(problem!(
                OutsideFile,
                "could include the other entries, as mod.rs: give it another name"
            ))
        } else if extension(&self.path) == "zip" && self.path.with_extension("") == rival.path {
            Some(problem!(
                SeveralBots,
                "is the same entrant as {name}: remove the older of the two"
            ))
        } else if self.reads_data_of(rival, base) {
            Some(problem!(OutsideFile, "uses a file of another entry: give it files of its own"))
        } else {
            None
        }
    }

    /// Its language decides which code it may share. A rival that is a link owns no files.
    fn reads_data_of(&self, rival: &Self, base: &Path) -> bool {
        let ending = extension(Path::new(&self.source.spec));
        let is_data = |file: &&PathBuf| extension(file) != ending;
        self.files.iter().any(|it| is_data(&it))
            && self.files != rival.files
            && !base.join(&rival.path).is_symlink()
            && self.uses(&rival.path, base).any(|it| is_data(&it))
    }
}
