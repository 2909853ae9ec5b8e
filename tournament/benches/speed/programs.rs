//! Outside bots. This part needs Python and a JDK.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::json;
use tempfile::TempDir;

use crate::command::{run_in, wbw};
use crate::{median, report, seconds};

const TURNS: u32 = 30_000;

pub fn measure() {
    if ["python3", "javac"].iter().any(|program| which::which(program).is_err()) {
        return println!("Outside bots: skipped, for lack of python3 or javac");
    }
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    for language in ["python", "java"] {
        assert!(wbw(folder, &format!("new Mine --lang {language}")).status().unwrap().success());
    }
    let run = |line: &str| {
        let ran = run_in(folder, line, false);
        assert!(ran.results["standings"].as_array().unwrap().iter().all(|bot| bot["faults"] == 0));
        ran.seconds
    };
    let ratio = median((0..7).map(|_| {
        // The difference leaves out start-up, as the bare figure does.
        let [short, long] =
            [1, 1 + TURNS / 1000].map(|n| run(&format!("mine.py contest --games {n} --threads 1")));
        (long - short) / bare_round_trips(folder)
    }));
    report("A Python bot's turn, against a bare round trip to it", ratio, "at most 2");
    report(
        "1,000 games of a Java bot and the seven, in seconds",
        run("Mine.java contest"),
        "under 60",
    );
}

/// The same program answers one ready-made turn of eight players, over blocking pipes.
fn bare_round_trips(folder: &Path) -> f64 {
    let mut python = Command::new("python3");
    let python =
        python.arg("mine.py").current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut bot = python.spawn().unwrap();
    let (mut input, mut output) =
        (bot.stdin.take().unwrap(), BufReader::new(bot.stdout.take().unwrap()));
    let (x, y) = (100.0 / 7.0, -10.0 / 3.0);
    let balloon = json!({"x": y, "y": x, "height": x, "vx": y, "vy": y, "vz": y});
    let players = vec![json!({"x": x, "y": y}); 8];
    let turn = format!(
        "{}\n",
        json!({"type": "turn", "step": 500, "balloon": balloon, "players": players})
    );
    writeln!(input, "{}", json!({"type": "game", "you": 0})).unwrap();
    let mut reply = String::new();
    let mut round_trip = || {
        reply.clear();
        input.write_all(turn.as_bytes()).unwrap();
        assert!(output.read_line(&mut reply).unwrap() > 0);
    };
    round_trip();
    let taken = seconds(|| (0..TURNS).for_each(|_| round_trip()));
    drop(input);
    bot.wait().unwrap();
    taken
}
