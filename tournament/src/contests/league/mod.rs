//! A contest that runs for weeks: each command plays its next round, and publishes the standings.

mod check_in;
mod identity;
mod opening;
mod post;
mod privacy;
mod publish;

use std::path::{Path, PathBuf};

pub use opening::CheckedIn;

use super::setup::seats_for;
use super::tournament::RoundInputs;
use super::{Merge, Setup, Tournament};
use crate::model::{Error, LimitChoices, Result, Results, Round, Settings, Shard, usage};
use crate::store::league::{ENTRIES, LeagueFolder, Rules};
use crate::store::{Folder, run_file};

pub struct League {
    pub folder: PathBuf,
    /// What is set here goes before `league.toml`.
    pub setup: Setup,
    pub table: Option<usize>,
    /// Play only this part of the round, and publish nothing.
    pub shard: Option<Shard>,
}

pub struct PlayedRound {
    pub round: Round,
    pub results: Results,
    /// The text of the post, and the site's front page. None for a shard, and after a stop.
    pub published: Option<(String, PathBuf)>,
}

impl League {
    /// Tries each entry as a round would, and writes nothing. The folder may also be one entry.
    pub fn check(&self) -> Result<CheckedIn> {
        if self.folder.join(ENTRIES).is_dir() {
            let folder = self.open()?;
            return self.check_in(&Rules::read(&folder.0)?, &folder.rounds()?, None);
        }
        self.check_alone()
    }

    /// Plays the next round, or goes on with one that was interrupted.
    pub fn play(&self) -> Result<PlayedRound> {
        let (folder, host) = (self.open()?, &self.setup.host);
        let rules = Rules::read(&folder.0)?;
        // Shards start together, and whichever comes first opens the round.
        let lock = Folder::lock_or(&folder.0, host, self.shard.is_some(), "wait for it to end")?;
        folder.tidy();
        let mut earlier = folder.rounds()?;
        folder.check_room(!earlier.is_empty())?;
        let mut round = match earlier.pop_if(|last| !last.is_published) {
            Some(round) => {
                self.take_up(round, &rules).map_err(|it| self.with_way_out(it, earlier.last()))?
            }
            None => self.open_round(&folder, &rules, &earlier)?,
        };
        if let Some(shard) = self.shard {
            shard_the_round(&folder, &mut round, shard)?;
            drop(lock);
            let results = self.play_shard(&folder, &round, shard)?;
            return Ok(PlayedRound { round, results, published: None });
        }
        let played = self.finish(&folder, &rules, &earlier, &mut round);
        let (results, published) =
            played.map_err(|error| self.with_way_out(error, earlier.last()))?;
        Ok(PlayedRound { round, results, published })
    }

    fn open(&self) -> Result<LeagueFolder> {
        if !self.folder.join(ENTRIES).is_dir() {
            let entries = self.folder.join(ENTRIES);
            return Err(usage!(
                "there is no folder {}: make it, and put the bots in it",
                entries.display()
            ));
        }
        Ok(LeagueFolder(self.folder.clone()))
    }

    /// The flags over `league.toml`, over the defaults.
    fn setup_under(&self, rules: &Rules) -> Result<Setup> {
        let (setup, given) = (self.setup.clone(), self.setup.limits);
        let limits = LimitChoices {
            turn: given.turn.or(rules.turn_timeout),
            start: given.start.or(rules.start_timeout),
            sandbox: given.sandbox.or(rules.sandbox).or(Some(true)),
            memory_mib: given.memory_mib.or(rules.memory),
        };
        let setup = Setup {
            games: setup.games.or(rules.games),
            steps: setup.steps.or(rules.steps),
            limits,
            ..setup
        };
        let checked = setup.check().and_then(|()| seats_for(rules.table, 0));
        checked
            .map(|_| setup)
            .map_err(|error| usage!("{}: {error}", self.folder.join("league.toml").display()))
    }

    fn take_up(&self, round: Round, rules: &Rules) -> Result<Round> {
        let (setup, Settings { seed, steps, table, limits }) = (&self.setup, round.settings);
        let is_sandboxed = self.setup_under(rules)?.limits().sandbox_mib.is_some();
        let other_table =
            self.table.map(|seats| seats_for(Some(seats), round.names().count())).transpose()?;
        let differences = [
            ("--seed", setup.seed.is_some_and(|it| it != seed)),
            ("--games", setup.games.is_some_and(|it| it != round.games)),
            ("--steps", setup.steps.is_some_and(|it| it != steps)),
            ("--table", other_table.is_some_and(|it| it != table)),
            ("sandbox setting", is_sandboxed != limits.sandbox_mib.is_some()),
        ];
        if let Some((what, _)) = differences.iter().find(|difference| difference.1) {
            let number = round.number;
            return Err(usage!(
                "round {number} is unfinished, and has another {what}: give the command that began it"
            ));
        }
        setup.host.note(format!(
            "Going on with round {}, with the entries that it began with.",
            round.number
        ));
        Ok(round)
    }

