//! Scripted bots under any batch size, thread count and rival.

mod scripted;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wbw_engine::{Action, Deal, Entrant, Fault, FaultCause, Stats};

use self::scripted::{BAD_STEP, History, Misdeed, Script, ScriptedProcess};
use super::batch_sizer::BatchSizer;
use super::{Journal, Opponents, Plan, Runner, WantedActions};
use crate::entrants::{Field, Member};
use crate::model::{Finished, Limits, Settings, Stop};
use crate::programs::session::Program;
use crate::threads::lock;

const STEPS: u32 = 5;
const MS: Duration = Duration::from_millis(1);

/// The scripted bots, and then one that is compiled in.
struct Contest {
    field: Arc<Field>,
    settings: Settings,
    histories: Vec<Arc<Mutex<History>>>,
}

#[derive(Clone, Copy, Debug)]
struct Schedule {
    batch: usize,
    threads: usize,
}

const ONE_AT_A_TIME: Schedule = Schedule { batch: 1, threads: 1 };

fn settings(seed: u64) -> Settings {
    Settings { seed, steps: STEPS, table: None, limits: Limits::default() }
}

fn with_budget(seed: u64, milliseconds: u64) -> Settings {
    Settings {
        limits: Limits { game_ms: Some(milliseconds), ..Limits::default() },
        ..settings(seed)
    }
}

impl Contest {
    fn new(scripts: &[Script], settings: Settings) -> Self {
        let histories: Vec<Arc<_>> = scripts.iter().map(|_| Arc::default()).collect();
        let programs = scripts.iter().cloned().zip(histories.clone()).map(|(script, history)| {
            let start = move || Ok(ScriptedProcess::start(&script, &history));
            Member::program(Program::simulated(start, settings.limits).into(), "", "").unwrap()
        });
        let weakling = crate::roster().named("Weakling").next().unwrap();
        let members: Vec<_> =
            programs.chain(Member::compiled(weakling, "", &Stop::new())).collect();
        Self { field: Field::new(&members).unwrap(), settings, histories }
    }

    fn runner(&self, Schedule { batch, threads }: Schedule) -> Runner {
        let mut runner = Runner::new(threads, 0, self.settings, &Stop::new()).unwrap();
        runner.sizer = BatchSizer::up_to(batch, self.field.programs(), self.settings.steps).into();
        runner.clock = scripted::now;
        runner
    }

    fn play_on(&self, runner: &Runner, games: Vec<u64>) -> Vec<Finished> {
        let count = games.len();
        let kept = WantedActions { games: 0..u64::MAX, highlights: false };
        runner
            .all(Plan::of_games(&self.field, self.settings, games).keeping_actions(kept), count)
            .unwrap()
    }

    fn play(&self, games: u64, schedule: Schedule) -> Vec<Finished> {
        let programs = self.field.members.iter().flat_map(|member| &member.program);
        programs.for_each(|program| program.budget.allow(games));
        self.play_on(&self.runner(schedule), (0..games).collect())
    }

    fn play_each_in_new_processes(&self, games: u64) -> Vec<Finished> {
        let runner = self.runner(ONE_AT_A_TIME);
        let alone = |game| {
            self.field.renew();
            self.play_on(&runner, vec![game])
        };
        (0..games).flat_map(alone).collect()
    }

    /// The seed of the first bot, in a game that has everyone.
    fn seed_in(&self, game: u64) -> u64 {
        let deal = Deal::shuffled(self.settings.seed, game);
        self.field.lineup.start(&deal, 1, &mut ()).seed(0).value()
    }
}

fn fault_of(game: &Finished, bot: usize) -> Option<&Fault> {
    game.records().find(|&(it, _)| it == bot)?.1.fault.as_deref()
}

fn count_faults(games: &[Finished], bot: usize, cause: FaultCause) -> usize {
    games.iter().filter(|game| fault_of(game, bot).is_some_and(|it| it.cause == cause)).count()
}

fn any_schedule() -> impl Strategy<Value = Schedule> {
    (1..80_usize, 1..5_usize).prop_map(|(batch, threads)| Schedule { batch, threads })
}

