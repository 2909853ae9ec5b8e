//! Reads the JSON log a frame at a time.

use std::cell::Cell;
use std::fmt;
use std::io::{self, BufReader, Read};

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use wbw_engine::{MAX_PLAYERS, MAX_STEPS};

use crate::model::AnySink;
use crate::model::{JSON_FORMAT, JSON_VERSION};
use crate::{Error, Format, Frame, Header, MarkJson, Summary};

/// Bounds the memory that one value can claim. A frame of 256 players takes about 30 KB, and
/// 3.7 MB with all the marks and fault messages that it can have.
const MAX_VALUE_BYTES: usize = 4 << 20;

pub(crate) fn read(input: &mut dyn Read, sink: &mut dyn AnySink) -> Result<Summary, Error> {
    let bytes_left = Cell::new(MAX_VALUE_BYTES);
    let mut log = LogVisitor {
        sink,
        bytes_left: &bytes_left,
        header: Header::default(),
        has_format: false,
        has_version: false,
        waiting: Vec::new(),
        waiting_bytes: 0,
        frames: 0,
        long_name: None,
        late_key: None,
        failure: None,
    };
    let input = BufReader::new(LimitedReader { input, bytes_left: &bytes_left });
    let mut json = serde_json::Deserializer::from_reader(input);
    if let Err(error) = json.deserialize_map(&mut log).and_then(|()| json.end()) {
        return Err(log.failure.unwrap_or_else(|| describe(error, bytes_left.get())));
    }
    log.finish()
}

fn describe(error: serde_json::Error, bytes_left: usize) -> Error {
    if bytes_left == 0 {
        Error::TooLarge("4 MiB in one frame or value")
    } else if error.is_io() {
        Error::Read(error.into())
    } else if error.is_eof() {
        damaged(format!("it is cut off at line {}", error.line()))
    } else {
        damaged(error)
    }
}

fn damaged(cause: impl fmt::Display) -> Error {
    Error::Damaged(format!("the JSON log is damaged ({cause}): copy it or play the game again"))
}

struct LimitedReader<'a> {
    input: &'a mut dyn Read,
    bytes_left: &'a Cell<usize>,
}

impl Read for LimitedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let room = buffer.len().min(self.bytes_left.get());
        let length = self.input.read(&mut buffer[..room])?;
        self.bytes_left.set(self.bytes_left.get() - length);
        Ok(length)
    }
}

struct LogVisitor<'a> {
    sink: &'a mut dyn AnySink,
    bytes_left: &'a Cell<usize>,
    header: Header,
    has_format: bool,
    has_version: bool,
    /// Frames that came before the header, as they do after a tool has sorted the keys.
    waiting: Vec<Frame>,
    waiting_bytes: usize,
    frames: u32,
    long_name: Option<String>,
    late_key: Option<String>,
    /// Carries our own error past serde, whose errors hold only text.
    failure: Option<Error>,
}

