//! Entries written for the 2015 controller.

use crate::harness::{Workspace, standing};
use crate::programs::assert_plays_as_twin;

fn entry(name: &str, members: &str, body: &str) -> String {
    format!(
        "package players;\nimport balloon.*;\nimport java.awt.geom.Point2D;\nimport java.util.*;\n\
         public class {name} extends Player {{\n  {members}\n  public {name}() {{ super(3, 3, 4); }}\n  \
         protected Action move(Map<Player, Point2D> map, Balloon balloon) {{\n    {body}\n  }}\n}}\n"
    )
}

#[test]
#[ignore = "needs Java"]
fn java_gives_the_bytes_that_rust_does() {
    assert_plays_as_twin("java", "Twin.java", "");
}

#[test]
#[ignore = "needs Java"]
fn a_2015_entry_keeps_its_habits() {
    let workspace = Workspace::new();
    let habits = "System.out.println(\"thinking \u{e9}\");
        if (keys == null) keys = new ArrayList<>(map.keySet());
        double luck = 0;
        for (Player other : map.keySet()) luck += other == this ? 0 : other.getLuck();
        if (++Counter.turns > 10 || !keys.equals(new ArrayList<>(map.keySet())) || luck != 7.99)
            throw new IllegalStateException();
        map.remove(this).setLocation(99, 99);
        return Counter.turns % 2 == 0 ? null : new Action.Movement(Double.NaN, 0);";
    let source = entry("Habits", "static List<Player> keys;", habits).replace('\n', "\r\n");
    workspace.write("les entrées/Habits.java", format!("\u{feff}{source}"));
    workspace.write(
        "les entrées/Tools.java",
        b"package players; // \xe9\nclass Counter { static int turns; }",
    );
    let run = "run 'les entrées' Weakling --games 5 --steps 10 --threads 1";
    let results = workspace.json(run);
    let bot = standing(&results, "Habits");
    assert!(bot["faults"] == 0 && bot["discarded"]["not_finite"] == 25, "{bot}");
    assert_eq!(results["bots"].as_array().unwrap().len(), 2);

    let compiled = || {
        std::fs::read_dir(workspace.path(".cache/wbw/java"))
            .unwrap()
            .map(|it| it.unwrap().metadata().unwrap().modified().unwrap())
            .collect::<Vec<_>>()
    };
    let before = compiled();
    workspace.write("les entrées/Unrelated.java", "class Unrelated { not Java }");
    workspace.ok(run);
    assert_eq!(compiled(), before);
    workspace.write(
        "les entrées/Tools.java",
        "package players; class Counter { static int turns = 1; }",
    );
    workspace.refuses("run --resume", &["the file of Habits has changed"]);
}

#[test]
#[ignore = "needs Java"]
fn mistakes_are_shown_as_java_gives_them() {
    let workspace = Workspace::new();
    workspace.write("bots/Typo.java", entry("Typo", "", "return nul;"));
    workspace
        .run("run bots/Typo.java")
        .exits(2)
        .says(&["bots/Typo.java:9: error: cannot find symbol"]);
    workspace.write(
        "bots/Thrower.java",
        entry("Thrower", "", "throw new IllegalStateException(\"oh\");"),
    );
    workspace
        .ok("run bots/Thrower.java --games 2")
        .says(&["IllegalStateException: oh", "Thrower.java:9"]);
    workspace.write("bots/Tool.java", "class Tool {}");
    workspace.refuses("run bots/Tool.java", &["no class that extends balloon.Player"]);
}

