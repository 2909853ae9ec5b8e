//! The library: each contest is a plan for the runner, and what to make of its outcomes. Nothing
//! here prints, exits or takes a signal.

mod bot_list;
mod broken_bots;
mod clips;
mod comparison;
mod contest;
mod duels;
mod league;
mod opponents;
mod paired_fields;
mod replays;
mod setup;
mod single;
mod stored_bots;
mod tournament;
mod trial;
mod tuning;

pub use bot_list::{BotList, BotListOptions, ListedBot, ListedParameter};
pub use comparison::{Compared, Comparison, ComparisonOptions, Verdict};
pub use contest::Contest;
pub use duels::{Duel, Duelist, Duelled, Duels, DuelsOptions};
pub use league::{
    CheckedIn, Imported, League, LeagueOptions, PlayedRound, Published, TriedEntry, UndoneRound,
};
pub use opponents::{OpponentsBuilder, OpponentsOptions};
pub(crate) use setup::Setup;
pub(crate) use single::PreparedGame;
pub use single::{PlayedGame, SingleGame, SingleGameOptions};
pub use tournament::{Merge, MergeOptions, Tournament, TournamentOptions};
pub use trial::{Contender, Difference, Objective};
pub use tuning::{Tuned, Tuning, TuningOptions};
