//! The post and the site of a round that has been played. They are for strangers, so all that they
//! show goes through [`Privacy`].

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::super::tournament::{PreparedRun, within_budget};
use super::check_in::ms_per_game;
use super::post::post;
use super::privacy::Privacy;
use super::site::{Site, watch_command};
use crate::disk;
use crate::entrants::Member;
use crate::model::{Host, Result, Results, Round};
use crate::store::league::{GameFiles, LeagueFolder, POST, RoundGames, Rules};

const USUAL_TITLE: &str = "Water Balloon Wars";
/// The most that the games of all rounds take in the site.
const SITE_GAMES_BYTES: usize = 128 << 20;
/// The most for one round, whose games are kept in one file: GitHub refuses a file over 100 MiB.
const ROUND_GAMES_BYTES: usize = 64 << 20;

/// What the pages need of a run besides its results.
#[derive(Default)]
pub struct RunDetails {
    games: RoundGames,
    ms_per_game: BTreeMap<String, f64>,
}

pub fn details_of_run(prepared: &PreparedRun<'_>) -> Result<RunDetails> {
    let time =
        |bot: &Member| Some((bot.record.name.clone(), ms_per_game(bot.program.as_deref()?)?));
    let ms_per_game = prepared.field.members.iter().filter_map(time).collect();
    let wanted = prepared.run.totals.highlights();
    let games = within_budget(&wanted, &prepared.clips, ROUND_GAMES_BYTES).into_iter().collect();
    Ok(RunDetails { games, ms_per_game })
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
    folder.keep_games(round.number, &details.games)?;
    let rounds: Vec<&Round> = earlier.iter().chain([&*round]).collect();
    let placings = rounds.iter().map(|it| folder.placings(it)).collect::<Result<Vec<_>>>()?;
    let game_files = write_games(folder, rules, &rounds, SITE_GAMES_BYTES)?;

    let privacy = Privacy::new(&folder.0, round, rules.public_sources);
    let rounds: Vec<Round> = rounds.iter().map(|it| privacy.round(it)).collect();
    let mut results = privacy.results(results);
    results.watch_command = watch_command(host, round);
    let title = rules.title.as_deref().filter(|it| !it.trim().is_empty()).unwrap_or(USUAL_TITLE);
    let post = post(title, &rounds[earlier.len()], &results, &placings);
    disk::write(&folder.0.join(POST), &post)?;
    let site = Site {
        title,
        rounds: &rounds,
        placings: &placings,
        game_files: &game_files,
        results: &results,
        host,
    };
    Ok((post, site.write(folder)?))
}

/// Gives the site the games of the newest rounds that fit in `most_bytes` together. The result has
/// an item for each round.
fn write_games(
    folder: &LeagueFolder,
    rules: &Rules,
    rounds: &[&Round],
    most_bytes: usize,
) -> Result<Vec<GameFiles>> {
    let mut files: Vec<GameFiles> = rounds.iter().map(|_| GameFiles::default()).collect();
    let mut bytes = 0;
    for (round, files) in rounds.iter().zip(&mut files).rev() {
        let mut games = folder.kept_games(round.number)?;
        bytes += games.values().map(String::len).sum::<usize>();
        if bytes > most_bytes {
            break;
        }
        let privacy = Privacy::new(&folder.0, round, rules.public_sources);
        games.values_mut().for_each(|clip| *clip = privacy.clip(clip));
        *files = folder.write_game_files(round.number, &games)?;
    }
    Ok(files)
}

#[test]
fn the_oldest_rounds_lose_their_games_to_the_budget() {
    let scratch = tempfile::tempdir().unwrap();
    let league = super::League::new(crate::roster(), scratch.path()).games(2).steps(5);
    std::fs::create_dir(scratch.path().join("entries")).unwrap();
    (0..3).for_each(|_| drop(league.run().unwrap()));
    let folder = LeagueFolder(scratch.path().into());
    let rounds = folder.rounds().unwrap();
    let bytes_of =
        |round| folder.kept_games(round).unwrap().into_values().collect::<String>().len();
    let on_site = |most_bytes| {
        let files = write_games(&folder, &Rules::default(), &Vec::from_iter(&rounds), most_bytes);
        let files = files.unwrap();
        folder.remove_games_except(&files).unwrap();
        let folders = disk::list(&scratch.path().join("site/games")).unwrap().len();
        (Vec::from_iter(files.iter().map(|it| !it.numbers.is_empty())), folders)
    };
    assert_eq!(on_site(bytes_of(3) + bytes_of(2)), (vec![false, true, true], 2));
    assert_eq!(on_site(bytes_of(3) + bytes_of(2) - 1), (vec![false, false, true], 1));
}
