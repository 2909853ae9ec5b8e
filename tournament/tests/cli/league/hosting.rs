//! What a host and an entrant do between rounds.

use std::fs;

use super::support::{RULES, STARTER, doing, files_with, grade_book, league_of, plain};
use crate::harness::standing;

#[test]
#[ignore = "needs Python"]
fn undo_restores_the_post_and_the_site_and_keeps_the_round() {
    let workspace = league_of(&[("a.py", &plain("Alpha"))]);
    workspace.refuses("league lg --undo", &["no round to undo"]);
    workspace.ok("league lg");
    let site = workspace.files("lg/site");
    let post = workspace.read("lg/post.md");
    let is_restored = || workspace.files("lg/site") == site && workspace.read("lg/post.md") == post;

    workspace.write("lg/entries/b.py", plain("Beta"));
    workspace.ok("league lg");
    let results = workspace.read("lg/rounds/002/results.json");
    assert_eq!(workspace.json("league lg --undo")["restored"], 1);
    assert!(is_restored() && !workspace.path("lg/rounds/002").exists());
    assert_eq!(workspace.read("lg/undone/002/results.json"), results);
    workspace.ok("play --run lg/undone/002 --game 1 --no-sandbox");

    workspace.ok("league lg --open 2");
    workspace.ok("league lg --undo");
    assert!(is_restored() && workspace.path("lg/undone/002_2/round.json").exists());

    let round = workspace.files("lg/rounds");
    fs::remove_dir_all(workspace.path("lg/site")).unwrap();
    fs::remove_file(workspace.path("lg/post.md")).unwrap();
    // No entry is started for it.
    fs::rename(workspace.path("lg/sources"), workspace.path("lg/moved")).unwrap();
    workspace.ok("league lg --publish");
    assert!(is_restored() && workspace.files("lg/rounds") == round);

    workspace.ok("league lg --undo");
    assert!(!workspace.path("lg/site").exists() && !workspace.path("lg/post.md").exists());
}

#[test]
fn undo_takes_back_a_damaged_round_but_none_that_is_being_played() {
    let workspace = league_of(&[]);
    workspace.ok("league lg");
    let post = workspace.read("lg/post.md");
    workspace.ok("league lg --shard 1/2");
    let lock = fs::File::create(workspace.path("lg/rounds/002/shards/1/.wbw-lock")).unwrap();
    lock.lock().unwrap();
    workspace.refuses("league lg --undo", &["shards/1"]);
    drop(lock);

    workspace.ok("league lg");
    workspace.write("lg/rounds/002/round.json", "{");
    assert_eq!(workspace.json("league lg --undo")["restored"], 1);
    assert_eq!(workspace.read("lg/post.md"), post);
}

#[test]
#[ignore = "needs Python"]
fn an_author_who_is_taken_out_of_the_rules_leaves_the_site() {
    let workspace = league_of(&[
        ("gone.py", &plain("Gone")),
        ("team/main.py", &plain("Team")),
        ("team/bot.toml", "run = \"python3 main.py\"\nauthor = \"The team\""),
    ]);
    let tables = "[entrants.gone]\nauthor = \"Pelican\"\n[entrants.team]\nauthor = \"Pelican\"";
    workspace.write("lg/league.toml", format!("{RULES}{tables}"));
    workspace.ok("league lg");
    fs::remove_file(workspace.path("lg/entries/gone.py")).unwrap();
    workspace.ok("league lg");
    assert!(workspace.read("lg/post.md").contains("Team by Pelican"));
    workspace.write("lg/league.toml", RULES);
    workspace.ok("league lg --publish");
    assert!(workspace.read("lg/post.md").contains("Team by The team"));
    assert_eq!(files_with(&workspace, "lg/site", "Pelican"), [""; 0]);
}

#[test]
#[ignore = "needs Python"]
fn an_entrant_tries_a_file_against_the_field_and_nothing_is_written() {
    let workspace = league_of(&[("a.py", &plain("Alpha")), ("broken.py", "1 / 0")]);
    workspace.write("mine.py", doing("Alpha", "return {'move': [99, 0]}"));
    let before = workspace.files("lg");
    let ran = workspace.ok("league lg --try mine.py --no-sandbox --format json");
    let tried = ran.says(&["Skipped entries/broken.py"]).out.parse().unwrap();
    assert_eq!(standing(&tried, "Alpha_2")["discarded"]["too_fast"], 6 * 12);
    assert_eq!(tried["standings"].as_array().unwrap().len(), 4);

    let entered = workspace.json("league lg --try lg/entries/a.py --no-sandbox");
    assert_eq!(entered["standings"].as_array().unwrap().len(), 3);
    workspace.refuses("league lg --try lg/entries/broken.py --no-sandbox", &["ZeroDivisionError"]);
    assert!(workspace.files("lg") == before && !workspace.path("out").exists());
}

#[test]
fn the_grade_book_keeps_text_as_text() {
    let workspace = league_of(&[]);
    workspace.ok("league lg");
    let header = workspace.read("lg/rounds/001/entrants.csv");
    assert!(header.starts_with("\u{feff}key,path,name,author,version,status,place,"));
    assert_eq!(header.lines().count(), 1);
    workspace.write("lg/entries/=1+1,\"a\".docx", "?");
    workspace.ok("league lg");
    let text = workspace.read("lg/rounds/002/entrants.csv");
    let row = csv::Reader::from_reader(text.as_bytes()).records().next().unwrap().unwrap();
    assert_eq!([&row[0], &row[5], &row[6]], ["'=1+1,\"a\".docx", "set aside", ""]);
}

#[test]
fn the_library_plays_labels_and_undoes_a_round() -> Result<(), wbw::Error> {
    let workspace = league_of(&[]);
    let league = wbw::League::new(wbw::roster(), workspace.path("lg"));
    let round = league.clone().games(9).label("Final").run()?;
    assert_eq!((round.round, round.results.games), (1, 9));
    assert_eq!(round.published.unwrap().post, workspace.read("lg/post.md"));
    assert_eq!(league.publish()?.label.as_deref(), Some("Final"));
    assert_eq!(league.undo()?.restored, None);
    Ok(())
}

#[test]
#[ignore = "needs Python"]
fn a_long_try_offers_no_command_for_the_copies_that_it_deletes() {
    let workspace = league_of(&[]);
    let deed = "assert game['seed'] % 2; __import__('time').sleep(0.01)";
    workspace.write("mine.py", doing("Mine", deed));
    let ran = workspace.ok("league lg --try mine.py --no-sandbox --games 40 --threads 1");
    assert!(!ran.says(&["AssertionError"]).err.contains("--run"));
}

#[test]
#[ignore = "needs Python"]
fn the_grade_book_marks_equal_sources_and_built_in_bots() {
    let borrower = STARTER.replace("-> Action {", "-> Action { let _ = wbw::roster();");
    let workspace = league_of(&[
        ("a.py", &plain("A")),
        ("b/other.py", &plain("A").replace('\n', "\r\n")),
        ("b/report.pdf", "%PDF"),
        ("c.py", &doing("A", "return {'move': [99, 0]}")),
        ("d.rs", &borrower),
    ]);
    let workspace =
        workspace.setting("XDG_CACHE_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
    workspace.ok("league lg");
    let grades = grade_book(&workspace, "lg/rounds/001");
    let column = |name: &str| ["a", "b", "c", "d"].map(|key| &*grades[key][name]);
    assert_eq!(column("same_as"), ["b", "a", "", ""]);
    assert_eq!(column("has_built_in_bots"), ["false", "false", "false", "true"]);
    assert_eq!(column("discarded")[2], "72");
}
