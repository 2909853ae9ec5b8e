//! A note or a drawing, as bots send it and as an action log stores it.

use serde::{Deserialize, Serialize};
use wbw_engine::{Mark, Vec2};

/// It has one of the four.
#[derive(Default, Serialize, Deserialize)]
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

    /// None for a kind of mark that this release does not know.
    pub fn into_mark(self) -> Option<Mark> {
        (self.note.map(Mark::Note))
            .or(self.point.map(|[x, y]| Mark::Point(Vec2::new(x, y))))
            .or(self.line.map(|[a, b, x, y]| Mark::Line(Vec2::new(a, b), Vec2::new(x, y))))
            .or(self.circle.map(|[x, y, radius]| Mark::Circle(Vec2::new(x, y), radius)))
    }
}
