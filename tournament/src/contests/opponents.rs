//! Bots for games that the caller steps through itself, as a training environment does.

use std::collections::BTreeMap;
use std::sync::Arc;

use wbw_engine::{Action, Entrant, Fault, Lineup, Match, Roster};

use super::Contest;
use super::setup::words;
use crate::entrants::{Member, with_distinct_names};
use crate::model::warnings::describe_fault;
use crate::model::{Error, ErrorKind, Result, Stop, usage};
use crate::programs::process::affinity::Core;
use crate::programs::protocol::{GameStart, Replies, players_json};
use crate::programs::session::{Caller, Failure, PausedSession, Program, Session, end_together};

/// For a program that takes only a few games at once.
const MOST_PROCESSES: usize = 256;
/// The turns of an exchange share one turn's time.
const MOST_TURNS_AT_ONCE: usize = 256;

/// Starts [`Opponents`]. Of a contest's settings, only those for programs matter here.
pub type OpponentsBuilder = Contest<OpponentsOptions>;

/// The settings that only an [`OpponentsBuilder`] has.
#[derive(Clone, Debug, Default)]
pub struct OpponentsOptions {
    bots: Vec<String>,
}

/// Any bots, for [`Match`]es in which you play the other entrants. A compiled-in bot plays its own
/// turns there. At a program's turn the match pauses, and [`act`](Self::act) answers for many
/// games at once. The programs end when it is dropped.
///
/// ```
/// use wbw::{Deal, Entrant, OpponentsBuilder, Stats};
///
/// let me = Entrant::driven("Me", Stats::new(4.0, 2.0, 4.0));
/// let mut opponents = OpponentsBuilder::new(wbw::roster(), ["Weakling"]).start(vec![me])?;
/// let mut game = opponents.lineup().start(&Deal::shuffled(1, 0), 100, &mut ());
/// opponents.begin(&[&game])?;
/// while let Some(entrant) = game.advance(&mut ()) {
///     let action = match entrant {
///         0 => game.view().flee(),
///         _ => opponents.act(entrant, &[(0, &game)])?.remove(0).unwrap_or_default(),
///     };
///     game.play(action, &mut ());
/// }
/// opponents.end(&[(0, &game)])?;
/// assert!(game.finish(&mut ()).records[1].hits > 0);
/// # Ok::<(), wbw::Error>(())
/// ```
pub struct Opponents {
    lineup: Lineup,
    /// By their places in the line-up.
    programs: BTreeMap<usize, Opponent>,
}

struct Opponent {
    name: String,
    parameters: BTreeMap<String, f64>,
    program: Arc<Program>,
    /// Each has as many of the games as the program takes at once.
    sessions: Vec<PausedSession>,
    /// By the game, until its next turn.
    faults: BTreeMap<usize, Fault>,
}

impl OpponentsBuilder {
    /// These bots, which are named as on the command line. There may be none.
    pub fn new(roster: Roster, bots: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::with_options(roster, OpponentsOptions { bots: words(bots) })
    }

    /// Builds and starts the programs. In the line-up, the opponents follow your own entrants.
    pub fn start(&self, mut own: Vec<Entrant>) -> Result<Opponents> {
        let resolver = self.setup.resolver()?;
        let bots = &self.options.bots;
        let members = if bots.is_empty() { Vec::new() } else { resolver.all(bots)? };
        let members = with_distinct_names(members);
        let is_taken = |name: &&String| own.iter().any(|entrant| entrant.name() == *name);
        if let Some(name) = members.iter().map(|member| &member.record.name).find(is_taken) {
            return Err(usage!("{name} is a learner's name: give that bot another, as NAME=BOT"));
        }
        let first = own.len();
        own.extend(members.iter().map(Member::entrant));
        let lineup = Lineup::new(own).map_err(|error| usage!("{error}"))?;
        resolver.keep_programs_running();
        let programs = (first..).zip(members).filter_map(|(entrant, member)| {
            let opponent = Opponent {
                name: member.record.name,
                parameters: member.record.parameters,
                program: member.program?,
                sessions: Vec::new(),
                faults: BTreeMap::new(),
            };
            Some((entrant, opponent))
        });
        Ok(Opponents { lineup, programs: programs.collect() })
    }
}

impl Opponents {
    /// Your own entrants, and then the opponents.
    pub fn lineup(&self) -> &Lineup {
        &self.lineup
    }

    /// The places in the line-up that programs have.
    pub fn programs(&self) -> impl Iterator<Item = usize> {
        self.programs.keys().copied()
    }

