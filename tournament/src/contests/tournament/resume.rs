//! Taking up a stored run, if nothing has changed.

use std::fmt::Display;
use std::path::Path;

use super::super::replays::Replayed;
use super::{Ready, Tournament, seats_for};
use crate::entrants::{Field, Resolver};
use crate::model::{Error, GameSet, Result, Run, change, usage};
use crate::store::{Destination, Folder, PerGameFile, run_file};
use crate::text::{counted, grouped};

pub fn prepare(tournament: &Tournament) -> Result<Ready<'_>> {
    let (setup, host) = (&tournament.setup, &tournament.setup.host);
    let no_folder = || usage!("there is no folder to resume a run from: name one");
    let path = tournament.out.as_ref().map(Destination::path).ok_or_else(no_folder)?;
    if !run_file::exists_in(path) {
        let path = path.display();
        return Err(usage!(
            "{path} has no run.json, so no run to resume: check --out, or leave out --resume"
        ));
    }
    let (folder, before) = (Folder::lock(path, host)?, run_file::load(path)?);
    check_settings(tournament, &before)?;
    let mut run = before.clone();
    run.games = setup.games.unwrap_or(run.games);
    run.logs = run.logs.max(tournament.logs.unwrap_or(0));
    if let Some(format) = tournament.log_format {
        run.log_format = if before.logs == 0 { format } else { format.with(before.log_format) };
    }
    folder.check_room(&before, &run)?;

    let began_in = run.began_in.as_ref().map(|way| path.join(way));
    let mut resolver =
        Resolver::new(&setup.roster, run.settings.limits, host).knowing(&tournament.hellos);
    let members = if tournament.bots.is_empty() {
        resolver = resolver.seeking(&run.bots, began_in.as_deref());
        resolver.stored(&run.bots)?
    } else {
        resolver.all(&tournament.bots)?
    };
    let field = Field::as_stored(members, &run.bots)?;
    if let Some(change) = change(&run.bots, &field.bots) {
        return Err(changed_bots(&change));
    }
    let (runner, folder) = (setup.runner(field.programs(), run.settings)?, Some(folder));
    let (rows, unsynced) = (None, GameSet::default());
    let mut ready = Ready { run, field, runner, folder, rows, unsynced, host, _resolver: resolver };
    check_play(&mut ready)?;
    ready.rows = per_game_file(path, &ready.run, tournament.per_game.as_deref())?;
    let (done, all) = (grouped(ready.run.totals.games), counted(ready.run.share_size(), "game"));
    host.note(format!("Resuming with {done} of {all} played."));
    Ok(ready)
}

/// Compiled-in bots have no hash, so only their play shows a change.
fn check_play(ready: &mut Ready<'_>) -> Result {
    let run = &ready.run;
    if run.fingerprint.is_some()
        && run.has_programs()
        && run.fingerprint != ready.replays().fingerprint()?
    {
        return Err(changed_bots("a Rust bot plays differently"));
    }
    match ready.replays().check(&run.totals.checks)? {
        Replayed::Same => {}
        // A league's copies cannot have changed, so one of its bots must be erratic after all.
        Replayed::Changed(game) if !run.is_round() => {
            return Err(changed_bots(&format!("game {game} no longer gives its saved scores")));
        }
        Replayed::Changed(_) | Replayed::Erratic => {
            ready.run.is_erratic = true;
            ready.host.warn(
                "a bot plays the same game differently each time, so the saved games cannot show \
                 whether a bot has changed",
            );
        }
    }
    Ok(())
}

/// The run's own file goes on. Another is written from the first game.
fn per_game_file(folder: &Path, run: &Run, named: Option<&Path>) -> Result<Option<PerGameFile>> {
    let is_named = |path: &Path| {
        named.is_none_or(|it| {
            it.canonicalize().is_ok_and(|it| path.canonicalize().is_ok_and(|path| it == path))
        })
    };
    match (run.per_game.as_ref().filter(|saved| is_named(&folder.join(&saved.path))), named) {
        (Some(saved), _) => PerGameFile::reopen(folder, saved).map(Some),
        (None, Some(path)) if path.is_file() => Err(usage!(
            "{} exists, and is not this run's: move it away, or name another file",
            path.display()
        )),
        (None, Some(path)) => PerGameFile::check_free(path, false)
            .and_then(|()| PerGameFile::create(path, folder))
            .map(Some),
        (None, None) => Ok(None),
    }
}

fn changed_bots(how: &str) -> Error {
    usage!("cannot resume, because the bots have changed: {how}. Put them back, or start a new run")
}

fn check_settings(tournament: &Tournament, run: &Run) -> Result {
    let (setup, settings) = (&tournament.setup, run.settings);
    same("--seed", setup.seed, settings.seed)?;
    same("--steps", setup.steps, settings.steps)?;
    if tournament.table.is_some() && seats_for(tournament.table, run.bots.len())? != settings.table
    {
        let seats = run.seats();
        return Err(usage!(
            "cannot resume with another --table: the run seats {seats}. Leave the flag out"
        ));
    }
    match (run.shard, tournament.shard) {
        (Some(stored), given) => {
            same("--shard", given, stored)?;
            same("--games", setup.games, run.games)
                .map_err(|error| error.with_hint("To extend a sharded run, merge it first."))?;
        }
        (None, Some(_)) => {
            return Err(usage!("cannot resume with --shard: the run is not sharded"));
        }
        (None, None) if setup.games.is_some_and(|games| games < run.done.end()) => {
            let reached = run.done.end();
            return Err(usage!(
                "cannot resume with fewer --games than the {reached} already reached"
            ));
        }
        (None, None) => {}
    }
    if setup.limits.over(settings.limits) != settings.limits {
        return Err(usage!(
            "cannot resume with other time limits or another sandbox: leave those flags out"
        ));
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
