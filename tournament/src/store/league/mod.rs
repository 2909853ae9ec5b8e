//! A league's folder. Its rounds are all of its memory, and each file appears whole.

mod cleanup;
mod entrants_file;
mod export_names;
mod feedback;
mod folder;
mod keys;
mod placings;
mod round_file;
mod rules;
mod site;
mod site_games;
mod sources;
mod undone;

pub use export_names::{Exported, Student};
pub use folder::{ENTRIES, LeagueFolder, POST, round_path};
pub use keys::{claim_key, item_of, stem_of};
pub use placings::Placings;
pub use rules::{EntrantDetails, Names, Rules};
pub use site::{INDEX, SITE, page_name};
pub use site_games::GameFiles;
pub use sources::{EntryFiles, Snapshot, content_hash, folders_in, sources_folder, walk};
