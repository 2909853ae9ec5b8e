//! Writing the post and the site again, and taking back a round.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::open_league::OpenLeague;
use super::options::League;
use super::play::PlayedRound;
use crate::disk::intent::{Intent, move_once};
use crate::model::{Error, Result, Round, usage};
use crate::statistics::results_of;
use crate::store::{Folder, run_file};

/// A round that a [`League`] has taken back.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct UndoneRound {
    /// Its number, which the next round will have.
    pub round: u32,
    /// Where it is kept.
    pub folder: PathBuf,
    /// The round that the post and the site now show, unless it was the first.
    pub restored: Option<u32>,
}

/// A round that is being taken back.
#[derive(Serialize, Deserialize)]
struct Undo {
    round: u32,
    /// How many of that number have been taken back before.
    earlier_undone: u16,
    may_have_pages: bool,
}

impl Intent for Undo {
    const FILE: &'static str = ".wbw-intent-undo";
}

impl League {
    /// Writes the post and the site of the last published round again, with what `league.toml` now
    /// says of the title, authors, addresses and sources. The standings do not change.
    pub fn publish(&self) -> Result<PlayedRound> {
        let league @ OpenLeague { folder, .. } = &OpenLeague::of(self)?;
        let _lock = league.lock()?;
        let mut rounds = folder.rounds()?;
        rounds.pop_if(|last| !last.is_published);
        let mut last = rounds.pop().ok_or_else(|| {
            usage!("{} has no finished round to publish: play one first", folder.0.display())
        })?;
        if let Some(label) = self.options.checked_label()? {
            last.label = Some(label);
            folder.save(&last)?;
        }
        league.publish_again(last)
    }

    /// Takes back the last round, played or unfinished, and keeps it in `undone/`. The post and the
    /// site then show the round before.
    pub fn undo(&self) -> Result<UndoneRound> {
        let league @ OpenLeague { folder, .. } = &OpenLeague::of(self)?;
        let _lock = league.lock_as_it_is()?;
        // This is then the same command again, so it takes back no second round.
        if let Some(undone) = league.finish_undo()? {
            return Ok(undone);
        }
        let mut numbers = folder.round_numbers();
        let round = numbers.pop();
        let round = round.ok_or_else(|| usage!("{} has no round to undo", folder.0.display()))?;
        folder.read_rounds(&numbers)?;
        folder.check_no_shard_plays(round, &self.setup.host)?;
        // A round may be killed while it is published, but not before it has results. A damaged
        // one can be taken back too.
        let is_unplayed = |round: &Round| !round.is_published && folder.placings(round).is_err();
        let may_have_pages =
            !folder.read_rounds(&[round]).is_ok_and(|it| it.iter().all(is_unplayed));
        let is_free = |nth: &u16| !folder.undone_folder(round, usize::from(*nth)).exists();
        let earlier_undone = (0..u16::MAX).find(is_free).unwrap_or(u16::MAX);
        Undo { round, earlier_undone, may_have_pages }.write_down(&folder.0)?;
        Ok(league.finish_undo()?.expect("it has just been written down"))
    }
}

impl OpenLeague {
    /// Takes the league's folder, once any command that was killed there is finished.
    pub(super) fn lock(&self) -> Result<Folder> {
        let lock = self.lock_as_it_is()?;
        if let Some(UndoneRound { round, .. }) = self.finish_undo()? {
            self.setup.host.note(format!("Finished taking back round {round}."));
        }
        Ok(lock)
    }

    /// Shards start together, so they wait for each other.
    fn lock_as_it_is(&self) -> Result<Folder> {
        let waits = self.options.shard.is_some();
        Folder::lock_or(&self.folder.0, &self.setup.host, waits, "wait for it to end")
    }

    fn finish_undo(&self) -> Result<Option<UndoneRound>> {
        let folder = &self.folder;
        let done = Undo::finish(&folder.0, |Undo { round, earlier_undone, may_have_pages }| {
            if may_have_pages {
                // First, so that a kill at any point leaves no page of a round that has gone.
                folder.remove_published()?;
            }
            let kept_in = folder.undone_folder(round, earlier_undone.into());
            move_once(&folder.round_folder(round), &kept_in)?;
            let last = folder.rounds()?.pop();
            let restored = last.as_ref().map(|it| it.number);
            match last.filter(|_| may_have_pages).map(|last| self.publish_again(last)) {
                Some(Err(error)) if self.setup.host.stop.is_stopped() => Err(error),
                // The undoing is over all the same, or else a damaged round would block the next.
                Some(Err(error)) => Ok(Err(error
                    .with_hint(&format!("Round {round} is taken back. --publish does the rest.")))),
                _ => Ok(Ok(UndoneRound { round, folder: kept_in, restored })),
            }
        });
        done?.transpose()
    }

    fn publish_again(&self, round: Round) -> Result<PlayedRound> {
        self.folder.check_room(true)?;
        let path = self.folder.round_folder(round.number);
        let run = run_file::load(&path)?;
        if run.repeats.is_checked {
            let results = results_of(&run, Some(&path), &self.setup.host);
            return self.write_pages(round, results);
        }
        // The games of a round in `round.json` 1 were not kept, so its entries play those again.
        let played = self.finish(round)?;
        if played.published.is_some() { Ok(played) } else { Err(Error::stopped()) }
    }
}
