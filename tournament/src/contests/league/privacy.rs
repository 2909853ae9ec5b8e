//! What strangers may see of a round. They never see the host's paths. Unless the sources are
//! public, they see no file's name and no line of source either.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;

use wbw_engine::FaultCause;
use wbw_logs::page::reword_faults;

use crate::model::{FaultNote, Results, Round, SetAside};
use crate::programs::diagnosis;
use crate::programs::process::script;
use crate::store::league::item_of;

/// What stands in a message for a private name.
const HIDDEN: &str = "[file]";
/// What stands for a line that a bot printed in place of a reply.
const HIDDEN_OUTPUT: &str = "[output]";
/// Stands for a private name while a text is split into words.
const MARKER: &str = "\u{fffc}";
const WORD_GAPS: &str = "\"'`‘’()[]<>=,;:";
/// Names that our own advice uses, and that say nothing about anyone.
const COMMON_FILES: [&str; 8] =
    ["bot.toml", "main.py", "main.js", "main.rb", "main.rs", "mod.rs", "Node.js", "__init__.py"];
/// What Python, Node, Java and rustc say just before the name of a file that they cannot find.
const BEFORE_MISSING_FILE: [&str; 9] = [
    "No module named ",
    "No such file or directory: ",
    "Cannot find module ",
    "Cannot find package ",
    "no such file or directory, ",
    "FileNotFoundException: ",
    "NoSuchFileException: ",
    "file not found for module ",
    "couldn't read ",
];
/// A shorter name is too often a part of some other word.
const LEAST_DISTINCT_CHARS: usize = 4;

pub struct Privacy {
    has_public_sources: bool,
    /// The host's folders that may have spaces in them.
    homes: Vec<String>,
    /// The names of the entries' files and folders, with and without endings, longest first.
    private_names: Vec<String>,
    /// The names directly in `entries/`. Any may be a student's, though it is a plain word.
    items: BTreeSet<String>,
}

impl Privacy {
    pub fn new(league: &Path, round: &Round, has_public_sources: bool) -> Self {
        let homes =
            [league.canonicalize().ok(), std::path::absolute(league).ok(), std::env::home_dir()];
        let homes = homes.iter().flatten().map(|home| home.to_string_lossy().into_owned());
        let paths = round.entries.iter().map(|entry| &entry.path);
        let paths = paths.chain(round.set_aside.iter().map(|entry| &entry.path));
        let inner = round.entries.iter().flat_map(|entry| &entry.file_names);
        let inner = inner.chain(round.set_aside.iter().flat_map(|entry| &entry.file_names));
        let names = paths.clone().flat_map(|path| path.split(['/', '\\']).skip(1));
        let names = names.chain(inner.map(String::as_str));
        let names = names.filter(|name| !COMMON_FILES.contains(name));
        let names = names.flat_map(|name| [name, name.split('.').next().unwrap_or(name)]);
        let is_private = |name: &&str| !name.is_empty() && round.names().all(|it| it != *name);
        let names = BTreeSet::from_iter(names).into_iter().filter(is_private);
        let mut private_names: Vec<String> = names.map(Into::into).collect();
        let items = paths.map(|path| item_of(path)).filter(is_private);
        let items = items.filter(|name| !COMMON_FILES.contains(name)).map(Into::into).collect();
        private_names.sort_by_key(|name| Reverse(name.len()));
        let homes = homes.filter(|home| home.len() > 1).collect();
        Self { has_public_sources, homes, private_names, items }
    }

    /// A private path is empty, but for the code of an entry with no name. A reason's first line is
    /// its summary.
    pub fn round(&self, round: &Round) -> Round {
        let mut round = round.clone();
        round.hellos.clear();
        round.set_aside = round.set_aside.iter().map(|entry| self.set_aside(entry)).collect();
        for entry in round.entries.iter_mut().filter(|_| !self.has_public_sources) {
            entry.key.clear();
            entry.path.clear();
            entry.source.clear();
            entry.file_names.clear();
        }
        round
    }

