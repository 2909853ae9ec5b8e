//! `report.html`.

use std::collections::BTreeSet;
use std::fs::File;

use serde_json::json;
use wbw_logs::page::Report;

use super::evidence::Evidence;
use super::logs::FIRST_LOGS;
use super::{ActionFiles, Clips};
use crate::disk::Draft;
use crate::model::{Error, Host, Result, Results};
use crate::text::{json, without_folders};

pub const REPORT: &str = "report.html";

pub fn write_report(files: ActionFiles, results: &Results, clips: Clips, host: &Host) -> Result {
    let ActionFiles { folder, run } = files;
    let faults =
        results.standings.iter().flat_map(|bot| Evidence::of(&bot.name, bot.fault_notes()));
    let faults = faults.map(|it| Evidence { evidence: without_folders(&it.evidence), ..it });
    let results_json = &json(results);
    let evidence_json = &json(&faults.collect::<Vec<_>>());
    let run_json = &json(&json!({
        "stored_command": format!("{} play --view --run", host.name),
        "played": Vec::from_iter(run.done.iter().map(|games| [games.start, games.end])),
        "kept": BTreeSet::from_iter(files.games()),
    }));
    let clips = &Vec::from_iter(clips);
    let log = folder.join(FIRST_LOGS[1]);
    let page = Draft::new(&folder.join(REPORT))?;
    let first_game = File::open(&log).ok().filter(|_| run.done.contains(&0));
    let written =
        Report { results_json, evidence_json, run_json, clips }.write(first_game, page.writer());
    written.map_err(|error| Error::log(error, &log, page.path()))?;
    page.commit()
}
