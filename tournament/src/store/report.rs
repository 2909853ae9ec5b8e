//! `report.html`.

use std::fs::File;
use std::path::Path;

use wbw_logs::page::Report;

use super::evidence::Evidence;
use super::logs::FIRST_LOGS;
use crate::disk::Draft;
use crate::model::{Error, Result, Results};
use crate::text::json;

pub const REPORT: &str = "report.html";

/// `has_first_game` says whether game 0's log in this folder is the run's.
pub fn write_report(
    folder: &Path,
    results: &Results,
    clips: &[(u64, String)],
    has_first_game: bool,
) -> Result {
    let faults =
        results.standings.iter().flat_map(|bot| Evidence::of(&bot.name, bot.fault_notes()));
    let results_json = &json(results);
    let evidence_json = &json(&faults.collect::<Vec<_>>());
    let log = folder.join(FIRST_LOGS[1]);
    let page = Draft::new(&folder.join(REPORT))?;
    let first_game = File::open(&log).ok().filter(|_| has_first_game);
    let written = Report { results_json, evidence_json, clips }.write(first_game, page.writer());
    written.map_err(|error| Error::log(error, &log, page.path()))?;
    page.commit()
}
