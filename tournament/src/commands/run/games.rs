//! Plays a run's remaining games, saving as it goes.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use wbw_engine::{Deal, Outcome};
use wbw_logs::{JsonWriter, Recorder, TextWriter};

use super::Ready;
use crate::failure::{Failure, Result};
use crate::field::Field;
use crate::files::{self, Draft};
use crate::outside::FILE_CHANGED;
use crate::schedule::{Event, Referee};
use crate::store::{Folder, fingerprint};
use crate::{interrupt, terminal};

/// Under a second, so that with the time a save takes, no more than a second is ever lost.
const SAVE_EVERY: Duration = Duration::from_millis(900);

/// What a worker needs to play any game of the run.
#[derive(Clone)]
struct Dealer {
    field: Arc<Field>,
    folder: PathBuf,
    seed: u64,
    steps: u32,
    logs: u64,
}

pub fn play_the_rest(ready: &mut Ready) -> Result {
    interrupt::defer();
    let Ready { run, field, folder, .. } = &*ready;
    run.save(folder.path())?;
    folder.make_room_for_logs(run)?;
    let (seed, steps, logs) = (run.seed, run.steps, run.logs);
    let dealer =
        Dealer { field: Arc::clone(field), folder: folder.path().into(), seed, steps, logs };
    restore_logs(ready, dealer.clone())?;

    let Ready { run, field, folder, scheduler } = ready;
    if run.needs_fingerprint() && run.totals.games == 0 {
        run.fingerprint = fingerprint(scheduler, field, (seed, steps))?;
    }
    let bar = terminal::progress(run.share_size()).with_position(run.totals.games);
    bar.reset_eta();
    let (mut saved_at, mut warned) = (Instant::now(), vec![false; run.bots.len()]);
    let remaining = run.done.missing_from(run.share());
    run.setting().refuse_broken_bots(&run.totals, run.share().start)?;
    scheduler.run(
        remaining,
        move |game, referee| dealer.play(game, referee),
        |event| {
            match event {
                Event::Played(game, outcome) => {
                    refuse_edited_bots(field, &outcome)?;
                    run.totals.add(game, &outcome);
                    run.done.insert(game..game + 1);
                    run.setting().refuse_broken_bots(&run.totals, run.share().start)?;
                }
                Event::Tick if saved_at.elapsed() < SAVE_EVERY => {
                    bar.set_position(run.totals.games)
                }
                Event::Tick => {
                    saved_at = Instant::now();
                    run.save(folder.path())?;
                    // A fault's evidence is not saved, so it is shown before a kill could lose it.
                    for (bot, warned) in warned.iter_mut().enumerate() {
                        if !*warned && !run.totals.bots[bot].first_faults.is_empty() {
                            *warned = true;
                            bar.suspend(|| run.setting().warn_of_faults(&run.totals, bot));
                        }
                    }
                }
            }
            Ok(ControlFlow::Continue(()))
        },
    )
}

fn refuse_edited_bots(field: &Field, outcome: &Outcome) -> Result {
    let faults = outcome.records.iter().map(|record| record.fault.as_ref());
    match faults
        .zip(&field.bots)
        .find(|(fault, _)| fault.is_some_and(|it| it.message == FILE_CHANGED))
    {
        Some((_, bot)) => {
            Err(Failure::Other(format!("{} was edited during the run: put it back", bot.bot)))
        }
        None => Ok(()),
    }
}

/// Plays again each counted game whose logs were lost, or are asked for only now.
fn restore_logs(ready: &Ready, dealer: Dealer) -> Result {
    let (done, folder, logs) = (ready.run.done.clone(), dealer.folder.clone(), dealer.logs);
    let counted = ready.run.logged().filter(move |&game| done.contains(game));
    let lacking = counted.filter(move |&game| !Folder::has_logs(&folder, game, logs));
    ready.scheduler.for_each(
        lacking,
        move |game, referee| dealer.play(game, referee),
        |_, _| Ok(()),
    )
}

impl Dealer {
    /// A game's logs are in place before it counts as played.
    fn play(&self, game: u64, referee: &Referee) -> Result<Outcome> {
        let deal = Deal::shuffled(self.seed, game);
        if game >= self.logs.max(1) {
            return Ok(referee.play(&self.field, &deal, self.steps, &mut ()));
        }
        let names = Folder::log_names(game, self.logs);
        let [text_path, json_path] = names[0].each_ref().map(|name| self.folder.join(name));
        let (mut text, mut json) = (Draft::new(&text_path)?, Draft::new(&json_path)?);
        let mut recorder =
            Recorder::new(&deal, (TextWriter::new(&mut text), JsonWriter::new(&mut json)));
        let outcome = referee.play(&self.field, &deal, self.steps, &mut recorder);
        recorder.finish().map_err(|error| Failure::writing(&json_path, &error))?;
        if referee.is_stopped() {
            return Err(Failure::Interrupted);
        }
        text.commit()?;
        json.commit()?;
        for [text_copy, json_copy] in &names[1..] {
            files::copy(&text_path, &self.folder.join(text_copy))?;
            files::copy(&json_path, &self.folder.join(json_copy))?;
        }
        Ok(outcome)
    }
}
