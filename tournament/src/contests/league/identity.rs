//! Who is who from round to round. An entrant is a file or folder in `entries/`, and has one key for
//! good.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::model::names::{likeness, suggestion};
use crate::model::{Host, LeagueEntry, Round};
use crate::store::league::{
    EntrantDetails, LeagueFolder, Rules, claim_key, content_hash, item_of, stem_of,
};

/// Something that is in `entries/` now.
pub struct Candidate<'a> {
    pub path: &'a str,
    /// What its bot calls itself, if it passed the check-in.
    pub own_name: Option<&'a str>,
}

/// Whose a candidate is.
pub struct Identity<'a> {
    pub key: String,
    /// That entrant's last version that played.
    pub last: Option<&'a LeagueEntry>,
    pub details: EntrantDetails,
}

/// Each entrant's last version that played, by key.
pub fn last_versions(rounds: &[Round]) -> BTreeMap<&str, &LeagueEntry> {
    rounds.iter().flat_map(|round| &round.entries).map(|entry| (&*entry.key, entry)).collect()
}

/// One identity for each candidate.
pub fn identify<'a>(
    candidates: &[Candidate<'_>],
    league: &LeagueFolder,
    earlier: &'a [Round],
    rules: &Rules,
    host: &Host,
) -> Vec<Identity<'a>> {
    let known = last_versions(earlier);
    let mut taken: BTreeSet<String> = known.keys().map(|&key| key.into()).collect();
    let mut matches =
        Matches { candidates, unmatched: known.into_values().collect(), found: BTreeMap::new() };
    matches.pair_by(|new| Some(item_of(new.path)), |old| Some(item_of(&old.path)));
    matches.pair_by(|new| Some(stem_of(item_of(new.path))), |old| Some(&*old.key));
    let stem = |path: &str| Some(likeness(stem_of(item_of(path))));
    matches.pair_by(|new| stem(new.path), |old| stem(&old.path));
    if let Some(last_round) = earlier.last() {
        matches.pair_renamed(league, last_round, rules);
    }
    let identity = |(index, candidate): (usize, &Candidate<'_>)| {
        let item = item_of(candidate.path);
        let last = matches.found.get(&index).copied();
        if let Some(last) = last.filter(|last| item_of(&last.path) != item) {
            host.note(format!(
                "{} takes the place of {}, as {}.",
                candidate.path, last.path, last.name
            ));
        }
        let key = last.map_or_else(|| claim_key(item, &mut taken), |last| last.key.clone());
        Identity { details: details_of(rules, &key, candidate.path), key, last }
    };
    let identities: Vec<_> = candidates.iter().enumerate().map(identity).collect();
    warn_of_unknown_keys(rules, &taken, candidates, host);
    identities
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
        entry.author = details.author.or(entry.author.take());
    }
}

fn warn_of_unknown_keys(
    rules: &Rules,
    keys: &BTreeSet<String>,
    candidates: &[Candidate<'_>],
    host: &Host,
) {
    let items = candidates.iter().map(|it| item_of(it.path));
    let known: BTreeSet<_> = keys.iter().map(String::as_str).chain(items).map(likeness).collect();
    for key in rules.entrants.keys().filter(|key| !known.contains(&likeness(key))) {
        let hint = suggestion(key, keys.iter().map(String::as_str));
        host.warn(format!("league.toml has [entrants.{key}], but no entrant has that key.{hint}"));
    }
}

struct Matches<'a, 'b> {
    candidates: &'b [Candidate<'b>],
    unmatched: Vec<&'a LeagueEntry>,
    /// By the candidate's index.
    found: BTreeMap<usize, &'a LeagueEntry>,
}

impl<'a, 'b> Matches<'a, 'b> {
    /// Pairs a candidate with an entrant where they, and no others, share a feature.
    fn pair_by<New: AsRef<str>, Old: AsRef<str>>(
        &mut self,
        of_new: impl Fn(&'b Candidate<'b>) -> Option<New>,
        of_old: impl Fn(&'a LeagueEntry) -> Option<Old>,
    ) {
        let mut sharing: BTreeMap<String, (Vec<usize>, Vec<&LeagueEntry>)> = BTreeMap::new();
        let open = self.candidates.iter().enumerate().filter(|it| !self.found.contains_key(&it.0));
        for (index, feature) in open.filter_map(|(index, new)| Some((index, of_new(new)?))) {
            sharing.entry(feature.as_ref().into()).or_default().0.push(index);
        }
        for (old, feature) in self.unmatched.iter().filter_map(|&old| Some((old, of_old(old)?))) {
            sharing.entry(feature.as_ref().into()).or_default().1.push(old);
        }
        for (new, old) in sharing.into_values() {
            if let (&[index], &[old]) = (&new[..], &old[..]) {
                self.found.insert(index, old);
                self.unmatched.retain(|it| it.key != old.key);
            }
        }
    }

    /// A loose file that has gone since the last round is the new one with the same bytes, or else
    /// the new one with its bot's name. The name of an entrant who left earlier stays theirs.
    fn pair_renamed(&mut self, league: &LeagueFolder, last_round: &Round, rules: &Rules) {
        let is_loose = |path: &str, file: &str| {
            Path::new(path).iter().count() == 2 && league.0.join(file).is_file()
        };
        self.unmatched.retain(|old| {
            let has_just_left = last_round.entries.iter().any(|it| it.key == old.key);
            has_just_left && is_loose(&old.path, &old.source)
        });
        if self.unmatched.is_empty() {
            return;
        }
        // One with a table of its own in `league.toml` is someone else.
        let may_be_renamed = |new: &Candidate<'_>| {
            let item = item_of(new.path);
            let has_table = [item, stem_of(item)].iter().any(|it| table_for(rules, it).is_some());
            new.own_name.is_some() && !has_table && is_loose(new.path, new.path)
        };
        self.pair_by(
            |new| may_be_renamed(new).then(|| content_hash(&league.0.join(new.path)))?,
            |old| content_hash(&league.0.join(&old.source)),
        );
        let is_unique =
            |name: &&str| last_round.entries.iter().filter(|it| it.own_name == *name).count() == 1;
        self.pair_by(
            |new| new.own_name.filter(|_| may_be_renamed(new)),
            |old| Some(&*old.own_name).filter(is_unique),
        );
    }
}
