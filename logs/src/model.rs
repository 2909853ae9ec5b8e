//! What a log holds. The types mirror the JSON log, and what a source lacks is `None`.

use std::borrow::Cow;
use std::io;

use serde::{Deserialize, Serialize};
use wbw_engine::{Mark, Vec2};

pub(crate) const JSON_FORMAT: &str = "wbw-log";
pub(crate) const JSON_VERSION: u64 = 1;
/// log.out repeats a name on every line, so a long one would make a small JSON log a huge file.
const MAX_NAME_CHARS: usize = 100;

/// The first characters of a text.
pub(crate) fn start_of(text: &str, characters: usize) -> &str {
    text.char_indices().nth(characters).map_or(text, |(end, _)| &text[..end])
}

/// Takes a log piece by piece: the header, every frame, then the end.
pub trait Sink {
    /// Whether it uses more of a frame than the positions, the scores and the balloon.
    const WANTS_EVENTS: bool = true;

    /// Takes the header.
    fn header(&mut self, header: &Header) -> io::Result<()>;

    /// Takes the next frame, which has a position and a score for each of the header's players.
    fn frame(&mut self, frame: &Frame) -> io::Result<()>;

    /// Ends the log.
    fn finish(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What a reader needs of a [`Sink`]. Behind it each reader is compiled once, and not for each sink.
pub(crate) trait AnySink {
    fn take_header(&mut self, header: &Header) -> io::Result<()>;
    fn take_frame(&mut self, frame: &Frame) -> io::Result<()>;
}

impl<S: Sink> AnySink for S {
    fn take_header(&mut self, header: &Header) -> io::Result<()> {
        self.header(header)
    }

    fn take_frame(&mut self, frame: &Frame) -> io::Result<()> {
        self.frame(frame)
    }
}

/// A pair passes the log to both.
impl<A: Sink, B: Sink> Sink for (A, B) {
    const WANTS_EVENTS: bool = A::WANTS_EVENTS || B::WANTS_EVENTS;

    fn header(&mut self, header: &Header) -> io::Result<()> {
        self.0.header(header).and_then(|()| self.1.header(header))
    }

    fn frame(&mut self, frame: &Frame) -> io::Result<()> {
        self.0.frame(frame).and_then(|()| self.1.frame(frame))
    }

    fn finish(&mut self) -> io::Result<()> {
        self.0.finish().and_then(|()| self.1.finish())
    }
}

/// Passes a log to a sink, with these [notices](Header::notices).
#[derive(Debug)]
pub struct WithNotices<S>(pub Vec<String>, pub S);

impl<S: Sink> Sink for WithNotices<S> {
    const WANTS_EVENTS: bool = S::WANTS_EVENTS;

    fn header(&mut self, header: &Header) -> io::Result<()> {
        self.1.header(&Header { notices: self.0.clone(), ..header.clone() })
    }

    fn frame(&mut self, frame: &Frame) -> io::Result<()> {
        self.1.frame(frame)
    }

    fn finish(&mut self) -> io::Result<()> {
        self.1.finish()
    }
}

/// The two formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `log.out`.
    Text,
    /// The JSON log.
    Json,
}

/// What reading a log found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The format that it was in.
    pub format: Format,
    /// Its frames: one more than its steps.
    pub frames: u32,
    /// The seed and the number of its game, if it has them.
    pub game: Option<(u64, u64)>,
    /// What was left out, if anything was.
    pub warning: Option<String>,
}

impl Summary {
    pub(crate) fn new(format: Format, frames: u32, warnings: [Option<String>; 2]) -> Self {
        let warning = warnings.into_iter().flatten().reduce(|first, next| first + "; " + &next);
        Self { format, frames, game: None, warning }
    }
}

/// What stays the same all game.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Header {
    /// The run's seed.
    pub seed: Option<u64>,
    /// The game's number in the run.
    pub game: Option<u64>,
    /// `chacha8` or `classic`.
    pub dice: Option<String>,
    /// What a viewer should say above the game, in whole sentences.
    pub notices: Vec<String>,
    /// The players, in turn order. Frames refer to them by index.
    pub players: Vec<LoggedPlayer>,
}

