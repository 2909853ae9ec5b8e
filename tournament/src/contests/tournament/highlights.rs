//! The games that a page lets its reader watch: each bot's best, worst and faulted.

use std::collections::BTreeSet;
use std::io;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use wbw_logs::page::{CLIPS_BYTES, Clip};
use wbw_logs::{Frame, Header, Sink};

use super::super::replays::Replays;
use crate::model::action_log::ActionLogs;
use crate::model::{Finished, Result, Run};
use crate::runner::{Plan, logged};
use crate::store::highlights::Clips;
use crate::threads::lock;

/// Past this many turns, with a game for each bot, few would fit a report and a shard's would be large.
/// The report then has only games with faults.
const MOST_TURNS: u64 = 2_000_000;

/// The games for a report, the most wanted first.
pub fn wanted(run: &Run) -> Vec<u64> {
    if (run.bots.len() * run.seats()) as u64 * u64::from(run.settings.steps) > MOST_TURNS {
        return fault_examples(run);
    }
    // If games do not repeat, the report takes the first from its log.
    let first = (run.done.contains(0) && run.repeats.all_repeat()).then_some(0);
    let others = run.totals.highlights().into_iter().filter(|&game| Some(game) != first);
    first.into_iter().chain(others).collect()
}

/// The games that are some fault's example, the most wanted first.
fn fault_examples(run: &Run) -> Vec<u64> {
    let kinds = run.totals.bots.iter().flat_map(|own| &own.fault_kinds);
    let examples = BTreeSet::from_iter(kinds.map(|kind| kind.example.game));
    run.totals.highlights().into_iter().filter(|game| examples.contains(game)).collect()
}

/// The first of the wanted games, up to `most_bytes` together.
pub fn within_budget(wanted: &[u64], clips: &Clips, most_bytes: usize) -> Vec<(u64, String)> {
    let mut bytes = 0;
    let present = wanted.iter().filter_map(|&game| Some((game, clips.get(&game)?.clone())));
    let fitting = present.take_while(|(_, clip)| {
        bytes += clip.len();
        bytes <= most_bytes
    });
    fitting.collect()
}

#[derive(Default)]
pub struct RecordedClips {
    /// Each shows a game as it was counted.
    pub clips: Clips,
    /// The games that came out otherwise though no program was late, and so have no clip.
    pub differing: Vec<u64>,
}

/// Plays games again for their clips, until those have more than `most_bytes`. Programs play only
/// in the games that have no log.
pub fn record_clips(
    replays: Replays<'_>,
    run: &Run,
    logs: &ActionLogs,
    games: &[u64],
    most_bytes: usize,
) -> Result<RecordedClips> {
    let finished = Arc::<Mutex<Clips>>::default();
    let shared = Arc::clone(&finished);
    let plan = Plan::of_games(replays.field, replays.settings, games.to_vec());
    let plan = plan.following(logs.clone()).recording(u64::MAX, move |_, deal| {
        let sink = ClipSink {
            clip: Some(Clip::new(CLIPS_BYTES)),
            game: deal.game(),
            clips: Arc::clone(&shared),
        };
        Ok(Some(logged(deal, sink, |_| Ok(()))))
    });
    let mut recorded = RecordedClips::default();
    let mut bytes = 0;
    replays.runner.in_order(plan, 0..games.len() as u64, |game| {
        let clip = lock(&finished).remove(&game.game);
        if game.strayed_from_log || !is_as_counted(run, &game) {
            recorded.differing.extend((!depends_on_time(run, &game)).then_some(game.game));
        } else if let Some(clip) = clip {
            bytes += clip.len();
            recorded.clips.insert(game.game, clip);
        }
        Ok(if bytes > most_bytes { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    Ok(recorded)
}

fn is_as_counted(run: &Run, game: &Finished) -> bool {
    let check = run.totals.checks.iter().find(|check| check.game == game.game);
    check.is_none_or(|check| check.scores == game.scores())
        && game.records().all(|(bot, record)| {
            let own = &run.totals.bots[bot];
            let mut extremes = [own.best, own.worst].into_iter().flatten();
            let fault = own.fault_notes().find(|fault| fault.game == game.game);
            extremes.all(|it| it.game != game.game || it.score == record.score())
                && fault
                    .is_none_or(|then| record.fault.as_ref().is_some_and(|it| it.step == then.step))
        })
}

/// Whether one of its bots has been late, in the run or just now.
fn depends_on_time(run: &Run, game: &Finished) -> bool {
    game.records().any(|(bot, record)| {
        let now = record.fault.iter().map(|fault| fault.cause.key());
        let mut causes = now.chain(run.totals.bots[bot].fault_notes().map(|fault| &*fault.cause));
        causes.any(crate::model::is_lateness)
    })
}

/// Hands over its clip at the game's end.
struct ClipSink {
    clip: Option<Clip>,
    game: u64,
    clips: Arc<Mutex<Clips>>,
}

impl Sink for ClipSink {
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
