//! Plain data, which every other layer speaks in. Nothing here does I/O.

pub mod action_log;
mod bot;
mod commands;
mod diagnosis;
mod error;
mod faults;
mod highlights;
mod host;
mod limits;
pub mod names;
mod problem;
mod rank_by;
mod results;
mod round;
mod run;
mod settings;
mod totals;
pub mod warnings;

pub use bot::{BotRecord, ProgramRecord, change};
pub use commands::{Commands, bot_words};
pub use diagnosis::Diagnosis;
pub(crate) use error::usage;
pub use error::{Error, ErrorKind, InFile, Result};
pub use faults::{
    AT_GAME_OVER, AT_SANDBOX_LIMIT, AT_START, FaultKind, FaultNote, commonest_kinds, is_lateness,
};
pub use host::{Event, Host, Stop};
pub use limits::{LimitChoices, Limits};
pub(crate) use problem::problem;
pub use problem::{Cause, EntryError, EntryResult, Problem};
pub use rank_by::RankBy;
pub use results::{Influence, Results, Standing, Wins};
pub use round::{HouseBot, LeagueEntry, Round, SetAside};
pub use run::{GameSet, LogFormat, PerGame, Repeats, Run, Shard};
pub use settings::{DEFAULT_STEPS, MAX_GAMES, MAX_THREADS, Settings};
pub use totals::{
    BotTotals, Check, FAULTS_KEPT, FAULTS_SHOWN, Finished, Scored, Totals, WHOLE_WIN,
};
pub use wbw_logs::MarkJson;
