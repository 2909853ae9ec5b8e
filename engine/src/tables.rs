//! Who sits at sampled tables. It is part of what a stored seed means, so it can never change.
//!
//! The field is shuffled again and again, and the tables are filled from that stream. Every bot
//! sits once in each shuffle, so their numbers of games never differ by more than 1.

use crate::rng::{Purpose, chacha, shuffled};

/// Who sits in each game of a run whose tables are smaller than its field.
#[derive(Clone, Copy, Debug)]
pub struct Tables {
    seed: u64,
    bots: usize,
    seats: usize,
}

impl Tables {
    /// The tables of the run with this seed. None if everyone sits in each game, or nobody.
    pub fn new(seed: u64, bots: usize, seats: usize) -> Option<Self> {
        (1..bots).contains(&seats).then_some(Self { seed, bots, seats })
    }

    /// The bots of a game, in rising order.
    pub fn seated(self, game: u64) -> Vec<usize> {
        let bots = self.bots as u64;
        let seats = self.seats as u64;
        let last = (game * seats + seats - 1) / bots;
        // Back to a shuffle that begins with an empty table, and so owes nothing to those before.
        let mut starts = (0..=game * seats / bots).rev();
        let first = starts.find(|shuffle| (shuffle * bots).is_multiple_of(seats)).unwrap_or(0);
        let mut stream = Vec::with_capacity((last + 1 - first) as usize * self.bots);
        for shuffle in first..=last {
            let mut order = shuffled(self.bots, chacha(self.seed, shuffle, Purpose::Tables));
            // Those who are still at the last table wait until it is full.
            let waiting = &stream[stream.len() - stream.len() % self.seats..];
            for seat in 0..(self.seats - waiting.len()) {
                let next = order[seat..].iter().position(|bot| !waiting.contains(bot));
                order[seat..=seat + next.expect("a table is smaller than the field")]
                    .rotate_right(1);
            }
            stream.extend(order);
        }
        let mut seated = stream[(game * seats - first * bots) as usize..][..self.seats].to_vec();
        seated.sort_unstable();
        seated
    }

    /// Enough games in a row for every bot to sit at least this many times.
    pub fn games_for(self, times: u64) -> u64 {
        ((times + 1) * self.bots as u64).div_ceil(self.seats as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_any_game_all_have_played_the_same_within_one() {
        for (bots, seats) in [(3, 2), (9, 8), (13, 8), (30, 8), (31, 16), (255, 8), (256, 8)] {
            let tables = Tables { seed: 5, bots, seats };
            let mut games = vec![0; bots];
            for game in 0..600 {
                let seated = tables.seated(game);
                assert!(seated.len() == seats && seated.is_sorted_by(|a, b| a < b), "{seated:?}");
                seated.into_iter().for_each(|bot| games[bot] += 1);
                assert!(games.iter().max().unwrap() - games.iter().min().unwrap() <= 1);
            }
        }
    }

    #[test]
    fn pairs_meet_about_equally_often() {
        let tables = Tables { seed: 1, bots: 30, seats: 8 };
        let mut met = [[0; 30]; 30];
        for seated in (0..10_000).map(|game| tables.seated(game)) {
            seated.iter().for_each(|&a| seated.iter().for_each(|&b| met[a][b] += 1));
        }
        // The mean is 644, and chance alone gives a deviation of 21.
        assert!((0..30).all(|a| met[a][..a].iter().all(|count| (560..730).contains(count))));
    }
}
