//! The action logs that a run keeps: those of its first games, and of its highlights so far.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::disk;
use crate::model::action_log::ActionLogs;
use crate::model::{Host, Result, Run};
use crate::runner::WantedActions;
use crate::store::ActionFiles;

/// With more turns of programs than this in a game for each bot, the logs would pass 300 MB.
const MOST_TURNS: u64 = 8_000_000;

#[derive(Default)]
pub struct KeptActions {
    pub logs: ActionLogs,
    /// Those that are in the run's folder.
    saved: ActionLogs,
}

/// Enough games for every bot to sit in one.
pub fn first_games(run: &Run) -> Range<u64> {
    let count = run.settings.tables(run.bots.len()).map_or(1, |tables| tables.games_for(1));
    let share = run.share();
    share.start..share.end.min(share.start + count)
}

/// What the workers must hand over.
pub fn wanted(run: &Run) -> WantedActions {
    let programs = run.bots.iter().filter(|bot| bot.is_program()).count().min(run.seats());
    let turns = (run.bots.len() * programs) as u64 * u64::from(run.settings.steps);
    if programs == 0 || turns > MOST_TURNS {
        return WantedActions::default();
    }
    WantedActions { games: first_games(run), highlights: true }
}

fn wanted_games(run: &Run) -> BTreeSet<u64> {
    let first = first_games(run).filter(|&game| run.done.contains(&game));
    first.chain(run.totals.highlights()).collect()
}

impl KeptActions {
    /// Those in a run's own folder.
    pub fn load(folder: &Path, run: &Run, host: &Host) -> Self {
        let mut kept = Self::default();
        kept.read_from(folder, run, run, host);
        Self { saved: kept.logs.clone(), ..kept }
    }

    /// Takes those that `run` wants from the folder of a `part` of it.
    pub fn read_from(&mut self, folder: &Path, part: &Run, run: &Run, host: &Host) {
        let files = ActionFiles { folder, run };
        for game in wanted_games(run).into_iter().filter(|&game| part.done.contains(&game)) {
            match files.read(game) {
                Ok(log) => self.logs.extend(log.map(|log| (game, Arc::new(log)))),
                Err(error) => {
                    host.warn(format!("game {game} must be played again to be shown: {error}"))
                }
            }
        }
    }

    /// The games that should have a log, and have none.
    pub fn lacking(&self, run: &Run) -> Vec<u64> {
        let is_lacking = |game: &u64| !self.logs.contains_key(game) && run.has_programs_in(*game);
        wanted_games(run).into_iter().filter(is_lacking).collect()
    }

    /// Forgets the games that others have outdone.
    pub fn trim(&mut self, run: &Run) {
        if !self.logs.is_empty() {
            let wanted = wanted_games(run);
            self.logs.retain(|game, _| wanted.contains(game));
        }
    }

    /// Call it before `run.json` counts their games.
    pub fn write_new(&mut self, folder: &Path, run: &Run) -> Result {
        let files = ActionFiles { folder, run };
        let is_saved = |game, log| self.saved.get(game).is_some_and(|it| Arc::ptr_eq(it, log));
        let new = self.logs.iter().filter(|&(game, log)| !is_saved(game, log));
        new.clone().try_for_each(|(&game, log)| files.write(game, log))?;
        disk::sync(new.map(|(&game, _)| files.path(game)))?;
        self.saved.clone_from(&self.logs);
        Ok(())
    }

    /// Call it once `run.json` no longer needs them.
    pub fn remove_old(&self, folder: &Path, run: &Run) -> Result {
        let files = ActionFiles { folder, run };
        let mut old = files.games().filter(|game| !self.logs.contains_key(game));
        old.try_for_each(|game| disk::remove(&files.path(game)))
    }
}
