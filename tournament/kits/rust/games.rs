//! The games that are open.

use std::collections::HashMap;

use wbw_engine::{Configured, Fault, FaultCause};

use crate::Result;
use crate::bots::{Bots, NewBots};
use crate::frames::Reply;
use crate::start::{Entrants, Object, read_start};

const NO_GAMES: &str = "no game has started";

pub struct Games {
    /// The bot with the latest game's parameters, and their text.
    bot: Configured,
    parameters: String,
    new_bots: NewBots,
    bots: Option<Box<dyn Bots>>,
}

impl Games {
    pub fn new(bot: Configured, new_bots: NewBots) -> Self {
        Self { bot, parameters: String::new(), new_bots, bots: None }
    }

    /// `wbw` lists the games in the order of their slots.
    pub fn start(&mut self, body: &[u8], reply: &mut Reply) -> Result {
        self.bots = None;
        let games: Vec<Object<'_>> = serde_json::from_slice(body)?;
        let mut entrants = Entrants::default();
        let starts = games.into_iter().map(|game| read_start(&game, &mut entrants));
        let (games, starts): (Vec<_>, Vec<_>) =
            starts.collect::<Option<_>>().ok_or("a game's start makes no sense")?;
        if games.is_empty() {
            return Ok(());
        }
        let mut bots = (self.new_bots)(entrants.list, &games);
        for (slot, start) in starts.iter().enumerate() {
            let configured = self.configure(start.parameters);
            let made = configured
                .map_err(|error| Fault::new(FaultCause::Panic, error.to_string()).into())
                .and_then(|()| bots.make_bot(slot, &self.bot, start.seed));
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
        for end in serde_json::from_slice::<Vec<HashMap<&str, i64>>>(body)? {
            let numbers = end.get("slot").zip(end.get("score"));
            let (&slot, &score) = numbers.ok_or("a game's end makes no sense")?;
            if let Err(fault) = self.bots.as_mut().ok_or(NO_GAMES)?.finish(slot as usize, score) {
                reply.fault(slot as usize, &fault);
            }
        }
        Ok(())
    }
}
