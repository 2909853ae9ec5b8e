//! A worker's work of asking programs again about games that have been counted. That tells which of
//! them do not repeat themselves, and gives their notes and drawings in those games.

use std::collections::BTreeMap;

use wbw_engine::Mark;

use super::job::Worker;
use super::plan::ScheduledGame;
use super::retrace::{RetracedSeat, retrace};
use crate::model::Result;
use crate::model::action_log::{ActionLog, is_same_action, state_digest};
use crate::programs::protocol::{GameStart, Replies, players_json};
use crate::programs::session::{Failure, Program, Session};

/// Each game is recorded, and so may bring many marks.
const MOST_GAMES_AT_ONCE: usize = 64;

/// What a program did when it was shown one of its games again.
pub struct Rechecked {
    pub game: u64,
    /// Its place in the field, and in the game's line-up.
    pub bot: usize,
    pub seat: usize,
    /// Whether it chose another action, on a view that was the same as before.
    pub has_differed: bool,
    /// Those of each step, up to the first where it differed.
    pub marks: BTreeMap<u32, Vec<Mark>>,
}

struct CountedGame<'a> {
    game: ScheduledGame<'a>,
    log: &'a ActionLog,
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
                Some(CountedGame { seat, log: game.log?, game, follows_a_fault: false })
            });
            let mut games: Vec<_> = games.collect();
            games.sort_by_key(CountedGame::has_fault);
            let with_faults = games.iter_mut().filter(|game| game.has_fault());
            with_faults.skip(1).for_each(|game| game.follows_a_fault = true);

            let turns = program.safe_turns_at_once().min(program.games_at_once());
            for games in games.chunks(turns.clamp(1, MOST_GAMES_AT_ONCE)) {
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
    program: &Program,
    games: &[CountedGame<'_>],
    deliver: &mut dyn FnMut(Rechecked),
) -> Result {
    let mut session = Session::new(program, worker.as_caller());
    match ask(worker, bot, &mut session, games) {
        Ok(rechecked) => rechecked.into_iter().for_each(deliver),
        Err(Failure::Fatal(error)) => return Err(error),
        Err(Failure::Fault(_)) if games.len() > 1 => {
            return games
                .chunks(1)
                .try_for_each(|game| recheck(worker, bot, program, game, deliver));
        }
        Err(Failure::Fault(_)) => {}
    }
    session.close();
    Ok(())
}

fn ask(
    worker: Worker<'_>,
    bot: usize,
    session: &mut Session<'_>,
    games: &[CountedGame<'_>],
) -> Result<Vec<Rechecked>, Failure> {
    let seats =
        games.iter().map(|it| RetracedSeat::new(&it.game, it.seat, it.log, worker.heartbeat));
    let mut seats: Vec<_> = seats.collect();
    let mut replies = Replies::default();
    let players: Vec<_> =
        seats.iter().map(|it| players_json(it.logged.game.state.game())).collect();
    let starts = games.iter().enumerate().map(|(slot, CountedGame { game, seat, .. })| {
        let start = game.game_start(&seats[slot].logged.game.state, &players[slot], *seat);
        GameStart { slot, recorded: true, ..start }
    });
    session.start(&starts.collect::<Vec<_>>(), &mut replies)?;

    let found = games.iter().map(|&CountedGame { ref game, seat, .. }| Rechecked {
        game: game.deal.game(),
        bot,
        seat,
        has_differed: false,
        marks: BTreeMap::new(),
    });
    let mut found: Vec<_> = found.collect();
    let mut is_open: Vec<_> =
        (0..games.len()).map(|it| !replies.faults.contains_key(&it)).collect();
    let slots = (0..games.len()).filter(|&slot| is_open[slot]).collect();
    retrace(session, &mut seats, slots, worker.heartbeat, |turn, replies| {
        let found = &mut found[turn.slot];
        is_open[turn.slot] = !replies.faults.contains_key(&turn.slot);
        found.has_differed |= !is_open[turn.slot] || !is_same_action(turn.logged, turn.answered);
        if let Some(marks) = replies.marks.remove(&turn.slot).filter(|_| !found.has_differed) {
            found.marks.insert(turn.step, marks);
        }
        is_open[turn.slot]
    })?;

    let mut scores = Vec::new();
    for (slot, (counted, retraced)) in games.iter().zip(&mut seats).enumerate() {
        retraced.play_the_rest(worker.heartbeat);
        let state = &retraced.logged.game.state;
        // If a compiled-in bot played otherwise, the program saw other views.
        found[slot].has_differed &= state_digest(state.game()) == counted.log.ending;
        found[slot].has_differed &= !counted.follows_a_fault;
        if is_open[slot] && !counted.has_fault() {
            scores
                .push((slot, state.game().players()[state.turn_of(counted.seat)].record().score()));
        }
    }
    session.end(&scores, &mut replies)?;
    Ok(found)
}

impl CountedGame<'_> {
    fn has_fault(&self) -> bool {
        self.log.faults.iter().any(|(seat, _)| *seat == self.seat)
    }
}
