//! `wbw merge`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::run::conclude;
use crate::cli::Format;
use crate::failure::{Result, usage};
use crate::store::{Folder, Run, Shard};
use crate::{field, files, terminal};

/// Join the shards of one run
#[derive(clap::Args)]
#[command(after_help = "Example:
  wbw run --seed 7 --games 100000 --shard 1/2 --out part-1
  wbw run --seed 7 --games 100000 --shard 2/2 --out part-2
  wbw merge part-1 part-2 --out final")]
pub struct Args {
    /// Each shard's folder, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// How to print the leaderboard
    #[arg(long, value_name = "F", default_value = "table")]
    format: Format,
    /// The folder for the results [default: out, whose last run moves to out/previous]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace a run that is in --out
    #[arg(long)]
    force: bool,
}

struct Part<'a> {
    folder: &'a Path,
    shard: Shard,
    run: Run,
}

pub fn execute(args: &Args) -> Result {
    let out = Folder::path_or_default(args.out.as_deref());
    let mut parts = args
        .shards
        .iter()
        .map(|folder| Part::load(folder, args.out.as_deref()))
        .collect::<Result<Vec<_>>>()?;
    refuse_foreign(&parts)?;
    parts.sort_by_key(|part| part.shard.part);
    let logs = parts.iter().map(|part| part.run.logs).max().unwrap_or(0);
    parts.iter_mut().for_each(|part| part.run.logs = logs);
    refuse_incomplete(&parts)?;

    let mut run = Run { shard: None, ..parts[0].run.clone() };
    if !run.needs_fingerprint() {
        run.fingerprint = None;
    }
    for part in &parts[1..] {
        run.totals.merge(&part.run.totals);
        run.done.insert(part.run.share());
    }
    let folder =
        Folder::for_new_run(args.out.as_deref(), args.force, "--force to replace that run")?;
    folder.make_room_for_logs(&run)?;
    for part in &parts {
        part.logs().try_for_each(|name| files::copy(&part.folder.join(&name), &out.join(&name)))?;
    }
    run.save(out)?;
    conclude(&run, &folder, args.format)
}

impl<'a> Part<'a> {
    fn load(folder: &'a Path, out: Option<&Path>) -> Result<Self> {
        let name = folder.display();
        if !Run::exists_in(folder) {
            return Err(usage!("{name} is not a shard: it has no run.json. Check the path"));
        } else if Folder::would_displace(out, folder) {
            return Err(usage!(
                "{name} is one of the shards, and would be replaced: choose another --out"
            ));
        }
        let run = Run::load(folder)?;
        let shard =
            run.shard.ok_or_else(|| usage!("{name} is a whole run, not a shard: leave it out"))?;
        Ok(Self { folder, shard, run })
    }

    fn logs(&self) -> impl Iterator<Item = PathBuf> {
        self.run.logged().flat_map(|game| Folder::log_names(game, self.run.logs)).flatten()
    }

    /// Why this cannot be a shard of the same run as `usual`.
    fn difference(&self, usual: &Self) -> Option<String> {
        let settings = |Self { run, shard, .. }: &Self| {
            [
                ("seed", run.seed),
                ("number of games", run.games),
                ("number of steps", run.steps.into()),
                ("number of shards", shard.of),
            ]
        };
        let mut settings = settings(self).into_iter().zip(settings(usual));
        if let Some(((what, mine), (_, theirs))) = settings.find(|(mine, theirs)| mine != theirs) {
            return Some(format!("its {what} is {mine}, not {theirs}"));
        }
        let fingerprints = self.run.fingerprint.as_ref().zip(usual.run.fingerprint.as_ref());
        let rebuilt = fingerprints.is_some_and(|(mine, theirs)| mine != theirs);
        let limited = self.run.has_outside_bots() && self.run.conditions != usual.run.conditions;
        field::change(&usual.run.bots, &self.run.bots)
            .or(limited.then(|| "its time limits or its sandbox differ".into()))
            .or(rebuilt.then(|| "its bots play differently, so it was run by another build".into()))
    }
}

/// The odd one out is the one that differs from the most.
fn refuse_foreign(parts: &[Part<'_>]) -> Result {
    let mut kinds: BTreeMap<usize, usize> = BTreeMap::new();
    for (index, part) in parts.iter().enumerate() {
        let kind = kinds.keys().copied().find(|&first| part.difference(&parts[first]).is_none());
        *kinds.entry(kind.unwrap_or(index)).or_default() += 1;
    }
    let commonest = kinds.into_iter().rev().max_by_key(|&(_, count)| count);
    let usual = &parts[commonest.map_or(0, |(first, _)| first)];
    match parts.iter().find_map(|part| Some((part.folder.display(), part.difference(usual)?))) {
        Some((foreign, why)) => Err(usage!(
            "{foreign} is a shard of another run than {}: {why}. Leave it out, or run it again",
            usual.folder.display()
        )),
        None => Ok(()),
    }
}

fn refuse_incomplete(parts: &[Part<'_>]) -> Result {
    if let Some([first, second]) = parts.windows(2).find(|pair| pair[0].shard == pair[1].shard) {
        let (shard, first, second) = (first.shard, first.folder.display(), second.folder.display());
        return Err(usage!("shard {shard} is repeated, in {first} and {second}: name it once"));
    }
    let of = parts[0].shard.of;
    let absent =
        (1..=of).filter(|part| parts.binary_search_by_key(part, |it| it.shard.part).is_err());
    let missing: Vec<_> = absent.take(20).map(|part| Shard { part, of }.to_string()).collect();
    if !missing.is_empty() {
        let (count, list) =
            (terminal::counted(of - parts.len() as u64, "shard"), missing.join(", "));
        return Err(usage!("{count} missing: {list}. Name every shard's folder"));
    }
    for Part { folder, shard, run } in parts {
        let mut logged = run.logged();
        let (problem, flag) = if run.totals.games < run.share_size() {
            (
                format!("is unfinished, with {} of {} games", run.totals.games, run.share_size()),
                String::new(),
            )
        } else if let Some(game) = logged.find(|&game| !Folder::has_logs(folder, game, run.logs)) {
            (format!("lacks whole logs of game {game}"), format!(" --logs {}", run.logs))
        } else {
            continue;
        };
        let (program, folder) = (terminal::program(), terminal::quoted(folder));
        return Err(usage!(
            "shard {shard} in {folder} {problem}. To finish it: {program} run --resume --out {folder}{flag}"
        ));
    }
    Ok(())
}
