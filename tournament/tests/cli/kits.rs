//! Bots that are written with the Python, NumPy, JavaScript and Java kits.

mod helpers;
mod java;
mod mistakes;

use serde_json::{Value, json};

use crate::harness::{Workspace, standing};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kit {
    Python,
    NumPy,
    JavaScript,
    Java,
}

impl Kit {
    const ALL: [Self; 4] = [Self::Python, Self::NumPy, Self::JavaScript, Self::Java];

    fn file(self) -> &'static str {
        ["starter.py", "starter.py", "starter.js", "Starter.java"][self as usize]
    }

    fn starter(self) -> &'static str {
        [
            include_str!("../../kits/python/starter.py"),
            include_str!("../../kits/python/starter_numpy.py"),
            include_str!("../../kits/javascript/starter.js"),
            include_str!("../../kits/java/Starter.java"),
        ][self as usize]
    }

    /// A workspace with the starter, which has more members, and a line at the top of each turn.
    fn workspace(self, members: &str, line: &str) -> Workspace {
        let (member_place, turn_place, indent) = match self {
            Self::Python | Self::NumPy => ("# Speed, strength", "x, y = view.to_balloon", "    "),
            Self::JavaScript => ("// Each above 0", "const way =", ""),
            Self::Java => ("public Starter()", "double dx =", ""),
        };
        let source = inserted(self.starter(), member_place, &format!("{members}\n{indent}"));
        let workspace = Workspace::with_trouble("");
        workspace.write(
            self.file(),
            inserted(&source, turn_place, &format!("{line}\n{indent}{indent}")),
        );
        workspace
    }
}

#[track_caller]
fn inserted(source: &str, before: &str, text: &str) -> String {
    assert!(source.contains(before), "no {before:?} in {source}");
    source.replacen(before, &format!("{text}{before}"), 1)
}

/// Every bot's mean, in the order of the leaderboard.
fn means(results: &Value) -> Vec<&Value> {
    results["standings"].as_array().unwrap().iter().map(|bot| &bot["mean"]).collect()
}

