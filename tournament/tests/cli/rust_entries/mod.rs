//! `.rs` files as entries.

mod building;
mod playing;
#[cfg(target_os = "linux")]
mod sandboxed;

use serde_json::Value;

use crate::harness::{CACHE, Workspace};

const STARTER: &str = include_str!("../../../kits/rust/starter.rs");

/// Has `probe.rs`, whose bot is also compiled in. The workspaces share a cache, and so one kit.
fn workspace() -> Workspace {
    let cache = concat!(env!("CARGO_TARGET_TMPDIR"), "/cache");
    let workspace = Workspace::with_trouble("").setting(CACHE, cache);
    workspace.write("probe.rs", include_str!("../../bots/probe.rs"));
    workspace
}

/// A bot with these items, which walks by `stride` at each turn.
fn walker(name: &str, items: &str, stride: &str) -> String {
    format!(
        "use wbw::prelude::*;
{items}
struct {name};
impl Player for {name} {{
    const NAME: &'static str = \"{name}\";
    const STATS: Stats = Stats::new(9.0, 0.5, 0.5);
    fn new(_: &mut Params) -> Self {{ Self }}
    fn act(&mut self, view: &View<'_>, _: &mut Rng) -> Action {{ Action::Move(Vec2::X * {{ {stride} }}) }}
}}
"
    )
}

/// How far the only player of this command walks in a step.
#[track_caller]
fn stride(workspace: &Workspace, bot: &str) -> f64 {
    workspace.ok(&format!("play {bot} --steps 1 --out walk.json --force"));
    let log: Value = workspace.read("walk.json").parse().unwrap();
    let x = |frame: usize| log["frames"][frame]["positions"][0][0].as_f64().unwrap();
    x(1) - x(0)
}

#[track_caller]
fn standings(workspace: &Workspace, line: &str) -> Value {
    workspace.json(&format!("run {line} --seed 5 --steps 120"))["standings"].take()
}

/// Unlike [`Workspace::refuses`], it allows for the compiler's own lines that say `error:`.
#[track_caller]
fn refuses_to_compile(workspace: &Workspace, line: &str, parts: &[&str]) {
    assert_eq!(workspace.run(line).exits(2).says(parts).out, "");
}
