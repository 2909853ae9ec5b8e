//! Joining the shards of one run. It starts no program.

use std::path::{Path, PathBuf};

use derive_setters::Setters;
use wbw_engine::Roster;

use super::kept_actions::KeptActions;
use super::publish::publish_merged;
use crate::contests::contest::Contest;
use crate::disk;
use crate::disk::intent::{Moves, STAGED};
use crate::model::{Error, GameSet, Result, Results, Run, Shard, change, usage};
use crate::store::logs::{self, KeptLogs};
use crate::store::{
    Destination, Folder, PerGameFile, SavedRows, files_of_its_run, refuse_folder_of_round,
    refuse_links, run_file,
};
use crate::text::{counted, quoted_path, with_slashes};

/// Joins the shards of one [`Tournament`](crate::Tournament), as `wbw merge` does. It starts no program.
/// Of a contest's settings, only the stop token and the listener matter here.
pub type Merge = Contest<MergeOptions>;

/// The settings that only a [`Merge`] has.
#[derive(Clone, Debug, Default, Setters)]
#[setters(strip_option, generate_delegates(ty = "Merge", field = "options"))]
pub struct MergeOptions {
    #[setters(skip)]
    shards: Vec<PathBuf>,
    #[setters(skip)]
    out: PathBuf,
    /// Sets whether a run that is in `out` moves to `previous/` in it.
    keep_previous: bool,
    /// Sets whether to replace a run that is in `out`, and files in the way.
    force: bool,
    /// Also joins the shards' own per-game files into this one.
    #[setters(into)]
    per_game: Option<PathBuf>,
}

struct Part<'a> {
    folder: &'a Path,
    shard: Shard,
    run: Run,
    lacking: GameSet,
}

impl Merge {
    /// A merge of the shards in these folders, in any order, into the folder `out`.
    pub fn new(
        shards: impl IntoIterator<Item = impl Into<PathBuf>>,
        out: impl Into<PathBuf>,
    ) -> Self {
        let shards = shards.into_iter().map(Into::into).collect();
        let options = MergeOptions { shards, out: out.into(), ..Default::default() };
        Self::with_options(wbw_players::roster(), options)
    }

    /// Sets the compiled-in bots, which the report's games need. The default is the built-in ones.
    pub fn roster(mut self, roster: Roster) -> Self {
        self.setup.roster = roster;
        self
    }

    /// Writes the whole run, with the same bytes as if it had been played in one piece.
    pub fn run(&self) -> Result<Results> {
        refuse_folder_of_round(&self.options.out)?;
        self.join(None)
    }

    /// For the shards of a round, `league_folder` is the path from `out` to its league.
    pub(in crate::contests) fn join(&self, league_folder: Option<&str>) -> Result<Results> {
        let MergeOptions { ref out, keep_previous, force, .. } = self.options;
        let out = &Destination { path: out.clone(), keep_previous, force };
        if self.options.shards.is_empty() {
            return Err(usage!("there are no shards to merge: name each one's folder"));
        }
        let parts = self.options.shards.iter().map(|folder| Part::load(folder, out));
        let mut parts = parts.collect::<Result<Vec<_>>>()?;
        refuse_foreign(&parts)?;
        parts.sort_by_key(|part| part.shard.part);
        refuse_missing(&parts)?;
        let run = Self::joined(&parts, league_folder);
        for part in &mut parts {
            part.run.logs = run.logs;
            part.run.log_format = run.log_format;
            part.lacking = self.refuse_unfinished(part)?;
            if !part.lacking.is_empty() {
                let folder = part.folder.display();
                self.setup.host.warn(format!(
                    "{folder} lacks whole logs of game 0: --resume writes them again"
                ));
            }
        }
        if let Some(path) = &self.options.per_game {
            self.check_per_game(path, &parts)?;
        }
        let folder = self.take_folder(out, &run)?;
        // The files take their places together, so that a folder with a run has all of it.
        let staged = folder.path().join(STAGED);
        disk::create_folder(&staged)?;
        let run = self.gather_files(&parts, run, &staged)?;
        run_file::save(&staged, &run)?;
        let mut moves = Moves::default();
        for name in files_of_its_run(&staged) {
            moves.add(Path::new(STAGED).join(&name), name);
        }
        moves.carry_out(folder.path())?;
        publish_merged(folder.path(), &run, &self.options.shards, &self.setup)
    }

