//! Naming bots, and listing them with `wbw bots`.

use serde_json::json;

use crate::harness::Workspace;

#[test]
fn a_named_version_has_its_name_everywhere() {
    let workspace = Workspace::new();
    let results = workspace.json("run Old=Shepherd:push=2 Shepherd --seed 1 --games 3");
    assert!(
        results["bots"][0]["name"] == "Old" && results["bots"][0]["bot"] == "Old=Shepherd:push=2"
    );
    assert!(workspace.read("out/log.out").contains("players.Old:"));
    assert!(workspace.ok("play --run out --explain old:3").out.starts_with("step 3:"));
    assert_eq!(workspace.json("run --resume --games 4")["games"], 4);
    let tuned = workspace.json("tune Old=Weakling --games 200 --steps 20 --seed 1");
    assert!(tuned["bot"].as_str().unwrap().starts_with("Old=Weakling:"), "{tuned}");
}

#[test]
fn only_the_named_bots_are_listed_with_their_overrides() {
    let workspace = Workspace::new();
    let bots = workspace.json("bots Weakling:gap=2");
    let [bot] = &bots.as_array().unwrap()[..] else { panic!("{bots}") };
    let gap = bot["parameters"].as_array().unwrap().iter().find(|it| it["name"] == "gap").unwrap();
    assert!(gap["value"] == 2.0 && gap["default"] != 2.0, "{gap}");
    workspace.refuses("bots Weaklng", &["Did you mean Weakling?"]);
}

#[test]
#[ignore = "needs Python"]
fn the_parameters_of_a_file_are_listed() {
    let workspace = Workspace::new();
    let bot = "import wbw\nclass Mine(wbw.Player):\n    stats = wbw.Stats(3, 2, 5)\n    \
        reach = wbw.parameter(1.5, 0, 4)\n    def act(self, view): return view.flee()\nwbw.serve(Mine)\n";
    workspace.write("mine.py", bot);
    assert_eq!(
        workspace.json("bots mine.py")[0]["parameters"],
        json!([{"name": "reach", "value": 1.5, "default": 1.5, "min": 0.0, "max": 4.0}])
    );
    let text = workspace.ok("bots mine.py").out;
    assert!(text.starts_with("Mine") && text.contains("reach=1.5[0..4]"), "{text}");
}
