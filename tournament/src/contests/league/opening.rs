//! From a folder of entries to a round that is ready to play.

use std::collections::BTreeMap;
use std::path::{Component, Path};
use std::time::{Duration, SystemTime};

use rayon::prelude::*;
use serde::Serialize;
use wbw_engine::MAX_PLAYERS;

use super::super::Setup;
use super::super::setup::seats_for;
use super::League;
use super::check_in::{Examiner, Passed};
use super::identity::Register;
use crate::entrants::compiled_members;
use crate::model::{
    DEFAULT_STEPS, Error, ErrorKind, HouseBot, LeagueEntry, Result, Round, SetAside, usage,
};
use crate::programs::discovery::{Found, Source};
use crate::programs::process::sandbox;
use crate::store::league::{ENTRIES, Kept, LeagueFolder, Rules, digest};
use crate::text::counted;
use crate::text::path_word;
use crate::threads::thread_pool;

const USUAL_TABLE: usize = 8;
const GAMES_FOR_A_BOT: u64 = 1000;
/// The usual budget for a game is a millisecond for each step, and at least this.
const LEAST_BUDGET: Duration = Duration::from_secs(1);

#[derive(Default, Serialize)]
pub struct CheckedIn {
    pub entries: Vec<LeagueEntry>,
    pub set_aside: Vec<SetAside>,
    #[serde(skip)]
    house: Vec<HouseBot>,
    #[serde(skip)]
    hellos: BTreeMap<String, String>,
}

impl League {
    pub(super) fn open_round(
        &self,
        folder: &LeagueFolder,
        rules: &Rules,
        earlier: &[Round],
    ) -> Result<Round> {
        let CheckedIn { entries, set_aside, house, hellos } =
            self.check_in(rules, earlier, Some(folder))?;
        let bots = entries.len() + house.len();
        if bots < 2 {
            let reasons =
                set_aside.iter().map(|it| format!("\n{} is set aside: {}", it.path, it.reason));
            let reasons: String = reasons.collect();
            return Err(usage!(
                "a round takes two bots, and has {bots}: add entries or house bots{reasons}"
            ));
        }
        let setup = self.setup_under(rules)?;
        let table = seats_for(self.table.or(rules.table).or(Some(USUAL_TABLE)), bots)?;
        let settings = setup.settings(table)?;
        setup.warn_of_guessable_seed(settings, entries.len());
        let usual_games = (GAMES_FOR_A_BOT * bots as u64).div_ceil(table.unwrap_or(bots) as u64);
        let round = Round {
            number: earlier.last().map_or(1, |last| last.number + 1),
            label: None,
            date: humantime::format_rfc3339(SystemTime::now()).to_string()[..10].into(),
            settings,
            games: setup.games.unwrap_or(usual_games),
            shards: None,
            house,
            entries,
            hellos,
            set_aside,
            is_published: false,
        };
        folder.save(&round).map(|()| round)
    }

    /// With a folder to keep them in, it is the copies that are tried.
    pub(super) fn check_in(
        &self,
        rules: &Rules,
        earlier: &[Round],
        keep_in: Option<&LeagueFolder>,
    ) -> Result<CheckedIn> {
        let found = Source::all_in(ENTRIES, &self.folder)?;
        self.admit(found, &self.folder, rules, earlier, keep_in)
    }

    pub(super) fn check_alone(&self) -> Result<CheckedIn> {
        let (path, here) = (path_word(&self.folder.to_string_lossy()), Path::new("."));
        if !self.folder.exists() {
            return Err(usage!("there is no file or folder {path}: name a league, or one entry"));
        }
        self.admit(Source::at(&path, here, &|_| false)?, here, &Rules::default(), &[], None)
    }

