//! One `wbw` program, and a folder to run it in.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use crate::procfs;
use crate::rows::{Row, Work};

/// The system's temporary folder may not be on a disk.
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");
const MEMORY_READ_EVERY: Duration = Duration::from_secs(1);
/// The status of `timeout` when it has stopped its command.
const STOPPED: i32 = 124;
/// What it takes as no limit.
pub const NO_LIMIT: f64 = 0.0;

pub struct Workspace<'a> {
    program: &'a Path,
    row: &'a Row,
    folder: TempDir,
}

pub struct Ran {
    pub seconds: f64,
    /// The most in all its processes, if its row limits that.
    pub gib: f64,
    /// Empty if it was stopped.
    standings: Vec<Value>,
}

impl<'a> Workspace<'a> {
    pub fn new(program: &'a Path, row: &'a Row) -> Self {
        Self { program, row, folder: TempDir::new_in(SCRATCH).unwrap() }
    }

    /// Plays so many of its row's games. No bot may fault or be set aside.
    pub fn play(&self, games: u32, most_seconds: f64) -> Ran {
        if self.row.work != Work::LaterRound || !self.path("").exists() {
            self.write_entries();
        }
        let line = match self.row.work {
            Work::Run(words) => format!("run {words}"),
            Work::FirstRound | Work::LaterRound => "league .".into(),
        };
        // A league refuses a seed that it has published.
        let seed = 1 + self.rounds().count();
        let ran = self.time(&format!("{line} --games {games} --seed {seed}"), most_seconds);
        let entries = self.row.entries.iter().map(|(_, count)| count).sum();
        assert!(ran.was_stopped() || ran.standings.len() >= entries, "an entry did not play");
        assert!(ran.standings.iter().all(|bot| bot["faults"] == 0), "a bot faulted");
        ran
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join("work").join(name)
    }

    /// Leaves nothing else in the folder.
    fn write_entries(&self) {
        if self.path("").exists() {
            fs::remove_dir_all(self.path("")).unwrap();
        }
        fs::create_dir_all(self.path("entries")).unwrap();
        if !matches!(self.row.work, Work::Run(_)) {
            fs::write(self.path("league.toml"), "house = []").unwrap();
        }
        let kinds = self.row.entries.iter().flat_map(|&(kind, count)| vec![kind; count]);
        for (name, source) in kinds.enumerate().map(|(number, kind)| kind.copy(number)) {
            fs::write(self.path("entries").join(name), source).unwrap();
        }
    }

    fn time(&self, line: &str, most_seconds: f64) -> Ran {
        let errors = self.folder.path().join("errors");
        let mut command = Command::new("timeout");
        command.args(["--foreground", &most_seconds.to_string()]).arg(self.program);
        command.args(line.split(' ')).current_dir(self.path(""));
        // Builds are kept for the next time.
        command.env("XDG_CACHE_HOME", Path::new(SCRATCH).join("speed-cache"));
        command.stdout(Stdio::null()).stderr(File::create(&errors).unwrap());
        let start = Instant::now();
        let mut child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let watched = self.row.most_gib.map(|_| child.id());
        let (running, ended) = mpsc::channel::<()>();
        let watcher = std::thread::spawn(move || {
            let mut gib = 0.0;
            while ended.recv_timeout(MEMORY_READ_EVERY) == Err(RecvTimeoutError::Timeout) {
                gib = watched.map_or(0.0, procfs::tree_gib).max(gib);
            }
            gib
        });
        let status = child.wait().unwrap();
        let seconds = start.elapsed().as_secs_f64();
        drop(running);
        let gib = watcher.join().unwrap();
        if status.code() == Some(STOPPED) {
            return Ran { seconds: most_seconds, gib, standings: Vec::new() };
        }
        assert!(status.success(), "{line}: {}", fs::read_to_string(errors).unwrap());
        Ran { seconds, gib, standings: self.last_standings() }
    }

    /// The results of each round that its league has played.
    fn rounds(&self) -> impl Iterator<Item = PathBuf> {
        let folders = fs::read_dir(self.path("rounds")).into_iter().flatten();
        folders.map(|it| it.unwrap().path().join("results.json")).filter(|it| it.exists())
    }

    fn last_standings(&self) -> Vec<Value> {
        let file = self.rounds().max().unwrap_or_else(|| self.path("out/results.json"));
        let results: Value = fs::read_to_string(file).unwrap().parse().unwrap();
        results["standings"].as_array().unwrap().clone()
    }
}

impl Ran {
    pub fn was_stopped(&self) -> bool {
        self.standings.is_empty()
    }

    pub fn assert_same_games(&self, other: &Self) {
        for key in ["name", "mean", "credits", "splashes", "hits", "discarded", "scores", "beat"] {
            let [ours, theirs] = [self, other].map(|ran| ran.standings.iter().map(|bot| &bot[key]));
            assert!(ours.eq(theirs), "the runs differ in `{key}`");
        }
    }
}