    fn with_way_out(&self, error: Error, last: Option<&Round>) -> Error {
        let folder = LeagueFolder(self.folder.clone());
        let open = folder.rounds().ok().and_then(|mut rounds| rounds.pop());
        match open.filter(|open| last.is_none_or(|last| last.number < open.number)) {
            Some(open) => error.with_hint(&format!(
                "The same command goes on with round {}. To give it up, delete {}.",
                open.number,
                folder.round_folder(open.number).display(),
            )),
            None => error,
        }
    }

    fn tournament(
        &self,
        folder: &LeagueFolder,
        round: &Round,
        shard: Option<Shard>,
    ) -> (Tournament, RoundInputs) {
        let Settings { seed, steps, table, limits } = round.settings;
        let path = folder.round_folder(round.number);
        let (path, league_folder) = match shard {
            Some(shard) => (shard_folder(&path, shard.part), "../../../.."),
            None => (path, "../.."),
        };
        let resume = run_file::exists_in(&path);
        let bots = if resume { Vec::new() } else { round.bots() };
        let mut tournament = Tournament::new(self.setup.roster.clone(), bots);
        tournament.setup = Setup { limits: limits.into(), ..self.setup.clone() };
        let tournament = (tournament.seed(seed).games(round.games).steps(steps))
            .optional(table, Tournament::table)
            .optional(shard, Tournament::shard)
            .out(path)
            .force(true)
            .resume(resume);
        let inputs = RoundInputs {
            league_folder: league_folder.into(),
            hellos: round.hellos.clone(),
            ignores_seed: round.entries.iter().any(|entry| entry.ignores_seed),
        };
        (tournament, inputs)
    }

    fn play_shard(&self, folder: &LeagueFolder, round: &Round, shard: Shard) -> Result<Results> {
        let (tournament, inputs) = self.tournament(folder, round, Some(shard));
        tournament.run_round(&inputs, |_| Ok(())).map(|(results, _)| results)
    }

    fn finish(
        &self,
        folder: &LeagueFolder,
        rules: &Rules,
        earlier: &[Round],
        round: &mut Round,
    ) -> Result<(Results, Option<(String, PathBuf)>)> {
        let path = folder.round_folder(round.number);
        if let Some(of) = round.shards.filter(|_| !run_file::exists_in(&path)) {
            self.join_shards(folder, round, of)?;
        }
        let (tournament, inputs) = self.tournament(folder, round, None);
        let (results, filmed) = tournament.run_round(&inputs, publish::film)?;
        let Some(filmed) = filmed else { return Ok((results, None)) };
        let published =
            publish::publish(folder, rules, earlier, round, &results, &filmed, &self.setup.host)?;
        round.is_published = true;
        folder.save(round)?;
        Ok((results, Some(published)))
    }

    /// A shard that is missing or unfinished is played here first.
    fn join_shards(&self, folder: &LeagueFolder, round: &Round, of: u64) -> Result {
        let path = folder.round_folder(round.number);
        let shards: Vec<_> = (1..=of).map(|part| shard_folder(&path, part)).collect();
        for (shard, part) in shards.iter().zip(1..) {
            if !run_file::load(shard).is_ok_and(|run| run.totals.games == run.share_size()) {
                self.setup
                    .host
                    .note(format!("Shard {part}/{of} is unfinished, so it is played here."));
                if self.play_shard(folder, round, Shard { part, of })?.unfinished.is_some() {
                    return Err(Error::stopped());
                }
            }
        }
        let merge = Merge::new(shards, path).force(true).host(self.setup.host.clone());
        merge.run_round(Path::new("../..")).map(drop)
    }
}

fn shard_folder(round: &Path, part: u64) -> PathBuf {
    round.join("shards").join(part.to_string())
}

fn shard_the_round(folder: &LeagueFolder, round: &mut Round, shard: Shard) -> Result {
    let number = round.number;
    match round.shards {
        Some(of) if of == shard.of => Ok(()),
        Some(of) => {
            Err(usage!("round {number} is in {of} shards, not {}: give --shard I/{of}", shard.of))
        }
        None if run_file::exists_in(&folder.round_folder(number)) => {
            Err(usage!("round {number} was begun in one piece: leave out --shard to finish it"))
        }
        None if shard.of > round.games => {
            Err(usage!("--shard {shard} has more shards than the {} games: use fewer", round.games))
        }
        None => {
            round.shards = Some(shard.of);
            folder.save(round)
        }
    }
}
