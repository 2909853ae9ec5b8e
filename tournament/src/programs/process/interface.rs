//! All that we ask of a running program. Tests put a scripted one behind it, with a simulated clock.

use std::time::Duration;

use super::ending::Ending;
use super::meter::OwnTime;

/// What has come from a program, and has not yet been used.
#[derive(Default)]
pub struct Received {
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    pub has_ended: bool,
}

pub trait Process: Send {
    /// Writes what it can of `unsent`, waits at most `wait` for anything to happen, and reads what
    /// has come. Returns how long that took. The program's sleep counts only if it `is_awaited`.
    fn transfer(
        &mut self,
        unsent: &mut &[u8],
        received: &mut Received,
        wait: Duration,
        is_awaited: bool,
    ) -> Duration;

    /// This is slow, compared with a quick turn.
    fn read_time(&mut self) -> OwnTime;

    /// Brings the thread that answers us to the caller's core, by the latest reading of its time.
    fn share_core(&mut self);

    /// Whether it is computing or waits for a core. False where that cannot be told.
    fn is_running(&self) -> bool;

    /// Whether it is blocked in reading its input, where that can be told.
    fn is_reading_input(&self) -> Option<bool>;

    /// How many of the bytes that were sent it is known not to have read.
    fn unread_input(&self) -> usize;

    /// Memory that it can read, if it has any. Write there only between its reply and the next message.
    fn shared_memory(&mut self) -> Option<&mut [u8]>;

    /// Closes its input, which asks it to end.
    fn close_input(&mut self);

    /// How it ended, if it has.
    fn ending(&mut self) -> Option<Ending>;

    /// Ends it and all that it started. If it had ended already, this says how.
    fn kill(&mut self) -> Ending;
}
