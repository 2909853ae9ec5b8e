//! Recordings of scripted players on the original controller must match in every bit.

mod common;

use std::sync::Arc;

use serde_json::Value;
use wbw_engine::{Action, Deal, Game, Lineup, Observer, Stats, Vec2, Vec3, View};

fn numbers<const N: usize>(list: &Value) -> [f64; N] {
    std::array::from_fn(|index| list[index].as_f64().unwrap())
}

#[track_caller]
fn assert_bits<const N: usize>(ours: [f64; N], theirs: &Value) {
    assert_eq!(ours.map(f64::to_bits), numbers(theirs).map(f64::to_bits), "{ours:?} {theirs}");
}

fn action(recorded: &Value) -> Action {
    if let Some([x, y]) = recorded.get("move").map(numbers) {
        Action::Move(Vec2::new(x, y))
    } else if let Some([x, y, z]) = recorded.get("hit").map(numbers) {
        Action::Hit(Vec3::new(x, y, z))
    } else {
        Action::Wait
    }
}

struct Checker<'a> {
    lines: &'a [Value],
    frames: usize,
}

impl Observer for Checker<'_> {
    fn frame(&mut self, game: &Game) {
        let line = &self.lines[self.frames];
        let balloon = game.balloon();
        for (turn, player) in game.players().iter().enumerate() {
            let position = [player.position().x, player.position().y];
            if self.frames == 0 {
                assert_bits(position, &line["players"][turn]["start"]);
            } else {
                assert_bits(position, &line["positions"][turn]);
                assert_eq!(player.record().score(), line["scores"][turn]);
            }
        }
        if self.frames > 0 {
            let Vec3 { x, y, z } = balloon.velocity;
            assert_bits([x, y, z], &line["velocity"]);
            assert_bits([balloon.position.x, balloon.position.y, balloon.height], &line["balloon"]);
        }
        self.frames += 1;
    }
}

fn replay(trace: &str) {
    let lines: Arc<[Value]> = trace.lines().map(|line| line.parse().unwrap()).collect();
    let steps = Arc::clone(&lines);
    let script = move |view: &View<'_>| {
        let turn = &steps[view.step() as usize + 1]["turns"][view.me().turn()];
        let velocity = view.balloon().velocity;
        let first = view.players().next().unwrap().position();
        assert_bits([velocity.x, velocity.y, velocity.z], &turn["saw"]["velocity"]);
        assert_bits([first.x, first.y], &turn["saw"]["first_player"]);
        action(&turn["action"])
    };
    let players = lines[0]["players"].as_array().unwrap();
    let entrants = players.iter().map(|player| {
        let stat = |name| player[name as &str].as_f64().unwrap();
        common::scripted(Stats::new(stat("speed"), stat("strength"), stat("luck")), script.clone())
    });
    let seats = players.iter().map(|player| player["seat"].as_u64().unwrap() as usize);
    let deal = Deal::classic(lines[0]["seed"].as_u64().unwrap()).with_seats(seats.collect());
    let mut checker = Checker { lines: &lines, frames: 0 };
    let outcome = Lineup::new(entrants).unwrap().play(&deal, lines.len() as u32 - 1, &mut checker);
    assert_eq!(checker.frames, lines.len());
    assert!(outcome.records.iter().all(|record| record.fault.is_none()), "{outcome:?}");
}

#[test]
fn solo() {
    replay(include_str!("traces/solo.jsonl"));
}

#[test]
fn duel() {
    replay(include_str!("traces/duel.jsonl"));
}

#[test]
fn crowd() {
    replay(include_str!("traces/crowd.jsonl"));
}
