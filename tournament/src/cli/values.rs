//! Parsers for the values of flags. Each error says what would do.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use wbw_engine::MAX_PLAYERS;

use crate::model::{Limits, MAX_GAMES, Shard};
use crate::text::grouped;

type Parsed<T> = Result<T, String>;

/// Its numbers may have `_` between their digits.
pub fn whole<T: TryFrom<u64>>(range: RangeInclusive<u64>) -> impl Fn(&str) -> Parsed<T> + Clone {
    move |text| {
        let number = text.replace('_', "").parse().ok().filter(|number| range.contains(number));
        let (low, high) = (range.start(), grouped(*range.end()));
        let wrong = || format!("give a whole number from {low} to the limit of {high}");
        number.and_then(|it: u64| it.try_into().ok()).ok_or_else(wrong)
    }
}

pub fn games(text: &str) -> Parsed<u64> {
    whole(1..=MAX_GAMES)(text)
}

pub fn table(text: &str) -> Parsed<usize> {
    whole(2..=MAX_PLAYERS as u64)(text)
}

/// Help and completions list these choices.
pub fn one_of<T>(choices: &[&'static str]) -> impl TypedValueParser<Value = T> + use<T>
where
    T: FromStr<Err = derive_more::FromStrError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(choices).try_map(|text| text.parse())
}

pub fn logs(text: &str) -> Parsed<u64> {
    match text {
        "all" => Ok(MAX_GAMES),
        _ => whole(0..=MAX_GAMES)(text).map_err(|reason| reason + ", or `all`"),
    }
}

pub fn shard(text: &str) -> Parsed<Shard> {
    let parts =
        text.split_once('/').and_then(|(part, of)| Some((part.parse().ok()?, of.parse().ok()?)));
    match parts {
        Some((part, of)) if (1..=of).contains(&part) && of <= MAX_GAMES => Ok(Shard { part, of }),
        _ => Err("give I/N with I from 1 to N, such as 2/8".into()),
    }
}

pub fn time(text: &str) -> Parsed<Duration> {
    const UNITS: [(&str, f64); 5] =
        [("ms", 1.0), ("s", 1e3), ("m", 6e4), ("min", 6e4), ("h", 36e5)];
    let with_unit = UNITS.iter().find_map(|&(unit, ms)| Some((text.strip_suffix(unit)?, ms)));
    let (number, unit) = with_unit.unwrap_or((text, 1e3));
    let millis = number.trim().parse::<f64>().map_or(0.0, |number| (number * unit).round());
    if Limits::MILLISECONDS.contains(&(millis as u64)) {
        Ok(Duration::from_millis(millis as u64))
    } else {
        Err("give seconds, such as 2 or 0.5, or a time such as 200ms, 10m or 2h, up to a day"
            .into())
    }
}

pub fn margin(text: &str) -> Parsed<f64> {
    let points = text.parse().ok().filter(|points| (0.0..f64::INFINITY).contains(points));
    points.ok_or_else(|| "give a number of points, 0 or more, such as 0.5".into())
}
