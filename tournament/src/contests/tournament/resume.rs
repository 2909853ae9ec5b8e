//! Taking up a stored run, if nothing has changed.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use super::super::setup::seats_for;
use super::super::stored_bots::StoredBots;
use super::kept_actions::KeptActions;
use super::{PreparedRun, Tournament};
use crate::entrants::{Field, Resolver};
use crate::model::{Error, LimitChoices, Result, Run, change, usage};
use crate::store::{Folder, PerGameFile, SavedRows, refuse_links, run_file};
use crate::text::{counted, grouped};

pub fn prepare(tournament: &Tournament) -> Result<PreparedRun<'_>> {
    let Tournament { setup, options } = tournament;
    let host = &setup.host;
    let no_folder = || usage!("there is no folder to resume a run from: name one");
    let path = &options.destination().ok_or_else(no_folder)?.path;
    if !run_file::exists_in(path) {
        let path = path.display();
        return Err(usage!(
            "{path} has no run.json, so no run to resume: check --out, or leave out --resume"
        ));
    }
    let is_trusted = setup.limits.sandbox == Some(false);
    if !is_trusted {
        refuse_links(path, run_file::load(path)?.settings.seed)?;
    }
    let folder = Folder::lock(path, host)?;
    let before = run_file::load(path)?;
    check_settings(tournament, &before)?;
    let mut run = before.clone();
    run.games = setup.games.unwrap_or(run.games);
    run.rank_by = options.rank_by.unwrap_or(run.rank_by);
    run.logs = run.logs.max(options.logs.unwrap_or(0));
    if let Some(format) = options.log_format {
        run.log_format = if before.logs == 0 { format } else { format.with(before.log_format) };
    }
    folder.check_room(&before, &run)?;
    if let Some(saved) = run.per_game.as_ref().filter(|_| options.per_game.is_none()) {
        SavedRows { folder: path, saved }.check_permission(run.settings.seed)?;
    }

    let (resolver, field) = start_bots(tournament, path, &run)?;
    if let Some(change) = change(&run.bots, &field.bots) {
        return Err(changed_bots(&change));
    }
    let mut prepared = PreparedRun::new(setup, run, field, resolver)?;
    prepared.actions = KeptActions::load(path, &prepared.run, host);
    prepared.folder = Some(folder);
    check_play(&mut prepared)?;
    if !prepared.run.repeats.all_repeat() && before.totals.games > 0 {
        keep_to_counted_games(&mut prepared, &before, path, options.per_game.as_deref())?;
    }
    prepared.rows = per_game_file(path, &prepared.run, options.per_game.as_deref())?;
    let done = grouped(prepared.run.totals.games);
    let all = counted(prepared.run.share_size(), "game");
    host.note(format!("Resuming with {done} of {all} played."));
    Ok(prepared)
}

fn start_bots<'a>(
    Tournament { setup, options }: &'a Tournament,
    folder: &Path,
    run: &Run,
) -> Result<(Resolver<'a>, Arc<Field>)> {
    let stored = StoredBots::new(run, Some(folder));
    let mut asked = setup.limits;
    if options.round.is_none() && stored.is_received() {
        // Whether to trust it is the reader's choice, whatever its maker chose.
        asked = LimitChoices { sandbox: None, memory_mib: None, ..asked };
    }
    if asked.over(run.settings.limits) != run.settings.limits {
        return Err(usage!(
            "cannot resume with other time limits or another sandbox: leave those flags out"
        ));
    }
    let mut resolver = match &options.round {
        Some(inputs) => inputs.resolver(setup, folder),
        None if setup.bots.is_empty() => return stored.start(setup, false),
        None => Resolver::new(&setup.roster, setup.limits, run.settings.limits, &setup.host),
    };
    resolver.have_played = true;
    let members = resolver.with_stored_hashes(resolver.all(&setup.bots)?, &run.bots);
    Ok((resolver, Field::as_stored(members, &run.bots)?))
}

