//! How wide text for a terminal may be.

/// The columns that a table keeps within.
pub const WIDTH: usize = 100;

/// Breaks a line between words, so that it fits a table's width.
pub fn wrapped(text: &str, indent: usize) -> String {
    let indent = " ".repeat(indent);
    let options = textwrap::Options::new(WIDTH).initial_indent(&indent).subsequent_indent(&indent);
    let options = options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options) + "\n"
}
