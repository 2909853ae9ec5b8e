//! `--explain`: one player's game in words.

use wbw_engine::{
    Action, Balloon, CREDIT_POINTS, Discard, Game, HIT_HEIGHT, Observer, PlayerState, REACH,
    SPLASH_POINTS, Vec2, Vec3, View,
};

use crate::terminal;

/// Prints each step of one entrant, or does nothing.
pub struct Explainer {
    entrant: Option<usize>,
    seen: Option<Seen>,
}

struct Seen {
    turn: usize,
    position: Vec2,
    balloon: Balloon,
    distance: f64,
}

impl Explainer {
    pub fn new(entrant: Option<usize>) -> Self {
        Self { entrant, seen: None }
    }
}

impl Observer for Explainer {
    fn turn(&mut self, entrant: usize, view: &View<'_>) {
        if self.entrant == Some(entrant) {
            let (me, distance) = (view.me(), view.to_balloon().length());
            let balloon = view.balloon();
            self.seen = Some(Seen { turn: me.turn(), position: me.position(), balloon, distance });
        }
    }

    fn frame(&mut self, game: &Game) {
        let Some(seen) = self.seen.take() else { return };
        let Seen { position, balloon, distance, turn } = seen;
        let mut lines = vec![
            format!(
                "step {}: at {}; balloon {distance:.1} away at {}, {:.1} high, velocity {}",
                game.step() - 1,
                point(position),
                point(balloon.position),
                balloon.height,
                vector(balloon.velocity),
            ),
            deed(game, &seen),
        ];
        lines.extend(burst(game, turn));
        let end = if game.step() == game.steps() { "\n\n" } else { "\n" };
        // Once the reader has left, the game goes on for its log.
        if terminal::print(&terminal::harmless(&(lines.join("\n    ") + end))).is_err() {
            self.entrant = None;
        }
    }
}

fn deed(game: &Game, seen: &Seen) -> String {
    let me = &game.players()[seen.turn];
    if let Some(fault) = &me.record().fault {
        let (step, cause, message) = (fault.step, fault.cause.key(), &fault.message);
        return format!("stands still: it faulted at step {step} ({cause}: {message})");
    }
    let (verb, amount, length) = match me.action() {
        Action::Move(step) => ("move", point(step), step.length()),
        Action::Hit(force) => ("hit", vector(force), force.length()),
        _ => return "does nothing".into(),
    };
    match (me.discard(), game.last_hitter()) {
        (Some(cause), _) => {
            format!("{verb} discarded: {}. It tried {amount}", reason(cause, me, seen, length))
        }
        (None, Some(hitter)) if verb == "hit" && hitter == seen.turn => {
            format!("hits {amount}, and is the last hitter")
        }
        (None, Some(hitter)) if verb == "hit" => {
            format!("hits {amount}, but {} also hits and wins the credit", game.name(hitter))
        }
        (None, _) => format!("moves {amount} to {}", point(me.position())),
    }
}

fn reason(cause: Discard, me: &PlayerState, seen: &Seen, length: f64) -> String {
    let (height, stats) = (seen.balloon.height, me.stats());
    let (subject, value, unit, limit) = match cause {
        Discard::TooHigh => ("the balloon is", height, " high", HIT_HEIGHT),
        Discard::OutOfReach => ("the balloon is", seen.distance, " away", REACH),
        Discard::TooStrong => ("its force is", length, "", stats.strength()),
        Discard::TooFast => ("it is", length, " long", stats.speed()),
        _ => return "a number in it is NaN or infinite".into(),
    };
    // With as many places as it takes to show that the value is over.
    let shows = |text: &String| text.parse().is_ok_and(|shown: f64| shown > limit);
    let value = (1..9).map(|places| number(value, places)).find(shows).unwrap_or(value.to_string());
    format!("{subject} {value}{unit}, and the limit is {limit}")
}

fn burst(game: &Game, me: usize) -> Option<String> {
    let splash = game.splash()?;
    let credit = match splash.credited {
        Some(hitter) => format!("{} gains {CREDIT_POINTS}", game.name(hitter)),
        None => "nobody has hit yet".into(),
    };
    Some(format!(
        "drop: {} is splashed and loses {SPLASH_POINTS}, {credit}. Its own risk was {:.0}%; its score is {}",
        game.name(splash.victim),
        100.0 * game.splash_odds().nth(me)?,
        game.players()[me].record().score(),
    ))
}

fn number(value: f64, places: usize) -> String {
    if value.abs() < 1e9 { format!("{value:.places$}") } else { format!("{value:.places$e}") }
}

fn point(point: Vec2) -> String {
    format!("({}, {})", number(point.x, 1), number(point.y, 1))
}

fn vector(vector: Vec3) -> String {
    format!("({})", [vector.x, vector.y, vector.z].map(|part| number(part, 1)).join(", "))
}
