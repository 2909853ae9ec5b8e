//! The commands that play a contest's games again, as text for a shell.

use std::path::Path;

use wbw_players::CONTEST;

use super::{BotRecord, DEFAULT_STEPS, RankBy, Settings};
use crate::text::{path_word, quoted, quoted_path};

pub struct Commands<'a> {
    /// This program, as a word of a command.
    pub program: &'a str,
    pub bots: &'a [BotRecord],
    pub settings: Settings,
    /// The run's folder, if the bots' paths do not start from here.
    pub stored_in: Option<&'a Path>,
}

impl Commands<'_> {
    pub fn run(&self, games: u64, rank_by: RankBy) -> String {
        let steps = self.settings.steps;
        let order = if rank_by == RankBy::Wins { " --rank-by wins" } else { "" };
        self.with("run", &format!(" --games {games} --steps {steps}{order}"))
    }

    /// Plays one game and writes its log.
    pub fn play(&self, game: u64) -> String {
        match self.stored_in.map(quoted_path) {
            Some(folder) => format!("{} play --run {folder} --game {game}", self.program),
            None => self.with("play", &format!(" --game {game}{}", self.unusual_steps())),
        }
    }

    /// Opens a game in a browser, once `--game K` is added.
    pub fn watch(&self) -> String {
        self.with("play", &self.unusual_steps()) + " --view"
    }

    fn unusual_steps(&self) -> String {
        let steps = Some(self.settings.steps).filter(|&steps| steps != DEFAULT_STEPS);
        steps.map_or(String::new(), |steps| format!(" --steps {steps}"))
    }

    fn with(&self, command: &str, flags: &str) -> String {
        let Settings { seed, table, limits, steps: _ } = self.settings;
        let table = table.map_or(String::new(), |seats| format!(" --table {seats}"));
        let bots = bot_words(self.bots.iter().map(|record| &*record.bot));
        let program = self.program;
        let limits = limits.flags();
        format!("{program} {command} {bots} --seed {seed}{flags}{table}{limits}")
    }
}

/// Bots as words of a command.
pub fn bot_words<'a>(specs: impl Iterator<Item = &'a str>) -> String {
    let mut specs: Vec<&str> = specs.collect();
    while let Some(start) = specs.windows(CONTEST.len()).position(|seven| seven == CONTEST) {
        specs.splice(start..start + CONTEST.len(), ["contest"]);
    }
    specs.iter().map(|spec| quoted(&path_word(spec))).collect::<Vec<_>>().join(" ")
}