/// Compiled-in bots have no hash, so only their play shows a change.
fn check_play(prepared: &mut PreparedRun<'_>) -> Result {
    let run = &prepared.run;
    if run.fingerprint.is_some()
        && run.has_programs()
        && run.fingerprint != prepared.replays().fingerprint()?
    {
        return Err(changed_bots("a Rust bot plays differently"));
    }
    // A league's copies cannot have changed, and games that do not repeat cannot show a change.
    if run.is_round() || !run.repeats.all_repeat() {
        return Ok(());
    }
    let findings = prepared.replays().test_checks(&run.totals)?;
    let Some(game) = findings.changed_game else { return Ok(()) };
    if findings.differing_bots.is_empty() {
        return Err(changed_bots(&format!("game {game} no longer gives its saved scores")));
    }
    prepared.run.repeats.has_differing_game = true;
    prepared.host.warn(
        "a bot plays the same game differently each time, so the saved games cannot show whether \
         a bot has changed",
    );
    Ok(())
}

/// Rows and logs are filled in by playing games again, which gives other games unless they repeat.
fn keep_to_counted_games(
    PreparedRun { run, host, .. }: &mut PreparedRun<'_>,
    before: &Run,
    folder: &Path,
    named_rows: Option<&Path>,
) -> Result {
    const WHY: &str = "a bot plays the same game differently each time, so the games that the run \
        counted cannot be played again";
    let adds_logs = run.log_format != before.log_format && before.logs > 0
        || run.logs > before.logs && before.reached() > before.logs.max(1);
    if adds_logs {
        return Err(usage!("{WHY} for their logs: leave out --logs and --log-format"));
    } else if named_rows.is_some_and(|path| !path.exists()) {
        return Err(usage!("{WHY} for their rows: leave out --per-game"));
    }
    if let Some(lost) = run.per_game.take_if(|saved| !folder.join(&saved.path).exists()) {
        host.warn(format!("{} is gone, and stays so: {WHY}", lost.path.display()));
    }
    Ok(())
}

/// The run's own file goes on. Another is written from the first game.
fn per_game_file(folder: &Path, run: &Run, named: Option<&Path>) -> Result<Option<PerGameFile>> {
    let seed = run.settings.seed;
    let is_named = |path: &Path| {
        named.is_none_or(|it| {
            it.canonicalize().is_ok_and(|it| path.canonicalize().is_ok_and(|path| it == path))
        })
    };
    match (run.per_game.as_ref().filter(|saved| is_named(&folder.join(&saved.path))), named) {
        (Some(saved), _) => PerGameFile::reopen(SavedRows { folder, saved }, seed).map(Some),
        (None, Some(path)) if path.is_file() => Err(usage!(
            "{} exists, and is not this run's: move it away, or name another file",
            path.display()
        )),
        (None, Some(path)) => PerGameFile::check_free(path, false)
            .and_then(|()| PerGameFile::create(path, folder, seed))
            .map(Some),
        (None, None) => Ok(None),
    }
}

fn changed_bots(how: &str) -> Error {
    usage!("cannot resume, because the bots have changed: {how}. Put them back, or start a new run")
}

fn check_settings(tournament: &Tournament, run: &Run) -> Result {
    let Tournament { setup, options } = tournament;
    let settings = run.settings;
    same("--seed", setup.seed, settings.seed)?;
    same("--steps", setup.steps, settings.steps)?;
    if options.table.is_some() && seats_for(options.table, run.bots.len())? != settings.table {
        let seats = run.seats();
        return Err(usage!(
            "cannot resume with another --table: the run seats {seats}. Leave the flag out"
        ));
    }
    match (run.shard, options.shard) {
        (Some(stored), given) => {
            same("--shard", given, stored)?;
            same("--games", setup.games, run.games)
                .map_err(|error| error.with_hint("To extend a sharded run, merge it first."))?;
        }
        (None, Some(_)) => {
            return Err(usage!("cannot resume with --shard: the run is not sharded"));
        }
        (None, None) if setup.games.is_some_and(|games| games < run.reached()) => {
            let reached = run.reached();
            return Err(usage!(
                "cannot resume with fewer --games than the {reached} already reached"
            ));
        }
        (None, None) => {}
    }
    Ok(())
}

fn same<T: PartialEq + Display>(flag: &str, given: Option<T>, stored: T) -> Result {
    match given {
        Some(given) if given != stored => Err(usage!(
            "cannot resume with {flag} {given}: the run has {flag} {stored}. Leave the flag out"
        )),
        _ => Ok(()),
    }
}
