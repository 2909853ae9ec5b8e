//! Who is who from round to round. An entrant is its key, which comes from the name of its file or
//! folder in `entries/`. Only `league.toml` can say that a key has changed.

use std::collections::{BTreeMap, BTreeSet};

use super::open_league::OpenLeague;
use crate::model::names::{likeness, safe_name, suggestion};
use crate::model::{Host, LeagueEntry, Result, Round, usage};
use crate::store::league::{EntrantDetails, Rules, claim_key, item_of, stem_of};

/// Whose something in `entries/` is.
pub struct Identity<'a> {
    pub path: &'a str,
    pub key: String,
    /// The name that `league.toml` decides on, once that is settled.
    pub given_name: Option<String>,
    /// That entrant's last version that played.
    pub last: Option<&'a LeagueEntry>,
    /// Its key before it was last renamed.
    pub was: Option<String>,
    pub details: EntrantDetails,
}

/// The old key of each entrant that is renamed in this round, by its new one.
pub type Renames = BTreeMap<String, String>;

/// Each entrant's last version that played, by key.
fn last_versions(rounds: &[Round]) -> BTreeMap<&str, &LeagueEntry> {
    rounds.iter().flat_map(|round| &round.entries).map(|entry| (&*entry.key, entry)).collect()
}

/// The earlier rounds, with the keys that `was` gives to the entrants at these paths.
pub fn with_renames(
    earlier: &[Round],
    paths: &[&str],
    rules: &Rules,
    host: &Host,
) -> Result<(Vec<Round>, Renames)> {
    let known = last_versions(earlier);
    let mut rounds = earlier.to_vec();
    let mut renames = Renames::new();
    let items = paths.iter().map(|path| item_of(path));
    for new in items.clone().flat_map(|item| BTreeSet::from([stem_of(item), item])) {
        let Some(was) = table_for(rules, new).and_then(|it| it.was.as_deref()) else { continue };
        let is_meant =
            |key: &str| [was, stem_of(was)].iter().any(|it| likeness(it) == likeness(key));
        if known.get(new).is_some_and(|last| last.was.as_deref().is_some_and(is_meant)) {
            continue;
        }
        let Some((&old, last)) = known.iter().find(|(key, _)| is_meant(key)) else {
            let hint = suggestion(was, known.keys().copied());
            host.warn(format!("league.toml says that {new} was {was}, who never played.{hint}"));
            continue;
        };
        let is_still_there = |item: &str| item == item_of(&last.path) && stem_of(item) != new;
        let has_both = |round: &Round| round.entry(old).and(round.entry(new)).is_some();
        let is_claimed = renames.values().any(|it| it == old);
        if is_claimed || items.clone().any(is_still_there) || earlier.iter().any(has_both) {
            return Err(usage!(
                "league.toml says that {new} was {old}, but {old} is also another entrant: remove \
                 that line, or that entry"
            ));
        }
        rounds.iter_mut().for_each(|round| round.rename(old, new));
        renames.insert(new.into(), old.into());
    }
    Ok((rounds, renames))
}

/// One identity for each path.
pub fn identify<'a>(
    paths: &[&'a str],
    earlier: &'a [Round],
    renames: &Renames,
    OpenLeague { setup, rules, .. }: &OpenLeague,
) -> Vec<Identity<'a>> {
    let mut unmatched = last_versions(earlier);
    let mut taken: BTreeSet<String> = unmatched.keys().map(|&key| key.into()).collect();
    let mut found: Vec<Option<&LeagueEntry>> = vec![None; paths.len()];
    // A key need not be its item's stem: two items may share that, and a stored round may link any.
    let has_same_item = |item: &str, last: &LeagueEntry| {
        item == item_of(&last.path) && !(last.plays_last_good && last.was.is_some())
    };
    let has_its_key = |item: &str, last: &LeagueEntry| {
        [stem_of(item), item].iter().any(|it| likeness(it) == likeness(&last.key))
    };
    for is_match in [has_same_item, has_its_key] {
        for (path, found) in paths.iter().zip(&mut found).filter(|(_, found)| found.is_none()) {
            *found = unmatched.values().copied().find(|last| is_match(item_of(path), last));
            if let Some(last) = found {
                unmatched.remove(&*last.key);
            }
        }
    }
    let identity = |(path, last): (&&'a str, Option<&'a LeagueEntry>)| {
        let key = last.map_or_else(|| claim_key(item_of(path), &mut taken), |it| it.key.clone());
        let was = renames.get(&key).cloned().or_else(|| last?.was.clone());
        Identity { details: details_of(rules, &key, path), path, key, given_name: None, last, was }
    };
    let identities = paths.iter().zip(found).map(identity).collect();
    warn_of_unknown_keys(rules, &taken, paths, &setup.host);
    identities
}

