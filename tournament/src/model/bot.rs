//! Who an entrant is.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// What results record of a bot: enough to name it again, and to tell whether it has changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BotRecord {
    pub name: String,
    /// How to name it on the command line.
    pub bot: String,
    pub speed: f64,
    pub strength: f64,
    pub luck: f64,
    pub parameters: BTreeMap<String, f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub salt: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub program: Option<ProgramRecord>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ProgramRecord {
    pub path: String,
    /// None for a command that names no file.
    pub sha256: Option<String>,
    /// Of the other files that a Java or Rust bot was compiled with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub helpers_sha256: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub author: Option<String>,
}

impl BotRecord {
    pub fn is_program(&self) -> bool {
        self.program.is_some()
    }

    fn hashes(&self) -> Option<[&Option<String>; 2]> {
        self.program.as_ref().map(|program| [&program.sha256, &program.helpers_sha256])
    }

    /// Whether both are programs, with the same files.
    pub fn is_same_program(&self, other: &Self) -> bool {
        self.is_program() && self.hashes() == other.hashes()
    }

    /// How `now` differs in more than where its file lies.
    fn change(&self, now: &Self) -> Option<String> {
        let stats = |bot: &Self| format!("{}/{}/{}", bot.speed, bot.strength, bot.luck);
        let name = &self.name;
        if *name != now.name {
            Some(format!("{} is in the place of {name}", now.name))
        } else if self.hashes() != now.hashes() {
            Some(format!("the file of {name} has changed"))
        } else if stats(self) != stats(now) {
            Some(format!("{name} has stats {}, not {}", stats(now), stats(self)))
        } else {
            (self.parameters != now.parameters || self.salt != now.salt)
                .then(|| format!("{name} has other parameters"))
        }
    }
}

/// The first way in which the bots `now` differ from those `before`.
pub fn change(before: &[BotRecord], now: &[BotRecord]) -> Option<String> {
    if before.len() != now.len() {
        return Some(format!("the number of bots is {}, not {}", now.len(), before.len()));
    }
    before.iter().zip(now).find_map(|(before, now)| before.change(now))
}
