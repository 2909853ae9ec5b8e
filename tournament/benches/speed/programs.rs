//! Bots that run in processes of their own, pinned with `wbw` to one core.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::baseline::COMMIT;
use crate::desk::Desk;
use crate::{medians, pair, procfs, report};

struct Starter {
    language: &'static str,
    /// The baseline's starter that it is measured against.
    old_language: &'static str,
    file: &'static str,
    /// A command that succeeds where it can run.
    needs: &'static [&'static str],
    games: [u32; 2],
    target: &'static str,
}

const PYTHON: Starter = Starter {
    language: "python",
    old_language: "python",
    file: "mine.py",
    needs: &["python3", "--version"],
    games: [100, 700],
    target: "at least 10, aim 25",
};
const STARTERS: [Starter; 4] = [
    PYTHON,
    Starter {
        language: "js",
        old_language: "js",
        file: "mine.js",
        needs: &["node", "--version"],
        games: [500, 2500],
        ..PYTHON
    },
    Starter {
        language: "numpy",
        needs: &["python3", "-c", "import numpy"],
        games: [1000, 4000],
        target: "at least 50, aim 100",
        ..PYTHON
    },
    Starter {
        language: "java",
        old_language: "java",
        file: "Mine.java",
        needs: &["javac", "-version"],
        games: [300, 1300],
        target: "at least 4, aim 10",
    },
];
const FIELD: usize = 40;

impl Starter {
    fn can_run(&self) -> bool {
        let mut probe = Command::new(self.needs[0]);
        let status =
            probe.args(&self.needs[1..]).stdout(Stdio::null()).stderr(Stdio::null()).status();
        let works = status.is_ok_and(|status| status.success());
        if !works {
            println!("{}: skipped, since `{}` fails", self.language, self.needs.join(" "));
        }
        works
    }
}

fn shepherd() -> &'static str {
    wbw_players::SOURCES.get_file("shepherd.rs").unwrap().contents_utf8().unwrap()
}

/// Builds Shepherd from its file, with every core.
fn desk_with_shepherd() -> (Desk, f64) {
    let desk = Desk::today();
    fs::write(desk.path("shepherd.rs"), shepherd()).unwrap();
    let seconds = desk.run("shepherd.rs --games 1").seconds;
    (desk.pinned(), seconds)
}

pub fn one_beside_the_seven() {
    let (desk, first_build) = desk_with_shepherd();
    report("The first build of a .rs entry, in seconds", first_build, "under 30");
    let [ratio, seconds] = medians(5, |round| {
        let marginal = |bots| desk.marginal(bots, [1000, 4000]);
        let [file, inside] =
            pair(round, || marginal("shepherd.rs contest"), || marginal("Shepherd contest"));
        file.assert_same_games(&inside);
        [file.seconds / inside.seconds, file.seconds]
    });
    report("Shepherd as a .rs entry: time against compiled in", ratio, "at most 4, aim 2.5");
    report("  ms for a game", 1e3 * seconds, "");

    for starter in STARTERS.iter().filter(|starter| starter.can_run()) {
        let (today, baseline) = (Desk::today().pinned(), Desk::baseline().pinned());
        let bots = format!("{} contest", starter.file);
        for (desk, language) in [(&today, starter.language), (&baseline, starter.old_language)] {
            desk.time(&format!("new Mine --lang {language}"));
            desk.run(&format!("{bots} --games 1"));
        }
        let [gain, seconds] = medians(5, |round| {
            let [new, old] = pair(
                round,
                || today.marginal(&bots, starter.games),
                || baseline.marginal(&bots, [5, 25]),
            );
            assert!([&new, &old].iter().all(|ran| ran.standing("Mine")["hits"] != 0));
            [old.seconds / new.seconds, new.seconds]
        });
        let what = format!("The {} starter: times faster than {COMMIT}", starter.language);
        report(&what, gain, starter.target);
        report("  ms for a game", 1e3 * seconds, "");
    }
}

pub fn fields() {
    let (desk, _) = desk_with_shepherd();
    let copy = |number| shepherd().replace("\"Shepherd\"", &format!("\"Bot{number}\""));
    let first_run = field(&desk, "rs", copy);
    report("  seconds to build each", first_run / FIELD as f64, "under 3");
    if PYTHON.can_run() {
        desk.time("new Mine --lang python");
        let starter = fs::read_to_string(desk.path(PYTHON.file)).unwrap();
        field(&desk, "py", |number| starter.replace("Mine", &format!("Bot{number}")));
    }
}

/// Reports on a folder of entries, and returns the seconds of its first run.
fn field(desk: &Desk, kind: &str, source: impl Fn(usize) -> String) -> f64 {
    fs::create_dir(desk.path(kind)).unwrap();
    for number in 0..FIELD {
        fs::write(desk.path(format!("{kind}/bot{number}.{kind}")), source(number)).unwrap();
    }
    let [first, start] =
        [(); 2].map(|()| desk.run(&format!("{kind}/ --games 1 --steps 1")).seconds);
    report(&format!("{FIELD} .{kind} entries: seconds to start and end"), start, "");
    for table in [8, FIELD] {
        let line = format!("{kind}/ --games 1000 --steps 100 --table {table}");
        let (ran, mib) = desk.watch(&line, Duration::from_millis(500), procfs::family_mib);
        assert_eq!(ran.standings().len(), FIELD);
        report(&format!("  seconds for 1000 games of 100 steps, {table} in each"), ran.seconds, "");
        report("  MiB in all processes", mib, "");
    }
    first
}
