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
fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    archive(|writer| {
        for (name, text) in files {
            writer.start_file(name, SimpleFileOptions::default().unix_permissions(0o755)).unwrap();
            writer.write_all(text.as_bytes()).unwrap();
        }
    })
}

fn indented(code: &str) -> String {
    code.lines().map(|line| format!("    {line}\n")).collect()
}

#[test]
fn a_folder_with_one_bot_is_an_entry_with_all_its_files() {
    let bot = shell("test -f data/weights", "");
    for (folder, recorded) in [("e/team", "e/team"), ("e/team/team 2", "e/team/team 2")] {
        let workspace = Workspace::new();
        workspace.write_program(&format!("{folder}/any name"), &bot);
        workspace.write(&format!("{folder}/data/weights"), "1");
        workspace.write("e/__MACOSX/team/._any name", "x");
        let ran = workspace.ok("run e --no-sandbox --games 1 --steps 1");
        assert!(!ran.err.contains("warning"), "{}", ran.err);
        let before = workspace.plays("e --no-sandbox")["program"].take();
        assert_eq!(before["path"], recorded);
        workspace.write(&format!("{folder}/data/weights"), "2");
        assert_ne!(workspace.plays("e --no-sandbox")["program"]["sha256"], before["sha256"]);
    }
}

#[test]
fn files_that_a_bot_names_come_along_from_above_its_folder() {
    let workspace = Workspace::new();
    workspace.write_program("e/team/src/bot", shell("test -f 'data/weights'", ""));
    workspace.write("e/team/data/weights", "1");
    workspace.write("e/notes.csv", "");
    assert_eq!(workspace.plays("e --no-sandbox")["program"]["path"], "e/team");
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
    let many =
        archive(|it| (0..10_001).for_each(|n| it.add_directory(n.to_string(), options).unwrap()));
    // The size in the central directory lies 24 bytes into its record.
    let mut large = zipped(&[("weights", "1")]);
    let record = large.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    large[record + 24..record + 28].copy_from_slice(&(257_u32 << 20).to_le_bytes());
    for (bytes, reason) in [
        (zipped(&[("../../../../../outside", "")]), "leads out"),
        (zipped(&[("a\\..\\..\\..\\..\\..\\..\\outside", "")]), "leads out"),
        (zipped(&[(outside.to_str().unwrap(), "")]), "leads out"),
        (link, "holds a link"),
        (many, "10000 files"),
        (large, "256 MiB"),
        (zipped(&[(&"a/".repeat(33), "")]), "32 deep"),
        (zipped(&[(&"a".repeat(256), "")]), "255 bytes"),
        (zipped(&[("a", ""), ("a/b", "")]), "two of its files"),
        (zipped(&[("a.py", PYTHON), ("b.py", PYTHON)]), "(a.py, b.py)"),
        (zipped(&[("a.py", PYTHON)])[..100].to_vec(), "zip it again"),
    ] {
        workspace.write("team.zip", bytes);
        workspace.refuses("run team.zip --no-sandbox", &["team.zip: ", reason]);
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
    workspace.run("run in/answer.md").says(&["in/answer.md does not compile:\nin/answer.md:4: "]);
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
