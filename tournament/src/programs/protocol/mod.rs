//! The hello and both protocols, as codecs behind one trait. Nothing here knows of processes or
//! clocks. An error says what the bot's author should change.

#[cfg(any(test, fuzzing))]
pub mod any_reply;
mod codec;
mod hello;
mod json_line;
mod v1;
mod v2;

pub use codec::{Advice, GameStart, Replies, Turn, players_json};
pub use hello::{HELLO, Hello, Identity};
pub use v1::{ONE_LINE, starts_with_reply};
pub use v2::{row_bytes, shared_turns_frame, write_row};
