//! The compiler runs in the sandbox too.

use super::playing::assert_faults_alone;
use super::{refuses_to_compile, standings, stride, walker, workspace};

#[test]
#[ignore = "needs bubblewrap"]
fn it_plays_the_same_in_the_sandbox() {
    let workspace = workspace();
    let line = |bot| format!("{bot}:gap=2 {bot}:trouble=1 {bot}:trouble=6 Repeller --games 100");
    let sandboxed = standings(&workspace, &format!("{} --sandbox", line("probe.rs")));
    assert_eq!(sandboxed, standings(&workspace, &line("Probe")));
    for (trouble, cause) in [(2, "crash"), (3, "crash"), (4, "timeout")] {
        assert_faults_alone(&workspace, trouble, cause, "--sandbox --threads 4");
    }
}

#[test]
#[ignore = "needs bubblewrap"]
fn it_keeps_its_modules_and_its_own_folder() {
    let workspace = workspace();
    let items = "mod legs; const DATA: &str = include_str!(\"walker/n.txt\");";
    workspace.write("walker.rs", walker("Walker", items, "legs::STRIDE + DATA.len() as f64"));
    workspace.write("legs.rs", "pub const STRIDE: f64 = 1.0;");
    workspace.write("walker/n.txt", "xx");
    assert_eq!(stride(&workspace, "walker.rs --sandbox"), 3.0);
}

#[test]
#[ignore = "needs bubblewrap"]
fn it_cannot_include_a_secret() {
    let workspace = workspace();
    workspace.write("secret.txt", "1234");
    workspace.write("spy/.keep", "");
    std::os::unix::fs::symlink("../secret.txt", workspace.path("spy/link.txt")).unwrap();
    let absolute = format!("{:?}", workspace.path("secret.txt"));
    for (call, refusal) in [
        ("include_str!(\"secret.txt\")".into(), "does not show it"),
        ("include_str!(\"spy/link.txt\")".into(), "does not show it"),
        (format!("include_str!({absolute})"), "does not show it"),
        // Only the sandbox itself stands in the way of this one.
        (format!("renamed!({absolute})"), "couldn't read"),
    ] {
        let items = "use std::include_str as renamed;";
        workspace.write("spy.rs", walker("Spy", items, &format!("{call}.len() as f64")));
        assert_eq!(stride(&workspace, "spy.rs"), 4.0);
        refuses_to_compile(&workspace, "play spy.rs --sandbox", &[refusal]);
    }
    workspace.write("spy.rs", walker("Spy", "mod probe;", "1.0"));
    workspace.refuses("play spy.rs --sandbox", &["probe.rs", "does not show it"]);
}

#[test]
#[ignore = "needs bubblewrap"]
fn it_cannot_see_the_hosts_variables() {
    let workspace = workspace().setting("SECRET", "1234");
    workspace
        .write("spy.rs", walker("Spy", "", "option_env!(\"SECRET\").map_or(1, str::len) as f64"));
    assert_eq!([stride(&workspace, "spy.rs"), stride(&workspace, "spy.rs --sandbox")], [4.0, 1.0]);
}
