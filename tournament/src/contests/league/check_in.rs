//! An entry's trial games.

use std::path::Path;
use std::time::Duration;

use wbw_engine::{Discard, Fault, FaultCause};

use super::super::Setup;
use super::super::replays::Replays;
use crate::entrants::{Field, Resolver, compiled_members};
use crate::model::action_log::ActionLogs;
use crate::model::warnings::describe_fault;
use crate::model::{EntryResult, FAULTS_KEPT, FaultNote, Finished, LeagueEntry, Settings, problem};
use crate::programs::diagnosis;
use crate::programs::discovery::Source;
use crate::programs::session::Program;
use crate::runner::{Plan, Runner, WantedActions};

/// The same everywhere, so that an entrant's own check is the host's. It tells nothing of a round's.
const SEED: u64 = 0;
const GAMES: u64 = 3;

pub struct CheckIn<'a> {
    pub setup: &'a Setup,
    /// The folder that entries' paths start from.
    pub base: &'a Path,
    pub steps: u32,
    /// This version in the last round, if that had the same rules. Then it only has to start.
    pub proven: Option<&'a LeagueEntry>,
}

pub struct CheckInReport {
    /// The name that it gives itself.
    pub name: String,
    pub hello: String,
    pub author: Option<String>,
    pub ignores_seed: bool,
    pub ms_per_game: f64,
    pub main_file: Option<String>,
    pub has_built_in_bots: bool,
    /// What went wrong in games that it passed all the same.
    pub concerns: Vec<String>,
}

/// A program's own time for a game, once it has played one.
pub fn ms_per_game(program: &Program) -> Option<f64> {
    Some(program.budget().time_per_game()?.as_micros() as f64 / 1e3)
}

impl CheckIn<'_> {
    /// Builds an entry, and plays it beside the seven contestants.
    pub fn run(&self, source: &Source) -> EntryResult<CheckInReport> {
        let (Setup { roster, host, .. }, limits) = (self.setup, self.setup.limits());
        let resolver = Resolver::new(roster, limits, host).in_folder(self.base);
        let entry = resolver.entry(source)?;
        let program = entry.program.as_deref().expect("an entry is a program");
        let mut report = CheckInReport {
            name: entry.record.name.clone(),
            hello: program.hello().into(),
            author: program.record().author.clone(),
            ignores_seed: self.proven.is_some_and(|it| it.ignores_seed),
            ms_per_game: self.proven.map_or(0.0, |it| it.ms_per_game),
            main_file: program.launch().main_file.clone(),
            has_built_in_bots: program.launch().has_built_in_bots,
            concerns: Vec::new(),
        };
        if self.proven.is_some() {
            return Ok(report);
        }
        let field = Field::with_first(&entry, &compiled_members(roster, &["contest".into()])?)?;
        let settings = Settings { seed: SEED, steps: self.steps, table: None, limits };
        let runner = Runner::new(Some(1), 1, settings, &host.stop)?;
        let tried =
            try_games(Replays { runner: &runner, field: &field, settings }, program, &mut report);
        if program.launch().has_changed() {
            return Err(problem!(Faults, "changes its own code as it plays").into());
        }
        tried.map(|()| report)
    }
}

fn try_games(replays: Replays<'_>, program: &Program, report: &mut CheckInReport) -> EntryResult {
    let played = play_trial_games(replays, program)?;
    report.ms_per_game = ms_per_game(program).unwrap_or(0.0);
    report.concerns.extend(about_faults(&played, program));
    report.concerns.extend(about_illegal_actions(&played, replays.settings.steps));
    let mut logs: ActionLogs =
        played.into_iter().filter_map(|game| Some((game.game, game.log?))).collect();
    // A new process shows chance that is drawn only once, as it starts.
    program.renew();
    report.ignores_seed = !replays.programs_that_differ(&mut logs)?.is_empty();
    Ok(())
}

/// Plays a few games, and more for as long as it faults in each, or is over its budget.
fn play_trial_games(replays: Replays<'_>, program: &Program) -> EntryResult<Vec<Finished>> {
    let Replays { runner, field, settings } = replays;
    program.budget().allow(FAULTS_KEPT as u64);
    let mut played = Vec::new();
    for games in [0..GAMES, GAMES..FAULTS_KEPT as u64] {
        let kept = WantedActions { games: games.clone(), highlights: false };
        let plan = Plan::of_games(field, settings, games.clone().collect()).keeping_actions(kept);
        played.extend(runner.all(plan, games.count())?);

        let budget = settings.limits.game_ms.map(Duration::from_millis);
        let seems_slow = played.len() < FAULTS_KEPT && program.budget().time_per_game() > budget;
        if let Some(fault) = faults(&played).find(|it| it.cause == FaultCause::Budget) {
            let fix = "make it faster, or have the host raise game_budget";
            return Err(problem!(Budget, "is too slow: {}: {fix}", fault.message).into());
        } else if faults(&played).count() < played.len() && !seems_slow {
            return Ok(played);
        }
    }
    let first = faults(&played).next().expect("it faulted in each game");
    let main_file = program.launch().main_file.as_deref();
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
    let evidence = program.launch().with_short_paths(&first.evidence);
    Some(format!(
        "faulted in {} of {} trial games\n  The first was at step {}:\n  {}",
        faults(played).count(),
        played.len(),
        first.step,
        describe_fault(first.cause.key(), &first.message, &evidence)
    ))
}

fn about_illegal_actions(played: &[Finished], steps: u32) -> Option<String> {
    let records = played.iter().map(|game| &game.outcome.records[0]);
    let actions: u64 = records.clone().map(|own| u64::from(steps - own.waits)).sum();
    let count = |cause: Discard| records.clone().map(|own| u64::from(own.discarded(cause))).sum();
    let discarded: u64 = Discard::ALL.iter().map(|&cause| count(cause)).sum();
    let commonest = Discard::ALL.iter().max_by_key(|&&cause| -> u64 { count(cause) })?;
    if actions == 0 && faults(played).next().is_none() {
        return Some("never acted in its trial games".into());
    }
    (2 * discarded > actions).then(|| {
        let share = 100.0 * discarded as f64 / actions as f64;
        let cause = commonest.key().replace('_', " ");
        format!("had {share:.0}% of its actions discarded as illegal, most often as \"{cause}\"")
    })
}
