//! The bot in a Markdown file, which is how an answer is posted.

use std::fs;
use std::path::Path;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::source::{Source, SourceKind};
use crate::disk::{cache, file_name, hash};
use crate::model::{Error, Result, usage};
use crate::programs::build::files;
use crate::programs::languages::ALL;

const MAX_MIB: u64 = 4;

struct Block {
    /// The number of its first line of code, from 1.
    line: usize,
    code: String,
}

/// Writes the file's one bot to the cache. An error is worded to follow its name and a colon.
pub fn extract(path: &Path) -> Result<SourceKind> {
    if path.metadata().is_ok_and(|it| it.len() > MAX_MIB << 20) {
        return Err(usage!(
            "it is over {MAX_MIB} MiB, which is the limit: send the bot's own file"
        ));
    }
    let bytes = fs::read(path).map_err(|error| Error::reading(path, &error))?;
    let with_language = |block: Block| {
        let language = ALL.iter().find(|language| language.recognise_block(&block.code))?;
        Some((block, *language))
    };
    let text = wbw_logs::read_text(&bytes);
    let bots: Vec<_> = code_blocks(&text).into_iter().filter_map(with_language).collect();
    let (block, language) = match &bots[..] {
        [only] => only,
        [] => {
            return Err(usage!(
                "none of its code blocks holds a whole bot in Rust, Java, Python or JavaScript: if it is an entry, put the bot in one block"
            ));
        }
        [(first, _), (second, _), ..] => {
            return Err(usage!(
                "it has a bot on line {}, and another on line {}: keep one",
                first.line,
                second.line
            ));
        }
    };
    // Empty lines keep the numbers in an error those of the Markdown file.
    let code = "\n".repeat(block.line - 1) + without_shebang(&block.code);
    let name = format!("{}.{}", file_name(path), language.endings()[0]);
    let key = hash::sha256([&name, "\0", &code]);
    let base = cache::made("unpacked", &key, |folder| files::write(&folder.join(&name), &code))?;
    let inner = Source::new(name, SourceKind::Path(*language)).into();
    Ok(SourceKind::Unpacked { sha256: hash::sha256([bytes]), base, inner })
}

/// A `#!` line is legal only as the first of a file.
fn without_shebang(code: &str) -> &str {
    if code.starts_with("#!/") { code.trim_start_matches(|c| c != '\n') } else { code }
}

fn code_blocks(text: &str) -> Vec<Block> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let mut blocks = Vec::new();
    let mut open: Option<Block> = None;
    for (event, bytes) in Parser::new(&text).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(_)), _) => {
                open = Some(Block { line: 1, code: String::new() });
            }
            (Event::Text(code), Some(block)) => {
                if block.code.is_empty() {
                    block.line += line_ends.partition_point(|&end| end < bytes.start);
                }
                block.code += &code;
            }
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks
}
