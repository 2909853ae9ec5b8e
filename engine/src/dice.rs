//! A game's dice, drawn a batch at a time so that a roll is a load.

use rand::Rng as _;
use rand_chacha::ChaCha8Rng;

use crate::rng::{JavaRandom, unit_from};

/// The rolls that are drawn at once. Few keep a game small, and a short one cheap.
const BATCH: usize = 128;

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "a simulation must restart without allocating")]
pub(crate) enum Source {
    ChaCha(ChaCha8Rng),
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
        let rolls = Vec::with_capacity(most_rolls(players) + BATCH);
        let mut dice = Self { next: 0, rolls, source };
        dice.draw(players);
        dice
    }

    pub(crate) fn restart(&mut self, source: Source, players: usize) {
        self.next = self.rolls.len() as u32;
        self.source = source;
        self.draw(players);
    }

    /// Gets ready for another step, so that no roll needs to ask whether it must draw.
    #[inline]
    pub(crate) fn top_up(&mut self, players: usize) {
        if self.rolls.len() < self.next as usize + most_rolls(players) {
            self.draw(players);
        }
    }

    /// The next `N` numbers in [0, 1).
    #[inline]
    pub(crate) fn roll<const N: usize>(&mut self) -> [f64; N] {
        let first = self.next as usize;
        let rolls = &self.rolls[first..first + N];
        self.next += N as u32;
        std::array::from_fn(|index| rolls[index])
    }

    #[cold]
    fn draw(&mut self, players: usize) {
        let used = std::mem::take(&mut self.next) as usize;
        let kept = self.rolls.len() - used;
        self.rolls.copy_within(used.., 0);
        let wanted = (most_rolls(players) - kept).next_multiple_of(BATCH);
        self.rolls.resize(kept + wanted, 0.0);
        for batch in self.rolls[kept..].as_chunks_mut().0 {
            match &mut self.source {
                Source::ChaCha(rng) => fill(batch, rng),
                Source::Java(rng) => batch.fill_with(|| unit_from(rng.next_u64())),
            }
        }
    }
}

/// Turns each of the generator's next 32-bit words into a number in [0, 1).
#[multiversion::multiversion(targets("x86_64+avx2"))]
fn fill(rolls: &mut [f64; BATCH], rng: &mut ChaCha8Rng) {
    let mut words = [[0; 4]; BATCH];
    rng.fill_bytes(words.as_flattened_mut());
    for (roll, word) in rolls.iter_mut().zip(words) {
        *roll = f64::from(u32::from_le_bytes(word)) / (1u64 << 32) as f64;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::{Purpose, chacha};

    #[test]
    fn rolls_are_the_generators_words_across_batches() {
        let mut plain = chacha(1, 2, Purpose::Dice);
        let mut dice = Dice::new(Source::ChaCha(plain.clone()), 1);
        for _ in 0..1000 {
            dice.top_up(1);
            for roll in dice.roll::<4>().into_iter().chain(dice.roll::<3>()) {
                assert_eq!(roll, f64::from(plain.next_u32()) / 4_294_967_296.0);
            }
        }
    }
}
