//! Taking a folder for a run: the lock, and making room without losing anything of the user's.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::action_logs::ACTIONS;
use super::logs::{self, GAMES};
use super::ownership::{LOCK, files_in_the_way, files_of_its_run};
use super::results_file::RESULTS;
use super::{Permission, is_ours, run_file};
use crate::disk::intent::Moves;
use crate::disk::{self};
use crate::model::{Error, FAULTS_KEPT, Host, InFile, Result, Run, usage};
use crate::text::quoted_path;

const PREVIOUS: &str = "previous";

/// Where a run's files go.
#[derive(Clone, Debug)]
pub struct Destination {
    pub path: PathBuf,
    /// Whether a run that is there moves to `previous/`.
    pub keep_previous: bool,
    /// Whether whatever is in the way may be replaced.
    pub force: bool,
}

impl Destination {
    /// Whether a new run here would move or delete the run in `folder`.
    pub fn would_displace(&self, folder: &Path) -> bool {
        let previous = self.keep_previous.then(|| self.path.join(PREVIOUS));
        let folder = fs::canonicalize(folder).ok();
        let mut displaced = [self.path.clone()].into_iter().chain(previous);
        displaced.any(|path| folder.is_some() && fs::canonicalize(path).ok() == folder)
    }
}

/// A folder that no other run can use while this value lives.
pub struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    /// The folder for a new run. `alternatives` are the flags that deal with a run that is there.
    pub fn for_new_run(
        out: &Destination,
        run: &Run,
        alternatives: &str,
        host: &Host,
    ) -> Result<Self> {
        let path = &*out.path;
        if path == Path::new("-") {
            return Err(usage!(
                "--out needs a folder. The leaderboard goes to standard output anyway"
            ));
        }
        disk::create_folder(path)?;
        let folder = Self::lock(path, host)?;
        let earlier = files_of_its_run(path);
        if let Some(name) = earlier.last().filter(|_| !out.keep_previous && !out.force) {
            let example = path.join(name);
            return Err(usage!(
                "{} exists: add {alternatives}, or choose another --out",
                example.display()
            ));
        }
        let in_the_way = files_in_the_way(path, run).into_iter().map(|(name, _)| name);
        let foreign = others_among(path, in_the_way, &earlier, out.force)?;
        if out.keep_previous && !earlier.is_empty() {
            move_aside(path, &earlier, out.force, host)?;
        } else {
            remove(path, &earlier)?;
        }
        remove(path, &foreign)?;
        let games = path.join(GAMES);
        if games.is_symlink() {
            Permission::to_write(path, run.settings.seed, &games).grant()?;
        }
        Ok(folder)
    }

    /// Fails if going on from `before` to `run` would replace a file of the user's.
    pub fn check_room(&self, before: &Run, run: &Run) -> Result {
        for (name, game) in files_in_the_way(&self.path, run) {
            // A log that the run has counted is its own, however damaged.
            let is_counted =
                |game| before.done.contains(&game) && logs::is_log_of(before, game, &name);
            let path = self.path.join(&name);
            if !game.is_some_and(is_counted) && !is_ours(&path) {
                let path = path.display();
                return Err(usage!("{path} exists, and this run did not write it: move it away"));
            }
        }
        Ok(())
    }

    pub fn lock(path: &Path, host: &Host) -> Result<Self> {
        Self::lock_or(path, host, false, "wait, or choose another --out")
    }

    /// If another run has the folder, it either waits or fails with the `advice`.
    pub fn lock_or(path: &Path, host: &Host, waits: bool, advice: &str) -> Result<Self> {
        // Windows cannot lock a file that is open only for appending.
        let file = File::options().write(true).create(true).truncate(false).open(path.join(LOCK));
        let file = file.writing(path)?;
        let mut locked = file.try_lock();
        while waits && matches!(locked, Err(TryLockError::WouldBlock)) {
            if host.stop.is_stopped() {
                return Err(Error::stopped());
            }
            std::thread::sleep(std::time::Duration::from_millis(50));
            locked = file.try_lock();
        }
        match locked {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                let path = path.display();
                return Err(usage!("another run is using {path}: {advice}"));
            }
            Err(TryLockError::Error(error)) => host.warn(format!(
                "{} cannot be locked ({error}): see that no other run uses it",
                path.display()
            )),
        }
        Moves::finish_in(path)?;
        let folder = Self { path: path.into(), _lock: file };
        folder.remove_drafts();
        Ok(folder)
    }

    /// The folder without its run.
    pub fn emptied(self) -> Result<Self> {
        remove(&self.path, &files_of_its_run(&self.path)).map(|()| self)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Those that a killed run, or the thread of a hung bot, left behind.
    fn remove_drafts(&self) {
        ["", GAMES, ACTIONS].iter().for_each(|part| disk::remove_drafts(&self.path.join(part)));
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        self.remove_drafts();
    }
}

