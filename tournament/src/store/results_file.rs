//! `results.json`, and the part of it that playing one of its games again needs.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_with::{As, DisplayFromStr};

use super::document::{Kind, damaged};
use super::{ActionFiles, run_file, validity};
use crate::disk;
use crate::model::action_log::ActionLog;
use crate::model::{
    BotRecord, Check, Limits, Result, Results, Run, Scored, Settings, Totals, usage,
};
use crate::text::json;

pub(super) const RESULTS: Kind =
    Kind { file: "results.json", format: Results::FORMAT.0, version: Results::FORMAT.1 };

pub fn write_results(folder: &Path, results: &Results) -> Result {
    disk::write(&folder.join(RESULTS.file), &json(results))
}

#[derive(Deserialize)]
struct Stored {
    #[serde(with = "As::<DisplayFromStr>")]
    seed: u64,
    games: u64,
    steps: u32,
    table: Option<usize>,
    /// The first release kept these in `run.json` alone.
    limits: Option<Limits>,
    partial: bool,
    bots: Vec<BotRecord>,
    checks: Vec<Check>,
    standings: Vec<Extremes>,
}

#[derive(Deserialize)]
struct Extremes {
    name: String,
    best: Option<Scored>,
    worst: Option<Scored>,
}

pub struct StoredResults {
    pub settings: Settings,
    /// The games of the whole run, where that is known.
    pub games: Option<u64>,
    pub bots: Vec<BotRecord>,
    pub began_in: Option<PathBuf>,
    /// From a bare results file, only the checks and the best and worst games.
    pub totals: Totals,
    /// The folder with the run's other files, unless the results are by themselves.
    pub folder: Option<PathBuf>,
    pub all_repeat: bool,
}

impl StoredResults {
    /// Reads a run's folder, finished or not, or a bare results file.
    pub fn load(path: &Path) -> Result<Self> {
        let (folder, file) = match path.parent() {
            Some(folder) if path.is_file() => (folder, path.to_owned()),
            _ => (path, path.join(RESULTS.file)),
        };
        let run = run_file::exists_in(folder).then(|| run_file::load(folder)).transpose()?;
        let run = run.map(|run| Self::of_run(run, folder));
        if !file.exists() {
            let none = || usage!("{} holds no run: give --run the --out of one", path.display());
            return run.ok_or_else(none);
        }
        Self::of_results(RESULTS.read(&file)?, run, &file)
    }

    /// Reads the text of a results file.
    pub fn parse(json: &str) -> Result<Self> {
        let file = Path::new(RESULTS.file);
        Self::of_results(RESULTS.parse(json, file)?, None, file)
    }

    /// `run` has what `run.json` says, if there is one beside the results.
    fn of_results(stored: Stored, run: Option<Self>, file: &Path) -> Result<Self> {
        let Stored { seed, games, steps, table, limits, partial, mut bots, checks, standings } =
            stored;
        run_file::recover_salts(&mut bots);
        // A results file may have been copied into the folder of another run.
        let run = run.filter(|run| run.settings.seed == seed && run.bots == bots);
        let limits = limits.or(run.as_ref().map(|run| run.settings.limits)).unwrap_or_default();
        let settings = Settings { seed, steps, table, limits };
        validity::of_field(&bots, settings).map_err(|why| damaged(file, why))?;
        let mut results = run.unwrap_or_else(|| Self {
            settings,
            games: (!partial).then_some(games),
            totals: Totals::new(bots.len(), table),
            bots,
            began_in: None,
            folder: None,
            all_repeat: true,
        });
        results.settings = settings;
        results.totals.checks = checks;
        for (bot, own) in results.bots.iter().zip(&mut results.totals.bots) {
            let standing = standings.iter().find(|it| it.name == bot.name);
            (own.best, own.worst) = standing.map_or((None, None), |it| (it.best, it.worst));
        }
        Ok(results)
    }

    /// What the programs did in a game, if the run has kept that.
    pub fn action_log(&self, game: u64) -> Result<Option<ActionLog>> {
        let Some(folder) = &self.folder else { return Ok(None) };
        let seats = self.settings.table.unwrap_or(self.bots.len());
        let files = ActionFiles { folder, seed: self.settings.seed, seats };
        let Some(mut log) = files.read(game)? else { return Ok(None) };
        let seated = self.settings.seated(self.bots.len(), game);
        for (seat, fault) in &mut log.faults {
            if let Some(note) =
                self.totals.bots[seated[*seat]].fault_notes().find(|it| it.game == game)
            {
                fault.evidence.clone_from(&note.evidence);
            }
        }
        Ok(Some(log))
    }

    fn of_run(run: Run, folder: &Path) -> Self {
        Self {
            settings: run.settings,
            games: Some(run.games),
            bots: run.bots,
            began_in: run.began_in.map(|path| folder.join(path)),
            totals: run.totals,
            folder: Some(folder.into()),
            all_repeat: run.repeats.all_repeat(),
        }
    }
}
