//! The files of `site/`.

use std::path::PathBuf;

use wbw_logs::page::site;

use super::super::evidence::Evidence;
use super::LeagueFolder;
use crate::disk::{self, Draft, hash};
use crate::model::names::{likeness, safe_name};
use crate::model::{Error, Result, Standing};
use crate::text::json;

pub const SITE: &str = "site";
const INDEX: &str = "index.html";

pub enum Page<'a> {
    Front,
    /// One who no longer plays has no standing.
    Entrant {
        name: &'a str,
        file: &'a str,
        standing: Option<&'a Standing>,
    },
}

/// The prefix keeps a name from the front page, and from those that Windows reserves.
pub fn page_name(entrant: &str) -> String {
    // Folding can turn one letter into many, or into marks that a file's name cannot have.
    let folded = likeness(entrant).to_lowercase();
    let stem = if safe_name(&folded) == folded {
        folded
    } else {
        format!("+{}", &hash::sha256([entrant])[..16])
    };
    format!("bot-{stem}.html")
}

pub fn is_page_name(name: &str) -> bool {
    name == INDEX || (name.starts_with("bot-") && name.ends_with(".html"))
}

impl LeagueFolder {
    pub fn write_page(
        &self,
        page: &Page<'_>,
        league_json: &str,
        results_json: &str,
    ) -> Result<PathBuf> {
        let path = self.0.join(SITE).join(match page {
            Page::Front => INDEX,
            Page::Entrant { file, .. } => file,
        });
        disk::create_folder(&self.0.join(SITE))?;
        let draft = Draft::new(&path)?;
        let written = match *page {
            Page::Front => site::write_index(league_json, results_json, draft.writer()),
            Page::Entrant { name, standing, .. } => {
                let faults =
                    standing.into_iter().flat_map(|it| Evidence::of(name, it.fault_notes()));
                let evidence_json = &json(&faults.collect::<Vec<_>>());
                site::write_entrant(name, league_json, results_json, evidence_json, draft.writer())
            }
        };
        written.map_err(|error| Error::log(error, &path, &path))?;
        draft.commit().map(|()| path)
    }
}

#[test]
fn any_name_has_a_short_page_of_its_own() {
    let [plain, dotted, long] = ["A1_2", "A\u{2488}2", &"\u{fdfa}".repeat(32)].map(page_name);
    assert!(plain == "bot-a1_2.html" && dotted != plain && long.len() < 30, "{dotted} {long}");
}
