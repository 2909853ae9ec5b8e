//! What follows a run's last game: the test that its bots repeat, its results and its report.

use std::path::{Path, PathBuf};

use super::super::clips::{MadeClips, make_clips, stored_clips};
use super::PreparedRun;
use super::kept_actions::{self, first_games};
use crate::contests::setup::Setup;
use crate::model::{ErrorKind, Host, Result, Results, Run};
use crate::runner::{Plan, WantedActions};
use crate::statistics::results_of;
use crate::store::old_clips::{self, HIGHLIGHTS};
use crate::store::{self, ActionFiles, Clips, write_report, write_results};

/// What the games of a report may take. It is meant to be published.
const GAMES_BYTES: usize = 3 << 20;
/// What they may take to give each bot one.
const MOST_GAMES_BYTES: usize = 16 << 20;
/// With more turns than this in a game for each bot, those would not fit.
const MOST_TURNS: u64 = 2_000_000;

impl PreparedRun<'_> {
    pub(super) fn conclude(&mut self) -> Result<Results> {
        let what = "no game could be played again, as a test and for the report";
        let clips = or_no_clips(self.test_and_make_clips(), self.host, what)?;
        self.save(false)?;
        match &self.folder {
            Some(folder) => publish(folder.path(), &self.run, clips, self.host),
            None => Ok(results_of(&self.run, None, self.host)),
        }
    }

    fn test_and_make_clips(&mut self) -> Result<Clips> {
        let are_restored = self.restore_actions()?;
        if are_restored || !self.run.repeats.is_checked {
            self.test(first_games(&self.run).collect())?;
        }
        if self.folder.is_none() {
            return Ok(Clips::new());
        }
        let (run, logs) = (&self.run, &self.actions.logs);
        let MadeClips { clips, differing } =
            make_clips(self.replays(), run, logs, &report_games(run))?;
        if !differing.is_empty() {
            self.run.repeats.has_differing_game = true;
            self.test(differing)?;
        }
        Ok(clips)
    }

    /// Plays again for the logs that are damaged, or that an earlier release did not keep.
    fn restore_actions(&mut self) -> Result<bool> {
        let run = &self.run;
        if run.has_programs() && !kept_actions::wanted(run).highlights {
            self.host.note(
                "These games are too large to keep the programs' actions, so none is tested for \
                 chance, and `play --run` plays them anew. Fewer --steps or a smaller --table keep them.",
            );
            return Ok(false);
        }
        let games = if run.repeats.all_repeat() { self.actions.lacking(run) } else { Vec::new() };
        let count = games.len();
        let plan = Plan::of_games(&self.field, run.settings, games);
        let plan = plan.keeping_actions(WantedActions { games: run.share(), highlights: false });
        let played =
            self.runner.all(plan, count)?.into_iter().filter(|it| run.totals.agree_with(it));
        self.actions.logs.extend(played.filter_map(|it| Some((it.game, it.log?))));
        Ok(count > 0)
    }

    fn test(&mut self, mut games: Vec<u64>) -> Result {
        let mut logs = self.actions.logs.clone();
        games.retain(|game| logs.contains_key(game) || !self.run.has_programs_in(*game));
        let findings = self.replays().test(&games, &mut logs, &self.run.totals)?;
        self.actions.logs = logs;
        self.run.repeats.differing_bots.extend(findings.differing_bots);
        self.run.repeats.has_differing_game |= findings.changed_game.is_some();
        self.run.repeats.is_checked = true;
        Ok(())
    }
}

/// Writes the results and the report of the run that these shards have been merged into.
pub fn publish_merged(
    folder: &Path,
    run: &Run,
    shards: &[PathBuf],
    setup: &Setup,
) -> Result<Results> {
    let games = report_games(run);
    let made = stored_clips(setup, ActionFiles { folder, run }, &games);
    let made = made.and_then(|mut clips| {
        for shard in shards {
            let old = old_clips::read(&HIGHLIGHTS, shard)?.into_iter().flatten();
            clips.extend(old.filter(|(game, _)| games.iter().any(|wanted| wanted.0 == *game)));
        }
        Ok(clips)
    });
    let what = "the report lacks its games, which need the build that played them";
    publish(folder, run, or_no_clips(made, &setup.host, what)?, &setup.host)
}

/// Only a stop is worth losing the results for.
fn or_no_clips(made: Result<Clips>, host: &Host, what: &str) -> Result<Clips> {
    match made {
        Err(error) if error.kind() != ErrorKind::Stopped => {
            host.warn(format!("{what}: {error}"));
            Ok(Clips::new())
        }
        made => made,
    }
}

/// The games for a report, the most wanted first. Those of a round are on its league's site.
fn report_games(run: &Run) -> Vec<(u64, usize)> {
    let is_too_large =
        (run.bots.len() * run.seats()) as u64 * u64::from(run.settings.steps) > MOST_TURNS;
    let mut games = if run.is_round() { Vec::new() } else { run.totals.highlights() };
    if is_too_large {
        let faults = || run.totals.bots.iter().flat_map(|bot| bot.fault_notes());
        games.retain(|&game| faults().any(|fault| fault.game == game));
    } else if run.done.contains(&0) && run.repeats.all_repeat() && !run.is_round() {
        // Otherwise the report takes it from its log.
        games.retain(|&game| game != 0);
        games.insert(0, 0);
    }
    let needed = if is_too_large { Vec::new() } else { run.totals.one_game_for_each_bot() };
    let room = |game| if needed.contains(&game) { MOST_GAMES_BYTES } else { GAMES_BYTES };
    games.into_iter().map(|game| (game, room(game))).collect()
}

/// The results come first, and stand whatever becomes of the page.
fn publish(folder: &Path, run: &Run, clips: Clips, host: &Host) -> Result<Results> {
    let mut results = results_of(run, Some(folder), host);
    write_results(folder, &results)?;
    match write_report(ActionFiles { folder, run }, &results, clips, host) {
        Ok(()) => results.report = Some(folder.join(store::REPORT)),
        Err(error) => host.warn(format!("the results are saved, but not their report: {error}")),
    }
    Ok(results)
}
