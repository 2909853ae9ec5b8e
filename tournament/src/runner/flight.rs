//! Games that one thread plays side by side, so that a program gets all its waiting turns at once.
//!
//! When a process breaks down with several games open, nobody knows which of them did it. Those
//! games are abandoned, to be played again singly, so the size of a flight never changes a result.

use std::sync::Arc;
use std::time::Duration;

use wbw_engine::{Fault, Mark, Sitting, View};

use super::Recording;
use super::plan::Fixture;
use super::shift::Job;
use super::watch::Beacon;
use crate::model::{Finished, Result};
use crate::programs::protocol::v1::Entry;
use crate::programs::protocol::v2::{Opening, Replies};
use crate::programs::session::{Break, Line, Program};

/// Calls a sitting's method with the watchdog's marker, and the recording if there is one.
macro_rules! observed {
    ($beacon:expr, $game:expr, |$observer:ident| $call:expr) => {{
        let mut marker = $beacon.marker($game.fixture.number);
        match $game.recording.as_deref_mut() {
            None => {
                let $observer = &mut marker;
                $call
            }
            Some(recording) => {
                let $observer = &mut (&mut marker, recording);
                $call
            }
        }
    }};
}

pub struct Flight<'a> {
    beacon: &'a Beacon,
    /// None once abandoned.
    games: Vec<Option<Game<'a>>>,
    desks: Vec<Desk<'a>>,
    replies: Replies,
    landing: Landing<'a>,
}

#[derive(Default)]
pub struct Landing<'a> {
    pub abandoned: Vec<Fixture<'a>>,
    pub has_broken: bool,
    /// How long the slowest program took over an exchange.
    pub pace: Duration,
}

struct Game<'a> {
    fixture: Fixture<'a>,
    sitting: Sitting,
    recording: Option<Box<dyn Recording>>,
    /// For each entrant that is a program, its desk and its slot there.
    places: Vec<(u32, u32)>,
}

/// One program's part in a flight.
struct Desk<'a> {
    program: &'a Arc<Program>,
    line: Line<'a>,
    /// The game and the entrant of each slot.
    slots: Vec<(usize, usize)>,
    /// The slots whose turns the next exchange asks for.
    waiting: Vec<u32>,
    has_broken: bool,
}

