//! A league as one command sees it: its folder, its `league.toml`, and what was asked.

use std::time::Duration;

use super::options::{League, LeagueOptions};
use crate::contests::setup::{Setup, seats_for};
use crate::model::{DEFAULT_STEPS, LimitChoices, Result, usage};
use crate::store::league::{ENTRIES, LeagueFolder, Rules};

/// The usual budget for a game is a millisecond for each step, and at least this.
const LEAST_BUDGET: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct OpenLeague {
    /// Without what `league.toml` adds.
    pub setup: Setup,
    pub options: LeagueOptions,
    pub folder: LeagueFolder,
    pub rules: Rules,
}

impl OpenLeague {
    pub fn of(league: &League) -> Result<Self> {
        let folder = LeagueFolder(league.options.folder.clone());
        let entries = folder.0.join(ENTRIES);
        if !entries.is_dir() {
            let entries = entries.display();
            return Err(usage!("there is no folder {entries}: make it, and put the bots in it"));
        }
        Ok(Self { rules: Rules::read(&folder.0)?, ..Self::with_usual_rules(league) })
    }

    pub fn with_usual_rules(League { setup, options }: &League) -> Self {
        let folder = LeagueFolder(options.folder.clone());
        Self { setup: setup.clone(), options: options.clone(), folder, rules: Rules::default() }
    }

    /// For a folder that may be someone else's, and so cannot turn the sandbox off.
    pub fn distrusted(mut self) -> Self {
        if self.rules.sandbox.take() == Some(false) && self.setup.limits.sandbox.is_none() {
            self.setup.host.note(
                "league.toml turns the sandbox off only for rounds, since an entry could bring such \
                 a file. Add --no-sandbox to do without it here.",
            );
        }
        self
    }

    /// The flags over `league.toml`, over the defaults.
    pub fn whole_setup(&self) -> Result<Setup> {
        let Self { setup, rules, folder, .. } = self;
        setup.check()?;
        let steps = setup.steps.or(rules.steps);
        let usual_budget = Duration::from_millis(steps.unwrap_or(DEFAULT_STEPS).into());
        let limits = LimitChoices {
            turn: setup.limits.turn.or(rules.turn_timeout),
            start: setup.limits.start.or(rules.start_timeout),
            sandbox: setup.limits.sandbox.or(rules.sandbox).or(Some(true)),
            memory_mib: setup.limits.memory_mib.or(rules.memory),
            game: rules.game_budget.or(Some(usual_budget.max(LEAST_BUDGET))),
        };
        let setup = Setup { games: setup.games.or(rules.games), steps, limits, ..setup.clone() };
        let checked = setup.check().and_then(|()| seats_for(rules.table, 0));
        let file = folder.0.join("league.toml");
        checked.map(|_| setup).map_err(|error| usage!("{}: {error}", file.display()))
    }
}
