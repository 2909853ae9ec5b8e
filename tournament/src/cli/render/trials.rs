//! The answers of `compare` and `tune` as text.

use super::{Grid, wrapped};
use crate::contests::{Compared, Contender, Difference, Objective, Tuned, Verdict};
use crate::model::bot_words;
use crate::text::{counted, harmless};

const PARTIAL: &str = "So far (partial): ";

pub fn comparison(compared: &Compared) -> String {
    let lead = if compared.partial { PARTIAL } else { "" };
    let verdict = wrapped(&harmless(&format!("Verdict: {}", verdict(compared))), 0);
    let body = if compared.is_plain() { two_means(compared) } else { versions_by_fields(compared) };
    format!("{lead}{body}{verdict}")
}

fn two_means(compared: &Compared) -> String {
    let ([a, b], lead) = ([0, 1].map(|side| &compared.bots[side]), &compared.differences[0]);
    let interval = lead.interval.map(|ends| range(Objective::Mean, ends));
    harmless(&format!(
        "{} of games, seed {}\n\nA {:9.2}  {}\nB {:9.2}  {}\n\n\
         A - B: {:+.2} points a game (95% interval: {})\n",
        counted(compared.games, "pair"),
        compared.seed,
        a.mean,
        a.bot,
        b.mean,
        b.bot,
        lead.difference,
        interval.unwrap_or("none, as it needs 100 pairs that vary".into()),
    ))
}

fn versions_by_fields(compared: &Compared) -> String {
    let (bots, objective) = (&compared.bots, compared.objective);
    let leader = (0..bots.len())
        .rev()
        .max_by(|&a, &b| bots[a].figure.total_cmp(&bots[b].figure))
        .unwrap_or(0);
    let mut gaps = Grid::new(["Bot", "Field", "Difference", "95% interval"], 1);
    for gap in compared.differences.iter().filter(|it| it.a == leader || it.b == leader) {
        let (other, sign) = if gap.b == leader { (gap.a, 1.0) } else { (gap.b, -1.0) };
        let turned =
            |[low, high]: [f64; 2]| if sign > 0.0 { [low, high] } else { [0.0 - high, 0.0 - low] };
        let interval =
            gap.interval.map_or("none yet".into(), |ends| range(objective, turned(ends)));
        let difference = signed(objective, 0.0 + sign * gap.difference);
        gaps.push([
            harmless(&bots[other].title),
            scope(gap, compared.fields.len()),
            difference,
            interval,
        ]);
    }
    format!(
        "{} for each bot in each field, seed {}\n\n{}\nAgainst {}, with intervals that all hold together:\n\n{}\n",
        counted(compared.games, "game"),
        compared.seed,
        figures(objective, bots.iter().map(|bot| (&*bot.title, bot)), &compared.fields),
        harmless(&bots[leader].title),
        gaps.table(),
    )
}

fn verdict(compared: &Compared) -> String {
    let place = if compared.fields.len() > 1 { "over these fields" } else { "in this field" };
    match (compared.verdict, compared.bots.len()) {
        (Verdict::Best(bot), 2) => {
            format!("{}. {} does better {place}.", ["a", "b"][bot], compared.bots[bot].title)
        }
        (Verdict::Best(bot), _) => {
            format!("winner. {} does best {place}.", compared.bots[bot].title)
        }
        (Verdict::Equal, bots) => {
            let who = if bots == 2 { "They" } else { "The leaders" };
            format!("equal. {who} differ by no more than the margin, {}.", compared.margin)
        }
        _ => "inconclusive. More --games or a wider --margin may settle it.".into(),
    }
}

pub fn tuning(tuned: &Tuned) -> String {
    let (lead, bot) = (if tuned.partial { PARTIAL } else { "" }, harmless(&tuned.bot));
    let searched =
        format!("{lead}Searched {}, seed {}.", counted(tuned.searched, "game"), tuned.seed);
    let Some([winner, start]) = &tuned.test else {
        return format!("{searched} The best so far, which is untested:\n\n{bot}\n");
    };
    let (objective, fields) = (tuned.objective, tuned.fields.len());
    let interval =
        |gain: &Difference| gain.interval.map_or("none".into(), |ends| range(objective, ends));
    let table = if fields == 1 && objective == Objective::Mean {
        let gain = &tuned.gains[0];
        format!(
            "Start {:9.2}\nTuned {:9.2}\nGain  {:+9.2}  (95% interval: {})\n",
            start.mean,
            winner.mean,
            gain.difference,
            interval(gain),
        )
    } else {
        let mut gains = Grid::new(["Field", "Gain", "95% interval"], 0);
        for gain in &tuned.gains {
            gains.push([scope(gain, fields), signed(objective, gain.difference), interval(gain)]);
        }
        let both = [("Start", start), ("Tuned", winner)].into_iter();
        format!("{}\n{}", figures(objective, both, &tuned.fields), gains.table())
    };
    let advice = if tuned.improved {
        ""
    } else {
        "That is no clear gain: keep the start, or spend more --games.\n"
    };
    let (games, each) =
        (counted(tuned.test_games, "game"), if fields > 1 { " in each field" } else { "" });
    format!("{searched} On {games}{each} that the search never saw:\n\n{table}\n{advice}{bot}\n")
}

/// Versions against fields, and what the fields are.
fn figures<'a>(
    objective: Objective,
    bots: impl Iterator<Item = (&'a str, &'a Contender)>,
    fields: &[Vec<String>],
) -> String {
    let (heading, apart) = (
        match objective {
            Objective::Mean => "Mean",
            Objective::Margin => "Margin",
            Objective::Wins => "Wins",
        },
        if fields.len() > 1 { fields.len() } else { 0 },
    );
    let numbered = (1..=apart).map(|field| format!("Field {field}"));
    let mut grid = Grid::new(["Bot".into(), heading.into()].into_iter().chain(numbered), 0);
    for (title, bot) in bots {
        let figures = [bot.figure].into_iter().chain(bot.by_field.iter().copied().take(apart));
        let plain = |figure| signed(objective, figure).trim_start_matches('+').to_owned();
        grid.push([harmless(title)].into_iter().chain(figures.map(plain)));
    }
    let legend = fields.iter().zip(1..).map(|(bots, number)| {
        wrapped(&format!("Field {number}: {}", bot_words(bots.iter().map(|it| &**it))), 0)
    });
    format!("{}\n{}", grid.table(), legend.collect::<String>())
}

fn scope(difference: &Difference, fields: usize) -> String {
    difference
        .field
        .or((fields == 1).then_some(0))
        .map_or("All".into(), |field| (field + 1).to_string())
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
