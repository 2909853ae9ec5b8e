//! Telling a file that `wbw` wrote by how it begins.

use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Whether a file begins as one of ours does. An empty one has nothing to lose.
pub fn is_ours(path: &Path) -> bool {
    let mut start = Vec::new();
    if !path.is_file()
        || File::open(path).and_then(|it| it.take(1024).read_to_end(&mut start)).is_err()
    {
        return false;
    }
    let text: String = wbw_logs::read_text(&start).split_whitespace().collect();
    let openings = [r#"{"format":"wbw-"#, "players."];
    start.is_empty()
        || openings.iter().any(|it| text.starts_with(it))
        || wbw_logs::page::is_page(&start)
}
