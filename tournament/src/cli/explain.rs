//! `--explain`: one player's game in words.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use wbw_engine::{
    Action, Balloon, CREDIT_POINTS, Discard, Game, HIT_HEIGHT, Mark, Observer, PlayerState, REACH,
    SPLASH_POINTS, Vec2, Vec3, View,
};

use super::terminal;
use crate::model::{Result, usage};
use crate::runner::Recording;
use crate::text::harmless;

/// The steps that `NAME:100-120` asks for, and the name. Either end may be left out.
pub fn name_and_steps(request: &str) -> Result<(&str, RangeInclusive<u32>)> {
    let is_range = |text: &str| text.starts_with(|c: char| c.is_ascii_digit() || "-.".contains(c));
    let Some((name, steps)) = request.rsplit_once(':').filter(|(_, steps)| is_range(steps)) else {
        return Ok((request, 0..=u32::MAX));
    };
    let (first, last) = steps.split_once('-').or(steps.split_once("..")).unwrap_or((steps, steps));
    let end = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    match end(first, 0).zip(end(last, u32::MAX)) {
        Some((first, last)) if first <= last => Ok((name, first..=last)),
        _ => {
            Err(usage!("--explain: `{steps}` is no range of steps. Write it as in {name}:100-120"))
        }
    }
}

/// Adds to a game's recording: it prints the steps of one entrant, if one is chosen, and otherwise
/// passes on what the programs print.
pub struct Explainer {
    log: Box<dyn Recording>,
    subject: Option<(usize, RangeInclusive<u32>)>,
    seen: Option<Seen>,
    names: Vec<String>,
    /// The others that have printed something.
    silenced: BTreeSet<usize>,
}

struct Seen {
    turn: usize,
    balloon: Balloon,
    distance: f64,
}

impl Explainer {
    pub fn new(
        log: Box<dyn Recording>,
        subject: Option<(usize, RangeInclusive<u32>)>,
        names: Vec<String>,
    ) -> Self {
        Self { log, subject, seen: None, names, silenced: BTreeSet::new() }
    }

    fn say(&mut self, text: &str) {
        // Once the reader has left, the game goes on for its log.
        if terminal::print(&harmless(text)).is_err() {
            self.subject.iter_mut().for_each(|(_, steps)| *steps = u32::MAX..=u32::MAX);
        }
    }
}

impl Observer for Explainer {
    // The heading comes before the bot acts, so that whatever it prints falls under its own step.
    fn turn(&mut self, entrant: usize, view: &View<'_>) {
        if self
            .subject
            .as_ref()
            .is_some_and(|(it, steps)| *it == entrant && steps.contains(&view.step()))
        {
            let me = view.me();
            let balloon = view.balloon();
            let distance = view.to_balloon().length();
            self.seen = Some(Seen { turn: me.turn(), balloon, distance });
            self.say(&format!(
                "step {}: at {}; balloon {distance:.1} away at {}, {:.1} high, velocity {}\n",
                view.step(),
                point(me.position()),
                point(balloon.position),
                balloon.height,
                vector(balloon.velocity),
            ));
        }
    }

    fn frame(&mut self, game: &Game) {
        self.log.frame(game);
        let Some(seen) = self.seen.take() else { return };
        let notes = game.marks().filter_map(|(turn, mark)| match mark {
            Mark::Note(text) if turn == seen.turn => Some(labelled("note", text)),
            _ => None,
        });
        let events = [action_text(game, &seen)].into_iter().chain(burst(game, seen.turn));
        let lines: String = notes.chain(events.map(|line| format!("    {line}\n"))).collect();
        let is_last = |(_, steps): &(_, RangeInclusive<u32>)| game.step() > *steps.end();
        let is_last = game.step() == game.steps() || self.subject.as_ref().is_some_and(is_last);
        self.say(&(lines + if is_last { "\n" } else { "" }));
    }

    fn wants_marks(&self) -> bool {
        self.subject.is_some() || self.log.wants_marks()
    }
}

impl Recording for Explainer {
    fn printed(&mut self, entrant: usize, text: &str) {
        let name = &self.names[entrant];
        match &self.subject {
            Some((subject, _)) if *subject != entrant => {
                if !text.is_empty() && self.silenced.insert(entrant) {
                    terminal::note(&format!(
                        "What {name} prints is left out: --explain {name} shows it."
                    ));
                }
            }
            Some(_) if self.seen.is_some() => self.say(&labelled("prints", text)),
            // Steps outside the range are left out whole.
            Some((_, steps)) if *steps != (0..=u32::MAX) => {}
            _ => text.lines().for_each(|line| terminal::note(&format!("{name} prints: {line}"))),
        }
    }

    fn finish(self: Box<Self>) -> Result {
        self.log.finish()
    }
}

fn labelled(label: &str, text: &str) -> String {
    text.lines().map(|line| format!("    {label}: {line}\n")).collect()
}

fn action_text(game: &Game, seen: &Seen) -> String {
    let me = &game.players()[seen.turn];
    if let Some(fault) = &me.record().fault {
        let step = fault.step;
        let cause = fault.cause.key();
        let message = &fault.message;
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
    let height = seen.balloon.height;
    let stats = me.stats();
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
