//! Gets named bots ready to play, and ends their processes afterwards.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use itertools::Itertools;
use rayon::prelude::*;
use wbw_engine::{Bot, MAX_PLAYERS, Roster, fold_name};
use wbw_players::plays_by_default;

use super::member::Member;
use super::spec::{Spec, SpecReader, Subject, sandbox_prefix};
use super::{field, received};
use crate::model::{
    BotRecord, EntryError, EntryResult, Error, Host, LeagueEntry, LimitChoices, Limits, Problem,
    ProgramRecord, Result, Round, problem, usage,
};
use crate::programs::discovery::{Source, SourceKind, or_as_command};
use crate::programs::languages::common::Origin;
use crate::programs::languages::present_sha256;
use crate::programs::process::installed::Installed;
use crate::programs::process::sandbox;
use crate::programs::session::{Program, end_together};
use crate::text::path_word;
use crate::threads::{cores, lock, thread_pool};

/// The programs that it starts run until it is dropped.
pub struct Resolver<'a> {
    roster: &'a Roster,
    limits: Limits,
    /// Whether the user turned the sandbox off, also for a folder of entries.
    is_sandbox_off: bool,
    /// Whether the bots' names come from someone else, who cannot choose their confinement.
    pub ignores_prefixes: bool,
    /// Whether the bots have all played before, so that their warnings have been seen.
    pub have_played: bool,
    host: &'a Host,
    /// The folder that relative paths start from.
    pub base: PathBuf,
    /// Whether all that programs print is passed on, and not only its end after a fault.
    pub echo: bool,
    /// The round whose entries are named, if they are.
    pub round: Option<&'a Round>,
    installed: Installed,
    started: Mutex<Vec<Arc<Program>>>,
}

/// A bot that is named rightly, but is not yet built or started.
enum Pending<'a> {
    Ready(Box<Member>),
    Program { source: Source, limits: Limits, label: Option<&'a str>, overrides: &'a str },
}

impl<'a> Resolver<'a> {
    /// What is `asked` goes before the `usual` limits.
    pub fn new(roster: &'a Roster, asked: LimitChoices, usual: Limits, host: &'a Host) -> Self {
        Self {
            roster,
            limits: asked.over(usual),
            is_sandbox_off: asked.sandbox == Some(false),
            ignores_prefixes: false,
            have_played: false,
            host,
            base: ".".into(),
            echo: false,
            round: None,
            installed: Installed::with_python(host.python.clone()),
            started: Mutex::default(),
        }
    }

    /// The bots named, or when none is, those that play by default.
    pub fn all(&self, specs: &[String]) -> Result<Vec<Member>> {
        let everyone = self.roster.bots().iter().map(Bot::name).filter(|it| plays_by_default(it));
        let specs: Vec<&str> = if specs.is_empty() {
            everyone.collect()
        } else {
            specs.iter().map(|it| &**it).collect()
        };
        let members = self.start_all(self.check(&specs, self.round.is_some())?)?;
        field::note_clashes(&members, self.host);
        Ok(members)
    }

    /// A folder that has not changed keeps the hash that an earlier release gave it.
    pub fn with_stored_hashes(&self, mut members: Vec<Member>, bots: &[BotRecord]) -> Vec<Member> {
        let stored = members.iter_mut().zip(bots).filter(|it| !it.1.is_same_program(&it.0.record));
        for (now, before) in stored.map(|(member, bot)| (&mut member.record.program, &bot.program))
        {
            if let (Some(now), Some(ProgramRecord { sha256: Some(sha256), .. })) = (now, before)
                && Source::one(&now.path, &self.base)
                    .is_ok_and(|it| it.had_hash(&self.base, sha256))
            {
                now.sha256 = Some(sha256.clone());
            }
        }
        members
    }

    /// The bots of a stored run. Unless it is trusted, their files must be those that it was made with.
    pub fn stored(&self, bots: &[BotRecord], is_trusted: bool) -> Result<Vec<Member>> {
        let mut all = Vec::new();
        for bot in bots {
            let pending = self.check(&[&bot.bot], true)?.into_iter().exactly_one();
            let pending = pending.map_err(|_| received::unknown_files(bot))?;
            if let (Pending::Program { source, .. }, false) = (&pending, is_trusted) {
                received::check_files(source, bot, &self.base)?;
            }
            all.push(pending);
        }
        let members = self.with_stored_hashes(self.start_all(all)?, bots);
        for (Member { record, .. }, bot) in members.iter().zip(bots) {
            if !is_trusted && record.is_program() && !bot.is_same_program(record) {
                return Err(received::unknown_files(bot));
            }
        }
        Ok(members)
    }

