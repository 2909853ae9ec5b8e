//! The standings as Markdown.

use super::support::{RULES, league_of, plain};
use crate::harness::standing;

#[test]
#[ignore = "needs Python"]
fn a_row_has_the_place_its_range_the_move_and_the_entrants_link() {
    let workspace = league_of(&[("a.py", &plain("Alpha"))]);
    let details = "[entrants.a]\nauthor = '[Ann]'\nurl = 'https://example.org/a_(b?c&copy;'";
    workspace.write("lg/league.toml", format!("{RULES}{details}"));
    workspace.ok("league lg");
    std::fs::remove_file(workspace.path("lg/entries/a.py")).unwrap();
    workspace.ok("league lg");
    workspace.write("lg/entries/a.py", plain("Alpha"));
    let round = workspace.json("league lg --label *Final*");

    let post = workspace.read("lg/post.md");
    assert!(post.starts_with("**Water Balloon Wars: round 3 (\\*Final\\*), "), "{post}");
    let alpha = standing(&round, "Alpha");
    let mut range = vec![alpha["rank"][0].to_string(), alpha["rank"][1].to_string()];
    range.dedup();
    let link = "[Alpha](<https://example.org/a_(b?c&amp;copy;>) by \\[Ann\\]";
    let row = format!("\n| {} | {} | back | {link} | 1 |", alpha["place"], range.join("-"));
    assert!(post.contains(&row), "{post}");
}
