//! Replays a few stored games, to find a bot whose code has changed under the same name.

use std::sync::Arc;

use wbw_engine::Deal;

use crate::failure::Result;
use crate::field::Field;
use crate::schedule::Scheduler;
use crate::tally::{Check, scores};

/// How often a game that differs is played again, to tell a change from chance.
const REPEATS: usize = 4;

pub enum Replayed {
    Same,
    /// This game gives other scores than were stored, and the same ones every time.
    Changed(u64),
    /// The same game gives different scores each time, so replays say nothing.
    Erratic,
}

pub fn replay_checks(
    scheduler: &Scheduler,
    field: &Arc<Field>,
    settings: (u64, u32),
    checks: &[Check],
) -> Result<Replayed> {
    let first = replay(scheduler, field, settings, checks.iter().map(|it| it.game).collect())?;
    let Some(changed) = checks.iter().find(|stored| !first.contains(stored)) else {
        return Ok(Replayed::Same);
    };
    let games = checks.iter().flat_map(|check| [check.game; REPEATS]).collect();
    let steady = replay(scheduler, field, settings, games)?.iter().all(|it| first.contains(it));
    Ok(if steady { Replayed::Changed(changed.game) } else { Replayed::Erratic })
}

/// Files have hashes, but Rust bots can be told apart only by how they play. This is their scores
/// in game 0 with no outside bots, or none if that game does not repeat.
pub fn fingerprint(
    scheduler: &Scheduler,
    field: &Field,
    settings: (u64, u32),
) -> Result<Option<Vec<i64>>> {
    let Some(field) = field.without_outside_bots() else { return Ok(None) };
    let mut games = replay(scheduler, &field, settings, vec![0; REPEATS])?;
    games.dedup();
    Ok(games.pop().filter(|_| games.is_empty()).map(|game| game.scores))
}

fn replay(
    scheduler: &Scheduler,
    field: &Arc<Field>,
    (seed, steps): (u64, u32),
    games: Vec<u64>,
) -> Result<Vec<Check>> {
    let (field, mut played) = (Arc::clone(field), Vec::new());
    scheduler.for_each(
        games.into_iter(),
        move |game, referee| Ok(referee.play(&field, &Deal::shuffled(seed, game), steps, &mut ())),
        |game, outcome| {
            played.push(Check { game, scores: scores(&outcome) });
            Ok(())
        },
    )?;
    Ok(played)
}
