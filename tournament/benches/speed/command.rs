//! The whole `wbw run` command, with its threads, its saves and its files.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

use crate::games::WEAKLING_TOTAL;
use crate::{in_yardsticks, median, report, seconds};

pub struct Ran {
    pub seconds: f64,
    pub results: Value,
    /// Read from `/proc` while it runs, so NaN where there is none.
    peak_mib: f64,
}

pub fn wbw(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wbw"));
    command.args(line.split(' ')).current_dir(folder).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

pub fn run_in(folder: &Path, line: &str, watch_memory: bool) -> Ran {
    let mut peak_mib = f64::NAN;
    let seconds = seconds(|| {
        let mut child = wbw(folder, &format!("run {line} --seed 1")).spawn().unwrap();
        while watch_memory && child.try_wait().unwrap().is_none() {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id()));
            let kib = |it: String| {
                it.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse::<f64>().ok()
            };
            peak_mib = status.ok().and_then(kib).map_or(peak_mib, |kib| kib / 1024.0);
            std::thread::sleep(Duration::from_micros(500));
        }
        assert!(child.wait().unwrap().success());
    });
    let results = std::fs::read_to_string(folder.join("out/results.json")).unwrap();
    Ran { seconds, results: results.parse().unwrap(), peak_mib }
}

fn run(line: &str, watch_memory: bool) -> Ran {
    run_in(TempDir::new().unwrap().path(), line, watch_memory)
}

pub fn measure() {
    let game = in_yardsticks(21, |_| {
        let ran = run("contest --games 10000 --threads 1", false);
        assert_eq!(ran.results["standings"][0]["mean"], WEAKLING_TOTAL / 10_000.0);
        ran.seconds / 10_000.0
    });
    report("One game of a whole 10,000-game `wbw run`, in yardsticks", game, "at most 4.9");
    let rounds = [(); 15].map(|()| {
        let [one, two] =
            [1, 2].map(|n| run(&format!("contest --games 30000 --threads {n}"), false));
        assert_eq!(one.results, two.results);
        let half = || run("contest --games 15000 --threads 1", false);
        let apart = seconds(|| std::thread::scope(|scope| drop((scope.spawn(half), half()))));
        [one.seconds / two.seconds, one.seconds / apart]
    });
    let [gain, ceiling] = [0, 1].map(|column| median(rounds.iter().map(|round| round[column])));
    report("Two cores against one", gain, "at least 1.8, aim 1.95");
    report("  two separate processes, which is what the machine allows", ceiling, "");
    let [few, many] = [1000, 1_000_000].map(|games| run(&format!("contest --games {games}"), true));
    assert!((many.results["standings"][0]["mean"].as_f64().unwrap() - 16.5).abs() < 1.5);
    report("Peak memory of 1,000,000 games, in MiB", many.peak_mib, "under 20");
    report("  more than that of 1,000 games", many.peak_mib - few.peak_mib, "at most 2");
}

pub fn measure_growth() {
    let medians = |line: &str| {
        let runs = [(); 3].map(|()| run(line, true));
        assert!(runs.iter().all(|ran| ran.results == runs[0].results));
        [median(runs.iter().map(|it| it.seconds)), median(runs.iter().map(|it| it.peak_mib))]
    };
    let usual = medians("contest");
    let players = ["contest"; 10].join(" ");
    for (what, line) in [
        ("games", "contest --games 10000"),
        ("steps", "contest --steps 10000"),
        ("players", &players),
    ] {
        let larger = medians(line);
        report(
            &format!("Ten times the {what}: times the time"),
            larger[0] / usual[0],
            "at most 10",
        );
        report("  times the memory", larger[1] / usual[1], "at most 10");
    }
}