#[test]
#[ignore = "needs Java"]
fn a_slow_start_and_leftover_threads_are_no_faults() {
    let workspace = Workspace::new().setting("LC_ALL", "C");
    let members = "static { try { Thread.sleep(900); } catch (InterruptedException e) {} }
        static int others = Thread.activeCount();
        Timer timer = new Timer();";
    let body =
        "if (others > 1) throw new IllegalStateException(); return new Action.Movement(1, 0);";
    workspace.write("e/Zoé.java", entry("Zoé", members, body));
    workspace.write("e/Orphan.java", "class Orphan extends Unsent {}");
    let ran =
        workspace.ok("run e --games 3 --steps 2 --threads 1 --turn-timeout 0.8 --format json");
    let results = ran.says(&["holds one bot, Zoé.java"]).out.parse().unwrap();
    assert_eq!(standing(&results, "Zoé")["faults"], 0);
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python, Java and bubblewrap"]
fn helpers_and_resources_are_found_as_java_finds_them() {
    let workspace = Workspace::new();
    let has = "boolean has(String name) { return getClass().getResource(name) != null; }";
    let body = r#"boolean free = !System.getProperty("user.name").equals("bot");
        if (!has("data/weights.txt") || !has("/players/bias.txt") || has("rival.py") != free
            || has("/secret" + ".txt") != free || !free && has("../secret.txt")) throw new Error();
        return new Action.Movement(Strides.usual(), common.Strides.OTHER);"#;
    let source = entry("Tidy", has, body)
        .replace("import balloon", "import players.util.*; import players.spare.*; import balloon");
    workspace.write("players/Tidy.java", source);
    let strides = "public class Strides { public static int usual() { return Step.ONE; } }";
    workspace.write("players/util/Strides.java", format!("package players.util; {strides}"));
    workspace.write(
        "players/util/Step.java",
        "package players.util; class Step { static int ONE = 1; }",
    );
    workspace.write("players/util/Unused.java", "package players.util; class Unused { not Java }");
    workspace.write(
        "common/Strides.java",
        "package common; public class Strides { public static int OTHER; }",
    );
    workspace.write("players/spare/Spare.java", "package players.spare; class Spare { not Java }");
    for name in ["players/data/weights.txt", "players/bias.txt", "players/rival.py", "secret.txt"] {
        workspace.write(name, "1");
    }
    assert_eq!(
        workspace.plays("players/Tidy.java --sandbox"),
        workspace.plays("players/Tidy.java")
    );
    workspace.write("players/bias.txt", "2");
    workspace.refuses("run --resume --games 3", &["Tidy has changed"]);
    workspace.write("players/rival.py", crate::bots::python(""));
    let ran = workspace.ok("run players --games 1 --steps 1 --force").says(&["spare is left out"]);
    assert_eq!(ran.err.matches("left out").count(), 1, "{}", ran.err);
}

#[cfg(unix)]
#[test]
#[ignore = "needs Java"]
fn a_file_may_have_any_name() {
    let workspace = Workspace::new();
    workspace.write("e/Bot (1).java", entry("Bot", "", "return null;"));
    workspace.write("e/Other.JAVA", entry("Other", "", "return null;"));
    workspace.write("home/Far.java", entry("Far", "Tool tool;", "return null;"));
    workspace.write("home/Tool.java", "package players; class Tool {}");
    workspace.link("e/linked.java", "../home/Far.java");
    let results = workspace.json("run e --games 1 --steps 2");
    assert!(["Bot", "Other", "Far"].iter().all(|it| standing(&results, it)["faults"] == 0));
    workspace.write("Bot (2).java", entry("Bot", "", "return nul;"));
    workspace.run("run 'Bot (2).java'").exits(2).says(&["\nBot (2).java:9: error"]);
}

#[cfg(unix)]
#[test]
#[ignore = "needs Java"]
fn what_the_jvm_logs_stays_off_the_protocol() {
    let workspace = Workspace::new().setting("JAVA_TOOL_OPTIONS", "-XX:+UseLargePages -verbose:gc");
    workspace.write("Bot.java", entry("Bot", "", "System.gc(); return null;"));
    workspace.plays("Bot.java");
    let main = r#"class Main { public static void main(String[] words) throws Exception {
        System.gc(); new ProcessBuilder("./bot").inheritIO().start().waitFor(); } }"#;
    workspace.write("team/Main.java", main);
    workspace.write_program("team/bot", crate::bots::shell("", ""));
    workspace.write("team/bot.toml", "build = 'javac Main.java'\nrun = 'java Main'");
    workspace.plays("team");
}
