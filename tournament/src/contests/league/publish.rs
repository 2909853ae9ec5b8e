//! The post and the site of a round that has been played. They are for strangers, so all that they
//! show goes through [`Privacy`].

use std::path::PathBuf;

use super::super::Setup;
use super::post::post;
use super::privacy::Privacy;
use super::site::{Site, watch_command};
use super::site_games::{SITE_GAMES_BYTES, SiteGames};
use crate::disk;
use crate::model::{Result, Results, Round};
use crate::store::league::{LeagueFolder, POST, Rules};

const USUAL_TITLE: &str = "Water Balloon Wars";

/// Returns the post's text, and the path of the front page.
pub fn publish(
    folder: &LeagueFolder,
    rules: &Rules,
    earlier: &[Round],
    round: &Round,
    results: &Results,
    setup: &Setup,
) -> Result<(String, PathBuf)> {
    let host = &setup.host;
    let rounds: Vec<&Round> = earlier.iter().chain([round]).collect();
    let mut placings = rounds.iter().map(|it| folder.placings(it)).collect::<Result<Vec<_>>>()?;
    let has_public_sources = rules.public_sources;
    for (round, placings) in rounds.iter().zip(&mut placings) {
        let privacy = Privacy::new(round, has_public_sources);
        for (_, fault) in &mut placings.faults_after_the_end {
            fault.message = privacy.message(&fault.cause, &fault.message);
        }
    }
    let games = SiteGames { folder, setup, has_public_sources };
    let game_files = games.write(&rounds, SITE_GAMES_BYTES)?;

    let rounds: Vec<Round> =
        rounds.iter().map(|it| Privacy::new(it, has_public_sources).round()).collect();
    let mut results = Privacy::new(round, has_public_sources).results(results);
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
