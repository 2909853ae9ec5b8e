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
}
