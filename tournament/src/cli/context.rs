//! What `main` hands each command.

use wbw_engine::Roster;

use crate::model::Host;

pub struct Context {
    pub roster: Roster,
    pub host: Host,
}
