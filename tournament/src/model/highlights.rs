//! What a run's totals know of single games: which are worth watching, and how they ended.

use itertools::Itertools;

use super::faults::kinds_to_watch;
use super::{BotTotals, FAULTS_SHOWN, Finished, Totals};

impl Totals {
    /// The games worth watching, the most wanted first: one for each bot, then the faulted, the
    /// best and the worst.
    pub fn highlights(&self) -> Vec<u64> {
        let bots = self.bots_by_need();
        let faulted: Vec<_> = bots.iter().map(|bot| bot.faulted_games()).collect();
        let longest = faulted.iter().map(Vec::len).max().unwrap_or(0);
        let faulted =
            (0..longest).flat_map(|rank| faulted.iter().filter_map(move |it| it.get(rank)));
        let extremes = bots.iter().map(|bot| bot.best).chain(bots.iter().map(|bot| bot.worst));
        let games = self.one_game_for_each_bot().into_iter().chain(faulted.copied());
        games.chain(extremes.flatten().map(|it| it.game)).unique().collect()
    }

    /// A game with its commonest fault, or else its best.
    pub fn one_game_for_each_bot(&self) -> Vec<u64> {
        let first = |bot: &BotTotals| bot.faulted_games().first().copied().or(Some(bot.best?.game));
        self.bots_by_need().into_iter().filter_map(first).collect()
    }

    /// Those with faults, and then the others, each by their means.
    fn bots_by_need(&self) -> Vec<&BotTotals> {
        let mut bots: Vec<_> = self.bots.iter().collect();
        bots.sort_by(|a, b| b.mean().total_cmp(&a.mean()));
        bots.sort_by_key(|bot| bot.first_faults.is_empty());
        bots
    }

    /// Whether a game that was played again has ended as it did, as far as that is known.
    pub fn agree_with(&self, game: &Finished) -> bool {
        let check = self.checks.iter().find(|check| check.game == game.game);
        let bots_agree = game.records().all(|(bot, record)| {
            let own = &self.bots[bot];
            let mut extremes = [own.best, own.worst].into_iter().flatten();
            let fault = own.fault_notes().find(|fault| fault.game == game.game);
            extremes.all(|it| it.game != game.game || it.score == record.score())
                && fault
                    .is_none_or(|then| record.fault.as_ref().is_some_and(|it| it.step == then.step))
        });
        bots_agree && !game.strayed_from_log && check.is_none_or(|it| it.scores == game.scores())
    }
}

impl BotTotals {
    fn faulted_games(&self) -> Vec<u64> {
        let examples = kinds_to_watch(&self.fault_kinds).into_iter().map(|kind| &kind.example);
        let first = self.first_faults.iter().take(FAULTS_SHOWN);
        examples.chain(first).map(|fault| fault.game).collect()
    }
}
