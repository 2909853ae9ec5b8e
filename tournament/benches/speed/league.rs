//! Whole rounds of leagues of `.rs` entries, in the sandbox, with their check-in and their sites.

use crate::workspace::Workspace;
use crate::{entries, medians, pair, report, report_two_cores};

fn league_of(workspace: &Workspace, count: usize) -> String {
    let league = format!("league{count}");
    entries::write_rust(workspace, &format!("{league}/entries"), count);
    workspace.write(&format!("{league}/league.toml"), "house = []");
    // This builds the entries.
    workspace.time(&format!("league {league} --check"));
    league
}

pub fn rounds() {
    let workspace = Workspace::today();
    let compiled_in = Workspace::today().pinned();
    let small = league_of(&workspace, 24);
    let [ratio, seconds] = medians(5, |round| {
        let [league, inside] = pair(
            round,
            || workspace.first_round(&small, ""),
            || compiled_in.run("contest Shepherd --games 3000"),
        );
        assert!(league.standings().len() == 24 && league.results["games"] == 3000);
        [league.seconds / inside.seconds, league.seconds]
    });
    report("A round of 24 entries, against as many games compiled in", ratio, "at most 30, aim 10");
    report("  seconds", seconds, "");

    let one_core = Workspace::today();
    league_of(&one_core, 24);
    let one_core = one_core.pinned();
    report_two_cores(
        "A round of 24 entries",
        || one_core.first_round(&small, ""),
        || workspace.first_round(&small, "--threads 2"),
    );

    let large = league_of(&workspace, 100);
    let [ratio, seconds] = medians(3, |round| {
        let first_round = |league| workspace.first_round(league, "");
        let [many, few] = pair(round, || first_round(&large), || first_round(&small));
        assert_eq!(many.standings().len(), 100);
        let [for_many, for_few] =
            [&many, &few].map(|ran| ran.seconds / ran.results["games"].as_f64().unwrap());
        [for_many / for_few, many.seconds]
    });
    report("A round of 100 entries: time for each game, against 24", ratio, "at most 1.5");
    report("  seconds", seconds, "");
}
