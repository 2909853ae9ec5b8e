//! A course, from its system's exports to the feedback and the grades.

use super::support::{KIT, files_with, grade_book, playing};
use crate::discovery::zipped;
use crate::harness::{Workspace, standing};

const STUDENTS: [&str; 4] = ["Müller", "Li", "Young", "Prince"];

/// How a system names a student's file in its first or second export, and the key that comes of it.
struct System {
    file: fn(student: usize, export: usize, name: &str) -> String,
    key: fn(student: usize) -> String,
}

const CANVAS: System = System {
    file: |student, export, name| {
        let late = if student == 2 && export == 1 { "_LATE" } else { "" };
        let name = if student < 2 && export == 1 { name.replace('.', "-1.") } else { name.into() };
        format!("{}{late}_10{student}_{export}00_{name}", STUDENTS[student].to_lowercase())
    },
    key: |student| format!("{}_10{student}", STUDENTS[student].to_lowercase()),
};

const MOODLE: System = System {
    file: |student, export, name| {
        let gap = if export == 0 { '/' } else { '_' };
        format!("A {}_{export}1{student}_assignsubmission_file{gap}{name}", STUDENTS[student])
    },
    key: |student| format!("A {}", STUDENTS[student]),
};

fn run_course(system: &System) {
    let workspace = Workspace::new();
    let import = |export, files: &[(usize, &str, &[u8])]| {
        let files = files
            .iter()
            .map(|&(student, name, bytes)| ((system.file)(student, export, name), bytes));
        workspace.write("export.zip", zipped(&Vec::from_iter(files)));
        workspace.json("league course --import export.zip")
    };
    let keys = [0, 1, 2, 3].map(system.key);
    let round = "league course --games 60 --steps 10";
    let bot = KIT.replace("Starter", "MyBot");
    let with_helper = format!("import pelican_helper\n{bot}");
    let shaky = bot.replace("        if ", "        assert view.seed % 3, 'penguin'\n        if ");
    let from_a_mac = zipped(&[("homework/bot.py", &*bot), ("__MACOSX/homework/._bot.py", "?")]);
    let two_bots = zipped(&[("a.py", &bot), ("b.py", &bot)]);
    let first = import(
        0,
        &[
            (0, "bot.py", with_helper.as_bytes()),
            (0, "pelican_helper.py", b"GAP = float(open('w.txt').read())"),
            (0, "w.txt", b"2.5"),
            (1, "homework.zip", &from_a_mac),
            (2, "report.pdf", b"%PDF"),
            (3, "both.zip", &two_bots),
        ],
    );
    assert_eq!(first["new"].as_array().unwrap().len(), 4);
    assert_eq!(playing(&workspace.json(round)).len(), 2);

    // One edit is broken, one student hands in the same again, one at last, and one nothing.
    let second = import(
        1,
        &[
            (0, "bot.py", with_helper.as_bytes()),
            (1, "homework.zip", &from_a_mac),
            (2, "bot.py", shaky.as_bytes()),
        ],
    );
    let lists = ["changed", "unchanged", "missing"].map(|list| second[list].clone());
    assert_eq!(
        lists,
        [&[&keys[0], &keys[2]][..], &[&keys[1]], &[&keys[3]]].map(|it| serde_json::json!(it))
    );
    assert_eq!(workspace.read(&format!("course/replaced/{}/w.txt", keys[0])), "2.5");
    let last = workspace.json(round);

    let grades = grade_book(&workspace, "course/rounds/002");
    let statuses = keys.each_ref().map(|key| &*grades[key]["status"]);
    assert_eq!(statuses, ["last good version", "played", "played", "set aside"]);
    assert!(grades[&keys[2]]["reason"].contains("AssertionError: penguin"));
    let errors = ["No module named 'pelican_helper'", "Mean score", "Traceback", "(a.py, b.py)"];
    for (key, error) in keys.iter().zip(errors) {
        let feedback = workspace.read(&format!("course/rounds/002/feedback/{key}.txt"));
        assert!(feedback.contains(error), "{feedback}");
        assert!(keys.iter().all(|other| other == key || !feedback.contains(other)), "{feedback}");
        assert!(!workspace.read("course/post.md").contains(key));
        assert_eq!(files_with(&workspace, "course/site", key), [""; 0]);
        let row = &grades[key];
        for figure in
            ["place", "games", "mean", "faults"].iter().filter(|_| !row["name"].is_empty())
        {
            assert_eq!(row[*figure].parse().ok(), standing(&last, &row["name"])[figure].as_f64());
            assert!(feedback.contains(&format!("played as {},", row["name"])), "{feedback}");
        }
    }
    let feedback = workspace.read(&format!("course/rounds/002/feedback/{}.txt", keys[2]));
    let (_, command) = feedback.split_once("To replay it: wbw play --run ").unwrap();
    let command = command.lines().next().unwrap();
    workspace.ok(&format!("play --run course/{command} --out g.json"));
    assert!(workspace.read("g.json").contains("penguin"));
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_class_goes_from_canvas_to_feedback_and_grades() {
    run_course(&CANVAS);
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_class_goes_from_moodle_to_feedback_and_grades() {
    run_course(&MOODLE);
}
