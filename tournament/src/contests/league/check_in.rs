//! An entry's trial games.

use std::path::Path;
use std::time::Duration;

use wbw_engine::{Fault, FaultCause};

use super::super::Setup;
use super::super::replays::Replays;
use crate::entrants::{Field, compiled_members};
use crate::model::action_log::ActionLogs;
use crate::model::warnings::{describe_fault, mostly_illegal, never_acts};
use crate::model::{EntryResult, FAULTS_KEPT, FaultNote, Finished, LeagueEntry, Totals, problem};
use crate::programs::diagnosis;
use crate::programs::discovery::Source;
use crate::programs::session::Program;
use crate::runner::{Plan, Runner, WantedActions};

/// The same everywhere, so that an entrant's own check is the host's. It tells nothing of a round's.
const SEED: u64 = 0;
const GAMES: u64 = 3;

/// Builds an entry whose paths start from `base`, and plays it beside the seven contestants. It only
/// has to start if it is `proven`, as a version is that played the last round under the same rules.
pub fn check_in(
    setup: &Setup,
    source: &Source,
    base: &Path,
    proven: Option<&LeagueEntry>,
) -> EntryResult<LeagueEntry> {
    let mut resolver = setup.resolver()?;
    resolver.base = base.into();
    let member = resolver.entry(source)?;
    let program = member.program.as_deref().expect("an entry is a program");
    let mut entry = LeagueEntry {
        own_name: member.record.name.clone(),
        own_author: program.launch.entry.record.author.clone(),
        helpers_sha256: program.launch.entry.record.helpers_sha256.clone(),
        hello: program.hello().line.clone(),
        plays_one_at_a_time: program.hello().games_at_once == 1,
        main_file: program.launch.entry.main_file.clone(),
        has_built_in_bots: program.launch.entry.has_built_in_bots,
        ..LeagueEntry::default()
    };
    if let Some(&LeagueEntry { ignores_seed, ms_per_game, .. }) = proven {
        return Ok(LeagueEntry { ignores_seed, ms_per_game, ..entry });
    }
    let field =
        &Field::with_first(&member, &compiled_members(&setup.roster, &["contest".into()])?)?;
    let settings = setup.settings_with(SEED, None);
    let runner = &Runner::new(1, 1, settings, &setup.host.stop)?;
    let tried = try_games(Replays { runner, field, settings }, program, &mut entry);
    if program.launch.has_changed() {
        return Err(problem!(Faults, "changes its own code as it plays").into());
    }
    tried.map(|()| entry)
}

fn try_games(replays: Replays<'_>, program: &Program, entry: &mut LeagueEntry) -> EntryResult {
    let played = play_trial_games(replays, program)?;
    entry.ms_per_game = replays.field.ms_per_game().into_values().sum();
    entry.concerns.extend(about_faults(&played, program));
    entry.concerns.extend(about_illegal_actions(&played, replays.settings.steps));
    let mut logs: ActionLogs =
        played.into_iter().filter_map(|game| Some((game.game, game.log?))).collect();
    // A new process shows chance that is drawn only once, as it starts.
    program.renew();
    entry.ignores_seed = !replays.programs_that_differ(&mut logs)?.is_empty();
    Ok(())
}

/// Plays a few games, and more for as long as it faults in each, or is over its budget.
fn play_trial_games(replays: Replays<'_>, program: &Program) -> EntryResult<Vec<Finished>> {
    let Replays { runner, field, settings } = replays;
    program.budget.allow(FAULTS_KEPT as u64);
    let mut played = Vec::new();
    for games in [0..GAMES, GAMES..FAULTS_KEPT as u64] {
        let kept = WantedActions { games: games.clone(), highlights: false };
        let plan = Plan::of_games(field, settings, games.clone().collect()).keeping_actions(kept);
        played.extend(runner.all(plan, games.count())?);

        let budget = settings.limits.game_ms.map(Duration::from_millis);
        let seems_slow = played.len() < FAULTS_KEPT && program.budget.time_per_game() > budget;
        if let Some(fault) = faults(&played).find(|it| it.cause == FaultCause::Budget) {
            let fix = "make it faster, or have the host raise game_budget";
            return Err(problem!(Budget, "is too slow: {}: {fix}", fault.message).into());
        } else if faults(&played).count() < played.len() && !seems_slow {
            return Ok(played);
        }
    }
    let first = faults(&played).next().expect("it faulted in each game");
    let main_file = program.launch.entry.main_file.as_deref();
    let found = diagnosis::of_fault(&FaultNote::new(0, first), first.place.as_deref(), main_file);
    let advice = settings.limits.advice_on(first.cause.key(), first.place.as_deref());
    let lines: Vec<String> =
        about_faults(&played, program).into_iter().chain(advice.map(Into::into)).collect();
    Err(problem!(Faults, "{}", lines.join("\n")).with_diagnosis(found).into())
}

fn faults(played: &[Finished]) -> impl Iterator<Item = &Fault> {
    played.iter().filter_map(|game| game.outcome.records[0].fault.as_deref())
}

fn about_faults(played: &[Finished], program: &Program) -> Option<String> {
    let first = faults(played).next()?;
    let evidence = program.launch.with_short_paths(&first.evidence);
    Some(format!(
        "faulted in {} of {} trial games\n  The first was at step {}:\n  {}",
        faults(played).count(),
        played.len(),
        first.step,
        describe_fault(first.cause.key(), &first.message, &evidence)
    ))
}

fn about_illegal_actions(played: &[Finished], steps: u32) -> Option<String> {
    let mut totals = Totals::new(played[0].outcome.records.len(), None);
    played.iter().for_each(|game| totals.add(game));
    if never_acts(&totals.bots[0], steps) {
        return Some("never acted in its trial games".into());
    }
    let (percent, cause) = mostly_illegal(&totals.bots[0], steps)?;
    Some(format!(
        "had {percent:.0}% of its actions discarded as illegal, most often as \"{cause}\""
    ))
}
