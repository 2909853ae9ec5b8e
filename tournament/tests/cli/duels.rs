//! `duels`.

use crate::harness::{Workspace, standing};

#[test]
fn a_duel_is_a_run_of_two() {
    let workspace = Workspace::new();
    let settings = "--seed 1 --games 50";
    let duels = workspace.json(&format!("duels Weakling Repeller Shepherd {settings}"));
    let run = workspace.json(&format!("run Repeller Shepherd {settings}"));
    assert_eq!(duels["duels"][2]["b"]["mean"], standing(&run, "Shepherd")["mean"]);
    insta::assert_snapshot!(
        workspace.ok(&format!("duels Weakling Repeller Repeller {settings}")).out
    );
}

#[test]
fn the_thread_count_changes_no_answer() {
    Workspace::new().assert_same_on_any_threads("duels contest --games 30");
}
