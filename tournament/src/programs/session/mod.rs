//! A running program and its open games, and whose fault a failure is.

mod clock;
mod line;
mod process;
mod program;
mod singly;

pub use line::Line;
pub use program::{Break, Program, end_together};
