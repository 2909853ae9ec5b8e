//! Files that a release wrote must open in every later one. Never change those in `tests/stored`.

use std::fs;

use crate::harness::{Workspace, package_file};

fn version_1() -> Workspace {
    with_samples(Workspace::new(), "1")
}

/// Each folder of samples is named after a version of `wbw-run`, and has the formats of its time.
fn with_samples(workspace: Workspace, version: &str) -> Workspace {
    let samples = package_file("tests/stored").join(version);
    workspace
        .files(samples.to_str().unwrap())
        .iter()
        .for_each(|(name, bytes)| workspace.write(name, bytes));
    workspace
}

/// Every value in `old` is in `new`, which may have gained keys.
fn assert_kept(old: &serde_json::Value, new: &serde_json::Value) {
    if let Some(object) = old.as_object() {
        object.iter().for_each(|(key, value)| assert_kept(value, &new[key]));
    } else if let Some(list) = old.as_array() {
        assert_eq!(list.len(), new.as_array().unwrap().len());
        list.iter().enumerate().for_each(|(index, value)| assert_kept(value, &new[index]));
    } else if cfg!(windows) {
        // Commands are quoted for this system's shells.
        assert_eq!(old.to_string().replace('\'', ""), new.to_string().replace('\'', ""));
    } else {
        assert_eq!(old, new);
    }
}

/// Game 0 of `finished` gives its stored log, without the warning that a wrong stored score gets.
fn assert_replays(workspace: &Workspace) {
    let lines_said = || workspace.ok("play --run finished").err.lines().count();
    let as_stored = lines_said();
    assert_eq!(workspace.read("log.out"), workspace.read("finished/log.out"));
    let text = workspace.read("finished/results.json");
    let mut results: serde_json::Value = text.parse().unwrap();
    results["checks"][0]["scores"][0] = 12_345.into();
    workspace.write("finished/results.json", results.to_string());
    assert_eq!(lines_said(), as_stored + 1);
    workspace.write("finished/results.json", text);
}

#[test]
fn version_1_logs_open() {
    let workspace = version_1();
    assert_eq!(workspace.ok("convert finished/log.json -").out, workspace.read("finished/log.out"));
    workspace.ok("convert finished/log.json again.json");
    assert_kept(
        &workspace.read("finished/log.json").parse().unwrap(),
        &workspace.read("again.json").parse().unwrap(),
    );
    workspace.ok("view finished/log.json");
}

#[test]
fn version_1_results_replay() {
    let workspace = version_1();
    fs::remove_file(workspace.path("finished/run.json")).unwrap();
    let game = wbw::SingleGame::of_run(wbw::roster(), workspace.path("finished")).run().unwrap();
    assert!(game.warnings.is_empty(), "{:?}", game.warnings);
    assert_replays(&workspace);
}

#[test]
fn version_1_runs_resume_and_merge() {
    let workspace = version_1();
    let results = workspace.read("finished/results.json").parse().unwrap();
    assert_kept(&results, &workspace.json("run --resume --out unfinished"));
    assert_kept(&results, &workspace.json("merge shard-1 shard-2"));
}

#[test]
#[ignore = "needs Python"]
fn a_version_1_run_with_a_program_and_a_salt_goes_on_under_its_old_names() {
    let workspace = version_1();
    workspace.write("plain.py", include_str!("../bots/plain.py").replace("Starter", "हिन्दी"));
    workspace
        .refuses("run --resume --out programs plain.py Player1 Weakling", &["other parameters"]);
    let mut old: serde_json::Value = workspace.read("programs/nine-games.json").parse().unwrap();
    let new = workspace.json("run --resume --out programs --games 9");
    // The first release left the limits out of its command.
    old["command"] = format!("{} --turn-timeout 30000ms", old["command"].as_str().unwrap()).into();
    assert_kept(&old, &new);
}

#[test]
fn version_2_runs_resume_and_merge_with_their_rows_evidence_and_games() {
    let workspace = with_samples(Workspace::with_trouble("panic"), "2");
    let results = workspace.read("finished/results.json").parse().unwrap();
    let rows = workspace.read("finished/games.csv");
    assert_kept(&results, &workspace.json("merge shard-1 shard-2 --per-game games.csv"));
    assert_eq!(workspace.read("games.csv"), rows);
    let report = workspace.read("out/report.html");
    assert!(report.contains("unruly.rs") && report.contains("class=\"game-4-data\""));
    assert_replays(&workspace);
    workspace.ok("run --resume --out finished --games 9");
    assert!(workspace.read("finished/games.csv").starts_with(&rows));
}

