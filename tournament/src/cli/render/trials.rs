//! The answers of `compare` and `tune` as text.

use super::{Grid, wrapped};
use crate::contests::{Compared, Contender, Difference, Objective, Tuned, Verdict};
use crate::model::bot_words;
use crate::text::{counted, harmless};

const PARTIAL: &str = "So far (partial): ";

pub fn comparison(compared: &Compared) -> String {
    let Compared { bots, fields, objective, .. } = compared;
    let lead = if compared.partial { PARTIAL } else { "" };
    let leader = bots.iter().rev().max_by(|a, b| a.figure.total_cmp(&b.figure)).unwrap_or(&bots[0]);
    let gaps = compared.differences.iter().filter_map(|gap| subtracting(&leader.name, gap));
    format!(
        "{lead}{} for each bot{}, seed {}\n\n{}\n{}\n{}\n{}",
        counted(compared.games, "game"),
        in_each_field(fields),
        compared.seed,
        figures(*objective, bots, fields),
        wrapped(&harmless(&format!("The difference from {}:", leader.name)), 0),
        differences(*objective, gaps, fields),
        wrapped(&harmless(&format!("Verdict: {}", verdict(compared))), 0),
    )
}

/// The difference with this bot as the one that is taken away, if it is one of the two.
fn subtracting(name: &str, gap: &Difference) -> Option<Difference> {
    let mut gap = gap.clone();
    if gap.a == name {
        std::mem::swap(&mut gap.a, &mut gap.b);
        // Negating a 0 would print as -0.
        gap.difference = 0.0 - gap.difference;
        gap.interval = gap.interval.map(|[low, high]| [0.0 - high, 0.0 - low]);
    }
    (gap.b == name).then_some(gap)
}

fn verdict(compared: &Compared) -> String {
    let place = if compared.fields.len() > 1 { "over these fields" } else { "in this field" };
    match compared.verdict {
        Verdict::Best(bot) => format!("winner. {} does best {place}.", compared.bots[bot].name),
        Verdict::Equal => {
            format!("equal. The leaders differ by no more than the margin, {}.", compared.margin)
        }
        Verdict::Inconclusive => {
            "inconclusive. An interval that includes 0 allows for rare games that have not come up \
             yet, and with few games that is most of its width. More --games or a wider --margin may \
             settle it."
                .into()
        }
    }
}

/// The last line is the winner alone, for a script to take.
pub fn tuning(tuned: &Tuned) -> String {
    let Tuned { fields, objective, .. } = tuned;
    let lead = if tuned.partial { PARTIAL } else { "" };
    let spent = format!("{lead}Played {}, seed {}.", counted(tuned.games, "game"), tuned.seed);
    let bot = harmless(&tuned.bot);
    let Some(test) = &tuned.test else {
        let status = if tuned.bot == tuned.start { "still the start" } else { "untested" };
        return format!("{spent} The best so far, which is {status}:\n\n{bot}\n");
    };
    let advice = if tuned.improved {
        ""
    } else {
        "That is no clear gain: keep the start, or spend more --games or --time.\n"
    };
    format!(
        "{spent} On {}{} that the search never saw:\n\n{}\nThe difference from Start:\n\n{}\n{advice}{bot}\n",
        counted(tuned.test_games, "game"),
        in_each_field(fields),
        figures(*objective, test, fields),
        differences(*objective, tuned.gains.iter().cloned(), fields),
    )
}

fn in_each_field(fields: &[Vec<String>]) -> &'static str {
    if fields.len() > 1 { " in each field" } else { "" }
}

/// Each bot's figure in each field, and what the fields are.
fn figures(objective: Objective, bots: &[Contender], fields: &[Vec<String>]) -> String {
    let heading = match objective {
        Objective::Mean => "Mean",
        Objective::Margin => "Margin",
        Objective::Wins => "Wins",
    };
    let apart = if fields.len() > 1 { fields.len() } else { 0 };
    let numbered = (1..=apart).map(|field| format!("Field {field}"));
    let mut grid = Grid::new(["Bot".into(), heading.into()].into_iter().chain(numbered), 0);
    for bot in bots {
        let figures = [bot.figure].into_iter().chain(bot.by_field.iter().copied().take(apart));
        let plain = |figure| signed(objective, figure).trim_start_matches('+').to_owned();
        grid.push([harmless(&bot.name)].into_iter().chain(figures.map(plain)));
    }
    let legend = fields.iter().zip(1..).map(|(bots, number)| {
        let bots = harmless(&bot_words(bots.iter().map(|it| &**it)));
        wrapped(&format!("Field {number}: {bots}"), 0)
    });
    format!("{}\n{}", grid.table(), legend.collect::<String>())
}

fn differences(
    objective: Objective,
    gaps: impl Iterator<Item = Difference>,
    fields: &[Vec<String>],
) -> String {
    let mut grid = Grid::new(["Bot", "Field", "Difference", "95% interval"], 0);
    for gap in gaps {
        let field = gap.field.or((fields.len() == 1).then_some(0));
        grid.push([
            harmless(&gap.a),
            field.map_or("All".into(), |field| (field + 1).to_string()),
            signed(objective, gap.difference),
            gap.interval.map_or("too few games".into(), |ends| range(objective, ends)),
        ]);
    }
    grid.table()
}

fn signed(objective: Objective, figure: f64) -> String {
    if objective == Objective::Wins {
        format!("{:+.1}%", 100.0 * figure)
    } else {
        format!("{figure:+.2}")
    }
}

/// An interval as `+1.20 to +3.40`.
fn range(objective: Objective, [low, high]: [f64; 2]) -> String {
    format!("{} to {}", signed(objective, low), signed(objective, high))
}
