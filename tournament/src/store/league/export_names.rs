//! The names that Canvas and Moodle give to what students have handed in.

/// A file or folder at the top of an export.
#[derive(Debug, PartialEq)]
pub struct Exported<'a> {
    pub student: Student<'a>,
    pub is_late: bool,
    /// What follows the system's prefix. It is empty for a student's folder.
    pub file: &'a str,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Student<'a> {
    /// The name and the user's id.
    Canvas(String),
    /// The number may be another in each assignment.
    Moodle { name: &'a str, number: &'a str },
}

impl<'a> Exported<'a> {
    pub fn parse(name: &'a str) -> Option<Self> {
        Self::of_moodle(name).or_else(|| Self::of_canvas(name))
    }

    /// `NAME_NUMBER_assignsubmission_KIND`, which has no number for those who are in no team.
    fn of_moodle(name: &'a str) -> Option<Self> {
        let (student, rest) = name.split_once("_assignsubmission_")?;
        let (name, number) = student.rsplit_once('_').unwrap_or((student, ""));
        let file = rest.split_once('_').map_or("", |(_kind, file)| file);
        Some(Self { student: Student::Moodle { name, number }, is_late: false, file })
    }

    /// `NAME_USERID_FILEID_FILE`. Anonymous grading has `anon` for the name, and letters in the id.
    fn of_canvas(name: &'a str) -> Option<Self> {
        let is_number = |part: &str| part.parse::<u64>().is_ok();
        let parts: Vec<&str> = name.split('_').collect();
        let id = (1..parts.len()).find(|&at| is_number(parts[at]) || parts[at - 1] == "anon")?;
        let file = match parts[id + 1..] {
            // A text or an address that was typed in has no file's id.
            [page @ ("text.html" | "link.html")] => page,
            [file_id, _, ..] if is_number(file_id) => name.splitn(id + 3, '_').last()?,
            _ => return None,
        };
        let (late, student): (Vec<&str>, Vec<&str>) =
            parts[..=id].iter().partition(|it| id > 1 && it.eq_ignore_ascii_case("late"));
        Some(Self { student: Student::Canvas(student.join("_")), is_late: !late.is_empty(), file })
    }

    /// The file's name without what Canvas adds when a name comes again: `-1` to `-7`, or a UUID.
    pub fn original_name(&self) -> Option<String> {
        let Student::Canvas(_) = self.student else { return None };
        let is_uuid = |text: &str| text.split('-').map(str::len).eq([8, 4, 4, 4, 12]);
        self.file.match_indices('-').filter(|(at, _)| *at > 0).find_map(|(at, _)| {
            let (stem, rest) = self.file.split_at(at);
            let (added, ending) = rest[1..].split_at(rest.find('.').unwrap_or(rest.len()) - 1);
            let is_added = matches!(added.as_bytes(), [b'1'..=b'7']) || is_uuid(added);
            is_added.then(|| format!("{stem}{ending}"))
        })
    }
}

#[test]
fn each_systems_names_give_the_student_and_the_file() {
    let canvas = |key: &str| Student::Canvas(key.into());
    let moodle = || Student::Moodle { name: "Ann O'Neil-Lee", number: "417" };
    for (name, student, is_late, file) in [
        ("leeann_101_5001_my_bot_2.py", canvas("leeann_101"), false, "my_bot_2.py"),
        ("leeann_LATE_101_5001_7_8_b.py", canvas("leeann_101"), true, "7_8_b.py"),
        ("late_101_5001_b.py", canvas("late_101"), false, "b.py"),
        ("leeann_101_text.html", canvas("leeann_101"), false, "text.html"),
        ("LATE_anon_Xy3kQ_5001_b.py", canvas("anon_Xy3kQ"), true, "b.py"),
        ("Ann O'Neil-Lee_417_assignsubmission_file", moodle(), false, ""),
        ("Ann O'Neil-Lee_417_assignsubmission_file_", moodle(), false, ""),
        ("Ann O'Neil-Lee_417_assignsubmission_file_my_bot.py", moodle(), false, "my_bot.py"),
    ] {
        assert_eq!(Exported::parse(name), Some(Exported { student, is_late, file }));
    }
    assert_eq!(["bot.py", "bot_2.py", "team_7_bot.py"].map(Exported::parse), [None, None, None]);
}

#[test]
fn only_what_canvas_adds_is_taken_off_a_name() {
    let uuid = "my-bot-0f8fad5b-d9cb-469f-a165-70867728950e.py";
    for (file, first) in [
        ("bot-1.py", Some("bot.py")),
        ("my-bot-7.tar.gz", Some("my-bot.tar.gz")),
        ("Makefile-2", Some("Makefile")),
        (uuid, Some("my-bot.py")),
        ("weights-2024.txt", None),
        ("-1.py", None),
    ] {
        let name = format!("a_1_2_{file}");
        assert_eq!(Exported::parse(&name).unwrap().original_name().as_deref(), first);
    }
}
