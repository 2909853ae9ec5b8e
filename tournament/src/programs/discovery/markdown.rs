//! The bot in a Markdown file, which is how an answer is posted.

use std::path::Path;

use super::code_blocks::{Block, code_blocks};
use super::source::{Source, SourceKind};
use crate::disk::{self, cache, file_name, hash};
use crate::model::{EntryError, EntryResult, Problem, Result, problem};
use crate::programs::build::files;
use crate::programs::languages::ALL;
use crate::programs::languages::common::{Language, Role};

const MAX_MIB: u64 = 4;
const MAX_BLOCKS: usize = 200;
/// It leaves room in a file's name for a number and an ending.
const MAX_STEM_CHARS: usize = 50;

/// Writes the file's one bot to the cache, beside the other blocks that may be its helpers.
pub fn extract(path: &Path) -> EntryResult<SourceKind> {
    let too_large = || {
        let limits = format!("{MAX_MIB} MiB or {MAX_BLOCKS} code blocks");
        problem!(TooLarge, "is over the limit of {limits}: send the bot's own file").into()
    };
    if path.metadata().is_ok_and(|it| it.len() > MAX_MIB << 20) {
        return Err(too_large());
    }
    let bytes = disk::read_bytes(path).map_err(EntryError::unreadable)?;
    let blocks = code_blocks(&wbw_logs::read_text(&bytes));
    if blocks.len() > MAX_BLOCKS {
        return Err(too_large());
    }
    let (bot, language) = only_bot(&blocks)?;
    let ending = language.endings()[0];
    let is_helper = |it: &&Block| {
        it.line != bot.line && declared(it).is_none_or(|other| other.endings()[0] == ending)
    };
    let stem: String = file_name(path).chars().take(MAX_STEM_CHARS).collect();
    let mut sources = vec![(format!("{stem}.{ending}"), bot)];
    let helpers = blocks.iter().filter(is_helper);
    sources.extend(helpers.map(|block| (format!("{stem}.{}.{ending}", block.line), block)));

    let sha256 = hash::sha256([bytes]);
    let base = cache::made("posts", &hash::sha256([&sha256, &sources[0].0]), |folder| {
        sources
            .iter()
            .try_for_each(|(name, block)| files::write(&folder.join(name), text_of(block)))
    })?;
    // In Java, the class that extends `Player` may be abstract, and the bot a child of it.
    let is_bot =
        |name: &&String| matches!(language.recognise(&base.join(name)), Some(Role::Bot(_)));
    let main = sources.iter().map(|(name, _)| name).find(is_bot).unwrap_or(&sources[0].0);
    let inner = Source::new(main.clone(), SourceKind::Path(language)).into();
    Ok(SourceKind::Unpacked { sha256, base, inner, links: Vec::new() })
}

fn only_bot(blocks: &[Block]) -> Result<(&Block, &'static dyn Language), Problem> {
    let bots = blocks.iter().flat_map(|block| {
        let asked = declared(block).map_or(ALL.to_vec(), |language| vec![language]);
        asked.into_iter().filter(|it| it.recognise_block(&block.code)).map(move |it| (block, it))
    });
    match bots.collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] => Err(problem!(
            NoBot,
            "has no code block with a whole bot in Rust, Java, Python or JavaScript: if it is an \
             entry, put the bot in one block, and check the language that the block is given"
        )),
        [(first, _), (second, _), ..] if first.line == second.line => Err(problem!(
            NoBot,
            "has a bot on line {} whose language is unclear: name it, as in ```python",
            first.line
        )),
        [(first, _), (second, _), ..] => Err(problem!(
            SeveralBots,
            "has a bot on line {}, and another on line {}: keep one",
            first.line,
            second.line
        )),
    }
}

fn declared(block: &Block) -> Option<&'static dyn Language> {
    let name = &*block.language;
    ALL.iter().copied().find(|it| it.endings().contains(&name) || it.names().contains(&name))
}

/// Empty lines keep the numbers in an error those of the post, where a `#!` line cannot be first.
fn text_of(Block { line, code, .. }: &Block) -> String {
    let code = if code.starts_with("#!/") { code.trim_start_matches(|c| c != '\n') } else { code };
    "\n".repeat(line - 1) + code
}
