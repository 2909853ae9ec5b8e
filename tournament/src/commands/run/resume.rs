//! Taking up a stored run, if nothing has changed.

use std::fmt::Display;

use wbw_engine::Roster;

use super::{Args, Ready};
use crate::failure::{Failure, Result, usage};
use crate::field::{self, Field, Resolver};
use crate::schedule::Scheduler;
use crate::store::{Folder, Replayed, Run, fingerprint, replay_checks};
use crate::terminal::{self, counted};

pub fn prepare(args: &Args, roster: &Roster) -> Result<Ready> {
    let path = Folder::path_or_default(args.out.as_deref());
    if !Run::exists_in(path) {
        let path = path.display();
        return Err(usage!(
            "{path} has no run.json, so no run to resume: check --out, or leave out --resume"
        ));
    }
    let folder = Folder::lock(path)?;
    let mut run = Run::load(path)?;
    check_settings(args, &run)?;
    run.games = args.games.unwrap_or(run.games);
    run.logs = run.logs.max(args.logs.unwrap_or(0));

    let resolver = Resolver::new(roster, run.conditions);
    let members = match &args.bots[..] {
        [] => resolver.stored(&run.bots, run.began_in.as_deref())?,
        named => resolver.all(named)?,
    };
    let field = Field::new(&members)?;
    if let Some(change) = field::change(&run.bots, &field.bots) {
        return Err(changed_bots(&change));
    }
    let scheduler = Scheduler::new(args.threads.threads, field.has_outside_bots(), run.conditions)?;
    if run.fingerprint.is_some()
        && run.has_outside_bots()
        && run.fingerprint != fingerprint(&scheduler, &field, (run.seed, run.steps))?
    {
        return Err(changed_bots("a Rust bot plays differently"));
    }
    match replay_checks(&scheduler, &field, (run.seed, run.steps), &run.totals.checks)? {
        Replayed::Same => {}
        Replayed::Changed(game) => {
            return Err(changed_bots(&format!("game {game} no longer gives its saved scores")));
        }
        Replayed::Erratic => terminal::warn(
            "a bot plays the same game differently each time, so the saved games cannot show whether \
             a bot has changed",
        ),
    }
    let (done, all) = (indicatif::HumanCount(run.totals.games), counted(run.share_size(), "game"));
    terminal::note(&format!("Resuming with {done} of {all} played."));
    Ok(Ready { run, field, folder, scheduler })
}

fn changed_bots(how: &str) -> Failure {
    usage!("cannot resume, because the bots have changed: {how}. Put them back, or start a new run")
}

fn check_settings(args: &Args, run: &Run) -> Result {
    same("--seed", args.game.seed, run.seed)?;
    same("--steps", args.game.steps, run.steps)?;
    match (run.shard, args.shard) {
        (Some(stored), given) => {
            same("--shard", given, stored)?;
            same("--games", args.games, run.games)
                .map_err(|failure| failure.with_hint("To extend a sharded run, merge it first."))?;
        }
        (None, Some(_)) => {
            return Err(usage!("cannot resume with --shard: the run is not sharded"));
        }
        (None, None) if args.games.is_some_and(|games| games < run.done.end()) => {
            return Err(usage!(
                "cannot resume with fewer --games than the {} already reached",
                run.done.end()
            ));
        }
        (None, None) => {}
    }
    if args.outside.over(run.conditions) != run.conditions {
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
