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

#[test]
#[ignore = "needs Java"]
fn a_bot_without_static_state_is_loaded_once() {
    let members = "static final double REACH = 4;
        Object first = System.getProperties().computeIfAbsent(\"class\", key -> getClass());";
    assert_holds(members, "first == getClass()", "");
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
