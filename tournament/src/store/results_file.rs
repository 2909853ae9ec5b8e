//! `results.json`, and the part of it that playing one of its games again needs.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_with::{As, DisplayFromStr};

use super::{ActionFiles, run_file, validity};
use crate::disk;
use crate::disk::document::{Kind, damaged};
use crate::model::action_log::ActionLog;
use crate::model::{
    BotRecord, Check, Limits, MAX_GAMES, Result, Results, Run, Scored, Settings, usage,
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

/// A run that is opened to show one of its games.
pub struct StoredResults {
    /// From a results file by itself, its totals have only the checks and the best and worst games.
    pub run: Run,
    /// The folder with the run's other files, unless the results are by themselves.
    pub folder: Option<PathBuf>,
}

impl StoredResults {
    /// Reads a run's folder, finished or not, or a bare results file.
    pub fn load(path: &Path) -> Result<Self> {
        let (folder, file) = match path.parent() {
            Some(folder) if path.is_file() => (folder, path.to_owned()),
            _ => (path, path.join(RESULTS.file)),
        };
        let run = run_file::exists_in(folder).then(|| run_file::load(folder)).transpose()?;
        let beside = run.map(|run| Self { run, folder: Some(folder.into()) });
        if !file.exists() {
            let none = || usage!("{} holds no run: give --run the --out of one", path.display());
            return beside.ok_or_else(none);
        }
        Self::of_results(RESULTS.read(&file)?, beside, &file)
    }

    /// Reads the text of a results file.
    pub fn parse(json: &str) -> Result<Self> {
        let file = Path::new(RESULTS.file);
        Self::of_results(RESULTS.parse(json, file)?, None, file)
    }

    /// `beside` has what `run.json` says, if there is one.
    fn of_results(stored: Stored, beside: Option<Self>, file: &Path) -> Result<Self> {
        let Stored { seed, games, steps, table, limits, partial, mut bots, checks, standings } =
            stored;
        run_file::upgrade_bots(
            &mut bots,
            beside.as_ref().and_then(|it| it.run.began_in.as_deref()),
        );
        let settings = Settings { seed, steps, table, limits: limits.unwrap_or_default() };
        validity::of_field(&bots, settings).map_err(|why| damaged(file, why))?;
        // A results file may have been copied into the folder of another run.
        let is_same = |Self { run, .. }: &Self| {
            run.bots == bots && run.settings == Settings { limits: run.settings.limits, ..settings }
        };
        let Self { mut run, folder } = beside.filter(is_same).unwrap_or_else(|| Self {
            run: Run::new(settings, if partial { MAX_GAMES } else { games }, bots),
            folder: None,
        });
        run.totals.checks = checks;
        for (bot, own) in run.bots.iter().zip(&mut run.totals.bots) {
            let standing = standings.iter().find(|it| it.name == bot.name);
            (own.best, own.worst) = standing.map_or((None, None), |it| (it.best, it.worst));
        }
        Ok(Self { run, folder })
    }

    /// What the programs did in a game, if the run has kept that.
    pub fn action_log(&self, game: u64) -> Result<Option<ActionLog>> {
        let Self { run, folder: Some(folder) } = self else { return Ok(None) };
        let Some(mut log) = (ActionFiles { folder, run }).read(game)? else { return Ok(None) };
        let seated = run.settings.seated(run.bots.len(), game);
        for (seat, fault) in &mut log.faults {
            let note = run.totals.bots[seated[*seat]].fault_notes().find(|it| it.game == game);
            fault.evidence = note.map(|note| note.evidence.clone()).unwrap_or_default();
        }
        Ok(Some(log))
    }
}
