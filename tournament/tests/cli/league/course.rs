//! A course, from its system's export to the grades.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::support::{KIT, files_with, grade_book, playing};
use crate::harness::{Workspace, standing};

const ANN: &str = "Ann Müller_417_assignsubmission_file";
const BO: &str = "Bo Li_418_assignsubmission_file";
const CY: &str = "Cy Young_419_assignsubmission_file";
const DI: &str = "Di Prince_420_assignsubmission_file";

type Files = BTreeMap<String, Vec<u8>>;

fn bot(name: &str) -> Vec<u8> {
    KIT.replace("Starter", name).into()
}

fn zipped(files: &Files) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Downloads all submissions, and unpacks them in place of the last ones.
fn export(workspace: &Workspace, submissions: &Files) {
    let entries = workspace.path("course/entries");
    let _ = fs::remove_dir_all(&entries);
    ZipArchive::new(Cursor::new(zipped(submissions))).unwrap().extract(entries).unwrap();
}

fn first_submissions() -> Files {
    let with_helper = [b"import ann_helper\n", &bot("Lobber")[..]].concat();
    let helper =
        "import pathlib\nGAP = float(pathlib.Path(__file__).with_name('w.txt').read_text())";
    let from_a_mac = Files::from([
        ("homework/Bo Li 3.py".into(), bot("Lobber")),
        ("__MACOSX/homework/._Bo Li 3.py".into(), vec![0, 5, 22, 7]),
    ]);
    let two_bots =
        Files::from([("Di Prince a.py".into(), bot("A")), ("Di Prince b.py".into(), bot("B"))]);
    Files::from([
        (format!("{ANN}/ann.py"), with_helper),
        (format!("{ANN}/ann_helper.py"), helper.into()),
        (format!("{ANN}/w.txt"), "2.5".into()),
        (format!("{BO}/homework.zip"), zipped(&from_a_mac)),
        (format!("{CY}/Cy Young report.pdf"), "%PDF".into()),
        (format!("{DI}/both.zip"), zipped(&two_bots)),
    ])
}

#[track_caller]
fn assert_no_student_is_published(workspace: &Workspace) {
    let post = workspace.read("course/post.md");
    for text in ["Müller", "Bo Li", "Young", "Prince", "assignsubmission", "ann_helper"] {
        assert!(!post.contains(text), "{post}");
        assert_eq!(files_with(workspace, "course/site", text), [""; 0], "{text}");
    }
}

#[test]
#[ignore = "needs Python and bubblewrap"]
fn a_course_goes_from_a_zip_export_to_the_grades() {
    let workspace = Workspace::new();
    let rules = "games = 12\nsteps = 30\nturn_timeout = 30\ngame_budget = 60\nrank_by = \"wins\"";
    workspace.write("course/league.toml", rules);
    let mut submissions = first_submissions();
    export(&workspace, &submissions);
    workspace.run("league course --check").exits(1).says(&["Di Prince a.py", "Di Prince b.py"]);
    let first = workspace.json("league course");
    assert_eq!(playing(&first), [format!("{ANN} Lobber 1"), format!("{BO} Lobber_2 1")]);
    assert_no_student_is_published(&workspace);

    // Bo hands in again, under other names. Ann's edit is broken.
    submissions.remove(&format!("{BO}/homework.zip"));
    submissions.insert(format!("{BO}/Bo Li final.py"), bot("Smasher"));
    submissions.remove(&format!("{ANN}/ann_helper.py"));
    export(&workspace, &submissions);
    let both = [format!("{ANN} Lobber 1"), format!("{BO} Lobber_2 2")];
    assert_eq!(playing(&workspace.json("league course")), both);
    let post = workspace.read("course/post.md");
    assert!(post.contains("Lobber: ModuleNotFoundError") && post.contains("last good version, 1"));

    // Cy's bot is in a round that was played too early, and then in the final.
    submissions.insert(format!("{CY}/bot.py"), bot("Cyclone"));
    export(&workspace, &submissions);
    let site = workspace.files("course/site");
    workspace.ok("league course --label Final");
    workspace.ok("league course --undo");
    assert!(workspace.read("course/post.md") == post && workspace.files("course/site") == site);
    let last = workspace.json("league course --label Final");
    assert!(workspace.read("course/post.md").contains("round 3 (Final)"));
    assert_no_student_is_published(&workspace);

    let grades = grade_book(&workspace, "course/rounds/003");
    let who = |key: &str| ["name", "version", "status"].map(|column| &*grades[key][column]);
    assert_eq!(grades.len(), 4);
    assert_eq!(who(ANN), ["Lobber", "1", "last good version"]);
    assert_eq!(who(BO), ["Lobber_2", "2", "played"]);
    assert_eq!(who(CY), ["Cyclone", "1", "played"]);
    assert_eq!(who(DI), ["", "", "set aside"]);
    assert!(grades[DI]["place"].is_empty() && grades[DI]["reason"].contains("Di Prince a.py"));
    for row in [ANN, BO, CY].map(|key| &grades[key]) {
        let own = standing(&last, &row["name"]);
        for figure in ["place", "games", "mean", "win_share", "hits", "faults"] {
            assert_eq!(row[figure].parse().ok(), own[figure].as_f64(), "{figure}");
        }
    }
}
