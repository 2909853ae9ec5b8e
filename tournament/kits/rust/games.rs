//! The games that are open.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::value::RawValue;
use wbw_engine::{BotSeed, Configured, Entrant, Fault, FaultCause, RemoteGame, Stats};

use crate::Result;
use crate::bots::{Bots, NewBots};
use crate::frames::Reply;

const NO_GAMES: &str = "no game has started";

pub struct Games {
    /// The bot with the latest game's parameters, and their text.
    bot: Configured,
    parameters: String,
    new_bots: NewBots,
    bots: Option<Box<dyn Bots>>,
}

#[derive(Deserialize)]
struct Start<'a> {
    seed: u64,
    classic: bool,
    recorded: bool,
    steps: u32,
    you: u32,
    /// Most games have the same as another, so these two are read only if their text is new.
    #[serde(borrow)]
    parameters: &'a RawValue,
    players: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
struct Player {
    name: String,
    speed: f64,
    strength: f64,
    luck: f64,
}

#[derive(Deserialize)]
struct End {
    slot: usize,
    score: i64,
}

impl Games {
    pub fn new(bot: Configured, new_bots: NewBots) -> Self {
        Self { bot, parameters: String::new(), new_bots, bots: None }
    }

    /// `wbw` lists the games in the order of their slots.
    pub fn start(&mut self, body: &[u8], reply: &mut Reply) -> Result {
        self.bots = None;
        let starts: Vec<Start<'_>> = serde_json::from_slice(body)?;
        let mut entrants = Vec::new();
        let mut places = HashMap::new();
        let mut games = Vec::new();
        for &Start { recorded, steps, you, ref players, .. } in &starts {
            for text in players.iter().map(|it| it.get()) {
                if *places.entry(text).or_insert(entrants.len()) == entrants.len() {
                    let Player { name, speed, strength, luck } = serde_json::from_str(text)?;
                    entrants.push(Entrant::driven(name, Stats::try_new(speed, strength, luck)?));
                }
            }
            let order = players.iter().map(|it| places[it.get()] as u32).collect();
            games.push(RemoteGame { order, turn: you, steps, recorded });
        }
        if games.is_empty() {
            return Ok(());
        }
        let mut bots = (self.new_bots)(entrants, &games);
        for (slot, start) in starts.iter().enumerate() {
            let seed = BotSeed::from_parts(start.seed, start.classic);
            let configured = self.configure(start.parameters.get());
            let made = configured
                .map_err(|error| Fault::new(FaultCause::Panic, error.to_string()).into())
                .and_then(|()| bots.make_bot(slot, &self.bot, seed));
            if let Err(fault) = made {
                reply.fault(slot, &fault);
            }
        }
        self.bots = Some(bots);
        Ok(())
    }

    fn configure(&mut self, parameters: &str) -> Result {
        if parameters != self.parameters {
            let values: HashMap<&str, f64> = serde_json::from_str(parameters)?;
            self.bot = self.bot.bot().configure(&Vec::from_iter(values))?;
            self.parameters = parameters.into();
        }
        Ok(())
    }

    pub fn take_turns(&mut self, body: &[u8], reply: &mut Reply) -> Result {
        self.bots.as_mut().ok_or(NO_GAMES)?.take_turns(body, reply);
        Ok(())
    }

    pub fn end(&mut self, body: &[u8], reply: &mut Reply) -> Result {
        for End { slot, score } in serde_json::from_slice::<Vec<End>>(body)? {
            if let Err(fault) = self.bots.as_mut().ok_or(NO_GAMES)?.finish(slot, score) {
                reply.fault(slot, &fault);
            }
        }
        Ok(())
    }
}
