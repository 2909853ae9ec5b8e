//! What must hold of a stored run. A checksum finds only accidents, as anyone can make a new one.

use wbw_engine::{MAX_PLAYERS, MAX_STEPS};

use crate::model::{BotRecord, MAX_GAMES, Run, Settings};
use crate::text::steers;

/// The error says what is wrong.
type Validity = Result<(), &'static str>;

pub fn of_field(bots: &[BotRecord], settings: Settings) -> Validity {
    let Settings { steps, table, limits, .. } = settings;
    if !(1..=MAX_PLAYERS).contains(&bots.len()) {
        Err("it has no bots, or too many")
    } else if !bots.iter().all(|bot| is_plain_name(&bot.name)) {
        Err("a bot's name is not a plain word")
    } else if !(1..=MAX_STEPS).contains(&steps) || !limits.are_legal() {
        Err("its steps or limits are out of range")
    } else if table.is_some_and(|seats| !(2..bots.len()).contains(&seats)) {
        Err("its table does not fit its bots")
    } else {
        Ok(())
    }
}

pub fn of_progress(run: &Run) -> Validity {
    if !(1..=MAX_GAMES).contains(&run.games) {
        return Err("its number of games is out of range");
    } else if run.shard.is_some_and(|it| it.of > run.games || !(1..=it.of).contains(&it.part)) {
        return Err("its shard is out of range");
    }
    if run.repeats.differing_bots.last().is_some_and(|&bot| bot >= run.bots.len()) {
        return Err("it names a bot that it does not have");
    }
    let share = run.share();
    if run.done.iter().any(|games| games.start < share.start || games.end > share.end) {
        return Err("its finished games are out of range");
    }
    let count: u64 = run.done.iter().map(|games| games.end - games.start).sum();
    let has_more_rows = run.per_game.as_ref().is_some_and(|rows| rows.games > count);
    if count != run.totals.games || has_more_rows {
        return Err("its totals do not match its finished games");
    }
    Ok(())
}

/// Looser than today's rule for names, since each release must take those of the earlier ones.
fn is_plain_name(name: &str) -> bool {
    let is_plain =
        |c: char| c.is_alphanumeric() || "_-".contains(c) || !(c.is_ascii() || steers(c));
    !name.is_empty() && !name.starts_with('-') && name.chars().all(is_plain)
}
