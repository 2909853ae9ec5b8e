//! Bots that run in processes of their own, pinned with `wbw` to one core.

use std::process::{Command, Stdio};
use std::time::Duration;

use crate::workspace::Workspace;
use crate::{entries, medians, pair, procfs, report, report_two_cores};

type WriteEntries = fn(&Workspace, &str, usize);

struct Starter {
    language: &'static str,
    file: &'static str,
    /// A command that succeeds where it can run.
    needs: &'static [&'static str],
}

const PYTHON: Starter =
    Starter { language: "python", file: "mine.py", needs: &["python3", "--version"] };
const STARTERS: [Starter; 4] = [
    PYTHON,
    Starter { language: "js", file: "mine.js", needs: &["node", "--version"] },
    Starter { language: "numpy", file: "mine.py", needs: &["python3", "-c", "import numpy"] },
    Starter { language: "java", file: "Mine.java", needs: &["javac", "-version"] },
];
const CROWD: usize = 40;

impl Starter {
    fn can_run(&self) -> bool {
        let mut probe = Command::new(self.needs[0]);
        let status =
            probe.args(&self.needs[1..]).stdout(Stdio::null()).stderr(Stdio::null()).status();
        let works = status.is_ok_and(|status| status.success());
        if !works {
            println!("{}: skipped, since `{}` fails", self.language, self.needs.join(" "));
        }
        works
    }
}

pub fn one_beside_the_seven() {
    let workspace = Workspace::today();
    workspace.write("shepherd.rs", entries::source_of("shepherd.rs"));
    let first_build = workspace.run("shepherd.rs --games 1").seconds;
    report("The first build of a .rs entry, in seconds", first_build, "under 30");
    let workspace = workspace.pinned();
    let [ratio, seconds] = medians(5, |round| {
        let run = |bot| workspace.run(&format!("{bot} contest --games 5000"));
        let [file, inside] = pair(round, || run("shepherd.rs"), || run("Shepherd"));
        file.assert_same_games(&inside);
        [file.seconds / inside.seconds, file.seconds]
    });
    report("Shepherd as a .rs entry: time against compiled in", ratio, "at most 2.5, aim 2");
    report("  seconds for 5000 games", seconds, "");

    for starter in STARTERS.iter().filter(|starter| starter.can_run()) {
        let workspace = Workspace::today().pinned();
        workspace.time(&format!("new Mine --lang {}", starter.language));
        workspace.run(&format!("{} --games 1", starter.file));
        let [seconds] = medians(3, |_| {
            let ran = workspace.run(&format!("{} contest", starter.file));
            assert!(ran.standing("Mine")["hits"] != 0);
            [ran.seconds]
        });
        report(&format!("The {} starter: seconds for 1000 games", starter.language), seconds, "");
    }
}

pub fn whole_fields() {
    eight_against_the_baseline("rs", entries::write_rust, 3000, "at most 0.35, aim 0.2");
    if PYTHON.can_run() {
        eight_against_the_baseline("py", entries::write_python, 1000, "at most 0.6, aim 0.35");
    }

    eight_on_two_cores();

    let workspace = Workspace::today();
    let bots = build_entries(&workspace, "rs", entries::write_rust, CROWD);
    let workspace = workspace.pinned();
    let line = format!("{bots} --games 1000 --steps 100");
    let (ran, mib) = workspace.watch(&line, Duration::from_millis(200), procfs::tree_mib);
    assert_eq!(ran.standings().len(), CROWD);
    report("40 .rs entries in each game: MiB in all processes", mib, "at most 500, aim 200");
    report("  seconds for 1000 games of 100 steps", ran.seconds, "");
}

/// Writes entries and builds them, and returns their names for a command.
fn build_entries(workspace: &Workspace, ending: &str, write: WriteEntries, count: usize) -> String {
    write(workspace, ending, count);
    let bots = entries::one_by_one(ending, ending, count);
    workspace.run(&format!("{bots} --games 1 --steps 1"));
    bots
}

fn eight_against_the_baseline(ending: &str, write: WriteEntries, games: u32, target: &str) {
    let workspaces = [Workspace::today(), Workspace::baseline()];
    let [bots, _] = workspaces.each_ref().map(|it| build_entries(it, ending, write, 8));
    let [today, baseline] = workspaces.map(Workspace::pinned);
    let line = format!("{bots} --games {games}");
    let [ratio, seconds] = medians(3, |round| {
        let [new, old] = pair(round, || today.run(&line), || baseline.run(&line));
        new.assert_same_games(&old);
        [new.seconds / old.seconds, new.seconds]
    });
    report(
        &format!("8 .{ending} entries, {games} games: time against the baseline"),
        ratio,
        target,
    );
    report("  seconds", seconds, "");
}

fn eight_on_two_cores() {
    let [one_core, two_cores] = [Workspace::today().pinned(), Workspace::today()];
    let [bots, _] =
        [&two_cores, &one_core].map(|it| build_entries(it, "rs", entries::write_rust, 8));
    report_two_cores(
        "8 .rs entries, 6000 games",
        || one_core.run(&format!("{bots} --games 6000")),
        || two_cores.run(&format!("{bots} --games 6000 --threads 2")),
    );
}
