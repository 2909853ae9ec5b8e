//! Intervals, tests and the search. `docs/statistics.md` gives the reasoning.

mod moments;
mod pair;
mod ranks;
mod sample;
mod sequential;
mod standings;
mod strategy;
mod tables;

pub use moments::Moments;
pub use ranks::separated;
pub use sample::{ALPHA, Sample};
pub use sequential::confidence_sequence;
pub use standings::results_of;
pub use strategy::Strategy;