/// For each entrant that has just left, the line that would make the one newcomer like it the same.
/// Equal code and equal names are normal in a class, so only the host can tell.
pub fn rename_hints(earlier: &[Round], keys: &[&str], entries: &[LeagueEntry]) -> Vec<String> {
    let known = last_versions(earlier);
    let newcomers = entries.iter().filter(|it| !known.contains_key(&*it.key));
    let hint = |old: &LeagueEntry| {
        let same_code = newcomers.clone().filter(|it| it.code_sha256 == old.code_sha256);
        let same_name = newcomers.clone().filter(|it| it.own_name == old.own_name);
        let alike = [Vec::from_iter(same_code), Vec::from_iter(same_name)];
        let new = alike.iter().find(|it| it.len() == 1)?[0];
        // A JSON string is a TOML string too.
        let [new_key, old_key] = [new, old].map(|it| serde_json::Value::from(&*it.key));
        Some(format!(
            "{} has gone, and {} is new and like it. If it is the same entrant, add this to \
             league.toml:\n    [entrants.{new_key}]\n    was = {old_key}",
            old.path, new.path
        ))
    };
    let last_round = earlier.last().into_iter().flat_map(|round| &round.entries);
    last_round.filter(|it| !keys.contains(&&*it.key)).filter_map(hint).collect()
}

/// What `league.toml` says of an entrant, under its key or its file's whole name.
fn details_of(rules: &Rules, key: &str, path: &str) -> EntrantDetails {
    table_for(rules, key).or(table_for(rules, item_of(path))).cloned().unwrap_or_default()
}

/// A file's name from a Mac stores its accents otherwise than the same name that a host types.
fn table_for<'a>(rules: &'a Rules, key: &str) -> Option<&'a EntrantDetails> {
    let alike = || rules.entrants.iter().find(|(typed, _)| likeness(typed) == likeness(key));
    rules.entrants.get(key).or_else(|| alike().map(|(_, details)| details))
}

/// Gives a round the authors and addresses that `league.toml` has now, and drops those that it had.
pub fn update_details(round: &mut Round, rules: &Rules) {
    for entry in &mut round.entries {
        let details = details_of(rules, &entry.key, &entry.path);
        entry.author = details.author.or(entry.own_author.clone());
        entry.url = details.url;
    }
    for entry in &mut round.set_aside {
        let details = details_of(rules, &entry.key, &entry.path);
        let played = round.entries.iter().find(|it| it.key == entry.key);
        entry.author = details.author.or_else(|| played?.own_author.clone());
        entry.name = entry.name.take().or(details.name.as_deref().map(safe_name));
    }
}

fn warn_of_unknown_keys(rules: &Rules, keys: &BTreeSet<String>, paths: &[&str], host: &Host) {
    let items = paths.iter().map(|path| item_of(path));
    let known: BTreeSet<_> = keys.iter().map(String::as_str).chain(items).map(likeness).collect();
    for key in rules.entrants.keys().filter(|key| !known.contains(&likeness(key))) {
        let hint = suggestion(key, keys.iter().map(String::as_str));
        host.warn(format!("league.toml has [entrants.{key}], but no entrant has that key.{hint}"));
    }
}
