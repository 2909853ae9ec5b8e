//! A game's dice, drawn a batch at a time so that a roll is a load.

use crate::chacha::{WORDS, WideChaCha};
use crate::rng::{JavaRandom, unit_from};

/// The blocks in a batch. The first is small, since a simulation or a game may be very short.
const SMALL_BATCH: usize = 8;
const BATCH: usize = 16;

#[derive(Clone)]
pub(crate) enum Source {
    ChaCha(WideChaCha),
    Java(JavaRandom),
}

#[derive(Clone)]
pub(crate) struct Dice {
    /// Narrow, so that adding to it needs no check.
    next: u32,
    rolls: Vec<f64>,
    source: Source,
}

/// The most that a step rolls: three for a hit, one for credit and one for a splash for each player,
/// and four for the flight and one for each of the two picks.
const fn most_rolls(players: usize) -> usize {
    5 * players + 6
}

impl Dice {
    /// Dice that are ready for a step.
    pub(crate) fn new(source: Source, players: usize) -> Self {
        let rolls = Vec::with_capacity(most_rolls(players) + BATCH * WORDS);
        let mut dice = Self { next: 0, rolls, source };
        dice.draw::<SMALL_BATCH>(players);
        dice
    }

    pub(crate) fn restart(&mut self, source: Source, players: usize) {
        self.next = self.rolls.len() as u32;
        self.source = source;
        self.draw::<SMALL_BATCH>(players);
    }

    /// Gets ready for another step, so that no roll needs to ask whether it must draw.
    #[inline]
    pub(crate) fn top_up(&mut self, players: usize) {
        if self.rolls.len() < self.next as usize + most_rolls(players) {
            self.draw::<BATCH>(players);
        }
    }

    #[inline]
    pub(crate) fn ahead(&self, rolls: usize) -> Option<f64> {
        self.rolls.get(self.next as usize + rolls).copied()
    }

    /// The next `N` numbers in [0, 1).
    #[inline]
    pub(crate) fn roll<const N: usize>(&mut self) -> [f64; N] {
        let first = self.next as usize;
        let mut rolls = [0.0; N];
        rolls.copy_from_slice(&self.rolls[first..first + N]);
        self.next += N as u32;
        rolls
    }

    #[cold]
    fn draw<const BLOCKS: usize>(&mut self, players: usize) {
        let used = std::mem::take(&mut self.next) as usize;
        let kept = self.rolls.len() - used;
        self.rolls.copy_within(used.., 0);
        let wanted = (most_rolls(players) - kept).next_multiple_of(BLOCKS * WORDS);
        self.rolls.resize(kept + wanted, 0.0);
        for batch in self.rolls[kept..].as_chunks_mut::<WORDS>().0.as_chunks_mut::<BLOCKS>().0 {
            match &mut self.source {
                Source::ChaCha(rng) => rng.fill(batch),
                Source::Java(rng) => {
                    batch.as_flattened_mut().fill_with(|| unit_from(rng.next_u64()))
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng as _;

    use super::*;
    use crate::rng::{Purpose, chacha};

    #[test]
    fn rolls_are_the_words_of_rand_chacha_across_batches() {
        let mut plain: rand_chacha::ChaCha8Rng = chacha(1, 2, Purpose::Dice);
        let mut dice = Dice::new(Source::ChaCha(chacha(1, 2, Purpose::Dice)), 1);
        for _ in 0..1000 {
            dice.top_up(1);
            for roll in dice.roll::<4>().into_iter().chain(dice.roll::<3>()) {
                assert_eq!(roll, f64::from(plain.next_u32()) / 4_294_967_296.0);
            }
        }
    }
}