fn any_script() -> impl Strategy<Value = Script> {
    use Misdeed::*;
    let misdeeds =
        [Crash, CrashAtStart, CrashAtEnd, Hang, AnswerLate, Garbage, ReportFault, TakeAllMemory];
    let misdeed = prop::option::weighted(0.7, (prop::sample::select(misdeeds.to_vec()), 1..12_u64));
    let protocol = (prop::bool::weighted(0.2), prop::option::weighted(0.3, 1..6_usize));
    let times = (prop::sample::select(vec![0, 1, 150, 900]), prop::sample::select(vec![0, 3]));
    let memory = (prop::sample::select(vec![0, 3, 40]), any::<bool>(), prop::bool::weighted(0.2));
    (misdeed, protocol, times, memory).prop_map(|(misdeed, protocol, times, memory)| Script {
        is_protocol_1: protocol.0,
        games_at_once: protocol.1,
        // Protocol 1 has neither an end nor a way to report a fault.
        misdeed: misdeed.filter(|it| !(protocol.0 && [CrashAtEnd, ReportFault].contains(&it.0))),
        turn_time: times.0 * MS,
        crowding: times.1,
        memory_for_a_game: memory.0,
        leaks: memory.1,
        quits_after_games: memory.2,
        ..Script::default()
    })
}

