//! Finds the one bot of a file, a folder or an archive.

use std::cell::Cell;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::left_out::{is_clutter, why_no_entry};
use super::source::{Source, SourceKind};
use super::{markdown, zip};
use crate::disk::{self, extension, file_name};
use crate::model::{EntryResult, Problem, Result, problem};
use crate::programs::languages::ALL;
use crate::programs::languages::common::{Contents, MAX_FILES, Role, TOOL_MARKS, has_mark};
use crate::text::with_slashes;

/// The most bots or scripts that a reason names.
const MAX_NAMED: usize = 8;
/// The most archives that are opened for one entry, since each fills the cache.
const MAX_ARCHIVES: usize = 8;

pub enum Verdict {
    /// With the bot's name, where the source shows it.
    Bot(Source, Option<String>),
    /// It shows no sign of being a bot, but only running it would tell.
    Script(Source),
    /// It plays only if it is named by itself.
    NoBot(Source, Problem),
    NoEntry(Problem),
}

pub struct Search<'a> {
    /// The folder that paths start from.
    base: &'a Path,
    archives_left: Cell<usize>,
}

/// What is in a folder and its subfolders, nearest first.
#[derive(Default)]
pub struct Inside {
    pub bots: Vec<(Source, Option<String>)>,
    /// The archives and the posts, which have not been opened.
    pub packed: Vec<PathBuf>,
    scripts: Vec<PathBuf>,
    others: Vec<(PathBuf, Problem)>,
}

impl<'a> Search<'a> {
    pub fn new(base: &'a Path) -> Self {
        Self { base, archives_left: MAX_ARCHIVES.into() }
    }

    /// What is at a path, taken as one entry.
    pub fn entry(&self, shown: &Path) -> Result<Verdict> {
        let path = self.base.join(shown);
        if is_packed(&path) {
            let kind =
                if extension(&path) == "md" { markdown::extract(&path) } else { self.unzip(&path) };
            return Ok(match kind {
                Ok(kind) => Verdict::Bot(source(shown, kind), None),
                Err(error) => Verdict::NoEntry(error.into_problem()?),
            });
        }
        match self.recognise(shown) {
            Verdict::NoEntry(_) if path.is_dir() => self.in_folder(shown),
            verdict => Ok(verdict),
        }
    }

    fn recognise(&self, shown: &Path) -> Verdict {
        let path = self.base.join(shown);
        let recognised = ALL.iter().find_map(|&language| {
            Some((source(shown, SourceKind::Path(language)), language.recognise(&path)?))
        });
        match recognised {
            Some((source, Role::Bot(name))) => Verdict::Bot(source, name),
            Some((source, Role::Script)) => Verdict::Script(source),
            Some((source, Role::NoBot(why))) => Verdict::NoBot(source, why_no_entry(&path, why)),
            None => Verdict::NoEntry(why_no_entry(&path, None)),
        }
    }

    /// A source file wins over an archive or a post, which may be an old copy or a report.
    fn in_folder(&self, folder: &Path) -> Result<Verdict> {
        let mut inside = self.inside(folder);
        if inside.bots.is_empty() {
            for path in std::mem::take(&mut inside.packed) {
                let verdict = self.entry(&path)?;
                inside.add(path, verdict, self.base);
            }
        }
        if inside.bots.len() > 1 {
            let paths = inside.bots.iter().map(|(bot, _)| Path::new(&bot.spec));
            return Ok(Verdict::NoEntry(problem!(
                SeveralBots,
                "holds more than one bot ({}): keep one, or add a bot.toml that says which to run. \
                 If they are different entrants', move each out of it",
                listed(folder, paths)
            )));
        }
        Ok(match inside.bots.pop() {
            Some((bot, name)) => Verdict::Bot(self.with_folder(bot, folder), name),
            None => Verdict::NoEntry(self.why_no_bot(folder, &inside)),
        })
    }

    /// A bot's file stands for the whole folder that it is in, unless it is alone there.
    pub fn with_folder(&self, bot: Source, folder: &Path) -> Source {
        let main = Path::new(&bot.spec);
        let on_disk = self.base.join(main);
        let (SourceKind::Path(language), Ok(main_file)) = (&bot.kind, main.strip_prefix(folder))
        else {
            return bot;
        };
        // A folder that is over the limits is refused later, when it is hashed.
        let contents = Contents::of(self.base, &folder.to_string_lossy(), &[], TOOL_MARKS);
        let is_alone = contents.is_ok_and(|it| it.files.len() <= 1);
        if is_alone || on_disk.is_dir() || on_disk.is_symlink() {
            return bot;
        }
        source(folder, SourceKind::Folder { main_file: main_file.into(), language: *language })
    }

