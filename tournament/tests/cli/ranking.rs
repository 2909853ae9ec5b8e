//! Places, and ranking by wins.

use serde_json::Value;

use crate::harness::{Workspace, standing};

/// In this field the mean and the wins give different orders.
const RUN: &str = "run contest --seed 5 --games 300 --steps 100";

fn column(results: &Value, key: &str) -> Vec<f64> {
    let standings = results["standings"].as_array().unwrap();
    standings.iter().map(|bot| bot[key].as_f64().unwrap()).collect()
}

#[test]
fn the_chosen_figure_decides_the_places() {
    let workspace = Workspace::new();
    for (figure, key, other) in [("mean", "mean", "win_share"), ("wins", "win_share", "mean")] {
        let results = workspace.json(&format!("{RUN} --rank-by {figure}"));
        assert_eq!(results["rank_by"], figure);
        assert_eq!(column(&results, "place"), [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
        assert!(column(&results, key).is_sorted_by(|a, b| a >= b));
        assert!(!column(&results, other).is_sorted_by(|a, b| a >= b));
        let command = results["command"].as_str().unwrap().strip_prefix("wbw ").unwrap();
        assert_eq!(workspace.json(command), results);
    }
}

#[test]
fn equal_figures_share_a_place() {
    let results = Workspace::new().json("run Weakling Repeller --games 3 --steps 1");
    assert_eq!(column(&results, "place"), [1.0, 1.0]);
}

#[test]
fn resuming_shards_and_merging_keep_the_ranking() {
    let workspace = Workspace::new();
    let run = format!("{RUN} --table 4 --rank-by wins");
    workspace.ok(&format!("{run} --out whole"));
    workspace.ok(&format!("{} --out grown", run.replace("300", "20")));
    workspace.ok("run --resume --games 300 --out grown");
    (1..=2).for_each(|part| drop(workspace.ok(&format!("{run} --shard {part}/2 --out s{part}"))));
    workspace.ok("merge s1 s2 --out merged");
    ["grown", "merged"].iter().for_each(|it| workspace.assert_same_files("whole", it));
    assert_eq!(workspace.json("run --resume --out s2 --rank-by mean")["rank_by"], "mean");
    workspace.refuses("merge s1 s2", &["--rank-by mean, not wins"]);
}

#[test]
fn a_leader_that_hardly_hits_is_pointed_out() {
    let workspace = Workspace::new();
    let line = "run Hydrophobe Player1 Player1 Player1 --seed 1 --games 100";
    let results = workspace.json(line);
    assert_eq!(standing(&results, "Hydrophobe")["place"], 1);
    assert!(workspace.ok(line).out.contains("Hydrophobe is first though it hardly ever hits"));
    assert_eq!(
        workspace.json("run Shepherd contest --seed 1 --games 50")["notes"],
        Value::Array(vec![])
    );
}
