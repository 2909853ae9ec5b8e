//! The two kinds of generator, and the one that a bot is given.

use std::convert::Infallible;

use rand::{Rng as _, SeedableRng, TryRng};
use rand_chacha::ChaCha8Rng;

/// What a ChaCha key is for. It is part of the key, so no two purposes share numbers.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Dice = 1,
    Seating = 2,
    TurnOrder = 3,
    BotSeeds = 4,
    Bot = 5,
    Simulation = 6,
    Tables = 7,
}

#[inline]
pub(crate) fn chacha<G: SeedableRng<Seed = [u8; 32]>>(seed: u64, game: u64, purpose: Purpose) -> G {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    key[8..16].copy_from_slice(&game.to_le_bytes());
    key[16] = purpose as u8;
    G::from_seed(key)
}

/// The numbers below `length` in a random order. Not `rand`'s shuffle, which may change between its
/// releases: a seed must replay for ever.
pub(crate) fn shuffled(length: usize, mut rng: ChaCha8Rng) -> Vec<usize> {
    let mut items: Vec<usize> = (0..length).collect();
    for last in (1..length).rev() {
        let pick = (u128::from(rng.next_u64()) * (last as u128 + 1)) >> 64;
        items.swap(last, pick as usize);
    }
    items
}

/// The generator of `java.util.Random`.
#[derive(Clone, Debug)]
pub(crate) struct JavaRandom(u64);

impl JavaRandom {
    const MULTIPLIER: u64 = 0x5_DEEC_E66D;
    const MASK: u64 = (1 << 48) - 1;

    pub(crate) fn new(seed: u64) -> Self {
        Self((seed ^ Self::MULTIPLIER) & Self::MASK)
    }

    fn advance(&mut self) -> u64 {
        self.0 = self.0.wrapping_mul(Self::MULTIPLIER).wrapping_add(11) & Self::MASK;
        self.0
    }

    /// The top 53 bits are those of Java's `nextDouble`.
    pub(crate) fn next_u64(&mut self) -> u64 {
        ((self.advance() >> 22) << 38) | (self.advance() >> 10)
    }
}

#[inline]
pub(crate) fn unit_from(bits: u64) -> f64 {
    (bits >> 11) as f64 / (1u64 << 53) as f64
}

/// The seed of one bot's own generator in one game. It reveals nothing about the game's dice.
#[derive(Clone, Copy, Debug)]
pub struct BotSeed {
    value: u64,
    classic: bool,
}

impl BotSeed {
    pub(crate) fn new(value: u64, salt: u64, classic: bool) -> Self {
        let salted = value ^ salt.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Self { value: salted & ((1 << 53) - 1), classic }
    }

    /// The seed as a number below 2^53, which any language can hold.
    pub fn value(self) -> u64 {
        self.value
    }

    /// Whether it starts Java's generator, as in the original controller's game.
    pub fn is_classic(self) -> bool {
        self.classic
    }

    /// The seed whose `value` and `is_classic` these are.
    pub fn from_parts(value: u64, classic: bool) -> Self {
        Self::new(value, 0, classic)
    }

    /// The generator that it starts.
    #[inline]
    pub fn rng(self) -> Rng {
        if self.classic {
            Rng(Kind::Java(JavaRandom::new(self.value)))
        } else {
            Rng::new(self.value)
        }
    }
}

/// A bot's own generator. It works with the traits of [`rand`], as in `rng.random_range(0..3)`.
#[derive(Clone, Debug)]
pub struct Rng(Kind);

#[derive(Clone, Debug)]
enum Kind {
    /// Started at its first use, since most bots never draw.
    ChaCha {
        seed: u64,
        started: Option<Box<ChaCha8Rng>>,
    },
    Java(JavaRandom),
}

impl Rng {
    /// A generator with this seed.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(Kind::ChaCha { seed, started: None })
    }

    /// The next number from 0 up to, but not including, 1. Unlike what `rand`'s methods return,
    /// it is the same in every release.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        unit_from(self.next_u64())
    }
}

#[cold]
fn start(seed: u64) -> Box<ChaCha8Rng> {
    Box::new(chacha(seed, 0, Purpose::Bot))
}

impl TryRng for Rng {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok((self.try_next_u64()? >> 32) as u32)
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(match &mut self.0 {
            Kind::ChaCha { seed, started } => {
                started.get_or_insert_with(|| start(*seed)).next_u64()
            }
            Kind::Java(rng) => rng.next_u64(),
        })
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        rand::rand_core::utils::fill_bytes_via_next_word(bytes, || self.try_next_u64())
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn classic_numbers_are_javas_by_either_route() {
        let mut rng = BotSeed::new(32, 0, true).rng();
        assert_eq!(rng.unit(), 0.7281011855672591);
        assert_eq!(rng.random::<f64>(), 0.6659570968355509);
    }
}
