//! Which bots do not play the same game in the same way each time.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use wbw_engine::{Game, Observer};

use super::replays::Replays;
use crate::model::Result;
use crate::model::action_log::{ActionLogs, action_bits, digest};
use crate::runner::{Plan, Recording};
use crate::threads::lock;

/// Only this many turns of a game are compared.
const MOST_TURNS: usize = 1 << 20;

/// Shows each program its turns of these games again. Returns those that chose other actions, by
/// their places in the field. The logs get the notes and drawings that come with the same actions.
pub fn programs_that_differ(
    replays: Replays<'_>,
    logs: &mut ActionLogs,
) -> Result<BTreeSet<usize>> {
    let mut differing = BTreeSet::new();
    if logs.is_empty() {
        return Ok(differing);
    }
    let plan = Plan::of(replays.field, replays.settings).following(logs.clone());
    for found in replays.runner.recheck(plan)? {
        differing.extend(found.has_differed.then_some(found.bot));
        if let Some(log) = logs.get_mut(&found.game).filter(|_| !found.marks.is_empty()) {
            let marks = found.marks.into_iter().map(|(step, marks)| ((step, found.seat), marks));
            Arc::make_mut(log).marks.extend(marks);
        }
    }
    Ok(differing)
}

/// Plays these games twice, and returns the bots whose actions were the first to differ. Programs
/// follow `logs`, so a game that has programs and no log is left out.
pub fn compiled_bots_that_differ(
    replays: Replays<'_>,
    games: impl Iterator<Item = u64>,
    logs: &ActionLogs,
) -> Result<BTreeSet<usize>> {
    let bots = &replays.field.bots;
    let tables = replays.settings.tables(bots.len());
    let seated = |game| tables.map_or_else(|| Vec::from_iter(0..bots.len()), |it| it.seated(game));
    let can_tell = |game: &u64| {
        let programs = seated(*game).into_iter().filter(|&bot| bots[bot].is_program()).count();
        programs == 0 || (programs < seated(*game).len() && logs.contains_key(game))
    };
    let games: Vec<u64> = games.filter(can_tell).collect();
    let first = turns_of(replays, &games, logs)?;
    let second = turns_of(replays, &games, logs)?;
    let differing = first.iter().zip(second.values()).filter_map(|((&game, first), second)| {
        let (turn, _) = first.iter().zip(second).find(|(one, other)| one != other)?;
        Some(seated(game)[turn.seat as usize])
    });
    Ok(differing.collect())
}

#[derive(PartialEq)]
struct TurnDigest {
    seat: u32,
    action: u32,
}

/// By the number of the game.
type Turns = BTreeMap<u64, Vec<TurnDigest>>;

fn turns_of(replays: Replays<'_>, games: &[u64], logs: &ActionLogs) -> Result<Turns> {
    let all = Arc::<Mutex<Turns>>::default();
    let shared = Arc::clone(&all);
    let plan = Plan::of_games(replays.field, replays.settings, games.to_vec());
    let plan = plan.following(logs.clone()).recording(u64::MAX, move |_, deal| {
        let all = Arc::clone(&shared);
        Ok(Some(Box::new(TurnRecorder { game: deal.game(), turns: Vec::new(), all })))
    });
    replays.runner.all(plan, games.len())?;
    Ok(std::mem::take(&mut lock(&all)))
}

struct TurnRecorder {
    game: u64,
    turns: Vec<TurnDigest>,
    all: Arc<Mutex<Turns>>,
}

impl Observer for TurnRecorder {
    fn frame(&mut self, game: &Game) {
        let turns = game.players().iter().map(|player| TurnDigest {
            seat: player.entrant() as u32,
            action: digest(action_bits(player.action())) as u32,
        });
        self.turns.extend(turns.take(MOST_TURNS - self.turns.len()));
    }
}

impl Recording for TurnRecorder {
    fn finish(self: Box<Self>) -> Result {
        lock(&self.all).insert(self.game, self.turns);
        Ok(())
    }
}
