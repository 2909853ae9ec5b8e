//! What a run keeps on disk.

mod checks;
mod document;
mod folder;
mod game_set;
mod run;

pub use checks::{Replayed, fingerprint, replay_checks};
pub use document::{RESULTS, StoredResults};
pub use folder::Folder;
pub use game_set::GameSet;
pub use run::{Run, Shard};
