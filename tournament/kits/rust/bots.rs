//! The copies of the bot in the open games. Only this part of the kit is compiled again for each
//! entry, so that the bot's `act` joins the loop over the turns.

use wbw_engine::{
    Balloon, BotSeed, Configured, Entrant, Fault, Player, RemoteGame, RemoteGames, Vec2, Vec3,
};

use crate::frames::Reply;

/// The numbers of a turn's row that come before the players' positions.
const ROW_HEAD: usize = 8;

/// [`RemoteGames`] of any bot.
pub trait Bots {
    fn make_bot(&mut self, slot: usize, bot: &Configured, seed: BotSeed) -> Result<(), Box<Fault>>;
    fn take_turns(&mut self, rows: &[u8], reply: &mut Reply);
    fn finish(&mut self, slot: usize, score: i64) -> Result<(), Box<Fault>>;
}

pub type NewBots = fn(Vec<Entrant>, &[RemoteGame]) -> Box<dyn Bots>;

pub fn new_bots<P: Player>(entrants: Vec<Entrant>, games: &[RemoteGame]) -> Box<dyn Bots> {
    Box::new(RemoteGames::<P>::new(entrants, games))
}

impl<P: Player> Bots for RemoteGames<P> {
    fn make_bot(&mut self, slot: usize, bot: &Configured, seed: BotSeed) -> Result<(), Box<Fault>> {
        Self::make_bot(self, slot, bot, seed)
    }

    fn take_turns(&mut self, rows: &[u8], reply: &mut Reply) {
        let rows = rows.as_chunks::<8>().0.chunks_exact(ROW_HEAD + 2 * self.seats());
        rows.clone().for_each(|row| self.preload(f64::from_le_bytes(row[0]) as u32 as usize));
        for (head, positions) in rows.filter_map(<[_]>::split_first_chunk::<ROW_HEAD>) {
            let [slot, step, x, y, height, vx, vy, vz] = head.map(f64::from_le_bytes);
            let slot = slot as u32 as usize;
            let balloon = Balloon::new(Vec2::new(x, y), height, Vec3::new(vx, vy, vz));
            let positions = positions.as_chunks().0.iter();
            let positions =
                positions.map(|&[x, y]| Vec2::new(f64::from_le_bytes(x), f64::from_le_bytes(y)));
            let acted = self.act(slot, step as u32, balloon, positions);
            if !self.marks(slot).is_empty() {
                reply.marks(slot, self.marks(slot));
            }
            let action = acted.inspect_err(|fault| reply.fault(slot, fault));
            reply.action(action.unwrap_or_default());
        }
    }

    fn finish(&mut self, slot: usize, score: i64) -> Result<(), Box<Fault>> {
        Self::finish(self, slot, score)
    }
}
