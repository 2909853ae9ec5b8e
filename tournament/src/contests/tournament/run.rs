//! Running a tournament, from its first or next game to its results.

use super::super::SingleGame;
use super::{Tournament, begin, resume};
use crate::model::{Error, ErrorKind, Result, Results, Run};
use crate::statistics::results_of;
use crate::store::{Folder, refuse_folder_of_round, run_file};
use crate::text::{counted, quoted_path};

impl Tournament {
    /// Plays the games.
    pub fn run(&self) -> Result<Results> {
        self.setup.check()?;
        let round = &self.options.round;
        if let (Some(out), None) = (self.options.destination(), round) {
            refuse_folder_of_round(&out.path)?;
        }
        let prepare = if self.options.resume { resume::prepare } else { begin::prepare };
        let mut prepared = prepare(self)?;
        let played = prepared.play_the_rest();
        let saved = prepared.save(false);
        let is_saved = saved.is_ok();
        match saved.and(played).and_then(|()| prepared.conclude()) {
            Ok(results) => Ok(Results { ms_per_game: prepared.field.ms_per_game(), ..results }),
            Err(error) if error.kind() == ErrorKind::Stopped && prepared.run.totals.games > 0 => {
                let folder = prepared.folder.as_ref().map(Folder::path);
                let mut results = results_of(&prepared.run, folder, prepared.host);
                results.unfinished = Some(prepared.run.share_size());
                Ok(results)
            }
            // A league has its own way to go on.
            Err(error) if error.kind() == ErrorKind::BotAlwaysFaults || round.is_some() => {
                Err(error)
            }
            Err(error) => Err(self.with_resume_hint(error, &prepared.run, is_saved)),
        }
    }

    fn with_resume_hint(&self, error: Error, run: &Run, is_saved: bool) -> Error {
        let Some(resume) = self.resume_command() else { return error };
        error.with_hint(&if is_saved {
            let done = counted(run.totals.games, "finished game");
            format!("Saved {done}. With the same bots, this goes on: {resume}")
        } else {
            format!("The last save is intact. To go on: {resume}")
        })
    }

    /// The command that goes on with the run in its folder. None if nothing is saved there.
    pub fn resume_command(&self) -> Option<String> {
        let out = self.options.destination()?.path;
        let program = &self.setup.host.path;
        run_file::exists_in(&out)
            .then(|| format!("{program} run --resume --out {}", quoted_path(&out)))
    }

    /// Plays one of its games by itself, and returns the JSON log. It needs the [`seed`](Self::seed).
    pub fn game_log(&self, game: u64) -> Result<String> {
        let single = SingleGame { setup: self.setup.clone(), ..SingleGame::default() };
        Ok(single.game(game).optional(self.options.table, SingleGame::table).run()?.log)
    }
}
