//! The rule that ends a contest early if one of its bots cannot play.

use crate::model::{Commands, Error, ErrorKind, FAULTS_KEPT, Result, Totals, warnings};

/// Fails if a bot has faulted in each of its first ten games, the last of which `tenth` gives.
pub fn refuse_broken_bots(
    commands: &Commands<'_>,
    totals: &Totals,
    tenth: impl Fn(usize) -> u64,
) -> Result {
    for (bot, own) in totals.bots.iter().enumerate() {
        if own.first_faults.get(FAULTS_KEPT - 1).is_some_and(|note| note.game == tenth(bot)) {
            let name = &commands.bots[bot].name;
            let first = warnings::first_fault(commands, own);
            let message = format!(
                "{name} faulted in each of the first {FAULTS_KEPT} games: mend it or leave it out. {}",
                first.unwrap_or_default(),
            );
            return Err(Error::new(ErrorKind::BotAlwaysFaults, message));
        }
    }
    Ok(())
}
