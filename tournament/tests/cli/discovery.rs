//! Entries as they arrive: folders, archives and posted answers.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::bots::{python, shell};
use crate::harness::Workspace;

const PYTHON: &str = include_str!("../../kits/python/starter.py");

fn archive(build: impl FnOnce(&mut ZipWriter<Cursor<Vec<u8>>>)) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    build(&mut writer);
    writer.finish().unwrap().into_inner()
}

/// Each file is executable.
pub fn zipped(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    archive(|writer| {
        for (name, text) in files {
            writer
                .start_file(name.as_ref(), SimpleFileOptions::default().unix_permissions(0o755))
                .unwrap();
            writer.write_all(text.as_ref()).unwrap();
        }
    })
}

fn indented(code: &str) -> String {
    code.lines().map(|line| format!("    {line}\n")).collect()
}

#[test]
fn a_folder_with_one_bot_is_an_entry_with_all_its_files() {
    let bot = shell("test -f data/weights", "");
    for folder in ["e/team", "e/team/Desktop/team 2"] {
        let workspace = Workspace::new();
        workspace.write_program(&format!("{folder}/any name"), &bot);
        workspace.write(&format!("{folder}/data/weights"), "1");
        workspace.write("e/__MACOSX/team/._any name", "x");
        let ran = workspace.ok("run e --no-sandbox --games 1 --steps 1");
        assert!(!ran.err.contains("warning"), "{}", ran.err);
        let before = workspace.plays("e --no-sandbox")["program"].take();
        assert_eq!(before["path"], "e");
        workspace.write(&format!("{folder}/data/weights"), "2");
        assert_ne!(workspace.plays("e --no-sandbox")["program"]["sha256"], before["sha256"]);
    }
}

#[test]
fn a_bot_with_no_data_beside_it_runs_in_the_nearest_folder_that_has_some() {
    let workspace = Workspace::new();
    workspace.write_program("e/team/src/bot", shell("test -f 'data/weights'", ""));
    workspace.write("e/team/data/weights", "1");
    workspace.write("e/notes.csv", "");
    assert_eq!(workspace.plays("e --no-sandbox")["program"]["path"], "e");
    workspace.ok("run --resume --games 3");
}

#[test]
fn an_unclear_folder_names_its_candidates() {
    let workspace = Workspace::new();
    workspace.write_program("e/other", shell("", ""));
    workspace.write("e/team/first.py", PYTHON);
    workspace.write("e/team/old/second.py", PYTHON);
    workspace.write("e/team/helper.py", "# wbw.serve(Old)\ndef serve(ball): observe(ball)");
    let ran = workspace.ok("run e --no-sandbox --games 1 --steps 1");
    ran.says(&["e/team is left out", "more than one bot (first.py, old/second.py)"]);
}

#[test]
fn a_manifest_is_found_as_windows_names_it() {
    for name in ["Bot.toml", "bot.toml.txt", "team/BOT.TOML"] {
        let workspace = Workspace::new();
        workspace
            .write(&format!("e/team/{name}"), "run = 'sh ../../../main.sh || sh ../../main.sh'");
        workspace.write("main.sh", shell("", ""));
        assert_eq!(workspace.plays("e --no-sandbox")["name"], "Shelly");
    }
}

#[test]
fn a_zip_is_a_folder() {
    let workspace = Workspace::new();
    let bot = shell("test -f data/weights", "");
    let from_a_mac = [("t/bot", &*bot), ("t/data/weights", "1"), ("__MACOSX/t/._bot", &*bot)];
    let from_windows = [("bot", &*bot), ("data\\weights", "1")];
    for (place, files) in
        [("a/team.zip", &from_a_mac[..]), ("b/Ann Lee/Hand-in.ZIP", &from_windows)]
    {
        workspace.write(place, zipped(files));
        let record = workspace.plays(&format!("{} --no-sandbox", &place[..1]));
        assert_eq!(record["program"]["path"], place);
        workspace.ok("run --resume --games 3 --no-sandbox");
    }
}

