//! Playing a round, whole or in shards, and publishing it.

use std::path::PathBuf;

use serde::Serialize;

use super::feedback::feedback;
use super::identity::update_details;
use super::names::with_latest_names;
use super::open_league::OpenLeague;
use super::options::League;
use crate::contests::setup::Setup;
use crate::contests::tournament::{Merge, RoundInputs, Tournament};
use crate::model::{Error, LeagueEntry, LimitChoices, Result, Results, Round, SetAside, Shard};
use crate::store::league::{POST, SITE};
use crate::store::run_file;

/// A round of a [`League`]. It serializes as `wbw league --format json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PlayedRound {
    /// The standings.
    #[serde(flatten)]
    pub results: Results,
    /// The round's number, from 1.
    pub round: u32,
    /// What the host calls it.
    pub label: Option<String>,
    /// The entries that played.
    pub entries: Vec<LeagueEntry>,
    /// Those that did not.
    pub set_aside: Vec<SetAside>,
    /// None for a shard, and after a stop.
    #[serde(skip)]
    pub published: Option<Published>,
}

/// What a [`League`] has written for its readers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Published {
    /// The standings as Markdown.
    pub post: String,
    /// The file that holds that text.
    pub post_file: PathBuf,
    /// The folder of the site.
    pub site: PathBuf,
}

impl PlayedRound {
    fn new(round: Round, results: Results, published: Option<Published>) -> Self {
        let Round { number, label, entries, set_aside, .. } = round;
        Self { results, round: number, label, entries, set_aside, published }
    }
}

impl League {
    /// Plays the next round and publishes it, or goes on with one that is unfinished.
    pub fn run(&self) -> Result<PlayedRound> {
        let league = OpenLeague::of(self)?;
        let lock = league.lock()?;
        let shard = self.options.shard;
        let round = league.current_round(shard.map(|it| it.of))?;
        if shard.is_some() {
            drop(lock);
            let results = league.play_games(&round, shard)?;
            return Ok(PlayedRound::new(round, results, None));
        }
        let number = round.number;
        let hint = format!("The same command goes on with round {number}, and --undo gives it up.");
        let played = league.join_shards(&round).and_then(|()| league.finish(round));
        played.map_err(|error| error.with_hint(&hint))
    }
}

impl OpenLeague {
    /// Plays a round's games or one shard of them, and publishes nothing.
    pub(super) fn play_games(&self, round: &Round, shard: Option<Shard>) -> Result<Results> {
        let (path, league_folder) = match shard {
            Some(shard) => (self.folder.shard_folder(round.number, shard.part), "../../../.."),
            None => (self.folder.round_folder(round.number), "../.."),
        };
        let resume = run_file::exists_in(&path);
        let sandbox = Some(round.settings.limits.sandbox_mib.is_some());
        let limits = LimitChoices { sandbox, ..LimitChoices::default() };
        let setup = Setup { limits, bots: round.bots(), ..self.setup.clone() };
        let mut tournament = Tournament { setup, ..Tournament::default() };
        tournament.options.round = Some(RoundInputs { round: round.clone(), league_folder });
        let tournament =
            tournament.seed(round.settings.seed).games(round.games).rank_by(round.rank_by);
        tournament.optional(shard, Tournament::shard).out(path).force(true).resume(resume).run()
    }

    /// Plays the games that are left, if any, and publishes the round.
    pub(super) fn finish(&self, mut round: Round) -> Result<PlayedRound> {
        let results = self.play_games(&round, None)?;
        if results.unfinished.is_some() {
            return Ok(PlayedRound::new(round, results, None));
        }
        for entry in round.entries.iter_mut().filter(|_| !round.is_published) {
            entry.ms_per_game = *results.ms_per_game.get(&entry.name).unwrap_or(&entry.ms_per_game);
            entry.ignores_seed |=
                results.standings.iter().any(|it| it.name == entry.name && !it.repeats);
        }
        self.write_pages(round, results)
    }

    /// Writes the post, the site, the grade book and the feedback.
    pub(super) fn write_pages(&self, mut round: Round, results: Results) -> Result<PlayedRound> {
        let Self { setup, folder, rules, .. } = self;
        folder.remove_drafts();
        let mut rounds = folder.rounds()?;
        rounds.retain(|it| it.number < round.number);
        update_details(&mut round, rules);
        rounds.iter_mut().for_each(|it| update_details(it, rules));
        folder.write_entrants(&round, &results)?;
        let run = run_file::load(&folder.round_folder(round.number))?;
        folder.write_feedback(round.number, &feedback(&round, &run, &results, &setup.host))?;
        let post = self.publish(&with_latest_names(rounds, &round), &results)?;
        if !std::mem::replace(&mut round.is_published, true) {
            folder.save(&round)?;
        }
        let published =
            Published { post, post_file: folder.0.join(POST), site: folder.0.join(SITE) };
        Ok(PlayedRound::new(round, results, Some(published)))
    }

    /// A shard that is missing or unfinished is played here first.
    fn join_shards(&self, round: &Round) -> Result {
        let folder = &self.folder;
        let path = folder.round_folder(round.number);
        let Some(of) = round.shards.filter(|_| !run_file::exists_in(&path)) else { return Ok(()) };
        let shards: Vec<_> = (1..=of).map(|part| folder.shard_folder(round.number, part)).collect();
        for (shard, part) in shards.iter().zip(1..) {
            if run_file::load(shard).is_ok_and(|run| run.totals.games == run.share_size()) {
                continue;
            }
            self.setup.host.note(format!("Shard {part}/{of} is unfinished, so it is played here."));
            if self.play_games(round, Some(Shard { part, of }))?.unfinished.is_some() {
                return Err(Error::stopped());
            }
        }
        let merge = Merge { setup: self.setup.clone(), ..Merge::new(shards, path) };
        merge.force(true).join(Some("../..")).map(drop)
    }
}
