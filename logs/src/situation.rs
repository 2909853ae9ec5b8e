//! From a moment of a JSON log to a game that goes on from there.

use std::io::{self, Read};

use wbw_engine::{Action, Balloon, Deal, MAX_STEPS, Situation, Stats, SteppedGame, Vec2, Vec3};

use crate::{Error, Frame, Header, LoggedAction, LoggedPlayer, Sink};

/// Why a log does not give the [`Situation`] asked for.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FrameError {
    /// The log could not be read.
    #[error(transparent)]
    Log(#[from] Error),
    /// It is a log.out, or was converted from one.
    #[error("log.out has no velocity and no stats: play the game again, with a JSON log")]
    NoDetail,
    /// The player of this name has stats that the rules do not allow.
    #[error("the log gives {0} illegal stats: play the game again")]
    Stats(String),
    /// The log is too short.
    #[error("the game has only {steps} steps, which count from 0: choose an earlier one")]
    #[non_exhaustive]
    PastTheEnd {
        /// The game's length.
        steps: u32,
    },
    /// Nobody has the name.
    #[error("nobody in the log has that name: it has {}", names.join(", "))]
    #[non_exhaustive]
    NoSuchPlayer {
        /// The names that would do.
        names: Vec<String>,
    },
    /// The log's dice and actions do not lead to its frames.
    #[error("the log was edited or rounded, so it cannot be played again: use the game's own log")]
    DoesNotReplay,
}

/// The situation in a frame of a JSON log. Frame `k` is the start of step `k`, at the first turn.
///
/// ```no_run
/// let game = wbw_logs::situation(std::fs::File::open("log.json")?, 412)?.start()?;
/// assert_eq!(game.view().step(), 412);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn situation(log: impl Read, frame: u32) -> Result<Situation, FrameError> {
    let mut finder = FrameFinder { wanted: frame, ..FrameFinder::default() };
    let steps = crate::read(log, &mut finder)?.frames - 1;
    let found = finder.found.ok_or(FrameError::PastTheEnd { steps })?;
    Ok(situation_in(&finder.header, &found)?.step(frame).steps(steps))
}

/// Just what the player with this name saw at its turn in a step of a JSON log, after the moves and
/// hits of those before it.
pub fn situation_of(log: impl Read, name: &str, step: u32) -> Result<Situation, FrameError> {
    let mut finder = FrameFinder { wanted: step.saturating_add(1), ..FrameFinder::default() };
    let steps = crate::read(log, &mut finder)?.frames - 1;
    let FrameFinder { header, found, replay, .. } = finder;
    let next = found.ok_or(FrameError::PastTheEnd { steps })?;
    let names: Vec<_> = header.players.iter().map(|player| player.name.clone()).collect();
    let turn = names.iter().position(|it| it == name).ok_or(FrameError::NoSuchPlayer { names })?;
    situation_in(&header, &next).map(drop)?;
    let mut game = replay.ok_or(FrameError::DoesNotReplay)?;
    follow(game.clone(), &next).ok_or(FrameError::DoesNotReplay)?;
    next.actions.iter().take(turn).for_each(|logged| _ = game.play(action(logged)));
    let seen = game.view().players().fold(Situation::new(game.view().balloon()), |so_far, it| {
        so_far.player(it.name(), it.stats(), it.position())
    });
    Ok(seen.turn(turn).step(step).steps(steps).last_hitter(game.game().last_hitter()))
}

#[derive(Default)]
struct FrameFinder {
    wanted: u32,
    frames: u32,
    header: Header,
    found: Option<Frame>,
    /// The game played again up to the frame before, since a log does not say what a hit rolled.
    replay: Option<SteppedGame>,
}

impl Sink for FrameFinder {
    fn header(&mut self, header: &Header) -> io::Result<()> {
        self.header = header.clone();
        Ok(())
    }

    fn frame(&mut self, frame: &Frame) -> io::Result<()> {
        if self.frames == self.wanted {
            self.found = Some(frame.clone());
        } else if self.frames == 0 {
            self.replay = restart(&self.header, frame);
        } else if self.frames < self.wanted {
            self.replay = self.replay.take().and_then(|game| follow(game, frame));
        }
        self.frames += 1;
        Ok(())
    }
}

fn situation_in(header: &Header, frame: &Frame) -> Result<Situation, FrameError> {
    let mut situation = Situation::new(balloon(frame).ok_or(FrameError::NoDetail)?);
    for (player, &[x, y]) in header.players.iter().zip(&frame.positions) {
        situation = situation.player(&player.name, stats(player)?, Vec2::new(x, y));
    }
    Ok(situation.last_hitter(frame.last_hitter))
}

fn restart(header: &Header, first: &Frame) -> Option<SteppedGame> {
    let deal = match header.dice.as_deref()? {
        "classic" => Deal::classic(header.seed?),
        _ => Deal::shuffled(header.seed?, header.game?),
    };
    situation_in(header, first).ok()?.steps(MAX_STEPS).dice(&deal).start().ok()
}

/// The game after a frame's actions, if that is the frame.
fn follow(mut game: SteppedGame, frame: &Frame) -> Option<SteppedGame> {
    frame.actions.iter().for_each(|logged| _ = game.play(action(logged)));
    let positions = game.view().players().map(|player| player.position());
    let agrees = positions.eq(frame.positions.iter().map(|&[x, y]| Vec2::new(x, y)));
    (agrees && game.view().balloon() == balloon(frame)?).then_some(game)
}

fn balloon(frame: &Frame) -> Option<Balloon> {
    let [x, y, height] = frame.balloon;
    let [vx, vy, vz] = frame.velocity?;
    Some(Balloon::new(Vec2::new(x, y), height, Vec3::new(vx, vy, vz)))
}

fn stats(player: &LoggedPlayer) -> Result<Stats, FrameError> {
    let (Some(speed), Some(strength), Some(luck)) = (player.speed, player.strength, player.luck)
    else {
        return Err(FrameError::NoDetail);
    };
    Stats::try_new(speed, strength, luck).map_err(|_| FrameError::Stats(player.name.clone()))
}

/// A discarded action changes nothing, just as waiting does.
fn action(logged: &LoggedAction) -> Action {
    match (logged.walk, logged.hit) {
        (Some([Some(x), Some(y)]), _) => Action::Move(Vec2::new(x, y)),
        (_, Some([Some(x), Some(y), Some(z)])) => Action::Hit(Vec3::new(x, y, z)),
        _ => Action::Wait,
    }
}
