//! A run's games as its pages show them. They are made from what the run has stored, and start no
//! program.

use std::ops::ControlFlow;

use wbw_engine::Deal;
use wbw_logs::page::Clip;
use wbw_logs::{Recorder, WithNotices};

use super::replays::Replays;
use super::setup::Setup;
use super::stored_bots::without_programs;
use crate::model::action_log::ActionLogs;
use crate::model::{Result, Run};
use crate::store::{ActionFiles, Clips};
use crate::text::counted;

/// Where a game is cut.
const CLIP_BYTES: usize = 3 << 20;

/// Games in order, each with the bytes that it and those before it may take together.
pub type Wanted = [(u64, usize)];

#[derive(Default)]
pub struct MadeClips {
    /// Each shows a game as it was counted.
    pub clips: Clips,
    /// The games that came out otherwise, and so have no clip.
    pub differing: Vec<u64>,
}

/// Makes clips for as long as they fit. A game that has programs and no log is left out.
pub fn make_clips(
    replays: Replays<'_>,
    run: &Run,
    logs: &ActionLogs,
    wanted: &Wanted,
) -> Result<MadeClips> {
    let games = wanted.iter().map(|&(game, _)| game);
    let games = games.filter(|game| logs.contains_key(game) || !run.has_programs_in(*game));
    let (kept, bots, settings) = (logs.clone(), run.bots.clone(), run.settings);
    let recorder = move |deal: &Deal| {
        let notices = kept.get(&deal.game()).map(|log| log.notices(&bots, settings, deal.game()));
        Recorder::new(
            deal,
            WithNotices(notices.unwrap_or_default(), Clip::new(Vec::new(), CLIP_BYTES)),
        )
    };
    let mut made = MadeClips::default();
    let mut bytes = 0;
    replays.observe(games.collect(), logs, recorder, |game, recorder| {
        if !run.totals.agree_with(&game) {
            made.differing.push(game.game);
            return ControlFlow::Continue(());
        }
        let clip = recorder.into_sink().1.into_text();
        bytes += clip.len();
        if wanted.iter().any(|&(number, room)| number == game.game && bytes > room) {
            return ControlFlow::Break(());
        }
        made.clips.insert(game.game, clip);
        ControlFlow::Continue(())
    })?;
    Ok(made)
}

/// The same for the run in a folder. Its compiled-in bots are taken from the roster.
pub fn stored_clips(setup: &Setup, files: ActionFiles<'_>, wanted: &Wanted) -> Result<Clips> {
    let run = files.run;
    let mut logs = ActionLogs::new();
    for &(game, _) in wanted {
        logs.extend(files.read(game)?.map(|log| (game, log.into())));
    }
    let field = &without_programs(&setup.roster, &run.bots)?;
    let runner = &setup.runner(0, run.settings)?;
    let replays = Replays { runner, field, settings: run.settings };
    let MadeClips { clips, differing } = make_clips(replays, run, &logs, wanted)?;
    if !differing.is_empty() {
        let (games, folder) = (counted(differing.len() as u64, "game"), files.folder.display());
        setup.host.warn(format!("{games} of {folder} cannot be shown: a compiled-in bot has changed, or ignores its seed"));
    }
    Ok(clips)
}