    fn check_per_game(&self, path: &Path, parts: &[Part<'_>]) -> Result {
        let rows: Vec<_> = parts.iter().filter_map(Part::rows).collect();
        let real = path.canonicalize().ok();
        if real.is_some() && rows.iter().any(|it| it.path().canonicalize().ok() == real) {
            return Err(usage!(
                "{} holds the rows of one shard: name another file",
                path.display()
            ));
        }
        // What a killed merge wrote is written again, so nothing is lost.
        PerGameFile::check_free(path, self.options.force || PerGameFile::is_start_of(path, &rows)?)
    }

    fn take_folder(&self, out: &Destination, run: &Run) -> Result<Folder> {
        let path = &out.path;
        if path.is_dir() && refuse_links(path, run.settings.seed).is_ok() {
            let folder = Folder::lock(path, &self.setup.host)?;
            // What the same merge wrote before is written again, so nothing is lost.
            let is_this_merge =
                run_file::load(path).is_ok_and(|it| it.has_same_games_and_logs(run));
            if is_this_merge && folder.check_room(run, run).is_ok() {
                return folder.emptied();
            }
        }
        Folder::for_new_run(out, run, "--force to replace that run", &self.setup.host)
    }

    fn joined(parts: &[Part<'_>], league_folder: Option<&str>) -> Run {
        let mut run = Run { shard: None, per_game: None, ..parts[0].run.clone() };
        if !run.needs_fingerprint() {
            run.fingerprint = None;
        }
        let began_in =
            run.began_in.and_then(|way| std::path::absolute(parts[0].folder.join(way)).ok());
        run.began_in = league_folder.map(Into::into).or(began_in.map(with_slashes));
        for Part { run: other, .. } in &parts[1..] {
            run.totals.merge(&other.totals);
            run.done.extend(other.done.clone());
            run.repeats.merge(&other.repeats);
            if other.logs > 0 {
                let had_logs = run.logs > 0;
                run.log_format =
                    other.log_format.with(if had_logs { run.log_format } else { other.log_format });
                run.logs = run.logs.max(other.logs);
            }
        }
        run
    }

    /// Returns the games whose logs it lacks, which can only be those that nobody asked for.
    fn refuse_unfinished(&self, Part { folder, shard, run, .. }: &Part<'_>) -> Result<GameSet> {
        let games = run.totals.games;
        let share = run.share_size();
        let has_rows = run
            .per_game
            .as_ref()
            .is_some_and(|it| it.games == share && folder.join(&it.path).is_file());
        let lacking = logs::lacking(folder, run, &self.setup.host.stop)?;
        let (problem, flag) = if games < share {
            (format!("is unfinished, with {games} of {share} games"), String::new())
        } else if let Some(games) = lacking.iter().next().filter(|_| run.logs > 0) {
            let flags = format!(" --logs {} --log-format {}", run.logs, run.log_format);
            (format!("lacks whole logs of game {}", games.start), flags)
        } else if self.options.per_game.is_some() && !has_rows {
            (
                "lacks its games' rows".into(),
                format!(" --per-game {}", quoted_path(&folder.join("games.csv"))),
            )
        } else {
            return Ok(lacking);
        };
        let program = &self.setup.host.path;
        let folder = quoted_path(folder);
        Err(usage!(
            "shard {shard} in {folder} {problem}. To finish it: {program} run --resume --out {folder}{flag}"
        ))
    }

    fn gather_files(&self, parts: &[Part<'_>], mut run: Run, out: &Path) -> Result<Run> {
        let kept = KeptLogs::of(&run);
        logs::make_room(out, &run)?;
        for part in parts {
            let whole = part.run.logged().filter(|&game| !part.lacking.contains(&game));
            for name in whole.flat_map(|game| kept.names(game)) {
                if self.setup.host.stop.is_stopped() {
                    return Err(Error::stopped());
                }
                disk::copy(&part.folder.join(&name), &out.join(&name))?;
            }
        }
        kept.sync(out, &run.done)?;
        let mut actions = KeptActions::default();
        parts
            .iter()
            .for_each(|part| actions.read_from(part.folder, &part.run, &run, &self.setup.host));
        actions.write_new(out, &run)?;
        if let Some(path) = &self.options.per_game {
            let mut rows = PerGameFile::create(path, &self.options.out, run.settings.seed)?;
            parts.iter().filter_map(Part::rows).try_for_each(|part| rows.append(part))?;
            run.per_game = Some(rows.save(false)?);
        }
        Ok(run)
    }
}

impl<'a> Part<'a> {
    fn load(folder: &'a Path, out: &Destination) -> Result<Self> {
        let name = folder.display();
        if !run_file::exists_in(folder) {
            return Err(usage!("{name} is not a shard: it has no run.json. Check the path"));
        } else if out.would_displace(folder) {
            return Err(usage!(
                "{name} is one of the shards, and would be replaced: choose another --out"
            ));
        }
        let run = run_file::load(folder)?;
        let shard =
            run.shard.ok_or_else(|| usage!("{name} is a whole run, not a shard: leave it out"))?;
        Ok(Self { folder, shard, run, lacking: GameSet::default() })
    }

    fn rows(&self) -> Option<SavedRows<'_>> {
        self.run.per_game.as_ref().map(|saved| SavedRows { folder: self.folder, saved })
    }

    /// Why this cannot be a shard of the same run as `usual`.
    fn difference(&self, usual: &Self) -> Option<String> {
        let settings = |Self { run, shard, .. }: &Self| {
            [
                ("seed", run.settings.seed),
                ("number of games", run.games),
                ("number of steps", run.settings.steps.into()),
                ("table size", run.seats() as u64),
                ("number of shards", shard.of),
            ]
        };
        let mut settings = settings(self).into_iter().zip(settings(usual));
        if let Some(((what, mine), (_, theirs))) = settings.find(|(mine, theirs)| mine != theirs) {
            return Some(format!("its {what} is {mine}, not {theirs}"));
        }
        let fingerprints = self.run.fingerprint.as_ref().zip(usual.run.fingerprint.as_ref());
        let rebuilt = fingerprints.is_some_and(|(mine, theirs)| mine != theirs);
        let limited =
            self.run.has_programs() && self.run.settings.limits != usual.run.settings.limits;
        let [mine, theirs] = [self, usual].map(|part| part.run.rank_by);
        change(&usual.run.bots, &self.run.bots)
            .or((mine != theirs).then(|| format!("it has --rank-by {mine}, not {theirs}")))
            .or(limited.then(|| "its time limits or its sandbox differ".into()))
            .or(rebuilt.then(|| "its bots play differently, so it was run by another build".into()))
    }
}

fn refuse_foreign(parts: &[Part<'_>]) -> Result {
    let first = &parts[0];
    match parts.iter().find_map(|part| Some((part.folder.display(), part.difference(first)?))) {
        Some((other, why)) => Err(usage!(
            "{other} is a shard of another run than {}: {why}. Leave out the wrong one, or run it again",
            first.folder.display()
        )),
        None => Ok(()),
    }
}

fn refuse_missing(parts: &[Part<'_>]) -> Result {
    if let Some([first, second]) = parts.windows(2).find(|pair| pair[0].shard == pair[1].shard) {
        let shard = first.shard;
        let [first, second] = [first, second].map(|part| part.folder.display());
        return Err(usage!("shard {shard} is repeated, in {first} and {second}: name it once"));
    }
    let of = parts[0].shard.of;
    let absent =
        (1..=of).filter(|part| parts.binary_search_by_key(part, |it| it.shard.part).is_err());
    let missing: Vec<_> = absent.take(20).map(|part| Shard { part, of }.to_string()).collect();
    if !missing.is_empty() {
        let count = counted(of - parts.len() as u64, "shard");
        let list = missing.join(", ");
        return Err(usage!("{count} missing: {list}. Name every shard's folder"));
    }
    Ok(())
}