#[test]
fn a_bad_zip_is_refused_and_writes_nothing_outside() {
    let workspace = Workspace::new();
    let outside = workspace.path("outside");
    let options = SimpleFileOptions::default();
    let link = archive(|it| it.add_symlink("bot.py", "../outside", options).unwrap());
    let many = archive(|it| {
        (0..2000).for_each(|n| it.start_file(format!("{n}{}", "/a".repeat(30)), options).unwrap())
    });
    // The size in the central directory lies 24 bytes into its record.
    let mut large = zipped(&[("weights", "1")]);
    let record = large.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    large[record + 24..record + 28].copy_from_slice(&(257_u32 << 20).to_le_bytes());
    for (bytes, reason) in [
        (zipped(&[("../../../../../outside", "")]), "leads out"),
        (zipped(&[("a\\..\\..\\..\\..\\..\\..\\outside", "")]), "leads out"),
        (zipped(&[(outside.to_str().unwrap(), "")]), "leads out"),
        (link, "The link bot.py is left out"),
        (many, "50000 files"),
        (large, "256 MiB"),
        (zipped(&[(&"a/".repeat(33), "")]), "32 deep"),
        (zipped(&[(&"a".repeat(256), "")]), "255 bytes"),
        (zipped(&[("a\0b", "")]), "rename it"),
        (zipped(&[("a", ""), ("a/b", "")]), "two files in the place"),
        (zipped(&[("a.py", PYTHON), ("b.py", PYTHON)]), "(a.py, b.py)"),
        (zipped(&[("a.py", PYTHON)])[..100].to_vec(), "zip it again"),
    ] {
        workspace.write("team.zip", bytes);
        workspace.refuses("run team.zip --no-sandbox", &["team.zip ", reason]);
        assert!(!outside.exists());
    }
}

#[test]
#[ignore = "needs Python, Node and Java"]
fn a_posted_answer_plays_as_its_code_does() {
    let workspace = Workspace::new();
    let javascript = include_str!("../../kits/javascript/starter.js");
    let java = include_str!("../../kits/java/Starter.java");
    let standings = |file| workspace.json(&format!("run {file} --games 2 --steps 40 --seed 1"));
    for (file, code, block) in [
        ("starter.py", PYTHON, indented(PYTHON).replace('\n', "\r\n")),
        ("starter.js", javascript, format!("```lang-js\n{javascript}```\n")),
        ("Starter.java", java, format!("<!-- language: lang-java -->\n\n{}", indented(java))),
    ] {
        workspace.write(file, code);
        let answer =
            format!("\u{feff}# Starter, 3/3/4\n\n{block}\nRun it with\n\n    wbw run it\n");
        workspace.write("answer.md", answer);
        assert_eq!(standings("answer.md")["standings"], standings(file)["standings"]);
    }
}

#[test]
#[ignore = "needs Python and Java"]
fn a_mistake_in_a_posted_answer_has_the_posts_line() {
    let workspace = Workspace::new();
    workspace.write("answer.md", format!("# Title\n\n```\nx = = 1\n{PYTHON}```\n"));
    workspace.refuses("run answer.md", &["SyntaxError", "line 4"]);
    workspace.write("answer.md", format!("```\n{PYTHON}```\n\nBefore:\n\n```\n{PYTHON}```\n"));
    workspace.refuses("run answer.md", &["a bot on line 2", "keep one"]);
    let java = "public class A extends Player {\n  int a = ;\n}\n";
    workspace.write("in/answer.md", format!("# Title\n\n{}", indented(java)));
    workspace.run("run in/answer.md").says(&["in/answer.md does not compile:\nanswer.md.java:4: "]);
}

#[test]
#[ignore = "needs Python"]
fn the_windows_stores_stub_is_passed_over() {
    let workspace = Workspace::new();
    let mut ask = std::process::Command::new("python3");
    let real = ask.args(["-c", "import sys; print(sys.executable, end='')"]).output().unwrap();
    workspace.link("bin/python", &String::from_utf8(real.stdout).unwrap());
    for stub in ["python3", "python"] {
        workspace.write_program(&format!("Microsoft/WindowsApps/{stub}"), "#!/bin/sh\nexit 49");
    }
    workspace.write("team/main.py", python(""));
    workspace.write("team/bot.toml", "run = 'python3 main.py'");
    let folders = ["Microsoft/WindowsApps", "bin"].map(|it| workspace.path(it));
    let path = std::env::join_paths(folders).unwrap();
    let workspace = workspace.setting("PATH", path.to_str().unwrap());
    for bot in ["team/main.py", "team", "'exec:python3 team/main.py'"] {
        workspace.plays(bot);
    }
}

#[test]
fn a_zip_leaves_out_links_and_what_tools_left_and_reads_a_macs_names() {
    let workspace = Workspace::new();
    let options = SimpleFileOptions::default().unix_permissions(0o755);
    let mut bytes = archive(|it| {
        it.add_directory("/", options).unwrap();
        it.add_symlink("t/venv/bin/python", "/usr/bin/python3", options).unwrap();
        it.add_symlink("t/stray", "/etc/passwd", options).unwrap();
        for name in ["t/venv/pyvenv.cfg", "t/gewichtXX"] {
            it.start_file(name, options).unwrap();
        }
        it.start_file("t/bot", options).unwrap();
        it.write_all(shell("test -f gewichté && test ! -e venv && test ! -e stray", "").as_bytes())
            .unwrap();
    });
    // Put in afterwards, the name has no flag for UTF-8.
    while let Some(at) = bytes.windows(9).position(|it| it == b"gewichtXX") {
        bytes[at + 7..at + 9].copy_from_slice("é".as_bytes());
    }
    workspace.write("team.zip", bytes);
    workspace.ok("run team.zip --no-sandbox --games 1 --steps 1").says(&["the link t/stray"]);
}

