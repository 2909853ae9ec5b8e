//! One game by itself: of named bots, or of a stored run.

use std::fs::File;
use std::io::Seek;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use wbw_engine::Deal;
use wbw_logs::JsonWriter;

use super::Setup;
use super::replays::{Replayed, Replays};
use super::tournament::seats_for;
use crate::entrants::{Field, Resolver};
use crate::model::{BotRecord, Error, Finished, Result, Settings, change, usage};
use crate::runner::{Plan, Recording, Runner, Tables, logged};
use crate::store::StoredResults;
use crate::threads::lock;

#[derive(Default)]
pub struct SingleGame {
    pub setup: Setup,
    pub bots: Vec<String>,
    pub table: Option<usize>,
    pub game: u64,
    /// The run to take the bots and the settings from.
    pub run: Option<PathBuf>,
    /// The original controller's dice, with these seats or else the usual ones.
    pub classic: Option<Vec<usize>>,
    /// Whether all that programs print is passed on.
    pub echo: bool,
}

/// A game whose bots have started.
pub struct ReadyGame<'a> {
    pub deal: Deal,
    pub settings: Settings,
    /// Who sits, in line-up order.
    pub players: Vec<BotRecord>,
    field: Arc<Field>,
    stored: Option<StoredResults>,
    runner: Runner,
    _resolver: Resolver<'a>,
}

impl SingleGame {
    pub fn prepare(&self) -> Result<ReadyGame<'_>> {
        let (setup, stored) =
            (&self.setup, self.run.as_deref().map(StoredResults::load).transpose()?);
        setup.check()?;
        if self.classic.is_some() && self.game != 0 {
            return Err(usage!("--classic has one game for each seed: leave out --game"));
        } else if let Some(games) =
            stored.as_ref().and_then(|run| run.games).filter(|&it| self.game >= it)
        {
            return Err(usage!("the run has {games} games, numbered from 0: give a lower --game"));
        }
        let limits =
            setup.limits.over(stored.as_ref().map(|it| it.settings.limits).unwrap_or_default());
        let mut resolver = Resolver::new(&setup.roster, limits, &setup.host).echoing(self.echo);
        let (field, settings) = if let Some(run) = &stored {
            resolver = resolver.seeking(&run.bots, run.began_in.as_deref());
            (
                Field::as_stored(resolver.stored(&run.bots)?, &run.bots)?,
                Settings { limits, ..run.settings },
            )
        } else {
            let field = Field::new(&resolver.all(&self.bots)?)?;
            let settings = setup.settings(seats_for(self.table, field.bots.len())?)?;
            (field, settings)
        };
        let players = match Tables::of(settings, field.bots.len()) {
            Some(tables) => {
                tables.seated(self.game).iter().map(|&bot| field.bots[bot].clone()).collect()
            }
            None => field.bots.clone(),
        };
        let deal = match &self.classic {
            Some(seats) => Deal::classic(settings.seed).with_seats(checked(seats, players.len())?),
            None => Deal::shuffled(settings.seed, self.game),
        };
        let runner = Runner::new(Some(1), field.programs(), settings, &setup.host.stop)?;
        Ok(ReadyGame { deal, settings, players, field, stored, runner, _resolver: resolver })
    }
}

fn checked(seats: &[usize], players: usize) -> Result<Vec<usize>> {
    if seats.is_empty() || (seats.len() == players && (0..players).all(|it| seats.contains(&it))) {
        return Ok(seats.to_vec());
    }
    Err(usage!("--seats must list each seat from 0 to {} once", players - 1))
}

impl ReadyGame<'_> {
    pub fn play(
        &self,
        recording: impl FnOnce(&Deal) -> Box<dyn Recording> + Send + 'static,
    ) -> Result<Finished> {
        // A game that flies alone is never begun again.
        let recording = Mutex::new(Some(recording));
        let plan = Plan::of_deal(&self.field, self.settings, self.deal.clone())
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
        let out = Arc::clone(&log);
        let game = self.play(move |deal| {
            around(logged(deal, JsonWriter::new(out), move |it| it.map_err(failure)))
        })?;
        log.rewind().map_err(failure)?;
        Ok((game, log))
    }

    /// Warnings, if this is no longer the game that the stored run counted.
    pub fn changes(&self, game: &Finished) -> Result<Vec<String>> {
        let Some(run) = &self.stored else { return Ok(Vec::new()) };
        let changed = change(&run.bots, &self.field.bots);
        let changed = changed.map(|how| format!("the bots have changed since the run: {how}"));
        let mismatch = self.mismatch(run, game)?;
        let mismatch = mismatch.map(|how| format!("the scores no longer match the run's: {how}"));
        Ok(changed.into_iter().chain(mismatch).collect())
    }

    fn mismatch(&self, run: &StoredResults, game: &Finished) -> Result<Option<String>> {
        let check = run.checks.iter().find(|check| check.game == game.game);
        let mut known = 0;
        for (seat, (bot, now)) in self.players.iter().zip(game.scores()).enumerate() {
            let extremes = run.extremes.iter().filter(|it| it.name == bot.name);
            let mut extremes = extremes.flat_map(|it| [it.best, it.worst]).flatten();
            let extreme = extremes.find(|it| it.game == game.game).map(|it| it.score);
            match check.and_then(|check| check.scores.get(seat).copied()).or(extreme) {
                Some(then) if then != now => {
                    let name = &bot.name;
                    return Ok(Some(format!(
                        "{name} scored {then} then, and {now} now, so a bot has changed or ignores its seed"
                    )));
                }
                then => known += usize::from(then.is_some()),
            }
        }
        if known == self.players.len() {
            return Ok(None);
        }
        // A run stores the scores of only a few games, which must speak for the others.
        let replays = Replays { runner: &self.runner, field: &self.field, settings: self.settings };
        Ok(match replays.check(&run.checks)? {
            Replayed::Same => None,
            Replayed::Changed(game) => Some(format!("game {game} differs, so a bot has changed")),
            Replayed::Erratic => Some("a bot plays a game differently each time".into()),
        })
    }
}
