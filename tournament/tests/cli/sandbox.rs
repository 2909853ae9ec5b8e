//! What the sandbox withholds, and what it must not.

use std::net::TcpListener;
use std::process::Command;

use crate::bots::{python, shell};
use crate::harness::Workspace;
use crate::programs::assert_plays_as_twin;

#[test]
#[ignore = "needs Python and bubblewrap"]
fn the_sandbox_leaves_a_bot_only_its_scratch_folder() {
    let workspace = Workspace::with_python().setting("SECRET", "1");
    workspace.write("secret", "mine");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let secret = workspace.path("secret");
    let port = listener.local_addr().unwrap().port();
    let bot = format!(
        "'exec:python3 unruly.py survey at:{} {port} {}'",
        secret.display(),
        std::process::id()
    );
    let reach = |flags: &str| {
        let ran = workspace.ok(&format!("play {bot} --steps 1 {flags}"));
        ran.err.lines().find_map(|line| line.split_once("can reach: ")).unwrap().1.to_owned()
    };
    assert_eq!(reach("--memory 128"), "scratch");
    assert!(!workspace.path("scratch").exists());
    assert_eq!(reach(""), "file network process variable write scratch");
}

#[test]
#[ignore = "needs Python, Node, Java and bubblewrap"]
fn each_language_plays_the_same_in_the_sandbox() {
    for (language, file) in
        [("python", "twin.py"), ("javascript", "twin.js"), ("java", "Twin.java")]
    {
        assert_plays_as_twin(language, file, "--sandbox");
    }
}

#[test]
fn without_bubblewrap_the_sandbox_refuses_to_run() {
    let workspace = Workspace::new().setting("PATH", "");
    workspace.write_program("bot", shell(": > ran", ""));
    workspace.refuses("run ./bot --sandbox", &["cannot be enforced"]);
    assert!(!workspace.path("ran").exists());
    workspace.plays("./bot");
    assert!(workspace.path("ran").exists());
}

/// What is said of a bot that does this before hello, and holds it for so many seconds.
fn holding(start: &str, seconds: f64) -> crate::harness::Ran {
    let workspace = Workspace::new();
    let imports = "import ctypes, mmap, subprocess, threading, time";
    workspace.write("bot.py", python(&format!("{imports}\n{start}\ntime.sleep({seconds})")));
    workspace.run("run bot.py --games 1 --steps 1 --sandbox --memory 128 --start-timeout 60")
}

const PROCESSES: &str = "for _ in range(N - 1): subprocess.Popen(['sleep', '60'])";
const THREADS: &str =
    "for _ in range(N): threading.Thread(target=time.sleep, args=[60], daemon=True).start()";
const MEMFD: &str = "file = os.memfd_create('')\nfor _ in range(N): os.write(file, bytes(1 << 20))";

