//! Results as text for people and spreadsheets.

mod duels;
mod grid;
mod leaderboard;
mod trials;
mod width;

pub use duels::matrix;
pub use grid::Grid;
pub use leaderboard::leaderboard;
pub use trials::{comparison, tuning};
pub use width::wrapped;
