//! An empty folder to run the program in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

#[cfg(unix)]
use rustix::process::Signal;
use serde_json::Value;
use tempfile::TempDir;

pub const WBW: &str = env!("CARGO_BIN_EXE_wbw");
/// The variable that names the folder of the cache.
pub const CACHE: &str = if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_CACHE_HOME" };
/// Only on Linux does `wbw` take SIGHUP, so elsewhere another signal stands in.
#[cfg(unix)]
pub const HANG_UP: Signal = if cfg!(target_os = "linux") { Signal::HUP } else { Signal::TERM };

pub struct Workspace {
    folder: TempDir,
    program: PathBuf,
    variables: BTreeMap<&'static str, String>,
}

pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

pub fn package_file(name: &str) -> PathBuf {
    // Under Wine, this adds the drive.
    std::path::absolute(env!("CARGO_MANIFEST_DIR")).unwrap().join(name)
}

impl Workspace {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), program: WBW.into(), variables: BTreeMap::new() }
    }

    /// Runs `examples/unruly.rs`, with its bot `Trouble` doing this. `WBW_UNRULY` names another build.
    pub fn with_trouble(kind: &str) -> Self {
        let name = format!("examples/unruly{}", std::env::consts::EXE_SUFFIX);
        let usual = || Path::new(WBW).with_file_name(name);
        let program = std::env::var_os("WBW_UNRULY").map_or_else(usual, PathBuf::from);
        assert!(program.exists(), "run `cargo build --examples` first, or all of `cargo test`");
        Self { program, ..Self::new() }.setting("TROUBLE", kind)
    }

    /// Has `unruly.py` in its folder.
    pub fn with_python() -> Self {
        let workspace = Self::with_trouble("");
        workspace.write("unruly.py", include_str!("../bots/unruly.py"));
        workspace
    }

    pub fn setting(mut self, variable: &'static str, value: &str) -> Self {
        self.variables.insert(variable, value.into());
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.args(shlex::split(line).unwrap()).current_dir(self.path(""));
        command.env(CACHE, self.path(".cache")).envs(&self.variables);
        command.env_remove("PYTHONUNBUFFERED").stdin(Stdio::null());
        command
    }

    pub fn start(&self, line: &str) -> Child {
        // Under `nohup` the child would inherit an ignored SIGHUP. A handled one starts afresh in it.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, std::sync::Arc::default())
            .unwrap();
        self.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn run(&self, line: &str) -> Ran {
        self.command(line).output().unwrap().into()
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Ran {
        self.run(line).exits(0)
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.ok(&format!("{line} --format json")).out.parse().unwrap()
    }

    #[track_caller]
    pub fn refuses(&self, line: &str, parts: &[&str]) {
        let ran = self.run(line).exits(2).says(parts);
        assert_eq!((ran.out.as_str(), ran.err.matches("error:").count()), ("", 1), "{}", ran.err);
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Every file under a folder, by relative path.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let mut files = BTreeMap::new();
        for entry in fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if entry.path().is_dir() {
                let inner = self.files(Path::new(folder).join(&name).to_str().unwrap());
                files.extend(
                    inner.into_iter().map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)),
                );
            } else {
                files.insert(name, fs::read(entry.path()).unwrap());
            }
        }
        files
    }

    #[track_caller]
    pub fn assert_same_files(&self, one: &str, other: &str) {
        let one = self.files(one);
        let other = self.files(other);
        assert_eq!(one.keys().collect::<Vec<_>>(), other.keys().collect::<Vec<_>>());
        one.iter().for_each(|(name, bytes)| assert!(other[name] == *bytes, "{name} differs"));
    }

    #[track_caller]
    pub fn assert_same_on_any_threads(&self, line: &str) {
        let [one, many] =
            [1, 5].map(|n| self.ok(&format!("{line} --seed 2 --steps 200 --threads {n}")));
        assert_eq!(one.out, many.out);
    }

    /// How many games the run in a folder has saved.
    pub fn saved_games(&self, folder: &str) -> u64 {
        let Ok(text) = fs::read_to_string(self.path(folder).join("run.json")) else { return 0 };
        text.parse::<Value>().unwrap()["run"]["totals"]["games"].as_u64().unwrap()
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.out, self.err);
        assert!(
            !self.err.contains("panicked at") && !self.err.contains("a bug in"),
            "{}",
            self.err
        );
        self
    }

    /// The arguments of the command that a fault's warning offers.
    pub fn replay_command(&self) -> &str {
        let line = self.err.lines().find(|line| line.contains("To replay it: ")).unwrap();
        &line[line.find(" play ").unwrap()..]
    }

    /// Checks that standard error holds each part. On Windows a path may have either separator.
    #[track_caller]
    pub fn says(self, parts: &[&str]) -> Self {
        let portable = |text: &str| text.replace(std::path::MAIN_SEPARATOR, "/");
        for part in parts {
            assert!(portable(&self.err).contains(&portable(part)), "no {part:?} in: {}", self.err);
        }
        self
    }
}

#[track_caller]
pub fn standing<'a>(results: &'a Value, name: &str) -> &'a Value {
    results["standings"].as_array().unwrap().iter().find(|bot| bot["name"] == name).unwrap()
}

#[track_caller]
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Sends a signal, and waits for the end.
#[cfg(unix)]
pub fn signal(child: Child, signal: Signal) -> Ran {
    rustix::process::kill_process(rustix::process::Pid::from_child(&child), signal).unwrap();
    child.wait_with_output().unwrap().into()
}
