//! What a user should know about how the games went.

use wbw_engine::Discard;

use super::{BotRecord, BotTotals, Commands, FaultNote, Repeats, Totals, commonest_kinds};
use crate::text::{counted, indented};

/// Left alone, the balloon drops about every seventh step.
const STALLED_STEPS_PER_DROP: f64 = 100.0;

/// Warnings that follow from the totals alone, and so belong to the results.
pub fn about_play(commands: &Commands<'_>, totals: &Totals) -> Vec<String> {
    let steps = commands.settings.steps;
    let illegal = commands.bots.iter().zip(&totals.bots).filter_map(|(bot, own)| {
        let (name, program) = (&bot.name, commands.program);
if bot.is_program() && never_acts(own, steps) {
return Some(format!("{name} never acted. If it meant to, check that its replies have the key \"move\" or \"hit\""));
}
let (percent, cause) = mostly_illegal(own, steps)?;
Some(format!(
    "{percent:.0}% of {name}'s actions were illegal and discarded, most often as \"{cause}\". \
             `{program} play --explain {name}` with these bots shows each one"
))
    });
    let drops = totals.drops_per_game();
    let stalled = (drops + 1.0) * STALLED_STEPS_PER_DROP <= f64::from(steps);
    let stall = stalled.then(|| {
        format!(
            "play stalls: the balloon drops only {drops:.1} times in {steps} steps, so the scores \
             say little. Add bots that let it fall, such as @contest"
        )
    });
    illegal.chain(stall).collect()
}

pub fn never_acts(own: &BotTotals, steps: u32) -> bool {
    own.waits > 0 && own.waits == own.games() * u64::from(steps) && own.first_faults.is_empty()
}

/// The percentage of a bot's actions that were discarded, if that is most, and the commonest cause.
pub fn mostly_illegal(own: &BotTotals, steps: u32) -> Option<(f64, String)> {
    let actions = own.games() * u64::from(steps) - own.waits;
    let percent = 100.0 * own.discarded.iter().sum::<u64>() as f64 / actions as f64;
    let (cause, _) = Discard::ALL.iter().zip(&own.discarded).max_by_key(|pair| pair.1)?;
    (percent > 50.0).then(|| (percent, cause.key().replace('_', " ")))
}

/// One for each bot whose games do not repeat.
pub fn about_repeats(bots: &[BotRecord], repeats: &Repeats) -> Vec<String> {
    if repeats.has_differing_game && repeats.differing_bots.is_empty() {
        return vec![
            "a game came out differently when it was played again, so these results will not repeat \
             exactly"
                .into(),
        ];
    }
    let warning = |&bot: &usize| {
        format!(
            "{} plays the same game in different ways, so these results will not repeat exactly. It \
             ignores its seed, or carries state from one game to the next",
            bots[bot].name
        )
    };
    repeats.differing_bots.iter().map(warning).collect()
}

/// One for each bot that has faulted.
pub fn about_faults(commands: &Commands<'_>, totals: &Totals) -> Vec<String> {
    (0..totals.bots.len()).filter_map(|bot| about_faults_of(commands, totals, bot)).collect()
}

pub fn about_faults_of(commands: &Commands<'_>, totals: &Totals, bot: usize) -> Option<String> {
    let name = &commands.bots[bot].name;
    let own = &totals.bots[bot];
    let first = first_fault(commands, own)?;
    let faults = own.fault_count();
    let games = counted(own.games(), "game");
    let mut text = format!("{name} faulted in {faults} of {games}. {first}");
    let kinds = commonest_kinds(&own.fault_kinds);
    for kind in kinds.iter().filter(|kind| kind.example.game != own.first_faults[0].game) {
        let games = counted(kind.count, "game");
        let example = fault_example(commands, &kind.example, kind.place.as_deref());
        text += &format!("\n  Another kind of fault came in {games}, first in {example}");
    }
    let others = faults.saturating_sub(kinds.iter().map(|kind| kind.count).sum());
    if others > 0 && !kinds.is_empty() {
        text +=
            &format!("\n  Other kinds, which are left out, came in {}.", counted(others, "game"));
    }
    Some(text)
}

/// A bot's first fault, with its evidence and the command that replays it.
pub fn first_fault(commands: &Commands<'_>, own: &BotTotals) -> Option<String> {
    let note = own.first_faults.first()?;
    let kind = own.fault_kinds.iter().find(|kind| kind.example.game == note.game);
    let place = kind.and_then(|kind| kind.place.as_deref());
    Some(format!("The first was in {}", fault_example(commands, note, place)))
}

fn fault_example(commands: &Commands<'_>, note: &FaultNote, place: Option<&str>) -> String {
    let advice = commands.settings.limits.advice_on(&note.cause, place);
    format!(
        "game {}, step {}{}:\n  {}{}\n  To replay it: {}",
        note.game,
        note.step,
        place.map_or(String::new(), |place| format!(", at {place}")),
        describe_fault(&note.cause, &note.message, &note.evidence),
        advice.map_or(String::new(), |advice| format!("\n  {advice}")),
        commands.play(note.game),
    )
}

pub fn describe_fault(cause: &str, message: &str, evidence: &str) -> String {
    format!("{cause}: {message}{}", indented(evidence))
}
