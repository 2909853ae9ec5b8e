//! From a run's totals to its leaderboard.

use std::path::Path;

use wbw_engine::{Discard, FaultCause};

use super::ranks::rank_ranges;
use super::sample::share_interval;
use super::{Sample, tables};
use crate::model::{
    FAULTS_SHOWN, Host, RankBy, Results, Run, Standing, Wins, commonest_kinds, warnings,
};

const FEW_HITS_PER_DROP: f64 = 0.01;

/// The results of a run that has at least one game.
pub fn results_of(run: &Run, folder: Option<&Path>, host: &Host) -> Results {
    let Run { settings, totals, bots, .. } = run;
    let merits: Vec<_> = (0..bots.len()).map(|bot| merit(run, bot)).collect();
    let mut order: Vec<usize> = (0..bots.len()).collect();
    order.sort_by(|&a, &b| merits[b].partial_cmp(&merits[a]).expect("no mean is NaN"));
    let is_last: Vec<bool> = (0..bots.len()).map(|bot| placed_last(run, bot).is_some()).collect();
    let ranks = rank_ranges(totals, run.rank_by, &is_last);
    let standing = |&bot: &usize| {
        let place = 1 + merits.iter().filter(|&other| *other > merits[bot]).count();
        standing(run, bot, place, ranks[bot], &order)
    };
    let standings: Vec<Standing> = order.iter().map(standing).collect();
    let why_last = |bot: &Standing| Some(format!("{} {}.", bot.name, bot.placed_last_text()?));
    let notes = passive_leader_note(run, order[0]).into_iter();
    let notes = notes.chain(standings.iter().filter_map(why_last)).collect();
    let commands = run.commands(&host.name);
    let mut about_play = warnings::about_play(&commands, totals);
    about_play.extend(warnings::about_repeats(bots, &run.repeats));
    Results {
        format: Results::FORMAT.0,
        version: Results::FORMAT.1,
        seed: settings.seed,
        games: totals.games,
        steps: settings.steps,
        table: settings.table,
        rank_by: run.rank_by,
        limits: settings.limits,
        partial: totals.games < run.games,
        reproducible: run.repeats.all_repeat() && !totals.has_lateness(),
        command: commands.run(run.games, run.rank_by),
        watch_command: commands.watch(),
        drops_per_game: totals.drops_per_game(),
        standings,
        influence: tables::influence(totals, bots),
        warnings: about_play,
        notes,
        bots: bots.clone(),
        checks: totals.checks.clone(),
        fault_reports: warnings::about_faults(&run.commands_here(host, folder), totals),
        unfinished: None,
        shard: run.shard,
        report: None,
        ms_per_game: Default::default(),
    }
}

/// A bot that has faulted stands still and stays dry, so a broken one can have good figures.
fn placed_last(run: &Run, bot: usize) -> Option<&'static str> {
    let own = &run.totals.bots[bot];
    let is_judged = run.places_broken_last && run.bots[bot].is_program();
    let is_broken = 2 * own.fault_count() > own.games();
    let reason = if own.is_over_budget { Some("budget") } else { is_broken.then_some("faults") };
    reason.filter(|_| is_judged)
}

/// Whether a bot works, the figure that it is ranked by, and its mean. It has no figures, and so comes
/// last, before its first game.
fn merit(run: &Run, bot: usize) -> (bool, Option<[f64; 2]>) {
    let figures = [run.rank_by, RankBy::Mean].map(|it| Sample::of(&run.totals, it, bot).mean());
    (placed_last(run, bot).is_none(), (run.totals.bots[bot].games() > 0).then_some(figures))
}

fn passive_leader_note(run: &Run, leader: usize) -> Option<String> {
    let own = &run.totals.bots[leader];
    let drops = run.totals.drops_per_game() * own.games() as f64;
    let others_hit = run.totals.bots.iter().any(|bot| bot.hits > own.hits);
    let advice = match run.rank_by {
        RankBy::Wins => "",
        RankBy::Mean if run.is_round() => " A league can rank by wins instead.",
        RankBy::Mean => " --rank-by wins orders the bots by their wins instead.",
    };
    (others_hit && (own.hits as f64) < FEW_HITS_PER_DROP * drops).then(|| {
        format!(
            "{} is first though it hardly ever hits. Each drop is worth -1 in all, so running away \
             can do best.{advice}",
            run.bots[leader].name
        )
    })
}

fn standing(run: &Run, bot: usize, place: usize, rank: [usize; 2], order: &[usize]) -> Standing {
    let own = &run.totals.bots[bot];
    let sample = Sample::of_scores(&run.totals, bot);
    let win_shares = own.wins.iter().zip(1..).map(|(&games, ways)| games as f64 / f64::from(ways));
    let win_share = win_shares.sum::<f64>() / sample.count.max(1) as f64;
    let by_turn = own.sum_by_turn.iter().zip(&own.games_by_turn);
    Standing {
        name: run.bots[bot].name.clone(),
        place,
        placed_last: placed_last(run, bot),
        rank,
        games: sample.count,
        mean: sample.mean(),
        interval: sample.interval(),
        deviation: sample.deviation(),
        win_share,
        win_interval: share_interval(win_share, sample.count),
        wins: Wins { outright: own.wins[0], shared: own.wins[1..].iter().sum() },
        credits: own.credits,
        splashes: own.splashes,
        hits: own.hits,
        discarded: Discard::ALL.iter().map(|it| it.key()).zip(own.discarded.clone()).collect(),
        faults: own.fault_count(),
        faults_by_cause: FaultCause::ALL
            .iter()
            .map(|it| it.key())
            .zip(own.faults.clone())
            .collect(),
        first_faults: own.first_faults.iter().take(FAULTS_SHOWN).cloned().collect(),
        fault_kinds: commonest_kinds(&own.fault_kinds),
        repeats: !run.repeats.differing_bots.contains(&bot),
        best: own.best,
        worst: own.worst,
        mean_by_turn: by_turn.map(|(&sum, &n)| (n > 0).then(|| sum as f64 / n as f64)).collect(),
        games_by_turn: own.games_by_turn.clone(),
        beat: order.iter().map(|&other| own.beat[other]).collect(),
        met: order.iter().filter_map(|&other| Some(own.beside.get(other)?.0)).collect(),
        scores: own.histogram.iter().map(|(&score, &games)| (score, games)).collect(),
    }
}
