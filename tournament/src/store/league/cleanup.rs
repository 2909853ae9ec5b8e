//! Which files of the post and the site are the league's own, and removing those.

use std::fs;
use std::path::{Path, PathBuf};

use super::feedback::FEEDBACK;
use super::folder::{LeagueFolder, POST};
use super::site::{SITE, is_page_name};
use super::sources::SOURCES;
use crate::disk;
use crate::model::{Result, usage};
use crate::store::is_ours;

impl LeagueFolder {
    fn pages(&self) -> impl Iterator<Item = PathBuf> {
        let site = self.0.join(SITE);
        disk::names_in(&site).filter(|name| is_page_name(name)).map(move |name| site.join(name))
    }

    /// Fails if publishing would replace a file of the host's own.
    pub fn check_room(&self, has_rounds: bool) -> Result {
        let post = Some(self.0.join(POST)).filter(|post| !has_rounds && post.exists());
        let foreign = post.or_else(|| self.pages().find(|page| !is_ours(page)));
        match foreign.as_deref().map(Path::display) {
            Some(path) => {
                Err(usage!("{path} exists, and the league did not write it: move it away"))
            }
            None => Ok(()),
        }
    }

    /// Removes every page that the league wrote but these.
    pub fn remove_pages_except(&self, kept: &[PathBuf]) -> Result {
        let mut stale = self.pages().filter(|page| !kept.contains(page) && is_ours(page));
        stale.try_for_each(|page| disk::remove(&page))
    }

    /// Removes the post, and each page and game that the league wrote.
    pub fn remove_published(&self) -> Result {
        self.remove_pages_except(&[])?;
        self.remove_games_except(&[])?;
        let post = self.0.join(POST);
        if post.exists() {
            disk::remove(&post)?;
        }
        // This fails, as it should, while the host has files in it.
        let _ = fs::remove_dir(self.0.join(SITE));
        Ok(())
    }

    /// Removes what a killed command left half-written. Call it under the league's lock.
    pub fn remove_drafts(&self) {
        let last_round = self.round_numbers().pop().map(|number| self.round_folder(number));
        let of_round = last_round.into_iter().flat_map(|it| [it.join(FEEDBACK), it]);
        let folders = [SOURCES, SITE].map(|name| self.0.join(name)).into_iter().chain(of_round);
        folders.for_each(|folder| disk::remove_drafts(&folder));
    }
}
