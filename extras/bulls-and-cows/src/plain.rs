//! The game as lines of text. Standard output carries nothing but what the display would show.

use std::io::{self, BufRead, Write};

use crate::code::{Answer, Code};
use crate::solver::{Outcome, Solver};

pub fn run() -> io::Result<()> {
    let mut solver = Solver::new();
    loop {
        writeln!(io::stdout(), "{}", solver.guess)?;
        match solver.hear(read_answer(solver.guess)?) {
            Outcome::Guessing(next) => solver = next,
            Outcome::Solved(_) => return Ok(()),
            Outcome::Contradiction => {
                writeln!(io::stdout(), "0000")?;
                return Err(io::Error::other("no secret fits those answers: check them and retry"));
            }
        }
    }
}

fn read_answer(guess: Code) -> io::Result<Answer> {
    for line in io::stdin().lock().split(b'\n') {
        if let Some(answer) = parse(&String::from_utf8_lossy(&line?)) {
            return Ok(answer);
        }
        writeln!(
            io::stderr(),
            "Answer {guess} with its bulls and then its cows, at most 4 in all, such as: 1 2"
        )?;
    }
    Err(io::Error::other(format!("the input ended with no answer to {guess}: a game ends at 4 0")))
}

fn parse(line: &str) -> Option<Answer> {
    let (bulls, cows) =
        line.trim_start_matches('\u{feff}').trim().split_once(char::is_whitespace)?;
    let bulls: u8 = bulls.parse().ok()?;
    let cows: u8 = cows.trim().parse().ok()?;
    (bulls.checked_add(cows)? <= 4).then_some(Answer { bulls, cows })
}
