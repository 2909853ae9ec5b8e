//! One game by itself: of named bots, or of a stored run.

use std::fs::File;
use std::io::Seek;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use derive_setters::Setters;
use wbw_engine::{Deal, Outcome, Roster};
use wbw_logs::{JsonWriter, WithNotices};

use super::Contest;
use super::replays::Replays;
use super::setup::seats_for;
use super::stored_bots::{StoredBots, without_programs};
use crate::entrants::{Field, Resolver};
use crate::model::action_log::ActionLogs;
use crate::model::{
    BotRecord, Error, Finished, InFile, Result, Settings, change, is_lateness, usage,
};
use crate::runner::{Plan, Recording, Runner, logged};
use crate::store::StoredResults;
use crate::threads::lock;

/// Plays one game by itself, as `wbw play` does.
///
/// ```
/// let game = wbw::SingleGame::new(wbw::roster(), ["Shepherd", "Weakling"]).seed(1).game(7).run()?;
/// assert_eq!(game.names, ["Shepherd", "Weakling"]);
/// assert!(game.outcome.records[0].hits > 0);
/// # Ok::<(), wbw::Error>(())
/// ```
pub type SingleGame = Contest<SingleGameOptions>;

/// The settings that only a [`SingleGame`] has.
#[derive(Clone, Debug, Default, Setters)]
#[setters(strip_option, generate_delegates(ty = "SingleGame", field = "options"))]
pub struct SingleGameOptions {
    /// Seats the bots that a tournament with tables of this size would.
    table: Option<usize>,
    /// Sets which game it is, from 0, of the tournament with this seed and these bots.
    game: u64,
    #[setters(skip)]
    run: Option<RunSource>,
    #[setters(skip)]
    classic: Option<Vec<usize>>,
    /// Sets whether all that programs print is kept in the log, as notes.
    echo: bool,
    #[setters(skip)]
    wants_live_bots: bool,
}

#[derive(Clone, Debug)]
enum RunSource {
    Path(PathBuf),
    OwnResults(String),
}

/// What came of a [`SingleGame`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlayedGame {
    /// The seed.
    pub seed: u64,
    /// Who played, in the order of the outcome's records.
    pub names: Vec<String>,
    /// Each player's figures, and any fault.
    pub outcome: Outcome,
    /// The JSON log.
    pub log: String,
    /// How it differs from the game that a stored run counted.
    pub warnings: Vec<String>,
}

/// A game whose bots have started.
pub struct PreparedGame<'a> {
    pub deal: Deal,
    pub settings: Settings,
    /// Who sits, in line-up order.
    pub players: Vec<BotRecord>,
    field: Arc<Field>,
    stored: Option<StoredResults>,
    runner: Runner,
    /// The game's stored actions, if it follows them.
    logs: ActionLogs,
    /// A warning, if those are from files that have changed since.
    edit: Option<String>,
    #[expect(dead_code, reason = "the programs end when it is dropped")]
    resolver: Resolver<'a>,
}

impl SingleGame {
    /// A game of these bots, which are named as on the command line. None means all registered.
    pub fn new(roster: Roster, bots: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::of_bots(roster, bots)
    }

    /// A game with the bots and settings of the run in this folder, or in this `results.json`. Each
    /// bot's best, worst and faulted games follow the actions that the run kept, and start no program.
    pub fn of_run(roster: Roster, run: impl Into<PathBuf>) -> Self {
        let options =
            SingleGameOptions { run: Some(RunSource::Path(run.into())), ..Default::default() };
        Self::with_options(roster, options)
    }

    /// A game of a tournament that you played yourself, from its [`Results`](crate::Results) as JSON.
    /// Its programs start as they did then, so open anyone else's with [`of_run`](Self::of_run).
    pub fn of_own_results(roster: Roster, json: impl Into<String>) -> Self {
        let run = Some(RunSource::OwnResults(json.into()));
        Self::with_options(roster, SingleGameOptions { run, ..Default::default() })
    }

    /// Uses the original controller's dice. `seats` has each bot's seat on the circle, from 0, or
    /// is empty for the order in which they are named.
    pub fn classic(mut self, seats: impl IntoIterator<Item = usize>) -> Self {
        self.options.classic = Some(seats.into_iter().collect());
        self
    }

    /// Has a stored run's programs play though their actions were kept, if that gives the same game.
    pub(crate) fn preferring_live_bots(mut self, prefer: bool) -> Self {
        self.options.wants_live_bots = prefer;
        self
    }

    /// Plays the game.
    pub fn run(&self) -> Result<PlayedGame> {
        let prepared = self.prepare()?;
        let (game, log) = prepared.play_to_log(|recording| recording)?;
        let log = std::io::read_to_string(log);
        Ok(PlayedGame {
            seed: prepared.settings.seed,
            names: prepared.players.iter().map(|bot| bot.name.clone()).collect(),
            log: log.reading(&std::env::temp_dir())?,
            warnings: prepared.changes(&game)?,
            outcome: game.outcome,
        })
    }