    /// A subfolder with a `bot.toml` is not opened, nor is a link followed into one.
    pub fn inside(&self, folder: &Path) -> Inside {
        let mut inside = Inside::default();
        let mut waiting = VecDeque::from(self.list(folder));
        for _ in 0..MAX_FILES {
            let Some(shown) = waiting.pop_front().filter(|_| inside.bots.len() < MAX_NAMED) else {
                break;
            };
            let path = self.base.join(&shown);
            match self.recognise(&shown) {
                _ if is_packed(&path) => inside.packed.push(shown),
                Verdict::NoEntry(_) if path.is_dir() && path.is_symlink() => {}
                Verdict::NoEntry(_) if path.is_dir() => waiting.extend(self.list(&shown)),
                verdict => inside.add(shown, verdict, self.base),
            }
        }
        inside
    }

    fn list(&self, shown: &Path) -> Vec<PathBuf> {
        let folder = self.base.join(shown);
        let is_a_tools = file_name(&folder) == "node_modules" || has_mark(&folder, TOOL_MARKS);
        let paths = if is_a_tools { Vec::new() } else { disk::list(&folder).unwrap_or_default() };
        let names =
            paths.iter().filter(|it| !is_clutter(it)).filter_map(|it| it.file_name()?.to_str());
        names.map(|name| shown.join(name)).collect()
    }

    fn why_no_bot(&self, folder: &Path, Inside { scripts, others, .. }: &Inside) -> Problem {
        let archive = others.iter().find(|(path, _)| extension(path) == "zip");
        match archive.or(others.first().filter(|_| others.len() == 1)) {
            _ if !scripts.is_empty() => problem!(
                NoBot,
                "has no script that calls `serve`, among {}. If one is a bot, add that call, or a \
                 bot.toml that says how to run it",
                listed(folder, scripts.iter().map(|it| &**it))
            ),
            Some((path, Problem { cause, text, .. })) => {
                Problem::new(*cause, format!("holds {}, which {text}", listed(folder, [&**path])))
            }
            None if others.is_empty() => why_no_entry(&self.base.join(folder), None),
            None => problem!(
                NoBot,
                "holds no .rs, .py, .js or .java bot, among {}. Unpack any archive but a .zip, or \
                 add a bot.toml with a line such as run = \"ruby main.rb\"",
                listed(folder, others.iter().map(|(path, _)| &**path))
            ),
        }
    }

    fn unzip(&self, path: &Path) -> EntryResult<SourceKind> {
        let left = self.archives_left.get().checked_sub(1).ok_or_else(|| {
            problem!(TooLarge, "is one of over {MAX_ARCHIVES} archives in one entry: unpack it")
        })?;
        let (sha256, base, links) = zip::unpack(path)?;
        let search = Search { base: &base, archives_left: left.into() };
        let verdict = search.entry(Path::new(&file_name(path)))?;
        self.archives_left.set(search.archives_left.get());
        match verdict {
            Verdict::Bot(inner, _) | Verdict::Script(inner) => {
                Ok(SourceKind::Unpacked { sha256, base, inner: inner.into(), links })
            }
            Verdict::NoBot(_, mut problem) | Verdict::NoEntry(mut problem) => {
                problem.text.extend(links.first().map(|it| format!(". The link {it} is left out")));
                Err(problem.into())
            }
        }
    }
}

impl Inside {
    fn add(&mut self, path: PathBuf, verdict: Verdict, base: &Path) {
        match verdict {
            Verdict::Bot(bot, name) => {
                self.bots.retain(|(other, _)| !is_module_of(other.spec.as_ref(), &bot, base));
                if !self.bots.iter().any(|(other, _)| is_module_of(&path, other, base)) {
                    self.bots.push((bot, name));
                }
            }
            Verdict::Script(_) => self.scripts.push(path),
            Verdict::NoBot(_, why) | Verdict::NoEntry(why) => self.others.push((path, why)),
        }
    }
}

/// Whether a file is only one that `owner` uses, as `lobber/model.rs` may be for `lobber.rs` or
/// for `lobber/mod.rs`.
pub fn is_module_of(file: &Path, owner: &Source, base: &Path) -> bool {
    let owners_file = Path::new(&owner.spec);
    let modules = match owners_file.ends_with("mod.rs") {
        true => owners_file.with_file_name(""),
        false => owners_file.with_extension(""),
    };
    file.starts_with(modules)
        && extension(file) == extension(owners_file)
        && owner.files(base).is_ok_and(|files| files.iter().any(|it| it == file))
}

fn is_packed(path: &Path) -> bool {
    ["md", "zip"].contains(&&*extension(path)) && path.is_file()
}

fn source(shown: &Path, kind: SourceKind) -> Source {
    Source::new(with_slashes(shown), kind)
}

fn listed<'a>(folder: &Path, paths: impl IntoIterator<Item = &'a Path>) -> String {
    let within = |path: &Path| path.strip_prefix(folder).unwrap_or(path).display().to_string();
    paths.into_iter().take(MAX_NAMED).map(within).collect::<Vec<_>>().join(", ")
}
