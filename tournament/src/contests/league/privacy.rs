//! What strangers may see of a round. By default that is our own sentences, made from typed facts,
//! and nothing that a program or a compiler wrote. With public sources it is all but the host's paths.

use wbw_engine::{FaultCause, Stats};
use wbw_logs::page::with_public_text;

use super::standard_errors::standard_error;
use crate::model::{
    AT_GAME_OVER, AT_SANDBOX_LIMIT, AT_START, Cause, Diagnosis, FaultKind, FaultNote, LeagueEntry,
    Limits, Results, Round, SetAside, Standing,
};
use crate::programs::diagnosis;
use crate::text::without_folders;

const BUILD_ERRORS: [&str; 2] = ["compile error", "build error"];

pub struct Privacy<'a> {
    has_public_sources: bool,
    round: &'a Round,
}

impl<'a> Privacy<'a> {
    pub fn new(round: &'a Round, has_public_sources: bool) -> Self {
        Self { has_public_sources, round }
    }

    /// A private path is empty, but for the code of an entry with no name. A reason's first line is
    /// its summary.
    pub fn round(&self) -> Round {
        let entry = |it: &LeagueEntry| LeagueEntry {
            name: it.name.clone(),
            path: if self.has_public_sources { it.path.clone() } else { String::new() },
            version: it.version,
            sha256: it.sha256.clone(),
            author: it.author.clone(),
            url: it.url.clone(),
            plays_last_good: it.plays_last_good,
            ms_per_game: it.ms_per_game,
            played_as: it.played_as.clone(),
            ..LeagueEntry::default()
        };
        Round {
            entries: self.round.entries.iter().map(entry).collect(),
            set_aside: self.round.set_aside.iter().map(|it| self.set_aside(it)).collect(),
            hellos: Default::default(),
            ..self.round.clone()
        }
    }

    fn set_aside(&self, entry: &SetAside) -> SetAside {
        let (path, reason) = match &entry.name {
            _ if self.has_public_sources => {
                let whole = Some(&*entry.reason).filter(|it| it.contains('\n')).unwrap_or_default();
                (
                    entry.path.clone(),
                    without_folders(format!("{}\n{whole}", entry.summary()).trim_end()),
                )
            }
            Some(_) => (String::new(), self.why_set_aside(entry)),
            None => (format!("entry {}", entry.code), self.why_set_aside(entry)),
        };
        let (name, author) = (entry.name.clone(), entry.author.clone());
        SetAside { path, reason, name, author, ..SetAside::default() }
    }

    fn why_set_aside(&self, SetAside { cause, error, .. }: &SetAside) -> String {
        let is_of_build = error.as_ref().is_some_and(|it| BUILD_ERRORS.contains(&&*it.kind));
        let step = match *cause {
            Cause::NoBot => "no bot was found in it",
            Cause::SeveralBots => "it holds more than one bot",
            Cause::Unreadable => "its files cannot be read or unpacked",
            Cause::TooLarge => "it is over a limit on the size of an entry",
            Cause::OutsideFile => "it needs a file that is no part of it",
            Cause::Manifest => "its bot.toml needs mending",
            Cause::MissingLanguage => "the host does not have its language",
            Cause::MissingProgram => {
                return "it needs a program that the host does not have".into();
            }
            Cause::BuildLimit => "its build takes too much time, memory or disk",
            Cause::Build => "it does not build",
            Cause::Unknown if is_of_build => "it does not build",
            Cause::Unknown => "it did not pass the check-in",
            Cause::Start => "it cannot start",
            Cause::Faults => "it faulted in every trial game",
            Cause::LeagueFull => "the league is full",
            Cause::SandboxLimit => {
                return format!("it cannot start: {}", self.over_sandbox_limit());
            }
            Cause::Budget => return format!("it is {}", self.over_budget()),
            Cause::Stats([speed, strength, luck]) => {
                return Stats::try_new(speed, strength, luck)
                    .err()
                    .iter()
                    .map(|it| it.to_string())
                    .collect();
            }
        };
        let facts = error.as_ref().and_then(|error| self.facts(error));
        facts.map_or(step.into(), |facts| format!("{step}: {facts}"))
    }

    pub fn results(&self, results: &Results) -> Results {
        let mut results = results.clone();
        for bot in &mut results.standings {
            if self.has_public_sources {
                Self::without_paths_in_faults(bot);
            } else {
                self.with_only_facts_of_faults(bot);
            }
        }
        if !self.has_public_sources {
            results.command.clear();
            for bot in results.bots.iter_mut().filter(|bot| bot.is_program()) {
                bot.bot.clone_from(&bot.name);
                bot.program = None;
                bot.parameters.clear();
            }
        }
        results
    }

