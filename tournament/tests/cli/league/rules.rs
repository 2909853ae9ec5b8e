//! `league.toml`.

use std::fs;

use super::support::league_of;
use crate::harness::Workspace;

#[test]
fn a_wrong_league_is_refused_with_the_fix() {
    let workspace = Workspace::new();
    workspace.refuses("league spring", &["spring/entries", "make it"]);
    fs::create_dir_all(workspace.path("spring/entries")).unwrap();
    for (rules, parts) in [
        ("titel = \"x\"", &["league.toml", "titel", "title"][..]),
        ("turn_timeout = \"1s\"", &["number of seconds"]),
        ("games = 0", &["league.toml", "games must be from 1"]),
        ("house = [\"Weaklng\"]", &["`house`", "Did you mean Weakling?"]),
        ("house = []", &["takes two bots"]),
        ("[entrants.a]\nurl = \"javascript:alert(1)\"", &["https://"]),
        ("[entrants.a]\nautor = \"A\"", &["autor", "author"]),
        ("rank_by = \"win\"", &["rank_by", "`mean` or `wins`"]),
        ("version = 2", &["newer wbw"]),
    ] {
        workspace.write("spring/league.toml", rules);
        workspace.refuses("league spring --no-sandbox --seed 1", parts);
    }
    workspace.write("spring/league.toml", "");
    workspace.write("spring/post.md", "MINE");
    workspace.refuses("league spring --no-sandbox", &["post.md exists"]);
    fs::remove_file(workspace.path("spring/post.md")).unwrap();
    workspace.setting("PATH", "").refuses("league spring", &["cannot be enforced", "--no-sandbox"]);
}

#[test]
fn rules_under_another_name_are_not_ignored() {
    let workspace = league_of(&[]);
    let mut name = "league.toml";
    for other in ["league.toml.txt", "League.TOML.txt", "league (1).toml", "leauge.toml"] {
        let path = |name| workspace.path("lg").join(name);
        fs::rename(path(name), path(other)).unwrap();
        workspace.refuses("league lg", &[other, "rename it to league.toml"]);
        name = other;
    }
}
