//! Everything that chance decides in a game: its dice, seating, turn order and the bots' seeds.

use rand::Rng as _;

use crate::dice::Source;
use crate::rng::{JavaRandom, Purpose, chacha, shuffled};
use crate::{BotSeed, Entrant};

const CLASSIC_BOT_SEED: u64 = 100;

/// Names one game: the same deal and the same bots give the same game.
#[derive(Clone, Debug)]
pub struct Deal {
    seed: u64,
    game: u64,
    classic: bool,
    seats: Option<Vec<usize>>,
}

impl Deal {
    /// Game number `game` of the run with this seed, with shuffled seats and turns.
    pub fn shuffled(seed: u64, game: u64) -> Self {
        Self { seed, game, classic: false, seats: None }
    }

    /// The original controller's game: Java's dice, and seats and turns in line-up order.
    pub fn classic(seed: u64) -> Self {
        Self { seed, game: 0, classic: true, seats: None }
    }

    /// Puts entrant `i` in seat `seats[i]`. An entrant past the list's end keeps its seat.
    /// Seats count on round the circle, and may be shared, as any spot on the field may.
    pub fn with_seats(self, seats: Vec<usize>) -> Self {
        Self { seats: Some(seats), ..self }
    }

    /// The run's seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The game's number in the run.
    pub fn game(&self) -> u64 {
        self.game
    }

    /// Whether this is the original controller's game.
    pub fn is_classic(&self) -> bool {
        self.classic
    }

    pub(crate) fn dice(&self) -> Source {
        if self.classic {
            Source::Java(JavaRandom::new(self.seed))
        } else {
            Source::ChaCha(chacha(self.seed, self.game, Purpose::Dice))
        }
    }

    /// Each entrant's seat.
    pub(crate) fn seating(&self, players: usize) -> Vec<usize> {
        let mut seats = self.permutation(players, Purpose::Seating);
        for (seat, chosen) in seats.iter_mut().zip(self.seats.iter().flatten()) {
            *seat = chosen % players;
        }
        seats
    }

    /// The entrants, first mover first.
    pub(crate) fn turn_order(&self, players: usize) -> Vec<usize> {
        self.permutation(players, Purpose::TurnOrder)
    }

    pub(crate) fn bot_seeds(&self, entrants: &[Entrant]) -> Vec<BotSeed> {
        let mut rng: rand_chacha::ChaCha8Rng = chacha(self.seed, self.game, Purpose::BotSeeds);
        let mut next = || if self.classic { CLASSIC_BOT_SEED } else { rng.next_u64() };
        entrants.iter().map(|entrant| BotSeed::new(next(), entrant.salt, self.classic)).collect()
    }

    fn permutation(&self, length: usize, purpose: Purpose) -> Vec<usize> {
        if self.classic {
            (0..length).collect()
        } else {
            shuffled(length, chacha(self.seed, self.game, purpose))
        }
    }
}
