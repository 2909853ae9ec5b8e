//! Writing the post and the site again, and taking back a round.

use std::path::PathBuf;

use serde::Serialize;

use super::options::League;
use super::play::PlayedRound;
use super::publish::RunDetails;
use crate::model::{Error, Result, Round, usage};
use crate::statistics::results_of;
use crate::store::league::{LeagueFolder, Rules};
use crate::store::run_file;

/// A round that a [`League`] has taken back.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct UndoneRound {
    /// Its number, which the next round will have.
    pub round: u32,
    /// Where it is kept.
    pub folder: PathBuf,
    /// The round that the post and the site now show, unless it was the first.
    pub restored: Option<u32>,
}

impl League {
    /// Writes the post and the site of the last published round again, with what `league.toml` now
    /// says of the title, authors, addresses and sources. The standings do not change.
    pub fn publish(&self) -> Result<PlayedRound> {
        let folder = self.folder()?;
        let rules = Rules::read(&folder.0)?;
        let _lock = self.lock(&folder)?;
        let mut rounds = folder.rounds()?;
        rounds.pop_if(|last| !last.is_published);
        let mut last = rounds.pop().ok_or_else(|| {
            usage!("{} has no finished round to publish: play one first", folder.0.display())
        })?;
        last.label = self.checked_label()?.or(last.label);
        self.publish_again(&folder, &rules, &rounds, last)
    }

    /// Takes back the last round, played or unfinished, and keeps it in `undone/`. The post and the
    /// site then show the round before.
    pub fn undo(&self) -> Result<UndoneRound> {
        let folder = self.folder()?;
        let rules = Rules::read(&folder.0)?;
        let _lock = self.lock(&folder)?;
        let mut numbers = folder.round_numbers();
        let number = numbers.pop();
        let number = number.ok_or_else(|| usage!("{} has no round to undo", folder.0.display()))?;
        let mut rounds = folder.read_rounds(&numbers)?;
        folder.check_no_shard_plays(number, &self.setup.host)?;
        // A round may be killed while it is published, but not before it has results. A damaged
        // one can be taken back too.
        let is_unplayed = |round: &Round| !round.is_published && folder.placings(round).is_err();
        let undone = folder.read_rounds(&[number]);
        let may_have_pages = !undone.is_ok_and(|undone| undone.iter().all(is_unplayed));
        if may_have_pages {
            // First, so that a kill at any point leaves no page of a round that has gone.
            folder.remove_published()?;
        }
        let kept_in = folder.take_back(number)?;
        let restored = rounds.last().map(|last| last.number);
        if let Some(last) = rounds.pop().filter(|_| may_have_pages) {
            self.publish_again(&folder, &rules, &rounds, last).map_err(|error| {
                error.with_hint(&format!("Round {number} is taken back. --publish does the rest."))
            })?;
        }
        Ok(UndoneRound { round: number, folder: kept_in, restored })
    }

    fn publish_again(
        &self,
        folder: &LeagueFolder,
        rules: &Rules,
        earlier: &[Round],
        round: Round,
    ) -> Result<PlayedRound> {
        folder.check_room(true)?;
        let path = folder.round_folder(round.number);
        let run = run_file::load(&path)?;
        if run.repeats.is_checked {
            let results = results_of(&run, Some(&path), &self.setup.host);
            return self.write_pages(
                folder,
                rules,
                earlier,
                round,
                results,
                &RunDetails::default(),
            );
        }
        // The games of a round in `round.json` 1 were not kept, so its entries play those again.
        let played = self.finish(folder, rules, earlier, round)?;
        if played.published.is_some() { Ok(played) } else { Err(Error::stopped()) }
    }
}
