//! One thread's work: it claims some numbers, plays them, and comes back for more.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::{Duration, Instant};

use super::flight::Flight;
use super::plan::Fixture;
use super::shift::Job;
use super::watch::Beacon;
use crate::model::{Finished, Result};
use crate::threads::lock;

/// Claims grow until they last this long, so that many workers seldom meet at the queue.
const CLAIM_TIME: Duration = Duration::from_millis(1);
/// Each recording holds open files and buffers.
const MOST_RECORDED: usize = 16;

pub struct Worker<'a> {
    pub job: &'a Job,
    pub beacon: &'a Beacon,
    pub deliver: &'a mut dyn FnMut(Finished),
}

impl<'a> Worker<'a> {
    pub fn work(&mut self) -> Result {
        let (has_programs, mut claim) = (self.job.plan.has_programs(), 1);
        while let Some(numbers) =
            self.claim(if has_programs { self.job.window.games() } else { claim })
        {
            if has_programs {
                self.play_in_flights(numbers)?;
                continue;
            }
            let start = Instant::now();
            for number in numbers.take_while(|_| !self.job.halt.is_stopped()) {
                self.play_compiled(self.job.plan.fixture(number))?;
            }
            claim =
                if start.elapsed() < CLAIM_TIME { 2 * claim } else { claim.div_ceil(2) }.min(4096);
        }
        Ok(())
    }

    fn claim(&self, wanted: usize) -> Option<Range<u64>> {
        while !self.job.halt.is_stopped() {
            let mut queue = lock(&self.job.queue);
            // Near the end, the others get their share, though not in crumbs.
            let share = queue.left().div_ceil(self.job.threads as u64).max(wanted as u64 / 8);
            let numbers = queue.claim(share.min(wanted as u64))?;
            if !numbers.is_empty() {
                return Some(numbers);
            }
            drop(queue);
            std::thread::sleep(CLAIM_TIME);
        }
        None
    }

    fn play_compiled(&mut self, game: Fixture<'_>) -> Result {
        let (lineup, mut recording) = (game.lineup(), self.job.plan.start_recording(&game)?);
        let mut marker = self.beacon.marker(game.number);
        let outcome = match recording.as_deref_mut() {
            None => lineup.play(&game.deal, game.steps, &mut marker),
            // The marker comes first at a frame, where a recording may wait on a disk.
            Some(recording) => lineup.play(&game.deal, game.steps, &mut (&mut marker, recording)),
        };
        drop(marker);
        recording.map_or(Ok(()), |recording| recording.finish())?;
        (self.deliver)(game.finished(outcome));
        Ok(())
    }

    /// Games fly together if they have as many seats, and their programs take as many at once.
    fn play_in_flights(&mut self, numbers: Range<u64>) -> Result {
        let mut kinds: BTreeMap<_, Vec<Fixture<'a>>> = BTreeMap::new();
        for game in numbers.map(|number| self.job.plan.fixture(number)) {
            let programs = game.members().filter_map(|member| member.program.as_deref());
            match programs.map(|program| program.games_at_once()).min() {
                Some(most) if game.is_recorded => {
                    kinds.entry((most.min(MOST_RECORDED), game.seats())).or_default().push(game);
                }
                Some(most) => kinds.entry((most, game.seats())).or_default().push(game),
                None => self.play_compiled(game)?,
            }
        }
        for ((most, _), games) in kinds {
            let mut games = games.into_iter().peekable();
            while games.peek().is_some() {
                self.fly(games.by_ref().take(most).collect(), most)?;
            }
        }
        Ok(())
    }

    fn fly(&mut self, games: Vec<Fixture<'a>>, most: usize) -> Result {
        let (window, size) = (&self.job.window, games.len());
        let landing = Flight::fly(self.job, self.beacon, games, self.deliver)?;
        if most == 1 {
            return Ok(());
        } else if landing.has_broken {
            window.note_break(size);
        } else {
            window.note_flight(size, landing.pace);
        }
        // Alone, a game can be blamed for what goes wrong in it.
        landing.abandoned.into_iter().try_for_each(|game| self.fly(vec![game], 1))
    }
}