    /// Starts the bots, for a caller that records the game in its own way.
    pub(crate) fn prepare(&self) -> Result<PreparedGame<'_>> {
        let Self { setup, options } = self;
        let stored = match &options.run {
            Some(RunSource::Path(path)) => Some(StoredResults::load(path)?),
            Some(RunSource::OwnResults(json)) => Some(StoredResults::parse(json)?),
            None => None,
        };
        setup.check()?;
        let has_own_settings = setup.seed.is_some()
            || setup.steps.is_some()
            || options.table.is_some()
            || options.classic.is_some();
        if stored.is_some() && has_own_settings {
            return Err(usage!("a stored run has its own seed, steps, table and dice: set none"));
        } else if options.classic.is_some() && options.game != 0 {
            return Err(usage!("--classic has one game for each seed: leave out --game"));
        } else if let Some(games) =
            stored.as_ref().map(|it| it.run.games).filter(|&it| options.game >= it)
        {
            return Err(usage!("the run has {games} games, numbered from 0: give a lower --game"));
        }
        let mut logs = ActionLogs::new();
        let mut edit = None;
        let mut resolver = setup.resolver()?;
        let field;
        let settings;
        if let Some(stored @ StoredResults { run, folder }) = &stored {
            let bots = match options.run {
                Some(RunSource::OwnResults(_)) => StoredBots::own(run),
                _ => StoredBots::new(run, folder.as_deref()),
            };
            let log = stored.action_log(options.game)?;
            edit = log.as_ref().and_then(|_| bots.edit_since(options.game, &setup.host.path));
            let log = log.filter(|log| {
                let was_late = log.faults.iter().any(|(_, fault)| is_lateness(fault.cause.key()));
                !options.wants_live_bots || !run.repeats.all_repeat() || was_late || edit.is_some()
            });
            settings = Settings { limits: bots.limits(setup.limits), ..run.settings };
            logs.extend(log.map(|log| (options.game, log.into())));
            if logs.is_empty() {
                (resolver, field) = bots.start(setup, options.echo)?;
            } else {
                field = without_programs(&setup.roster, &run.bots)?;
            }
        } else {
            resolver.echo = options.echo;
            field = Field::new(&resolver.all(&setup.bots)?)?;
            settings = setup.settings(seats_for(options.table, field.bots.len())?)?;
        }
        let seated = settings.seated(field.bots.len(), options.game);
        let players = Vec::from_iter(seated.iter().map(|&bot| field.bots[bot].clone()));
        let deal = match &options.classic {
            Some(seats) => Deal::classic(settings.seed).with_seats(checked(seats, players.len())?),
            None => Deal::shuffled(settings.seed, options.game),
        };
        let runner = Runner::new(1, field.programs(), settings, &setup.host.stop)?;
        Ok(PreparedGame { deal, settings, players, field, stored, runner, logs, edit, resolver })
    }
}

fn checked(seats: &[usize], players: usize) -> Result<Vec<usize>> {
    if seats.is_empty() || (seats.len() == players && (0..players).all(|it| seats.contains(&it))) {
        return Ok(seats.to_vec());
    }
    Err(usage!("--seats must list each seat from 0 to {} once", players - 1))
}

impl PreparedGame<'_> {
    pub fn play(
        &self,
        recording: impl FnOnce(&Deal) -> Box<dyn Recording> + Send + 'static,
    ) -> Result<Finished> {
        // A game that is played alone is never begun again.
        let recording = Mutex::new(Some(recording));
        let plan = Plan::of_deal(&self.field, self.settings, self.deal.clone())
            .following(self.logs.clone())
            .recording(1, move |_, deal| Ok(lock(&recording).take().map(|start| start(deal))));
        self.runner.all(plan, 1)?.pop().ok_or_else(Error::stopped)
    }

    /// Plays it, and returns its JSON log in a file without a name. `around` may add to the recording.
    pub fn play_to_log(
        &self,
        around: impl FnOnce(Box<dyn Recording>) -> Box<dyn Recording> + Send + 'static,
    ) -> Result<(Finished, Arc<File>)> {
        let failure = |error| Error::writing(&std::env::temp_dir(), &error);
        let mut log = Arc::new(tempfile::tempfile().map_err(failure)?);
        let sink = WithNotices(self.notices(), JsonWriter::new(Arc::clone(&log)));
        let game =
            self.play(move |deal| around(logged(deal, sink, move |it| it.map_err(failure))))?;
        log.rewind().map_err(failure)?;
        Ok((game, log))
    }

    /// Whether it follows the actions that a run kept.
    pub fn is_from_stored_actions(&self) -> bool {
        !self.logs.is_empty()
    }

    /// What those lack.
    pub fn notices(&self) -> Vec<String> {
        let notices =
            self.logs.iter().map(|(&game, log)| log.notices(&self.field.bots, self.settings, game));
        notices.flatten().collect()
    }

    /// Warnings, if this is no longer the game that the stored run counted.
    pub fn changes(&self, game: &Finished) -> Result<Vec<String>> {
        let Some(StoredResults { run, .. }) = &self.stored else { return Ok(Vec::new()) };
        let changed = change(&run.bots, &self.field.bots);
        let changed = changed.map(|how| format!("the bots have changed since the run: {how}"));
        // A run stores the scores of only a few games, which must speak for the others.
        let is_known =
            !self.logs.is_empty() || run.totals.checks.iter().any(|it| it.game == game.game);
        let replays = Replays { runner: &self.runner, field: &self.field, settings: self.settings };
        let differing = match run.totals.agree_with(game) {
            false => Some(game.game),
            true if is_known => None,
            true => replays.test_checks(&run.totals)?.changed_game,
        };
        let mismatch = differing.map(|game| {
            format!("the scores no longer match the run's in game {game}, so a bot has changed or ignores its seed")
        });
        Ok([self.edit.clone(), changed, mismatch].into_iter().flatten().collect())
    }
}
