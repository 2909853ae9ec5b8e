//! Which files in a folder `wbw` wrote, and which it is about to write.

use std::path::{Path, PathBuf};

use super::action_logs::{self, ACTIONS};
use super::evidence::FAULTS;
use super::logs::{self, FIRST_LOGS, GAMES};
use super::old_clips::HIGHLIGHTS;
use super::results_file::RESULTS;
use super::run_file::{self, RUN};
use super::{Permission, REPORT, is_ours};
use crate::disk::names_in;
use crate::model::{Error, Result, Run, usage};

pub const LOCK: &str = ".wbw-lock";
/// A run's files other than logs. The one that can restore the rest comes last.
const OTHER_FILES: [&str; 5] = [REPORT, HIGHLIGHTS.file, FAULTS.file, RESULTS.file, RUN.file];

/// The names that some run might write, from the folder, each with its game if it is a log. Those with
/// numbers exist. The one that can restore the rest comes last.
fn candidates(folder: &Path) -> impl Iterator<Item = (PathBuf, Option<u64>)> {
    let numbered = names_in(&folder.join(GAMES))
        .filter_map(|name| Some((Path::new(GAMES).join(&name), Some(logs::game_of(&name)?))));
    let first = FIRST_LOGS.map(|name| (name.into(), Some(0)));
    let fixed = first.into_iter().chain(OTHER_FILES.map(|name| (name.into(), None)));
    let actions = action_logs::names(folder).map(|(name, _)| (name, None));
    numbered.chain(actions).chain(fixed)
}

/// The files of the run that a folder holds.
pub fn files_of_its_run(folder: &Path) -> Vec<PathBuf> {
    // If `run.json` is damaged, the logs can only be known by how they begin.
    let has_run = run_file::exists_in(folder);
    let run = run_file::load(folder).ok();
    let belongs = |(name, game): &(PathBuf, Option<u64>)| {
        let is_kept =
            |game| has_run && run.as_ref().is_none_or(|run| logs::is_log_of(run, game, name));
        game.is_none_or(is_kept) && is_ours(&folder.join(name))
    };
    candidates(folder).filter(belongs).map(|(name, _)| name).collect()
}

/// The files that lie where this run will write, each with its game if it is a log.
pub fn files_in_the_way(folder: &Path, run: &Run) -> Vec<(PathBuf, Option<u64>)> {
    let is_written = |(name, game): &(PathBuf, Option<u64>)| match game {
        Some(game) => logs::is_log_of(run, *game, name),
        None if name.starts_with(ACTIONS) => run.has_programs(),
        None => name != Path::new(HIGHLIGHTS.file),
    };
    candidates(folder).filter(is_written).filter(|(name, _)| folder.join(name).is_file()).collect()
}

/// Fails if going on in a folder could read or write outside it, by way of a link or a device.
pub fn refuse_links(folder: &Path, seed: u64) -> Result {
    let games = folder.join(GAMES);
    if games.is_symlink() && !Permission::to_write(folder, seed, &games).is_granted() {
        return Err(not_plain(&games));
    }
    let names = candidates(folder).map(|(name, _)| name).chain([LOCK, ACTIONS].map(PathBuf::from));
    let is_odd =
        |path: &PathBuf| path.symlink_metadata().is_ok_and(|it| !it.is_file() && !it.is_dir());
    names.map(|name| folder.join(name)).find(is_odd).map_or(Ok(()), |path| Err(not_plain(&path)))
}

fn not_plain(path: &Path) -> Error {
    usage!(
        "{} is a link or a device, so the run would write outside its folder: remove it, or add \
         --no-sandbox if you trust the folder",
        path.display()
    )
}
