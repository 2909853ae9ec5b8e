//! A round in parts, and a round that is killed.

use std::fs;

use rustix::process::Signal;

use super::support::{RULES, doing, league_of, plain};
use crate::harness::{Workspace, signal, standing, wait_until};

#[test]
#[ignore = "needs Python"]
fn a_sharded_round_and_a_round_killed_at_any_point_end_as_a_plain_one() {
    let workspace = Workspace::new();
    let round = |league: &str| {
        workspace.write(&format!("{league}/entries/a.py"), plain("A"));
        workspace.write(&format!("{league}/entries/b.py"), plain("B"));
        format!("league {league} --no-sandbox --steps 20 --games 40 --seed 5")
    };
    workspace.ok(&round("plain"));
    let same = |league: &str| {
        let read = |league: &str, file: &str| workspace.read(&format!("{league}/{file}"));
        assert_eq!(
            read(league, "rounds/001/results.json"),
            read("plain", "rounds/001/results.json")
        );
        let site =
            |league: &str| Vec::from_iter(workspace.files(&format!("{league}/site")).into_keys());
        assert_eq!(site(league), site("plain"));
        assert!(!workspace.path(&format!("{league}/rounds/002")).exists());
    };
    let sharded = round("sharded");
    let shards = [1, 3].map(|part| workspace.start(&format!("{sharded} --shard {part}/3")));
    assert!(shards.map(|shard| shard.wait_with_output().unwrap().status.success()) == [true; 2]);
    workspace.refuses(&format!("{sharded} --shard 1/2"), &["in 3 shards"]);
    workspace.ok(&sharded).says(&["Shard 2/3 is unfinished"]);
    same("sharded");

    for (index, sign) in [
        "sources",
        "rounds/001/round.json",
        "rounds/001/run.json",
        "rounds/001/results.json",
        "post.md",
    ]
    .iter()
    .enumerate()
    {
        let league = format!("k{index}");
        let line = round(&format!("k{index}"));
        let child = workspace.start(&line);
        wait_until(|| workspace.path(&format!("{league}/{sign}")).exists());
        signal(child, Signal::KILL);
        let record = fs::read_to_string(workspace.path(&format!("{league}/rounds/001/round.json")));
        if !record.is_ok_and(|it| it.contains("\"published\": true")) {
            workspace.ok(&line);
        }
        same(&league);
    }
}

#[test]
fn a_late_shard_opens_no_round() {
    let workspace = league_of(&[]);
    workspace.ok("league lg --shard 1/2");
    workspace.ok("league lg");
    workspace.refuses("league lg --shard 2/2", &["no round is open", "--open 2"]);
    assert!(!workspace.path("lg/rounds/002").exists());

    workspace.ok("league lg --open 3");
    let opened = workspace.read("lg/rounds/002/round.json");
    workspace.ok("league lg --open 3");
    workspace.ok("league lg --shard 2/3");
    assert_eq!(workspace.read("lg/rounds/002/round.json"), opened);
    assert_eq!(workspace.json("league lg")["round"], 2);

    // No closed round had four shards, until this one is given up.
    workspace.ok("league lg --shard 1/4 --seed 5");
    workspace.ok("league lg --undo");
    workspace.refuses("league lg --shard 2/4 --seed 5", &["no round is open"]);
}

#[test]
#[ignore = "needs Python"]
fn an_entry_that_is_over_its_budget_in_one_shard_is_placed_last() {
    let workspace = league_of(&[]);
    let trigger = workspace.path("trigger");
    let deed = format!("import os, time; time.sleep(os.path.exists({trigger:?}))");
    workspace.write("lg/entries/a.py", doing("A", &deed));
    workspace.write("lg/league.toml", RULES.replace("game_budget = 60", "game_budget = 0.5"));
    workspace.ok("league lg --shard 1/3");
    workspace.write("trigger", "");
    workspace.ok("league lg --shard 2/3");
    fs::remove_file(trigger).unwrap();
    let round = workspace.json("league lg");
    let slow = standing(&round, "A");
    assert_eq!([&slow["faults"], &slow["place"]], [2, 3]);
    assert_eq!(slow["placed_last"], "budget");
}
