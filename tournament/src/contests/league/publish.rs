//! The post and the site of a round that has been played. They are for strangers, so all that they
//! show goes through [`Privacy`].

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::super::tournament::PreparedRun;
use super::check_in::ms_per_game;
use super::post::post;
use super::privacy::Privacy;
use crate::disk;
use crate::entrants::Member;
use crate::model::{Host, LeagueEntry, Result, Results, Round, SetAside, Standing};
use crate::store::highlights::Clips;
use crate::store::league::{LeagueFolder, POST, Page, Placing, Rules, page_name, round_path};

const USUAL_TITLE: &str = "Water Balloon Wars";

/// What the pages need of a run besides its results.
pub struct RunDetails {
    clips: Clips,
    ms_per_game: BTreeMap<String, f64>,
}

pub fn details_of_run(prepared: &PreparedRun<'_>) -> Result<RunDetails> {
    let time =
        |bot: &Member| Some((bot.record.name.clone(), ms_per_game(bot.program.as_deref()?)?));
    let ms_per_game = prepared.field.members.iter().filter_map(time).collect();
    Ok(RunDetails { clips: prepared.clips.clone(), ms_per_game })
}

/// Returns the post's text, and the path of the front page.
pub fn publish(
    folder: &LeagueFolder,
    rules: &Rules,
    earlier: &[Round],
    round: &mut Round,
    results: &Results,
    details: &RunDetails,
    host: &Host,
) -> Result<(String, PathBuf)> {
    for entry in round.entries.iter_mut().filter(|_| !round.is_published) {
        entry.ms_per_game =
            details.ms_per_game.get(&entry.name).copied().unwrap_or(entry.ms_per_game);
        entry.ignores_seed |=
            results.standings.iter().any(|it| it.name == entry.name && !it.repeats);
    }
    let privacy = Privacy::new(&folder.0, round, rules.public_sources);
    let round = privacy.round(round);
    let mut results = privacy.results(results);
    let earlier: Vec<Round> = earlier.iter().map(|it| privacy.round(it)).collect();
    results.watch_command = format!("{} play --run {} --view", host.name, round_path(round.number));
    let rounds: Vec<&Round> = earlier.iter().chain([&round]).collect();
    let placings = rounds.iter().map(|it| folder.placings(it)).collect::<Result<Vec<_>>>()?;
    let title = rules.title.as_deref().filter(|it| !it.trim().is_empty()).unwrap_or(USUAL_TITLE);
    let post = post(title, &round, &results, placings.iter().nth_back(1).map(Vec::as_slice));
    disk::write(&folder.0.join(POST), &post)?;

    // A bot's colour is its place in this list, so newcomers go last.
    let mut seen = BTreeSet::new();
    let names: Vec<&str> =
        rounds.iter().flat_map(|it| it.names()).filter(|name| seen.insert(*name)).collect();
    let standing = |name: &str| results.standings.iter().find(|bot| bot.name == name);
    let entrants = names.iter().map(|name| entrant(name, &rounds, standing(name)));
    let history = |(round, standings): (&&Round, &Vec<Placing>)| json!({"number": round.number, "date": round.date, "games": round.games, "standings": standings});
    let set_aside = |it: &SetAside| json!({"path": it.path, "reason": it.reason, "name": it.name});
    let league = json!({
        "title": title,
        "round": round.number,
        "rounds": rounds.iter().zip(&placings).map(history).collect::<Vec<_>>(),
        "entrants": entrants.collect::<Vec<_>>(),
        "set_aside": round.set_aside.iter().map(set_aside).collect::<Vec<_>>(),
    });
    let (league_json, results_json) = (league.to_string(), json!(results).to_string());
    for &name in &names {
        let standing = standing(name);
        let clips = games_of(standing)
            .filter_map(|game| Some((game, privacy.clip(details.clips.get(&game)?))));
        let page = Page::Entrant { name, standing, clips: &clips.collect::<Vec<_>>() };
        folder.write_page(&page, &league_json, &results_json)?;
    }
    // Last, so that each page that it links to is there.
    Ok((post, folder.write_page(&Page::Front, &league_json, &results_json)?))
}

fn games_of(bot: Option<&Standing>) -> impl Iterator<Item = u64> + use<> {
    let extremes = bot.iter().flat_map(|bot| [bot.best, bot.worst]).flatten().map(|it| it.game);
    let faulted = bot.iter().flat_map(|bot| bot.fault_notes()).map(|fault| fault.game);
    BTreeSet::from_iter(extremes.chain(faulted)).into_iter()
}

fn entrant(name: &str, rounds: &[&Round], standing: Option<&Standing>) -> Value {
    let entries = rounds
        .iter()
        .filter_map(|round| Some((round.number, round.entries.iter().find(|it| it.name == name)?)));
    let latest = entries.clone().next_back().map(|(_, entry)| entry);
    let mut versions: Vec<(u32, &LeagueEntry)> = entries.collect();
    versions.dedup_by_key(|(_, entry)| entry.version);
    let version = |(round, LeagueEntry { version, path, sha256, .. }): (u32, &LeagueEntry)| {
        let file = Path::new(path).file_name().map(|name| name.to_string_lossy());
        json!({"number": version, "round": round, "file": file, "sha256": sha256})
    };
    json!({
        "name": name,
        "page": page_name(name),
        "author": latest.and_then(|entry| entry.author.as_ref()),
        "house": latest.is_none(),
        "playing": standing.is_some(),
        "ignores_seed": latest.is_some_and(|entry| entry.ignores_seed),
        "ms_per_game": latest.map(|entry| entry.ms_per_game),
        "versions": versions.into_iter().map(version).collect::<Vec<_>>(),
    })
}
