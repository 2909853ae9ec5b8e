use std::io;

use wbw_engine::{Action, Deal, Game, Observer, PlayerState};

use crate::model::start_of;
use crate::{
    Frame, Header, LoggedAction, LoggedFault, LoggedMark, LoggedPlayer, LoggedSplash, MarkJson,
    Sink,
};

/// With the limits on marks, this keeps a frame of 256 players within what the reader takes.
const MAX_MESSAGE_CHARS: usize = 500;

/// Watches one game and passes it to a [`Sink`].
#[derive(Debug)]
pub struct Recorder<S> {
    sink: S,
    header: Header,
    frame: Frame,
    status: io::Result<()>,
}

impl<S: Sink> Recorder<S> {
    /// A recorder for the game with this deal.
    pub fn new(deal: &Deal, sink: S) -> Self {
        let header = Header {
            seed: Some(deal.seed()),
            game: Some(deal.game()),
            dice: Some(if deal.is_classic() { "classic" } else { "chacha8" }.to_owned()),
            ..Header::default()
        };
        Self { sink, header, frame: Frame::default(), status: Ok(()) }
    }

    /// Ends the log, or gives the first error that the sink met during the game.
    pub fn finish(mut self) -> io::Result<()> {
        self.status.and_then(|()| self.sink.finish())
    }

    /// The sink, for one that cannot fail and needs no end.
    pub fn into_sink(self) -> S {
        self.sink
    }

    fn start(&mut self, game: &Game) -> io::Result<()> {
        let players = game.players().iter().enumerate().map(|(turn, player)| LoggedPlayer {
            name: game.name(turn).to_owned(),
            speed: Some(player.stats().speed()),
            strength: Some(player.stats().strength()),
            luck: Some(player.stats().luck()),
        });
        self.header.players = players.collect();
        self.header.cut_names();
        self.frame.positions = vec![[0.0; 2]; game.players().len()];
        self.frame.scores = vec![0; game.players().len()];
        self.sink.header(&self.header)
    }

    fn record(&mut self, game: &Game) -> io::Result<()> {
        if game.step() == 0 {
            self.start(game)?;
        }
        let frame = &mut self.frame;
        let balloon = game.balloon();
        let slots = frame.positions.iter_mut().zip(&mut frame.scores);
        for ((position, score), player) in slots.zip(game.players()) {
            *position = [player.position().x, player.position().y];
            *score = player.record().score();
        }
        frame.balloon = [balloon.position.x, balloon.position.y, balloon.height];
        if S::WANTS_EVENTS {
            frame.velocity = Some([balloon.velocity.x, balloon.velocity.y, balloon.velocity.z]);
            if game.step() > 0 {
                note_events(frame, game);
            }
        }
        self.sink.frame(frame)
    }
}

impl<S: Sink> Observer for Recorder<S> {
    fn wants_marks(&self) -> bool {
        S::WANTS_EVENTS
    }

    fn frame(&mut self, game: &Game) {
        if self.status.is_ok() {
            self.status = self.record(game);
        }
    }
}

fn note_events(frame: &mut Frame, game: &Game) {
    frame.actions.clear();
    frame.actions.extend(game.players().iter().map(logged_action));
    frame.last_hitter = game.last_hitter();
    frame.splash = game.splash().map(|splash| LoggedSplash {
        player: splash.victim,
        credit: splash.credited,
        odds: game.splash_odds().collect(),
    });
    frame.faults.clear();
    frame.faults.extend(game.players().iter().enumerate().filter_map(|(player, state)| {
        let fault = state.record().fault.as_ref().filter(|fault| fault.step + 1 == game.step())?;
        Some(LoggedFault {
            player,
            cause: fault.cause.key().into(),
            message: shortened(&fault.message),
        })
    }));
    frame.marks.clear();
    frame
        .marks
        .extend(game.marks().map(|(player, mark)| LoggedMark { player, mark: MarkJson::of(mark) }));
}

fn shortened(message: &str) -> String {
    let start = start_of(message, MAX_MESSAGE_CHARS);
    if start.len() < message.len() { format!("{start}…") } else { start.to_owned() }
}

fn logged_action(player: &PlayerState) -> LoggedAction {
    let finite = |number: f64| number.is_finite().then_some(number);
    let (walk, hit) = match player.action() {
        Action::Move(step) => (Some([step.x, step.y].map(finite)), None),
        Action::Hit(force) => (None, Some([force.x, force.y, force.z].map(finite))),
        _ => (None, None),
    };
    LoggedAction { walk, hit, discarded: player.discard().map(|cause| cause.key().into()) }
}
