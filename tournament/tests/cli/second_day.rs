//! Named versions, several fields, objectives, and each game's figures.

use serde_json::Value;

use crate::harness::{Workspace, standing};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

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
fn each_objective_in_each_field_is_what_a_run_gives() {
    let (workspace, flags) = (Workspace::new(), "--seed 1 --games 60 --steps 300");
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
            let (own, best) = (standing(run, "Me"), number(&rivals.next().unwrap()["mean"]));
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
fn versions_against_fields_look_as_they_should() {
    let (workspace, fields) =
        (Workspace::new(), "--field contest --field 'Shepherd Repeller' --seed 1 --steps 300");
    let compared =
        workspace.ok(&format!("compare Old=Shepherd:push=1 Shepherd Weakling {fields}")).out;
    let tuned = workspace.ok(&format!("tune Weakling --objective wins --games 4000 {fields}")).out;
    insta::assert_snapshot!(compared + "\n----\n" + &tuned);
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
fn tuning_on_a_mixture_beats_tuning_on_the_seven_there() {
    let (workspace, mixture) = (
        Workspace::new(),
        "--field contest --field 'Shepherd Hydrophobe' --field 'Weakling Weakling'",
    );
    let [broad, narrow] = [mixture, ""].map(|fields| {
        workspace.json(&format!("tune Repeller {fields} --seed 1 --games 20000 --steps 300"))["bot"]
            .clone()
    });
    assert_eq!(
        workspace.json(&format!("compare {broad} {narrow} {mixture} --seed 2 --steps 300"))["verdict"],
        "a"
    );
}

#[test]
fn tune_says_when_a_value_ends_at_an_edge() {
    // Under the balloon is where a bot of no luck does the most harm to itself.
    let line = "tune Weakling:luck=0.1,gap=9 --hold speed,strength,luck --against Shepherd --seed 1 --games 6000 --steps 200";
    Workspace::new().ok(line).says(&["gap ended at the edge of its range, 10"]);
}

#[test]
fn each_games_rows_are_the_same_resumed_sharded_and_added_late() {
    let (workspace, run) =
        (Workspace::with_trouble("panic"), "run Trouble Player1 Weakling --seed 3 --steps 30");
    let results =
        workspace.json(&format!("{run} --games 400 --threads 3 --per-game whole.csv --out whole"));
    let whole = workspace.read("whole.csv");
    let rows: Vec<Vec<&str>> = whole.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows[0].join(" "), "game name score turn credits splashes hits discards fault");
    assert!(
        rows.len() == 1201
            && rows[1..].iter().enumerate().all(|(n, row)| row[0] == (n / 3).to_string())
    );
    let sum = |name, column: usize| {
        rows.iter()
            .filter(|row| row[1] == name)
            .map(|row| row[column].parse::<i64>().unwrap())
            .sum::<i64>()
    };
    let bot = standing(&results, "Player1");
    assert!(bot["hits"] == sum("Player1", 6) && bot["discarded"]["too_high"] == sum("Player1", 7));
    assert_eq!(
        standing(&results, "Trouble")["faults"],
        rows.iter().filter(|row| row[8] == "panic").count()
    );

    workspace.ok(&format!("{run} --games 50 --per-game grown.csv --out grown"));
    let before = workspace.read("grown.csv");
    workspace.write("grown.csv", before.clone() + "my own row\n");
    workspace.refuses("run --resume --out grown", &["has changed"]);
    workspace.write("grown.csv", before);
    workspace.ok("run --resume --games 400 --out grown");
    workspace.ok(&format!("{run} --games 50 --out late"));
    workspace.ok("run --resume --games 400 --per-game late.csv --out late");
    workspace.ok(&format!("{run} --games 400 --shard 1/2 --per-game s1/games.csv --out s1"));
    workspace.ok(&format!("{run} --games 400 --shard 2/2 --out s2"));
    workspace.refuses(
        "merge s1 s2 --per-game merged.csv",
        &["lacks its games' rows", "--per-game s2/games.csv"],
    );
    workspace.ok("run --resume --out s2 --per-game s2/games.csv");
    workspace.ok("merge s2 s1 --per-game merged.csv");
    for name in ["grown", "late", "merged"] {
        assert!(workspace.read(&format!("{name}.csv")) == whole, "{name}");
    }
    assert_eq!(workspace.read("late/results.json"), workspace.read("whole/results.json"));
    workspace.write("grown.csv", whole.replace(',', ";"));
    workspace.refuses("run --resume --out grown", &["has changed", "move it away"]);
}

#[test]
fn bots_that_seldom_win_are_not_called_equal_at_once() {
    let line = "compare Hydrophobe Hydrophobe:salt=1 --against Shepherd --objective wins --steps 200 --seed 1";
    let compared = Workspace::new().json(&format!("{line} --against Weakling --against Repeller"));
    assert!(compared["verdict"] == "equal" && compared["games"] == 300, "{compared}");
}

#[test]
fn explain_takes_a_range_of_steps() {
    let (workspace, play) =
        (Workspace::new(), "play Weakling:gap=2 Repeller --seed 1 --steps 30 --explain");
    let steps = |request: &str| {
        let out = workspace.ok(&format!("{play} {request}")).out;
        out.lines()
            .filter_map(|line| line.strip_prefix("step ")?.split(':').next()?.parse().ok())
            .collect::<Vec<u32>>()
    };
    assert_eq!(
        [steps("weakling:3-5"), steps("Weakling:28-"), steps("Weakling:..1")],
        [&[3, 4, 5][..], &[28, 29], &[0, 1]]
    );
    assert_eq!(steps("Weakling:gap=2").len(), 30);
}

#[test]
#[ignore = "needs Python"]
fn explain_puts_what_a_program_prints_under_its_own_step() {
    let workspace = Workspace::new();
    let thinking = "    print('thinking at', turn['step'], file=sys.stderr)\n    me, balloon =";
    workspace
        .write("bot.py", include_str!("../bots/plain.py").replace("    me, balloon =", thinking));
    let out = workspace.ok("play bot.py contest --steps 200 --explain Starter").out;
    let lines: Vec<&str> = out.lines().collect();
    let is_beside = |step: usize| {
        let (heading, printed) =
            (format!("step {step}:"), format!("    prints: thinking at {step}"));
        lines.windows(2).any(|pair| pair[0].starts_with(&heading) && pair[1] == printed)
    };
    assert!((0..200).all(is_beside), "{out}");
}