    /// Tells the programs of these games, which from now on are known by their places in this list.
    /// They forget all earlier ones, and must be asked for each of their turns from the first.
    pub fn begin(&mut self, games: &[&Match]) -> Result {
        let players: Vec<_> = games.iter().map(|game| players_json(game.game())).collect();
        for (&entrant, opponent) in &mut self.programs {
            let size = opponent.program.games_at_once();
            let processes = games.len().div_ceil(size);
            if processes > MOST_PROCESSES {
                return Err(usage!(
                    "{} would need {processes} processes for these games, and the limit is \
                     {MOST_PROCESSES}: play fewer at once, or write it with a kit",
                    opponent.name
                ));
            }
            opponent.sessions.resize_with(processes, PausedSession::default);
            opponent.faults.clear();
            let parameters = opponent.parameters.clone();
            for (index, (games, players)) in
                games.chunks(size).zip(players.chunks(size)).enumerate()
            {
                let starts =
                    games.iter().zip(players).enumerate().map(|(slot, (game, players))| {
                        GameStart { slot, ..GameStart::of(game, entrant, &parameters, players) }
                    });
                let starts: Vec<_> = starts.collect();
                opponent.send(index, |session, replies| session.start(&starts, replies))?;
            }
        }
        Ok(())
    }

    /// A program's answers in games that have paused for it, which come in rising order. After a
    /// fault, call [`Match::fault`] and play a wait. It fails if a process with several games does.
    ///
    /// # Panics
    /// If the entrant is not a program, or a game has not [begun](Self::begin).
    pub fn act(
        &mut self,
        entrant: usize,
        games: &[(usize, &Match)],
    ) -> Result<Vec<Result<Action, Fault>>> {
        let opponent = self.programs.get_mut(&entrant).expect("the entrant is a program");
        let size = opponent.program.games_at_once();
        let mut answers = Vec::with_capacity(games.len());
        let by_process = games.chunk_by(|one, next| one.0 / size == next.0 / size);
        for games in by_process.flat_map(|games| games.chunks(MOST_TURNS_AT_ONCE)) {
            let is_asked = |(game, _): &&(usize, &Match)| !opponent.faults.contains_key(game);
            let asked: Vec<_> = games.iter().filter(is_asked).collect();
            let mut actions = Vec::new();
            if let Some((first, _)) = asked.first() {
                actions = opponent.send(first / size, |session, replies| {
                    asked
                        .iter()
                        .for_each(|(game, state)| session.add_view(game % size, &state.view()));
                    session.exchange(replies)
                })?;
            }
            let mut actions = asked.iter().map(|(game, _)| game).zip(actions).peekable();
            for (game, _) in games {
                let action = actions.next_if(|(asked, _)| *asked == game).map(|(_, action)| action);
                answers
                    .push(opponent.faults.remove(game).map_or(Ok(action.unwrap_or_default()), Err));
            }
        }
        Ok(answers)
    }

    /// Tells the programs their scores in these games, which come in rising order.
    pub fn end(&mut self, games: &[(usize, &Match)]) -> Result {
        for (&entrant, opponent) in &mut self.programs {
            let size = opponent.program.games_at_once();
            for games in games.chunk_by(|one, next| one.0 / size == next.0 / size) {
                let scores = games.iter().filter_map(|(game, state)| {
                    let record = state.game().players()[state.turn_of(entrant)].record();
                    record.fault.is_none().then(|| (game % size, record.score()))
                });
                let scores: Vec<_> = scores.collect();
                opponent
                    .send(games[0].0 / size, |session, replies| session.end(&scores, replies))?;
            }
        }
        Ok(())
    }
}

impl Opponent {
    /// Sends a message to the process with this index, notes its faults, and returns its actions.
    fn send(
        &mut self,
        index: usize,
        message: impl FnOnce(&mut Session<'_>, &mut Replies) -> Result<(), Failure>,
    ) -> Result<Vec<Action>> {
        let caller = Caller { worker: index, core: &Core::any(), stop: &Stop::new() };
        let mut session = std::mem::take(&mut self.sessions[index]).resume(&self.program, caller);
        let mut replies = Replies::default();
        let sent = message(&mut session, &mut replies);
        let has_one_game = session.slots() == 1;
        self.sessions[index] = session.pause();
        match sent {
            Ok(()) => {}
            Err(Failure::Fatal(error)) => return Err(error),
            Err(Failure::Fault(failed)) if has_one_game => {
                replies.faults = [(0, failed.fault)].into()
            }
            Err(Failure::Fault(failed)) => {
                let Fault { cause, message, evidence, .. } = &failed.fault;
                let what = describe_fault(cause.key(), message, evidence);
                let message = format!("{} failed in the middle of its games: {what}", self.name);
                return Err(Error::new(ErrorKind::BotCannotStart, message));
            }
        }
        let first = index * self.program.games_at_once();
        self.faults.extend(replies.faults.into_iter().map(|(slot, fault)| (first + slot, fault)));
        Ok(replies.actions)
    }
}

impl Drop for Opponents {
    fn drop(&mut self) {
        let stop = Stop::new();
        let caller = Caller { worker: 0, core: &Core::any(), stop: &stop };
        let mut programs = Vec::new();
        for Opponent { program, sessions, .. } in std::mem::take(&mut self.programs).into_values() {
            // A session that is dropped hands its process back to be ended.
            sessions.into_iter().for_each(|session| drop(session.resume(&program, caller)));
            programs.push(program);
        }
        end_together(&programs, &stop);
    }
}
