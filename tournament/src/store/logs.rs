//! The logs that a run keeps: their names, writing them, and telling whether they are whole.

use std::fs::File;
use std::io::{self};
use std::path::{Path, PathBuf};

use digest_io::IoWrapper;
use rayon::prelude::*;
use sha2::{Digest, Sha256};
use wbw_engine::Deal;
use wbw_logs::{JsonWriter, TextWriter};

use crate::disk::{self, Draft};
use crate::model::{Error, GameSet, LogFormat, Result, Run, Settings, Stop};
use crate::runner::{Recording, logged};
use crate::threads::{cores, thread_pool};

pub const GAMES: &str = "games";
pub const FIRST_LOGS: [&str; 2] = ["log.out", "log.json"];

/// The places for a game's log.out and JSON log, either of which may not be kept.
type LogPaths = [Option<PathBuf>; 2];

/// Which logs a run keeps.
#[derive(Clone, Copy)]
pub struct KeptLogs {
    count: u64,
    format: LogFormat,
}

impl KeptLogs {
    pub fn of(run: &Run) -> Self {
        Self { count: run.logs, format: run.log_format }
    }

    /// Game 0 has two pairs when it is numbered too.
    fn pairs(self, game: u64) -> impl Iterator<Item = LogPaths> {
        let name = |(kind, left_out)| {
            (self.format != left_out).then(|| Path::new(GAMES).join(format!("{game:06}.{kind}")))
        };
        let numbered = [("out", LogFormat::Json), ("json", LogFormat::Text)].map(name);
        let first = (game == 0).then(|| FIRST_LOGS.map(|name| Some(name.into())));
        first.into_iter().chain((game < self.count).then_some(numbered))
    }

    /// A game's files, from the run's folder.
    pub fn names(self, game: u64) -> impl Iterator<Item = PathBuf> {
        self.pairs(game).flatten().flatten()
    }

    /// Writes a game's logs, which are in place when the recording has finished.
    pub fn record(
        self,
        folder: &Path,
        deal: &Deal,
        on_failure: impl FnOnce(Error) -> Result + 'static,
    ) -> Result<Option<Box<dyn Recording>>> {
        let mut pairs = self.pairs(deal.game()).map(|pair| pair.map(|it| Some(folder.join(it?))));
        let Some(paths) = pairs.next() else { return Ok(None) };
        let copies = pairs.next();
        let [text, json] = paths.each_ref().map(|path| path.as_deref().map(Draft::new).transpose());
        let drafts = [text?, json?];
        let writers = drafts.each_ref().map(|draft| draft.as_ref().map(Draft::writer));
        let commit = move |written: io::Result<()>| {
            for draft in drafts.into_iter().rev().flatten() {
                written.as_ref().map_err(|error| draft.failure(error))?;
                draft.commit_unsynced()?;
            }
            let copies = paths.iter().zip(copies.iter().flatten());
            let mut copies = copies.filter_map(|(from, to)| from.as_ref().zip(to.as_ref()));
            copies.try_for_each(|(from, to)| disk::copy(from, to))
        };
        let done = |written| commit(written).or_else(on_failure);
        Ok(match writers {
            [Some(text), None] => Some(logged(deal, TextWriter::new(text), done)),
            [None, Some(json)] => Some(logged(deal, JsonWriter::new(json), done)),
            [text, json] => text.zip(json).map(|(text, json)| {
                logged(deal, (TextWriter::new(text), JsonWriter::new(json)), done)
            }),
        })
    }

    /// Waits until the logs of these games have reached the disk.
    pub fn sync(self, folder: &Path, games: &GameSet) -> Result {
        let logged = games.iter().flat_map(|games| games.start..games.end.min(self.count.max(1)));
        let paths = logged.flat_map(|game| self.names(game)).map(|name| folder.join(name));
        disk::sync(paths.filter(|path| path.is_file()))
    }
}

/// The game of a file in `games/`, if it is named as our logs are.
pub(super) fn game_of(name: &str) -> Option<u64> {
    let number = name.strip_suffix(".out").or(name.strip_suffix(".json"))?;
    number.parse().ok().filter(|game| number == format!("{game:06}"))
}

pub(super) fn is_log_of(run: &Run, game: u64, name: &Path) -> bool {
    run.logged().contains(&game) && KeptLogs::of(run).names(game).any(|kept| kept == name)
}

pub fn make_room(folder: &Path, run: &Run) -> Result {
    if run.share().start < run.logs { disk::create_folder(&folder.join(GAMES)) } else { Ok(()) }
}

/// The counted games whose logs are missing or damaged. Each log is read, in flat memory.
pub fn lacking(folder: &Path, run: &Run, stop: &Stop) -> Result<GameSet> {
    let is_lacking = |&game: &u64| {
        let is_whole = |pair| is_whole(folder, &pair, run.settings, game).is_some();
        !stop.is_stopped()
            && run.done.contains(&game)
            && !KeptLogs::of(run).pairs(game).all(is_whole)
    };
    let games = run.logged().start..run.logged().end.min(run.reached());
    let pool = thread_pool(cores().min(games.clone().count()).max(1))?;
    let lacking = games.into_par_iter().filter(is_lacking).map(|game| game..game + 1);
    let lacking = GameSet::from_iter(pool.install(|| lacking.collect::<Vec<_>>()));
    if stop.is_stopped() { Err(Error::stopped()) } else { Ok(lacking) }
}

/// Whole logs have all of this very game, and converting them gives the bytes of the log.out.
fn is_whole(folder: &Path, [text, json]: &LogPaths, settings: Settings, game: u64) -> Option<()> {
    let open = |name: &PathBuf| File::open(Some(folder.join(name)).filter(|it| it.is_file())?).ok();
    let mut converted = IoWrapper(Sha256::new());
    let mut stored = IoWrapper(Sha256::new());
    let mut sink = TextWriter::new(&mut converted);
    let summary = wbw_logs::read(open(json.as_ref().or(text.as_ref())?)?, &mut sink).ok()?;
    if let Some(text) = text {
        io::copy(&mut open(text)?, &mut stored).ok()?;
    }
    let agree = text.is_none() || converted.0.finalize() == stored.0.finalize();
    let is_this_game = summary.game.is_none_or(|it| it == (settings.seed, game));
    (agree && is_this_game && summary.frames == settings.steps + 1).then_some(())
}