impl Header {
    /// Cuts each name to the longest that a log holds, with a warning if any was longer.
    pub(crate) fn cut_names(&mut self) -> Option<String> {
        let mut is_cut = false;
        for LoggedPlayer { name, .. } in &mut self.players {
            let length = start_of(name, MAX_NAME_CHARS).len();
            is_cut |= length < name.len();
            name.truncate(length);
        }
        is_cut.then(|| format!("a name is cut to {MAX_NAME_CHARS} characters, which is the limit"))
    }
}

/// One player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LoggedPlayer {
    /// Its name, without `players.`. A log that was read may hold any text here, and repeat it.
    /// It is cut to 100 characters.
    pub name: String,
    /// Its speed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<f64>,
    /// Its strength.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strength: Option<f64>,
    /// Its luck.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub luck: Option<f64>,
}

/// The state at the start or after a step, and what happened in that step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Frame {
    /// Each player's x and y.
    pub positions: Vec<[f64; 2]>,
    /// Each player's score.
    pub scores: Vec<i64>,
    /// The balloon's x, y and height.
    pub balloon: [f64; 3],
    /// The balloon's velocity.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub velocity: Option<[f64; 3]>,
    /// What each player tried. Empty at the start, and where the source does not say.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<LoggedAction>,
    /// Who will gain at the next drop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_hitter: Option<usize>,
    /// The drop that ended the step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub splash: Option<LoggedSplash>,
    /// The faults in the step.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<LoggedFault>,
    /// The players' notes and drawings in the step.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<LoggedMark>,
}

/// A move, a hit or nothing. A number that was not finite is `None`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LoggedAction {
    /// The move.
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub walk: Option<[Option<f64>; 2]>,
    /// The hit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hit: Option<[Option<f64>; 3]>,
    /// The [key](wbw_engine::Discard::key) of the cause for discarding it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub discarded: Option<Cow<'static, str>>,
}

/// A drop.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LoggedSplash {
    /// Who was splashed.
    pub player: usize,
    /// Who gained.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub credit: Option<usize>,
    /// Each player's chance, once its luck was rolled.
    pub odds: Vec<f64>,
}

/// A fault.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LoggedFault {
    /// Who faulted.
    pub player: usize,
    /// The [key](wbw_engine::FaultCause::key) of its cause.
    pub cause: String,
    /// What happened.
    pub message: String,
}

/// A player's note or drawing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LoggedMark {
    /// Who made it.
    pub player: usize,
    /// What it made.
    #[serde(flatten)]
    pub mark: MarkJson,
}

/// A note or a drawing, as bots send it and as it is stored. It has one of the four, or none if it
/// is of a kind that this release does not know.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MarkJson {
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    point: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<[f64; 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    circle: Option<[f64; 3]>,
}

impl MarkJson {
    /// That of a mark.
    pub fn of(mark: &Mark) -> Self {
        let mut json = Self::default();
        match *mark {
            Mark::Note(ref text) => json.note = Some(text.clone()),
            Mark::Point(point) => json.point = Some([point.x, point.y]),
            Mark::Line(from, to) => json.line = Some([from.x, from.y, to.x, to.y]),
            Mark::Circle(centre, radius) => json.circle = Some([centre.x, centre.y, radius]),
            _ => {}
        }
        json
    }

    /// The mark, if its kind is known.
    pub fn into_mark(self) -> Option<Mark> {
        (self.note.map(Mark::Note))
            .or(self.point.map(|[x, y]| Mark::Point(Vec2::new(x, y))))
            .or(self.line.map(|[a, b, x, y]| Mark::Line(Vec2::new(a, b), Vec2::new(x, y))))
            .or(self.circle.map(|[x, y, radius]| Mark::Circle(Vec2::new(x, y), radius)))
    }
}
