//! `new`.

use crate::harness::Workspace;

const REGISTRY: &str = "players/src/bots/mod.rs";

fn checkout(list: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace.write(REGISTRY, list);
    workspace
}

fn bot(name: &str) -> String {
    format!("pub struct Bot;\nimpl Player for Bot {{ const NAME: &str = \"{name}\"; }}\n")
}

#[test]
fn it_adds_one_file_and_one_line_to_a_checkout() {
    let workspace = checkout("wbw::bots! {\n    old::Old,\n}\n");
    workspace.write(
        "inbox/bot.rs",
        "\u{feff}struct Bot;\r\nimpl Player for Bot { const NAME: &str = \"Sent\"; }",
    );
    assert!(
        workspace.ok("new high-lob").out.contains("cargo run --release -- run HighLob contest")
    );
    workspace.ok("new final --from inbox/bot.rs");
    workspace.refuses("new HighLob", &["exists"]);
    workspace.ok("new HighLob --force");
    let registry = "wbw::bots! {\n    old::Old,\n    high_lob::HighLob,\n    sent::Bot,\n}\n";
    assert_eq!(workspace.read(REGISTRY), registry);
    assert!(workspace.read("players/src/bots/sent.rs").starts_with("pub struct Bot;\n"));
}

#[test]
fn force_replaces_only_the_bot_of_the_same_name() {
    let workspace = checkout("wbw::bots! {\n}\n");
    workspace.write("players/src/bots/zo_.rs", "// A helper of the user's own.\n");
    let names = ["Дождь", "Ливни", "Zoé", "Zoè", "Loop", "LoopBot"];
    for name in names {
        workspace.write(&format!("inbox/{name}.rs"), bot(name));
    }
    workspace.ok("new all --from inbox/Дождь.rs --from inbox/Zoé.rs --from inbox/Zoè.rs");
    for name in ["Ливни", "Loop", "LoopBot"] {
        workspace.ok(&format!("new all --from inbox/{name}.rs --force"));
    }
    let mut expected = workspace.files("players/src/bots");
    assert_eq!(expected.len(), names.len() + 2);
    assert!(names.iter().all(|name| expected.values().any(|it| *it == bot(name).as_bytes())));

    let second = bot("Ливни") + "// The second version.\n";
    workspace.write("inbox/late.rs", &second);
    workspace.refuses("new all --from inbox/late.rs", &["bot_2.rs exists"]);
    workspace.ok("new all --from inbox/late.rs --force");
    expected.insert("bot_2.rs".into(), second.into());
    assert_eq!(workspace.files("players/src/bots"), expected);
}

#[test]
fn the_rest_of_a_registry_is_kept() {
    let before = "// Not wbw::bots! { this }\nwbw::bots! {\n    a::Old, b::B // {sic}\n";
    let workspace = checkout(&format!("{before}}}\n"));
    workspace.write("players/src/bots/a.rs", bot("Alpha"));
    workspace.ok("new Alpha --force");
    workspace.ok("new Gamma");
    let after = before.replace("a::Old", "a::Alpha").replace("b::B", "b::B,");
    assert_eq!(workspace.read(REGISTRY), after + "    gamma::Gamma,\n}\n");

    workspace.write(REGISTRY, "wbw::bots! {\n");
    workspace.refuses("new Delta", &["mod.rs", "mend it"]);
    assert!(
        !workspace.path("players/src/bots/delta.rs").exists() && !workspace.path("delta").exists()
    );
}

#[test]
fn it_names_the_files_that_a_received_bot_leaves_behind() {
    let workspace = checkout("wbw::bots! {}");
    workspace.write("inbox/bot.rs", bot("Net") + "const WEIGHTS: &str = include_str!(\"w.txt\");");
    workspace.write("inbox/w.txt", "1 2 3");
    workspace.ok("new all --from inbox/bot.rs").says(&["w.txt: copy it"]);
}

#[test]
fn a_single_file_is_not_registered_and_never_written_over_another() {
    for (flags, file) in [("--file", "high_lob.rs"), ("--lang numpy", "high_lob.py")] {
        let workspace = checkout("wbw::bots! {}");
        let line = format!("new HighLob {flags}");
        assert!(workspace.ok(&line).out.contains(&format!(" run {file} contest")));
        assert_eq!(workspace.files("players").len(), 1);
        assert_eq!(workspace.read(REGISTRY), "wbw::bots! {}");
        workspace.write(file, "my work");
        workspace.refuses(&line, &[file, "--force"]);
        assert_eq!(workspace.read(file), "my work");
        workspace.ok(&format!("{line} --force"));
        assert!(workspace.read(file).contains("HighLob"));
    }
}

#[test]
fn a_crate_is_not_made_over_a_folder_of_the_users() {
    let workspace = Workspace::new();
    workspace.write("lobber/Cargo.toml", "mine");
    workspace.refuses("new Lobber", &["lobber exists", "Cargo.toml"]);
    assert_eq!(workspace.files("").into_values().collect::<Vec<_>>(), [b"mine"]);
}

#[test]
fn a_users_editor_settings_are_neither_replaced_nor_displaced() {
    for (flags, file, text, ours, advice) in [
        ("--lang python", "pyrightconfig.json", "{}", "", "extraPaths"),
        ("--lang numpy", "pyproject.toml", "[tool.pyright]", "pyrightconfig.json", "extraPaths"),
        ("--lang js", "jsconfig.json", "{}", "", "wbw.d.ts"),
        ("--lang js", "tsconfig.json", "{}", "jsconfig.json", "wbw.d.ts"),
        ("--file", "Cargo.toml", "[workspace]", "rust-project.json", "linkedProjects"),
    ] {
        let workspace = Workspace::new();
        workspace.write(file, text);
        workspace.ok(&format!("new Lobber {flags} --force")).says(&[file, advice]);
        assert_eq!(workspace.read(file), text);
        assert!(!workspace.path(ours).is_file(), "{ours}");
    }
}

#[test]
#[ignore = "needs Python and Node"]
fn what_is_written_for_an_editor_is_no_entry() {
    let workspace = Workspace::new();
    for line in ["Rusty --file", "One --lang python", "Two --lang python", "Three --lang js"] {
        assert_eq!(workspace.ok(&format!("new {line}")).err, "");
    }
    std::fs::remove_file(workspace.path("rusty.rs")).unwrap();
    let ran = workspace.ok("run . --no-sandbox --games 2 --steps 5 --format json");
    let results: serde_json::Value = ran.out.parse().unwrap();
    assert_eq!(results["standings"].as_array().unwrap().len(), 3);
    assert!(!ran.err.contains("config.json") && !ran.err.contains(".wbw"), "{}", ran.err);
}
