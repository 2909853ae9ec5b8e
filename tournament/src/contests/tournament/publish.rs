//! What follows a run's last game: the test that its bots repeat, its results and its report.

use std::path::Path;

use wbw_logs::page::CLIPS_BYTES;

use super::super::repeats::{compiled_bots_that_differ, programs_that_differ};
use super::PreparedRun;
use super::highlights::{self, RecordedClips, record_clips};
use super::kept_actions::{self, first_games};
use crate::model::{ErrorKind, Host, Result, Results, Run};
use crate::statistics::results_of;
use crate::store::highlights::Clips;
use crate::store::{self, write_report, write_results};

impl PreparedRun<'_> {
    pub(super) fn conclude(&mut self) -> Result<Results> {
        let before = self.run.repeats.clone();
        match self.check_repeats().and_then(|()| self.record_highlights()) {
            Err(error) if error.kind() == ErrorKind::Stopped => return Err(error),
            Err(error) => self.host.warn(format!(
                "no game could be played again, as a test and for the report: {error}"
            )),
            Ok(()) => {}
        }
        if self.run.repeats != before {
            self.save(false)?;
        }
        match &self.folder {
            Some(folder) => publish(folder.path(), &self.run, &self.clips, self.host),
            None => Ok(results_of(&self.run, None, self.host)),
        }
    }

    fn check_repeats(&mut self) -> Result {
        if self.run.repeats.is_checked {
            return Ok(());
        } else if self.run.has_programs() && !kept_actions::wanted(&self.run).highlights {
            self.host.note(
                "These games are too large to keep the programs' actions, so none is tested for \
                 chance, and `play --run` plays them anew. Fewer --steps or a smaller --table keep them.",
            );
        }
        let mut logs = self.actions.logs.clone();
        let programs = programs_that_differ(self.replays(), &mut logs)?;
        let compiled = compiled_bots_that_differ(self.replays(), first_games(&self.run), &logs)?;
        self.actions.add(logs);
        self.run.repeats.differing_bots.extend(programs.into_iter().chain(compiled));
        self.run.repeats.is_checked = true;
        Ok(())
    }

    fn record_highlights(&mut self) -> Result {
        if self.folder.is_none() {
            return Ok(());
        }
        let run = &self.run;
        let mut games = highlights::wanted(run);
        // A site shows them all, and a shard cannot know which the merged report will want.
        let most_bytes =
            if run.is_round() || run.shard.is_some() { usize::MAX } else { CLIPS_BYTES };
        if run.is_round() && run.shard.is_none() {
            games.extend(run.totals.highlights());
            games.sort_unstable();
            games.dedup();
        }
        let logs = &self.actions.logs;
        let RecordedClips { clips, differing } =
            record_clips(self.replays(), run, logs, &games, most_bytes)?;
        let bots = compiled_bots_that_differ(self.replays(), differing.iter().copied(), logs)?;
        self.run.repeats.has_differing_game |= !differing.is_empty();
        self.run.repeats.differing_bots.extend(bots);
        self.clips = clips;
        Ok(())
    }
}

/// The results come first, and stand whatever becomes of the page.
pub fn publish(folder: &Path, run: &Run, clips: &Clips, host: &Host) -> Result<Results> {
    let mut results = results_of(run, Some(folder), host);
    write_results(folder, &results)?;
    let kept = run.shard.map_or(Ok(()), |_| store::highlights::save(folder, clips));
    let clips = highlights::within_budget(&highlights::wanted(run), clips, CLIPS_BYTES);
    match kept.and_then(|()| write_report(folder, &results, &clips, run.done.contains(0))) {
        Ok(()) => results.report = Some(folder.join(store::REPORT)),
        Err(error) => host.warn(format!("the results are saved, but not their report: {error}")),
    }
    Ok(results)
}