impl LogVisitor<'_> {
    fn fail<E: de::Error>(&mut self, error: Error) -> E {
        self.failure = Some(error);
        E::custom("refused")
    }

    fn has_header(&self) -> bool {
        self.has_format && self.has_version && !self.header.players.is_empty()
    }

    fn accept(&mut self, mut frame: Frame) -> Result<(), Error> {
        frame.marks.retain(|it| it.mark != MarkJson::default());
        if self.frames as usize + self.waiting.len() > MAX_STEPS as usize {
            return Err(Error::TOO_MANY_STEPS);
        } else if frame.positions.len() > MAX_PLAYERS {
            return Err(Error::TOO_MANY_PLAYERS);
        } else if self.waiting_bytes > 1 << 30 {
            return Err(Error::TooLarge("1 GiB of frames before its `players`"));
        } else if !self.has_header() {
            // Checked against itself for now, so that what waits is of a bounded size.
            check(&frame, frame.positions.len(), self.waiting.len())?;
            self.waiting.push(frame);
            return Ok(());
        }
        check(&frame, self.header.players.len(), self.frames as usize)?;
        if self.frames == 0 {
            self.sink.take_header(&self.header).map_err(Error::Write)?;
        }
        self.frames += 1;
        self.sink.take_frame(&frame).map_err(Error::Write)
    }

    fn finish(mut self) -> Result<Summary, Error> {
        if !self.has_format {
            return Err(not_a_log());
        } else if !self.has_header() {
            return Err(damaged("it lacks its `version` or its `players`"));
        }
        for frame in std::mem::take(&mut self.waiting) {
            self.accept(frame)?;
        }
        if self.frames == 0 {
            return Err(damaged("it has no frames"));
        }
        let summary = Summary::new(Format::Json, self.frames, [self.long_name, self.late_key]);
        Ok(Summary { game: self.header.seed.zip(self.header.game), ..summary })
    }

    fn entry<'de, M: MapAccess<'de>>(&mut self, key: &str, map: &mut M) -> Result<(), M::Error> {
        match key {
            "format" if map.next_value::<String>()? == JSON_FORMAT => self.has_format = true,
            "format" => return Err(self.fail(not_a_log())),
            "version" => match map.next_value()? {
                0 => return Err(de::Error::custom("there is no version 0")),
                1..=JSON_VERSION => self.has_version = true,
                newer => return Err(self.fail(Error::Newer(newer))),
            },
            "players" if !self.header.players.is_empty() => {
                return Err(de::Error::duplicate_field("players"));
            }
            "players" => {
                self.header.players = map.next_value()?;
                self.long_name = self.header.cut_names();
                if self.header.players.len() > MAX_PLAYERS {
                    return Err(self.fail(Error::TOO_MANY_PLAYERS));
                }
            }
            "frames" if self.frames > 0 || !self.waiting.is_empty() => {
                return Err(de::Error::duplicate_field("frames"));
            }
            "frames" => map.next_value_seed(FramesVisitor(self))?,
            "seed" | "game" | "dice" | "notices" if self.frames > 0 => {
                self.late_key = Some(format!("`{key}` comes after the frames, and is left out"));
                map.next_value::<IgnoredAny>()?;
            }
            "seed" => {
                let seed = map.next_value::<Option<String>>()?.map(|seed| seed.parse());
                let not_whole = |_| de::Error::custom("the seed is not a whole number");
                self.header.seed = seed.transpose().map_err(not_whole)?;
            }
            "game" => self.header.game = map.next_value()?,
            "dice" => self.header.dice = map.next_value()?,
            "notices" => self.header.notices = map.next_value()?,
            _ => drop(map.next_value::<IgnoredAny>()?),
        }
        Ok(())
    }
}

fn not_a_log() -> Error {
    Error::Damaged("this JSON file is not a game's log: use a run's log.json or log.out".into())
}

fn check(frame: &Frame, players: usize, index: usize) -> Result<(), Error> {
    let splash = frame.splash.as_ref();
    let one_each = [frame.positions.len(), frame.scores.len()].into_iter();
    let mut one_each = one_each
        .chain((!frame.actions.is_empty()).then_some(frame.actions.len()))
        .chain(splash.map(|splash| splash.odds.len()));
    let mut named = (frame.faults.iter().map(|fault| fault.player))
        .chain(frame.marks.iter().map(|mark| mark.player))
        .chain(frame.last_hitter)
        .chain(splash.map(|splash| splash.player))
        .chain(splash.and_then(|splash| splash.credit));
    if one_each.any(|length| length != players) {
        Err(damaged(format!("frame {index} does not have one entry for each player")))
    } else if named.any(|player| player >= players) {
        Err(damaged(format!("frame {index} names a player who is not in the game")))
    } else if frame.scores.iter().any(|score| score.unsigned_abs() >= 10u64.pow(15)) {
        Err(damaged(format!("frame {index} has a score that no game reaches")))
    } else {
        Ok(())
    }
}

impl<'de> Visitor<'de> for &mut LogVisitor<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a log")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some(key) = map.next_key::<String>()? {
            self.bytes_left.set(MAX_VALUE_BYTES);
            self.entry(&key, &mut map)?;
        }
        Ok(())
    }
}

struct FramesVisitor<'a, 'b>(&'a mut LogVisitor<'b>);

impl<'de> DeserializeSeed<'de> for FramesVisitor<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for FramesVisitor<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut frames: A) -> Result<(), A::Error> {
        while let Some(frame) = frames.next_element()? {
            let bytes = MAX_VALUE_BYTES - self.0.bytes_left.replace(MAX_VALUE_BYTES);
            self.0.waiting_bytes += if self.0.has_header() { 0 } else { bytes };
            self.0.accept(frame).map_err(|error| self.0.fail(error))?;
        }
        Ok(())
    }
}
