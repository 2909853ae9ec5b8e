//! A program is told of what it did wrong, and blamed for nothing else.

use rustix::process::{Pid, Signal, kill_process};

use crate::bots::{kit_bot, shell};
use crate::harness::{HANG_UP, Workspace, signal, standing, wait_until};

#[test]
fn a_stray_json_line_is_told_before_it_shifts_any_reply() {
    let workspace = Workspace::new();
    let at_five = |what: &str| shell("", &format!(r#"case $line in *'"step":5'*) {what};; esac"#));
    for thinking in ["true", "sleep 0.05"] {
        workspace
            .write_program("bot", at_five(&format!(r#"echo '{{"debug":"five"}}'; {thinking}"#)));
        let ran = workspace.ok("play ./bot --steps 10 --turn-timeout 20");
        ran.says(&["faulted at step 5", "extra line", "debug", "standard error"]);
    }
    // With no other reply after it, the same line is a way to wait.
    workspace.write_program("bot", at_five(r#"echo '{"debug":"five"}'; continue"#));
    assert!(!workspace.ok("play ./bot --steps 10").err.contains("faulted"));
}

#[test]
fn an_extra_action_is_told_too() {
    let workspace = Workspace::new();
    let twice = r#"case $line in *'"step":5'*) echo '{}';; esac; sleep 0.02"#;
    workspace.write_program("bot", shell("", twice));
    workspace.ok("play ./bot --steps 10 --turn-timeout 20").says(&["one line for each turn"]);
}

#[test]
fn an_extra_action_is_a_fault_though_each_line_comes_apart() {
    let workspace = Workspace::new();
    let twice = r#"case $line in *'"step":5'*) echo '{}'; sleep 0.05;; esac; sleep 0.01"#;
    workspace.write_program("bot", shell("", twice));
    let ran = workspace.ok("play ./bot --steps 10 --turn-timeout 20");
    ran.says(&["faulted at step", "one line for each turn"]);
}

#[test]
fn a_stop_during_start_up_or_a_build_blames_nobody() {
    let slow = ": > \"$BEGUN\"; sleep 600";
    for (bot, ending) in [("./bot", Signal::INT), ("./bot", HANG_UP), ("team", Signal::TERM)] {
        let workspace = Workspace::new();
        let begun = workspace.path("begun");
        let workspace = workspace.setting("BEGUN", begun.to_str().unwrap());
        workspace.write_program("bot", shell(slow, ""));
        workspace.write("team/bot.toml", format!("run = 'true'\nbuild = '{slow}'"));
        let child = workspace.start(&format!("run {bot} --start-timeout 600"));
        wait_until(|| begun.exists());
        let ran = signal(child, ending).exits(130);
        assert!(!ran.err.contains("error") && !ran.err.contains("no reply"), "{}", ran.err);
    }
}

#[test]
fn a_scheduler_that_signals_every_process_causes_no_fault() {
    let workspace = Workspace::new();
    workspace.write_program("bot", shell("echo $PPID $$ > pids", ""));
    let child =
        workspace.start("run ./bot --games 100000000 --steps 5 --threads 1 --turn-timeout 60");
    wait_until(|| workspace.path("out/run.json").exists());
    for pid in workspace.read("pids").split_whitespace() {
        let _ = kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap(), Signal::TERM);
    }
    let ran = signal(child, Signal::TERM).exits(130);
    assert!(!ran.err.contains("faulted") && !ran.err.contains("error"), "{}", ran.err);
}

#[test]
fn evidence_ends_where_the_bot_was_stopped() {
    let workspace = Workspace::new();
    let turn = "echo thinking >&2; read -r _ || :; echo '{}' || :; echo 'cut off' >&2";
    workspace.write_program("bot", shell("trap '' PIPE", turn));
    let ran = workspace.ok("run ./bot --games 2 --steps 1 --turn-timeout 0.5");
    let ran = ran.says(&["no reply within", "| thinking"]);
    let kept = workspace.read("out/faults.json");
    assert!(kept.contains("thinking") && !workspace.read("out/results.json").contains("thinking"));
    assert!(!(ran.err + &kept).contains("cut off"));
}

#[test]
fn all_bots_have_time_together_to_save_their_files() {
    let workspace = Workspace::new();
    // None saves until all three have been asked to end.
    let save = ": > asked-$1\n\
        until [ -e asked-a -a -e asked-b -a -e asked-c ]; do sleep 0.05; done\n\
        sleep 0.5; : > saved-$1; sleep 600";
    workspace.write_program("bot", shell("", "") + save);
    workspace
        .ok("run 'exec:./bot a' 'exec:./bot b' 'exec:./bot c' --games 2 --steps 2 --threads 1");
    assert!(["a", "b", "c"].iter().all(|it| workspace.path(&format!("saved-{it}")).exists()));
}

#[test]
fn a_signal_is_named() {
    let workspace = Workspace::new();
    workspace.write_program("bot", shell("", "kill -SEGV $$"));
    workspace.ok("play ./bot --steps 2").says(&["SIGSEGV"]);
}

#[test]
#[ignore = "needs Python"]
fn an_error_on_the_first_turn_is_not_called_slow() {
    let workspace = Workspace::new();
    workspace.write("typo.py", kit_bot("Typo", "time.sleep(0.05)", "view.chse(3)"));
    let ran = workspace.run("league --check typo.py --no-sandbox").exits(1);
    assert!(!ran.says(&["AttributeError"]).err.contains("budget"));
}

#[test]
#[ignore = "needs Python"]
fn each_kind_of_fault_has_its_place_a_count_and_a_game_to_watch() {
    let workspace = Workspace::new();
    let turn = "self.luck = luck = getattr(self, 'luck', None) or view.me.position[0]
        if view.step == 1 and luck < -5: raise ValueError('oh')
        if view.step == 2 and luck > 5: raise ValueError('oh')
        return view.flee()
    def game_over(self, score):
        if 0 < self.luck <= 5: raise KeyError('late')
    def unused(self, view):";
    workspace.write("moody.py", kit_bot("Moody", "", turn));
    let ran = workspace.ok("run moody.py contest --seed 1 --games 60 --steps 4 --format json");
    let results = ran.out.parse().unwrap();
    let bot = standing(&results, "Moody");
    let kinds = bot["fault_kinds"].as_array().unwrap();
    let places: Vec<_> = kinds.iter().map(|kind| kind["place"].as_str().unwrap()).collect();
    assert_eq!(
        std::collections::BTreeSet::from_iter(places.clone()),
        ["moody.py:11", "moody.py:7", "moody.py:8"].into()
    );
    assert_eq!(
        bot["faults"],
        kinds.iter().map(|kind| kind["count"].as_u64().unwrap()).sum::<u64>()
    );
    assert_eq!(ran.says(&places).err.matches("To replay it").count(), 3);

    std::fs::remove_file(workspace.path("moody.py")).unwrap();
    for (kind, place) in kinds.iter().zip(places) {
        let game = &kind["game"];
        assert!(workspace.read("out/report.html").contains(&format!("game-{game}-data")));
        let line = format!("line {}", place.trim_start_matches("moody.py:"));
        let step = format!("faulted at step {}", kind["step"]);
        workspace.ok(&format!("play --run out --game {game}")).says(&[&step, &line]);
    }
}
