//! Finds the one bot of a file, a folder or an archive.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::left_out::{is_clutter, why_no_entry};
use super::own_folder::with_its_folder;
use super::source::{Source, SourceKind};
use super::{markdown, zip};
use crate::disk::{self, extension, file_name};
use crate::model::{ErrorKind, Result, usage};
use crate::programs::languages::ALL;
use crate::programs::languages::common::Role;

/// The search of one folder ends after so many files and folders, or so many bots.
const MAX_VISITS: usize = 50_000;
const MAX_BOTS: usize = 8;
/// It takes any more archives for data, since each fills the cache.
const MAX_ARCHIVES: usize = 8;

pub enum Verdict {
    /// With the bot's name, where the source shows it.
    Bot(Source, Option<String>),
    /// It shows no sign of being a bot, but only running it would tell.
    Script(Source),
    /// It plays only if it is named by itself, for this reason.
    NoBot(Source, String),
    /// It cannot play, for this reason.
    NoEntry(String),
}

#[derive(Clone, Copy)]
pub struct Search<'a> {
    /// The folder that paths start from.
    base: &'a Path,
    /// An archive within an archive is only data.
    opens_archives: bool,
}

impl<'a> Search<'a> {
    pub fn new(base: &'a Path) -> Self {
        Self { base, opens_archives: true }
    }

    /// What is at a path, taken as one entry.
    pub fn entry(self, shown: &Path) -> Result<Verdict> {
        match self.without_descending(shown)? {
            Verdict::NoEntry(_) if self.base.join(shown).is_dir() => self.in_folder(shown),
            verdict => Ok(verdict),
        }
    }

    /// The entry that a folder is, if it has one bot, and files that belong to that bot.
    pub fn whole_folder(self, spec: &str) -> Result<Option<Source>> {
        let Ok([bot]) = <[Source; 1]>::try_from(self.bots_in(Path::new(spec))?) else {
            return Ok(None);
        };
        let entry = with_its_folder(bot, Path::new(spec), self.base);
        let is_whole = matches!(entry.kind, SourceKind::Folder { .. })
            && Path::new(&entry.spec) == Path::new(spec);
        Ok(is_whole.then(|| Source::new(spec.into(), entry.kind)))
    }

    /// Whether more than one of the files and folders in a folder is, or holds, a bot.
    pub fn has_several_bots(self, folder: &Path) -> bool {
        let search = Self { opens_archives: false, ..self };
        let is_bot = |it: &PathBuf| {
            extension(it) == "zip" || matches!(search.entry(it), Ok(Verdict::Bot(..)))
        };
        search.list(folder).into_iter().filter(is_bot).nth(1).is_some()
    }

    fn without_descending(self, shown: &Path) -> Result<Verdict> {
        let path = self.base.join(shown);
        let source = |shown: &Path, kind| Source::new(shown.to_string_lossy().into_owned(), kind);
        let why = |language_says| why_no_entry(&path, language_says);
        let unpacked = match &*extension(&path) {
            "zip" if path.is_file() && self.opens_archives => Some(unzip(&path)),
            "md" if path.is_file() => Some(markdown::extract(&path)),
            _ => None,
        };
        match unpacked {
            Some(Ok(kind)) => return Ok(Verdict::Bot(source(shown, kind), None)),
            Some(Err(error)) if error.kind() == ErrorKind::Input => {
                return Ok(Verdict::NoEntry(error.to_string()));
            }
            Some(Err(error)) => return Err(error),
            None => {}
        }
        let recognised =
            ALL.iter().find_map(|&it| Some((SourceKind::Path(it), it.recognise(&path)?)));
        Ok(match recognised {
            Some((kind, Role::Bot { main_file, name })) => {
                let main = main_file.map_or(shown.into(), |file| shown.join(file));
                Verdict::Bot(source(&main, kind), name)
            }
            Some((kind, Role::Script)) => Verdict::Script(source(shown, kind)),
            Some((kind, Role::NoBot(reason))) => Verdict::NoBot(source(shown, kind), why(reason)),
            None => Verdict::NoEntry(why(None)),
        })
    }

