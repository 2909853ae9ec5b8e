//! The leaderboard in each format.

use wbw_engine::Discard;

use super::{Grid, wrapped};
use crate::cli::flags::Format;
use crate::model::{Influence, Results, Standing};
use crate::text::{by_cause, counted, grouped, json, markdown_text};

const KEY: &str = "Credits (+3), splashes (-4), hits and discarded actions are per game.";
const RANGES: &str =
    "A range has the places that a bot may deserve: these games do not tell those bots apart.";

const ERRATIC: &str = "These games do not repeat exactly, since a bot ignores its seed or is near its \
    time limit. To play them afresh";
const INFLUENCES_LISTED: usize = 5;

pub fn leaderboard(results: &Results, format: Format) -> String {
    match format {
        Format::Json => json(results),
        Format::Csv => spreadsheet(results).csv(),
        Format::Table => {
            let notes: String = notes(results).iter().map(|note| wrapped(note, 0)).collect();
            format!("{}\n{}\n{notes}", wrapped(&title(results), 0), summary(results).table())
        }
        Format::Markdown => {
            let notes = notes(results).into_iter().map(|note| markdown_text(&note) + "\n\n");
            // An indented block holds any command as text, whatever backticks are in it.
            let command = &results.command;
            let lead = if results.reproducible { "To reproduce" } else { ERRATIC };
            let title = title(results);
            let table = summary(results).markdown();
            format!(
                "**{title}**\n\n{table}\n{}{lead}:\n\n    {command}\n",
                notes.collect::<String>()
            )
        }
    }
}

fn title(results: &Results) -> String {
    format!(
        "{}{} of {}{}, seed {}, {:.1} drops a game",
        if results.partial { "Standings so far (partial): " } else { "" },
        counted(results.games, "game"),
        counted(results.steps.into(), "step"),
        results.table.map_or(String::new(), |seats| format!(" at tables of {seats}")),
        results.seed,
        results.drops_per_game,
    )
}

fn summary(results: &Results) -> Grid {
    let figures = results.rank_by.headings();
    let counts = ["Credits", "Splashes", "Hits", "Discarded", "Faults"];
    let mut grid = Grid::new([&["Place", "Range", "Bot"][..], &figures, &counts].concat(), 2);
    for bot in &results.standings {
        let who = [bot.place.to_string(), bot.rank_text(), bot.name.clone()];
        let figures = bot.figures(results.rank_by);
        let counts = [bot.credits, bot.splashes, bot.hits, bot.discarded.values().sum()];
        let counts = counts.map(|count| rate(bot, count));
        grid.push(who.into_iter().chain(figures).chain(counts).chain([bot.faults.to_string()]));
    }
    grid
}

/// A count per game, in which something rare does not pass for nothing.
fn rate(bot: &Standing, count: u64) -> String {
    match count as f64 / bot.games.max(1) as f64 {
        0.0 => "0".into(),
        rate if rate < 0.05 => "<0.1".into(),
        rate => format!("{rate:.1}"),
    }
}

fn notes(results: &Results) -> Vec<String> {
    let mut notes = vec![format!("{} {KEY}", results.rank_by.legend())];
    if results.standings.iter().any(|bot| bot.rank[0] != bot.rank[1]) {
        notes.push(RANGES.into());
    }
    notes.extend(results.notes.iter().cloned());
    notes.extend(results.table.map(|_| games_of_each(results)));
    for effect in results.influence.iter().take(INFLUENCES_LISTED) {
        let Influence { on, of, .. } = effect;
        let points = effect.points.abs();
        let way = if effect.points > 0.0 { "more" } else { "less" };
        notes.push(format!("{on} scores {points:.1} {way} with {of} at its table."));
    }
    if let more @ 1.. = results.influence.len().saturating_sub(INFLUENCES_LISTED) {
        notes.push(format!("The results list {}.", counted(more as u64, "smaller effect")));
    }
    for bot in &results.standings {
        let discarded = by_cause(&bot.discarded, |count| rate(bot, count) + " a game were");
        notes.extend(
            discarded
                .map(|list| format!("Illegal actions of {} were discarded: {list}.", bot.name)),
        );
        let faults = by_cause(&bot.faults_by_cause, |count| count.to_string());
        notes.extend(faults.map(|list| format!("{} faulted: {list}.", bot.name)));
    }
    notes
}

fn games_of_each(results: &Results) -> String {
    let games = results.standings.iter().map(|bot| bot.games);
    let fewest = games.clone().min().unwrap_or(0);
    let most = games.max().unwrap_or(0);
    let from = if fewest < most { format!("{} to ", grouped(fewest)) } else { String::new() };
    format!("Each bot played {from}{}.", counted(most, "game"))
}

fn spreadsheet(results: &Results) -> Grid {
    let lead = "name,place,rank_best,rank_worst,mean,interval_low,interval_high,win_share,credits,splashes,hits";
    let discards = Discard::ALL.iter().map(|cause| format!("discarded_{}", cause.key()));
    let tail =
        ["faults", "games", "steps", "seed", "partial", "win_interval_low", "win_interval_high"]
            .map(String::from);
    let mut grid = Grid::new(lead.split(',').map(String::from).chain(discards).chain(tail), 0);
    for bot @ Standing { rank: [best, worst], interval, .. } in &results.standings {
        let [low, high] = ends(*interval);
        let mut row = vec![bot.name.clone()];
        row.extend([bot.place, *best, *worst].map(|place| place.to_string()));
        row.extend([bot.mean.to_string(), low, high, bot.win_share.to_string()]);
        let discards = Discard::ALL.iter().map(|cause| bot.discarded[cause.key()]);
        let counts = [bot.credits, bot.splashes, bot.hits].into_iter().chain(discards);
        let counts = counts.chain([bot.faults, bot.games, results.steps.into()]);
        row.extend(counts.map(|count| count.to_string()));
        row.extend([results.seed.to_string(), results.partial.to_string()]);
        row.extend(ends(bot.win_interval));
        grid.push(row);
    }
    grid
}

fn ends(interval: Option<[f64; 2]>) -> [String; 2] {
    interval.map(|ends| ends.map(|end| end.to_string())).unwrap_or_default()
}
