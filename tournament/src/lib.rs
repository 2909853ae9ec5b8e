//! Water Balloon Wars: contests between bots, as a library and as the `wbw` command.
//!
//! Build a [`Tournament`], a [`Comparison`], a [`Tuning`], some [`Duels`] or a [`SingleGame`] from a
//! roster and named bots, and run it. [`Contest`] has the settings that they share, and [`Merge`]
//! joins a tournament's shards. None of them prints, exits or takes a signal, though your own panic
//! hook still sees a compiled-in bot's panic. Or hand a roster to [`main`], and have every command
//! with your own bots added. `wbw new NAME` writes such a crate.
//!
//! ```no_run
//! use wbw::prelude::*;
//!
//! struct Lobber;
//!
//! impl Player for Lobber {
//!     const NAME: &'static str = "Lobber";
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
//! fn main() -> std::process::ExitCode {
//!     wbw::main(wbw::roster().with::<Lobber>())
//! }
//! ```

// The layers, each of which uses only those before it. `tests/layers.rs` holds them to that.
mod text;

mod model;

mod threads;

mod disk;

mod statistics;

mod programs;

mod entrants;

mod runner;

mod store;

mod contests;

mod cli;

pub use cli::main;
pub use contests::*;
pub use model::{
    Diagnosis, Error, ErrorKind, Event, FaultKind, FaultNote, Influence, LeagueEntry, LogFormat,
    RankBy, Results, Scored, SetAside, Shard, Standing, Stop,
};
#[cfg(fuzzing)]
pub use programs::protocol::any_reply::check_reply;
pub use runner::{Journal, OpenGame, Opponents};
pub use wbw_engine::{
    Action, Balloon, Bot, BotError, BotSeed, CREDIT_POINTS, Configured, DROP_HEIGHT, Deal, Discard,
    Entrant, Fault, FaultCause, Game, HIT_HEIGHT, Lineup, LineupError, MAX_PLAYERS, MAX_STEPS,
    Mark, Match, Model, Observer, Outcome, Param, Params, Played, Player, PlayerState, PlayerView,
    REACH, Record, Rng, Roster, SPLASH_POINTS, Seat, Simulation, Situation, SituationError, Splash,
    Stats, StatsError, SteppedGame, Turn, Vec2, Vec3, View, bots, prelude, rand,
};
pub use wbw_logs::{FrameError, situation, situation_of};
pub use wbw_players::roster;
