//! A line of JSON from a bot, as languages really write it.

use serde::de::DeserializeOwned;

const MAX_LINE_BYTES: usize = 64 * 1024;
pub const DECIMAL_COMMAS: &str =
    "Write a decimal point, as in 1.5, and not a comma, as in 1,5: check the program's locale";
pub const DEBUGGING: &str =
    "Standard output is for replies alone: print debugging to standard error";

/// The first line that is not blank, if it is whole, and how many bytes are used up with it.
pub fn first_line(bytes: &[u8]) -> Result<(usize, Option<&[u8]>), String> {
    let rest = bytes.trim_ascii_start();
    let blank = bytes.len() - rest.len();
    match rest.iter().position(|&byte| byte == b'\n') {
        Some(length @ ..=MAX_LINE_BYTES) => Ok((blank + length + 1, Some(&rest[..length]))),
        None if rest.len() <= MAX_LINE_BYTES => Ok((blank, None)),
        _ => Err("it wrote a line over the limit of 64 KiB".into()),
    }
}

/// `form` says what a right line looks like.
pub fn parse<T: DeserializeOwned>(line: &[u8], form: &str) -> Result<T, String> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    if !line.starts_with(b"{") {
        return Err(format!("it wrote {}, which is not a JSON object. {DEBUGGING}", excerpt(line)));
    }
    let parsed = serde_json::from_slice(line).or_else(|_| serde_json::from_str(&with_nulls(line)));
    parsed.map_err(|error| {
        let has_comma_in_number = |three: &[u8]| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']);
        let advice = match error.is_syntax() {
            false if error.is_eof() => &format!("{form}, all on one line"),
            true if line
                .windows(2)
                .any(|two| matches!(two, [b'[' | b',' | b'-' | b' ' | b':', b'.'])) =>
            {
                "JSON needs a digit before a decimal point, as in 0.5"
            }
            true if line.windows(3).any(has_comma_in_number) => {
                &format!("{form}. {DECIMAL_COMMAS}")
            }
            true => &format!("{form}. {DEBUGGING}"),
            false => form,
        };
        // The error may quote a string of any length.
        format!("it wrote {} ({}). {advice}", excerpt(line), shortened(&error.to_string()))
    })
}

/// Makes JSON of the ways in which languages print numbers that are not finite.
fn with_nulls(line: &[u8]) -> String {
    let marks = ['[', ']', ',', ':', '}'];
    let text = String::from_utf8_lossy(line);
    let pieces = text.split_inclusive(marks).map(|piece| {
        let word = piece.trim_end_matches(marks);
        match word.trim().parse::<f64>() {
            Ok(number) if !number.is_finite() => format!("null{}", &piece[word.len()..]),
            _ => piece.to_owned(),
        }
    });
    pieces.collect()
}

pub fn excerpt(line: &[u8]) -> String {
    format!("`{}`", shortened(&String::from_utf8_lossy(line.trim_ascii())))
}

pub fn shortened(text: &str) -> String {
    const SHOWN: usize = 70;
    let start = text.chars().take(SHOWN).map(|c| if c.is_control() { '?' } else { c });
    start.chain(text.chars().nth(SHOWN).map(|_| '…')).collect()
}