#[test]
#[ignore = "needs Python, NumPy, Node and Java"]
fn each_starter_gives_the_bytes_that_rust_does_though_it_prints() {
    let prints = [
        "if view.step == 5: print('{}'); __import__('os').system('echo child')",
        "if view.step[0] == 5: print('{}'); __import__('os').write(1, b'native')",
        "if (view.step === 5) { console.log('{}'); process.stdout.write('x'.repeat(99999)); }",
        "if (balloon.getHeight() == 30) { System.out.println(\"{}\"); }",
    ];
    for (kit, print) in Kit::ALL.into_iter().zip(prints) {
        let workspace = kit.workspace("", print);
        workspace.write(kit.file(), workspace.read(kit.file()).replace("Starter", "Twin"));
        let file = kit.file().replace("Starter", "Twin");
        std::fs::rename(workspace.path(kit.file()), workspace.path(&file)).unwrap();
        let run = "contest --seed 3 --games 6 --steps 300 --logs all";
        workspace.ok(&format!("run Twin {run} --out rust"));
        workspace.ok(&format!("run {file} {run} --threads 1"));
        for log in (0..6).map(|game| format!("games/{game:06}.out")) {
            assert!(
                workspace.read(&format!("rust/{log}")) == workspace.read(&format!("out/{log}")),
                "{kit:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs Node"]
fn javascript_works_as_a_module_of_either_type() {
    for package in [None, Some("commonjs"), Some("module")] {
        let workspace = Workspace::new().setting("NODE_OPTIONS", "--no-warnings");
        if let Some(kind) = package {
            workspace.write("package.json", json!({"type": kind}).to_string());
        }
        let starter = Kit::JavaScript.starter();
        workspace.write("e/a.js", starter);
        workspace.write("e/b.cjs", format!("const wbw = require('wbw');\n{starter}"));
        let check = "if (!process.env.NODE_OPTIONS.includes('--no-warnings')) process.exit(3);";
        workspace
            .write("e/c.mjs", format!("import process from 'node:process';\n{check}\n{starter}"));
        let results = workspace.json("run e --no-sandbox --games 3 --steps 50");
        let standings = results["standings"].as_array().unwrap();
        assert_eq!(standings.iter().filter(|bot| bot["faults"] == 0).count(), 3, "{package:?}");
    }
}

#[test]
#[ignore = "needs Python, NumPy, Node and Java"]
fn overrides_and_tuning_reach_every_kit_alike() {
    let answers = Kit::ALL.map(|kit| {
        let workspace = kit.workspace("", "");
        let file = kit.file();
        let run = |overrides| {
            workspace.json(&format!("run {file}{overrides} contest --seed 1 --games 8 --steps 99"))
        };
        let usual = run(":gap=1");
        let changed = run(":gap=1,slope=0.5,speed=4,strength=1");
        assert_ne!(means(&usual), means(&changed));
        assert_eq!(standing(&changed, "Starter")["discarded"]["too_strong"], 0);
        workspace.refuses(&format!("run {file}:gap=9"), &["gap must be from 0 to 8"]);
        let tuned = workspace.ok(&format!("tune {file} --seed 1 --games 300 --steps 30")).out;
        (changed["standings"].clone(), tuned.replace(file, "FILE"))
    });
    assert!(answers[0].1.contains("gap="), "{}", answers[0].1);
    answers.iter().for_each(|answer| assert_eq!(*answer, answers[0]));
}

#[test]
#[ignore = "needs Python, NumPy, Node and Java"]
fn an_exception_faults_only_its_own_games_on_any_number_of_threads() {
    let throwers = [
        ("", "if view.step == 17 and view.seed % 4 == 0: raise ValueError(object())"),
        ("", "if ((view.step == 17) & (view.seed % 4 == 0)).any(): raise ValueError(object())"),
        ("", "if (view.step === 17 && view.seed % 4 === 0) throw new TypeError('oh');"),
        (
            "int step;",
            "if (step++ == 17 && wbw.kit.Kit.seed() % 4 == 0) throw new Error(\"\" + new Object());",
        ),
    ];
    let messages = [
        "ValueError: <object object>",
        "ValueError: <object object>",
        "TypeError: oh",
        "java.lang.Error: java.lang.Object",
    ];
    let run = "Weakling Shepherd --seed 1 --games 24 --steps 100";
    let idler =
        Kit::Python.workspace("", "if view.step >= 17 and view.seed % 4 == 0: return wbw.WAIT");
    let idler = idler.json(&format!("run starter.py {run}"));
    let faults = Kit::ALL.map(|kit| {
        let (members, line) = throwers[kit as usize];
        let workspace = kit.workspace(members, line);
        let file = kit.file();
        workspace.ok(&format!("run {file} {run} --threads 1")).says(&["step 17", file]);
        workspace.ok(&format!("run {file} {run} --threads 3 --out three"));
        let text = workspace.read("out/results.json");
        assert_eq!(text, workspace.read("three/results.json"));
        assert!(text.contains(&format!("\"{}\"", messages[kit as usize])), "{text}");
        let results: Value = text.parse().unwrap();
        assert_eq!(means(&results), means(&idler), "{kit:?}");
        standing(&results, "Starter")["faults"].as_u64().unwrap()
    });
    assert!((1..12).contains(&faults[0]) && faults == [faults[0]; 4], "{faults:?}");
}

#[test]
#[ignore = "needs Python, NumPy, Node and Java"]
fn one_message_from_two_lines_is_two_faults() {
    // Each throws inside a library, whose lines are not the author's.
    let python = |test| format!("if {test}: __import__('json').loads('')");
    let javascript = |test| format!("if ({test}) view.moveTowards(1);");
    let java = |test| format!("if ({test}) Integer.parseInt(\"\");");
    let bots = [
        [python("view.seed % 2"), python("True")],
        [python("view.seed[0] % 2"), python("True")],
        [javascript("view.seed % 2"), javascript("true")],
        [java("wbw.kit.Kit.seed() % 2 == 1"), java("true")],
    ];
    for (kit, lines) in Kit::ALL.into_iter().zip(bots) {
        let workspace = kit.workspace("", &lines.join("\n        "));
        let ran = workspace.ok(&format!("run {} --seed 1 --games 8 --steps 2", kit.file()));
        let source = workspace.read(kit.file());
        for line in lines {
            let number = 1 + source.lines().position(|it| it.contains(&line)).unwrap();
            let place = format!(", at {}:{number}", kit.file());
            assert!(ran.err.contains(&place), "no {place:?} in {}", ran.err);
        }
    }
}

#[test]
#[ignore = "needs Python, NumPy and Node"]
fn chance_differs_by_game_and_not_by_batch() {
    let bots = [
        (Kit::Python, "games_at_once = 1", "self.gap = 8 * view.rng.random()"),
        (Kit::NumPy, "games_at_once = 1", "self.gap = 8 * view.random()"),
        (Kit::JavaScript, "static gamesAtOnce = 1;", "this.gap = 8 * view.rng.unit();"),
    ];
    for (kit, alone, line) in bots {
        let run = |members, salt| {
            let rest = "Weakling --seed 1 --games 9 --steps 200 --threads 1";
            kit.workspace(members, line).json(&format!("run {}:salt={salt} {rest}", kit.file()))
        };
        let together = run("", 0);
        assert_eq!(together["standings"], run(alone, 0)["standings"]);
        assert_ne!(together["standings"], run("", 1)["standings"]);
    }
}

#[test]
#[ignore = "needs Python, NumPy and Node"]
fn a_languages_own_random_numbers_follow_the_games_seed() {
    let python = "def __init__(self): self.slope = draw() + AT_LOAD";
    let in_python = |before_kit, after_kit| {
        let after_kit = format!("{after_kit}\nAT_LOAD = draw()");
        (Kit::Python, before_kit, after_kit, python, "self.gap = 8 * draw()")
    };
    let bots = [
        in_python("", "import random; draw = random.random"),
        in_python("from random import random as draw", ""),
        in_python("from random import choice, gauss", "draw = lambda: choice([0, gauss(0, 1)])"),
        in_python("", "import numpy as np; draw = lambda: np.random.rand()"),
        in_python("from numpy.random import sample as draw", ""),
        (
            Kit::JavaScript,
            "const draw = Math.random;",
            "const AT_LOAD = draw();".into(),
            "constructor() { super(); this.slope = draw() + AT_LOAD; }",
            "this.gap = 8 * draw();",
        ),
    ];
    for (kit, before_kit, after_kit, members, line) in bots {
        let workspace = kit.workspace(members, line);
        let source = workspace.read(kit.file());
        let source = inserted(&source, "class Starter", &format!("{after_kit}\n"));
        workspace.write(kit.file(), format!("{before_kit}\n{source}"));
        let run = |salt, threads| {
            let rest = format!("Weakling --seed 1 --games 12 --steps 200 --threads {threads}");
            workspace.json(&format!("run {}:salt={salt} {rest}", kit.file()))["standings"].take()
        };
        let first = run(0, 1);
        assert!(first.as_array().unwrap().iter().all(|bot| bot["faults"] == 0), "{first}");
        assert_eq!(first, run(0, 2), "{before_kit} {after_kit}");
        assert_ne!(first, run(1, 1), "{before_kit} {after_kit}");
    }
}

#[test]
#[ignore = "needs Python, NumPy, Node and Java"]
fn marks_reach_the_log_and_never_fault_a_game() {
    let python = "view.note('gap', self.gap + 0.5, 'é\"'); view.draw_point(view.me.position); \
        view.draw_line((1, 2), (3, 4)); view.draw_circle((5, 6), 7); \
        view.draw_point((float('nan'), 0)); view.draw_point(None); \
        view.note('x' * 99999); [view.note() for _ in range(99)]";
    let javascript = "view.note('gap', this.gap + 0.5, 'é\"'); view.drawPoint(view.me.position); \
        view.drawLine({x: 1, y: 2}, {x: 3, y: 4}); view.drawCircle({x: 5, y: 6}, 7); \
        view.drawPoint({x: NaN, y: 0}); view.drawPoint(null); \
        view.note('x'.repeat(99999)); for (let n = 0; n < 99; n++) view.note();";
    let java = "Kit.note(\"gap\", gap + 0.5, \"é\\\"\"); Kit.drawPoint(map.get(this)); \
        Kit.drawLine(at(1, 2), at(3, 4)); Kit.drawCircle(at(5, 6), 7); \
        Kit.drawPoint(at(Double.NaN, 0)); Kit.drawPoint(null); \
        Kit.note(new String(new char[99999])); for (int n = 0; n < 99; n++) Kit.note();";
    let at = "Point2D at(double x, double y) { return new Point2D.Double(x, y); }";
    let java = java.replace("Kit.", "wbw.kit.Kit.");
    let drawers = [("", python), ("", python), ("", javascript), (at, &java)];
    for (kit, (members, line)) in Kit::ALL.into_iter().zip(drawers) {
        let workspace = kit.workspace(members, line);
        let results = workspace.json(&format!("run {} --games 3 --steps 2", kit.file()));
        assert_eq!(standing(&results, "Starter")["faults"], 0, "{kit:?}: {results}");
        let log: Value = workspace.read("out/log.json").parse().unwrap();
        let marks = log["frames"][1]["marks"].as_array().unwrap();
        let expected = [
            json!({"player": 0, "note": "gap 3.5 é\""}),
            json!({"player": 0, "point": [10.0, 0.0]}),
            json!({"player": 0, "line": [1.0, 2.0, 3.0, 4.0]}),
            json!({"player": 0, "circle": [5.0, 6.0, 7.0]}),
            json!({"player": 0, "note": "(a drawing with a NaN or an infinity is left out)"}),
        ];
        assert_eq!(marks[..5], expected, "{kit:?}");
        let note = |mark: &Value| mark["note"].as_str().unwrap().to_owned();
        assert!(note(&marks[5]).starts_with("(a point is left out"));
        assert!(note(marks.last().unwrap()).starts_with("(the rest is left out"));
    }
}

#[test]
#[ignore = "needs Python"]
fn a_python_view_still_shows_its_last_turn_in_game_over() {
    let workspace = Workspace::new();
    workspace.write(
        "keeper.py",
        "import wbw
class Keeper(wbw.Player):
    stats = wbw.Stats(3, 2, 5)
    def act(self, view):
        self.view = view
        self.seen = repr(view), view.to_balloon()
        return view.chase(1)
    def game_over(self, score):
        assert (repr(self.view), self.view.to_balloon()) == self.seen
        print('the same', file=open('checks', 'a'), flush=True)
wbw.serve(Keeper)",
    );
    workspace.ok("run keeper.py contest --seed 1 --games 20 --steps 30 --threads 1");
    assert!(workspace.read("checks").lines().count() >= 20);
}

#[test]
#[ignore = "needs Node"]
fn a_javascript_view_still_shows_its_last_turn_in_game_over() {
    let members = "shown() { return JSON.stringify([this.view.balloon, this.view.me.position]); }
        gameOver() { if (this.shown() !== this.seen) throw new Error(); }";
    let workspace =
        Kit::JavaScript.workspace(members, "this.view = view; this.seen = this.shown();");
    let results = workspace.json("run starter.js contest --games 20 --steps 30 --threads 1");
    assert_eq!(standing(&results, "Starter")["faults"], 0);
}

#[test]
#[ignore = "needs Python, NumPy, Node and Java"]
fn each_bot_learns_its_final_score() {
    let learners = [
        "def game_over(self, score): print(score, file=open('scores', 'a'), flush=True)",
        "def game_over(self, slot, score): print(score, file=open('scores', 'a'), flush=True)",
        "gameOver(score) { require('node:fs').appendFileSync('scores', `${score}\\n`); }",
        "{ wbw.kit.Kit.atGameOver(score -> {
            try (java.io.Writer file = new java.io.FileWriter(\"scores\", true)) {
                file.write(score + \"\\n\");
            } catch (java.io.IOException error) { throw new Error(error); }
        }); }",
    ];
    for (kit, members) in Kit::ALL.into_iter().zip(learners) {
        let workspace = kit.workspace(members, "");
        workspace
            .ok(&format!("run {} contest --seed 1 --games 5 --logs all --threads 1", kit.file()));
        let heard: Vec<Value> =
            workspace.read("scores").lines().map(|it| it.parse().unwrap()).collect();
        for game in 0..5 {
            let log: Value = workspace.read(&format!("out/games/{game:06}.json")).parse().unwrap();
            let players = log["players"].as_array().unwrap();
            let turn = players.iter().position(|player| player["name"] == "Starter").unwrap();
            assert!(heard.contains(&log["frames"][1000]["scores"][turn]), "{kit:?}: {heard:?}");
        }
    }
}
