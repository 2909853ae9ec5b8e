//! The kinds of entry.

pub mod java;
pub mod package;
pub mod rust;
pub mod watched_file;
