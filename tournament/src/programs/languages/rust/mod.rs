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
use crate::model::{EntryResult, Host, Limits, problem};
use crate::programs::process::job::Word;

const NO_BOT: &str = "has no `impl Player`, and no bot uses it: if it is an entry, add one";

pub struct Rust;

impl Language for Rust {
    fn endings(&self) -> &'static [&'static str] {
        &["rs"]
    }

    fn names(&self) -> &'static [&'static str] {
        &["rust"]
    }

    fn recognise(&self, path: &Path) -> Option<Role> {
        self.is_source_file(path).then(|| bot_in(path).unwrap_or(Role::NoBot(Some(NO_BOT))))
    }

    /// A broken bot counts too, so that its author hears what is wrong.
    fn recognise_block(&self, code: &str) -> bool {
        let opens_bot = |line: &str| line.starts_with("impl") && line.contains("Player for");
        Outline::of(code).is_ok_and(|it| it.has_bot()) || code.lines().map(str::trim).any(opens_bot)
    }

    /// Its own file, and then each that it uses.
    fn files(&self, entry: EntryPath<'_>) -> EntryResult<Vec<PathBuf>> {
        let found = EntryFiles::of(Path::new(entry.shown), entry.base)?;
        let relative = found.files.iter().filter(|file| file.is_relative());
        Ok(relative.map(|file| found.shown.join(&file.place)).collect())
    }

    fn command(&self, entry: EntryPath<'_>, limits: Limits, host: &Host) -> EntryResult<Prepared> {
        let found = EntryFiles::of(Path::new(entry.shown), entry.base)?;
        let outline = &found.entry().outline;
        // The compiler explains bad syntax better than the outline can.
        if let (None, Err(why)) = (&outline.syntax_error, outline.bot()) {
            return Err(problem!(Build, "{why}").into());
        }
        if limits.sandbox_mib.is_some() {
            found.check_private(entry.own_folder.map(|it| &*it.path))?;
        }
        let compilation = Compilation::of(&found)?;
        let program = compilation.program(entry, limits, host)?;
        let mut job = entry.job(program.clone(), vec![Word::text(&found.shown)]);
        job.reads_shared_memory = true;
        job.readable.extend(entry.own_folder.map(|_| program));
        let helpers_sha256 = (found.files.len() > 1).then(|| compilation.sha256(1));
        let prepared = Prepared::of_file(job, entry.shown, entry.base)?;
        Ok(Prepared {
            has_built_in_bots: found.uses_roster,
            ..prepared.compiled_with(helpers_sha256)
        })
    }
}

/// A broken file that may hold a bot counts as one, so that its author hears what is wrong.
fn bot_in(file: &Path) -> Option<Role> {
    let text = disk::read_text(file).ok()?;
    let outline = Outline::of(&text).ok().filter(|it| it.syntax_error.is_none());
    let name = outline.as_ref().and_then(|it| Some(it.bot().ok()?.name.clone()));
    let has_bot = outline.map_or_else(|| text.contains("Player"), |it| it.has_bot());
    has_bot.then_some(Role::Bot(name))
}
