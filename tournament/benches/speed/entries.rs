//! The bots in files that the benchmark plays.

/// Bots of one kind.
#[derive(Clone, Copy)]
pub enum Kind {
    /// The seven contestants and Shepherd, in turn.
    Rust,
    Python,
    NumPy,
    JavaScript,
    Java,
    JavaWithStaticField,
    JavaSearcher,
    JavaTreeSearcher,
}

const RUST_BOTS: [(&str, &str); 8] = [
    ("Shepherd", "shepherd.rs"),
    ("AngryPenguin", "angry_penguin.rs"),
    ("BackAndForth", "back_and_forth.rs"),
    ("Hydrophobe", "hydrophobe.rs"),
    ("KeepAway", "keep_away.rs"),
    ("LuckyLoser", "lucky_loser.rs"),
    ("Repeller", "repeller.rs"),
    ("Weakling", "weakling.rs"),
];

impl Kind {
    /// The file name and the source of a copy, which is called `Bot` and its number.
    pub fn copy(self, number: usize) -> (String, String) {
        let (own_name, ending, source) = match self {
            Self::Rust => {
                let (name, file) = RUST_BOTS[number % RUST_BOTS.len()];
                (name, "rs", wbw_players::SOURCES.get_file(file).unwrap().contents_utf8().unwrap())
            }
            Self::Python => ("Starter", "py", include_str!("../../kits/python/starter.py")),
            Self::NumPy => ("Starter", "py", include_str!("../../kits/python/starter_numpy.py")),
            Self::JavaScript => ("Starter", "js", include_str!("../../kits/javascript/starter.js")),
            Self::Java => ("Starter", "java", include_str!("../../kits/java/Starter.java")),
            Self::JavaWithStaticField => ("Follower", "java", include_str!("bots/Follower.java")),
            Self::JavaSearcher => ("Searcher", "java", include_str!("bots/Searcher.java")),
            Self::JavaTreeSearcher => {
                ("TreeSearcher", "java", include_str!("bots/TreeSearcher.java"))
            }
        };
        let name = format!("Bot{number}");
        (format!("{name}.{ending}"), source.replace(own_name, &name))
    }
}
