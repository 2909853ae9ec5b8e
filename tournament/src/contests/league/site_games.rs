//! The games of the site. Each is made once from its round's folder, and then stays in `site/games/`.

use super::super::clips::stored_clips;
use super::open_league::OpenLeague;
use super::privacy::Privacy;
use crate::model::{ErrorKind, Result, Round};
use crate::store::league::GameFiles;
use crate::store::old_clips::{self, SITE_GAMES};
use crate::store::{ActionFiles, run_file};

/// The most that the games of all rounds take in the site.
pub const SITE_GAMES_BYTES: usize = 128 << 20;
/// The most for one round.
const ROUND_GAMES_BYTES: usize = 64 << 20;

impl OpenLeague {
    /// Gives the site the games of the newest rounds that fit in `most_bytes` together. The result
    /// has an item for each round.
    pub(super) fn write_games(
        &self,
        rounds: &[Round],
        most_bytes: usize,
    ) -> Result<Vec<GameFiles>> {
        let mut all: Vec<GameFiles> = rounds.iter().map(|_| GameFiles::default()).collect();
        let mut bytes = 0;
        for (round, kept) in rounds.iter().zip(&mut all).rev() {
            let files = self.write_games_of(round)?;
            bytes += files.bytes;
            if bytes > most_bytes {
                break;
            }
            *kept = files;
        }
        Ok(all)
    }

    fn write_games_of(&self, round: &Round) -> Result<GameFiles> {
        let path = &self.folder.round_folder(round.number);
        let run = &run_file::load(path)?;
        let hint = "Without that file the league goes on.";
        let old = old_clips::read(&SITE_GAMES, path).map_err(|error| error.with_hint(hint))?;
        let actions = ActionFiles { folder: path, run };
        let mut wanted = run.totals.highlights();
        match &old {
            Some(clips) => wanted = clips.keys().copied().collect(),
            None => {
                wanted.retain(|&game| actions.path(game).is_file() || !run.has_programs_in(game))
            }
        }
        let mut files =
            self.folder.game_files(round.number, run, self.rules.public_sources, &wanted);
        wanted.retain(|game| !files.numbers.contains(game));
        let room = ROUND_GAMES_BYTES.saturating_sub(files.bytes);
        let with_room = Vec::from_iter(wanted.iter().map(|&game| (game, room)));
        let clips = match old {
            _ if wanted.is_empty() => return Ok(files),
            Some(clips) => Ok(clips),
            None => stored_clips(&self.setup, actions, &with_room),
        };
        match clips {
            Ok(clips) => {
                let privacy = Privacy::new(round, self.rules.public_sources);
                let clips = clips.iter().filter(|(game, _)| wanted.contains(game));
                let clips = clips.map(|(&game, clip)| (game, privacy.clip(clip)));
                self.folder.add_game_files(&mut files, clips)?;
            }
            Err(error) if error.kind() == ErrorKind::Stopped => return Err(error),
            Err(error) => {
                let number = round.number;
                self.setup.host.warn(format!("the site lacks games of round {number}: {error}"));
            }
        }
        Ok(files)
    }
}

#[test]
fn the_oldest_rounds_lose_their_games_to_the_budget() {
    let scratch = tempfile::tempdir().unwrap();
    let league =
        super::League::new(crate::roster(), scratch.path()).games(2).steps(5).sandbox(false);
    std::fs::create_dir(scratch.path().join("entries")).unwrap();
    (0..3).for_each(|_| drop(league.run().unwrap()));
    let league @ OpenLeague { folder, .. } = &OpenLeague::of(&league).unwrap();
    let rounds = folder.rounds().unwrap();
    let write = |most_bytes| league.write_games(&rounds, most_bytes).unwrap();
    let two_rounds: usize = write(usize::MAX)[1..].iter().map(|it| it.bytes).sum();
    let on_site = |most_bytes| {
        let files = write(most_bytes);
        folder.remove_games_except(&files).unwrap();
        let folders = crate::disk::list(&scratch.path().join("site/games")).unwrap().len();
        (Vec::from_iter(files.iter().map(|it| !it.numbers.is_empty())), folders)
    };
    assert_eq!(on_site(two_rounds), (vec![false, true, true], 2));
    assert_eq!(on_site(two_rounds - 1), (vec![false, false, true], 1));
}
