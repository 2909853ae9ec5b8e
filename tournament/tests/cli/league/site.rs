//! The site's files from round to round. `logs/viewer/test` opens them in a browser.

use super::support::{RULES, league_of, plain};
use crate::harness::package_file;

#[test]
fn each_rounds_games_stay_until_it_is_undone_and_the_hosts_files_for_good() {
    let workspace = league_of(&[]);
    workspace.ok("league lg");
    workspace.write("lg/site/games/mine/1.js", "let mine;");
    let first = workspace.files("lg/site/games");
    assert!(first.len() > 1);

    workspace.ok("league lg");
    let both = workspace.files("lg/site/games");
    assert!(both.len() > first.len() && first.iter().all(|(name, bytes)| both[name] == *bytes));
    // A workflow keeps `rounds/`, and makes the site anew.
    std::fs::remove_dir_all(workspace.path("lg/site")).unwrap();
    workspace.write("lg/site/games/mine/1.js", "let mine;");
    workspace.ok("league lg --publish");
    assert!(workspace.files("lg/site/games") == both);

    workspace.ok("league lg --undo");
    assert!(workspace.files("lg/site/games") == first);
    workspace.ok("league lg --undo");
    assert_eq!(Vec::from_iter(workspace.files("lg/site").into_keys()), ["games/mine/1.js"]);
}

#[test]
#[ignore = "needs Python"]
fn a_renamed_entrants_old_address_shows_its_present_page() {
    let workspace = league_of(&[("a.py", &plain("Alpha"))]);
    workspace.ok("league lg");
    workspace.write("lg/league.toml", format!("{RULES}[entrants.a]\nname = 'Omega'"));
    workspace.ok("league lg");
    assert!(workspace.read("lg/site/bot-alpha.html") == workspace.read("lg/site/bot-omega.html"));
}

#[test]
fn a_rounds_games_of_version_1_reach_the_site() {
    let workspace = league_of(&[]);
    workspace.ok("league lg");
    let sample = package_file("tests/stored/site-games-1.json");
    std::fs::copy(sample, workspace.path("lg/rounds/001/site-games.json")).unwrap();
    std::fs::remove_dir_all(workspace.path("lg/site")).unwrap();
    workspace.ok("league lg");
    let games = workspace.files("lg/site/games");
    let first: Vec<_> = games.iter().filter(|(name, _)| name.starts_with("001-")).collect();
    let [(name, script)] = first[..] else { panic!("{:?}", games.keys()) };
    assert!(name.ends_with("/0.js") && String::from_utf8_lossy(script).contains("KeepAway"));
}

#[test]
#[ignore = "needs Python"]
fn a_round_stores_its_games_once_and_the_site_is_made_from_that_alone() {
    let workspace = league_of(&[("a.py", &plain("Alpha"))]);
    // Game 0 is always stored, but is on the site only if it is a highlight, as with this seed.
    workspace.ok("league lg --seed 1");
    let games = workspace.files("lg/site/games");
    assert_eq!(games.len(), workspace.files("lg/rounds/001/actions").len());
    assert!(!workspace.path("lg/rounds/001/site-games.json").exists());
    let report = workspace.read("lg/rounds/001/report.html");
    assert_eq!(report.matches("-data\">{\"clip\"").count(), 1);

    for folder in ["lg/site", "lg/sources"] {
        std::fs::remove_dir_all(workspace.path(folder)).unwrap();
    }
    workspace.ok("league lg --publish");
    assert!(workspace.files("lg/site/games") == games);
}
