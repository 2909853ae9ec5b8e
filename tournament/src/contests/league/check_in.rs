//! An entry's trial games.

use std::path::Path;
use std::time::Duration;

use super::super::Setup;
use super::super::replays::Replays;
use crate::entrants::{Field, Resolver, compiled_members};
use crate::model::warnings::describe_fault;
use crate::model::{Error, ErrorKind, FAULTS_KEPT, Result, Settings, usage};
use crate::programs::diagnosis;
use crate::programs::session::Program;
use crate::runner::{InOrder, Plan, Runner};

/// The same everywhere, so that an entrant's own check is the host's. It tells nothing of a round's.
const SEED: u64 = 0;
const GAMES: u64 = 3;

pub struct CheckIn<'a> {
    pub setup: &'a Setup,
    /// The folder that entries' paths start from.
    pub base: &'a Path,
    pub steps: u32,
    /// The most time that an entry may take for a game.
    pub budget: Duration,
}

pub struct CheckInReport {
    /// The name that it gives itself.
    pub name: String,
    pub hello: String,
    pub author: Option<String>,
    pub ignores_seed: bool,
    pub ms_per_game: f64,
}

/// A program's time for a game of this length, from the turns that it has answered.
pub fn ms_per_game(program: &Program, steps: u32) -> Option<f64> {
    let (time, turns) = program.time_spent();
    let exact = (turns > 0).then(|| time.as_secs_f64() * 1e3 * f64::from(steps) / turns as f64)?;
    Some((exact * 1e3).round() / 1e3)
}

impl CheckIn<'_> {
    /// Builds an entry, and plays it beside the seven contestants.
    pub fn run(&self, path: &str) -> Result<CheckInReport> {
        let (Setup { roster, host, .. }, limits) = (self.setup, self.setup.limits());
        let resolver = Resolver::new(roster, limits, host).in_folder(self.base);
        let entry = resolver.file(path)?;
        let field = Field::with_first(&entry, &compiled_members(roster, &["contest".into()])?)?;
        let program = entry.program.as_deref().expect("a file is a program");
        let settings = Settings { seed: SEED, steps: self.steps, table: None, limits };
        let runner = Runner::new(Some(1), 1, settings, &host.stop)?;
        let replays = Replays { runner: &runner, field: &field, settings };
        self.play(replays, program)?;
        Ok(CheckInReport {
            hello: program.hello().into(),
            ignores_seed: replays.is_erratic(0..2, true)?,
            ms_per_game: ms_per_game(program, self.steps).unwrap_or(0.0),
            author: program.record().author.clone(),
            name: entry.record.name,
        })
    }

    /// Plays a few games, and more for as long as it faults in each.
    fn play(&self, Replays { runner, field, settings }: Replays<'_>, program: &Program) -> Result {
        let mut first_fault = None;
        for numbers in [0..GAMES, GAMES..FAULTS_KEPT as u64] {
            let (mut games, mut has_finished_one) =
                (InOrder::start(runner, Plan::of(field, settings), numbers), false);
            loop {
                let more = games.wait()?;
                for game in &mut games {
                    let fault = game.outcome.records.into_iter().next().and_then(|own| own.fault);
                    has_finished_one |= fault.is_none();
                    first_fault = first_fault.or(fault);
                }
                // A slow entry is not waited for, once it has used the time of all its games.
                if !more || program.time_spent().0 > self.budget.saturating_mul(GAMES as u32) {
                    self.refuse_slow(program)?;
                }
                if !more {
                    break;
                }
            }
            if has_finished_one {
                return Ok(());
            }
        }
        let fault = first_fault.expect("it finished no game");
        let cause = fault.cause.key();
        let reason = format!(
            "it faulted in each of {FAULTS_KEPT} trial games, first at step {}:\n  {}",
            fault.step,
            describe_fault(cause, &fault.message, &fault.evidence)
        );
        let found = diagnosis::of_fault(cause, &fault.message, &fault.evidence);
        Err(Error::new(ErrorKind::BotAlwaysFaults, reason).with_diagnosis(found))
    }

    fn refuse_slow(&self, program: &Program) -> Result {
        let (taken, budget) =
            (ms_per_game(program, self.steps).unwrap_or(0.0) / 1e3, self.budget.as_secs_f64());
        if taken <= budget {
            return Ok(());
        }
        Err(usage!(
            "it takes {taken:.3} s for a game, which is over the time budget of {budget} s: make it \
             faster, or have the host raise game_budget"
        ))
    }
}
