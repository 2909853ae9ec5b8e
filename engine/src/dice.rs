//! A game's dice, drawn a block at a time so that a roll is a load.

use rand::Rng as _;
use rand_chacha::ChaCha8Rng;

use crate::rng::{JavaRandom, unit_from};

const BLOCK: usize = 256;
/// Room in front of a block for the rolls left over from the one before.
const CARRY: usize = 4;
const END: usize = CARRY + BLOCK;

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "the large one is the usual one")]
pub(crate) enum Source {
    ChaCha(ChaCha8Rng),
    Java(JavaRandom),
}

#[derive(Clone)]
pub(crate) struct Dice {
    next: usize,
    rolls: [f64; END],
    source: Source,
}

impl Dice {
    pub(crate) fn new(source: Source) -> Self {
        Self { next: END, rolls: [0.0; END], source }
    }

    pub(crate) fn restart(&mut self, source: Source) {
        self.next = END;
        self.source = source;
    }

    /// The next `N` numbers in [0, 1).
    #[inline]
    pub(crate) fn roll<const N: usize>(&mut self) -> [f64; N] {
        const { assert!(N <= CARRY) };
        if self.next > END - N {
            self.refill();
        }
        let first = self.next.min(END - N);
        self.next = first + N;
        std::array::from_fn(|index| self.rolls[first + index])
    }

    #[cold]
    fn refill(&mut self) {
        self.rolls.copy_within(BLOCK.., 0);
        self.next -= BLOCK;
        let block = &mut self.rolls[CARRY..];
        match &mut self.source {
            Source::ChaCha(rng) => {
                let mut bytes = [0; 4 * BLOCK];
                rng.fill_bytes(&mut bytes);
                scale_words(&bytes, block);
            }
            Source::Java(rng) => block.fill_with(|| unit_from(rng.next_u64())),
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn scale_words(bytes: &[u8], rolls: &mut [f64]) {
    for (roll, word) in rolls.iter_mut().zip(bytes.as_chunks().0) {
        *roll = f64::from(u32::from_le_bytes(*word)) / (1u64 << 32) as f64;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::{Purpose, chacha};

    #[test]
    fn rolls_follow_the_generator_across_blocks() {
        let mut plain = chacha(1, 2, Purpose::Dice);
        let mut dice = Dice::new(Source::ChaCha(plain.clone()));
        for _ in 0..1000 {
            for roll in dice.roll::<4>().into_iter().chain(dice.roll::<3>()) {
                assert_eq!(roll, f64::from(plain.next_u32()) / 4_294_967_296.0);
            }
        }
    }
}
