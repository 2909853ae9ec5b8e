//! A bot that plays a seat in somebody's private game.

use std::fmt;

use crate::seat::IdleSeat;
use crate::{Action, Bot, BotSeed, Configured, Player, Seat, Simulation, View};

/// A bot that plays turns in a [`Simulation`](crate::Simulation), as a guess at how a rival plays, or
/// in a [`SteppedGame`](crate::SteppedGame). It keeps its memory from turn to turn, and its panic
/// is its caller's. [`Roster::model`](crate::Roster::model) finds one by name.
pub struct Model {
    bot: Configured,
    pub(crate) seat: Box<dyn Seat>,
}

impl Model {
    /// A fresh bot with these parameters, and a generator with this seed. Its stats are always
    /// those of the seat that it plays.
    pub fn new(bot: &Configured, seed: u64) -> Self {
        Self { bot: bot.clone(), seat: fresh_seat(bot, seed) }
    }

    /// A fresh `P` with its default parameters.
    ///
    /// # Panics
    /// If `P` declares its parameters wrongly.
    pub fn of<P: Player>(seed: u64) -> Self {
        let bot = Bot::of::<P>().configure(&[]);
        Self::new(&bot.unwrap_or_else(|error| panic!("{}: {error}", P::NAME)), seed)
    }

    /// Makes it forget all that it has seen, and gives its generator this seed.
    pub fn reset(&mut self, seed: u64) {
        self.seat = fresh_seat(&self.bot, seed);
    }

    /// What it would do as the player whose view this is. It remembers that turn as one of its own.
    pub fn act(&mut self, view: &View<'_>) -> Action {
        let mut copy = Simulation::new(view, None, 0);
        copy.play_as(self);
        copy.action_of(view.me().turn())
    }
}

fn fresh_seat(bot: &Configured, seed: u64) -> Box<dyn Seat> {
    bot.seat(BotSeed::from_parts(seed, false)).unwrap_or_else(|| Box::new(IdleSeat))
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model").finish_non_exhaustive()
    }
}
