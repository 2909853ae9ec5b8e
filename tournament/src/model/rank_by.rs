//! What a leaderboard is ordered by.

use serde::{Deserialize, Serialize};

/// The figure that decides the order of a leaderboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
    pub(crate) const ALL: [Self; 2] = [Self::Mean, Self::Wins];

    pub(crate) fn key(self) -> &'static str {
        ["mean", "wins"][self as usize]
    }

    /// The heads of a table's figures. The one that decides comes first, with its interval.
    pub(crate) fn headings(self) -> [&'static str; 3] {
        [["Mean", "±", "Wins"], ["Wins", "Interval", "Mean"]][self as usize]
    }

    /// What those mean.
    pub(crate) fn legend(self) -> &'static str {
        ["± is the 95% interval.", "Ranked by wins, with a 95% interval."][self as usize]
    }
}
