//! The time that a program has left to reply.

use std::time::Duration;

use super::meter::OwnTime;

/// Waits are made in slices, to notice a stop, and so that a suspended run times nobody out.
const SLICE: Duration = Duration::from_millis(50);
/// A reply that comes within this, or a sixteenth of its limit, costs no reading of the meter.
const FIRST_SLICE: Duration = Duration::from_millis(20);
const SHORTEST_SLICE: Duration = Duration::from_millis(1);
/// A program can lower its own priority until it never gets a core, so the wall clock has a limit
/// too: this many times its own, and at least this long.
pub const LONGEST_WAIT: (u32, Duration) = (100, Duration::from_secs(60));

pub struct Timer {
    limit: Duration,
    pub waited: Duration,
    next_reading: Duration,
    /// The program's time at the first reading.
    start: Option<OwnTime>,
}

impl Timer {
    pub fn new(limit: Duration) -> Self {
        let next_reading = (limit / 16).clamp(SHORTEST_SLICE, FIRST_SLICE);
        Self { limit, waited: Duration::ZERO, next_reading, start: None }
    }

    /// How long the next wait may be. None when the program's time must be read first.
    pub fn slice(&self) -> Option<Duration> {
        self.next_reading.checked_sub(self.waited).filter(|slice| !slice.is_zero())
    }

    /// Takes a reading of the program's time, and says whether any is left.
    pub fn has_time_left(&mut self, time: OwnTime) -> bool {
        let start = *self.start.get_or_insert(time);
        let computing = time.computing - start.computing;
        // Samples of its sleep may by chance add up to more than there was time for.
        let asleep = (time.asleep - start.asleep).min(self.waited.saturating_sub(computing));
        let left = self.limit.saturating_sub(computing + asleep);
        self.next_reading = self.waited + left.clamp(SHORTEST_SLICE, SLICE);
        !left.is_zero() && self.waited < (LONGEST_WAIT.0 * self.limit).max(LONGEST_WAIT.1)
    }
}

#[test]
fn only_the_programs_own_time_runs_out() {
    let waited_until_late = |share: f64| {
        let mut timer = Timer::new(Duration::from_secs(1));
        loop {
            timer.waited += timer.slice().unwrap();
            let computing = timer.waited.mul_f64(share);
            if !timer.has_time_left(OwnTime { computing, ..OwnTime::default() }) {
                return timer.waited.as_secs_f64().round();
            }
        }
    };
    assert_eq!([1.0, 0.05, 0.0].map(waited_until_late), [1.0, 20.0, 100.0]);
}
