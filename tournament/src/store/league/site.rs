//! The files of `site/`.

use std::io::Write;
use std::path::PathBuf;

use super::LeagueFolder;
use crate::disk::{self, Draft, hash};
use crate::model::Result;
use crate::model::names::{likeness, safe_name};

pub const SITE: &str = "site";
pub const INDEX: &str = "index.html";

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
    /// `file` is one of [`page_name`], or [`INDEX`].
    pub fn write_page(
        &self,
        file: &str,
        fill: impl FnOnce(Box<dyn Write>) -> Result<(), wbw_logs::Error>,
    ) -> Result<PathBuf> {
        let path = self.0.join(SITE).join(file);
        disk::create_folder(&self.0.join(SITE))?;
        Draft::new(&path)?.fill(fill).map(|()| path)
    }
}

#[test]
fn any_name_has_a_short_page_of_its_own() {
    let [plain, dotted, long] = ["A1_2", "A\u{2488}2", &"\u{fdfa}".repeat(32)].map(page_name);
    assert!(plain == "bot-a1_2.html" && dotted != plain && long.len() < 30, "{dotted} {long}");
}
