//! Compiled-in bots and their logs, on one thread.

use std::fs;

use crate::workspace::Workspace;
use crate::{medians, pair, report};

const WORK: [&str; 5] = [
    "--games 10000",
    "--games 200 --logs all",
    "--games 200 --logs all --log-format text",
    "--games 200 --logs all --log-format json",
    "--games 200000 --steps 1",
];

pub fn against_the_baseline() {
    let today = Workspace::today();
    let baseline = Workspace::baseline();
    for flags in WORK {
        let line = format!("contest --threads 1 {flags}");
        let [ratio, seconds] = medians(5, |round| {
            let [new, old] = pair(round, || today.run(&line), || baseline.run(&line));
            new.assert_same_games(&old);
            [new.seconds / old.seconds, new.seconds]
        });
        if flags.contains("--logs") {
            assert_same_logs(&today, &baseline);
        }
        report(&format!("{flags}: time against the baseline"), ratio, "at most 1");
        report("  seconds", seconds, "");
    }
}

fn assert_same_logs(today: &Workspace, baseline: &Workspace) {
    let names = fs::read_dir(today.path("out/games")).unwrap().map(|log| log.unwrap().file_name());
    let same = names.inspect(|name| {
        let [new, old] =
            [today, baseline].map(|it| fs::read(it.path("out/games").join(name)).unwrap());
        assert!(new == old, "{} differs", name.display());
    });
    assert!(same.count() >= 200);
}

pub fn others() {
    let workspace = Workspace::today();
    for bot in ["Champion", "Veteran"] {
        let [time] = medians(3, |_| {
            let ran = workspace.marginal(&format!("{bot} contest"), [1, 501]);
            assert!(ran.standing(bot)["mean"].as_f64().unwrap() >= 100.0);
            [1e3 * ran.seconds]
        });
        report(&format!("A game of {bot} and the seven, in ms"), time, "at most 3");
    }

    let loners = "Weakling Repeller Hydrophobe BackAndForth Weakling Repeller BackAndForth";
    let crowd = [loners; 10].join(" ");
    let [crowding] = medians(5, |round| {
        let [many, few] = pair(
            round,
            || workspace.marginal(&crowd, [1, 401]),
            || workspace.marginal(loners, [1, 4001]),
        );
        [many.seconds / 10.0 / few.seconds]
    });
    report("Time for each turn, 70 players against 7", crowding, "at most 1.2");

    workspace.run("contest --games 1 --steps 100000");
    let log = fs::read(workspace.path("out/log.out")).unwrap();
    let [speed] = medians(5, |_| {
        let seconds = workspace.time("convert out/log.out copy.out --force");
        assert!(fs::read(workspace.path("copy.out")).unwrap() == log);
        [log.len() as f64 / 1e6 / seconds]
    });
    report("Reading log.out and writing it again, in MB/s", speed, "");
}
