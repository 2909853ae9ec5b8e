use std::path::Path;

use crate::model::{Result, usage};

/// Words that no module or crate can be called, and names that the starters already use.
const TAKEN: &str = "abstract as async await become box break const continue crate do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub \
    ref return self static struct super trait true try type typeof unsafe unsized use virtual where \
    while yield wbw std core alloc test build deps examples incremental json math numpy random typing";
const TAKEN_TYPES: &str = "Action Balloon Map Math Override Params Player PlayerView Point2D Rng Self Simulation Stats Vec2 Vec3 View";

/// A new bot's name, as a type and as a file.
pub struct Name {
    pub camel: String,
    pub snake: String,
}

impl Name {
    pub fn new(given: &str) -> Result<Self> {
        let is_plain = given.chars().all(|c| c.is_ascii_alphanumeric() || "_- ".contains(c));
        if !is_plain || !given.starts_with(|c: char| c.is_ascii_alphabetic()) || given.len() > 32 {
            return Err(usage!(
                "`{given}` cannot name a bot: use up to 32 of A to Z, digits, _ and -, a letter first"
            ));
        }
        let words = given.split(['_', '-', ' ']).filter(|word| !word.is_empty());
        let camel: String = words.map(|word| word[..1].to_uppercase() + &word[1..]).collect();
        if TAKEN_TYPES.split(' ').any(|it| it == camel) || camel.eq_ignore_ascii_case("contest") {
            return Err(usage!("the name {camel} is taken: choose another, such as My{camel}"));
        }
        Ok(Self { snake: snake_case(&camel), camel })
    }

    pub fn fill(&self, template: &str) -> String {
        template.replace("Starter", &self.camel)
    }
}

/// Whether something of the user's is there, even a link that leads nowhere.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// A name for a file, module or crate.
pub fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    let mut after_lower = false;
    for c in name.chars() {
        if c.is_ascii_uppercase() && after_lower {
            snake.push('_');
        }
        after_lower = c.is_ascii_lowercase() || c.is_ascii_digit();
        snake.push(if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '_' });
    }
    if !snake.starts_with(|c: char| c.is_ascii_alphabetic()) {
        snake.insert_str(0, "bot_");
    }
    if TAKEN.split_whitespace().any(|word| word == snake) { snake + "_bot" } else { snake }
}

#[test]
fn any_accepted_name_gives_a_type_and_a_module() {
    let forms = |given| Name::new(given).map(|name| format!("{} {}", name.camel, name.snake)).ok();
    assert_eq!(forms("my-great bot2").unwrap(), "MyGreatBot2 my_great_bot2");
    assert_eq!(forms("HAL9000X").unwrap(), "HAL9000X hal9000_x");
    assert_eq!(forms("Loop").unwrap(), "Loop loop_bot");
    assert_eq!(["", "2fast", "../x", "Zoé", "View", "contest"].map(forms), [const { None }; 6]);
}