    fn set_aside(&self, entry: &SetAside) -> SetAside {
        let mut reason = entry.summary();
        if self.has_public_sources && entry.reason.contains('\n') {
            reason = format!("{reason}\n{}", entry.reason);
        }
        let path = match entry.name {
            _ if self.has_public_sources => entry.path.clone(),
            Some(_) => String::new(),
            None => format!("entry {}", entry.code),
        };
        let name = entry.name.clone();
        let cause = entry.error.as_ref().map_or("", |error| &error.kind);
        SetAside { path, reason: self.message(cause, &reason), name, ..SetAside::default() }
    }

    pub fn results(&self, results: &Results) -> Results {
        let mut results = results.clone();
        for bot in &mut results.standings {
            bot.first_faults.iter_mut().for_each(|fault| self.clean_fault(fault, None));
            for kind in &mut bot.fault_kinds {
                kind.place = kind.place.as_deref().map(|place| self.place(place));
                self.clean_fault(&mut kind.example, kind.place.as_deref());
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

    /// The message gains the line of the error, unless `place` gives it.
    fn clean_fault(&self, fault: &mut FaultNote, place: Option<&str>) {
        if !self.has_public_sources {
            let evidence = std::mem::take(&mut fault.evidence);
            let mut error = diagnosis::of_fault(&fault.cause, &fault.message, &evidence);
            error.line = error.line.filter(|line| place != Some(&format!("line {line}")));
            fault.message = match error.line {
                _ if error.kind != fault.cause => error.to_string(),
                Some(line) => format!("{} (line {line})", error.message),
                None => error.message,
            };
        }
        fault.message = self.message(&fault.cause, &fault.message);
        fault.evidence = self.text(&fault.evidence);
    }

    /// A bot may send any text as a fault's place.
    fn place(&self, place: &str) -> String {
        match place.rsplit_once(':') {
            Some((_, line)) if !self.has_public_sources && line.parse::<u32>().is_ok() => {
                format!("line {line}")
            }
            _ => self.text(place),
        }
    }

    /// A game for a page, which holds the messages of its faults.
    pub fn clip(&self, clip: &str) -> String {
        reword_faults(clip, |cause, message| self.message(cause, message))
    }

    /// A fault of the protocol quotes what the bot printed, which is often its author's name.
    fn message(&self, cause: &str, message: &str) -> String {
        let is_private = cause == FaultCause::Protocol.key() && !self.has_public_sources;
        match message.find('`').zip(message.rfind('`')).filter(|_| is_private) {
            Some((start, end)) => {
                // The parser's complaint, in brackets, may quote it again.
                let end = message.rfind(')').map_or(end, |bracket| bracket.max(end));
                self.text(&format!("{}{HIDDEN_OUTPUT}{}", &message[..start], &message[end + 1..]))
            }
            None => self.text(message),
        }
    }

    /// What a compiler, a bot or the check-in has said.
    fn text(&self, text: &str) -> String {
        let mut text = text.replace("file://", "");
        if !self.has_public_sources {
            text = without_missing_file(&text);
        }
        for home in self.homes.iter().filter(|home| home.contains(is_gap)) {
            text = text.replace(home, "/home");
        }
        for name in self.private_names.iter().filter(|_| !self.has_public_sources) {
            // A name such as `player` is also a word, and is a name only in quotes.
            let is_distinct = name.chars().count() >= LEAST_DISTINCT_CHARS
                && !name.chars().all(char::is_alphabetic);
            text = if is_distinct {
                text.replace(name, MARKER)
            } else {
                text.replace(&format!("'{name}'"), &format!("'{MARKER}'"))
            };
        }
        let mut cleaned = String::new();
        for piece in text.split_inclusive(is_gap) {
            let word = piece.trim_end_matches(is_gap).trim_end_matches('.');
            // In `(a+1)/2/x`, the slash divides.
            let is_absolute = is_absolute_path(word) && !cleaned.ends_with([')', ']']);
            let is_private = is_absolute || names_a_file(word) || self.items.contains(word);
            if is_private && !self.has_public_sources {
                cleaned += HIDDEN;
            } else if is_absolute {
                cleaned += "…/";
                cleaned += word.rsplit(['/', '\\']).next().unwrap_or_default();
            } else {
                cleaned += word;
            }
            cleaned += &piece[word.len()..];
        }
        cleaned
    }
}

/// A file that was never sent is not among the entry's names, so only the wording shows it.
fn without_missing_file(message: &str) -> String {
    let end_of = |words: &&str| Some(message.find(words)? + words.len());
    let Some(start) = BEFORE_MISSING_FILE.iter().filter_map(end_of).min() else {
        return message.into();
    };
    let (before, rest) = message.split_at(start);
    let line = rest.rfind(" (line ").map_or("", |start| &rest[start..]);
    format!("{before}{HIDDEN}{line}")
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || WORD_GAPS.contains(c)
}

fn is_absolute_path(word: &str) -> bool {
    let folders = word.rsplit_once(['/', '\\']).map_or("", |(folders, _)| folders);
    word.starts_with(['/', '\\']) && folders.contains(char::is_alphanumeric)
}

fn names_a_file(word: &str) -> bool {
    let is_code = word.rsplit_once('.').is_some_and(|(stem, ending)| {
        // `a.r` is more often a field than a program in R.
        let is_known = script::ENDINGS.contains(&ending) || ["rs", "md", "zip"].contains(&ending);
        !stem.is_empty() && ending.len() > 1 && is_known
    });
    let is_in_league = ["entries/", "sources/"].iter().any(|folder| word.contains(folder));
    word.contains(MARKER) || is_in_league || (is_code && !COMMON_FILES.contains(&word))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn privacy(has_public_sources: bool) -> Privacy {
        let private_names =
            ["Student 417_file", "s_418.py", "s_418", "move"].map(Into::into).into();
        let items = ["annsmith".into()].into();
        Privacy { has_public_sources, homes: vec!["/srv/my league".into()], private_names, items }
    }

    #[test]
    fn the_hosts_paths_go_and_all_else_stays() {
        let said = "File \"/srv/my league/sources/a.py\", a / b // c (A+1)/2/x\nat f (file:///opt/x.js:1:2) entries/b.rs";
        let shown = "File \"…/a.py\", a / b // c (A+1)/2/x\nat f (…/x.js:1:2) entries/b.rs";
        assert_eq!(privacy(true).text(said), shown);
    }

    #[test]
    fn what_a_bot_printed_in_place_of_a_reply_goes() {
        for (cause, said, shown) in [
            (
                "protocol",
                "it wrote `by `Ann``, which is wrong",
                "it wrote [output], which is wrong",
            ),
            ("protocol", "it wrote `{..}` (not \"Ann\"). Mend it", "it wrote [output]. Mend it"),
            ("crash", "no value `x`", "no value `x`"),
        ] {
            assert_eq!(privacy(false).message(cause, said), shown);
            assert_eq!(privacy(true).message(cause, said), said);
        }
    }

    #[test]
    fn a_private_name_goes_in_every_form() {
        for (said, shown) in [
            ("no '/bot/1/w.txt' in entries/Student 417_file/w.", "no '[file]' in [file]."),
            ("module 's_418' or 'move' cannot move", "module '[file]' or '[file]' cannot move"),
            ("annsmith is the same entrant", "[file] is the same entrant"),
            ("one.py, two.rs or a .rs: add bot.toml", "[file], [file] or a .rs: add bot.toml"),
        ] {
            assert_eq!(privacy(false).text(said), shown);
        }
    }
}
