//! The trainer's arguments.

use std::path::PathBuf;
use std::str::FromStr;

use wbw::Stats;

const USAGE: &str = "\
give BOT FILE ROUNDS STATS SPREAD NOISE RATE
  BOT     champion or veteran
  FILE    the weights to write, and to go on from if the file exists
  ROUNDS  how many times to update them
  STATS   the bot's stats, such as 3.1/2.4/4.5
  SPREAD  how far each game's stats may be from those, such as 0.5
  NOISE   how much to vary its actions, such as 0.3
  RATE    the learning rate, such as 0.002";

#[derive(Clone, Copy, PartialEq)]
pub enum Trainee {
    Champion,
    Veteran,
}

pub struct Settings {
    pub trainee: Trainee,
    pub file: PathBuf,
    pub rounds: u64,
    pub stats: Stats,
    pub spread: f64,
    pub noise: f32,
    pub rate: f32,
}

impl Settings {
    pub fn parse(arguments: &[String]) -> Result<Self, String> {
        let [bot, file, rounds, stats, spread, noise, rate] = arguments else {
            return Err(USAGE.to_owned());
        };
        let trainee = match bot.to_lowercase().as_str() {
            "champion" => Trainee::Champion,
            "veteran" => Trainee::Veteran,
            _ => return Err(format!("BOT must be champion or veteran, not `{bot}`")),
        };
        Ok(Self {
            trainee,
            file: file.into(),
            rounds: number("ROUNDS", rounds, 1, 1_000_000_000)?,
            stats: parse_stats(stats)?,
            spread: number("SPREAD", spread, 0.0, 10.0)?,
            noise: number("NOISE", noise, 0.01, 2.0)?,
            rate: number("RATE", rate, 0.0, 0.1)?,
        })
    }
}

fn number<T>(name: &str, text: &str, low: T, high: T) -> Result<T, String>
where
    T: FromStr + PartialOrd + std::fmt::Display,
{
    let value = text.parse().ok().filter(|value| low <= *value && *value <= high);
    value.ok_or_else(|| format!("{name} must be a number from {low} to {high}, not `{text}`"))
}

fn parse_stats(text: &str) -> Result<Stats, String> {
    match text.split('/').map(str::parse).collect::<Result<Vec<f64>, _>>().as_deref() {
        Ok(&[speed, strength, luck]) => {
            Stats::try_new(speed, strength, luck).map_err(|error| error.to_string())
        }
        _ => Err(format!("STATS must be like 3.1/2.4/4.5, not `{text}`")),
    }
}
