//! The pages of a league's site: its front page, one for each entrant, and the games that they load.
//!
//! Both kinds of page take the whole league as JSON, whose shape is in `viewer/src/site/league.js`, and the whole
//! of its latest results. Each keeps only what it shows: with a copy of both in every page, a site
//! would grow with the cube of its field.

use std::io::Write;

use serde_json::{Value, json};

use super::{assets, write_data, write_page, write_text};
use crate::Error;

/// How each [`game_script`] begins.
pub(super) const GAME_SCRIPT_START: &str = "/* A game for a site that wbw wrote. */";

/// Writes the front page. `results_json` is the latest round's `results.json`, or `null`.
pub fn write_index(league_json: &str, results_json: &str, out: impl Write) -> Result<(), Error> {
    let league = league(league_json)?;
    let mut results = parse(results_json)?;
    items(&mut results, "standings").for_each(|standing| remove(standing, &["scores"]));
    write_page(&assets::SITE, out, |out| {
        write_json("league", &league, &mut *out)?;
        write_json("results", &results, out)
    })
}

/// Writes the page of the entrant called `name`, which belongs beside the front page. `evidence_json`
/// is that of its own faults, as in a [`Report`](super::Report).
pub fn write_entrant(
    name: &str,
    league_json: &str,
    results_json: &str,
    evidence_json: &str,
    out: impl Write,
) -> Result<(), Error> {
    let league = league_of(name, league(league_json)?);
    let results = results_of(name, parse(results_json)?);
    write_page(&assets::SITE, out, |out| {
        write_json("entrant", &json!(name), &mut *out)?;
        write_json("league", &league, &mut *out)?;
        write_json("results", &results, &mut *out)?;
        write_data("evidence", out, |out| write_text(evidence_json, out))
    })
}

/// The file from which the pages load the text of a [`Clip`](super::Clip). It is a script, since a
/// page that is opened from the disk may load no other kind of file.
pub fn game_script(clip: &str) -> String {
    format!("{GAME_SCRIPT_START}\ndocument.currentScript.dataset.clip = {};\n", json!(clip))
}

/// The league, with the size of each round's field.
fn league(json: &str) -> Result<Value, Error> {
    let mut league = parse(json)?;
    for round in items(&mut league, "rounds") {
        round["bots"] = items(round, "standings").count().into();
    }
    Ok(league)
}

/// Leaves out the history of everyone else.
fn league_of(name: &str, mut league: Value) -> Value {
    let is_own = |item: &Value| item["name"] == name;
    items(&mut league, "rounds").for_each(|round| retain(round, "standings", is_own));
    for other in items(&mut league, "entrants").filter(|entrant| !is_own(entrant)) {
        retain(other, "versions", |_| false);
    }
    retain(&mut league, "set_aside", is_own);
    league
}

/// Leaves out how the others fared against each other, their distributions and their faults.
fn results_of(name: &str, mut results: Value) -> Value {
    let own = items(&mut results, "standings").position(|standing| standing["name"] == name);
    let Some(own) = own else { return Value::Null };
    for other in items(&mut results, "standings").filter(|standing| standing["name"] != name) {
        // A script reads this object as it would the whole list.
        other["beat"] = json!({ own.to_string(): other["beat"][own] });
        retain(other, "fault_kinds", |_| false);
        remove(other, &["scores", "met", "games_by_turn", "first_faults"]);
    }
    retain(&mut results, "influence", |effect| effect["of"] == name || effect["on"] == name);
    retain(&mut results, "bots", |bot| bot["name"] == name);
    remove(&mut results, &["checks", "command"]);
    results
}

fn parse(json: &str) -> Result<Value, Error> {
    serde_json::from_str(json).map_err(|error| Error::Damaged(error.to_string()))
}

fn write_json(name: &str, value: &Value, out: impl Write) -> Result<(), Error> {
    write_data(name, out, |out| write_text(&value.to_string(), out))
}

/// The objects in a list.
fn items<'a>(owner: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    let list = owner.get_mut(list).and_then(Value::as_array_mut);
    list.into_iter().flatten().filter(|item| item.is_object())
}

fn retain(owner: &mut Value, list: &str, keep: impl Fn(&Value) -> bool) {
    if let Some(Value::Array(list)) = owner.get_mut(list) {
        list.retain(keep);
    }
}

fn remove(owner: &mut Value, keys: &[&str]) {
    if let Value::Object(fields) = owner {
        fields.retain(|key, _| !keys.contains(&key.as_str()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entrant_keeps_its_own_history_and_the_size_of_each_field() {
        let whole = json!({
            "rounds": [{ "standings": [{ "name": "A" }, { "name": "B" }] }],
            "entrants": [{ "name": "A", "versions": [1] }, { "name": "B", "versions": [1, 2] }],
            "set_aside": [{ "name": null }, { "name": "A" }, { "name": "B" }],
        });
        let own = json!({
            "rounds": [{ "bots": 2, "standings": [{ "name": "B" }] }],
            "entrants": [{ "name": "A", "versions": [] }, { "name": "B", "versions": [1, 2] }],
            "set_aside": [{ "name": "B" }],
        });
        assert_eq!(league_of("B", league(&whole.to_string()).unwrap()), own);
    }

    #[test]
    fn an_entrant_keeps_only_the_meetings_and_effects_that_it_is_part_of() {
        let own = json!({ "name": "B", "beat": [3, 0], "met": [9, 0], "scores": [[1, 9]] });
        let whole = json!({
            "standings": [{ "name": "A", "beat": [0, 6], "met": [0, 9], "scores": [[2, 9]] }, own],
            "influence": [{ "of": "A", "on": "B" }, { "of": "A", "on": "C" }, { "of": "B", "on": "C" }],
        });
        let kept = json!({
            "standings": [{ "name": "A", "beat": { "1": 6 } }, own],
            "influence": [{ "of": "A", "on": "B" }, { "of": "B", "on": "C" }],
        });
        assert_eq!(results_of("B", whole.clone()), kept);
        assert_eq!(results_of("Absent", whole), Value::Null);
    }
}
