//! The post and the site of a round that has been played. They are for strangers, so all that they
//! show goes through [`Privacy`].

use super::open_league::OpenLeague;
use super::post::post;
use super::privacy::Privacy;
use super::site::{Site, watch_command};
use super::site_games::SITE_GAMES_BYTES;
use crate::disk;
use crate::model::{Result, Results, Round};
use crate::store::league::POST;

const USUAL_TITLE: &str = "Water Balloon Wars";

impl OpenLeague {
    /// `results` are those of the last of the rounds. Returns the post's text.
    pub(super) fn publish(&self, rounds: &[Round], results: &Results) -> Result<String> {
        let Self { setup, folder, rules, .. } = self;
        let privacy = |round| Privacy::new(round, rules.public_sources);
        let mut placings =
            rounds.iter().map(|it| folder.placings(it)).collect::<Result<Vec<_>>>()?;
        for (round, placings) in rounds.iter().zip(&mut placings) {
            for (_, fault) in &mut placings.faults_after_the_end {
                fault.message = privacy(round).message(&fault.cause, &fault.message);
            }
        }
        let game_files = &self.write_games(rounds, SITE_GAMES_BYTES)?;
        let latest = rounds.last().expect("there is a round to publish");
        let watch_command = watch_command(&setup.host, latest);
        let results = &Results { watch_command, ..privacy(latest).results(results) };
        let title =
            rules.title.as_deref().filter(|it| !it.trim().is_empty()).unwrap_or(USUAL_TITLE);
        let post = post(title, &privacy(latest).round(), results, &placings);
        disk::write(&folder.0.join(POST), &post)?;
        let rounds = &Vec::from_iter(rounds.iter().map(|it| privacy(it).round()));
        let site =
            Site { title, rounds, placings: &placings, game_files, results, host: &setup.host };
        site.write(folder).map(|()| post)
    }
}
