//! One game of an environment, as plain data and as a game in play.

use wbw::{Action, Deal, Lineup, Observer};
use wbw_engine::Match;
use wbw_logs::{JsonWriter, Recorder};

use crate::coding::{self, ACTION_SIZE};

/// What all of an environment's games share. The learners are the first entrants.
pub struct Rules {
    pub lineup: Lineup,
    pub steps: u32,
}

/// All that it takes to play a game again up to the present turn.
#[derive(Clone, Default)]
pub struct Script {
    pub seed: u64,
    pub game: u64,
    pub actions: Vec<[f32; ACTION_SIZE]>,
}

/// A game that has reached a learner's turn, or its end.
pub struct Table {
    pub running: Match,
    /// The learner whose turn it is.
    pub mover: Option<usize>,
    /// The first learner's place in the turn order.
    pub first_turn: usize,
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
        }
    }

    /// The JSON log of the steps that are complete.
    pub fn log(&self, rules: &Rules) -> std::io::Result<Vec<u8>> {
        let mut log = Vec::new();
        let mut recorder = Recorder::new(&self.deal(), JsonWriter::new(&mut log));
        Table::new(rules, self, &mut recorder);
        recorder.finish()?;
        Ok(log)
    }
}

impl Table {
    /// The game as it stands after the script.
    pub fn new(rules: &Rules, script: &Script, observer: &mut impl Observer) -> Self {
        let mut running = rules.lineup.start(&script.deal(), rules.steps, observer);
        let mut table = Self { mover: running.advance(observer), running, first_turn: 0 };
        table.first_turn = table.turn_of(0);
        for &numbers in &script.actions {
            table.play(coding::action(&table.running.view(), numbers), observer);
        }
        table
    }

    /// Plays an action that the script has noted, and gives the first learner's change of score.
    /// A game that is over gives way to the script's instead.
    pub fn step(&mut self, rules: &Rules, script: &Script, action: Action) -> i64 {
        if self.mover.is_none() {
            *self = Self::new(rules, script, &mut ());
            return 0;
        }
        let before = self.first_score();
        self.play(action, &mut ());
        self.first_score() - before
    }

    /// Plays the mover's turn, and the opponents' turns that follow it.
    fn play(&mut self, action: Action, observer: &mut impl Observer) {
        self.running.play(action, observer);
        self.mover = self.running.advance(observer);
    }

    /// An entrant's place in the turn order.
    pub fn turn_of(&self, entrant: usize) -> usize {
        let mut players = self.running.game().players().iter();
        players.position(|player| player.entrant() == entrant).expect("it is in the line-up")
    }

    fn first_score(&self) -> i64 {
        self.running.game().players()[self.first_turn].record().score()
    }
}
