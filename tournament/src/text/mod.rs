//! Text for terminals, shells, Markdown and JSON. What users and bots wrote stays text in each.

mod markdown;
mod paths;
mod plain;
mod shell;

pub use markdown::{markdown_link, markdown_text};
pub use paths::{with_slashes, without_folders};
pub use plain::{by_cause, counted, grouped, harmless, indented, json, steers};
pub use shell::{path_word, quoted, quoted_path, split_words};
