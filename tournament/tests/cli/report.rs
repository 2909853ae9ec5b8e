//! What `report.html` holds. `logs/viewer/test` opens it in a browser.

use serde_json::{Value, json};

use crate::harness::{Workspace, standing};

/// The JSON that the page's scripts find by this name.
fn data(page: &str, name: &str) -> Value {
    let opening = format!("class=\"{name}-data\">");
    let blocks = page.split(&opening).skip(1).map(|it| it.split_once("</script").unwrap().0);
    blocks.collect::<String>().parse().unwrap()
}

fn holds(page: &str, game: &Value) -> bool {
    page.contains(&format!("class=\"game-{game}-data\""))
}

#[test]
fn each_of_40_bots_has_a_game_and_faults_come_before_best_games() {
    let workspace = Workspace::with_trouble("panic");
    let bots = "contest ".repeat(5) + "Shepherd Shepherd Shepherd Shepherd Trouble";
    let results = workspace.json(&format!("run {bots} --games 60 --seed 1"));
    let page = workspace.read("out/report.html");
    for bot in results["standings"].as_array().unwrap() {
        let game = if bot["faults"] == 0 { &bot["best"] } else { &bot["fault_kinds"][0] };
        assert!(holds(&page, &game["game"]), "{}", bot["name"]);
    }

    let results = workspace.json("run contest contest Trouble --games 200 --seed 1 --table 12");
    let page = workspace.read("out/report.html");
    let mut faults = standing(&results, "Trouble")["first_faults"].as_array().unwrap().iter();
    assert!(faults.all(|fault| holds(&page, &fault["game"])));
    let mut bots = results["standings"].as_array().unwrap().iter();
    assert!(!bots.all(|bot| holds(&page, &bot["worst"]["game"])), "room was not short");
}

#[test]
#[ignore = "needs Python"]
fn it_names_the_stored_games_the_commonest_faults_and_no_folder() {
    let workspace = Workspace::new();
    let turn = "assert view.seed % 2, 'usual' if view.seed % 8 else f'rare {view.seed}'";
    workspace.write("my bots/a.py", crate::bots::kit_bot("Moody", "", turn));
    let run = "run 'my bots/a.py' Weakling --games 400 --steps 2 --seed 1 --shard 2/2";
    let ran = workspace.ok(&format!("{run} --format json")).says(&["which are left out, came in"]);
    let results = ran.out.parse().unwrap();
    let kinds = standing(&results, "Moody")["fault_kinds"].as_array().unwrap();
    assert_eq!(kinds[0]["message"], "AssertionError: usual");
    assert!(kinds.len() == 10 && kinds[1..].iter().all(|kind| kind["count"] == 1));

    let page = workspace.read("out/report.html");
    assert!(data(&page, "evidence")[0]["evidence"].as_str().unwrap().contains("\"…/a.py\""));
    assert!(!page.contains(workspace.path("").to_str().unwrap()));

    let stored = data(&page, "run");
    assert_eq!(stored["played"], json!([[200, 400]]));
    let game = &kinds[0]["game"];
    assert!(stored["kept"].as_array().unwrap().contains(game));
    std::fs::remove_file(workspace.path("my bots/a.py")).unwrap();
    let command = stored["stored_command"].as_str().unwrap().trim_start_matches("wbw ");
    workspace.ok(&format!("{command} out --game {game}")).says(&["AssertionError: usual"]);
}
