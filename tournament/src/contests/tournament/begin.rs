//! Setting up a new run.

use super::super::setup::seats_for;
use super::{PreparedRun, Tournament};
use crate::disk;
use crate::entrants::Field;
use crate::model::{Result, Run, usage};
use crate::store::{Folder, PerGameFile, Permission};
use crate::text::with_slashes;

const DEFAULT_GAMES: u64 = 1000;
/// With more bots than this in one game, the crowd decides much of their order.
const CROWD: usize = 16;

pub fn prepare(tournament: &Tournament) -> Result<PreparedRun<'_>> {
    let Tournament { setup, options } = tournament;
    let round = options.round.as_ref().map(|it| &it.round);
    let host = &setup.host;
    let games = setup.games.unwrap_or(DEFAULT_GAMES);
    let out = options.destination();
    check_shard(tournament, games)?;
    if out.is_none() && (options.logs > Some(0) || options.per_game.is_some()) {
        return Err(usage!("logs and per-game rows belong to a saved run: set `out` too"));
    }
    let mut resolver = setup.resolver()?;
    if let Some((out, inputs)) = out.as_ref().zip(options.round.as_ref()) {
        // The path to the league starts in the folder itself.
        disk::create_folder(&out.path)?;
        resolver = inputs.resolver(setup, &out.path);
    }
    let field = Field::new(&resolver.all(&setup.bots)?)?;
    let table = seats_for(options.table, field.bots.len())?;
    let settings = round.map_or_else(|| setup.settings(table), |round| Ok(round.settings))?;
    let mut run = Run::new(settings, games, field.bots.clone());
    run.logs = options.logs.unwrap_or(0);
    run.log_format = options.log_format.unwrap_or_default();
    run.shard = options.shard;
    run.rank_by = options.rank_by.unwrap_or_default();
    run.places_broken_last = round.is_some_and(|round| round.places_broken_last);
    // A round's entries come first.
    let entries = round.into_iter().flat_map(|round| &round.entries).enumerate();
    run.repeats.differing_bots.extend(entries.filter(|it| it.1.ignores_seed).map(|it| it.0));
    run.began_in = match &options.round {
        Some(inputs) => Some(inputs.league_folder.into()),
        None => std::env::current_dir().ok().filter(|_| run.has_programs()).map(with_slashes),
    };
    let mut prepared = PreparedRun::new(setup, run, field, resolver)?;
    let PreparedRun { run, field, folder, rows, .. } = &mut prepared;
    if let Some(out) = &out {
        let per_game = options.per_game.as_deref();
        per_game.map_or(Ok(()), |path| PerGameFile::check_free(path, out.force))?;
        let alternatives = "--resume to go on with that run, --force to replace it";
        *folder = Some(Folder::for_new_run(out, run, alternatives, host)?);
        let create = |path| PerGameFile::create(path, &out.path, settings.seed);
        *rows = per_game.map(create).transpose()?;
        if let Some(base) = &run.began_in {
            Permission::to_start(&run.bots, run.settings, &out.path.join(base)).grant()?;
        }
    }
    if round.is_none() {
        setup.warn_of_guessable_seed(run.settings, field.programs());
    }
    if options.table.or(settings.table).is_none() && run.bots.len() > CROWD {
        host.note(format!(
            "All {} bots play in each game, and such a crowd can rank them otherwise than small \
             games do. --table 8 seats 8 at a time.",
            run.bots.len()
        ));
    }
    Ok(prepared)
}

fn check_shard(Tournament { setup, options }: &Tournament, games: u64) -> Result {
    let Some(shard) = options.shard else { return Ok(()) };
    if !(1..=shard.of).contains(&shard.part) {
        Err(usage!("there is no shard {shard}: the parts are numbered from 1 to their count"))
    } else if setup.seed.is_none() {
        Err(usage!("--shard needs --seed, so that every shard plays the same run"))
    } else if shard.of > games {
        Err(usage!("--shard {shard} has more shards than the {games} games: use fewer"))
    } else {
        Ok(())
    }
}
