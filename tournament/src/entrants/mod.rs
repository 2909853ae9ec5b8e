//! From what was typed to something that can play. Nothing here knows of runs.

mod field;
mod member;
mod received;
mod resolve;
mod spec;

pub use field::{Field, with_distinct_names};
pub use member::{HANG_LIMIT, Member};
pub use resolve::{Resolver, compiled_members};
