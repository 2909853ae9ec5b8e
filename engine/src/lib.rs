//! The rules of Water Balloon Wars, exact to the 2015 controller, and the [`Player`] trait.
//!
//! A bot needs only the [`prelude`]. To play games, enter bots in a [`Lineup`]:
//!
//! ```
//! use wbw_engine::{Bot, Deal, Lineup, prelude::*};
//!
//! struct Chaser;
//!
//! impl Player for Chaser {
//!     const NAME: &'static str = "Chaser";
//!     const STATS: Stats = Stats::new(4.0, 2.0, 4.0);
//!
//!     fn new(_params: &mut Params) -> Self {
//!         Self
//!     }
//!
//!     fn act(&mut self, view: &View<'_>, _rng: &mut Rng) -> Action {
//!         if view.can_hit() { view.hit_along(Vec3::UP) } else { view.chase(0.0) }
//!     }
//! }
//!
//! let lineup = Lineup::new([Bot::of::<Chaser>().configure(&[])?.entrant()])?;
//! let outcome = lineup.play(&Deal::shuffled(1, 0), 1000, &mut ());
//! assert!(outcome.records[0].hits > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod balloon;
mod bot;
mod chacha;
mod deal;
mod dice;
mod fault;
mod game;
mod game_loop;
mod geometry;
mod helpers;
mod hitters;
mod lineup;
mod marks;
mod model;
mod observer;
mod params;
mod paused_turns;
mod player;
mod player_state;
mod remote;
mod rng;
mod roster;
mod rules;
mod seat;
mod simulation;
mod situation;
mod sources;
mod stats;
mod stepped;
mod tables;
mod view;

pub use action::{Action, Discard};
pub use balloon::Balloon;
pub use bot::{Bot, BotError, Configured};
pub use deal::Deal;
pub use fault::{Fault, FaultCause};
pub use game::{Game, Splash};
pub use game_loop::Match;
pub use geometry::{Vec2, Vec3};
pub use lineup::{Entrant, Lineup, LineupError, Outcome};
pub use marks::Mark;
pub use model::Model;
pub use observer::Observer;
pub use params::{Param, Params};
#[doc(hidden)]
pub use paused_turns::PausedTurns;
pub use player::Player;
pub use player_state::{PlayerState, Record};
pub use rand;
#[doc(hidden)]
pub use remote::{RemoteGame, RemoteGames};
pub use rng::{BotSeed, Rng};
pub use roster::{Roster, fold_name, parse_overrides};
pub use rules::{CREDIT_POINTS, DROP_HEIGHT, HIT_HEIGHT, REACH, SPLASH_POINTS};
pub use seat::{Played, Seat, Turn};
pub use simulation::Simulation;
pub use situation::{Situation, SituationError};
#[doc(hidden)]
pub use sources::SOURCES;
pub use stats::{Stats, StatsError};
pub use stepped::SteppedGame;
pub use tables::Tables;
pub use view::{PlayerView, View};

/// The most players that one game seats.
pub const MAX_PLAYERS: usize = 256;
/// The most steps that a tournament's game or a log may have.
pub const MAX_STEPS: u32 = 100_000;

/// Everything that a bot needs.
pub mod prelude {
    pub use crate::{
        Action, Balloon, Params, Player, PlayerView, Rng, Simulation, Stats, Vec2, Vec3, View,
    };
    pub use rand::RngExt as _;
}
