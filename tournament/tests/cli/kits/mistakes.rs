//! What a newcomer to a kit gets wrong, and is told.

use std::process::{Command, Stdio};

use super::Kit;
use crate::harness::{Ran, Workspace, package_file, standing};

#[test]
#[ignore = "needs Python, NumPy and Node"]
fn a_wrong_action_is_answered_with_the_right_ones() {
    for (kit, line, parts) in [
        (Kit::Python, "return", ["act returned None", "wbw.move(x, y)"]),
        (Kit::Python, "return {'move': [1, 0]}", ["returned {'move': [1, 0]}", "wbw.WAIT"]),
        (Kit::Python, "return wbw.move('1', 0)", ["act returned", "wbw.hit(x, y, z)"]),
        (Kit::NumPy, "return np.zeros((len(view), 4))", ["type ndarray", "from wbw.arrays"]),
        (Kit::NumPy, "return arrays.move(view.rows, 0)", ["act returned", "shape (len(view),)"]),
        (Kit::JavaScript, "return;", ["act returned undefined", "wbw.move(x, y)"]),
        (Kit::JavaScript, "return Promise.reject(1);", ["must not be async", "wbw.WAIT"]),
        (Kit::JavaScript, "return view.moveTowards([1, 2]);", ["expected a point", "{x, y}"]),
    ] {
        kit.workspace("", line).ok(&format!("run {} --games 4 --steps 2", kit.file())).says(&parts);
    }
}

#[test]
#[ignore = "needs Python and Node"]
fn a_bot_that_cannot_start_is_told_why() {
    for (kit, right, wrong, advice) in [
        (Kit::Python, "wbw.serve(Starter)", "pass", "end the file with wbw.serve(Starter)"),
        (Kit::Python, "serve(Starter)", "serve(Starter())", "with no ()"),
        (Kit::Python, "stats = ", "stat = ", "Starter needs stats"),
        (Kit::Python, "def act", "def move", "needs a method `def act"),
        (Kit::Python, "(3, 0, 8)", "(9, 0, 8)", "hold its default"),
        (Kit::Python, "class Starter", "X = wbw.parameter(1, 0, 2)\nclass Starter", "class body"),
        (Kit::JavaScript, "wbw.serve(Starter);", "", "end the file with wbw.serve"),
        (Kit::JavaScript, "serve(Starter)", "serve(Starter.act)", "extends wbw.Player"),
        (Kit::JavaScript, "static stats", "stats", "Starter needs stats"),
        (Kit::JavaScript, "  act(view)", "  move(view)", "needs a method `act"),
        (Kit::JavaScript, "  gap = ", "  static gap = ", "not static"),
    ] {
        let workspace = Workspace::new();
        workspace.write(kit.file(), kit.starter().replace(right, wrong));
        workspace.refuses(&format!("run {}", kit.file()), &["cannot start", advice]);
    }
}

#[test]
#[ignore = "needs Python"]
fn a_prompt_above_the_import_is_refused_with_its_line() {
    let workspace = Workspace::new();
    workspace.write("asker.py", format!("name = input('Name? ')\n{}", Kit::Python.starter()));
    let parts = ["nobody can type to a bot", "name = input('Name? ')"];
    workspace.refuses("run asker.py --start-timeout 5", &parts);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Python, Node and Java"]
fn the_protocol_is_out_of_reach_before_the_kit_is_first_used() {
    let python = "import sys; print('Name?', flush=True); assert sys.stdin.read() == ''";
    let javascript = "console.log('Name?'); if (require('fs').readFileSync(0).length) throw 1;";
    let java = "static { System.out.println(\"Name?\");
        if (new java.util.Scanner(System.in).hasNext()) throw new Error(); }";
    for (kit, first_line, members) in
        [(Kit::Python, python, ""), (Kit::JavaScript, javascript, ""), (Kit::Java, "", java)]
    {
        let workspace = kit.workspace(members, "");
        workspace.write(kit.file(), format!("{first_line}\n{}", workspace.read(kit.file())));
        let run = format!("run {} --games 2 --steps 2 --start-timeout 5", kit.file());
        assert_eq!(standing(&workspace.json(&run), "Starter")["faults"], 0, "{kit:?}");
    }
}

