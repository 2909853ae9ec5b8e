//! A league's folder. Its rounds are all of its memory, and each file appears whole, so a league
//! that is killed at any point goes on from there.

mod cleanup;
mod entrants_file;
mod file_names;
mod folder;
mod keys;
mod placings;
mod round_file;
mod rules;
mod site;
mod site_games;
mod sources;
mod undone;

pub use file_names::file_names;
pub use folder::{ENTRIES, LeagueFolder, POST, round_path};
pub use keys::{claim_key, item_of, stem_of};
pub use placings::Placings;
pub use rules::{EntrantDetails, Rules};
pub use site::{Page, page_name};
pub use site_games::GameFiles;
pub use sources::{EntryFiles, Snapshot, content_hash, folders_in, links_in, sources_folder};
