//! A `.js` file as an entry.

use std::fs;
use std::path::Path;

use super::common::{EntryPath, Language, Prepared, Role, script_text};
use crate::model::{Host, Limits, Result};
use crate::programs::process::job::Word;
use crate::programs::process::runtimes::find;

pub struct JavaScript;

impl Language for JavaScript {
    fn endings(&self) -> &'static [&'static str] {
        &["js", "mjs", "cjs"]
    }

    fn recognise(&self, path: &Path) -> Option<Role> {
        self.is_source_file(path).then(|| script_text::role_of(path))
    }

    fn recognise_block(&self, code: &str) -> bool {
        let keywords = ["const ", "let ", "var ", "extends ", "=>", "require("];
        script_text::is_bot(code)
            && (script_text::calls_serve(code) || code.contains("JSON."))
            && keywords.iter().any(|word| code.contains(word))
    }

    fn command(&self, entry: EntryPath<'_>, _: Limits, _: &Host) -> Result<Prepared> {
        let node = find(&["node", "nodejs"], entry.shown)?;
        let file = entry.full();
        // Node goes by the name at the end of a link.
        let real = fs::canonicalize(&file).ok().filter(|_| file.is_symlink());
        let job = entry.job(node, vec![Word::path(real.unwrap_or(file))]);
        Prepared::of_file(job, entry.shown, entry.base)
    }
}
