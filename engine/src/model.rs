//! A bot that plays a seat in somebody's private game.

use std::fmt;

use crate::seat::IdleSeat;
use crate::{Bot, BotSeed, Configured, Player, Seat};

/// A bot that plays turns in a [`Simulation`](crate::Simulation), as a guess at how a rival plays, or
/// in a [`SteppedGame`](crate::SteppedGame). It keeps its memory from turn to turn, and its panic
/// is its caller's. [`Roster::model`](crate::Roster::model) finds one by name.
pub struct Model(pub(crate) Box<dyn Seat>);

impl Model {
    /// A fresh bot with these parameters, and a generator with this seed. Its stats are always
    /// those of the seat that it plays.
    pub fn new(bot: &Configured, seed: u64) -> Self {
        Self(bot.seat(BotSeed::from_parts(seed, false)).unwrap_or_else(|| Box::new(IdleSeat)))
    }

    /// A fresh `P` with its default parameters.
    ///
    /// # Panics
    /// If `P` declares its parameters wrongly.
    pub fn of<P: Player>(seed: u64) -> Self {
        let bot = Bot::of::<P>().configure(&[]);
        Self::new(&bot.unwrap_or_else(|error| panic!("{}: {error}", P::NAME)), seed)
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model").finish_non_exhaustive()
    }
}
