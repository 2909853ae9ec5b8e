//! `wbw._native`, on which the modules in `../wbw` are built. `_native.pyi` has its types.

mod background;
mod coding;
mod contests;
mod errors;
mod games;
mod step;
mod thread_local_tables;

use pyo3::prelude::*;

/// The page that replays a log.
#[pyfunction]
fn replay_page(log: &str, title: &str) -> PyResult<String> {
    let mut page = Vec::new();
    wbw_logs::page::write_replay(log.as_bytes(), title, &mut page).map_err(errors::refusal)?;
    Ok(String::from_utf8(page)?)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::contests::{compare, game_log, run};
    #[pymodule_export]
    use super::{errors::BotError, games::Games, replay_page};

    #[pymodule_export]
    const MAX_PLAYERS: usize = wbw::MAX_PLAYERS;
    #[pymodule_export]
    const MAX_STEPS: u32 = wbw::MAX_STEPS;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
