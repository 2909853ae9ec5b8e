//! Entries written for the 2015 controller.

use crate::desk::{Desk, standing};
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
    let desk = Desk::new();
    let habits = "System.out.println(\"thinking \u{e9}\");
        if (keys == null) keys = new ArrayList<>(map.keySet());
        double luck = 0;
        for (Player other : map.keySet()) luck += other == this ? 0 : other.getLuck();
        if (++Counter.turns > 10 || !keys.equals(new ArrayList<>(map.keySet())) || luck != 7.99)
            throw new IllegalStateException();
        map.remove(this).setLocation(99, 99);
        return Counter.turns % 2 == 0 ? null : new Action.Movement(Double.NaN, 0);";
    let source = entry("Habits", "static List<Player> keys;", habits).replace('\n', "\r\n");
    desk.write("les entrées/Habits.java", format!("\u{feff}{source}"));
    desk.write(
        "les entrées/Tools.java",
        b"package players; // \xe9\nclass Counter { static int turns; }",
    );
    let run = "run 'les entrées' Weakling --games 5 --steps 10 --threads 1";
    let results = desk.json(run);
    let bot = standing(&results, "Habits");
    assert!(bot["faults"] == 0 && bot["discarded"]["not_finite"] == 25, "{bot}");
    assert_eq!(results["bots"].as_array().unwrap().len(), 2);

    let compiled = || {
        std::fs::read_dir(desk.path(".cache/wbw/java"))
            .unwrap()
            .map(|it| it.unwrap().metadata().unwrap().modified().unwrap())
            .collect::<Vec<_>>()
    };
    let before = compiled();
    desk.write("les entrées/Unrelated.java", "class Unrelated { not Java }");
    desk.ok(run);
    assert_eq!(compiled(), before);
    desk.write(
        "les entrées/Tools.java",
        "package players; class Counter { static int turns = 1; }",
    );
    desk.refuses("run --resume", &["the file of Habits has changed"]);
}

#[test]
#[ignore = "needs Java"]
fn mistakes_are_shown_as_java_gives_them() {
    let desk = Desk::new();
    desk.write("bots/Typo.java", entry("Typo", "", "return nul;"));
    desk.run("run bots/Typo.java").exits(2).says(&["bots/Typo.java:9: error: cannot find symbol"]);
    desk.write(
        "bots/Thrower.java",
        entry("Thrower", "", "throw new IllegalStateException(\"oh\");"),
    );
    desk.ok("run bots/Thrower.java --games 2")
        .says(&["IllegalStateException: oh", "Thrower.java:9"]);
    desk.write("bots/Tool.java", "class Tool {}");
    desk.refuses("run bots/Tool.java", &["no class that extends balloon.Player"]);
}

#[test]
#[ignore = "needs Java"]
fn a_slow_start_and_leftover_threads_are_no_faults() {
    let desk = Desk::new().setting("LC_ALL", "C");
    let members = "static { try { Thread.sleep(900); } catch (InterruptedException e) {} }
        static int others = Thread.activeCount();
        Timer timer = new Timer();";
    let body =
        "if (others > 1) throw new IllegalStateException(); return new Action.Movement(1, 0);";
    desk.write("e/Zoé.java", entry("Zoé", members, body));
    desk.write("e/Orphan.java", "class Orphan extends Unsent {}");
    let ran = desk.ok("run e --games 3 --steps 2 --threads 1 --turn-timeout 0.8 --format json");
    let results = ran.says(&["Orphan.java is left out"]).out.parse().unwrap();
    assert_eq!(standing(&results, "Zoé")["faults"], 0);
}
