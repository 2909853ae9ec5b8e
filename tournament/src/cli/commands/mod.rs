//! One file for each command: it parses its flags, calls the library and prints.

pub mod bots;
pub mod compare;
pub mod convert;
pub mod duels;
pub mod league;
mod log_files;
pub mod merge;
pub mod new;
pub mod play;
pub mod run;
pub mod tune;
pub mod view;
