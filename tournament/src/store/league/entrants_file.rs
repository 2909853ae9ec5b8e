//! `entrants.csv`: a round's entrants, for a grade book.

use super::folder::LeagueFolder;
use crate::disk;
use crate::model::{LeagueEntry, Result, Results, Round, SetAside, Standing};
use crate::programs::diagnosis;
use crate::text::harmless;

const FILE: &str = "entrants.csv";

/// The figures are empty for an entrant that did not play.
#[derive(Default, serde::Serialize)]
struct Row {
    key: String,
    path: String,
    name: String,
    author: String,
    version: Option<u32>,
    status: &'static str,
    place: Option<usize>,
    best_rank: Option<usize>,
    worst_rank: Option<usize>,
    games: Option<u64>,
    mean: Option<f64>,
    mean_low: Option<f64>,
    mean_high: Option<f64>,
    win_share: Option<f64>,
    win_low: Option<f64>,
    win_high: Option<f64>,
    hits: Option<u64>,
    faults: Option<u64>,
    code: String,
    reason: String,
    discarded: Option<u64>,
    same_as: String,
    has_built_in_bots: Option<bool>,
}

impl LeagueFolder {
    pub fn write_entrants(&self, round: &Round, results: &Results) -> Result {
        let mut rows: Vec<Row> =
            round.entries.iter().map(|it| played(it, round, results)).collect();
        for entry in &round.set_aside {
            let key = cell(&entry.key);
            let row = match rows.iter().position(|row| row.key == key) {
                Some(index) => rows.swap_remove(index),
                None => absent(entry),
            };
            let reason = format!("{} {}", cell(&entry.summary()), row.reason).trim_end().into();
            rows.push(Row { code: entry.code.clone(), reason, ..row });
        }
        rows.sort_by(|a, b| a.key.cmp(&b.key));
        let mut csv = csv::Writer::from_writer(Vec::new());
        // The writer takes its header from the first row, which a round of house bots lacks.
        let blank = rows.is_empty().then(Row::default);
        for row in rows.iter().chain(&blank) {
            csv.serialize(row).expect("memory takes any row");
        }
        let bytes = csv.into_inner().expect("memory takes any write");
        let text = String::from_utf8_lossy(&bytes);
        let lines: String = text.split_inclusive('\n').take(1 + rows.len()).collect();
        // Without the byte-order mark, Excel garbles every accent.
        disk::write(&self.round_folder(round.number).join(FILE), &format!("\u{feff}{lines}"))
    }
}

fn played(entry: &LeagueEntry, round: &Round, results: &Results) -> Row {
    let standing = results.standings.iter().find(|bot| bot.name == entry.name && bot.games > 0);
    let interval = standing.and_then(|bot| bot.interval);
    let win_interval = standing.and_then(|bot| bot.win_interval);
    let is_same = |other: &&LeagueEntry| {
        other.key != entry.key
            && other.code_sha256.is_some()
            && other.code_sha256 == entry.code_sha256
    };
    let same_as: Vec<&str> = round.entries.iter().filter(is_same).map(|it| &*it.key).collect();
    Row {
        key: cell(&entry.key),
        path: cell(&entry.path),
        name: entry.name.clone(),
        author: cell(entry.author.as_deref().unwrap_or_default()),
        version: Some(entry.version),
        status: if entry.plays_last_good { "last good version" } else { "played" },
        place: standing.map(|bot| bot.place),
        best_rank: standing.map(|bot| bot.rank[0]),
        worst_rank: standing.map(|bot| bot.rank[1]),
        games: standing.map(|bot| bot.games),
        mean: standing.map(|bot| bot.mean),
        mean_low: interval.map(|[low, _]| low),
        mean_high: interval.map(|[_, high]| high),
        win_share: standing.map(|bot| bot.win_share),
        win_low: win_interval.map(|[low, _]| low),
        win_high: win_interval.map(|[_, high]| high),
        hits: standing.map(|bot| bot.hits),
        faults: standing.map(|bot| bot.faults),
        code: String::new(),
        reason: standing.and_then(|bot| why_it_faulted(entry, bot)).unwrap_or_default(),
        discarded: standing.map(|bot| bot.discarded.values().sum()),
        same_as: cell(&same_as.join("; ")),
        // An older round did not look.
        has_built_in_bots: entry.code_sha256.as_ref().map(|_| entry.has_built_in_bots),
    }
}

fn why_it_faulted(entry: &LeagueEntry, bot: &Standing) -> Option<String> {
    let commonest = bot.fault_kinds.iter().rev().max_by_key(|kind| kind.count)?;
    let main_file = entry.main_file.as_deref();
    let error = diagnosis::of_fault(&commonest.example, commonest.place.as_deref(), main_file);
    let placed = bot.placed_last_text().map_or(String::new(), |why| format!("It {why}. "));
    Some(cell(&format!("{placed}Its commonest fault: {error}")))
}

fn absent(entry: &SetAside) -> Row {
    Row {
        key: cell(&entry.key),
        path: cell(&entry.path),
        name: entry.name.clone().unwrap_or_default(),
        author: cell(entry.author.as_deref().unwrap_or_default()),
        status: "set aside",
        ..Row::default()
    }
}

/// Text on one line, which no spreadsheet takes for a formula.
fn cell(text: &str) -> String {
    let text = harmless(text).replace(['\n', '\t'], " ");
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