/// The cause and the step of the fault that a misdeed is.
fn expected_fault(misdeed: Misdeed) -> (FaultCause, u32) {
    match misdeed {
        Misdeed::CrashAtStart => (FaultCause::Crash, 0),
        Misdeed::CrashAtEnd => (FaultCause::Crash, STEPS),
        Misdeed::Hang | Misdeed::AnswerLate => (FaultCause::Timeout, BAD_STEP),
        Misdeed::Garbage => (FaultCause::Protocol, BAD_STEP),
        _ => (FaultCause::Crash, BAD_STEP),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 100, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn games_end_as_they_do_one_at_a_time_in_new_processes(
        scripts in prop::collection::vec(any_script(), 1..5),
        schedule in any_schedule(),
        has_tables: bool,
        seed: u64,
    ) {
        let table = (has_tables && scripts.len() > 1).then_some(2);
        let settings = Settings { table, ..settings(seed) };
        let batched = Contest::new(&scripts, settings).play(30, schedule);
        let alone = Contest::new(&scripts, settings).play_each_in_new_processes(30);
        prop_assert_eq!(batched.len(), 30);
        for (batched, alone) in batched.iter().zip(&alone) {
            prop_assert_eq!(&batched.outcome, &alone.outcome);
            prop_assert_eq!(&batched.log, &alone.log);
        }
    }

    #[test]
    fn a_game_is_what_its_log_says_and_its_bots_repeat_it(
        scripts in prop::collection::vec(any_script(), 1..5),
        schedule in any_schedule(),
        seed: u64,
    ) {
        let contest = Contest::new(&scripts, settings(seed));
        let played = contest.play(8, schedule);
        let logs = || played.iter().map(|game| (game.game, game.log.clone().unwrap())).collect();
        let plan = || Plan::of(&contest.field, contest.settings).following(logs());
        let runner = contest.runner(schedule);
        for (followed, played) in runner.all(plan(), 8).unwrap().iter().zip(&played) {
            prop_assert_eq!(&followed.outcome, &played.outcome);
            prop_assert!(!followed.strayed_from_log);
        }
        let rechecked = runner.recheck(plan()).unwrap();
        prop_assert_eq!(rechecked.iter().filter(|it| !it.has_differed).count(), 8 * scripts.len());
    }

    #[test]
    fn a_bot_faults_just_where_it_misbehaves_whatever_its_rival_does(
        scripts in [any_script(), any_script()],
        schedule in any_schedule(),
        seed: u64,
    ) {
        let contest = Contest::new(&scripts, settings(seed));
        for game in contest.play(30, schedule) {
            let expected = scripts[0].misdeed_in(contest.seed_in(game.game)).map(expected_fault);
            prop_assert_eq!(fault_of(&game, 0).map(|it| (it.cause, it.step)), expected);
        }
    }

    #[test]
    fn a_bot_within_its_budget_has_no_fault_however_its_time_is_spread(
        rival in any_script(),
        schedule in any_schedule(),
        one_in in 1..10_u64,
        crowding in 0..4_u32,
        seed: u64,
    ) {
        let think = 900 * MS;
        let script = Script { misdeed: Some((Misdeed::Think(think), one_in)), crowding, ..Script::default() };
        let scripts = [script, rival];
        let dry_run = Contest::new(&scripts, settings(seed));
        let slow = (0..30).filter(|&it| scripts[0].misdeed_in(dry_run.seed_in(it)).is_some()).count();
        let mean = (think * slow as u32 / 30).as_millis() as u64;
        let games = Contest::new(&scripts, with_budget(seed, mean + 1)).play(30, schedule);
        prop_assert_eq!(games.iter().find_map(|game| fault_of(game, 0)), None);
    }

    #[test]
    fn a_bot_over_its_budget_is_stopped_and_its_rival_is_not(
        is_protocol_1: bool,
        turn_ms in 3..200_u32,
        schedule in any_schedule(),
        seed: u64,
    ) {
        let slow = Script { is_protocol_1, turn_time: turn_ms * MS, ..Script::default() };
        let quick = Script { turn_time: MS, ..Script::default() };
        let contest = Contest::new(&[slow, quick], with_budget(seed, 10));
        let games = contest.play(100, schedule);
        prop_assert!(count_faults(&games, 0, FaultCause::Budget) > 0);
        prop_assert_eq!(games.iter().find_map(|game| fault_of(game, 1)), None);
        // Its allowance is a second, and each worker may wait a little beyond that.
        prop_assert!(lock(&contest.histories[0]).time < Duration::from_secs(2 + 3 * schedule.threads as u64));
    }

    #[test]
    fn a_reply_too_many_is_a_fault_in_that_game_however_late_it_comes(
        schedule in any_schedule(),
        seed: u64,
    ) {
        let misdeed = Some((Misdeed::ExtraLine, 3));
        let script = Script { is_protocol_1: true, misdeed, turn_time: MS, ..Script::default() };
        let contest = Contest::new(std::slice::from_ref(&script), settings(seed));
        for game in contest.play(10, schedule) {
            let expected = script.misdeed_in(contest.seed_in(game.game)).map(|_| FaultCause::Protocol);
            prop_assert_eq!(fault_of(&game, 0).map(|it| it.cause), expected);
        }
    }

    #[test]
    fn games_that_pause_for_a_learner_end_as_they_do_alone(
        scripts in prop::collection::vec(any_script(), 1..3),
        seed: u64,
    ) {
        let together = play_with_a_learner(&scripts, (0..12).map(|it| Deal::shuffled(seed, it)).collect());
        let alone = (0..12).flat_map(|it| play_with_a_learner(&scripts, vec![Deal::shuffled(seed, it)]));
        prop_assert_eq!(together, alone.collect::<Vec<_>>());
    }
}

/// A game's actions and faults.
type Record = (Vec<u8>, Vec<(usize, Fault)>);

fn play_with_a_learner(scripts: &[Script], deals: Vec<Deal>) -> Vec<Record> {
    let learner = Member::learner(&Entrant::driven("Me", Stats::new(4.0, 2.0, 4.0)));
    let field = Field::with_first(&learner, &Contest::new(scripts, settings(0)).field.members);
    let mut batches = Opponents::new(field.unwrap(), STEPS);
    let mut journals: Vec<_> = deals.iter().map(|_| Journal::default()).collect();
    let mut games: Vec<_> = deals.into_iter().map(|it| batches.open(it, &journals[0])).collect();
    for _ in 0..STEPS {
        batches.play(&mut games, &mut journals).unwrap();
        for (game, journal) in games.iter_mut().zip(&mut journals) {
            assert_eq!(game.mover(), Some(0));
            let action: Action = game.state().view().chase(0.0);
            game.play(action, journal);
        }
    }
    batches.play(&mut games, &mut journals).unwrap();
    assert!(games.iter().all(|game| game.mover().is_none()));
    let record = |journal: &Journal| {
        let mut faults = journal.faults().to_vec();
        faults.sort_by_key(|&(seat, _)| seat);
        (journal.actions().to_vec(), faults)
    };
    journals.iter().map(record).collect()
}

#[test]
fn games_that_a_rival_has_it_shown_again_cost_a_bot_nothing() {
    let steady = Script { turn_time: 2 * MS, ..Script::default() };
    let rival = Script { misdeed: Some((Misdeed::CrashAtEnd, 2)), ..Script::default() };
    let contest = Contest::new(&[rival, steady], with_budget(1, 2 * u64::from(STEPS)));
    let games = contest.play(64, Schedule { batch: 64, threads: 1 });
    assert_eq!(games.iter().find_map(|game| fault_of(game, 1)), None);
    assert!(lock(&contest.histories[1]).time > 2 * (64 * STEPS * 2 * MS));
}

#[test]
fn a_bot_that_only_restarts_runs_out_of_time_too() {
    let script =
        Script { misdeed: Some((Misdeed::Crash, 1)), start_time: 5000 * MS, ..Script::default() };
    let games = Contest::new(&[script], with_budget(1, 100)).play(100, ONE_AT_A_TIME);
    let causes = [FaultCause::Crash, FaultCause::Budget].map(|it| count_faults(&games, 0, it));
    assert_eq!(causes, [14, 86]);
}

#[test]
fn a_slow_bot_finishes_games_every_few_seconds_and_they_end_the_same() {
    let settings = Settings { steps: 200, ..settings(1) };
    let slow = Contest::new(&[Script { turn_time: MS, ..Script::default() }], settings);
    let games = slow.play(400, Schedule { batch: 400, threads: 1 });
    let history = lock(&slow.histories[0]);
    assert!(history.starts[0] == 400 && (15..=25).contains(&history.starts[1]));
    assert!(history.ends.windows(2).all(|ends| ends[1] - ends[0] < 7000 * MS));

    let quick =
        Contest::new(&[Script::default()], settings).play(400, Schedule { batch: 400, threads: 1 });
    assert!(games.iter().zip(quick).all(|(one, other)| one.log == other.log));
}

#[test]
fn a_busy_machine_does_not_shrink_batches() {
    let script = Script { turn_time: MS / 2, crowding: 20, ..Script::default() };
    let contest = Contest::new(&[script], Settings { steps: 200, ..settings(1) });
    contest.play(120, Schedule { batch: 40, threads: 1 });
    assert_eq!(lock(&contest.histories[0]).starts, [40; 3]);
}

#[test]
fn runtimes_that_warm_up_are_not_taken_for_slow_bots() {
    let script = Script { warm_up: 2 * MS, ..Script::default() };
    let contest = Contest::new(&vec![script; 12], Settings { steps: 1000, ..settings(1) });
    contest.play(40, Schedule { batch: 20, threads: 1 });
    assert_eq!(lock(&contest.histories[0]).starts, [20, 20]);
}

#[test]
fn only_a_bot_that_can_have_no_kit_is_told_to_flush() {
    for is_protocol_1 in [false, true] {
        let script =
            Script { is_protocol_1, misdeed: Some((Misdeed::Hang, 1)), ..Script::default() };
        let games = Contest::new(&[script], settings(1)).play(1, ONE_AT_A_TIME);
        assert_eq!(fault_of(&games[0], 0).unwrap().message.contains("flush"), is_protocol_1);
    }
}

#[test]
fn no_game_starts_once_the_stop_token_has_been_used() {
    let contest = Contest::new(&[Script::default()], settings(1));
    let stop = Stop::new();
    stop.stop();
    let runner = Runner::new(1, 0, contest.settings, &stop).unwrap();
    let plan = Plan::of(&contest.field, contest.settings);
    let job = runner.start(plan, std::iter::once(0..9), Vec::new());
    // The caller may be slow to look, as on a busy machine.
    std::thread::sleep(50 * MS);
    assert_eq!(job.take().flatten().count(), 0);
}

#[test]
fn a_bot_that_is_too_slow_for_all_its_games_at_once_is_rechecked_in_each_alone() {
    let slow = Script { turn_time: 400 * MS, ..Script::default() };
    let contest = Contest::new(&[slow], settings(1));
    let played = contest.play(4, ONE_AT_A_TIME);
    let logs = played.iter().map(|game| (game.game, game.log.clone().unwrap())).collect();
    *contest.histories[0].lock().unwrap() = History::default();
    let plan = Plan::of(&contest.field, contest.settings).following(logs);
    assert_eq!(contest.runner(ONE_AT_A_TIME).recheck(plan).unwrap().len(), 4);
    let history = contest.histories[0].lock().unwrap();
    assert_eq!((&history.starts[..], history.ends.len()), (&[4, 1, 1, 1, 1][..], 4));
}
