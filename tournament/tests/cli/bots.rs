//! Small programs, written for one test.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::harness::{Workspace, standing};

/// A shell script called Shelly, which runs `start` before hello and `turn` before each reply.
pub fn shell(start: &str, turn: &str) -> String {
    format!(
        r#"#!/bin/sh
set -e
{start}
while read -r line; do
    case $line in
    *'"hello"'*) echo '{{"name":"Shelly","speed":3,"strength":3,"luck":4}}' ;;
    *'"turn"'*) {turn}
        echo '{{"move":[1,0]}}' ;;
    esac
done
"#
    )
}

/// A bot for the Python kit, which runs `start` as it is loaded and `turn` before each action.
pub fn kit_bot(name: &str, start: &str, turn: &str) -> String {
    format!(
        "import os, threading, time, wbw
{start}
class {name}(wbw.Player):
    stats = wbw.Stats(3, 2, 5)
    def act(self, view):
        {turn}
        return view.hit_away_from(view.me.position, 0) if view.can_hit() else view.chase(2)
wbw.serve({name})
"
    )
}

/// A Python bot called Starter, which runs `start` before hello.
pub fn python(start: &str) -> String {
    let main = "if __name__ ==";
    include_str!("../bots/plain.py").replace(main, &format!("import os\n{start}\n{main}"))
}

impl Workspace {
    pub fn write_program(&self, name: &str, text: impl AsRef<[u8]>) {
        self.write(name, text);
        fs::set_permissions(self.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }

    pub fn link(&self, name: &str, target: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        symlink(target, self.path(name)).unwrap();
    }

    /// Checks that one bot plays a short run without a fault, and returns its record.
    #[track_caller]
    pub fn plays(&self, bot_and_flags: &str) -> serde_json::Value {
        let results = self
            .json(&format!("run {bot_and_flags} --games 2 --steps 3 --force --turn-timeout 60"));
        let [bot] = &results["bots"].as_array().unwrap()[..] else { panic!("{results}") };
        assert_eq!(standing(&results, bot["name"].as_str().unwrap())["faults"], 0, "{results}");
        bot.clone()
    }
}
