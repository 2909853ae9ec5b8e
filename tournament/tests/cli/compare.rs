//! `compare`: verdicts, fields and objectives.

use serde_json::{Value, json};

use crate::harness::{Workspace, number, standing};

#[test]
fn compare_gives_each_verdict() {
    let workspace = Workspace::new();
    let clear = workspace.json("compare Shepherd Weakling --seed 1");
    assert!(clear["verdict"] == "winner" && clear["winner"] == "Shepherd", "{clear}");
    assert!(clear["games"] == 100 && number(&clear["differences"][0]["interval"][0]) > 0.0);
    let reversed = workspace.json("compare Weakling Shepherd --seed 1");
    assert_eq!(reversed["winner"], "Shepherd");
    let difference = |answer: &Value| number(&answer["differences"][0]["difference"]);
    assert_eq!(difference(&reversed), -difference(&clear));
    let same = workspace.json("compare Player1 Player1 --seed 1");
    assert_eq!([&same["verdict"], &same["winner"]], [&json!("equal"), &Value::Null]);
    assert!(difference(&same) == 0.0 && number(&same["games"]) > 3000.0, "{same}");
    let capped = workspace.json("compare Player1 Player1:salt=1 --seed 1 --games 150");
    assert!(capped["verdict"] == "inconclusive" && capped["games"] == 150, "{capped}");
    let run = workspace.json("run Player1 contest --seed 1 --games 150");
    assert_eq!(capped["bots"][0]["mean"], standing(&run, "Player1")["mean"]);
}

#[test]
fn a_bot_under_another_salt_wins_in_at_most_35_of_400_seeds() {
    let workspace = Workspace::new();
    let line =
        "compare Player1 Player1:salt=1 --against Weakling --steps 100 --games 1500 --margin 0";
    let verdicts =
        (0..400).map(|seed| workspace.json(&format!("{line} --seed {seed}"))["verdict"].clone());
    let winners = verdicts.filter(|verdict| verdict != "inconclusive").count();
    assert!(winners <= 35, "{winners}");
}

#[test]
fn each_objective_in_each_field_is_what_a_run_gives() {
    let workspace = Workspace::new();
    let flags = "--seed 1 --games 60 --steps 300";
    let fields = ["contest", "Shepherd Repeller"];
    let runs =
        fields.map(|field| workspace.json(&format!("run Me=Weakling:gap=2 {field} {flags}")));
    for objective in ["mean", "margin", "wins"] {
        let line =
            format!("compare Repeller Me=Weakling:gap=2 KeepAway {flags} --objective {objective}");
        let compared =
            workspace.json(&format!("{line} --field '{}' --field '{}'", fields[0], fields[1]));
        let expected = runs.each_ref().map(|run| {
            let mut rivals =
                run["standings"].as_array().unwrap().iter().filter(|bot| bot["name"] != "Me");
            let own = standing(run, "Me");
            let best = number(&rivals.next().unwrap()["mean"]);
            match objective {
                "mean" => number(&own["mean"]),
                "margin" => number(&own["mean"]) - best,
                _ => number(&own["win_share"]),
            }
        });
        let bot = &compared["bots"][1];
        let reported = [&bot["by_field"][0], &bot["by_field"][1], &bot["figure"]];
        for (reported, expected) in
            reported.into_iter().zip([expected[0], expected[1], (expected[0] + expected[1]) / 2.0])
        {
            assert!(
                (number(reported) - expected).abs() < 1e-9,
                "{objective}: {reported} {expected}"
            );
        }
    }
}

#[test]
fn copies_name_a_winner_in_at_most_10_of_200_many_way_comparisons() {
    let winners = (0..200).filter(|&seed| {
        let copies =
            wbw::Comparison::new(wbw::roster(), (0..4).map(|salt| format!("Player1:salt={salt}")));
        let compared =
            copies.field(["Weakling"]).margin(0.0).steps(50).games(600).seed(seed).run().unwrap();
        let mut intervals = compared.differences.iter().filter_map(|it| it.interval);
        intervals.any(|[low, high]| low > 0.0 || high < 0.0)
            || matches!(compared.verdict, wbw::Verdict::Best(_))
    });
    assert!(winners.count() <= 10);
}

#[test]
fn bots_that_seldom_win_are_not_called_equal_at_once() {
    let line = "compare Hydrophobe Hydrophobe:salt=1 --against Shepherd --objective wins --steps 200 --seed 1";
    let compared = Workspace::new().json(&format!("{line} --against Weakling --against Repeller"));
    assert!(compared["verdict"] == "equal" && number(&compared["games"]) >= 300.0, "{compared}");
}

#[test]
fn a_bot_has_one_name_in_the_whole_answer() {
    let line = "compare Old=Weakling Shepherd:push=5 Repeller Repeller --seed 1 --steps 300";
    let workspace = Workspace::new();
    let compared = workspace.json(line);
    let names = ["Old", "Shepherd:push=5", "Repeller", "Repeller_2"];
    assert_eq!([0, 1, 2, 3].map(|bot| compared["bots"][bot]["name"].clone()), names);
    assert_eq!(compared["bots"][0]["bot"], "Old=Weakling");
    assert_eq!(compared["winner"], names[1]);
    let last = &compared["differences"][5];
    assert_eq!([&last["a"], &last["b"]], [names[2], names[3]]);
    assert!(workspace.ok(line).out.contains("Verdict: winner. Shepherd:push=5 does"));
    workspace
        .ok("compare Old=Player2 Weakling --seed 1 --games 5")
        .says(&["Old's actions were illegal"]);
}

#[test]
fn every_answer_has_the_same_keys() {
    let workspace = Workspace::new();
    let keys = |line: &str| -> Vec<String> {
        let answer: Value = workspace.json(&format!("{line} --seed 1 --steps 20 --games 200"));
        answer.as_object().unwrap().keys().cloned().collect()
    };
    let more = "--objective wins --field contest --field Shepherd";
    assert_eq!(
        keys("compare Weakling Repeller"),
        keys(&format!("compare Weakling Repeller KeepAway {more}"))
    );
    assert_eq!(keys("tune Weakling"), keys(&format!("tune Weakling {more}")));
}

#[test]
fn the_text_has_one_form() {
    let workspace = Workspace::new();
    let fields = "--field contest --field 'Shepherd Repeller'";
    let lines =
        ["Weakling Shepherd".into(), format!("Old=Shepherd:push=1 Shepherd Weakling {fields}")];
    let texts = lines.map(|line| workspace.ok(&format!("compare {line} --seed 1 --steps 300")).out);
    insta::assert_snapshot!(texts.join("\n----\n"));
}

#[test]
fn the_thread_count_changes_no_answer() {
    Workspace::new().assert_same_on_any_threads("compare Shepherd Shepherd:push=2");
}
