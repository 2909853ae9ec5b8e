//! A running program and its open games, and whose fault a failure is. Nothing here knows of runs
//! or folders.

mod budget;
mod failure;
mod open_games;
mod program;
mod shutdown;

pub use failure::{Asked, Blame, Failure};
pub use open_games::Session;
pub use program::{Caller, Program};
pub use shutdown::end_together;
