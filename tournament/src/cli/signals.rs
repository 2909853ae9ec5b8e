//! Ctrl-C, SIGTERM and SIGHUP each stop the work, which then saves itself. A second ends it at once.

use std::time::{Duration, Instant};

use super::{output, terminal};
use crate::model::Stop;

pub const INTERRUPTED_STATUS: u8 = 130;
/// `timeout` and a closing terminal send their one request twice.
const SAME_REQUEST: Duration = Duration::from_millis(500);

pub fn install(stop: Stop, at_once: bool) {
    let mut first = None;
    // Without a handler a signal still ends the process, and loses only what was not yet saved.
    let _ = listen(move || {
        stop.stop();
        if at_once || first.get_or_insert_with(Instant::now).elapsed() > SAME_REQUEST {
            terminal::end_progress();
            output::remove_unfinished();
            std::process::exit(INTERRUPTED_STATUS.into());
        }
    });
}

#[cfg(unix)]
fn listen(mut handler: impl FnMut() + Send + 'static) -> std::io::Result<()> {
    use procfs_core::process::Status;
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    use crate::programs::process::proc_files;
    // Under `nohup` a hang-up must go on being ignored. Only Linux tells that without unsafe code.
    let ignored = proc_files::parse::<Status>("/proc/self/status").map(|status| status.sigign);
    let hang_up = ignored.is_some_and(|mask| mask & (1 << (SIGHUP - 1)) == 0).then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| handler())).map(drop)
}

#[cfg(not(unix))]
use ctrlc::set_handler as listen;
