//! The pages of the site, and the league as they read it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use itertools::Itertools;
use serde_json::{Value, json};
use wbw_logs::page::site::{write_entrant, write_index};

use super::moves::move_of;
use crate::disk::hash;
use crate::model::{Host, LeagueEntry, Result, Results, Round, SetAside, Standing};
use crate::store::Evidence;
use crate::store::league::{GameFiles, INDEX, LeagueFolder, Placings, page_name, round_path};
use crate::text::json;

/// All that the site shows, with nothing private left in it. Each list has an item for each round,
/// oldest first.
pub struct Site<'a> {
    pub title: &'a str,
    pub rounds: &'a [Round],
    pub placings: &'a [Placings],
    pub game_files: &'a [GameFiles],
    /// Of the last round.
    pub results: &'a Results,
    pub host: &'a Host,
}

impl Site<'_> {
    pub fn write(&self, folder: &LeagueFolder) -> Result {
        let league = &self.league().to_string();
        let results = &json!(self.results).to_string();
        let mut pages = Vec::new();
        for name in self.names() {
            let faults = self.standing(name).into_iter().flat_map(Standing::fault_notes);
            let evidence = &json(&Evidence::of(name, faults));
            for file in self.files_of(name) {
                let fill = |out| write_entrant(name, league, results, evidence, out);
                pages.push(folder.write_page(&file, fill)?);
            }
        }
        // After all that it links to, and before anything that the old one linked to goes.
        pages.push(folder.write_page(INDEX, |out| write_index(league, results, out))?);
        folder.remove_pages_except(&pages)?;
        folder.remove_games_except(self.game_files)
    }

    /// Everyone who has played. A bot's colour is its place in this list, so newcomers go last.
    fn names(&self) -> Vec<&str> {
        self.rounds.iter().flat_map(Round::names).unique().collect()
    }

    fn standing(&self, name: &str) -> Option<&Standing> {
        self.results.standings.iter().find(|bot| bot.name == name)
    }

    /// An entrant's entry in each round that it played, with that round's number.
    fn entries_of(&self, name: &str) -> Vec<(u32, &LeagueEntry)> {
        let entries = self.rounds.iter().filter_map(|round| {
            Some((round.number, round.entries.iter().find(|entry| entry.name == name)?))
        });
        entries.collect()
    }

    /// An entrant who was renamed has the same page under each name, so that old links keep working.
    fn files_of(&self, name: &str) -> BTreeSet<String> {
        let entries = self.entries_of(name);
        let former_names = entries.iter().filter_map(|(_, entry)| entry.played_as.as_deref());
        former_names.chain([name]).map(page_name).collect()
    }

    /// `logs/viewer/src/site/league.js` describes its shape.
    fn league(&self) -> Value {
        let latest = self.rounds.last().expect("a site has a round");
        let set_aside = |it: &SetAside| json!({"path": it.path, "reason": it.reason, "name": it.name, "author": it.author});
        json!({
            "title": self.title,
            "round": latest.number,
            "rounds": Vec::from_iter((0..self.rounds.len()).map(|index| self.round(index))),
            "entrants": Vec::from_iter(self.names().into_iter().map(|name| self.entrant(name))),
            "set_aside": Vec::from_iter(latest.set_aside.iter().map(set_aside)),
        })
    }

    fn round(&self, index: usize) -> Value {
        let round = &self.rounds[index];
        let placings = &self.placings[index];
        let standings = placings.standings.iter().map(|placing| {
            let mut standing = json!(placing);
            standing["move"] = json!(move_of(&placing.name, &self.placings[..=index]));
            standing
        });
        let former_names = round.entries.iter().filter_map(|entry| {
            Some((&entry.name, entry.played_as.as_ref().filter(|&then| *then != entry.name)?))
        });
        let last_faults = placings.faults_after_the_end.iter().map(|(name, it)| {
            json!({"name": name, "game": it.game, "cause": it.cause, "message": it.message})
        });
        json!({
            "number": round.number,
            "id": round_id(round, placings),
            "former_names": BTreeMap::from_iter(former_names),
            "faults_after_the_end": Vec::from_iter(last_faults),
            "label": round.label,
            "date": round.date,
            "games": round.games,
            "steps": round.settings.steps,
            "rank_by": placings.rank_by,
            "watch_command": watch_command(self.host, round),
            "game_files": self.game_files[index],
            "standings": Vec::from_iter(standings),
        })
    }

    fn entrant(&self, name: &str) -> Value {
        let mut versions = self.entries_of(name);
        let latest = versions.last().map(|&(_, entry)| entry);
        versions.dedup_by_key(|(_, entry)| entry.version);
        let version = |(round, LeagueEntry { version, path, sha256, .. }): (u32, &LeagueEntry)| {
            let file = Path::new(path).file_name().map(|name| name.to_string_lossy());
            json!({"number": version, "round": round, "file": file, "sha256": sha256})
        };
        let is_playing = self.standing(name).is_some();
        json!({
            "name": name,
            "page": page_name(name),
            "author": latest.and_then(|entry| entry.author.as_ref()),
            "url": latest.and_then(|entry| entry.url.as_ref()),
            "house": latest.is_none(),
            "playing": is_playing,
            "plays_last_good": is_playing && latest.is_some_and(|entry| entry.plays_last_good),
            "ms_per_game": latest.map(|entry| entry.ms_per_game),
            "versions": Vec::from_iter(versions.into_iter().map(version)),
        })
    }
}

/// Tells a round from one that took its place after an undo. Published links carry it, so it leaves
/// out the names, which may change.
fn round_id(round: &Round, placings: &Placings) -> String {
    let means = placings.standings.iter().map(|placing| placing.mean.to_bits());
    let figures = [round.settings.seed, round.games].into_iter().chain(means);
    hash::sha256(figures.map(u64::to_le_bytes))[..8].into()
}

/// Opens a game of this round, given `--game`, from the league's folder.
pub fn watch_command(host: &Host, round: &Round) -> String {
    format!("{} play --run {} --view", host.name, round_path(round.number))
}