#[test]
fn an_inner_archive_is_opened_or_named() {
    let workspace = Workspace::new();
    let outer = |inner: &[u8]| zipped(&[("code.zip", inner), ("report.pdf", b"%PDF")]);
    workspace.write("team.zip", outer(&zipped(&[("bot", shell("", ""))])));
    workspace.plays("team.zip --no-sandbox");
    workspace.write("team.zip", outer(b"cut"));
    workspace.refuses("run team.zip --no-sandbox", &["holds code.zip, which cannot be unpacked"]);
}

#[test]
#[ignore = "needs Python, Node, Java and bubblewrap"]
fn a_project_plays_in_a_league_as_it_was_handed_in() {
    let workspace = Workspace::new();
    let enter = |file: &str, text: &str| workspace.write(&format!("lg/entries/{file}"), text);
    enter(
        "npm/src/bot.js",
        &format!("require('gap');\n{}", include_str!("../../kits/javascript/starter.js")),
    );
    enter("npm/node_modules/gap/index.js", "");
    let up = "import os, sys; sys.path.append(os.path.dirname(__file__) + '/..')";
    enter(
        "sibling/agent/bot.py",
        &format!("{up}; import common.gap\nassert not os.path.exists('../venv')\n{PYTHON}"),
    );
    enter("sibling/common/gap.py", "");
    enter("sibling/venv/pyvenv.cfg", "");
    enter("quoted/bot.py", PYTHON);
    enter("quoted/report.md", &format!("```python\n{PYTHON}```"));
    let java = |check: &str| {
        format!(
            "package course; import balloon.*;
            public class Bot extends Player {{ public Bot() throws Exception {{ super(3, 2, 5); {check}; }}
            protected Action move(java.util.Map<Player, java.awt.geom.Point2D> m, Balloon b) {{ return null; }} }}"
        )
    };
    let reads =
        "getClass().getResource(\"/stride\" + 1).openStream(); new java.io.FileReader(\"pom.xml\")";
    enter("maven/src/main/java/course/Bot.java", &java(reads));
    enter("maven/src/main/resources/stride1", "");
    enter("maven/pom.xml", "");
    enter("jar/src/course/Bot.java", &java("new steps.Step()"));
    workspace.write("Step.java", "package steps; public class Step {}");
    let mut javac = std::process::Command::new("javac");
    assert!(
        javac
            .args(["-d", ".", "Step.java"])
            .current_dir(workspace.path(""))
            .status()
            .unwrap()
            .success()
    );
    let class = std::fs::read(workspace.path("steps/Step.class")).unwrap();
    workspace.write("lg/entries/jar/lib/steps.jar", zipped(&[("steps/Step.class", class)]));

    let round = workspace.json("league lg --games 4 --steps 5");
    assert_eq!(round["set_aside"], serde_json::json!([]));
    assert!(round["standings"].as_array().unwrap().iter().all(|bot| bot["faults"] == 0));
    workspace.plays("lg/entries/quoted");
}

#[test]
#[ignore = "needs Python and Java"]
fn a_post_declares_its_language_and_brings_its_helpers() {
    let workspace = Workspace::new();
    let unclear = format!("\"\"\"\nimpl Player for public\n\"\"\"\n{PYTHON}");
    workspace.write("answer.md", indented(&unclear));
    workspace.refuses("run answer.md", &["line 1 whose language is unclear"]);
    let java = "import balloon.*; import java.util.*; import java.awt.geom.Point2D;\n\n\
        public class A extends Player { public A() { super(3, 2, Luck.ALL); }
        protected Action move(Map&lt;Player, Point2D&gt; map, Balloon it) { return null; } }";
    for post in [
        format!("```python\n{unclear}```"),
        format!("<!-- language: lang-py -->\n\n{}", indented(&unclear)),
        format!("<!-- language-all: lang-python -->\n\nText\n\n{}", indented(&unclear)),
        format!(
            "<pre><code>{java}\n</code></pre>\n\n    class Luck {{ static final int ALL = 5; }}"
        ),
    ] {
        workspace.write("answer.md", post);
        workspace.plays("answer.md");
    }
}
