//! A `.rs` file as an entry: compiled against the kit, and run as a program of its own.

mod compile;
mod editor;
mod files;
mod kit;
mod outline;

use std::path::{Path, PathBuf};

pub use editor::editor_workspace;
pub use outline::Outline;

use self::compile::Compilation;
use self::files::EntryFiles;
use super::common::{EntryPath, Language, Prepared, Role};
use crate::disk;
use crate::model::{Host, Limits, Result};
use crate::programs::process::job::Word;

const NO_BOT: &str = "it has no `impl Player`, and no bot uses it: if it is an entry, add one";

pub struct Rust;

impl Language for Rust {
    fn endings(&self) -> &'static [&'static str] {
        &["rs"]
    }

    fn recognise(&self, path: &Path) -> Option<Role> {
        if self.is_source_file(path) {
            return Some(bot_in(path, None).unwrap_or(Role::NoBot(Some(NO_BOT))));
        }
        let module = Some(path.join("mod.rs")).filter(|it| it.is_file())?;
        bot_in(&module, Some("mod.rs"))
    }

    fn recognise_block(&self, code: &str) -> bool {
        code.contains("impl") && code.contains("Player for")
    }

    /// Its own file, and then each that it uses.
    fn files(&self, entry: EntryPath<'_>) -> Result<Vec<PathBuf>> {
        let found = EntryFiles::of(Path::new(entry.shown), entry.base)?;
        let relative = found.files.iter().filter(|file| file.is_relative());
        Ok(relative.map(|file| found.shown.join(&file.place)).collect())
    }

    fn command(&self, entry: EntryPath<'_>, limits: Limits, host: &Host) -> Result<Prepared> {
        let found = EntryFiles::of(Path::new(entry.shown), entry.base)?;
        let outline = &found.entry().outline;
        // The compiler explains bad syntax better than the outline can.
        if let (None, Err(problem)) = (&outline.syntax_error, outline.bot()) {
            return Err(found.refusal(&found.files[0].place, &problem));
        }
        if limits.sandbox_mib.is_some() {
            found.check_private(entry.own_folder)?;
        }
        let compilation = Compilation::of(&found)?;
        let program = compilation.program(entry, limits, host)?;
        let mut job = entry.job(program.clone(), vec![Word::text(&found.shown)]);
        job.reads_shared_memory = true;
        job.readable.extend(entry.own_folder.map(|_| program));
        let helpers_sha256 = (found.files.len() > 1).then(|| compilation.sha256(1));
        Ok(Prepared::of_file(job, entry.shown, entry.base)?.compiled_with(helpers_sha256))
    }
}

/// A broken file that may hold a bot counts as one, so that its author hears what is wrong.
fn bot_in(file: &Path, main_file: Option<&'static str>) -> Option<Role> {
    let text = disk::read_text(file).ok()?;
    let outline = Outline::of(&text).ok().filter(|it| it.syntax_error.is_none());
    let name = outline.as_ref().and_then(|it| Some(it.bot().ok()?.name.clone()));
    let has_bot = outline.map_or_else(|| text.contains("Player"), |it| it.has_bot());
    has_bot.then_some(Role::Bot { main_file, name })
}
