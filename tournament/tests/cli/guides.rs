//! The docs' commands are run, and their code is compiled.

use std::path::Path;
use std::process::Command;

use crate::harness::{Ran, WBW, Workspace, package_file};

/// A shell script of a page's `sh` blocks, in which each block that follows a line ending in
/// `` `FILE`: `` is saved as that file.
fn script(page: &str) -> String {
    let page = std::fs::read_to_string(package_file(page)).unwrap();
    let parts: Vec<&str> = page.split("```").collect();
    let steps = parts.chunks_exact(2).map(|pair| {
        let (language, code) = pair[1].split_once('\n').unwrap();
        match pair[0].trim_end().strip_suffix("`:").and_then(|lead| lead.rsplit('`').next()) {
            _ if language == "sh" => code.to_owned(),
            Some(file) if language == "rust" => format!("cat > {file} <<'END'\n{code}END\n"),
            _ => String::new(),
        }
    });
    steps.collect()
}

fn follow(workspace: &Workspace, script: &str) -> Ran {
    let path = format!(
        "{}:{}",
        Path::new(WBW).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    let mut shell = Command::new("sh");
    shell.args(["-exc", script]).current_dir(workspace.path("")).env("PATH", path);
    shell.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap());
    shell.env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    Ran::from(shell.output().unwrap()).exits(0)
}

#[test]
fn the_readme_shows_the_starter_and_the_table_as_they_are() {
    let readme = std::fs::read_to_string(package_file("../README.md")).unwrap();
    let block = |kind: &str, nth| readme.split(kind).nth(nth).unwrap().split("```").next().unwrap();
    let words = |code: &str| code.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        words(include_str!("../../kits/rust/starter.rs")).contains(&words(block("```rust\n", 1)))
    );
    assert!(words(include_str!("guides.rs")).contains(&words(block("```rust\n", 2))));
    let table = Workspace::new().ok("run contest Shepherd Champion --seed 1").out;
    assert!(table.starts_with(block("```text\n", 1)), "{table}");
}

/// The test above holds these lines to be the README's.
#[test]
fn the_readmes_tournament_compiles_and_runs() -> Result<(), wbw::Error> {
    let tournament = wbw::Tournament::new(wbw::roster(), ["Shepherd:push=5", "contest"]);
    for bot in tournament.games(1000).seed(1).run()?.standings {
        println!("{}: {:.1}", bot.name, bot.mean);
    }
    Ok(())
}

#[test]
#[ignore = "needs a shell, and minutes for builds and searches"]
fn writing_a_bot_works_outside_a_checkout() {
    let script =
        script("../docs/writing-a-bot.md").replace("tune lobber.rs", "tune lobber.rs --games 8000");
    // With our profile, the guide's crate reuses our dependencies. It plays only a few games.
    let manifest = std::fs::read_to_string(package_file("../Cargo.toml")).unwrap();
    let profile = &manifest[manifest.find("[profile.dev]").unwrap()..];
    let workspace = Workspace::new();
    workspace
        .write(".cargo/config.toml", format!("{profile}[profile.dev.package.wbw]\nopt-level = 0"));
    let ran = follow(&workspace, &script);
    for part in
        ["Verdict: winner. Level", "\nlobber.rs:speed=", "Verdict: winner. Mixed", "1 passed"]
    {
        assert!(ran.out.contains(part), "no {part} in {}", ran.out);
    }
    let warnings = ran
        .err
        .lines()
        .filter(|line| line.contains("warning:") && !line.contains("edge of its range"));
    assert_eq!(warnings.count(), 0, "{}", ran.err);
}

#[test]
#[ignore = "needs a shell, Python and bubblewrap"]
fn hosting_goes_through_a_golf_contest_and_a_course() {
    let workspace = Workspace::new();
    let bot = |name| include_str!("../../kits/python/starter.py").replace("Starter", name);
    let guide = std::fs::read_to_string(package_file("../docs/hosting.md")).unwrap();
    let rules = guide.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    let small = "games = 30\nsteps = 50\n";
    workspace.write("golf/league.toml", format!("{small}{rules}"));
    workspace.write("golf/entries/lobber.md", format!("# Lobber\n\n```\n{}```\n", bot("Lobber")));
    workspace.write("mine.py", bot("Mine"));
    workspace.write("course/league.toml", small);
    workspace.write("course/entries/s417/homework.py", bot("Alpha"));
    follow(&workspace, &script("../docs/hosting.md"));
    let post = workspace.read("golf/post.md");
    assert!(post.contains("round 2") && post.contains("/7) by Team 7 | 1 |"), "{post}");
    let grades = workspace.read("course/rounds/002/entrants.csv");
    assert!(grades.contains(",Alpha,,1,played,"), "{grades}");
}

#[test]
#[ignore = "needs a shell"]
fn a_long_run_extends_and_merges_to_the_same_results() {
    let workspace = Workspace::new();
    follow(&workspace, &script("../docs/long-runs.md"));
    assert_eq!(workspace.read("merged/results.json"), workspace.read("final/results.json"));
}
