//! Plays a run's remaining games, saving as it goes.

use std::time::{Duration, Instant};

use super::super::broken_bots::refuse_broken_bots;
use super::PreparedRun;
use super::kept_actions::{self};
use crate::model::action_log::ActionLogs;
use crate::model::{FAULTS_KEPT, Finished, GameSet, Result, Run, Totals, warnings};
use crate::runner::{InOrder, Plan};
use crate::store::logs::{self, KeptLogs};
use crate::store::{Folder, PerGameFile, run_file};

/// Under a second, so that with the time a save takes, no more than a second is ever lost.
const SAVE_EVERY: Duration = Duration::from_millis(900);
const COUNT_EVERY: Duration = Duration::from_millis(100);

/// Games that a worker has counted by itself.
#[derive(Clone)]
struct WorkerTotals {
    totals: Totals,
    games: GameSet,
    logs: ActionLogs,
}

impl Extend<Finished> for WorkerTotals {
    fn extend<I: IntoIterator<Item = Finished>>(&mut self, games: I) {
        for game in games {
            self.totals.add(&game);
            self.games.insert(game.game..game.game + 1);
            self.logs.extend(game.log.map(|log| (game.game, log)));
        }
    }
}

impl PreparedRun<'_> {
    pub(super) fn play_the_rest(&mut self) -> Result {
        self.save(true)?;
        self.restore_logs()?;
        if self.folder.is_some() && self.run.needs_fingerprint() && self.run.totals.games == 0 {
            self.run.fingerprint = self.replays().fingerprint()?;
        }
        self.allow_time();
        let plan =
            self.plan(self.run.done.clone()).keeping_actions(kept_actions::wanted(&self.run));
        let share = self.run.share();
        if let Some(written) = self.rows.as_ref().map(PerGameFile::games) {
            let mut games = InOrder::start(&self.runner, plan, share.start + written..share.end);
            return self.save_while(|prepared| {
                let more = games.wait();
                let counted = games.try_for_each(|game| prepared.count_in_order(game));
                prepared.actions.trim(&prepared.run);
                Ok(counted.and(more)?.then(|| games.games_in_play()))
            });
        }
        let empty = WorkerTotals {
            totals: Totals::new(self.run.bots.len(), self.run.settings.table),
            games: GameSet::default(),
            logs: ActionLogs::new(),
        };
        let mut job = self.runner.start(plan, self.run.done.gaps(&share), empty);
        let mut next_count = Instant::now() + COUNT_EVERY;
        self.save_while(|prepared| {
            let more = job.wait();
            let start = Instant::now();
            if start >= next_count || !matches!(more, Ok(true)) {
                job.take().for_each(|counted| prepared.count(counted));
                prepared.actions.trim(&prepared.run);
                // The totals of a large field are slow to add up, so they are fetched less often.
                next_count = start + (30 * start.elapsed()).clamp(COUNT_EVERY, SAVE_EVERY / 2);
            }
            Ok(more?.then(|| job.games_in_play()))
        })
    }

    /// Each program has its budget for every game that it has in this run or shard. Time is not
    /// stored, so after a resume it has all of that again, unless it was stopped.
    fn allow_time(&self) {
        if self.run.settings.limits.game_ms.is_none() {
            return;
        }
        let mut games = vec![0; self.run.bots.len()];
        for game in self.run.share() {
            self.run.settings.seated(games.len(), game).into_iter().for_each(|bot| games[bot] += 1);
        }
        for ((member, own), games) in
            self.field.members.iter().zip(&self.run.totals.bots).zip(games)
        {
            if let Some(program) = &member.program {
                program.budget.allow(if own.is_over_budget { 0 } else { games });
            }
        }
    }

    /// The run's games, with the logs of all but those that have them.
    fn plan(&self, have_logs: GameSet) -> Plan {
        let plan = Plan::of(&self.field, self.run.settings).following(self.actions.logs.clone());
        let Some(folder) = self.folder.as_ref().map(|it| it.path().to_owned()) else { return plan };
        let kept = KeptLogs::of(&self.run);
        let were_asked_for = self.run.logs > 0;
        let host = self.host.clone();
        // The results do not depend on game 0's logs, so only logs that were asked for must be written.
        let on_failure = move |error| {
            if were_asked_for {
                return Err(error);
            }
            host.warn(format!("the first game has no logs: {error}"));
            Ok(())
        };
        plan.recording(self.run.logs.max(1), move |game, deal| {
            if have_logs.contains(&game) {
                return Ok(None);
            }
            let recording = kept.record(&folder, deal, on_failure.clone());
            recording.or_else(|error| on_failure(error).map(|()| None))
        })
    }

    /// Plays again each counted game whose logs were lost or damaged, or are asked for only now.
    fn restore_logs(&mut self) -> Result {
        let Some(folder) = self.folder.as_ref().map(Folder::path) else { return Ok(()) };
        logs::make_room(folder, &self.run)?;
        let lacking = logs::lacking(folder, &self.run, &self.host.stop)?;
        let mut job = self.runner.start(self.plan(GameSet::default()), lacking.clone(), Vec::new());
        while job.wait()? {
            job.take().for_each(drop);
        }
        if !lacking.is_empty() {
            let games = lacking.iter().map(|games| games.end - games.start).sum();
            let games = crate::text::counted(games, "game");
            self.host.note(format!("Played {games} again, whose logs were missing or damaged."));
        }
        self.unsynced.extend(lacking);
        Ok(())
    }

    /// Saves and reports for as long as `count` says how many games are in play.
    fn save_while(&mut self, mut count: impl FnMut(&mut Self) -> Result<Option<u64>>) -> Result {
        let tenths = tenth_games(&self.run);
        let mut warned = vec![false; self.run.bots.len()];
        let mut saved_at = Instant::now();
        let mut synced_at = Instant::now();
        let mut shown = 0;
        loop {
            let in_play = count(self)?;
            let Self { run, host, folder, .. } = &*self;
            let commands = run.commands_here(host, folder.as_ref().map(Folder::path));
            // A league's round goes on whatever one entry does.
            if !run.is_round() {
                refuse_broken_bots(&commands, &run.totals, |bot| tenths[bot])?;
            }
            // A batch that is split begins again for its programs, but the bar never goes back.
            shown = shown.max(run.totals.games + in_play.unwrap_or(0)).min(run.share_size());
            host.progress(shown, run.share_size(), "");
            if in_play.is_none() {
                return Ok(());
            } else if saved_at.elapsed() < SAVE_EVERY {
                // The disk then works while games are played, and little is left for the end.
                if synced_at.elapsed() >= COUNT_EVERY / 2 {
                    synced_at = Instant::now();
                    self.sync_logs()?;
                }
                continue;
            }
            // In a long run, a fault is worth knowing of before the end.
            for (bot, warned) in warned.iter_mut().enumerate().filter(|(_, warned)| !**warned) {
                let own = &run.totals.bots[bot];
                // One that always faults is about to end the run, with the same words.
                if own.fault_count() == own.games() && !run.is_round() {
                    continue;
                }
                let warning = warnings::about_faults_of(&commands, &run.totals, bot);
                *warned = warning.map(|warning| host.warn(warning)).is_some();
            }
            saved_at = Instant::now();
            self.save(true)?;
        }
    }

    fn count(&mut self, counted: WorkerTotals) {
        self.run.repeats.is_checked = false;
        self.actions.logs.extend(counted.logs);
        self.run.totals.merge(&counted.totals);
        self.run.done.extend(counted.games.clone());
        self.unsynced.extend(counted.games);
    }

    /// A game that is already counted may be played again for its rows.
    fn count_in_order(&mut self, game: Finished) -> Result {
        if let Some(rows) = &mut self.rows {
            // After a failed write the file ends in half a row, so the last save must stand.
            rows.add(&game, &self.run.bots).inspect_err(|_| self.rows = None)?;
        }
        if !self.run.done.contains(&game.game) {
            self.run.repeats.is_checked = false;
            self.run.totals.add(&game);
            self.run.done.insert(game.game..game.game + 1);
            self.unsynced.insert(game.game..game.game + 1);
            self.actions.logs.extend(game.log.map(|log| (game.game, log)));
        }
        Ok(())
    }

    fn sync_logs(&mut self) -> Result {
        if let Some(folder) = &self.folder {
            KeptLogs::of(&self.run).sync(folder.path(), &self.unsynced)?;
        }
        self.unsynced = GameSet::default();
        Ok(())
    }

    /// Logs and rows reach the disk before `run.json` counts them.
    pub(super) fn save(&mut self, is_playing: bool) -> Result {
        self.sync_logs()?;
        let Some(folder) = self.folder.as_ref().map(Folder::path) else { return Ok(()) };
        if let Some(rows) = &mut self.rows {
            self.run.per_game = Some(rows.save(is_playing)?);
        }
        self.actions.write_new(folder, &self.run)?;
        run_file::save(folder, &self.run)?;
        self.actions.remove_old(folder, &self.run)
    }
}

/// The number of each bot's tenth game.
fn tenth_games(run: &Run) -> Vec<u64> {
    let first = run.share().start;
    let bots = run.bots.len();
    let mut tenths = vec![first + FAULTS_KEPT as u64 - 1; bots];
    if let Some(tables) = run.settings.tables(bots) {
        let mut games_played = vec![0; bots];
        for game in first..first + tables.games_for(FAULTS_KEPT as u64) {
            for bot in tables.seated(game) {
                games_played[bot] += 1;
                tenths[bot] = if games_played[bot] == FAULTS_KEPT { game } else { tenths[bot] };
            }
        }
    }
    tenths
}
