//! What follows a run's last game: the test that it repeats, its results and its report.

use std::path::Path;

use wbw_logs::page::CLIPS_BYTES;

use super::PreparedRun;
use super::highlights::{self, Filmed};
use crate::model::{ErrorKind, Host, Result, Results, Run};
use crate::runner::Tables;
use crate::statistics::results_of;
use crate::store::highlights::Clips;
use crate::store::{self, write_report, write_results};

impl PreparedRun<'_> {
    pub(super) fn conclude(&mut self) -> Result<Results> {
        let was_erratic = self.run.is_erratic;
        let clips = match self.replay_some() {
            Err(error) if error.kind() == ErrorKind::Stopped => return Err(error),
            Err(error) => {
                self.host.warn(format!(
                    "no game could be played again, as a test and for the report: {error}"
                ));
                Clips::new()
            }
            Ok(clips) => clips,
        };
        if self.run.is_erratic != was_erratic {
            self.save(false)?;
        }
        match &self.folder {
            Some(folder) => publish(folder.path(), &self.run, clips, self.host),
            None => Ok(results_of(&self.run, None, self.host)),
        }
    }

    fn replay_some(&mut self) -> Result<Clips> {
        // Enough games for every bot to sit in one.
        let games =
            Tables::of(self.run.settings, self.run.bots.len()).map_or(1, |it| it.games_for(1));
        self.run.is_erratic |=
            self.replays().is_erratic(self.run.share().take(games as usize), false)?;
        if self.folder.is_none() {
            return Ok(Clips::new());
        }
        // A shard cannot know which of its games the merged report will want.
        let most_bytes = if self.run.shard.is_some() { usize::MAX } else { CLIPS_BYTES };
        let wanted = highlights::wanted(&self.run);
        let Filmed { mut clips, differing } =
            highlights::film(self.replays(), &self.run, &wanted, most_bytes)?;
        clips.retain(|game, _| !differing.contains(game));
        self.run.is_erratic |= !differing.is_empty();
        Ok(clips)
    }
}

/// The results come first, and stand whatever becomes of the page.
pub fn publish(folder: &Path, run: &Run, clips: Clips, host: &Host) -> Result<Results> {
    let mut results = results_of(run, Some(folder), host);
    write_results(folder, &results)?;
    let kept = run.shard.map_or(Ok(()), |_| store::highlights::save(folder, &clips));
    let clips = highlights::within_budget(&highlights::wanted(run), clips);
    match kept.and_then(|()| write_report(folder, &results, &clips, run.done.contains(0))) {
        Ok(()) => results.report = Some(folder.join(store::REPORT)),
        Err(error) => host.warn(format!("the results are saved, but not their report: {error}")),
    }
    Ok(results)
}
