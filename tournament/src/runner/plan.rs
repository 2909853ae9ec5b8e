//! Which game each number stands for: who sits, and the deal.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use serde_json::value::RawValue;
use wbw_engine::{Deal, Lineup, Match, Outcome};

use super::recording::{OptionalRecording, Recording};
use crate::entrants::{Field, Member};
use crate::model::action_log::{ActionLog, ActionLogs};
use crate::model::{Finished, Result, Settings, Totals};
use crate::programs::protocol::GameStart;
use crate::programs::session::Program;

/// Of this few games it is quicker to keep every log than to find the highlights.
const FEW_GAMES: usize = 16;

type Recorder = dyn Fn(u64, &Deal) -> Result<Option<Box<dyn Recording>>> + Send + Sync;

pub struct Plan {
    fields: Vec<Arc<Field>>,
    pub(super) settings: Settings,
    /// From a number to a field's index and a deal.
    pick: Box<dyn Fn(u64) -> (usize, Deal) + Send + Sync>,
    /// Numbers from here on are not recorded.
    recorded: u64,
    recorder: Box<Recorder>,
    kept: WantedActions,
    /// The games that follow a log, and so need no program.
    logs: ActionLogs,
}

/// The games with programs that end with a log of their actions. More may.
#[derive(Clone, Default)]
pub struct WantedActions {
    pub games: Range<u64>,
    /// Whether those are kept too that may be some bot's best, worst or faulted.
    pub highlights: bool,
}

/// One game of a plan.
pub struct ScheduledGame {
    pub number: u64,
    pub deal: Deal,
    pub steps: u32,
    pub is_recorded: bool,
    pub log: Option<Arc<ActionLog>>,
    field: Arc<Field>,
    seated: Option<Vec<usize>>,
}

impl Plan {
    /// Each number is the game of that number.
    pub fn of(field: &Arc<Field>, settings: Settings) -> Self {
        Self::across(vec![Arc::clone(field)], settings, |game| (0, game))
    }

    /// Number `n` is game `games[n]`.
    pub fn of_games(field: &Arc<Field>, settings: Settings, games: Vec<u64>) -> Self {
        Self::across(vec![Arc::clone(field)], settings, move |number| (0, games[number as usize]))
    }

    /// `pick` gives a number's field, by index, and its game.
    pub fn across(
        fields: Vec<Arc<Field>>,
        settings: Settings,
        pick: impl Fn(u64) -> (usize, u64) + Send + Sync + 'static,
    ) -> Self {
        let pick = Box::new(move |number| {
            let (field, game) = pick(number);
            (field, Deal::shuffled(settings.seed, game))
        });
        Self {
            fields,
            settings,
            pick,
            recorded: 0,
            recorder: Box::new(|_, _| Ok(None)),
            kept: WantedActions::default(),
            logs: ActionLogs::new(),
        }
    }

    /// Every number is this one deal.
    pub fn of_deal(field: &Arc<Field>, settings: Settings, deal: Deal) -> Self {
        Self { pick: Box::new(move |_| (0, deal.clone())), ..Self::of(field, settings) }
    }

    /// Asks `recorder` for a recording of each number below `count`.
    pub fn recording(
        self,
        count: u64,
        recorder: impl Fn(u64, &Deal) -> Result<Option<Box<dyn Recording>>> + Send + Sync + 'static,
    ) -> Self {
        Self { recorded: count, recorder: Box::new(recorder), ..self }
    }

    pub fn keeping_actions(self, kept: WantedActions) -> Self {
        Self { kept, ..self }
    }

    /// Has each of these games follow its log.
    pub fn following(self, logs: ActionLogs) -> Self {
        Self { logs, ..self }
    }

    /// Its first field, which for a tournament is the only one.
    pub(super) fn field(&self) -> &Field {
        &self.fields[0]
    }

    /// The games that follow logs, in a plan whose numbers are games.
    pub(super) fn logged_games(&self) -> impl Iterator<Item = ScheduledGame> {
        self.logs.keys().map(|&game| self.game(game))
    }

