//! Getting the round to play: a new one, or the one that is unfinished.

use std::time::SystemTime;

use super::admission::CheckedIn;
use super::candidate::Admission;
use super::copies::kept_files;
use super::open_league::OpenLeague;
use super::options::League;
use crate::contests::setup::seats_for;
use crate::model::{Result, Round, Settings, Shard, usage};
use crate::store::league::LeagueFolder;
use crate::store::run_file;

const USUAL_TABLE: usize = 8;
const GAMES_FOR_A_BOT: u64 = 1000;

impl League {
    /// Checks in the entries and fixes the next round, to be played in this many
    /// [shards](Self::shard). It returns the round's number, also if that round is open already.
    pub fn open(&self, shards: u64) -> Result<u32> {
        let league = OpenLeague::of(self)?;
        let _lock = league.lock()?;
        Ok(league.current_round(Some(shards))?.number)
    }
}

impl OpenLeague {
    /// The round after those that are published. Call it under the league's lock.
    pub(super) fn current_round(&self, shards: Option<u64>) -> Result<Round> {
        let folder = &self.folder;
        let label = self.options.checked_label()?;
        let mut earlier = folder.rounds()?;
        folder.check_room(!earlier.is_empty())?;
        let unfinished = earlier.pop_if(|last| !last.is_published);
        let is_new = unfinished.is_none();
        let mut round = match unfinished {
            Some(round) => {
                let hint = "Or give the round up, with --undo.";
                self.check_unfinished(&round).map_err(|error| error.with_hint(hint))?;
                round
            }
            None => self.new_round(&earlier)?,
        };
        let before = (round.shards, round.label.clone());
        round.label = label.or(round.label);
        if let Some(shards) = shards {
            check_shards(folder, &round, shards)?;
            round.shards = Some(shards);
        }
        // A shard of an opened round writes nothing here, so shards need no lock that spans nodes.
        if is_new || before != (round.shards, round.label.clone()) {
            folder.save(&round)?;
        }
        Ok(round)
    }

    fn new_round(&self, earlier: &[Round]) -> Result<Round> {
        let undone = self.folder.undone_rounds();
        self.refuse_late_shard(earlier.iter().chain(&undone))?;
        let mut published = earlier.iter().chain(&undone).filter(|round| round.is_published);
        if let Some(round) = published.find(|round| Some(round.settings.seed) == self.setup.seed) {
            return Err(usage!(
                "round {} has published the seed {}, so a bot could foresee the dice: leave out \
                 --seed, or give a new one",
                round.number,
                round.settings.seed
            ));
        }
        self.folder.remove_drafts();
        let checked = Admission::new(self, earlier, Some(&self.folder))?.of_league()?;
        checked.notes.iter().for_each(|note| self.setup.host.note(note));
        let round = self.round_of(checked, earlier.last().map_or(1, |last| last.number + 1))?;
        self.setup.warn_of_guessable_seed(round.settings, round.entries.len());
        Ok(round)
    }

    /// A shard may open a round only if it cannot be left over from one that is closed.
    fn refuse_late_shard<'a>(&self, mut closed: impl Iterator<Item = &'a Round>) -> Result {
        let may_be_of = |round: &Round, shard: Shard| {
            round.shards == Some(shard.of)
                && self.setup.seed.is_none_or(|seed| seed == round.settings.seed)
        };
        match self.options.shard {
            Some(shard) if closed.any(|round| may_be_of(round, shard)) => Err(usage!(
                "no round is open, so shard {shard} has nothing to play. To begin the next round, \
                 give --open {} first",
                shard.of
            )),
            _ => Ok(()),
        }
    }

    pub(super) fn round_of(&self, checked: CheckedIn, number: u32) -> Result<Round> {
        let CheckedIn { mut entries, set_aside, house, .. } = checked;
        // The round itself will show what the trial games did.
        entries.iter_mut().for_each(|entry| entry.concerns.clear());
        let bots = entries.len() + house.len();
        if bots < 2 {
            let reasons =
                set_aside.iter().map(|it| format!("\n{} is set aside: {}", it.path, it.reason));
            let reasons: String = reasons.collect();
            return Err(usage!(
                "a round takes two bots, and has {bots}: add entries or house bots{reasons}"
            ));
        }
        let (table, games) = self.table_and_games(bots)?;
        Ok(Round {
            number,
            label: None,
            date: humantime::format_rfc3339(SystemTime::now()).to_string()[..10].into(),
            settings: self.whole_setup()?.settings(table)?,
            games,
            rank_by: self.rules.rank_by,
            places_broken_last: true,
            shards: None,
            house,
            hellos: entries.iter().map(|it| (it.source.clone(), it.hello.clone())).collect(),
            entries,
            set_aside,
            is_published: false,
        })
    }

    pub(super) fn table_and_games(&self, bots: usize) -> Result<(Option<usize>, u64)> {
        let table = seats_for(self.options.table.or(self.rules.table).or(Some(USUAL_TABLE)), bots)?;
        let usual_games = (GAMES_FOR_A_BOT * bots as u64).div_ceil(table.unwrap_or(bots) as u64);
        Ok((table, self.setup.games.or(self.rules.games).unwrap_or(usual_games)))
    }

    fn check_unfinished(&self, round: &Round) -> Result {
        let Self { setup, folder, rules, .. } = self;
        let number = round.number;
        let Settings { seed, steps, table, limits } = round.settings;
        let is_sandboxed = self.whole_setup()?.limits().sandbox_mib.is_some();
        let other_table = self.options.table.map(|it| seats_for(Some(it), round.names().count()));
        let differences = [
            ("--seed", setup.seed.is_some_and(|it| it != seed)),
            ("--games", setup.games.is_some_and(|it| it != round.games)),
            ("--steps", setup.steps.is_some_and(|it| it != steps)),
            ("--table", other_table.transpose()?.is_some_and(|it| it != table)),
            ("sandbox setting", is_sandboxed != limits.sandbox_mib.is_some()),
        ];
        if let Some((what, _)) = differences.iter().find(|difference| difference.1) {
            return Err(usage!(
                "round {number} is unfinished, and has another {what}: give the command that began it"
            ));
        }
        round.entries.iter().try_for_each(|entry| kept_files(folder, entry).map(drop))?;
        if round.rank_by != rules.rank_by {
            setup.host.warn(format!(
                "round {number} is ranked by {}, as when it began. The new rank_by holds from the \
                 next round on",
                round.rank_by
            ));
        }
        setup
            .host
            .note(format!("Going on with round {number}, with the entries that it began with."));
        Ok(())
    }
}

fn check_shards(folder: &LeagueFolder, round: &Round, shards: u64) -> Result {
    let Round { number, games, .. } = round;
    match round.shards {
        Some(of) if of == shards => Ok(()),
        Some(of) => {
            Err(usage!("round {number} is in {of} shards, not {shards}: give --shard I/{of}"))
        }
        None if run_file::exists_in(&folder.round_folder(*number)) => {
            Err(usage!("round {number} was begun in one piece: leave out the shards to finish it"))
        }
        None if !(1..=*games).contains(&shards) => {
            Err(usage!("{games} games cannot be played in {shards} shards: use from 1 to {games}"))
        }
        None => Ok(()),
    }
}
