//! A run's output folder: which files in it are ours, and who may write them.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use wbw_logs::TextWriter;

use super::Run;
use super::document::{RESULTS, RUN};
use crate::failure::{Failure, Result, usage};
use crate::files::{self, DRAFT_PREFIX, Draft};
use crate::results::Results;
use crate::terminal;

const DEFAULT: &str = "out";
const PREVIOUS: &str = "previous";
const GAMES: &str = "games";
const REPORT: &str = "report.html";
const FIRST_LOGS: [&str; 2] = ["log.out", "log.json"];
const LOCK: &str = ".wbw-lock";

/// An output folder that no other run can use while this value lives.
pub struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    pub fn path_or_default(named: Option<&Path>) -> &Path {
        named.unwrap_or(Path::new(DEFAULT))
    }

    /// Whether a new run with this `--out` would move or delete the run in `folder`.
    pub fn would_displace(named: Option<&Path>, folder: &Path) -> bool {
        let out = Self::path_or_default(named);
        let mut displaced =
            [out.into()].into_iter().chain(named.is_none().then(|| out.join(PREVIOUS)));
        displaced.any(|path: PathBuf| {
            fs::canonicalize(path)
                .is_ok_and(|it| fs::canonicalize(folder).is_ok_and(|folder| it == folder))
        })
    }

    /// The folder for a new run. A run in the default folder moves aside, and one in a named folder
    /// is replaced only by force.
    pub fn for_new_run(named: Option<&Path>, force: bool, alternatives: &str) -> Result<Self> {
        let path = Self::path_or_default(named);
        if files::is_standard_stream(path) {
            return Err(usage!(
                "--out needs a folder. The leaderboard goes to standard output anyway"
            ));
        }
        files::create_folder(path)?;
        let folder = Self::lock(path)?;
        let existing = our_files(path);
        let Some(example) = existing.last() else { return Ok(folder) };
        match named {
            None => move_aside(path, &existing)?,
            Some(_) if force => remove(path, &existing)?,
            Some(_) => {
                let example = path.join(example);
                return Err(usage!(
                    "{} exists: add {alternatives}, or choose another --out",
                    example.display()
                ));
            }
        }
        Ok(folder)
    }

    pub fn lock(path: &Path) -> Result<Self> {
        let file = File::options().create(true).append(true).open(path.join(LOCK));
        let file = file.map_err(|error| Failure::writing(path, &error))?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                let path = path.display();
                return Err(usage!("another run is using {path}: wait, or choose another --out"));
            }
            Err(TryLockError::Error(error)) => terminal::warn(&format!(
                "{} cannot be locked ({error}): see that no other run uses it",
                path.display()
            )),
        }
        // Drafts that a killed run left behind.
        for folder in [path.to_owned(), path.join(GAMES)] {
            for name in names_in(&folder).filter(|name| name.starts_with(DRAFT_PREFIX)) {
                let _ = fs::remove_file(folder.join(name));
            }
        }
        Ok(Self { path: path.into(), _lock: file })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The places in a folder for a game's log.out and JSON log, when the first `kept` are kept.
    pub fn log_names(game: u64, kept: u64) -> Vec<[PathBuf; 2]> {
        let numbered =
            ["out", "json"].map(|kind| Path::new(GAMES).join(format!("{game:06}.{kind}")));
        let first = (game == 0).then(|| FIRST_LOGS.map(PathBuf::from));
        first.into_iter().chain((game < kept).then_some(numbered)).collect()
    }

    /// Whether a game's logs are in a folder. Game 0's are also read: they go into the report, and a
    /// bare `wbw play` in that folder replaces one of them.
    pub fn has_logs(folder: &Path, game: u64, kept: u64) -> bool {
        let agree = || {
            let ([text, json], mut converted) = (FIRST_LOGS.map(|it| folder.join(it)), Vec::new());
            wbw_logs::read(File::open(json).ok()?, &mut TextWriter::new(&mut converted)).ok()?;
            Some(fs::read(text).ok()? == converted)
        };
        let names = Self::log_names(game, kept);
        names.iter().flatten().all(|name| folder.join(name).exists())
            && (game > 0 || agree() == Some(true))
    }

    pub fn make_room_for_logs(&self, run: &Run) -> Result {
        let keeps_logs = run.share().start < run.logs;
        if keeps_logs { files::create_folder(&self.path.join(GAMES)) } else { Ok(()) }
    }

    /// Writes the results and the report, and says where they are.
    pub fn publish(&self, run: &Run, results: &Results<'_>) -> Result<String> {
        let json = terminal::json(results);
        let (log, report) = (self.path.join(FIRST_LOGS[1]), self.path.join(REPORT));
        let first_game = run.done.contains(0).then(|| files::open(&log)).transpose()?;
        let mut page = Draft::new(&report)?;
        wbw_logs::page::write_report(&json, first_game, io::BufWriter::new(&mut page))
            .map_err(|error| Failure::log(error, &log, &report))?;
        page.commit()?;
        files::write(&self.path.join(RESULTS.file), &json)?;
        Ok(match run.shard {
            Some(shard) => {
                format!("Shard {shard} is in {}: `wbw merge` joins them all.", self.path.display())
            }
            None => format!(
                "Open {} for charts and a replay. The results and logs are beside it.",
                report.display()
            ),
        })
    }
}

fn names_in(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok())
}

/// The files of a run, relative to its folder. The one that can restore the rest comes last.
fn our_files(folder: &Path) -> Vec<PathBuf> {
    // A numbered file that the run did not keep is the user's.
    let kept = Run::load(folder).map_or(0, |run| run.logs.min(run.games));
    let is_log = |name: &String| {
        let number = name.strip_suffix(".out").or(name.strip_suffix(".json")).unwrap_or_default();
        number.parse().is_ok_and(|game: u64| game < kept && number == format!("{game:06}"))
    };
    let logs = names_in(&folder.join(GAMES)).filter(is_log).map(|name| Path::new(GAMES).join(name));
    let others = FIRST_LOGS.into_iter().chain([REPORT, RESULTS.file, RUN.file]).map(PathBuf::from);
    logs.chain(others.filter(|name| folder.join(name).exists())).collect()
}

fn remove(folder: &Path, names: &[PathBuf]) -> Result {
    let removed = names.iter().try_for_each(|name| fs::remove_file(folder.join(name)));
    removed.map_err(|error| Failure::writing(folder, &error))?;
    // This fails, as it should, while the user has files in it.
    let _ = fs::remove_dir(folder.join(GAMES));
    Ok(())
}

fn move_aside(folder: &Path, names: &[PathBuf]) -> Result {
    let previous = folder.join(PREVIOUS);
    files::create_folder(&previous)?;
    let _lock = Folder::lock(&previous)?;
    remove(&previous, &our_files(&previous))?;
    for name in names {
        let target = previous.join(name);
        files::create_folder(target.parent().unwrap_or(&previous))?;
        fs::rename(folder.join(name), &target)
            .map_err(|error| Failure::writing(&target, &error))?;
    }
    remove(folder, &[])
}
