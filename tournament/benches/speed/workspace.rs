//! One `wbw` program, and a folder to run it in.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use crate::{baseline, procfs};

pub struct Workspace {
    program: PathBuf,
    /// Under `target/`, since the system's temporary folder may not be on a disk.
    folder: TempDir,
    is_pinned: bool,
}

pub struct Ran {
    pub seconds: f64,
    pub results: Value,
}

/// The cache of compiled bots that all workspaces share. It starts empty.
pub fn cache() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("speed-cache")
}

impl Workspace {
    pub fn today() -> Self {
        Self::of(env!("CARGO_BIN_EXE_wbw").into())
    }

    pub fn baseline() -> Self {
        Self::of(baseline::program())
    }

    fn of(program: PathBuf) -> Self {
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        Self { program, folder, is_pinned: false }
    }

    /// Keeps `wbw` and all of its bots to one core.
    pub fn pinned(self) -> Self {
        Self { is_pinned: true, ..self }
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The seconds that a command takes.
    pub fn time(&self, line: &str) -> f64 {
        self.time_with(line, |_| ())
    }

    /// Plays a run of seed 1, in which no bot may fault.
    pub fn run(&self, line: &str) -> Ran {
        self.run_with(line, |_| ())
    }

    /// The same, with the greatest figure that `probe` read from the process while it ran.
    pub fn watch(&self, line: &str, pause: Duration, probe: fn(u32) -> Option<f64>) -> (Ran, f64) {
        let mut greatest = f64::NAN;
        let ran = self.run_with(line, |process| {
            loop {
                let has_ended = procfs::has_ended(process);
                greatest = probe(process).map_or(greatest, |figure| greatest.max(figure));
                if has_ended {
                    break;
                }
                std::thread::sleep(pause);
            }
        });
        (ran, greatest)
    }

    /// The seconds for each game that a longer run adds to a shorter, which leaves out start-up.
    pub fn marginal(&self, bots: &str, games: [u32; 2]) -> Ran {
        let [short, long] =
            games.map(|games| self.run(&format!("{bots} --games {games} --threads 1")));
        Ran { seconds: (long.seconds - short.seconds) / f64::from(games[1] - games[0]), ..long }
    }

    /// Plays the first round of the league in a folder, with seed 1.
    pub fn first_round(&self, league: &str, flags: &str) -> Ran {
        for made in ["rounds", "site"] {
            self.remove(&format!("{league}/{made}"));
        }
        let _ = fs::remove_file(self.path(league).join("post.md"));
        let seconds = self.time(format!("league {league} --seed 1 {flags}").trim_end());
        self.results(&format!("{league}/rounds/001"), seconds)
    }

    fn run_with(&self, line: &str, watch: impl FnOnce(u32)) -> Ran {
        self.remove("out");
        let seconds = self.time_with(&format!("run {line} --seed 1"), watch);
        self.results("out", seconds)
    }

    fn remove(&self, folder: &str) {
        if self.path(folder).exists() {
            fs::remove_dir_all(self.path(folder)).unwrap();
        }
    }

    fn results(&self, folder: &str, seconds: f64) -> Ran {
        let results = fs::read_to_string(self.path(folder).join("results.json")).unwrap();
        let ran = Ran { seconds, results: results.parse().unwrap() };
        assert!(ran.standings().iter().all(|bot| bot["faults"] == 0), "{folder}: a bot faulted");
        ran
    }

    fn time_with(&self, line: &str, watch: impl FnOnce(u32)) -> f64 {
        let mut command =
            Command::new(if self.is_pinned { Path::new("taskset") } else { &self.program });
        if self.is_pinned {
            command.args(["--cpu-list", &procfs::first_core()]).arg(&self.program);
        }
        command.args(line.split(' ')).current_dir(self.folder.path());
        command.env("XDG_CACHE_HOME", cache());
        command.stdout(Stdio::null()).stderr(File::create(self.path("errors")).unwrap());
        let start = Instant::now();
        let mut child = command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        watch(child.id());
        let status = child.wait().unwrap();
        let seconds = start.elapsed().as_secs_f64();
        assert!(status.success(), "{line}: {}", fs::read_to_string(self.path("errors")).unwrap());
        seconds
    }
}

impl Ran {
    pub fn standings(&self) -> &[Value] {
        self.results["standings"].as_array().unwrap()
    }

    pub fn standing(&self, name: &str) -> &Value {
        self.standings().iter().find(|bot| bot["name"] == name).unwrap()
    }

    pub fn assert_same_games(&self, other: &Self) {
        for key in ["name", "mean", "credits", "splashes", "hits", "discarded", "scores", "beat"] {
            let [ours, theirs] =
                [self, other].map(|ran| ran.standings().iter().map(|bot| &bot[key]));
            assert!(ours.eq(theirs), "the runs differ in `{key}`");
        }
    }
}