#[test]
#[ignore = "needs Python and bubblewrap"]
fn each_way_over_a_cap_is_stopped() {
    let shared = "m = mmap.mmap(-1, 300 << 20)\nfor at in range(0, len(m), 4096): m[at] = 1";
    let headless = "def hoard(): time.sleep(0.3); kept = b'x' * (300 << 20); time.sleep(30)\n\
        threading.Thread(target=hoard).start()\nctypes.CDLL(None).pthread_exit(None)";
    for (start, cap) in [
        ("hoard = b'x' * (300 << 20)", "more than 128 MiB"),
        (shared, "more than 128 MiB"),
        (headless, "more than 128 MiB"),
        (&MEMFD.replace('N', "300"), "more than 128 MiB"),
        (&PROCESSES.replace('N', "65"), "more than 64 processes"),
        (&THREADS.replace('N', "1100"), "more than 1024 threads"),
        ("open('/dev/shm/x', 'wb').write(bytes(17 << 20))", "No space left"),
    ] {
        holding(start, 20.0).exits(2).says(&[cap]);
    }
    holding("assert ctypes.CDLL(None).shmget(0, 4096, 0o600) == -1", 0.0).exits(0);
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn only_what_is_held_counts_and_only_once() {
    let mapped = MEMFD.replace('N', "80") + "\nm = mmap.mmap(file, 0); m.find(b'x')";
    let forked = "hoard = b'x' * (60 << 20)\n\
        for _ in range(4):\n    if os.fork() == 0: time.sleep(60)";
    for start in [&*PROCESSES.replace('N', "64"), &THREADS.replace('N', "200"), &mapped, forked] {
        holding(start, 0.3).exits(0);
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn it_has_locks_a_user_and_a_host_name() {
    let start = "import getpass, multiprocessing, pwd, socket\n\
        multiprocessing.Lock()\n\
        assert getpass.getuser() == pwd.getpwuid(os.getuid()).pw_name == 'bot'\n\
        socket.gethostbyname(socket.gethostname())";
    holding(start, 0.0).exits(0);
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_virtual_environment_is_shown_however_it_is_named() {
    for flag in ["--symlinks", "--copies"] {
        let workspace = Workspace::new();
        let line = format!(
            "python3 -m venv --without-pip {flag} env && cd env/lib/*/site-packages && : > tactics.py"
        );
        let made = Command::new("sh").args(["-c", &line]).current_dir(workspace.path("")).status();
        assert!(made.unwrap().success());
        let bin = workspace.path("env/bin");
        let bot = python("import tactics");
        workspace.write("bot.py", &bot);
        workspace.write_program("named", format!("#!{}/python\n{bot}", bin.display()));
        workspace.write_program("sought", format!("#!/usr/bin/env python3\n{bot}"));
        workspace.plays("'exec:env/bin/python bot.py' --sandbox");
        workspace.plays("./named --sandbox");
        let path = format!("{}:{}", bin.display(), std::env::var("PATH").unwrap());
        let workspace = workspace.setting("PATH", &path);
        workspace.plays("bot.py --sandbox");
        workspace.plays("./sought --sandbox");
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_bot_that_cannot_start_gets_its_hint() {
    let workspace = Workspace::new();
    workspace.write_program("bot", shell("", "").replace('\n', "\r\n"));
    workspace.refuses("run ./bot --sandbox", &["line ends"]);
    workspace.write("bot.py", python("import helper"));
    workspace.write("helper.py", "");
    workspace.refuses("run bot.py --sandbox", &["No module named 'helper'", "hides helper.py"]);
    for mistake in ["import nosuch", "helper = = 1", "print('helper'); 1 / 0"] {
        workspace.write("bot.py", python(mistake));
        let said = workspace.run("run bot.py --sandbox").exits(2).says(&["Error"]).err;
        assert!(!said.contains("sandbox"), "{said}");
    }
}

/// Puts these shell scripts first on the path.
fn with_programs(workspace: Workspace, scripts: &[(&str, &str)]) -> Workspace {
    for (name, script) in scripts {
        workspace.write_program(&format!("shims/{name}"), format!("#!/bin/sh\n{script}\n"));
    }
    let path = format!("{}:{}", workspace.path("shims").display(), std::env::var("PATH").unwrap());
    workspace.setting("PATH", &path)
}

/// Its bubblewrap knows only the options of version 0.6.
fn with_old_bubblewrap() -> Workspace {
    let real = which::which("bwrap").unwrap();
    let script = format!(
        "case \" $* \" in
            ' --help ') {0} --help | grep -v -e --size -e -userns; exit ;;
            *' --size '* | *' --disable-userns '*) echo 'bwrap: Unknown option' >&2; exit 1 ;;
        esac
        exec {0} \"$@\"",
        real.display()
    );
    with_programs(Workspace::new(), &[("bwrap", &script)])
}

#[test]
#[ignore = "needs bubblewrap"]
fn saves_are_private_copies_and_the_limits_hold_with_old_and_new_bubblewrap() {
    let start = r#"
        test "$(cat data/seen)" = before; echo after > data/seen; echo > log; mkdir new
        if (echo > main.sh) || unshare --user true; then exit 1; fi
        for disk in /tmp /dev/shm data; do
            head -c 7000000 /dev/zero > $disk/small
            if head -c 2000000 /dev/zero > $disk/large; then exit 1; fi
        done"#;
    for workspace in [Workspace::new(), with_old_bubblewrap()] {
        workspace.write("team/bot.toml", "run = 'sh main.sh'\nsaves = ['data', 'log', 'new']");
        workspace.write("team/main.sh", shell(start, ""));
        workspace.write("team/data/seen", "before");
        let before = workspace.files("team");
        workspace.plays("team --sandbox --memory 64");
        assert!(workspace.files("team") == before);
    }
}

#[test]
#[ignore = "needs Java and bubblewrap"]
fn a_jdk_may_be_behind_shims() {
    let javac = which::which("javac").unwrap().canonicalize().unwrap();
    let workspace = Workspace::new();
    // A version manager has files of its own, which the sandbox does not show.
    workspace.write("version", javac.parent().unwrap().to_str().unwrap());
    let shim = format!(r#"exec "$(cat {})/${{0##*/}}" "$@""#, workspace.path("version").display());
    let workspace = with_programs(workspace, &[("java", &shim), ("javac", &shim)]);
    workspace.write("Starter.java", include_str!("../../kits/java/Starter.java"));
    workspace.plays("Starter.java --sandbox");
    workspace.write("team/bot.toml", "run = 'sh main.sh'");
    workspace.write("team/main.sh", shell("java -version", ""));
    workspace.plays("team --sandbox");
}

#[test]
#[ignore = "needs Java and bubblewrap"]
fn javac_is_confined_like_any_build() {
    let workspace = Workspace::new();
    let real = which::which("javac").unwrap().canonicalize().unwrap();
    // This one reports where it runs. Java 8 from conda-forge has no `release` file either.
    workspace.write("jdk/jre/lib/rt.jar", "");
    workspace.link("jdk/bin/java", real.with_file_name("java").to_str().unwrap());
    let report =
        "#!/bin/sh\necho \"java.home = $(dirname \"$0\")/..\"; case $1 in -J-Xshow*) exit; esac
        echo \"as $USER\" \"$@\"; ls \"$(dirname \"$0\")/../jre/lib\"; exit 1";
    workspace.write_program("jdk/bin/javac", report);
    let path =
        format!("{}:{}", workspace.path("jdk/bin").display(), std::env::var("PATH").unwrap());
    workspace.write("e/Starter.java", include_str!("../../kits/java/Starter.java"));
    workspace.setting("PATH", &path).refuses("run e", &["as bot -", "-J-Xmx1024m", "rt.jar"]);
}
