//! More cores, more games and larger fields.

use std::time::Duration;

use crate::workspace::Workspace;
use crate::{medians, pair, procfs, report};

const PROBE_EVERY: Duration = Duration::from_millis(1);

pub fn cores() {
    let workspace = Workspace::today();
    let second_workspace = Workspace::today();
    let [gain, ceiling, game] = medians(3, |round| {
        let run = |threads| workspace.run(&format!("contest --games 20000 --threads {threads}"));
        let [one, two] = pair(round, || run(1), || run(2));
        assert_eq!(one.results, two.results);
        let half =
            |workspace: &Workspace| workspace.run("contest --games 10000 --threads 1").seconds;
        let apart = std::thread::scope(|scope| {
            let other = scope.spawn(|| half(&second_workspace));
            half(&workspace).max(other.join().unwrap())
        });
        [one.seconds / two.seconds, one.seconds / apart, one.seconds / 20_000.0]
    });
    report("Two cores against one", gain, "at least 1.8, aim 1.95");
    report("  two separate processes, which is what the machine allows", ceiling, "");

    // All of its time is charged to the games, even start-up and the report.
    let [rate, counting] = medians(3, |_| {
        let line = "contest --games 2000000 --steps 1";
        let (ran, seconds) = workspace.watch(line, 10 * PROBE_EVERY, procfs::first_thread_seconds);
        assert_eq!(ran.results["games"], 2_000_000);
        [2e6 / ran.seconds, seconds / 2e6]
    });
    report("Games of one step, in thousands a second", rate / 1e3, "");
    report("  the counting thread's time for each, in ns", 1e9 * counting, "");
    report("  cores of whole games that it could keep up with", game / counting, "at least 128");
}

pub fn growth() {
    let workspace = Workspace::today();
    let cost = |rounds, line: &str| {
        medians(rounds, |_| {
            let (ran, mib) = workspace.watch(line, PROBE_EVERY, procfs::peak_mib);
            assert_eq!(ran.standing("Hydrophobe")["hits"], 0);
            [ran.seconds, mib]
        })
    };
    let usual = cost(5, "contest");
    let [_, million] = cost(1, "contest --games 1000000 --steps 100");
    report("Peak memory of 1,000,000 games of 100 steps, in MiB", million, "under 20");
    report("  more than that of a usual run", million - usual[1], "at most 2");
    let players = ["contest"; 10].join(" ");
    for (what, line) in [
        ("games", "contest --games 10000"),
        ("steps", "contest --steps 10000"),
        ("players", &players),
    ] {
        let larger = cost(3, line);
        report(
            &format!("Ten times the {what}: times the time"),
            larger[0] / usual[0],
            "at most 10",
        );
        report("  times the memory", larger[1] / usual[1], "at most 10");
    }
}

pub fn tables() {
    let workspace = Workspace::today();
    let eight = "contest Weakling";
    let field = [eight; 32].join(" ") + " --table 8";
    let [ratio] = medians(3, |round| {
        let marginal = |bots| workspace.marginal(bots, [2000, 12_000]);
        let [sampled, alone] = pair(round, || marginal(&field), || marginal(eight));
        assert!(sampled.standings().len() == 256 && sampled.results["games"] == 12_000);
        [sampled.seconds / alone.seconds]
    });
    report("A game at a table of 8 from 256 bots, against 8 alone", ratio, "at most 1.5");
}