#[test]
#[ignore = "needs Python and Node"]
fn a_bot_that_is_run_by_hand_says_how_to_play_it() {
    let by_hand =
        |program: &str, arguments: &[&str], workspace: &Workspace, path: &std::path::Path| {
            let mut command = Command::new(program);
            command.args(arguments).current_dir(workspace.path("")).stdin(Stdio::null());
            command.env("PYTHONPATH", path).env("PYTHONDONTWRITEBYTECODE", "1");
            Ran::from(command.output().unwrap())
        };
    let python = Kit::Python.workspace("", "");
    let javascript = Kit::JavaScript.workspace("", "");
    let installed = package_file("kits/python");
    let nothing = python.path("");
    by_hand("python3", &["-S", "starter.py"], &python, &nothing).exits(1).says(&["wbw run FILE"]);
    by_hand("node", &["starter.js"], &javascript, &nothing).exits(1).says(&["wbw run FILE"]);
    by_hand("python3", &["starter.py"], &python, &installed).exits(1).says(&["wbw run starter.py"]);
    // A program that only imports the kit keeps its output.
    assert_eq!(by_hand("python3", &["-c", "import wbw; print(1)"], &python, &installed).out, "1\n");
}

#[test]
#[ignore = "needs Python, Node and Java"]
fn a_limit_that_only_many_games_together_reach_is_no_fault() {
    let bots = [
        (
            Kit::Python,
            "open = set()\n    def game_over(self, score): self.open.clear()",
            "self.open.add(view.seed)\n        if len(self.open) > 1: raise MemoryError",
        ),
        (
            Kit::JavaScript,
            "static open = new Set(); gameOver() { Starter.open.clear(); }",
            "if (Starter.open.add(view.seed).size > 1) new ArrayBuffer(2 ** 52);",
        ),
        (
            Kit::Java,
            "{ wbw.kit.Kit.atGameOver(score -> System.clearProperty(\"open\")); }",
            "String seed = \"\" + wbw.kit.Kit.seed(), open = System.setProperty(\"open\", seed);
            if (open != null && !open.equals(seed)) throw new OutOfMemoryError();",
        ),
    ];
    for (kit, members, line) in bots {
        let run = format!("run {} --games 8 --steps 5 --threads 1", kit.file());
        assert_eq!(
            standing(&kit.workspace(members, line).json(&run), "Starter")["faults"],
            0,
            "{kit:?}"
        );
    }
}

#[test]
#[ignore = "needs Python, NumPy, Node and Java"]
fn a_limit_that_only_earlier_games_made_a_process_reach_is_no_fault() {
    let members = "games_at_once = 1\n    turns = []";
    let python = "self.turns.append(0)\n        if len(self.turns) > 5: raise MemoryError";
    for (kit, members, line) in [
        (Kit::Python, members, python),
        (Kit::NumPy, members, python),
        (
            Kit::JavaScript,
            "static gamesAtOnce = 1; static turns = 0;",
            "if (++Starter.turns > 5) new ArrayBuffer(2 ** 52);",
        ),
        (
            Kit::Java,
            "",
            "System.setProperty(\"turns\", \"\" + (Integer.getInteger(\"turns\", 0) + 1));
            if (Integer.getInteger(\"turns\") > 5) throw new OutOfMemoryError();",
        ),
    ] {
        let run = format!("run {} --games 3 --steps 5 --threads 1", kit.file());
        let results = kit.workspace(members, line).json(&run);
        assert_eq!(standing(&results, "Starter")["faults"], 0, "{kit:?}");
    }
}
