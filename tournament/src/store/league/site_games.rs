//! The games that the site shows. A round keeps its own in `site-games.json`, from which they go to
//! a folder in `site/games/`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use wbw_logs::page::site::game_script;

use super::folder::LeagueFolder;
use super::site::SITE;
use crate::disk::names_in;
use crate::disk::{self, DRAFT_PREFIX, Draft, hash};
use crate::model::{Error, Result};
use crate::store::document::Kind;
use crate::store::is_ours;

const SITE_GAMES: Kind = Kind { file: "site-games.json", format: "wbw-site-games", version: 1 };
const GAMES: &str = "games";

/// Games in the form that a page reads, by number.
pub type RoundGames = BTreeMap<u64, String>;

#[derive(Serialize, Deserialize)]
struct Stored<G> {
    games: G,
}

/// Where the site has a round's games.
#[derive(Default, Serialize)]
pub struct GameFiles {
    /// From `site/`. Game 12 is `12.js` in it.
    pub folder: String,
    pub numbers: Vec<u64>,
}

impl LeagueFolder {
    /// Does nothing if the round has its games already, since links may lead to those.
    pub fn keep_games(&self, round: u32, games: &RoundGames) -> Result {
        if self.has_kept_games(round) {
            return Ok(());
        }
        SITE_GAMES.write_in(&self.round_folder(round), &Stored { games })
    }

    pub fn has_kept_games(&self, round: u32) -> bool {
        self.round_folder(round).join(SITE_GAMES.file).exists()
    }

    pub fn kept_games(&self, round: u32) -> Result<RoundGames> {
        let stored = SITE_GAMES.read_in::<Stored<RoundGames>>(&self.round_folder(round));
        let hint = "Without that file the league goes on, and its site lacks that round's games.";
        Ok(stored.map_err(|error| error.with_hint(hint))?.map(|it| it.games).unwrap_or_default())
    }

    pub fn write_game_files(&self, round: u32, games: &RoundGames) -> Result<GameFiles> {
        if games.is_empty() {
            return Ok(GameFiles::default());
        }
        // With the hash in its address, no browser shows a cached game of a round that was undone.
        let folder = format!("{GAMES}/{round:03}-{}", &hash::sha256(games.values())[..8]);
        let path = self.0.join(SITE).join(&folder);
        disk::create_folder(&path)?;
        let mut written = Vec::new();
        for (number, clip) in games {
            let file = path.join(format!("{number}.js"));
            let script = game_script(clip);
            if fs::read(&file).is_ok_and(|bytes| bytes == script.as_bytes()) {
                continue;
            }
            let draft = Draft::new(&file)?;
            draft.writer().write_all(script.as_bytes()).map_err(|error| draft.failure(&error))?;
            draft.commit_unsynced()?;
            written.push(file);
        }
        disk::sync(written.into_iter())?;
        Ok(GameFiles { folder, numbers: games.keys().copied().collect() })
    }

    /// Removes every game from the site but these. The host's own files stay.
    pub fn remove_games_except(&self, kept: &[GameFiles]) -> Result {
        let site = self.0.join(SITE);
        let games = site.join(GAMES);
        let is_kept = |folder: &Path| kept.iter().any(|it| site.join(&it.folder) == folder);
        let folders: Vec<PathBuf> = names_in(&games).map(|name| games.join(name)).collect();
        for folder in folders.iter().filter(|folder| !folder.is_symlink()) {
            for name in names_in(folder) {
                let file = folder.join(&name);
                let is_stale = !is_kept(folder) && name.ends_with(".js") && is_ours(&file);
                if is_stale || name.starts_with(DRAFT_PREFIX) {
                    fs::remove_file(&file).map_err(|error| Error::writing(&file, &error))?;
                }
            }
            // This fails, as it should, unless the folder is empty.
            let _ = fs::remove_dir(folder);
        }
        let _ = fs::remove_dir(games);
        Ok(())
    }
}
