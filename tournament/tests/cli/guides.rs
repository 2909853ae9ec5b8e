//! The docs' commands are run, and their code is compiled.

use std::path::Path;
use std::process::Command;

use crate::harness::{Ran, WBW, Workspace, package_file};

fn page(name: &str) -> String {
    std::fs::read_to_string(package_file(&format!("../{name}"))).unwrap()
}

/// The page's code blocks in this language.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|it| it.split_once('\n'));
    blocks.filter(|block| block.0 == language).map(|block| block.1).collect()
}

/// A shell script of a page's `sh` blocks, in which each block that follows a line ending in
/// `` `FILE`: `` is saved as that file.
fn script(page: &str) -> String {
    let parts: Vec<&str> = page.split("```").collect();
    let steps = parts.chunks_exact(2).map(|pair| {
        let (language, code) = pair[1].split_once('\n').unwrap();
        match pair[0].trim_end().strip_suffix("`:").and_then(|lead| lead.rsplit('`').next()) {
            _ if language == "sh" => code.to_owned(),
            Some(file) if matches!(language, "rust" | "python") => {
                format!("cat > {file} <<'END'\n{code}END\n")
            }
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
fn the_readme_shows_the_table_as_it_is() {
    let table = Workspace::new().ok("run --seed 1").out;
    assert!(table.starts_with(blocks(&page("README.md"), "text")[0]), "{table}");
}

#[test]
fn the_rust_pages_fragments_are_those_of_the_next_two_tests() {
    let words = |code: &str| code.split_whitespace().collect::<Vec<_>>().join(" ");
    let page = page("docs/rust.md");
    let [_planner, models, tournament] = blocks(&page, "rust")[..] else { panic!("{page}") };
    for fragment in [models, tournament] {
        assert!(words(include_str!("guides.rs")).contains(&words(fragment)), "{fragment}");
    }
}

#[test]
fn equal_tries_with_models_end_alike() {
    let champion = wbw::roster().named("Champion").next().unwrap().configure(&[]).unwrap();
    let lineup = wbw::Lineup::new(vec![champion.entrant(); 3]).unwrap();
    let game = wbw::SteppedGame::new(&lineup, &wbw::Deal::shuffled(1, 0), 100);
    let (view, seed, hit) = (&game.view(), 5, wbw::Action::Wait);
    let mut copy = wbw::Simulation::new(view, None, seed);
    let mut models = [0, 1, 2].map(|seed| wbw::roster().model("Champion", seed).unwrap());
    let mut landing = || {
        copy.reset(view, None);
        copy.reseed(seed);
        models.iter_mut().for_each(|model| model.reset(seed));
        let mut splash = copy.play(hit);
        while splash.is_none() {
            splash = copy.play_as(&mut models[copy.view().me().turn()]);
        }
        copy.view().balloon().position
    };
    assert_eq!(landing(), landing());
}

#[test]
fn a_tournament_runs_from_rust() -> Result<(), wbw::Error> {
    let tournament = wbw::Tournament::new(wbw::roster(), ["Shepherd:push=5", "contest"]);
    for bot in tournament.games(1000).seed(1).run()?.standings {
        println!("{}: {:.1}", bot.name, bot.mean);
    }
    Ok(())
}

fn assert_no_warnings(ran: &Ran) {
    let is_warning = |line: &str| line.contains("warning:") && !line.contains("edge of its range");
    assert!(!ran.err.lines().any(is_warning), "{}", ran.err);
}

#[test]
#[ignore = "needs a shell, Python, bubblewrap, and minutes for builds and searches"]
fn writing_a_bot_prints_what_it_shows() {
    let guide = page("docs/writing-a-bot.md");
    let script = script(&guide).replace("tune lobber.rs", "tune lobber.rs --games 8000");
    let ran = follow(&Workspace::new(), &script);
    let parts = ["\nlobber.rs:speed=", "Verdict: winner. Mixed"];
    for part in blocks(&guide, "text").into_iter().chain(parts) {
        assert!(ran.out.contains(part), "no {part} in {}", ran.out);
    }
    assert_no_warnings(&ran);
}

#[test]
#[ignore = "needs a shell, and minutes for builds"]
fn the_planner_and_a_crate_work_outside_a_checkout() {
    // With our profile, the guide's crate reuses our dependencies. It plays only a few games.
    let manifest = std::fs::read_to_string(package_file("../Cargo.toml")).unwrap();
    let profile = &manifest[manifest.find("[profile.dev]").unwrap()..];
    let workspace = Workspace::new();
    workspace
        .write(".cargo/config.toml", format!("{profile}[profile.dev.package.wbw]\nopt-level = 0"));
    let ran = follow(&workspace, &script(&page("docs/rust.md")));
    assert!(ran.out.contains("Planner") && ran.out.contains("1 passed"), "{}", ran.out);
    assert_no_warnings(&ran);
}

#[test]
#[cfg(unix)]
#[ignore = "needs a shell, Python and bubblewrap"]
fn hosting_goes_through_a_golf_contest_and_a_course() {
    let (workspace, guide) = (Workspace::new(), page("docs/hosting.md"));
    let small = "games = 30\nsteps = 50\n";
    workspace.write("golf/league.toml", format!("{small}{}", blocks(&guide, "toml")[0]));
    workspace.write("course/league.toml", small);
    let starter = include_str!("../../kits/python/starter.py").replace("Starter", "Mine");
    workspace.write("submissions.zip", crate::discovery::zipped(&[("a_1_2_mine.py", &starter)]));
    follow(&workspace, &script(&guide));
    let post = workspace.read("golf/post.md");
    assert!(post.contains("round 2") && post.contains("/7>) by Team 7 | 1 |"), "{post}");
    let grades = workspace.read("course/rounds/002/entrants.csv");
    assert!(grades.contains(",Mine,,1,played,"), "{grades}");
}

#[test]
#[ignore = "needs a shell"]
fn a_long_run_extends_and_merges_to_the_same_results() {
    let workspace = Workspace::new();
    follow(&workspace, &script(&page("docs/commands.md")));
    assert_eq!(workspace.read("merged/results.json"), workspace.read("final/results.json"));
}

#[test]
#[ignore = "needs a shell, and minutes for a build"]
fn a_bot_added_to_a_clone_leaves_the_tests_green_and_reaches_a_leaderboard() {
    let workspace = Workspace::new();
    let source = shlex::try_quote(package_file("..").to_str().unwrap()).unwrap().into_owned();
    // Its own folder keeps this build from replacing the program under test. The tests that run are
    // those that depend on which bots there are.
    let script = format!(
        "tar -C {source} -c --exclude target --exclude node_modules --exclude .git . | tar -xm
        export CARGO_TARGET_DIR=$CARGO_TARGET_DIR/clone CARGO_PROFILE_DEV_OPT_LEVEL=0
        export CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0
        next=$(wbw new Sniper | sed -n 's/--release//p')
        cargo test -- sniper the_readme_shows default_line_up golden_games actions_are_finite
        $next --games 20"
    );
    let out = follow(&workspace, &script).out;
    assert!(out.contains("bots::sniper::tests") && out.contains("table_as_it_is ... ok"), "{out}");
    let table = out.rsplit("test result").next().unwrap();
    assert!(table.contains(" Sniper ") && table.contains(" Weakling "), "{table}");
}