    /// For each of these games, whether its actions are kept.
    pub(super) fn keeps_actions_of(&self, games: &[Finished]) -> Vec<bool> {
        let mut highlights = Vec::new();
        if self.kept.highlights && games.len() <= FEW_GAMES {
            return vec![true; games.len()];
        } else if self.kept.highlights {
            // A run's highlights are among those of its batches.
            let mut totals = Totals::new(self.field().bots.len(), self.settings.table);
            games.iter().for_each(|game| totals.add(game));
            highlights = totals.highlights();
        }
        let is_kept = |game| self.kept.games.contains(game) || highlights.contains(game);
        games.iter().map(|finished| is_kept(&finished.game)).collect()
    }

    pub(super) fn has_programs(&self) -> bool {
        self.fields.iter().any(|field| field.programs() > 0)
    }

    /// The most games that can share a batch, as far as that is known before their tables are.
    pub(super) fn games_at_once(&self) -> usize {
        let of_field = |field: &Arc<Field>| {
            let programs = field.members.iter().flat_map(|member| &member.program);
            let most = programs.map(|program| program.hello().games_at_once).min();
            most.filter(|_| self.settings.table.is_none()).unwrap_or(usize::MAX)
        };
        self.fields.iter().map(of_field).max().unwrap_or(usize::MAX)
    }

    pub(super) fn game(&self, number: u64) -> ScheduledGame {
        let (field, deal) = (self.pick)(number);
        let field = Arc::clone(&self.fields[field]);
        let steps = self.settings.steps;
        let seated = self.settings.tables(field.bots.len()).map(|it| it.seated(deal.game()));
        let log = self.logs.get(&deal.game()).cloned();
        ScheduledGame {
            number,
            deal,
            log,
            steps,
            is_recorded: number < self.recorded,
            field,
            seated,
        }
    }

    pub(super) fn start_recording(&self, game: &ScheduledGame) -> Result<OptionalRecording> {
        let started = game.is_recorded.then(|| (self.recorder)(game.number, &game.deal));
        Ok(OptionalRecording(started.transpose()?.flatten()))
    }
}

impl ScheduledGame {
    /// A game of a whole field, outside any plan.
    pub fn of(field: &Arc<Field>, deal: Deal, steps: u32) -> Self {
        let field = Arc::clone(field);
        Self { number: 0, deal, steps, is_recorded: false, log: None, field, seated: None }
    }

    pub fn seats(&self) -> usize {
        self.seated.as_ref().map_or(self.field.bots.len(), Vec::len)
    }

    /// Who sits, in line-up order.
    pub fn members(&self) -> impl Iterator<Item = &Member> {
        let bot = |seat: usize| self.seated.as_ref().map_or(seat, |seated| seated[seat]);
        (0..self.seats()).map(move |seat| &self.field.members[bot(seat)])
    }

    /// The programs that sit, each with its seat.
    pub fn programs(&self) -> impl Iterator<Item = (usize, &Arc<Program>)> {
        self.members()
            .enumerate()
            .filter_map(|(seat, member)| Some((seat, member.program.as_ref()?)))
    }

    /// The seat of a bot of the field, if it sits.
    pub fn seat_of(&self, bot: usize) -> Option<usize> {
        self.seated.as_ref().map_or(Some(bot), |seated| seated.binary_search(&bot).ok())
    }

    /// What a program is told as this game begins, if it is in slot 0 and is not recorded.
    pub fn game_start<'s>(
        &'s self,
        state: &Match,
        players: &'s RawValue,
        seat: usize,
    ) -> GameStart<'s> {
        let member = self.members().nth(seat).expect("the game has that seat");
        GameStart {
            slot: 0,
            seed: state.seed(seat).value(),
            classic: state.seed(seat).is_classic(),
            recorded: false,
            steps: self.steps,
            you: state.turn_of(seat),
            parameters: &member.record.parameters,
            players,
        }
    }

    pub fn lineup(&self) -> Cow<'_, Lineup> {
        let Some(seated) = &self.seated else { return Cow::Borrowed(&self.field.lineup) };
        let entrants = seated.iter().map(|&bot| self.field.lineup.entrants()[bot].clone());
        Cow::Owned(Lineup::new(entrants).expect("a table is a part of a line-up"))
    }

    pub fn finished(self, outcome: Outcome) -> Finished {
        Finished {
            number: self.number,
            game: self.deal.game(),
            seated: self.seated,
            outcome,
            log: None,
            strayed_from_log: false,
        }
    }
}
