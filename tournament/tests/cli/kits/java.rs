//! What the bridge keeps apart when one JVM plays many games at once.

use super::{Kit, means};
use crate::harness::{Workspace, standing};

#[track_caller]
fn assert_holds(members: &str, condition: &str, overrides: &str) {
    let workspace =
        Kit::Java.workspace(members, &format!("if (!({condition})) throw new AssertionError();"));
    let run = format!("run Starter.java{overrides} Weakling --games 12 --steps 20 --threads 1");
    assert_eq!(standing(&workspace.json(&run), "Starter")["faults"], 0, "{members}");
}

#[test]
#[ignore = "needs Java"]
fn every_kind_of_static_state_starts_clean() {
    assert_holds("static class Inner { static int turns; }", "++Inner.turns <= 20", "");
    assert_holds("static final int[] TURNS = {0};", "++TURNS[0] <= 20", "");
    assert_holds("enum One { IT; int turns; }", "++One.IT.turns <= 20", "");
}

/// A member that says whether the JVM's last bot had this very class.
const IS_SHARED: &str = "final String id = \"\" + System.identityHashCode(getClass());
    final String last = System.setProperty(\"class\", id);
    final boolean isShared = last == null || last.equals(id);";

#[test]
#[ignore = "needs Java"]
fn games_share_a_bots_classes_unless_that_could_mix_their_static_state() {
    let reflects = "getClass().getDeclaredFields().length > 0";
    assert_holds(&format!("{IS_SHARED} static int turns;"), "isShared && ++turns <= 20", "");
    assert_holds(IS_SHARED, &format!("isShared && {reflects}"), "");
    for (members, condition) in [
        ("interface Shared { int[] TURNS = {0}; }", "++Shared.TURNS[0] <= 20"),
        ("enum One { IT }", "java.util.EnumSet.allOf(One.class).iterator().next() == One.IT"),
        ("enum One { IT }", "One.class.getEnumConstants()[0] == One.IT"),
        (
            "static class Hidden { static int turns; static int one = 1; } boolean counts() {
                try { return Hidden.class.getDeclaredField(\"one\").getInt(null) == 1; }
                catch (Exception error) { return false; } }",
            "counts() && ++Hidden.turns <= 20",
        ),
    ] {
        assert_holds(members, condition, "");
    }
}

#[test]
#[ignore = "needs Java"]
fn shared_classes_play_as_classes_that_are_loaded_for_each_game() {
    let logs = [("if (!isShared) throw new Error();", "shared"), ("Thread.yield();", "anew")];
    let workspace = Workspace::new();
    for (line, out) in logs {
        let source = include_str!("../../bots/Statics.java")
            .replace("    Ancestor() {", &format!("{IS_SHARED} {{ {line} }} Ancestor() {{"));
        workspace.write("Statics.java", source);
        let run = "run Statics.java Weakling --seed 1 --games 40 --steps 60 --threads 1 --logs all";
        let results = workspace.json(&format!("{run} --out {out}"));
        assert_eq!(standing(&results, "Statics")["faults"], 0);
    }
    workspace.assert_same_files("shared/games", "anew/games");
}

#[test]
#[ignore = "needs Java"]
fn an_exception_in_a_static_initialiser_has_its_line() {
    let late = "static class Late { static int number = Integer.parseInt(\"x\"); }";
    let workspace = Kit::Java.workspace(late, "Late.number++;");
    workspace.ok("run Starter.java --games 3 --steps 1").says(&[
        "at Starter.java:20:\n  crash: java.lang.NumberFormatException",
        "Late.<clinit>(Starter.java:20)\n  |     at players.Starter.move(Starter.java:32)",
    ]);
}

#[test]
#[ignore = "needs Java"]
fn the_young_generation_grows_only_for_a_bot_that_keeps_much() {
    let members = "Object[] kept = new Object[20]; int step; long edenMib() {
        return java.lang.management.ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getName().contains(\"Eden\"))
            .mapToLong(pool -> pool.getUsage().getCommitted() >> 20).sum(); }";
    let keeps = "(kept[step++] = new byte[1 << 18]) != null";
    assert_holds(members, "(kept[0] = new byte[1 << 14]) != null && edenMib() < 12", "");
    assert_holds(members, &format!("{keeps} && (step < 20 || edenMib() > 12)"), "");
}

#[test]
#[ignore = "needs Java"]
fn overridden_stats_show_from_the_constructor_on() {
    let members = "static final Starter MODEL = new Starter(); double speed = getSpeed();";
    let condition = "speed == 1.5 && getLuck() == 6 && getStrength() == 2 && MODEL.getSpeed() == 3";
    assert_holds(members, condition, ":speed=1.5,luck=6");
}

#[test]
#[ignore = "needs Java"]
fn the_balloon_is_one_live_object_as_in_2015() {
    let start = r"Balloon at Point2D.Double[0.0, 0.0] height 30.0\nVelocities: 0.0, 0.0, 0.0";
    let condition = format!(
        "(kept = kept == null ? balloon : kept) == balloon && (step++ != 1 || kept.getHeight() < 30)
        && new Balloon().toString().equals(\"{start}\")"
    );
    assert_holds("Balloon kept; int step;", &condition, "");
}

#[test]
#[ignore = "needs Java"]
fn resources_load_through_the_games_loader() {
    let condition = "getClass().getResource(\"Starter.class\") != null && ++turns <= 20";
    assert_holds("static int turns;", condition, "");
}

#[test]
#[ignore = "needs Java"]
fn hash_codes_and_map_order_give_the_scores_of_the_first_release() {
    let workspace = Workspace::new();
    workspace.write("Hasher.java", include_str!("../../bots/Hasher.java"));
    let results = workspace.json("run Hasher.java contest --seed 1 --games 10 --steps 200");
    assert_eq!(
        serde_json::to_string(&means(&results)).unwrap(),
        "[7.7,3.8,3.2,0.0,-6.7,-8.0,-12.4,-13.9]"
    );
}

#[test]
#[ignore = "needs Java"]
fn the_bridge_is_compiled_once_for_all_entries() {
    let workspace = Workspace::new();
    for name in ["Starter", "Other"] {
        workspace.ok(&format!("new {name} --lang java"));
        workspace.ok(&format!("bots {name}.java"));
    }
    let files = walkdir::WalkDir::new(workspace.path(".cache")).into_iter().flatten();
    let names: Vec<_> = files.map(|it| it.file_name().to_owned()).collect();
    let count = |name: &str| names.iter().filter(|it| *it == name).count();
    assert_eq!(["Bridge.class", "Starter.class", "Other.class"].map(count), [1; 3]);
}
