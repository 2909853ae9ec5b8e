//! Who comes first in a round.

use super::support::{RULES, doing, grade_book, league_of, plain};
use crate::harness::{number, standing};

#[test]
fn a_league_ranks_by_wins_where_running_away_has_the_best_mean() {
    let workspace = league_of(&[]);
    let rules = "sandbox = false\nhouse = [\"Champion\", \"Champion\", \"Champion\", \"Hydrophobe\"]\n\
        games = 40\nsteps = 400\n";
    workspace.write("lg/league.toml", rules);
    let by_mean = workspace.json("league lg --seed 1");
    assert_eq!(standing(&by_mean, "Hydrophobe")["place"], 1);
    let note = by_mean["notes"][0].as_str().unwrap();
    assert!(note.starts_with("Hydrophobe") && !note.contains("--"), "{note}");
    assert!(workspace.read("lg/post.md").contains(note));

    // A round keeps the figure that it was opened with, also in its shards.
    workspace.write("lg/league.toml", format!("{rules}rank_by = \"wins\""));
    workspace.ok("league lg --seed 2 --shard 1/2");
    workspace.write("lg/league.toml", rules);
    let by_wins = workspace.ok("league lg --format json").says(&["rank_by"]).out.parse().unwrap();
    assert_eq!(standing(&by_wins, "Hydrophobe")["place"], 4);
    assert_eq!(workspace.json("league lg --publish")["rank_by"], "wins");
    let post = workspace.read("lg/post.md");
    assert!(!post.contains(['▲', '▼']), "no move is counted between two figures: {post}");
}

#[test]
#[ignore = "needs Python"]
fn entrants_with_equal_figures_share_a_place_in_the_grade_book() {
    let workspace = league_of(&[("a.py", &plain("A")), ("b.py", &plain("B"))]);
    // No balloon drops in one step.
    workspace.write("lg/league.toml", RULES.replace("steps = 12", "steps = 1"));
    workspace.ok("league lg");
    let grades = grade_book(&workspace, "lg/rounds/001");
    assert_eq!([&grades["a"]["place"], &grades["b"]["place"]], ["1", "1"]);
}

#[test]
#[ignore = "needs Python"]
fn a_bot_that_faults_in_most_games_comes_after_those_that_work() {
    let broken = doing("Broken", "assert game['seed'] % 4 == 1");
    let workspace = league_of(&[("a.py", &broken)]);
    let round = workspace.json("league lg --games 40 --steps 300 --seed 1");
    let own = standing(&round, "Broken");
    assert!(number(&own["mean"]) > number(&round["standings"][1]["mean"]), "{round}");
    assert_eq!((&own["place"], &own["rank"]), (&3.into(), &serde_json::json!([3, 3])));
    let why = "is placed after the bots that work, since it faulted in";
    for file in
        ["post.md", "site/index.html", "rounds/001/entrants.csv", "rounds/001/feedback/a.txt"]
    {
        assert!(workspace.read(&format!("lg/{file}")).contains(why), "{file}");
    }
    let run =
        workspace.json("run lg/entries/a.py Weakling Repeller --games 40 --steps 300 --seed 1");
    assert!(standing(&run, "Broken").get("placed_last").is_none());
}
