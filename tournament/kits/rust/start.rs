//! A start frame. A derived reader would add a sixth to the kit's first build, and a `Value` of the
//! whole frame would take more memory than all of its games.

use std::collections::{BTreeMap, HashMap};

use serde_json::value::RawValue;
use wbw_engine::{BotSeed, Entrant, RemoteGame, Stats};

pub type Object<'a> = BTreeMap<&'a str, &'a RawValue>;

/// What the bot of one game is made from.
pub struct BotStart<'a> {
    pub seed: BotSeed,
    pub parameters: &'a str,
}

/// Everyone who plays in a frame's games, each once.
#[derive(Default)]
pub struct Entrants<'a> {
    pub list: Vec<Entrant>,
    /// By their text.
    places: HashMap<&'a str, u32>,
}

pub fn read_start<'a>(
    game: &Object<'a>,
    entrants: &mut Entrants<'a>,
) -> Option<(RemoteGame, BotStart<'a>)> {
    let players: Vec<&RawValue> = serde_json::from_str(game.get("players")?.get()).ok()?;
    let order = players.iter().map(|player| entrants.place_of(player.get()));
    let remote = RemoteGame {
        order: order.collect::<Option<_>>()?,
        turn: field(game, "you")?,
        steps: field(game, "steps")?,
        recorded: field(game, "recorded")?,
    };
    let seed = BotSeed::from_parts(field(game, "seed")?, field(game, "classic")?);
    Some((remote, BotStart { seed, parameters: game.get("parameters")?.get() }))
}

impl<'a> Entrants<'a> {
    fn place_of(&mut self, text: &'a str) -> Option<u32> {
        if let Some(&place) = self.places.get(text) {
            return Some(place);
        }
        let player: Object<'_> = serde_json::from_str(text).ok()?;
        let name: String = serde_json::from_str(player.get("name")?.get()).ok()?;
        let [speed, strength, luck] = ["speed", "strength", "luck"].map(|key| field(&player, key));
        let place = self.list.len() as u32;
        self.list.push(Entrant::driven(name, Stats::try_new(speed?, strength?, luck?).ok()?));
        self.places.insert(text, place);
        Some(place)
    }
}

/// A number or a truth value, which JSON and Rust write alike.
fn field<T: std::str::FromStr>(object: &Object<'_>, key: &str) -> Option<T> {
    object.get(key)?.get().parse().ok()
}
