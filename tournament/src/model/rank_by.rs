//! What a leaderboard is ordered by.

use derive_more::{Display, FromStr};
use serde::{Deserialize, Serialize};

/// The figure that decides the order of a leaderboard.
#[derive(Clone, Copy, Debug, Default, Display, FromStr, PartialEq, Eq, Serialize, Deserialize)]
#[display(rename_all = "lowercase")]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum RankBy {
    /// The mean score.
    #[default]
    Mean,
    /// The share of wins. The mean score breaks a tie.
    Wins,
}

impl RankBy {
    /// The heads of a table's figures. The one that decides comes first, with its interval.
    pub(crate) fn headings(self) -> [&'static str; 3] {
        [["Mean", "±", "Wins"], ["Wins", "Interval", "Mean"]][self as usize]
    }

    /// What those mean.
    pub(crate) fn legend(self) -> &'static str {
        ["± is the 95% interval.", "Ranked by wins, with a 95% interval."][self as usize]
    }
}
