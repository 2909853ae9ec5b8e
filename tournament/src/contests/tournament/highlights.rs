//! The games that a page lets its reader watch: each bot's best, worst and faulted.

use std::io;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use wbw_logs::page::{CLIPS_BYTES, Clip};
use wbw_logs::{Frame, Header, Sink};

use super::super::replays::Replays;
use crate::model::{Finished, Result, Run};
use crate::runner::{Plan, logged};
use crate::store::highlights::Clips;
use crate::threads::lock;

/// Past this many turns, with a game for each bot, few would fit a report and a shard's would be large.
const MOST_TURNS: u64 = 2_000_000;

/// The games for a report, the most wanted first.
pub fn wanted(run: &Run) -> Vec<u64> {
    if (run.bots.len() * run.seats()) as u64 * u64::from(run.settings.steps) > MOST_TURNS {
        return Vec::new();
    }
    let mut bots: Vec<_> = run.totals.bots.iter().collect();
    bots.sort_by(|a, b| b.mean().total_cmp(&a.mean()));
    // The report takes an erratic run's first game from its log.
    let first = (run.done.contains(0) && !run.is_erratic).then_some(0);
    let faulted = bots.iter().filter_map(|own| Some(own.first_faults.first()?.game));
    let extremes = bots.iter().flat_map(|own| [own.best, own.worst]).flatten().map(|it| it.game);
    let mut games = Vec::new();
    for game in first.into_iter().chain(faulted).chain(extremes) {
        games.extend((!games.contains(&game)).then_some(game));
    }
    games
}

/// Those of the wanted games that fit a report.
pub fn within_budget(wanted: &[u64], mut clips: Clips) -> Vec<(u64, String)> {
    let mut bytes = 0;
    let present = wanted.iter().filter_map(|game| clips.remove_entry(game));
    let fitting = present.take_while(|(_, clip)| {
        bytes += clip.len();
        bytes <= CLIPS_BYTES
    });
    fitting.collect()
}

#[derive(Default)]
pub struct Filmed {
    pub clips: Clips,
    /// The games that did not come out as they did when they were counted.
    pub differing: Vec<u64>,
}

/// Plays games again for their clips, until those have more than `most_bytes`.
pub fn film(replays: Replays<'_>, run: &Run, games: &[u64], most_bytes: usize) -> Result<Filmed> {
    let (mut filmed, mut bytes, finished) = (Filmed::default(), 0, Arc::<Mutex<Clips>>::default());
    let shared = Arc::clone(&finished);
    let plan = Plan::of_games(replays.field, replays.settings, games.to_vec());
    let plan = plan.recording(u64::MAX, move |_, deal| {
        let (clip, game, clips) = (Some(Clip::new(CLIPS_BYTES)), deal.game(), Arc::clone(&shared));
        Ok(Some(logged(deal, Filming { clip, game, clips }, |_| Ok(()))))
    });
    replays.runner.in_order(plan, 0..games.len() as u64, |game| {
        filmed.differing.extend((!is_as_counted(run, &game)).then_some(game.game));
        if let Some(clip) = lock(&finished).remove(&game.game) {
            bytes += clip.len();
            filmed.clips.insert(game.game, clip);
        }
        Ok(if bytes > most_bytes { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    Ok(filmed)
}

fn is_as_counted(run: &Run, game: &Finished) -> bool {
    let check = run.totals.checks.iter().find(|check| check.game == game.game);
    check.is_none_or(|check| check.scores == game.scores())
        && game.records().all(|(bot, record)| {
            let own = &run.totals.bots[bot];
            let mut extremes = [own.best, own.worst].into_iter().flatten();
            let fault = own.first_faults.iter().find(|fault| fault.game == game.game);
            extremes.all(|it| it.game != game.game || it.score == record.score())
                && fault
                    .is_none_or(|then| record.fault.as_ref().is_some_and(|it| it.step == then.step))
        })
}

/// Hands over its clip at the game's end.
struct Filming {
    clip: Option<Clip>,
    game: u64,
    clips: Arc<Mutex<Clips>>,
}

impl Sink for Filming {
    fn header(&mut self, header: &Header) -> io::Result<()> {
        self.clip.iter_mut().try_for_each(|clip| clip.header(header))
    }

    fn frame(&mut self, frame: &Frame) -> io::Result<()> {
        self.clip.iter_mut().try_for_each(|clip| clip.frame(frame))
    }

    fn finish(&mut self) -> io::Result<()> {
        self.clip.iter_mut().try_for_each(Clip::finish)?;
        let text = self.clip.take().and_then(Clip::into_text);
        lock(&self.clips).extend(text.map(|text| (self.game, text)));
        Ok(())
    }
}