    fn without_paths_in_faults(bot: &mut Standing) {
        let kinds = bot.fault_kinds.iter_mut().map(|kind| (&mut kind.example, kind.place.as_mut()));
        for (fault, place) in bot.first_faults.iter_mut().map(|it| (it, None)).chain(kinds) {
            for text in [&mut fault.message, &mut fault.evidence].into_iter().chain(place) {
                *text = without_folders(text);
            }
        }
    }

    fn with_only_facts_of_faults(&self, bot: &mut Standing) {
        let entry = self.round.entries.iter().find(|entry| entry.name == bot.name);
        let main_file = entry.and_then(|entry| entry.main_file.as_deref());
        let kinds = std::mem::take(&mut bot.fault_kinds);
        for fault in &mut bot.first_faults {
            let kind = kinds.iter().find(|kind| kind.example.message == fault.message);
            let place =
                kind.and_then(|it| it.place.as_deref()).filter(|it| *it == AT_SANDBOX_LIMIT);
            *fault = self.fault(fault, place, main_file).0;
        }
        for kind in kinds {
            let (example, place) = self.fault(&kind.example, kind.place.as_deref(), main_file);
            // Kinds that differ only in what is private are one.
            let is_same =
                |it: &&mut FaultKind| it.place == place && it.example.message == example.message;
            match bot.fault_kinds.iter_mut().find(is_same) {
                Some(same) => same.count += kind.count,
                None => bot.fault_kinds.push(FaultKind { example, place, count: kind.count }),
            }
        }
    }

    /// A fault and its place. A bot may send any text for either.
    fn fault(
        &self,
        fault: &FaultNote,
        place: Option<&str>,
        main_file: Option<&str>,
    ) -> (FaultNote, Option<String>) {
        let error = diagnosis::of_fault(fault, place, main_file);
        let ours =
            [AT_START, AT_GAME_OVER, AT_SANDBOX_LIMIT].into_iter().find(|it| place == Some(it));
        let message = match ours {
            Some(AT_SANDBOX_LIMIT) => self.over_sandbox_limit(),
            _ => self.facts(&error).unwrap_or("an error, or the end of the program".into()),
        };
        let public = FaultNote { message, evidence: String::new(), ..fault.clone() };
        (public, error.place().or(ours.map(Into::into)))
    }

    /// A game for a page, which holds the messages of its faults, and the bots' notes.
    pub fn clip(&self, clip: &str) -> String {
        let message = |cause: &str, message: &str| self.message(cause, message);
        let notes: &dyn Fn(&str) -> String = &without_folders;
        with_public_text(clip, message, self.has_public_sources.then_some(notes))
    }

    /// The message of a fault of which nothing else is known.
    pub fn message(&self, cause: &str, message: &str) -> String {
        if self.has_public_sources {
            return without_folders(message);
        }
        let [cause, message, evidence] = [cause, message, ""].map(Into::into);
        self.fault(&FaultNote { game: 0, step: 0, cause, message, evidence }, None, None).0.message
    }

    /// An error's type or its compiler's code, and its line.
    fn facts(&self, error: &Diagnosis) -> Option<String> {
        let Limits { turn_ms, start_ms, .. } = self.round.settings.limits;
        match FaultCause::ALL.iter().find(|cause| cause.key() == error.kind) {
            Some(FaultCause::Timeout) => {
                let [turn, start] = [turn_ms, start_ms].map(seconds);
                return Some(format!(
                    "no reply in time, which is {turn} for a turn and {start} to start"
                ));
            }
            Some(FaultCause::Budget) => return Some(self.over_budget()),
            Some(FaultCause::Protocol) => return Some("a reply that breaks the protocol".into()),
            _ => {}
        }
        let code = error.code.as_ref().and_then(|it| it.strip_prefix('E')?.parse::<u16>().ok());
        let kind = code
            .map(|it| format!("error E{it:04}"))
            .or(standard_error(&error.kind).map(Into::into));
        match error.place() {
            Some(place) => Some(format!("{} at {place}", kind.as_deref().unwrap_or("an error"))),
            None => kind,
        }
    }

    fn over_budget(&self) -> String {
        let budget = seconds(self.round.settings.limits.game_ms.unwrap_or(0));
        format!("over the time budget of {budget} for a game")
    }

    fn over_sandbox_limit(&self) -> String {
        let mib = self.round.settings.limits.sandbox_mib.unwrap_or(0);
        format!("over {mib} MiB of memory, or over the limit on processes")
    }
}

fn seconds(ms: u64) -> String {
    format!("{} s", ms as f64 / 1e3)
}
