//! Starting the bots that a stored run names. Unless the run is the user's own it is only data, and
//! its programs get the sandbox.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use wbw_engine::Roster;

use super::Setup;
use crate::entrants::{Field, Member, Resolver, compiled_members};
use crate::model::{BotRecord, Commands, LimitChoices, Limits, Result, Run, Settings};
use crate::programs::languages::present_sha256;
use crate::programs::process::sandbox;
use crate::store::Permission;
use crate::text::quoted_path;

pub struct StoredBots<'a> {
    bots: &'a [BotRecord],
    settings: Settings,
    /// Where their paths start.
    base: PathBuf,
    is_own: bool,
}

impl<'a> StoredBots<'a> {
    pub fn new(run: &'a Run, folder: Option<&Path>) -> Self {
        let (bots, settings) = (&run.bots[..], run.settings);
        let began_in = folder.zip(run.began_in.as_ref()).map(|(folder, way)| folder.join(way));
        let here = Path::new(".");
        let has_files = |base: &Path| {
            let mut files =
                bots.iter().flat_map(|bot| &bot.program).filter(|it| it.sha256.is_some());
            base.is_dir() && files.all(|program| base.join(&program.path).exists())
        };
        // Files of the same names in another folder may be anyone's, so a run is own only in its place.
        let is_own_in = |base: &&Path| {
            run.has_programs() && Permission::to_start(bots, settings, base).is_granted()
        };
        let places = [here].into_iter().chain(began_in.as_deref());
        let own = places.clone().filter(is_own_in);
        let mut candidates = own.clone().chain(places);
        let base = candidates.find(|base| has_files(base)).or(own.clone().next()).unwrap_or(here);
        Self { bots, settings, base: base.into(), is_own: is_own_in(&base) }
    }

    /// The bots of a run that the caller made in the present folder.
    pub fn own(run: &'a Run) -> Self {
        Self { bots: &run.bots, settings: run.settings, base: ".".into(), is_own: true }
    }

    /// Whether it may have programs that the user did not choose.
    pub fn is_received(&self) -> bool {
        !self.is_own && self.bots.iter().any(BotRecord::is_program)
    }

    /// A warning, if the file of a program in this game of the user's own run is not as it was.
    pub fn edit_since(&self, game: u64, program: &str) -> Option<String> {
        let seated =
            self.settings.seated(self.bots.len(), game).into_iter().filter(|_| self.is_own);
        seated.filter_map(|bot| self.bots[bot].program.as_ref()).find_map(|file| {
            let (path, then) = (&file.path, file.sha256.as_ref()?);
            if !self.base.join(path).exists() {
                return Some(format!("{path} is gone, so this game cannot be played afresh"));
            }
            present_sha256(&self.base, path).ok().filter(|now| now != then)?;
            let commands =
                Commands { program, bots: self.bots, settings: self.settings, stored_in: None };
            let place = Some(&self.base).filter(|&base| base != Path::new("."));
            let place = place.map_or(String::new(), |base| format!(", in {}", quoted_path(base)));
            Some(format!(
                "{path} has changed since the run, so these are its old actions and notes. To play \
                 the game afresh{place}: {}",
                commands.play(game)
            ))
        })
    }

    /// The limits to play under: those asked for, or else the run's.
    pub fn limits(&self, asked: LimitChoices) -> Limits {
        let mut stored = self.settings.limits;
        if self.is_received() {
            // Nor does it choose how much of this machine's memory they get.
            let usual = Limits::USUAL_SANDBOX_MIB;
            stored.sandbox_mib = Some(stored.sandbox_mib.map_or(usual, |cap| cap.min(usual)));
        }
        asked.over(stored)
    }

    pub fn start<'s>(&self, setup: &'s Setup, echo: bool) -> Result<(Resolver<'s>, Arc<Field>)> {
        let limits = self.limits(setup.limits);
        let is_trusted = self.is_own || setup.limits.sandbox == Some(false);
        if self.is_received() && !is_trusted {
            sandbox::check(limits).map_err(|error| {
                error.with_hint(
                    "The run was not made here, so its programs need the sandbox. If you trust \
                     them, --no-sandbox runs them with your rights.",
                )
            })?;
            if self.settings.limits.sandbox_mib != limits.sandbox_mib {
                setup.host.note(format!(
                    "The run was not made here, so its programs run in the sandbox, with {} MiB \
                     each. If you trust them, --no-sandbox runs them with your rights.",
                    limits.sandbox_mib.unwrap_or_default()
                ));
            }
        }
        let mut resolver = Resolver::new(&setup.roster, setup.limits, limits, &setup.host);
        resolver.ignores_prefixes = !self.is_own;
        resolver.base.clone_from(&self.base);
        resolver.echo = echo;
        let field = Field::as_stored(resolver.stored(self.bots, is_trusted)?, self.bots)?;
        Ok((resolver, field))
    }
}

/// The field for games that follow action logs. No program is started, or even looked for.
pub fn without_programs(roster: &Roster, bots: &[BotRecord]) -> Result<Arc<Field>> {
    let mut members = Vec::new();
    for bot in bots {
        if bot.is_program() {
            members.push(Member::stand_in(bot)?);
        } else {
            members.extend(compiled_members(roster, std::slice::from_ref(&bot.bot))?.pop());
        }
    }
    Field::new(&members)
}
