//! Who is who from round to round.

use std::fs;

use super::support::{RULES, doing, league_of, plain, playing};

#[test]
#[ignore = "needs Python"]
fn equal_code_and_equal_names_join_no_entrants() {
    let workspace = league_of(&[("a.py", &plain("Same")), ("b.py", &plain("Twin"))]);
    let path = |file| workspace.path("lg/entries").join(file);
    workspace.write("lg/league.toml", format!("{RULES}[entrants.a]\nauthor = 'Pelican'"));
    workspace.ok("league lg");
    fs::rename(path("a.py"), path("c.py")).unwrap();
    fs::remove_file(path("b.py")).unwrap();
    workspace.write("lg/entries/d.py", doing("Twin", "pass"));
    let hints = ["[entrants.\"c\"]\n    was = \"a\"", "[entrants.\"d\"]\n    was = \"b\""];
    let second = workspace.ok("league lg --format json").says(&hints).out.parse().unwrap();
    assert_eq!(playing(&second), ["c Same_2 1", "d Twin_2 1"]);
    assert!(!workspace.read("lg/rounds/002/entrants.csv").contains("Pelican"));
}

#[test]
#[ignore = "needs Python"]
fn was_renames_an_entrant_for_good() {
    let workspace = league_of(&[("old.py", &plain("Alpha"))]);
    workspace.ok("league lg");
    workspace.write("lg/entries/new/bot.py", doing("Other", "pass"));
    workspace.write("lg/league.toml", format!("{RULES}[entrants.new]\nwas = 'old'"));
    workspace.refuses("league lg", &["old is also another entrant"]);
    fs::remove_file(workspace.path("lg/entries/old.py")).unwrap();
    assert_eq!(playing(&workspace.json("league lg")), ["new Alpha 2"]);
    assert!(!workspace.read("lg/post.md").contains("| new |"));

    // The line may go, and the old key is free.
    workspace.write("lg/league.toml", RULES);
    workspace.write("lg/entries/old.py", plain("Alpha"));
    for _ in 0..2 {
        assert_eq!(playing(&workspace.json("league lg")), ["new Alpha 2", "old Alpha_2 1"]);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_built_in_bots_name_is_taken_only_where_it_plays() {
    let workspace = league_of(&[("a.py", &plain("Hydrophobe")), ("b.py", &plain("Weakling"))]);
    assert_eq!(playing(&workspace.json("league lg")), ["a Hydrophobe 1", "b Weakling_2 1"]);
}

#[test]
#[ignore = "needs Python"]
fn the_host_names_an_entrant_and_its_history_stays() {
    let workspace = league_of(&[("a.py", &plain("Alpha")), ("b.py", &plain("Beta"))]);
    workspace.ok("league lg");
    let rules = |tables: &str| workspace.write("lg/league.toml", format!("{RULES}{tables}"));
    rules("[entrants.a]\nname = \"beta\"");
    workspace.refuses("league lg", &["belongs to b"]);

    rules(
        "[entrants.a]\nname = \"Team 7\"\nauthor = \"@ann ~~\"\nurl = \"https://example.org/a\"\n[entrants.bb]",
    );
    let ran = workspace.ok("league lg --format json").says(&["[entrants.bb]", "plays as Team_7"]);
    let round = ran.out.parse().unwrap();
    assert_eq!(playing(&round), ["a Team_7 1", "b Beta 1"]);
    assert_eq!(round["entries"][0]["url"], "https://example.org/a");
    let post = workspace.read("lg/post.md");
    assert!(post.contains("by `@ann` \\~\\~") && !post.contains("| new |"), "{post}");
}

#[test]
#[ignore = "needs Python"]
fn a_key_is_the_same_however_its_accents_are_stored() {
    // A Mac stores the accent by itself, and a keyboard types it with its letter.
    let workspace = league_of(&[("Zoe\u{308}/bot.py", &plain("Alpha"))]);
    workspace.write("lg/league.toml", format!("{RULES}[entrants.'Zo\u{eb}']\nauthor = 'Z'"));
    let ran = workspace.ok("league lg");
    assert!(!ran.err.contains("no entrant has that key"), "{}", ran.err);
    assert!(workspace.read("lg/post.md").contains("Alpha by Z"));

    fs::remove_dir_all(workspace.path("lg/entries/Zoe\u{308}")).unwrap();
    workspace.write("lg/entries/Zo\u{eb}/bot.py", doing("Alpha", "pass"));
    assert_eq!(playing(&workspace.json("league lg")), ["Zoe\u{308} Alpha 2"]);
}

#[test]
#[ignore = "needs Python"]
fn the_last_good_version_plays_on_until_a_new_one_passes() {
    let workspace = league_of(&[("a.py", &plain("Alpha"))]);
    workspace.ok("league lg");
    workspace.write("lg/entries/a.py", "1 / 0");
    for _ in 0..2 {
        let ran = workspace.ok("league lg --format json").says(&["last good version, 1"]);
        assert_eq!(playing(&ran.out.parse().unwrap()), ["a Alpha 1"]);
    }
    let post = workspace.read("lg/post.md");
    let told =
        "Alpha: it cannot start: ZeroDivisionError at line 1. Its last good version, 1, plays on.";
    assert!(post.contains(told), "{post}");
    workspace.write("lg/entries/a.py", doing("Alpha", "pass"));
    let mended = workspace.json("league lg");
    assert_eq!(playing(&mended), ["a Alpha 2"]);
    assert_eq!(mended["entries"][0]["plays_last_good"], false);
}
