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
    (seed, steps): (u64, u32),
    checks: &[Check],
) -> Result<Replayed> {
    let replay = |games: Vec<u64>| {
        let (field, mut played) = (Arc::clone(field), Vec::new());
        scheduler.for_each(
            games.into_iter(),
            move |game, referee| {
                Ok(referee.play(&field, &Deal::shuffled(seed, game), steps, &mut ()))
            },
            |game, outcome| {
                played.push(Check { game, scores: scores(&outcome) });
                Ok(())
            },
        )?;
        Result::<_>::Ok(played)
    };
    let first = replay(checks.iter().map(|check| check.game).collect())?;
    let Some(changed) = checks.iter().find(|stored| !first.contains(stored)) else {
        return Ok(Replayed::Same);
    };
    let again = replay(checks.iter().flat_map(|check| [check.game; REPEATS]).collect())?;
    let steady = again.iter().all(|check| first.contains(check));
    Ok(if steady { Replayed::Changed(changed.game) } else { Replayed::Erratic })
}