    pub fn one(&self, spec: &str) -> Result<Member> {
        let pending = self.check(&[spec], false)?;
        match pending.len() {
            1 => Ok(self.start_all(pending)?.remove(0)),
            count => {
                Err(usage!("{spec} names {count} bots: name one, and the field with --against"))
            }
        }
    }

    /// Every name is checked before the first program is compiled or started. A path that a run or a
    /// round has stored `is_one_bot`, whatever lies in it.
    fn check<'s>(&self, specs: &[&'s str], is_one_bot: bool) -> Result<Vec<Pending<'s>>> {
        let reader = SpecReader { roster: self.roster, base: &self.base, program: &self.host.path };
        let parsed_specs =
            specs.iter().map(|spec| reader.read(spec)).collect::<Result<Vec<_>>>()?;
        let is_seated = |name: &str| {
            parsed_specs.iter().any(|parsed| match &parsed.subject {
                Subject::Registered(bots) => {
                    bots.iter().any(|bot| fold_name(bot.name()) == fold_name(name))
                }
                _ => false,
            })
        };
        let mut all = Vec::new();
        for (spec, parsed) in specs.iter().zip(&parsed_specs) {
            let bots = self.expand(parsed, is_one_bot, &is_seated)?;
            if bots.len() > 1 && (parsed.label.is_some() || !parsed.overrides.is_empty()) {
                let count = bots.len();
                return Err(usage!("{spec} names {count} bots: give a name or overrides to one"));
            }
            all.extend(bots);
        }
        if all.len() > MAX_PLAYERS {
            return Err(usage!(
                "{} bots are named, and the limit is {MAX_PLAYERS} players",
                all.len()
            ));
        }
        Ok(all)
    }

    fn expand<'s>(
        &self,
        parsed: &Spec<'s>,
        is_one_bot: bool,
        is_seated: &dyn Fn(&str) -> bool,
    ) -> Result<Vec<Pending<'s>>> {
        let &Spec { label, overrides, sandbox, .. } = parsed;
        let program = |mut source: Source| {
            let limits = self.limits_for(&source, sandbox.filter(|_| !self.ignores_prefixes));
            if self.have_played || is_one_bot {
                source.origin = Origin::Stored;
            }
            Pending::Program { source, limits, label, overrides }
        };
        match &parsed.subject {
            Subject::Command(line) => Ok(vec![program(Source::command(line)?)]),
            Subject::Registered(bots) => (bots.iter())
                .map(|bot| Member::compiled(bot.clone(), overrides, &self.host.stop))
                .map(|member| Ok(Pending::Ready(member?.labelled(label.map(Into::into)).into())))
                .collect(),
            Subject::Path(path) if is_one_bot => {
                let source = Source::one(&path_word(path), &self.base);
                Ok(vec![program(source.map_err(|error| error.into_error(path))?)])
            }
            Subject::Path(path) => {
                let mut sources = Vec::new();
                for (item, found) in Source::at(&path_word(path), &self.base, is_seated)? {
                    match found {
                        Ok(source) => sources.push(source),
                        Err(_) if self.have_played => {}
                        Err(Problem { text, .. }) => {
                            self.host.warn(format!(
                                "{item} is left out: it {text}{}",
                                or_as_command(&item)
                            ));
                        }
                    }
                }
                if let [Source { kind: SourceKind::Folder { main_file, .. }, .. }] = &sources[..] {
                    self.host.note(format!(
                        "{path} holds one bot, {}. All else there counts as its files, and does not play.",
                        main_file.display()
                    ));
                } else if sources.is_empty() {
                    return Err(usage!(
                        "{path} holds no bots: put a .rs, .py, .js, .java or executable file, or \
                         a folder, in it for each"
                    ));
                }
                Ok(sources.into_iter().map(program).collect())
            }
        }
    }

    /// A bot's `prefix` decides, then the user's choice for all bots, and then the kind of entry.
    fn limits_for(&self, source: &Source, prefix: Option<bool>) -> Limits {
        let by_default = source.is_sandboxed_by_default() && !self.is_sandbox_off;
        let sandbox = prefix.or(by_default.then_some(true));
        LimitChoices { sandbox, ..LimitChoices::default() }.over(self.limits)
    }

    fn check_sandbox(&self, pending: &[Pending<'_>]) -> Result {
        let own = pending.iter().find_map(|it| match it {
            Pending::Program { source, limits, .. }
                if limits.sandbox_mib > self.limits.sandbox_mib =>
            {
                Some((source, *limits))
            }
            _ => None,
        });
        let Some((source, limits)) = own else { return sandbox::check(self.limits) };
        sandbox::check(limits).map_err(|error| {
            error.with_hint(&format!(
                "{} plays in the sandbox, as bots from a folder or with `sandbox:` do. If you trust \
                 them all, add --no-sandbox, and leave out that prefix.",
                source.spec
            ))
        })
    }

    fn start_all(&self, pending: Vec<Pending<'_>>) -> Result<Vec<Member>> {
        self.check_sandbox(&pending)?;
        let programs = pending.iter().filter(|it| matches!(it, Pending::Program { .. })).count();
        let start = |pending: &Pending<'_>| match pending {
            Pending::Ready(member) => Ok(Member::clone(member)),
            Pending::Program { source, limits, label, overrides } => {
                let program = self.start(source, *limits);
                let program = program.map_err(|error| error.into_error(&source.spec))?;
                let is_sandboxed = limits.sandbox_mib.is_some();
                let if_named =
                    self.limits.sandbox_mib.is_some() || source.is_sandboxed_when_named();
                let prefix =
                    if is_sandboxed == if_named { "" } else { sandbox_prefix(is_sandboxed) };
                Ok(Member::program(program, prefix, overrides)?.labelled(label.map(Into::into)))
            }
        };
        if programs < 2 {
            return pending.iter().map(start).collect();
        }
        let pool = thread_pool(cores().min(programs))?;
        // Collected whole, so that the error is the first in the order named.
        let started: Vec<_> = pool.install(|| pending.par_iter().map(start).collect());
        started.into_iter().collect()
    }

    /// Leaves it to the caller to end the programs.
    pub fn keep_programs_running(self) {
        lock(&self.started).clear();
    }

    /// One program, for a caller that can go on without it.
    pub fn entry(&self, source: &Source) -> EntryResult<Member> {
        let member = Member::program(self.start(source, self.limits)?, "", "");
        // With no overrides, only what the bot declares can be wrong.
        member.map_err(|error| problem!(Start, "cannot start: {error}").into())
    }

    /// Builds a program and hears its hello.
    fn start(&self, source: &Source, limits: Limits) -> EntryResult<Arc<Program>> {
        let hello = self.round.and_then(|round| round.hellos.get(&source.spec)).map(|it| &**it);
        let mut entries = self.round.into_iter().flat_map(|round| &round.entries);
        let checked_in = entries.find(|it| it.source == source.spec).zip(hello);
        let mut program = Program::new(&source.spec, limits, self.host);
        program.echoes = self.echo;
        match (program.start(source, &self.base, hello), checked_in) {
            // Ctrl-C in a terminal ends a compiler too, which is no fault of the bot's.
            _ if self.host.stop.is_stopped() => return Err(Error::stopped().into()),
            (Err(EntryError::Entry(problem)), Some((entry, hello))) => {
                self.installed.refuse_loss(entry, &problem, &entry.path)?;
                let LeagueEntry { source: path, helpers_sha256, own_author: author, .. } =
                    entry.clone();
                let sha256 = Some(present_sha256(&self.base, &path)?);
                program.launch.entry.record =
                    ProgramRecord { path, sha256, helpers_sha256, author };
                program.fault_in_each_game(hello, problem)?;
            }
            (started, _) => started?,
        }
        let program = Arc::new(program);
        lock(&self.started).push(Arc::clone(&program));
        Ok(program)
    }
}

/// The named bots under distinct names. Programs are refused.
pub fn compiled_members(roster: &Roster, bots: &[String]) -> Result<Vec<Member>> {
    let host = Host::default();
    let specs: Vec<&str> = bots.iter().map(|it| &**it).collect();
    let member = |pending| match pending {
        Pending::Ready(member) => Ok(*member),
        Pending::Program { source, .. } => {
            Err(usage!("{} is a program: only built-in bots can play here", source.spec))
        }
    };
    let pending = Resolver::new(roster, LimitChoices::default(), Limits::default(), &host)
        .check(&specs, false)?;
    let members = pending.into_iter().map(member).collect::<Result<_>>()?;
    Ok(field::with_distinct_names(members))
}

impl Drop for Resolver<'_> {
    fn drop(&mut self) {
        end_together(&lock(&self.started), &self.host.stop);
    }
}
