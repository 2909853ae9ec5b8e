//! What each way of naming a bot means.

use std::path::Path;

use wbw_engine::{Bot, Roster};
use wbw_players::CONTEST;

use crate::model::names::{safe_name, suggestion};
use crate::model::{Error, Result, usage};

/// One word of a command, taken apart.
pub struct Spec<'a> {
    pub label: Option<&'a str>,
    /// What `sandbox:` or `no-sandbox:` before a path asks for.
    pub sandbox: Option<bool>,
    pub subject: Subject<'a>,
    pub overrides: &'a str,
}

pub enum Subject<'a> {
    Registered(Vec<Bot>),
    Path(&'a str),
    Command(&'a str),
}

/// What goes before a path, to say whether that one bot plays in the sandbox.
pub fn sandbox_prefix(is_sandboxed: bool) -> &'static str {
    if is_sandboxed { "sandbox:" } else { "no-sandbox:" }
}

pub struct SpecReader<'a> {
    pub roster: &'a Roster,
    /// The folder that relative paths start from.
    pub base: &'a Path,
    /// This program, for the hint at `bots`.
    pub program: &'a str,
}

impl SpecReader<'_> {
    pub fn read<'a>(&self, spec: &'a str) -> Result<Spec<'a>> {
        let label = spec.split_once('=').filter(|(label, _)| !label.contains([':', '/', '\\']));
        match label.filter(|_| self.path(spec).is_none()) {
            Some((label, rest)) if label == safe_name(label) => {
                Ok(Spec { label: Some(label), ..self.unlabelled(rest)? })
            }
            Some((label, _)) => Err(usage!(
                "{spec} is no file, and `{label}` cannot name a bot: use up to 32 letters, digits, \
                 _ and -, as in V2=lobber.rs"
            )),
            None => self.unlabelled(spec),
        }
    }

    fn unlabelled<'a>(&self, spec: &'a str) -> Result<Spec<'a>> {
        let parsed =
            |subject, overrides| Ok(Spec { label: None, sandbox: None, subject, overrides });
        for sandbox in [true, false] {
            let rest = spec.strip_prefix(sandbox_prefix(sandbox));
            if let Some((path, overrides)) = rest.and_then(|rest| self.path(rest)) {
                return Ok(Spec {
                    sandbox: Some(sandbox),
                    ..parsed(Subject::Path(path), overrides)?
                });
            }
        }
        if let Some(command) = spec.strip_prefix("exec:") {
            return parsed(Subject::Command(command), "");
        }
        if spec.strip_prefix('@').unwrap_or(spec).eq_ignore_ascii_case("contest") {
            let seven =
                CONTEST.map(|name| self.registered(name)?.ok_or_else(|| self.unknown(name)));
            return parsed(Subject::Registered(seven.into_iter().collect::<Result<_>>()?), "");
        }
        let (name, overrides) = spec.split_once(':').unwrap_or((spec, ""));
        match (self.registered(name)?, self.path(spec)) {
            (Some(bot), _) => parsed(Subject::Registered(vec![bot]), overrides),
            (None, Some((path, overrides))) => parsed(Subject::Path(path), overrides),
            (None, None) => Err(self.unknown(spec)),
        }
    }

    fn registered(&self, name: &str) -> Result<Option<Bot>> {
        match self.roster.named(name).collect::<Vec<_>>()[..] {
            [] => Ok(None),
            [ref bot] => Ok(Some(bot.clone())),
            _ => Err(usage!("two registered bots are called {name}: change the NAME of one")),
        }
    }

    /// The path that exists, and the overrides that follow it.
    fn path<'a>(&self, spec: &'a str) -> Option<(&'a str, &'a str)> {
        let exists =
            |path: &str| !path.is_empty() && self.base.join(path).symlink_metadata().is_ok();
        [Some((spec, "")), spec.rsplit_once(':')].into_iter().flatten().find(|it| exists(it.0))
    }

    fn unknown(&self, spec: &str) -> Error {
        let bare = [true, false].iter().find_map(|&it| spec.strip_prefix(sandbox_prefix(it)));
        let name = bare.unwrap_or(spec).split(':').next().unwrap_or(spec);
        if name.contains(['/', '\\', '.']) {
            return usage!("there is no file or folder {name}: check the path");
        }
        let hint = suggestion(name, self.roster.bots().iter().map(Bot::name).chain(["@contest"]));
        usage!("there is no bot called `{name}`.{hint} `{} bots` lists them", self.program)
    }
}
