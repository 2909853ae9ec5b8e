//! A bot is charged its own time, all of it, and nothing else.

use std::process::{Child, Command};

use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};

use crate::bots::kit_bot;
use crate::harness::{Workspace, standing};
use crate::league::support::league_of;

const THINK: &str = "
def think(seconds):
    start = time.thread_time()
    while time.thread_time() - start < seconds:
        pass
";

/// Keeps this thread, and all that it starts, to one core that these loops crowd.
struct BusyCore(Vec<Child>);

impl BusyCore {
    fn with(loops: usize) -> Self {
        let mut core = CpuSet::new();
        core.set(sched_getcpu());
        sched_setaffinity(None, &core).unwrap();
        let start = |_| Command::new("sh").args(["-c", "while :; do :; done"]).spawn().unwrap();
        Self((0..loops).map(start).collect())
    }
}

impl Drop for BusyCore {
    fn drop(&mut self) {
        for child in &mut self.0 {
            child.kill().unwrap();
            child.wait().unwrap();
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn waiting_for_a_core_is_not_a_bots_time_but_computing_and_sleeping_are() {
    let workspace = Workspace::new();
    for (name, turn) in
        [("Brief", "think(0.1)"), ("Long", "think(0.4)"), ("Sleepy", "time.sleep(600)")]
    {
        workspace.write(&format!("{name}.py"), kit_bot(name, THINK, turn));
    }
    let _busy = BusyCore::with(4);
    let run = "run Brief.py Long.py Sleepy.py --games 1 --steps 1 --turn-timeout 0.25";
    let results = workspace.json(run);
    let timeouts = |name| &standing(&results, name)["faults_by_cause"]["timeout"];
    assert_eq!(["Brief", "Long", "Sleepy"].map(timeouts), [0, 1, 1]);
    assert_eq!(results["reproducible"], false);
}

/// Each bot is quick at check-in, where the table has eight.
fn in_the_round(deed: &str) -> String {
    format!("if len(view.players) < 8: {deed}")
}

#[test]
#[ignore = "needs Python"]
fn the_budget_holds_throughout_a_round_and_is_that_bots_fault_alone() {
    let workspace = league_of(&[
        ("slow.py", &kit_bot("Slow", "", &in_the_round("time.sleep(0.1)"))),
        ("honest.py", &kit_bot("Honest", "", "pass")),
    ]);
    workspace.write("lg/league.toml", "sandbox = false\nhouse = []\nsteps = 30\ngame_budget = 0.2");
    let round = workspace.json("league lg --games 3");
    assert_eq!(standing(&round, "Slow")["faults_by_cause"]["budget"], 3);
    assert_eq!(standing(&round, "Slow")["placed_last"], "budget");
    assert_eq!(standing(&round, "Honest")["faults"], 0);
}

#[test]
#[ignore = "needs Python"]
fn what_a_thread_or_a_child_computes_between_turns_is_charged() {
    // On one core it computes as fast as its rivals do, however busy the machine is.
    let _one_core = BusyCore::with(0);
    for start in ["threading.Thread(target=work, daemon=True).start()", "os.fork() or work()"] {
        let workspace = league_of(&[]);
        let work = format!("{THINK}def work():\n    time.sleep(0.05); think(600)");
        let first_turn = in_the_round(&format!("view.step or ({start})"));
        workspace.write("lg/entries/ponderer.py", kit_bot("Ponderer", &work, &first_turn));
        for name in ["A", "B", "C", "D"] {
            let rival = kit_bot(name, THINK, &in_the_round("view.step == 1 and think(600)"));
            workspace.write(&format!("lg/entries/{name}.py"), rival);
        }
        let rules = "sandbox = false\nhouse = []\nsteps = 3\nturn_timeout = 60\ngame_budget = 0.2";
        workspace.write("lg/league.toml", rules);
        let round = workspace.json("league lg --games 1");
        assert_eq!(standing(&round, "Ponderer")["faults_by_cause"]["budget"], 1, "{start}");
    }
}

#[test]
#[ignore = "needs Python"]
fn sleep_counts_though_idle_threads_queue_for_a_core() {
    let start = "gate = threading.Barrier(31)
def idle():
    while True: gate.wait()
for _ in range(30): threading.Thread(target=idle, daemon=True).start()";
    let workspace = Workspace::new();
    workspace.write(
        "nap.py",
        kit_bot("Nap", start, "for _ in range(100): gate.wait(); time.sleep(0.025)"),
    );
    let _one_core = BusyCore::with(0);
    let results = workspace.json("run nap.py --games 1 --steps 1 --turn-timeout 0.7");
    assert_eq!(standing(&results, "Nap")["faults_by_cause"]["timeout"], 1);
}