impl<'a> Flight<'a> {
    pub fn fly(
        job: &'a Job,
        beacon: &'a Beacon,
        fixtures: Vec<Fixture<'a>>,
        deliver: &mut dyn FnMut(Finished),
    ) -> Result<Landing<'a>> {
        let (games, desks, replies, landing) = Default::default();
        let mut flight = Self { beacon, games, desks, replies, landing };
        fixtures.into_iter().try_for_each(|fixture| flight.seat(job, fixture))?;
        (0..flight.desks.len()).try_for_each(|desk| flight.start(desk))?;
        (0..flight.games.len()).for_each(|game| flight.advance(game));
        let mut asked = Vec::new();
        while flight.desks.iter().any(|desk| !desk.waiting.is_empty()) {
            (0..flight.desks.len()).try_for_each(|desk| flight.exchange(desk, &mut asked))?;
        }
        (0..flight.desks.len()).try_for_each(|desk| flight.end(desk))?;
        for mut game in flight.games.into_iter().flatten() {
            let outcome = observed!(beacon, game, |observer| game.sitting.finish(observer));
            game.recording.map_or(Ok(()), |recording| recording.finish())?;
            deliver(game.fixture.finished(outcome));
        }
        Ok(flight.landing)
    }

    fn seat(&mut self, job: &'a Job, fixture: Fixture<'a>) -> Result {
        let mut places = vec![(0, 0); fixture.seats()];
        for (entrant, member) in fixture.members().enumerate() {
            let Some(program) = &member.program else { continue };
            let known = self.desks.iter().position(|desk| Arc::ptr_eq(desk.program, program));
            let desk = known.unwrap_or_else(|| {
                let (line, (slots, waiting)) = (Line::new(program, &job.halt), Default::default());
                self.desks.push(Desk { program, line, slots, waiting, has_broken: false });
                self.desks.len() - 1
            });
            places[entrant] = (desk as u32, self.desks[desk].slots.len() as u32);
            self.desks[desk].slots.push((self.games.len(), entrant));
        }
        struct Unseated<'a> {
            fixture: Fixture<'a>,
            recording: Option<Box<dyn Recording>>,
        }
        let mut game = Unseated { recording: job.plan.start_recording(&fixture)?, fixture };
        let (lineup, Fixture { deal, steps, .. }) = (game.fixture.lineup(), &game.fixture);
        let sitting = observed!(self.beacon, game, |observer| lineup.sit(deal, *steps, observer));
        self.games.push(Some(Game {
            fixture: game.fixture,
            sitting,
            recording: game.recording,
            places,
        }));
        Ok(())
    }

    fn start(&mut self, index: usize) -> Result {
        let desk = &mut self.desks[index];
        // A game that another program has had abandoned gives up its slot.
        desk.slots.retain(|&(game, _)| self.games[game].is_some());
        for (slot, &(game, entrant)) in desk.slots.iter().enumerate() {
            self.games[game].iter_mut().for_each(|game| game.places[entrant].1 = slot as u32);
        }
        let games = desk.slots.iter().enumerate().filter_map(|(slot, &(game, entrant))| {
            Some(self.games[game].as_ref()?.opening(slot, entrant))
        });
        let openings: Vec<_> = games.collect();
        if openings.is_empty() {
            return Ok(());
        }
        let answered = desk.line.start(&openings, &mut self.replies);
        self.settle(index, answered)
    }

    /// Plays on in a game until a program must act, and queues that turn.
    #[inline]
    fn advance(&mut self, index: usize) {
        let Some(game) = &mut self.games[index] else { return };
        if let Some(entrant) = observed!(self.beacon, game, |it| game.sitting.advance(it)) {
            let (desk, slot) = game.places[entrant];
            let desk = &mut self.desks[desk as usize];
            desk.line.add_turn(slot as usize, &game.sitting.view());
            desk.waiting.push(slot);
        }
    }

    fn exchange(&mut self, index: usize, asked: &mut Vec<u32>) -> Result {
        let desk = &mut self.desks[index];
        if desk.waiting.is_empty() {
            return Ok(());
        }
        asked.clear();
        std::mem::swap(asked, &mut desk.waiting);
        let answered = desk.line.exchange(&mut self.replies);
        for (slot, marks) in std::mem::take(&mut self.replies.marks) {
            let game = self.games[desk.slots[slot].0].as_ref();
            if let Some(game) = game.filter(|_| asked.contains(&(slot as u32))) {
                marks.into_iter().for_each(|mark| attach(&game.sitting.view(), mark));
            }
        }
        // A fault in a game that is not waiting here would fall on a step that the flight chose.
        self.replies.faults.retain(|&slot, _| asked.contains(&(slot as u32)));
        self.settle(index, answered)?;
        let has_broken = self.desks[index].has_broken;
        for (row, &slot) in asked.iter().enumerate() {
            let number = self.desks[index].slots[slot as usize].0;
            let has_faulted = has_broken || self.replies.faults.contains_key(&(slot as usize));
            if let Some(game) = self.games[number].as_mut().filter(|_| !has_faulted) {
                game.sitting.play(self.replies.actions[row]);
            }
            self.advance(number);
        }
        Ok(())
    }

    fn end(&mut self, index: usize) -> Result {
        let desk = &mut self.desks[index];
        let scores = desk.slots.iter().enumerate().filter_map(|(slot, &(game, entrant))| {
            let players = self.games[game].as_ref()?.sitting.game().players();
            let record = players.iter().find(|player| player.entrant() == entrant)?.record();
            record.fault.is_none().then(|| (slot, record.score()))
        });
        let answered = desk.line.end(&scores.collect::<Vec<_>>(), &mut self.replies);
        self.landing.pace = self.landing.pace.max(desk.line.pace());
        self.settle(index, answered)?;
        self.desks[index].line.release();
        Ok(())
    }

    /// Passes on what a program printed, and charges its faults.
    fn settle(&mut self, index: usize, answered: Result<(), Break>) -> Result {
        let desk = &mut self.desks[index];
        let (mut printed, mut faults) = (desk.line.printed(), Vec::new());
        match answered {
            Ok(()) => {
                faults.extend(self.replies.faults.iter().map(|(&slot, it)| (slot, it.clone())))
            }
            Err(Break::Fatal(error)) => return Err(error),
            Err(Break::Fault { mut fault, printed: all, .. }) => {
                (desk.has_broken, self.landing.has_broken) = (true, true);
                if desk.slots.iter().any(|slot| slot.0 != desk.slots[0].0) {
                    let games = desk.slots.iter().filter_map(|slot| self.games[slot.0].take());
                    self.landing.abandoned.extend(games.map(|game| game.fixture));
                } else if desk.line.echoes() {
                    (printed, fault.evidence) = (Some(all), String::new());
                }
                faults.extend((0..desk.slots.len()).map(|slot| (slot, Fault::clone(&fault))));
            }
        }
        if let Some((text, &(game, entrant))) = printed.zip(desk.slots.first())
            && let Some(Game { recording: Some(recording), .. }) = &mut self.games[game]
        {
            recording.printed(entrant, &text);
        }
        for (slot, fault) in faults {
            let (game, entrant) = desk.slots[slot];
            if let Some(game) = &mut self.games[game] {
                observed!(self.beacon, game, |it| game.sitting.fault(entrant, fault, it));
            }
        }
        Ok(())
    }
}

impl<'a> Game<'a> {
    fn opening(&self, slot: usize, entrant: usize) -> Opening<'_> {
        let (game, seed) = (self.sitting.game(), self.sitting.seed(entrant));
        let member = self.fixture.members().nth(entrant).expect("the entrant sits");
        Opening {
            slot,
            seed: seed.value(),
            classic: seed.is_classic(),
            recorded: self.recording.as_ref().is_some_and(|it| it.wants_marks()),
            steps: self.fixture.steps,
            you: game.players().iter().position(|it| it.entrant() == entrant).unwrap_or(0),
            parameters: &member.record.parameters,
            players: Entry::all(game),
        }
    }
}

fn attach(view: &View<'_>, mark: Mark) {
    match mark {
        Mark::Note(text) => view.note(text),
        Mark::Point(point) => view.draw_point(point),
        Mark::Line(from, to) => view.draw_line(from, to),
        Mark::Circle(centre, radius) => view.draw_circle(centre, radius),
        _ => {}
    }
}
