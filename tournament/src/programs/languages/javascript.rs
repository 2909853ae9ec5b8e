//! A `.js` file as an entry.

use std::fs;
use std::path::Path;

use super::common::{EntryPath, Language, Prepared, Role, script_text};
use crate::model::{EntryResult, Host, Limits};
use crate::programs::process::job::Word;
use crate::programs::process::runtimes::find;

pub struct JavaScript;

impl Language for JavaScript {
    fn endings(&self) -> &'static [&'static str] {
        &["js", "mjs", "cjs"]
    }

    fn names(&self) -> &'static [&'static str] {
        &["javascript", "node", "nodejs"]
    }

    fn recognise(&self, path: &Path) -> Option<Role> {
        self.is_source_file(path).then(|| script_text::role_of(path))
    }

    fn recognise_block(&self, code: &str) -> bool {
        let is_javascript = |line: &str| {
            let statement = line.split('#').next().unwrap_or_default();
            ["const ", "let ", "var "].iter().any(|word| statement.trim_start().starts_with(word))
                && statement.contains('=')
                || [" extends ", "require("].iter().any(|word| statement.contains(word))
                    && statement.trim_end().ends_with(['{', '}', ')', ';'])
        };
        script_text::is_bot(code)
            && (script_text::calls_serve(code) || code.contains("JSON."))
            && code.lines().any(is_javascript)
    }

    fn command(&self, entry: EntryPath<'_>, _: Limits, _: &Host) -> EntryResult<Prepared> {
        let node = find(&["node", "nodejs"])?;
        let file = entry.full();
        // Node goes by the name at the end of a link.
        let real = fs::canonicalize(&file).ok().filter(|_| file.is_symlink());
        let job = entry.job(node, vec![Word::path(real.unwrap_or(file))]);
        Prepared::of_file(job, entry.shown, entry.base)
    }
}