    fn in_folder(self, shown: &Path) -> Result<Verdict> {
        let mut bots = self.bots_in(shown)?;
        if bots.len() > 1 {
            let names = bots.iter().map(|bot| within(shown, Path::new(&bot.spec)));
            return Ok(Verdict::NoEntry(format!(
                "it holds more than one bot ({}): keep one, or add a bot.toml that says which to \
                 run. If they are different entrants', move each out of it",
                names.collect::<Vec<_>>().join(", ")
            )));
        }
        match bots.pop() {
            Some(bot) => Ok(Verdict::Bot(with_its_folder(bot, shown, self.base), None)),
            None => self.why_no_bot(shown).map(Verdict::NoEntry),
        }
    }

    /// What is in a folder and its subfolders, nearest first. A subfolder that is an entry by
    /// itself is not opened, nor is a link followed into one.
    fn walk(self, folder: &Path) -> impl Iterator<Item = Result<(PathBuf, Verdict)>> {
        let mut waiting = VecDeque::from(self.list(folder));
        let mut archives = 0;
        let visits = std::iter::from_fn(move || {
            let shown = waiting.pop_front()?;
            archives += usize::from(extension(&shown) == "zip");
            let opens_archives = self.opens_archives && archives <= MAX_ARCHIVES;
            let verdict = Self { opens_archives, ..self }.without_descending(&shown);
            if matches!(verdict, Ok(Verdict::NoEntry(_))) && !self.base.join(&shown).is_symlink() {
                waiting.extend(self.list(&shown));
            }
            Some(verdict.map(|verdict| (shown, verdict)))
        });
        visits.take(MAX_VISITS)
    }

    fn list(self, shown: &Path) -> Vec<PathBuf> {
        let folder = self.base.join(shown);
        let is_a_tools = file_name(&folder) == "node_modules"
            || ["pyvenv.cfg", "CACHEDIR.TAG"].iter().any(|mark| folder.join(mark).exists());
        let paths = if is_a_tools { Vec::new() } else { disk::list(&folder).unwrap_or_default() };
        let names =
            paths.iter().filter(|it| !is_clutter(it)).filter_map(|it| it.file_name()?.to_str());
        names.map(|name| shown.join(name)).collect()
    }

    fn bots_in(self, folder: &Path) -> Result<Vec<Source>> {
        let mut bots: Vec<Source> = Vec::new();
        for visit in self.walk(folder) {
            if let (_, Verdict::Bot(bot, _)) = visit?
                && !bots.iter().any(|other| is_module_of(&bot, other, self.base))
            {
                bots.push(bot);
            }
            if bots.len() == MAX_BOTS {
                break;
            }
        }
        Ok(bots)
    }

    fn why_no_bot(self, folder: &Path) -> Result<String> {
        let mut scripts = Vec::new();
        let mut others = Vec::new();
        for visit in self.walk(folder) {
            match visit? {
                (path, Verdict::Script(_)) => scripts.push(within(folder, &path)),
                (path, Verdict::NoBot(_, reason) | Verdict::NoEntry(reason))
                    if !self.base.join(&path).is_dir() =>
                {
                    others.push((within(folder, &path), reason));
                }
                _ => {}
            }
        }
        scripts.truncate(MAX_BOTS);
        Ok(match &others[..] {
            _ if !scripts.is_empty() => format!(
                "none of its scripts ({}) calls `serve`. If one is a bot, add that call, or a \
                 bot.toml that says how to run it",
                scripts.join(", ")
            ),
            [(name, reason)] => format!("it holds only {name}, and {reason}"),
            _ => why_no_entry(&self.base.join(folder), None),
        })
    }
}

/// Whether `bot` is only a file that `owner` uses, as `lobber/model.rs` may be for `lobber.rs`.
pub fn is_module_of(bot: &Source, owner: &Source, base: &Path) -> bool {
    let file = Path::new(&bot.spec);
    let owners_file = Path::new(&owner.spec);
    file.starts_with(owners_file.with_extension(""))
        && extension(file) == extension(owners_file)
        && owner.files(base).is_ok_and(|files| files.iter().any(|it| it == file))
}

fn within(folder: &Path, path: &Path) -> String {
    path.strip_prefix(folder).unwrap_or(path).display().to_string()
}

fn unzip(path: &Path) -> Result<SourceKind> {
    let (sha256, base) = zip::unpack(path)?;
    let search = Search { base: &base, opens_archives: false };
    match search.entry(Path::new(&file_name(path)))? {
        Verdict::Bot(inner, _) | Verdict::Script(inner) => {
            Ok(SourceKind::Unpacked { sha256, base, inner: inner.into() })
        }
        Verdict::NoBot(_, reason) | Verdict::NoEntry(reason) => Err(usage!("{reason}")),
    }
}