    fn admit(
        &self,
        found: Found,
        base: &Path,
        rules: &Rules,
        earlier: &[Round],
        keep_in: Option<&LeagueFolder>,
    ) -> Result<CheckedIn> {
        let setup = self.setup_under(rules)?;
        let house = house_bots(&setup, rules)?;
        let mut register = Register::new(&setup.roster, earlier, &house, &setup.host)?;
        sandbox::check(setup.limits())
            .map_err(|error| error.with_hint("If you trust every entry, add --no-sandbox."))?;
        let steps = setup.steps.unwrap_or(DEFAULT_STEPS);
        let budget =
            rules.game_budget.unwrap_or(Duration::from_millis(steps.into()).max(LEAST_BUDGET));
        let examiner = Examiner { setup: &setup, base, steps, budget };
        setup.host.note(format!("Checking in {}.", counted(found.sources.len() as u64, "bot")));
        let threads = setup.threads.unwrap_or(usize::MAX).min(crate::threads::cores());
        let examine = |source| examine(&examiner, source, keep_in);
        let verdicts: Vec<_> =
            thread_pool(threads)?.install(|| found.sources.par_iter().map(examine).collect());

        let mut checked = CheckedIn { house, ..CheckedIn::default() };
        let mut refused: Vec<_> =
            found.left_out.into_iter().map(|it| (it.path, it.reason)).collect();
        let mut verdicts: Vec<_> = found.sources.iter().map(Source::spec).zip(verdicts).collect();
        // If the league is full, it is the newcomers who wait.
        verdicts.sort_by_key(|(path, _)| register.name_of(path).is_none());
        for (path, verdict) in verdicts {
            match verdict {
                Ok(_) if checked.entries.len() + checked.house.len() == MAX_PLAYERS => {
                    refused.push((path, format!("the league is full, with {MAX_PLAYERS} bots")));
                }
                Ok((kept, passed)) => {
                    let entry = register.enter(path, kept, &passed);
                    checked.hellos.insert(entry.source.clone(), passed.hello);
                    checked.entries.push(entry);
                }
                Err(error) if is_the_entrys(error.kind()) => {
                    refused.push((path, error.to_string()))
                }
                Err(error) => return Err(error),
            }
        }
        refused.sort();
        checked.entries.sort_by(|a, b| a.path.cmp(&b.path));
        let set_aside = |(path, reason): (String, _)| SetAside {
            name: register.name_of(&path),
            path,
            reason,
            ..SetAside::default()
        };
        checked.set_aside = refused.into_iter().map(set_aside).collect();
        Ok(checked)
    }
}

/// No entry may stop a round, not even by needing a compiler that the host lacks.
fn is_the_entrys(kind: ErrorKind) -> bool {
    matches!(
        kind,
        ErrorKind::Input
            | ErrorKind::RuntimeMissing
            | ErrorKind::BotCannotStart
            | ErrorKind::BotAlwaysFaults
            | ErrorKind::BotEdited
    )
}

fn examine(
    examiner: &Examiner<'_>,
    source: &Source,
    keep_in: Option<&LeagueFolder>,
) -> Result<(Kept, Passed)> {
    let (files, spec) = (source.files(examiner.base)?, source.spec());
    // An entry may name any path, and a copy of that would be kept and perhaps published.
    let home = Path::new(&spec).parent().unwrap_or(Path::new(""));
    if let Some(file) = files.iter().find(|file| !lies_in(home, file)) {
        let file = file.display();
        return Err(usage!("it needs {file}, which is outside its folder: send that with it"));
    }
    if Path::new(&spec) == Path::new(ENTRIES).join("mod.rs") {
        return Err(usage!("as mod.rs it could include the other entries: give it another name"));
    }
    let Some(league) = keep_in else {
        let kept = Kept { folder: ".".into(), sha256: digest(examiner.base, &files)? };
        return Ok((kept, examiner.examine(&spec)?));
    };
    let kept = league.keep(&files)?;
    // Its author knows it by its place among the entries.
    let copy = format!("{}/", kept.folder);
    let passed = examiner.examine(&(copy.clone() + &spec));
    Ok((
        kept,
        passed.map_err(|error| Error::new(error.kind(), error.to_string().replace(&copy, "")))?,
    ))
}

fn lies_in(folder: &Path, file: &Path) -> bool {
    let descend = |depth: usize, part| match part {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        _ => None,
    };
    file.strip_prefix(folder).is_ok_and(|rest| rest.components().try_fold(0, descend).is_some())
}

fn house_bots(setup: &Setup, rules: &Rules) -> Result<Vec<HouseBot>> {
    let members =
        compiled_members(&setup.roster, rules.house.as_deref().unwrap_or(&["contest".into()]));
    let members = members.map_err(|error| usage!("`house` in league.toml: {error}"))?;
    Ok(members
        .into_iter()
        .map(|it| HouseBot { name: it.record.name, bot: it.record.bot })
        .collect())
}
