//! The code in a post, as Stack Exchange shows it.

use html_escape::decode_html_entities;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

pub struct Block {
    /// The number of its first line of code, from 1.
    pub line: usize,
    /// The language that the post declares for it, in lower case. It may be empty.
    pub language: String,
    pub code: String,
}

pub fn code_blocks(text: &str) -> Vec<Block> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line_at = |byte| 1 + line_ends.partition_point(|&end| end < byte);
    let mut blocks = Vec::new();
    let mut open: Option<Block> = None;
    let mut for_next = None;
    let mut for_all = None;
    for (event, bytes) in Parser::new(&text).into_offset_iter() {
        match (event, &mut open) {
            (Event::Start(Tag::CodeBlock(kind)), _) => {
                let in_fence = match &kind {
                    CodeBlockKind::Fenced(info) => language_in(info),
                    CodeBlockKind::Indented => None,
                };
                let language = in_fence.or(for_next.take()).or(for_all.clone()).unwrap_or_default();
                open = Some(Block { line: line_at(bytes.start), language, code: String::new() });
            }
            (Event::Text(code), Some(block)) => {
                if block.code.is_empty() {
                    block.line = line_at(bytes.start);
                }
                block.code += &code;
            }
            (Event::End(TagEnd::CodeBlock), _) => blocks.extend(open.take()),
            (Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_), _) => {
                let html = &text[bytes.clone()];
                let after = |mark| language_in(html.split_once(mark)?.1);
                for_next = after("<!-- language:").or(for_next);
                for_all = after("<!-- language-all:").or(for_all);
                if let Some((tags, code)) = in_pre_tags(html) {
                    let in_tags = tags.split_once("class=\"").and_then(|it| language_in(it.1));
                    blocks.push(Block {
                        line: line_at(bytes.start + tags.len()),
                        language: in_tags
                            .or(for_next.take())
                            .or(for_all.clone())
                            .unwrap_or_default(),
                        code: decode_html_entities(code).into(),
                    });
                }
            }
            _ => {}
        }
    }
    blocks
}

/// The opening tags of `<pre><code>`, with all before them, and what they hold.
fn in_pre_tags(html: &str) -> Option<(&str, &str)> {
    let pre = html.find("<pre")?;
    let last_tag = pre + html[pre..].find("<code").unwrap_or(0);
    let (tags, rest) = html.split_at(last_tag + html[last_tag..].find('>')? + 1);
    Some((tags, rest.split_once("</code>").or(rest.split_once("</pre>"))?.0))
}

/// The name at the start of `java`, `lang-java` or `language-java`.
fn language_in(text: &str) -> Option<String> {
    let text = text.trim_start().to_lowercase();
    let text = text.trim_start_matches("language-").trim_start_matches("lang-");
    text.split(|c: char| !c.is_alphanumeric()).next().filter(|it| !it.is_empty()).map(Into::into)
}
