//! An entry's trial games.

use std::path::Path;

use wbw_engine::{Fault, FaultCause};

use super::super::Setup;
use super::super::replays::Replays;
use crate::entrants::{Field, Resolver, compiled_members};
use crate::model::action_log::ActionLogs;
use crate::model::warnings::describe_fault;
use crate::model::{Error, ErrorKind, FAULTS_KEPT, Result, Settings, usage};
use crate::programs::diagnosis;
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
    /// Whether this version has been in a round.
    pub has_played: bool,
}

pub struct CheckInReport {
    /// The name that it gives itself.
    pub name: String,
    pub hello: String,
    pub author: Option<String>,
    pub ignores_seed: bool,
    pub ms_per_game: f64,
}

/// A program's own time for a game, once it has played one.
pub fn ms_per_game(program: &Program) -> Option<f64> {
    Some(program.budget().time_per_game()?.as_micros() as f64 / 1e3)
}

impl CheckIn<'_> {
    /// Builds an entry, and plays it beside the seven contestants.
    pub fn run(&self, path: &str) -> Result<CheckInReport> {
        let (Setup { roster, host, .. }, limits) = (self.setup, self.setup.limits());
        let resolver = Resolver::new(roster, limits, host)
            .in_folder(self.base)
            .for_stored_bots(self.has_played);
        let entry = resolver.file(path)?;
        let field = Field::with_first(&entry, &compiled_members(roster, &["contest".into()])?)?;
        let program = entry.program.as_deref().expect("a file is a program");
        let settings = Settings { seed: SEED, steps: self.steps, table: None, limits };
        let runner = Runner::new(Some(1), 1, settings, &host.stop)?;
        let replays = Replays { runner: &runner, field: &field, settings };
        let mut logs = play_trial_games(replays)?;
        let ms_per_game = ms_per_game(program).unwrap_or(0.0);
        // A new process shows chance that is drawn only once, as it starts.
        program.renew();
        Ok(CheckInReport {
            hello: program.hello().into(),
            ignores_seed: !replays.programs_that_differ(&mut logs)?.is_empty(),
            ms_per_game,
            author: program.record().author.clone(),
            name: entry.record.name,
        })
    }
}

/// Plays a few games, and more for as long as it faults in each. Returns the logs of the last few.
fn play_trial_games(Replays { runner, field, settings }: Replays<'_>) -> Result<ActionLogs> {
    let mut faults: Vec<Box<Fault>> = Vec::new();
    for games in [0..GAMES, GAMES..FAULTS_KEPT as u64] {
        let kept = WantedActions { games: games.clone(), highlights: false };
        let plan = Plan::of_games(field, settings, games.clone().collect()).keeping_actions(kept);
        let played = runner.all(plan, games.clone().count())?;
        faults.extend(played.iter().filter_map(|game| game.outcome.records[0].fault.clone()));

        let over_budget: Vec<_> =
            faults.iter().filter(|it| it.cause == FaultCause::Budget).collect();
        if 2 * over_budget.len() as u64 > games.end {
            return Err(usage!(
                "{}: make it faster, or have the host raise game_budget",
                over_budget[0].message
            ));
        } else if (faults.len() as u64) < games.end {
            return Ok(played
                .into_iter()
                .filter_map(|game| Some((game.game, game.log?)))
                .collect());
        }
    }
    let fault = &faults[0];
    let cause = fault.cause.key();
    let reason = format!(
        "it faulted in each of {FAULTS_KEPT} trial games, first at step {}:\n  {}",
        fault.step,
        describe_fault(cause, &fault.message, &fault.evidence)
    );
    let found = diagnosis::of_fault(cause, &fault.message, &fault.evidence);
    let error = Error::new(ErrorKind::BotAlwaysFaults, reason).with_diagnosis(found);
    let advice = settings.limits.advice_on(cause, fault.place.as_deref());
    Err(advice.into_iter().fold(error, Error::with_hint))
}
