//! The games that are open, each with its own copy of the bot.

use std::collections::HashMap;

use serde_json::value::RawValue;
use wbw_engine::{
    Action, Balloon, Configured, Fault, FaultCause, RemotePlayer, RemoteView, Vec2, Vec3,
};

use crate::Result;
use crate::frames::Reply;
use crate::start::{Entrants, Start};

/// The numbers of a turn's row that come before the players' positions.
const ROW_HEAD: usize = 8;
const NO_SUCH_SLOT: &str = "no game has that slot";

pub struct Games {
    /// The bot with the latest game's parameters, and their text.
    bot: Configured,
    parameters: String,
    /// A slot is empty once the bot's game is over.
    slots: Vec<Option<RemotePlayer>>,
    view: Option<RemoteView>,
    seats: usize,
}

impl Games {
    pub fn new(bot: Configured) -> Self {
        Self { bot, parameters: String::new(), slots: Vec::new(), view: None, seats: 0 }
    }

    pub fn start(&mut self, body: &[u8], reply: &mut Reply) -> Result {
        let games: Vec<&RawValue> = serde_json::from_slice(body)?;
        self.slots.clear();
        self.slots.resize_with(games.len(), || None);
        let mut entrants = Entrants::default();
        for game in games {
            let start = Start::read(game, &mut entrants).ok_or("a game's start makes no sense")?;
            let slot = start.slot;
            self.seats = start.order.len();
            match self.open(start) {
                Ok(player) => *self.slots.get_mut(slot).ok_or(NO_SUCH_SLOT)? = Some(player),
                Err(fault) => reply.fault(slot, &fault),
            }
        }
        self.view = (!entrants.list.is_empty()).then(|| RemoteView::new(entrants.list, self.seats));
        Ok(())
    }

    fn open(&mut self, start: Start<'_>) -> std::result::Result<RemotePlayer, Box<Fault>> {
        if start.parameters != self.parameters {
            self.configure(start.parameters)
                .map_err(|error| Fault::new(FaultCause::Panic, error.to_string()))?;
        }
        RemotePlayer::new(
            &self.bot,
            start.seed,
            start.order,
            start.you,
            start.steps,
            start.recorded,
        )
    }

    fn configure(&mut self, parameters: &str) -> Result {
        let values: HashMap<&str, f64> = serde_json::from_str(parameters)?;
        self.bot = self.bot.bot().configure(&Vec::from_iter(values))?;
        self.parameters = parameters.into();
        Ok(())
    }

    pub fn take_turns(&mut self, body: &[u8], reply: &mut Reply) -> Result {
        let view = self.view.as_mut().ok_or(NO_SUCH_SLOT)?;
        let rows = body.as_chunks::<8>().0.chunks_exact(ROW_HEAD + 2 * self.seats);
        for row in rows.clone() {
            if let Some(Some(player)) = self.slots.get(f64::from_le_bytes(row[0]) as usize) {
                player.prefetch_turn();
            }
        }
        for row in rows {
            let (head, positions) = row.split_first_chunk::<ROW_HEAD>().ok_or("a short row")?;
            let [slot, step, x, y, height, vx, vy, vz] = head.map(f64::from_le_bytes);
            let balloon = Balloon::new(Vec2::new(x, y), height, Vec3::new(vx, vy, vz));
            let positions = positions.as_chunks().0.iter();
            let positions =
                positions.map(|&[x, y]| Vec2::new(f64::from_le_bytes(x), f64::from_le_bytes(y)));
            let slot = slot as usize;
            let Some(player) = self.slots.get_mut(slot).ok_or(NO_SUCH_SLOT)? else {
                reply.action(Action::Wait);
                continue;
            };
            let acted = player.act(view, step as u32, balloon, positions);
            if !player.marks().is_empty() {
                reply.marks(slot, player.marks().iter().map(|(_, mark)| mark));
            }
            let action = acted.inspect_err(|fault| reply.fault(slot, fault));
            reply.action(action.unwrap_or_default());
        }
        Ok(())
    }

    pub fn end(&mut self, body: &[u8], reply: &mut Reply) -> Result {
        for end in serde_json::from_slice::<Vec<HashMap<&str, i64>>>(body)? {
            let numbers = end.get("slot").zip(end.get("score"));
            let (&slot, &score) = numbers.ok_or("a game's end makes no sense")?;
            let player = self.slots.get_mut(slot as usize).ok_or(NO_SUCH_SLOT)?.take();
            if let Some(Err(fault)) = player.map(|player| player.finish(score)) {
                reply.fault(slot as usize, &fault);
            }
        }
        Ok(())
    }
}
