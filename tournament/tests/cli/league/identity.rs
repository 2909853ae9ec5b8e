//! Who is who from round to round.

use std::fs;

use super::support::{RULES, by_path, doing, league_of, plain, playing};

#[test]
#[ignore = "needs Python"]
fn a_renamed_file_keeps_its_entrant_only_where_that_is_clear() {
    let twin = |deed| doing("Twin", deed);
    let workspace = league_of(&[
        ("a.py", &twin("'a'")),
        ("b.py", &twin("'b'")),
        ("gone.py", &plain("Gone")),
        ("lobber.py", &plain("Lobber")),
    ]);
    let path = |file| workspace.path("lg/entries").join(file);
    workspace.ok("league lg");
    for file in ["a.py", "gone.py", "lobber.py"] {
        fs::remove_file(path(file)).unwrap();
    }
    fs::rename(path("b.py"), path("b (1).py")).unwrap();
    workspace.write("lg/entries/c.py", twin("'c'"));
    workspace.write("lg/entries/lobber_v2.py", doing("Lobber", "pass"));
    let second = workspace.json("league lg");
    assert_eq!(playing(&second), ["b Twin_2 2", "c Twin_3 1", "lobber Lobber 2"]);

    workspace.write("lg/entries/thief.py", doing("Gone", "pass"));
    assert_eq!(by_path(&workspace.json("league lg"), "entries", "thief.py")["name"], "Gone_2");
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
    let ran = workspace.ok("league lg --format json").says(&["[entrants.bb]"]);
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
        "Alpha: ZeroDivisionError: division by zero (line 1). Its last good version, 1, plays on.";
    assert!(post.contains(told), "{post}");
    workspace.write("lg/entries/a.py", doing("Alpha", "pass"));
    let mended = workspace.json("league lg");
    assert_eq!(playing(&mended), ["a Alpha 2"]);
    assert_eq!(mended["entries"][0]["plays_last_good"], false);
}
