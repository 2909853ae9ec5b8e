//! The files that `wbw new` writes.

mod bot_file;
mod editor;
mod name;
mod own_crate;
mod registry;

pub use bot_file::{BotFile, STARTER};
pub use editor::prepare_editor;
pub use name::{Name, is_taken};
pub use own_crate::{Dependency, make_crate};
pub use registry::Registry;
