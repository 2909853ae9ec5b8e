//! What runs and leagues keep on disk, in every version. Nothing here plays a game.

mod action_logs;
mod evidence;
mod folder;
pub mod league;
pub mod logs;
pub mod old_clips;
mod own_runs;
mod ownership;
mod per_game;
mod report;
mod results_file;
mod rounds;
pub mod run_file;
mod signature;
mod validity;

pub use action_logs::ActionFiles;
pub use evidence::Evidence;
pub use folder::{Destination, Folder};
pub use old_clips::Clips;
pub use own_runs::Permission;
pub use ownership::{files_of_its_run, refuse_links};
pub use per_game::{PerGameFile, SavedRows};
pub use report::{REPORT, write_report};
pub use results_file::{StoredResults, write_results};
pub use rounds::{refuse_file_of_round, refuse_folder_of_round};
pub use signature::is_ours;
