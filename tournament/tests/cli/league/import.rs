//! `--import`, where an export is not the usual one.

use serde_json::json;

use super::support::{RULES, league_of, plain, playing};
use crate::discovery::zipped;
use crate::harness::Workspace;

#[test]
fn two_students_with_one_name_are_never_joined() {
    let workspace = Workspace::new();
    workspace.write("1/Ann Lee_1_assignsubmission_file/a.py", "first");
    workspace.write("1/Ann Lee_2_assignsubmission_file/a.py", "second");
    workspace.ok("league lg --import 1").says(&["more than one student is called Ann Lee"]);
    workspace.write("2/Ann Lee_2_assignsubmission_file/a.py", "edited");
    let imported = workspace.json("league lg --import 2");
    assert_eq!(
        [&imported["changed"], &imported["missing"]],
        [&json!(["Ann Lee (2)"]), &json!(["Ann Lee (1)"])]
    );
    assert_eq!(workspace.read("lg/entries/Ann Lee (1)/a.py"), "first");
}

#[test]
fn files_keep_their_students_names_and_strays_are_named() {
    let workspace = Workspace::new();
    for name in [
        "lee_LATE_1_5_bot-1.py",
        "lee_LATE_1_6_level-1.txt",
        "lee_LATE_1_7_level-2.txt",
        "notes.txt",
    ] {
        workspace.write(&format!("download/submissions/{name}"), name);
    }
    workspace.write("lg/entries/lee_1.zip", "by hand");
    let ran = workspace.ok("league lg --import download").says(&["notes.txt is not imported"]);
    assert!(ran.out.contains("Late (1): lee_1"), "{}", ran.out);
    let names = Vec::from_iter(workspace.files("lg/entries").into_keys());
    assert_eq!(names, ["lee_1/bot.py", "lee_1/level-1.txt", "lee_1/level-2.txt"]);
    assert_eq!(workspace.read("lg/replaced/lee_1.zip"), "by hand");

    let before = workspace.files("lg");
    workspace.write("other.zip", zipped(&[("bot.py", "")]));
    workspace.refuses("league lg --import other.zip", &["Canvas or Moodle"]);
    workspace.refuses("league lg --import download/submissions/notes.txt", &["cannot be unpacked"]);
    assert!(workspace.files("lg") == before);
}

#[test]
fn an_export_among_the_entries_is_pointed_to_the_flag() {
    let file = "lee_101_5001_report.pdf";
    for (name, bytes) in [(file, Vec::new()), ("submissions.zip", zipped(&[(file, "")]))] {
        let workspace = league_of(&[]);
        workspace.write(&format!("lg/entries/{name}"), bytes);
        workspace.ok("league lg").says(&["league lg --import EXPORT"]);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_class_can_be_listed_by_key() {
    let workspace = league_of(&[("Ann Lee/bot.py", &plain("MyBot")), ("bo.py", &plain("MyBot"))]);
    workspace.write("lg/league.toml", format!("{RULES}names = 'key'"));
    for _ in 0..2 {
        let ran = workspace.ok("league lg --format json");
        assert_eq!(playing(&ran.out.parse().unwrap()), ["Ann Lee Ann_Lee 1", "bo bo 1"]);
        assert!(!ran.err.contains("plays as"), "{}", ran.err);
    }
}