/// The files that are not the earlier run's. There may be any only by force.
fn others_among(
    folder: &Path,
    names: impl Iterator<Item = PathBuf>,
    earlier: &[PathBuf],
    force: bool,
) -> Result<Vec<PathBuf>> {
    let earlier = BTreeSet::from_iter(earlier);
    let others: Vec<_> = names.filter(|name| !earlier.contains(name)).collect();
    match others.first().filter(|_| !force) {
        None => Ok(others),
        Some(name) => Err(usage!(
            "{} exists, and is no part of a run: move it away, add --force to replace it, or \
             choose another --out",
            folder.join(name).display()
        )),
    }
}

fn remove(folder: &Path, names: &[PathBuf]) -> Result {
    names.iter().try_for_each(|name| disk::remove(&folder.join(name)))?;
    remove_emptied_folders(folder, names);
    Ok(())
}

fn remove_emptied_folders(folder: &Path, gone: &[PathBuf]) {
    for part in
        [GAMES, ACTIONS].into_iter().filter(|it| gone.iter().any(|name| name.starts_with(it)))
    {
        // This fails, as it should, while the user has files in it.
        let _ = fs::remove_dir(folder.join(part));
    }
}

fn move_aside(folder: &Path, names: &[PathBuf], force: bool, host: &Host) -> Result {
    let previous = folder.join(PREVIOUS);
    disk::create_folder(&previous)?;
    let _lock = Folder::lock(&previous, host)?;
    let earlier = files_of_its_run(&previous);
    let in_the_way = names.iter().filter(|name| previous.join(name).exists()).cloned();
    let replaced = others_among(&previous, in_the_way, &earlier, force)?;
    let mut moves = Moves::default();
    if holds_unfinished_work(&previous) {
        let mut places = (1..).map(|number| PathBuf::from(format!("unfinished-{number}")));
        let kept = places.find(|it| folder.join(it).symlink_metadata().is_err());
        let kept = kept.expect("they never run out");
        earlier.iter().for_each(|name| moves.add(Path::new(PREVIOUS).join(name), kept.join(name)));
        let kept = quoted_path(&folder.join(kept));
        host.note(format!(
            "An earlier run is unfinished, so it is kept in {kept}. Delete it, or go on: {} run \
             --resume --out {kept}",
            host.path
        ));
    } else {
        remove(&previous, &earlier)?;
    }
    remove(&previous, &replaced)?;
    names.iter().for_each(|name| moves.add(name, Path::new(PREVIOUS).join(name)));
    moves.carry_out(folder)?;
    remove_emptied_folders(folder, names);
    Ok(())
}

/// Whether its run has games that are in no whole results yet. One that cannot be read may have.
fn holds_unfinished_work(folder: &Path) -> bool {
    if !run_file::exists_in(folder) {
        return false;
    }
    let Ok(run) = run_file::load(folder) else { return true };
    let is_finished = run.totals.games == run.games && folder.join(RESULTS.file).is_file();
    // Such a bot ends a run, which cannot go on once the bot is mended.
    let has_broken_bot = (run.totals.bots.iter())
        .any(|bot| bot.games() >= FAULTS_KEPT as u64 && bot.fault_count() == bot.games());
    run.totals.games > 0 && !is_finished && !has_broken_bot
}
