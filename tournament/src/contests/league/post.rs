//! The standings as Markdown to paste, with the moves since the last round.

use std::cmp::Ordering;

use crate::model::{Results, Round, SetAside, Standing};
use crate::store::league::Placing;
use crate::text::{counted, markdown_text};

/// `before` is the last round's standings, if there was one.
pub fn post(title: &str, round: &Round, results: &Results, before: Option<&[Placing]>) -> String {
    let tables = results.table.map_or(String::new(), |seats| format!(" at tables of {seats}"));
    let mut post = format!(
        "**{}: round {}, {}**\n\n{} of {}{tables}, seed {}\n\n\
         | Rank | Move | Bot | Version | Mean | ± | Wins | Faults |\n\
         | --- | --- | --- | --: | --: | --: | --: | --: |\n",
        markdown_text(title),
        round.number,
        round.date,
        counted(results.games, "game"),
        counted(results.steps.into(), "step"),
        results.seed,
    );
    for (bot, place) in results.standings.iter().zip(1..) {
        post += &row(round, bot, &movement(&bot.name, place, before));
    }
    post += "\n± is the 95% interval. A range of ranks means that these games leave the bot's place \
        open, so a small move may be chance.\n";
    for entry in round.entries.iter().filter(|entry| entry.ignores_seed) {
        post += &format!(
            "\n{} ignores its seed, so its games do not replay.\n",
            markdown_text(&entry.name)
        );
    }
    if !round.set_aside.is_empty() {
        post += "\nSet aside:\n\n";
    }
    for entry in &round.set_aside {
        post += &set_aside(round, entry);
    }
    post
}

fn set_aside(round: &Round, entry: &SetAside) -> String {
    let who = match &entry.name {
        Some(name) if entry.path.is_empty() => name.clone(),
        Some(name) => format!("{name}, {}", entry.path),
        None => entry.path.clone(),
    };
    let summary = entry.reason.lines().next().unwrap_or_default();
    let playing = round.entries.iter().find(|it| Some(&it.name) == entry.name.as_ref());
    let last_good = playing
        .filter(|it| it.plays_last_good)
        .map_or(String::new(), |it| format!(". Its last good version, {}, plays on.", it.version));
    let summary = if last_good.is_empty() { summary } else { summary.trim_end_matches('.') };
    format!("- {}: {}{last_good}\n", markdown_text(&who), markdown_text(summary))
}

fn row(round: &Round, bot: &Standing, movement: &str) -> String {
    let entry = round.entries.iter().find(|entry| entry.name == bot.name);
    let author =
        entry.and_then(|it| it.author.as_ref()).map_or(String::new(), |it| format!(" by {it}"));
    format!(
        "| {} | {movement} | {} | {} | {:.2} | {} | {:.1}% | {} |\n",
        bot.rank_text(),
        markdown_text(&format!("{}{author}", bot.name)),
        entry.map_or("house".into(), |entry| entry.version.to_string()),
        bot.mean,
        bot.reach_text(),
        100.0 * bot.win_share,
        bot.faults,
    )
}

fn movement(name: &str, place: usize, before: Option<&[Placing]>) -> String {
    let Some(before) = before else { return String::new() };
    match before
        .iter()
        .find(|it| it.name == name)
        .map(|it| (it.place.cmp(&place), it.place.abs_diff(place)))
    {
        None => "new".into(),
        Some((Ordering::Greater, places)) => format!("▲{places}"),
        Some((Ordering::Less, places)) => format!("▼{places}"),
        Some((Ordering::Equal, _)) => "=".into(),
    }
}
