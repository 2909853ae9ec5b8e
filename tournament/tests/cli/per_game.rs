//! `run --per-game`.

use crate::harness::{Workspace, standing};

#[test]
fn each_games_rows_are_the_same_resumed_sharded_and_added_late() {
    let workspace = Workspace::with_trouble("panic");
    let run = "run Trouble Player1 Weakling --seed 3 --steps 30";
    let results =
        workspace.json(&format!("{run} --games 400 --threads 3 --per-game whole.csv --out whole"));
    let whole = workspace.read("whole.csv");
    let rows: Vec<Vec<&str>> = whole.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows[0].join(" "), "game name score turn credits splashes hits discards fault");
    assert!(
        rows.len() == 1201
            && rows[1..].iter().enumerate().all(|(n, row)| row[0] == (n / 3).to_string())
    );
    let sum = |name, column: usize| {
        rows.iter()
            .filter(|row| row[1] == name)
            .map(|row| row[column].parse::<i64>().unwrap())
            .sum::<i64>()
    };
    let bot = standing(&results, "Player1");
    assert!(bot["hits"] == sum("Player1", 6) && bot["discarded"]["too_high"] == sum("Player1", 7));
    assert_eq!(
        standing(&results, "Trouble")["faults"],
        rows.iter().filter(|row| row[8] == "panic").count()
    );

    workspace.ok(&format!("{run} --games 50 --per-game grown.csv --out grown"));
    let before = workspace.read("grown.csv");
    workspace.write("grown.csv", before.clone() + "my own row\n");
    workspace.refuses("run --resume --out grown", &["has changed"]);
    workspace.write("grown.csv", before);
    workspace.ok("run --resume --games 400 --out grown");
    workspace.ok(&format!("{run} --games 50 --out late"));
    workspace.ok("run --resume --games 400 --per-game late.csv --out late");
    workspace.ok(&format!("{run} --games 400 --shard 1/2 --per-game s1/games.csv --out s1"));
    workspace.ok(&format!("{run} --games 400 --shard 2/2 --out s2"));
    workspace.refuses(
        "merge s1 s2 --per-game merged.csv",
        &["lacks its games' rows", "--per-game s2/games.csv"],
    );
    workspace.ok("run --resume --out s2 --per-game s2/games.csv");
    workspace.ok("merge s2 s1 --per-game merged.csv");
    for name in ["grown", "late", "merged"] {
        assert!(workspace.read(&format!("{name}.csv")) == whole, "{name}");
    }
    assert_eq!(workspace.read("late/results.json"), workspace.read("whole/results.json"));
    workspace.write("grown.csv", whole.replace(',', ";"));
    workspace.refuses("run --resume --out grown", &["has changed", "move it away"]);
}

#[test]
#[ignore = "needs Python"]
fn games_that_do_not_repeat_are_not_played_again_for_rows_or_logs() {
    let workspace = Workspace::with_python();
    let results = workspace.json(
        "run 'exec:python3 unruly.py unseeded' Weakling --steps 5 --games 9 --per-game rows.csv",
    );
    assert_eq!(results["reproducible"], false);
    workspace.refuses("run --resume --per-game other.csv", &["leave out --per-game"]);
    workspace.refuses("run --resume --logs all", &["leave out --logs"]);
    workspace.ok("run --resume --games 10");
    assert_eq!(workspace.read("rows.csv").lines().count(), 21);
    std::fs::remove_file(workspace.path("rows.csv")).unwrap();
    workspace.ok("run --resume --games 11").says(&["rows.csv is gone"]);
    assert!(!workspace.path("rows.csv").exists());
}
