//! What a path names, and that a program which runs by itself runs here.

use crate::bots::{python, shell};
use crate::harness::Workspace;

#[test]
fn all_that_does_not_play_is_named_with_its_fix() {
    let workspace = Workspace::new();
    workspace.write_program("e/plays", shell("", ""));
    let left_out = [
        (".shy.py", "take the dot off"),
        ("answer.md", "put the bot in one block"),
        ("bot.jar", "'exec:java -jar e/bot.jar'"),
        ("gem.rb", "'exec:ruby e/gem.rb'"),
        ("pack.zip", "zip it again"),
        ("pack.tar", "unpack it"),
        ("saved.py.txt", "rename it to saved.py"),
        ("team/main.py", "calls `serve`"),
        ("window.pyw", "rename it to window.py"),
    ];
    let unnamed = ["README.md", ".gitignore", "._plays.py", "__pycache__/a.pyc"];
    for name in left_out.iter().map(|it| it.0).chain(unnamed) {
        workspace.write(&format!("e/{name}"), "x");
    }
    workspace.write("e/lame", shell("", ""));
    workspace.link("e/gone.py", "nowhere.py");
    workspace.ok("run Weakling --games 1 --steps 1 --out e/out");

    let run = || workspace.ok("run e --games 1 --steps 1 --no-sandbox");
    run().says(&["e holds one bot, plays. All else there counts as its files"]);
    workspace.write_program("e/second", shell("", ""));
    let said = run().err;
    let all = left_out.into_iter().chain([("lame", "chmod +x"), ("gone.py", "leads nowhere")]);
    assert_eq!(said.matches("is left out").count(), all.clone().count(), "{said}");
    for (name, fix) in all {
        let start = format!("e/{} is left out", name.trim_end_matches("/main.py"));
        assert!(said.lines().any(|it| it.contains(&start) && it.contains(fix)), "{name}: {said}");
    }
}

#[test]
fn a_first_line_that_cannot_work_is_explained() {
    let workspace = Workspace::new();
    let bot = shell("", "");
    for (text, hint) in [
        (bot.replace('\n', "\r\n"), "dos2unix"),
        (bot.replace("/bin/sh\n", "/usr/bin/env sh\r\n"), "dos2unix"),
        (format!("\u{feff}{bot}"), "byte-order mark"),
        (bot.replace("/bin/sh", "/bin/nosuch"), "no program /bin/nosuch"),
    ] {
        workspace.write_program("bot", text);
        workspace.refuses("run ./bot", &["cannot start", hint]);
    }
}

#[test]
fn a_program_plays_where_the_cache_cannot_be_written() {
    let workspace = Workspace::new();
    let temporary = workspace.path("");
    workspace.write(".cache", "a file");
    workspace.write_program("bot", shell("", ""));
    workspace.setting("TMPDIR", temporary.to_str().unwrap()).plays("./bot");
}

#[test]
#[ignore = "needs Python"]
fn a_script_has_its_own_folder_first_even_through_a_link() {
    let workspace = Workspace::new();
    let start = "import fractions, importlib.util, stride\n\
        assert fractions.Fraction and len(sys.argv) == 1\n\
        assert importlib.util.find_spec('wbw').submodule_search_locations\n\
        assert sys.path[0] == os.path.dirname(os.path.realpath(__file__))";
    workspace.write("home/bot.py", python(start));
    for neighbour in ["stride", "fractions", "wbw"] {
        workspace.write(&format!("home/{neighbour}.py"), "");
    }
    workspace.link("e/linked.py", "../home/bot.py");
    workspace.plays("home/bot.py");
    workspace.plays("e --no-sandbox");
}

#[test]
#[ignore = "needs Python"]
fn a_script_is_recorded_by_the_hash_of_its_bytes() {
    use sha2::Digest;
    let workspace = Workspace::new();
    workspace.write("bot.py", python(""));
    let digest = sha2::Sha256::digest(python(""));
    let sha256: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
    for spec in ["bot.py", "'exec:python3 bot.py'"] {
        let expected = serde_json::json!({"path": "bot.py", "sha256": sha256});
        assert_eq!(workspace.plays(spec)["program"], expected);
    }
}

#[test]
#[ignore = "needs Python"]
fn only_a_loose_file_with_no_better_reason_is_called_a_helper() {
    let workspace = Workspace::new();
    workspace.write("tools.py", "");
    workspace
        .write("idle.py", "import wbw\nclass Idle(wbw.Player):\n    def act(self, view): pass");
    workspace.write("team/bot.toml", "run = 'true'");
    workspace.refuses("run tools.py", &["If it is a helper"]);
    for (bot, reason) in [("idle.py", "its bot. Idle was never started"), ("team", "its bot")] {
        let said = workspace.run(&format!("run {bot}")).exits(2).says(&[reason]).err;
        assert!(!said.contains("helper"), "{said}");
    }
}
