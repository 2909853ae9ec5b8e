//! Small leagues, and the bots for them.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::harness::Workspace;

pub const STARTER: &str = include_str!("../../../kits/rust/starter.rs");
pub const KIT: &str = include_str!("../../../kits/python/starter.py");
/// Rules for quick rounds on a busy machine.
pub const RULES: &str = "sandbox = false\nhouse = [\"Weakling\", \"Repeller\"]\ngames = 6\nsteps = 12\n\
    turn_timeout = 30\ngame_budget = 60\n";

pub fn plain(name: &str) -> String {
    include_str!("../../bots/plain.py").replace("Starter", name)
}

/// A bot that does this at each turn before it acts.
pub fn doing(name: &str, deed: &str) -> String {
    plain(name).replace("    me, balloon =", &format!("    {deed}\n    me, balloon ="))
}

/// A workspace with the league `lg`, which has these files in `entries/`.
pub fn league_of(entries: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    workspace.write("lg/league.toml", RULES);
    std::fs::create_dir(workspace.path("lg/entries")).unwrap();
    for (file, source) in entries {
        workspace.write(&format!("lg/entries/{file}"), source);
    }
    workspace
}

#[track_caller]
pub fn by_path<'a>(round: &'a Value, list: &str, file: &str) -> &'a Value {
    let found =
        round[list].as_array().unwrap().iter().find(|it| it["path"] == format!("entries/{file}"));
    found.unwrap_or_else(|| panic!("no {file} in {round}"))
}

/// Each entry that played, as its key, name and version.
pub fn playing(round: &Value) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let row = |it: &Value| format!("{} {} {}", text(&it["key"]), text(&it["name"]), it["version"]);
    round["entries"].as_array().unwrap().iter().map(row).collect()
}

/// The files under a folder that hold some text.
pub fn files_with(workspace: &Workspace, folder: &str, text: &str) -> Vec<String> {
    let mut files = workspace.files(folder);
    files.retain(|_, bytes| String::from_utf8_lossy(bytes).contains(text));
    files.into_keys().collect()
}

/// The rows of a round's `entrants.csv`, by key and then by column.
pub fn grade_book(
    workspace: &Workspace,
    round: &str,
) -> BTreeMap<String, BTreeMap<String, String>> {
    let mut file = csv::Reader::from_path(workspace.path(round).join("entrants.csv")).unwrap();
    let rows = file.deserialize::<BTreeMap<String, String>>().map(Result::unwrap);
    rows.map(|row| (row["key"].clone(), row)).collect()
}
