//! The calculator's picture, and where its buttons are.

use crate::calculator::{Button, Calculator};

/// Each `#` is a row of the digits.
const CASE: &str = "\
╭────────────────────────────────╮
│ ┌────────────────────────────┐ │
│ │#│ │
│ │#│ │
│ │#│ │
│ │#│ │
│ │#│ │
│ └────────────────────────────┘ │
│  ╭───────────╮  ╭───────────╮  │
│  │   COUNT   │  │   ENTER   │  │
│  │ ← / Space │  │ → / Enter │  │
│  ╰───────────╯  ╰───────────╯  │
╰────────────────────────────────╯
Think of four digits from 1 to 7.";

pub fn button_at(column: u16, row: u16) -> Option<Button> {
    match (column, row) {
        (3..=15, 8..=11) => Some(Button::Count),
        (18..=30, 8..=11) => Some(Button::Enter),
        _ => None,
    }
}

pub fn lines(calculator: &Calculator, tick: u128) -> Vec<String> {
    let display = calculator.display();
    let point = calculator.point(tick);
    let mut face = CASE.to_owned();
    for row in 0..5 {
        let digits = (display.chars().enumerate())
            .map(|(place, character)| digit_row(character, row, point == Some(place)));
        face = face.replacen('#', &digits.collect::<String>(), 1);
    }
    face.lines().map(String::from).chain([calculator.caption(), "Q quits.".into()]).collect()
}

fn digit_row(character: char, row: usize, point: bool) -> String {
    // Segments a to f go clockwise from the top, and g is the middle.
    let lit = match character {
        '0' => "abcdef",
        '1' => "bc",
        '2' => "abdeg",
        '3' => "abcdg",
        '4' => "bcfg",
        '5' => "acdfg",
        '6' => "acdefg",
        '7' => "abc",
        'b' => "cdefg",
        'c' => "deg",
        _ => "",
    };
    let cells = ["  aaa  ", " f   b ", "  ggg  ", " e   c ", "  ddd ."][row].chars();
    cells
        .map(|cell| match cell {
            '.' if point => '●',
            _ if !lit.contains(cell) => ' ',
            'a' | 'g' | 'd' => '━',
            _ => '┃',
        })
        .collect()
}
