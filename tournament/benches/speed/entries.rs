//! Folders of entries for the benchmark.

use std::fs;

use crate::workspace::Workspace;

/// The built-in bots that the `.rs` entries are copies of, each with its file.
const EIGHT: [(&str, &str); 8] = [
    ("AngryPenguin", "angry_penguin.rs"),
    ("BackAndForth", "back_and_forth.rs"),
    ("Hydrophobe", "hydrophobe.rs"),
    ("KeepAway", "keep_away.rs"),
    ("LuckyLoser", "lucky_loser.rs"),
    ("Repeller", "repeller.rs"),
    ("Weakling", "weakling.rs"),
    ("Shepherd", "shepherd.rs"),
];

pub fn source_of(file: &str) -> &'static str {
    wbw_players::SOURCES.get_file(file).unwrap().contents_utf8().unwrap()
}

/// Writes copies of the seven contestants and Shepherd, in turn, each under a name of its own.
pub fn write_rust(workspace: &Workspace, folder: &str, count: usize) {
    for (number, (name, file)) in EIGHT.iter().cycle().take(count).enumerate() {
        let source = source_of(file).replace(&format!("\"{name}\""), &format!("\"Bot{number}\""));
        workspace.write(&format!("{folder}/bot{number:03}.rs"), &source);
    }
}

/// Writes copies of the workspace's own Python starter.
pub fn write_python(workspace: &Workspace, folder: &str, count: usize) {
    workspace.time("new Mine --lang python --force");
    let starter = fs::read_to_string(workspace.path("mine.py")).unwrap();
    for number in 0..count {
        let source = starter.replace("Mine", &format!("Bot{number}"));
        workspace.write(&format!("{folder}/bot{number:03}.py"), &source);
    }
}

/// The entries as a command names them one by one, which no release puts in the sandbox.
pub fn one_by_one(folder: &str, ending: &str, count: usize) -> String {
    let files = (0..count).map(|number| format!("{folder}/bot{number:03}.{ending}"));
    files.collect::<Vec<_>>().join(" ")
}
