//! The files of `site/games/`, which has a folder for each round.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use serde::Serialize;
use wbw_logs::page::site::game_script;

use super::folder::LeagueFolder;
use super::site::SITE;
use crate::disk::{self, hash, names_in};
use crate::model::{Result, Run};
use crate::store::is_ours;
use crate::text::json;

const GAMES: &str = "games";

/// Where the site has a round's games.
#[derive(Default, Serialize)]
pub struct GameFiles {
    /// From `site/`. Game 12 is `12.js` in it.
    pub folder: String,
    pub numbers: BTreeSet<u64>,
    #[serde(skip)]
    pub bytes: usize,
}

impl LeagueFolder {
    /// Those of a round's `wanted` games that the site has already.
    pub fn game_files(&self, round: u32, run: &Run, is_public: bool, wanted: &[u64]) -> GameFiles {
        // A file is made anew, and no browser shows a cached one, if any of this has changed.
        let made_from = (run.settings.seed, &run.totals, is_public, env!("CARGO_PKG_VERSION"));
        let folder = format!("{GAMES}/{round:03}-{}", &hash::sha256([json(&made_from)])[..8]);
        let mut files = GameFiles { folder, ..GameFiles::default() };
        for &game in wanted {
            let bytes = fs::metadata(self.game_file(&files, game)).map_or(0, |it| it.len());
            files.numbers.extend((bytes > 0).then_some(game));
            files.bytes += bytes as usize;
        }
        files
    }

    pub fn add_game_files(
        &self,
        files: &mut GameFiles,
        clips: impl Iterator<Item = (u64, String)>,
    ) -> Result {
        disk::write_all(clips.map(|(game, clip)| {
            let script = game_script(&clip);
            files.numbers.insert(game);
            files.bytes += script.len();
            (self.game_file(files, game), script)
        }))
    }

    fn game_file(&self, files: &GameFiles, game: u64) -> PathBuf {
        self.0.join(SITE).join(&files.folder).join(format!("{game}.js"))
    }

    /// Removes every game from the site but these. The host's own files stay.
    pub fn remove_games_except(&self, kept: &[GameFiles]) -> Result {
        let games = self.0.join(SITE).join(GAMES);
        let kept =
            kept.iter().flat_map(|it| it.numbers.iter().map(|&game| self.game_file(it, game)));
        let kept = BTreeSet::from_iter(kept);
        let folders: Vec<PathBuf> = names_in(&games).map(|name| games.join(name)).collect();
        for folder in folders.iter().filter(|folder| !folder.is_symlink()) {
            disk::remove_drafts(folder);
            let files = names_in(folder).filter(|it| it.ends_with(".js")).map(|it| folder.join(it));
            let mut stale = files.filter(|file| !kept.contains(file) && is_ours(file));
            stale.try_for_each(|file| disk::remove(&file))?;
            // This fails, as it should, unless the folder is empty.
            let _ = fs::remove_dir(folder);
        }
        let _ = fs::remove_dir(games);
        Ok(())
    }
}
