//! The standings as Markdown to paste, with the moves since the last round.

use super::moves::{Move, move_of};
use crate::model::{RankBy, Results, Round, SetAside, Standing};
use crate::store::league::Placings;
use crate::text::{by_cause, counted, markdown_link, markdown_text};

/// `history` has the standings of every round up to this one.
pub fn post(title: &str, round: &Round, results: &Results, history: &[Placings]) -> String {
    let label = round.label.as_ref().map_or(String::new(), |label| format!(" ({label})"));
    let heading = format!("{title}: round {}{label}, {}", round.number, round.date);
    let tables = results.table.map_or(String::new(), |seats| format!(" at tables of {seats}"));
    let figures = results.rank_by.headings().join(" | ");
    let mut post = format!(
        "**{}**\n\n{} of {}{tables}, seed {}\n\n\
         | Place | Range | Move | Bot | Version | {figures} | Faults |\n\
         | --: | --- | --- | --- | --: | --: | --: | --: | --: |\n",
        markdown_text(&heading),
        counted(results.games, "game"),
        counted(results.steps.into(), "step"),
        results.seed,
    );
    for bot in &results.standings {
        post += &row(round, results.rank_by, bot, move_of(&bot.name, history));
    }
    post += &format!("\n{} {}\n", results.rank_by.legend(), key(history));
    for note in &results.notes {
        post += &format!("\n{}\n", markdown_text(note));
    }
    for bot in results.standings.iter().filter(|bot| !bot.repeats) {
        post += &format!(
            "\n{} plays the same game in different ways, so this round will not repeat exactly. It \
             ignores its seed, or carries state from one game to the next.\n",
            markdown_text(&bot.name)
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
    let who = entry.author.as_ref().map_or(who.clone(), |author| format!("{who} by {author}"));
    let summary = entry.reason.lines().next().unwrap_or_default();
    let playing = round.entries.iter().find(|it| Some(&it.name) == entry.name.as_ref());
    let last_good = playing
        .filter(|it| it.plays_last_good)
        .map_or(String::new(), |it| format!(". Its last good version, {}, plays on.", it.version));
    let summary = if last_good.is_empty() { summary } else { summary.trim_end_matches('.') };
    format!("- {}: {}{last_good}\n", markdown_text(&who), markdown_text(summary))
}

/// How to read the ranges and the moves.
fn key(history: &[Placings]) -> String {
    let moves = match history {
        [.., before, latest] if before.rank_by != latest.rank_by => {
            " The round before was ranked in another way, so no move is counted from it."
        }
        [_, _, ..] => " A move in brackets may be chance.",
        _ => "",
    };
    format!("The range has the places that a bot may deserve.{moves}")
}

fn row(round: &Round, rank_by: RankBy, bot: &Standing, movement: Option<Move>) -> String {
    let entry = round.entries.iter().find(|entry| entry.name == bot.name);
    let name = match entry.and_then(|it| it.url.as_ref()) {
        Some(url) => markdown_link(&bot.name, url),
        None => markdown_text(&bot.name),
    };
    let author = entry.and_then(|it| it.author.as_ref());
    let author = author.map_or(String::new(), |it| format!(" by {}", markdown_text(it)));
    format!(
        "| {} | {} | {} | {name}{author} | {} | {} | {} |\n",
        bot.place,
        bot.rank_text(),
        movement.map_or(String::new(), move_text),
        entry.map_or("house".into(), |entry| entry.version.to_string()),
        bot.figures(rank_by).join(" | "),
        by_cause(&bot.faults_by_cause, |count| count.to_string()).unwrap_or("0".into()),
    )
}

fn move_text(movement: Move) -> String {
    match movement {
        Move::New => "new".into(),
        Move::Back => "back".into(),
        Move::Moved { places: 0, .. } => "=".into(),
        Move::Moved { places, is_clear } => {
            let text = format!("{}{}", if places > 0 { '▲' } else { '▼' }, places.abs());
            if is_clear { text } else { format!("({text})") }
        }
    }
}
