//! Playing a run's games again, and the one test of whether its bots repeat them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use wbw_engine::{Deal, Game, Observer};

use crate::entrants::Field;
use crate::model::action_log::{ActionLogs, action_bits, digest};
use crate::model::{Finished, Result, Settings, Totals};
use crate::runner::{InOrder, Plan, Runner, observed};
use crate::threads::lock;

/// How often games are played again once one differs, to tell a change from chance.
const REPEATS: usize = 4;
/// Only this many turns of a game are compared.
const MOST_TURNS: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct Replays<'a> {
    pub runner: &'a Runner,
    pub field: &'a Arc<Field>,
    pub settings: Settings,
}

#[derive(Default)]
pub struct Findings {
    /// The bots that played one game in two ways, by their places in the field.
    pub differing_bots: BTreeSet<usize>,
    /// A game that did not end as it was counted. Unless some bot differs, one has changed.
    pub changed_game: Option<u64>,
    /// Those of the game that was played last.
    scores: Vec<i64>,
}

impl Replays<'_> {
    /// Shows each program its turns in `logs` again, and returns those that chose other actions.
    /// The logs gain the marks that come with the same actions.
    pub fn programs_that_differ(self, logs: &mut ActionLogs) -> Result<BTreeSet<usize>> {
        let mut differing = BTreeSet::new();
        let plan = Plan::of(self.field, self.settings).following(logs.clone());
        for found in self.runner.recheck(plan)? {
            differing.extend(found.has_differed.then_some(found.bot));
            if let Some(log) = logs.get_mut(&found.game) {
                log.add_marks(found.seat, found.marks, found.marks_end);
            }
        }
        Ok(differing)
    }

    /// Tests the programs against `logs`. Then plays `games`, and compares them with what was
    /// `counted` and with each other.
    pub fn test(self, games: &[u64], logs: &mut ActionLogs, counted: &Totals) -> Result<Findings> {
        let differing_bots = self.programs_that_differ(logs)?;
        let mut findings = Findings { differing_bots, ..Findings::default() };
        // Without a process, a second time costs little.
        let needs_programs = self.field.programs() > 0 && logs.is_empty();
        let mut first_turns = BTreeMap::new();
        for times in [if needs_programs { 1 } else { 2 }, REPEATS] {
            let games = games.repeat(times);
            self.observe(
                games,
                logs,
                |_| Turns(Vec::new()),
                |game, Turns(turns)| {
                    let first = first_turns.entry(game.game).or_insert_with(|| turns.clone());
                    let differing = first.iter().zip(&turns).find(|(one, other)| one != other);
                    let seated = self.settings.seated(self.field.bots.len(), game.game);
                    findings
                        .differing_bots
                        .extend(differing.map(|(it, _)| seated[it.seat as usize]));
                    if !counted.agree_with(&game) {
                        findings.changed_game.get_or_insert(game.game);
                    }
                    findings.scores = game.scores();
                    ControlFlow::Continue(())
                },
            )?;
            if findings.changed_game.is_none() {
                break;
            }
            // A new process shows chance that is drawn only once, as it starts.
            self.field.renew();
        }
        Ok(findings)
    }

    /// Tests the few games whose scores a run has stored. The programs play them too.
    pub fn test_checks(self, counted: &Totals) -> Result<Findings> {
        let games = Vec::from_iter(counted.checks.iter().map(|check| check.game));
        self.test(&games, &mut ActionLogs::new(), counted)
    }

    /// Files have hashes, but compiled-in bots can be told apart only by how they play. This is
    /// their scores in game 0 with no programs, or none if that game does not repeat.
    pub fn fingerprint(self) -> Result<Option<Vec<i64>>> {
        let Some(field) = &self.field.without_programs() else { return Ok(None) };
        let alone = Replays { field, settings: Settings { table: None, ..self.settings }, ..self };
        let nothing = Totals::new(field.bots.len(), None);
        let findings = alone.test(&[0, 0], &mut ActionLogs::new(), &nothing)?;
        Ok(findings.differing_bots.is_empty().then_some(findings.scores))
    }

    /// Plays games under an observer each, and hands both to `take` in order. Programs play only in
    /// the games that have no log.
    pub fn observe<O: Observer + Send + 'static>(
        self,
        games: Vec<u64>,
        logs: &ActionLogs,
        observer: impl Fn(&Deal) -> O + Send + Sync + 'static,
        mut take: impl FnMut(Finished, O) -> ControlFlow<()>,
    ) -> Result {
        let ended = Arc::<Mutex<BTreeMap<u64, O>>>::default();
        let shared = Arc::clone(&ended);
        let count = games.len() as u64;
        let plan = Plan::of_games(self.field, self.settings, games).following(logs.clone());
        let plan = plan.recording(count, move |number, deal| {
            let ended = Arc::clone(&shared);
            Ok(Some(observed(observer(deal), move |observer| {
                lock(&ended).insert(number, observer);
                Ok(())
            })))
        });
        let mut games = InOrder::start(self.runner, plan, 0..count);
        loop {
            let more = games.wait()?;
            let taken = games.try_for_each(|game| {
                let observer = lock(&ended).remove(&game.number).expect("each game is recorded");
                take(game, observer)
            });
            if taken.is_break() || !more {
                return Ok(());
            }
        }
    }
}

struct Turns(Vec<TurnDigest>);

#[derive(Clone, PartialEq)]
struct TurnDigest {
    seat: u32,
    action: u32,
}

impl Observer for Turns {
    fn frame(&mut self, game: &Game) {
        let turns = game.players().iter().map(|player| TurnDigest {
            seat: player.entrant() as u32,
            action: digest(action_bits(player.action())) as u32,
        });
        self.0.extend(turns.take(MOST_TURNS - self.0.len()));
    }
}
