//! The text that tells an entrant how its round went. It holds nothing of another entrant's.

use std::collections::BTreeMap;

use crate::model::warnings::about_faults_of;
use crate::model::{Commands, Host, LeagueEntry, Results, Round, Run, SetAside, Standing};
use crate::store::league::{page_name, round_path};
use crate::text::{by_cause, counted, grouped, harmless, without_folders};

/// A text for each entrant, by key.
pub fn feedback<'a>(
    round: &'a Round,
    run: &Run,
    results: &Results,
    host: &Host,
) -> BTreeMap<&'a str, String> {
    let mut parts: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for entry in &round.set_aside {
        parts.entry(&entry.key).or_default().push(set_aside(entry, round.entry(&entry.key)));
    }
    let folder = round_path(round.number);
    let commands = Commands { stored_in: Some(folder.as_ref()), ..run.commands(&host.name) };
    for entry in &round.entries {
        let Some(bot) = results.standings.iter().find(|bot| bot.name == entry.name) else {
            continue;
        };
        let own = parts.entry(&entry.key).or_default();
        own.push(figures(entry, bot, results.standings.len()));
        let discarded = by_cause(&bot.discarded, grouped);
        own.extend(discarded.map(|it| format!("Illegal actions, which were discarded: {it}.")));
        let index = run.bots.iter().position(|it| it.name == bot.name);
        let faults = index.and_then(|index| about_faults_of(&commands, &run.totals, index));
        own.extend(faults.map(|it| it + "\n\nRun such a command in the league's folder."));
    }
    let label = round.label.as_ref().map_or(String::new(), |label| format!(" ({label})"));
    let text = |key, parts: Vec<String>| {
        let heading = format!("Round {}{label}, {}, for {key}", round.number, round.date);
        harmless(&without_folders(&format!("{heading}\n\n{}\n", parts.join("\n\n"))))
    };
    parts.into_iter().map(|(key, parts)| (key, text(key, parts))).collect()
}

fn set_aside(SetAside { path, reason, .. }: &SetAside, playing: Option<&LeagueEntry>) -> String {
    let instead =
        playing.map_or("It did not play.", |_| "Your last good version played in its place.");
    format!("Your entry {path} was set aside: {reason}\n\n{instead}")
}

fn figures(entry: &LeagueEntry, bot: &Standing, bots: usize) -> String {
    let Standing { name, place, mean, .. } = bot;
    let mut lines = vec![
        format!("Your bot played as {name}, in version {}.", entry.version),
        format!("Place: {place} of {bots}. Allowing for luck, it may deserve {}.", bot.rank_text()),
        format!("Mean score: {mean:.2} ± {}, in {}.", bot.reach_text(), counted(bot.games, "game")),
        format!("Wins: {:.1}% ({}).", 100.0 * bot.win_share, bot.win_interval_text()),
        format!("Hits: {}.", grouped(bot.hits)),
        format!(
            "Its page on the league's site, with its best and worst games: {}",
            page_name(name)
        ),
    ];
    lines.extend(bot.placed_last_text().map(|why| format!("It {why}.")));
    if !bot.repeats {
        lines.push(
            "It plays the same game in different ways: draw chance only from the game's seed."
                .into(),
        );
    }
    lines.join("\n")
}
