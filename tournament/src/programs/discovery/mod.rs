//! What in a folder is an entry, and why the rest is not.

mod entries;
pub mod source;

pub use source::{Found, Source};
