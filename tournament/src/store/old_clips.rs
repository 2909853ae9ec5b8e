//! The clips that earlier releases stored: a shard's `highlights.json` and a round's
//! `site-games.json`. Nothing writes them now.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use crate::disk::document::Kind;
use crate::model::Result;

pub const HIGHLIGHTS: Kind = Kind { file: "highlights.json", format: "wbw-highlights", version: 1 };
pub const SITE_GAMES: Kind = Kind { file: "site-games.json", format: "wbw-site-games", version: 1 };

/// Games as a page embeds them, by number.
pub type Clips = BTreeMap<u64, String>;

/// None if the folder has no such file.
pub fn read(kind: &Kind, folder: &Path) -> Result<Option<Clips>> {
    #[derive(Deserialize)]
    struct Stored {
        games: Clips,
    }
    Ok(kind.read_in::<Stored>(folder)?.map(|stored| stored.games))
}
