//! A worker's work of asking programs again about games that have been counted. That tells which of
//! them do not repeat themselves, and gives their notes and drawings in those games.

use std::collections::BTreeMap;
use std::sync::Arc;

use wbw_engine::{Fault, Mark};

use super::job::Worker;
use super::plan::ScheduledGame;
use super::retrace::{RetracedSeat, retrace};
use crate::model::Result;
use crate::model::action_log::{ActionLog, is_same_action, state_digest};
use crate::programs::protocol::{GameStart, Replies, players_json};
use crate::programs::session::{Asked, Failure, Program, Session};

/// Each game is recorded, and so may bring many marks.
const MOST_GAMES_AT_ONCE: usize = 64;

/// What a program did when it was shown one of its games again.
#[derive(Default)]
pub struct Rechecked {
    pub game: u64,
    /// Its place in the field, and in the game's line-up.
    pub bot: usize,
    pub seat: usize,
    /// Whether it chose another action, on a view that was the same as before.
    pub has_differed: bool,
    /// Those of each step, up to the first where it differed.
    pub marks: BTreeMap<u32, Vec<Mark>>,
    /// The first step whose marks are missing, unless it made none at all.
    pub marks_end: Option<u32>,
    has_faulted: bool,
    has_made_marks: bool,
    /// The steps whose marks are known.
    steps: u32,
}

struct CountedGame {
    game: ScheduledGame,
    log: Arc<ActionLog>,
    seat: usize,
    /// A game that a fault cuts short may leave the bot in a state that upsets the next.
    follows_a_fault: bool,
}

/// The job's numbers are the bots of the plan's field, and the games are those that it has logs of.
pub fn recheck_bots(worker: Worker<'_>, deliver: &mut dyn FnMut(Rechecked)) -> Result {
    while let Some(bots) = worker.claim(1) {
        for bot in bots.map(|bot| bot as usize) {
            let Some(program) = &worker.job.plan.field().members[bot].program else { continue };
            let games = worker.job.plan.logged_games().filter_map(|game| {
                let seat = game.seat_of(bot)?;
                Some(CountedGame { seat, log: game.log.clone()?, game, follows_a_fault: false })
            });
            let mut games: Vec<_> = games.collect();
            games.sort_by_key(CountedGame::has_fault);
            let with_faults = games.iter_mut().filter(|game| game.has_fault());
            with_faults.skip(1).for_each(|game| game.follows_a_fault = true);

            for games in games.chunks(program.hello().games_at_once.min(MOST_GAMES_AT_ONCE)) {
                recheck(worker, bot, program, games, deliver)?;
            }
        }
    }
    Ok(())
}

/// A failure says nothing of whether a bot repeats itself: it may have been slow by chance.
fn recheck(
    worker: Worker<'_>,
    bot: usize,
    program: &Arc<Program>,
    games: &[CountedGame],
    deliver: &mut dyn FnMut(Rechecked),
) -> Result {
    let mut session = Session::new(program, worker.as_caller());
    session.set_repeating(true);
    let mut found: Vec<_> = games.iter().map(|_| Rechecked::default()).collect();
    match ask(worker, &mut session, games, &mut found) {
        Ok(()) => session.close(),
        Err(Failure::Fatal(error)) => return Err(error),
        Err(Failure::Fault(_)) if games.len() > 1 => {
            return games
                .chunks(1)
                .try_for_each(|game| recheck(worker, bot, program, game, deliver));
        }
        Err(Failure::Fault(_)) => found[0].has_differed = false,
    }
    for (counted, found) in games.iter().zip(found) {
        let steps = counted.fault().map_or(counted.game.steps, |fault| fault.step);
        let (game, seat) = (counted.game.deal.game(), counted.seat);
        let marks_end = (found.has_made_marks && found.steps < steps).then_some(found.steps);
        deliver(Rechecked { game, bot, seat, marks_end, ..found });
    }
    Ok(())
}

fn ask(
    worker: Worker<'_>,
    session: &mut Session,
    games: &[CountedGame],
    found: &mut [Rechecked],
) -> Asked {
    let seats =
        games.iter().map(|it| RetracedSeat::new(&it.game, it.seat, &it.log, worker.heartbeat));
    let mut seats: Vec<_> = seats.collect();
    let mut replies = Replies::default();
    let players: Vec<_> =
        seats.iter().map(|it| players_json(it.logged.game.state.game())).collect();
    let starts = games.iter().enumerate().map(|(slot, CountedGame { game, seat, .. })| {
        let start = game.game_start(&seats[slot].logged.game.state, &players[slot], *seat);
        GameStart { slot, recorded: true, ..start }
    });
    session.start(&starts.collect::<Vec<_>>(), &mut replies)?;
    replies.faults.keys().for_each(|&slot| found[slot].has_faulted = true);

    let slots = (0..games.len()).filter(|&slot| !found[slot].has_faulted).collect();
    retrace(session, &mut seats, slots, |turn, replies| {
        let found = &mut found[turn.slot];
        found.has_faulted = replies.faults.contains_key(&turn.slot);
        let differs = |logged| found.has_faulted || !is_same_action(logged, turn.answered);
        found.has_differed |= turn.logged.is_some_and(differs);
        let marks = replies.marks.remove(&turn.slot);
        found.has_made_marks |= marks.is_some();
        if !found.has_differed {
            found.marks.extend(marks.map(|marks| (turn.step, marks)));
            found.steps = turn.step + 1;
        }
        !found.has_faulted
    })?;

    let mut scores = Vec::new();
    for (slot, (counted, retraced)) in games.iter().zip(&mut seats).enumerate() {
        retraced.play_the_rest();
        let state = &retraced.logged.game.state;
        // If a compiled-in bot played otherwise, the program saw other views.
        found[slot].has_differed &= state_digest(state.game()) == counted.log.ending;
        found[slot].has_differed &= !counted.follows_a_fault;
        if !found[slot].has_faulted && !counted.has_fault() {
            scores
                .push((slot, state.game().players()[state.turn_of(counted.seat)].record().score()));
        }
    }
    session.end(&scores, &mut replies)
}

impl CountedGame {
    fn fault(&self) -> Option<&Fault> {
        self.log.faults.iter().find(|(seat, _)| *seat == self.seat).map(|(_, fault)| fault)
    }

    fn has_fault(&self) -> bool {
        self.fault().is_some()
    }
}