#[test]
fn a_version_1_league_plays_its_next_round() {
    let workspace = with_samples(Workspace::new(), "2");
    fs::create_dir(workspace.path("league/entries")).unwrap();
    assert_eq!(workspace.json("league league")["round"], 2);
    assert!(workspace.read("league/post.md").starts_with("**Sample: round 2"));
    assert!(workspace.read("league/site/bot-early.html").contains("04f4737d759c292e"));
}

#[test]
#[ignore = "needs Python"]
fn a_version_1_league_finishes_its_round_and_keeps_its_names_and_versions() {
    let workspace = with_samples(Workspace::new(), "2");
    let versions = |round: &serde_json::Value| -> Vec<String> {
        let entries = round["entries"].as_array().unwrap().iter();
        entries.map(|it| format!("{} {}", it["name"].as_str().unwrap(), it["version"])).collect()
    };
    let first = workspace.files("league-unfinished/rounds/001");
    for number in [2, 3] {
        let round = workspace.json("league league-unfinished");
        assert_eq!(round["round"], number);
        assert_eq!(versions(&round), ["Walker 1", "Walker_2 2"]);
        let mut published = workspace.files("league-unfinished/site");
        published.insert("post".into(), workspace.read("league-unfinished/post.md").into());
        for (name, bytes) in published {
            let text = String::from_utf8(bytes).unwrap();
            let private = ["student_00417", "SECRET", "walker.py"];
            assert!(!private.iter().any(|it| text.contains(it)), "{name}");
        }
    }
    assert!(workspace.files("league-unfinished/rounds/001") == first);
}

/// Its program drew chance of its own, left notes and crashed, so only its actions give these games.
#[test]
fn a_version_3_run_shows_its_counted_games_without_its_program() {
    let workspace = with_samples(Workspace::new(), "3");
    workspace.ok("play --run finished");
    assert_eq!(workspace.read("log.out"), workspace.read("finished/log.out"));
    let log = workspace.ok("play --run finished --game 3 --out 3.json");
    assert!(log.out.contains("Wanderer     -1"), "{}", log.out);
    assert!(["lost", "out of cheese"].iter().all(|it| workspace.read("3.json").contains(it)));
}

#[test]
fn version_2_actions_say_where_their_notes_stop() {
    let workspace = with_samples(Workspace::new(), "3");
    let ran = workspace.ok("play --run actions-2 --game 1 --out 1.json");
    assert!(!ran.says(&["Wild's notes and drawings stop at step 3"]).err.contains("warning"));
    assert_eq!(workspace.read("1.json").matches("wild note").count(), 3);
}

#[test]
#[ignore = "needs Python"]
fn a_league_with_a_version_2_round_plays_its_next() {
    let workspace = with_samples(Workspace::new(), "3");
    let first = workspace.files("league/rounds/001");
    workspace.ok("league league --publish");
    let post = workspace.read("league/post.md");
    assert!(post.contains("Strider") && post.contains("SyntaxError"), "{post}");
    assert_eq!(workspace.files("league/site/games").len(), 4);

    let round = workspace.json("league league");
    assert_eq!((&round["round"], &round["entries"][0]["version"]), (&2.into(), &1.into()));
    // Only what is made from the round is written anew.
    let now = workspace.files("league/rounds/001");
    assert!(first.iter().all(|(name, bytes)| now[name] == *bytes || name == "entrants.csv"));
    assert!(workspace.read("league/rounds/001/feedback/broken.txt").contains("x = = 1"));
}

/// The first has `\` in its paths, and in the names that its hashes cover.
#[test]
#[ignore = "needs Python"]
fn a_league_from_windows_and_one_with_a_version_3_round_replay_and_keep_their_versions() {
    for (version, league) in [("3", "windows-league"), ("4", "league")] {
        let workspace = with_samples(Workspace::new(), version);
        let play = format!("play --run {league}/rounds/001 --game 1 --no-sandbox");
        let counted = workspace.ok(&play).out;
        fs::remove_dir_all(workspace.path(league).join("rounds/001/actions")).unwrap();
        let again = workspace.ok(&play);
        assert!(again.out == counted && !again.err.contains("warning"), "{}", again.err);
        let round = workspace.json(&format!("league {league}"));
        let versions = [0, 1].map(|index| &round["entries"][index]["version"]);
        assert!(round["round"] == 2 && versions == [1, 1], "{round}");
    }
}
