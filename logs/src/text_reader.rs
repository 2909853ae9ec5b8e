//! Reads log.out, in its current and its earlier form.

use std::io::{BufRead, Read};

use wbw_engine::{DROP_HEIGHT, MAX_STEPS};

use crate::model::AnySink;
use crate::text_line::{LineParser, Problem};
use crate::{Error, Format, Frame, Header, LoggedPlayer, Summary};

/// Over twice what 256 players at the largest coordinates take.
const MAX_LINE_BYTES: u64 = 1 << 20;
const FORM: &str = "a line looks like `players.NAME:x,y:score;!x,y,height`";

pub(crate) fn read(
    input: &mut impl BufRead,
    mut number: usize,
    sink: &mut dyn AnySink,
) -> Result<Summary, Error> {
    let mut line = Vec::new();
    let mut names = Vec::new();
    let mut frame = Frame::default();
    let mut frames = 0;
    let mut cut_line = None;
    let mut long_name = None;
    let mut has_started = false;
    loop {
        number += 1;
        if !next_line(input, &mut line, number)? {
            break;
        }
        let mut parser = LineParser { rest: line.trim_ascii() };
        if parser.rest.is_empty() {
            continue;
        }
        if let Some(cut) = cut_line {
            return Err(describe(Problem::EndsEarly, cut, b""));
        }
        match parser.frame(&mut names, frames == 0, &mut frame) {
            Ok(()) => {}
            Err(_) if frames == 0 && line.iter().any(|it| matches!(it, 1..9 | 14..32)) => {
                let cause = "this is not a text file, so it is no log: if it is compressed, unpack it first";
                return Err(Error::Damaged(cause.into()));
            }
            Err(Problem::EndsEarly) if frames > 0 => {
                cut_line = Some(number);
                continue;
            }
            Err(Problem::EndsEarly) if names.is_empty() => {
                return Err(describe(Problem::Expected("the start of a log"), number, parser.rest));
            }
            Err(problem) => return Err(describe(problem, number, parser.rest)),
        }
        let is_start =
            frame.balloon == [0.0, 0.0, DROP_HEIGHT] && frame.scores.iter().all(|&it| it == 0);
        if std::mem::replace(&mut has_started, !is_start) && is_start {
            return Err(describe(Problem::AnotherGame, number, b""));
        } else if frames == 0 {
            let mut header = header(&names);
            long_name = header.cut_names();
            sink.take_header(&header).map_err(Error::Write)?;
        } else if frames > MAX_STEPS {
            return Err(Error::TOO_MANY_STEPS);
        }
        sink.take_frame(&frame).map_err(Error::Write)?;
        frames += 1;
    }
    if frames == 0 {
        return Err(Error::Damaged("the log is empty: `wbw play` writes one".into()));
    }
    let cut = cut_line.map(|line| format!("line {line} is cut off, so the log ends before it"));
    Ok(Summary::new(Format::Text, frames, [long_name, cut]))
}

/// Reads a line, with the characters that word processors put in made plain. False at the end.
fn next_line(input: &mut impl BufRead, line: &mut Vec<u8>, number: usize) -> Result<bool, Error> {
    line.clear();
    let length = input.take(MAX_LINE_BYTES).read_until(b'\n', line).map_err(Error::Read)?;
    if length as u64 == MAX_LINE_BYTES {
        return Err(Error::Damaged(format!("line {number} is over 1 MiB long: {FORM}")));
    }
    if !line.is_ascii() {
        let text = String::from_utf8_lossy(line).replace('\u{2212}', "-");
        *line = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}').into();
    }
    Ok(length > 0)
}

fn header(names: &[Vec<u8>]) -> Header {
    let players = names.iter().map(|name| {
        let name = String::from_utf8_lossy(name.strip_prefix(b"players.").unwrap_or(name));
        LoggedPlayer { name: name.into_owned(), ..LoggedPlayer::default() }
    });
    Header { players: players.collect(), ..Header::default() }
}

fn describe(problem: Problem, line: usize, rest: &[u8]) -> Error {
    let cause = match problem {
        Problem::TooManyPlayers => return Error::TOO_MANY_PLAYERS,
        Problem::EndsEarly => format!("is not a whole line of a log: {FORM}"),
        Problem::DecimalCommas => "has decimal commas, which cannot be told from the commas \
            between numbers: run the controller again with `java -Duser.language=en`"
            .into(),
        Problem::NotFinite => "holds NaN or an infinite number, which a bot's illegal action let \
            into the game: keep only the lines before it"
            .into(),
        Problem::OtherPlayers => {
            "does not have the first line's players: keep each game in a file of its own".into()
        }
        Problem::AnotherGame => "starts another game: keep each game in a file of its own".into(),
        Problem::Expected(what) => {
            let found: String = String::from_utf8_lossy(rest).chars().take(20).collect();
            format!("has {found:?} where {what} should be: {FORM}")
        }
    };
    Error::Damaged(format!("line {line} {cause}"))
}
