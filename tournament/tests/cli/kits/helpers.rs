//! The kits' helpers, against the engine's.

use wbw_engine::{Action, Balloon, Discard, Vec2, Vec3, View};

use super::means;
use crate::harness::{Workspace, package_file, standing};

const TOURS: [&str; 3] = ["tour.py", "arrays.py", "tour.js"];

fn workspace() -> Workspace {
    let workspace = Workspace::new();
    let python = include_str!("../../bots/tour.py");
    workspace.write("tour.py", python);
    workspace.write("arrays.py", python.replace("ARRAYS = False", "ARRAYS = True"));
    workspace.write("tour.js", include_str!("../../bots/tour.js"));
    workspace
}

fn numbers(actions: &[Action]) -> Vec<f64> {
    let parts = |action: &Action| match *action {
        Action::Move(Vec2 { x, y }) => [1.0, x, y, 0.0],
        Action::Hit(Vec3 { x, y, z }) => [2.0, x, y, z],
        _ => [0.0; 4],
    };
    actions.iter().flat_map(parts).collect()
}

/// What the tours write down at a turn. The last two are those that the NumPy form lacks.
fn figures(view: &View<'_>) -> Vec<(&'static str, Vec<f64>)> {
    let state = |Balloon { position, height, velocity, .. }| {
        vec![position.x, position.y, height, velocity.x, velocity.y, velocity.z]
    };
    let balloon = view.balloon();
    let here = view.me().position();
    let way = view.to_balloon();
    let landing = balloon.expected_landing();
    let nearest = view.nearest();
    let mut figures = vec![
        ("time", vec![view.step().into(), view.steps().into(), view.me().turn() as f64]),
        ("balloon", state(balloon)),
        ("next", state(balloon.expected_next())),
        ("landing", vec![landing.x, landing.y, balloon.expected_steps() as f64]),
        ("near", vec![way.x, way.y, view.can_hit().into(), nearest.turn() as f64]),
        ("others", view.others().map(|other| other.turn() as f64).collect()),
    ];
    figures.extend(view.players().map(|player| {
        let (Vec2 { x, y }, it) = (player.position(), player.stats());
        ("player", vec![x, y, it.speed(), it.strength(), it.luck(), player.in_reach().into()])
    }));
    figures.push(("chase", numbers(&[view.chase(1.5), view.chase(f64::NAN), view.flee()])));
    let odd =
        [(1e200, -3e199), (1e-170, 2e-170), (f64::NAN, 1.0), (f64::INFINITY, 0.0), (-0.0, 0.0)];
    let odd = odd.map(|(x, y)| Vec2::new(x, y));
    for point in [nearest.position(), here, balloon.position].into_iter().chain(odd) {
        figures.extend([
            ("move", numbers(&[view.move_along(point), view.move_towards(point)])),
            ("avoid", numbers(&[view.move_away_from(point), view.approach(point, 2.5)])),
            ("hit", numbers(&[view.hit_towards(point, 0.4), view.hit_away_from(point, -1e300)])),
            ("along", numbers(&[view.hit_along(point.with_z(point.y))])),
        ]);
    }
    let unit = ((way * 3.0 + here) / 7.0).unit();
    let moves =
        [(3.0, 0.0), (3.0, 0.1), (f64::NAN, 0.0)].map(|(x, y)| Action::Move(Vec2::new(x, y)));
    let hits = [0.0, 0.1].map(|z| Action::Hit(Vec3::new(2.0, 0.0, z)));
    let cause = |action| view.check(action).err().map_or(0.0, |it: Discard| it as u8 as f64 + 1.0);
    figures.extend([
        ("vectors", vec![unit.x, unit.y, way.dot(here)]),
        ("lengths", vec![way.distance(here), (way.with_z(2.0) - balloon.velocity).length()]),
        ("check", [Action::Wait].into_iter().chain(moves).chain(hits).map(cause).collect()),
        ("path", balloon.expected_path().map(|later| later.height).collect()),
    ]);
    figures
}

#[test]
#[ignore = "needs Python, NumPy and Node"]
fn every_helper_gives_the_engines_bits() {
    for (tour, field) in TOURS.into_iter().flat_map(|it| [(it, "contest"), (it, "Shepherd")]) {
        let workspace = workspace();
        workspace.ok(&format!("play {tour}:tell=1 {field} --seed 2 --steps 60 --out log.json"));
        let log = workspace.read("log.json");
        let written = workspace.read("figures.txt");
        let mut lines = written.lines().map(|line| line.split_once(' ').unwrap());
        for step in 0..60 {
            let game =
                wbw_logs::situation_of(log.as_bytes(), "Tour", step).unwrap().start().unwrap();
            let figures = figures(&game.view());
            for expected in &figures[..figures.len() - if tour == "arrays.py" { 2 } else { 0 }] {
                let (name, text) = lines.next().unwrap();
                let found: Vec<f64> = text.split(' ').map(|it| it.parse().unwrap()).collect();
                // As text, which tells -0 from 0.
                assert_eq!(
                    format!("{:?}", (name, found)),
                    format!("{expected:?}"),
                    "{tour} {step}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs Python, NumPy and Node"]
fn the_helpers_agree_in_a_crowd_of_games() {
    let workspace = workspace();
    let results = TOURS.map(|tour| {
        workspace
            .json(&format!("run {tour} contest --seed 1 --games 40 --steps 60 --out {tour}.out"))
    });
    assert_eq!(standing(&results[0], "Tour")["faults"], 0);
    results.iter().for_each(|it| assert_eq!(means(it), means(&results[0])));
}

#[test]
#[ignore = "needs Python, NumPy and Node"]
fn the_three_bots_of_the_manual_play_alike() {
    let workspace = Workspace::new();
    let page = package_file("../docs/kits.md");
    let page = std::fs::read_to_string(page).unwrap();
    let blocks = page.split("```").filter_map(|block| block.split_once('\n'));
    let bots = blocks.filter(|(_, code)| code.contains("wbw.serve(Lobber)"));
    let results = bots.map(|(language, code)| {
        let file = if language == "js" { "lobber.js" } else { "lobber.py" };
        workspace.write(file, code);
        workspace.json(&format!("run {file} contest --seed 1 --games 5 --steps 60 --force"))["standings"]
            .clone()
    });
    let results: Vec<_> = results.collect();
    assert_eq!(results, [(); 3].map(|()| results[0].clone()));
    assert!(results[0].as_array().unwrap().iter().all(|bot| bot["faults"] == 0));
}
