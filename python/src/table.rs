//! One game of an environment, as plain data and as a game in play.

use wbw::{Action, Deal, Fault, FaultCause, Lineup, Match, Observer, Vec2, Vec3};
use wbw_logs::{JsonWriter, Recorder};

use crate::coding::{self, ACTION_SIZE};

const WAIT: f64 = 0.0;
const MOVE: f64 = 1.0;
const HIT: f64 = 2.0;
const FAULT: f64 = 3.0;

/// What all of an environment's games share.
pub struct Rules {
    pub lineup: Lineup,
    /// They are the first entrants.
    pub learners: usize,
    pub steps: u32,
}

/// All that it takes to play a game again up to the present turn, with no program running.
#[derive(Clone, Default)]
pub struct Script {
    pub seed: u64,
    pub game: u64,
    /// The learners' turns.
    pub actions: Vec<[f32; ACTION_SIZE]>,
    /// The programs' turns: a kind, and then a vector or a place in `faults`.
    pub answers: Vec<[f64; 4]>,
    /// The key of each cause, and the message.
    pub faults: Vec<(String, String)>,
}

/// A game that has reached the turn of a learner or a program, or its end.
pub struct Table {
    pub running: Match,
    /// The entrant whose turn it is.
    pub mover: Option<usize>,
    /// Whether the programs have heard their scores.
    pub has_told_scores: bool,
    /// How far it has come in its script.
    actions: usize,
    answers: usize,
}

impl Script {
    fn deal(&self) -> Deal {
        Deal::shuffled(self.seed, self.game)
    }

    /// Adds an action at its table, or goes on to the seed's next game if that one is over.
    pub fn note(&mut self, table: &Table, action: [f32; ACTION_SIZE]) {
        if table.mover.is_some() {
            self.actions.push(action);
        } else {
            self.game = self.game.wrapping_add(1);
            self.actions.clear();
            self.answers.clear();
            self.faults.clear();
        }
    }

    fn note_answer(&mut self, answer: Result<Action, Fault>) {
        self.answers.push(match answer {
            Ok(Action::Move(Vec2 { x, y })) => [MOVE, x, y, 0.0],
            Ok(Action::Hit(Vec3 { x, y, z })) => [HIT, x, y, z],
            Ok(_) => [WAIT; 4],
            Err(fault) => {
                self.faults.push((fault.cause.key().into(), fault.message));
                [FAULT, (self.faults.len() - 1) as f64, 0.0, 0.0]
            }
        });
    }

    fn answer(&self, index: usize) -> Option<Result<Action, Fault>> {
        Some(match *self.answers.get(index)? {
            [MOVE, x, y, _] => Ok(Action::Move(Vec2::new(x, y))),
            [HIT, x, y, z] => Ok(Action::Hit(Vec3::new(x, y, z))),
            [FAULT, place, ..] => {
                let (key, message) = self.faults.get(place as usize)?;
                Err(Fault::new(*FaultCause::ALL.iter().find(|it| it.key() == key)?, message))
            }
            _ => Ok(Action::Wait),
        })
    }

    /// The JSON log of the steps that are complete.
    pub fn log(&self, rules: &Rules) -> std::io::Result<Vec<u8>> {
        let mut log = Vec::new();
        let mut recorder = Recorder::new(&self.deal(), JsonWriter::new(&mut log));
        Table::after(rules, self, &mut recorder);
        recorder.finish()?;
        Ok(log)
    }
}

impl Table {
    /// The script's game, before any of its turns.
    pub fn at_start(rules: &Rules, script: &Script, observer: &mut impl Observer) -> Self {
        let mut running = rules.lineup.start(&script.deal(), rules.steps, observer);
        let mover = running.advance(observer);
        Self { running, mover, has_told_scores: false, actions: 0, answers: 0 }
    }

    /// The game as it stands after the script.
    pub fn after(rules: &Rules, script: &Script, observer: &mut impl Observer) -> Self {
        let mut table = Self::at_start(rules, script, observer);
        table.follow_learners(rules, script, observer);
        while table.follow_program(script, observer) {
            table.follow_learners(rules, script, observer);
        }
        table.has_told_scores = table.mover.is_none();
        table
    }

    /// Plays the learners' turns that the script has, up to a program's.
    pub fn follow_learners(
        &mut self,
        rules: &Rules,
        script: &Script,
        observer: &mut impl Observer,
    ) {
        while self.mover.is_some_and(|mover| mover < rules.learners)
            && let Some(&numbers) = script.actions.get(self.actions)
        {
            self.play_learner(coding::action(&self.running.view(), numbers), observer);
        }
    }

    /// Plays an action that the script has noted, and the compiled-in bots' turns that follow it.
    pub fn play_learner(&mut self, action: Action, observer: &mut impl Observer) {
        self.actions += 1;
        self.play(action, observer);
    }

    /// Plays a program's turn. If the script has an answer for it already, that one stands.
    pub fn play_program(&mut self, script: &mut Script, answer: Result<Action, Fault>) {
        if self.answers == script.answers.len() {
            script.note_answer(answer);
        }
        self.follow_program(script, &mut ());
    }

    /// Returns whether the script has the turn.
    fn follow_program(&mut self, script: &Script, observer: &mut impl Observer) -> bool {
        let Some((mover, answer)) = self.mover.zip(script.answer(self.answers)) else {
            return false;
        };
        self.answers += 1;
        let action = answer.unwrap_or_else(|fault| {
            self.running.fault(mover, fault, observer);
            Action::Wait
        });
        self.play(action, observer);
        true
    }

    fn play(&mut self, action: Action, observer: &mut impl Observer) {
        self.running.play(action, observer);
        self.mover = self.running.advance(observer);
    }

    pub fn score(&self, entrant: usize) -> i64 {
        self.running.game().players()[self.running.turn_of(entrant)].record().score()
    }
}
