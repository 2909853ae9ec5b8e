//! `cargo bench`: the figures of `docs/performance.md`, from whole commands whose results it checks.
//! Name parts to run only those, as in `cargo bench -- games cores`. It needs Linux.

mod baseline;
mod entries;
mod games;
mod league;
mod procfs;
mod programs;
mod scale;
mod workspace;

use workspace::Ran;

const PARTS: [(&str, fn()); 8] = [
    ("games", games::against_the_baseline),
    ("cores", scale::cores),
    ("growth", scale::growth),
    ("tables", scale::tables),
    ("others", games::others),
    ("programs", programs::one_beside_the_seven),
    ("fields", programs::whole_fields),
    ("league", league::rounds),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let names = PARTS.map(|(name, _)| name);
    if let Some(unknown) = wanted.iter().find(|it| !names.contains(&it.as_str())) {
        eprintln!("there is no part `{unknown}`: choose from {}", names.join(", "));
        std::process::exit(2);
    }
    if workspace::cache().exists() {
        std::fs::remove_dir_all(workspace::cache()).unwrap();
    }
    println!("{:<70}{:>10}  Target", "", "Measured");
    for (name, part) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|it| it == name) {
            println!("[{name}]");
            part();
        }
    }
}

fn report(what: &str, measured: f64, target: &str) {
    let places = if measured.abs() < 10.0 { 3 } else { 1 };
    println!("{what:<70}{measured:>10.places$}  {target}");
}

fn report_two_cores(what: &str, on_one: impl Fn() -> Ran, on_two: impl Fn() -> Ran) {
    let [gain] = medians(3, |round| {
        let [one, two] = pair(round, &on_one, &on_two);
        one.assert_same_games(&two);
        [one.seconds / two.seconds]
    });
    report(&format!("{what}: two cores against one"), gain, "at least 1.7");
}

/// The median of each figure over the rounds.
fn medians<const N: usize>(rounds: usize, round: impl FnMut(usize) -> [f64; N]) -> [f64; N] {
    let mut rounds: Vec<_> = (0..rounds).map(round).collect();
    std::array::from_fn(|figure| {
        rounds.sort_by(|a, b| a[figure].total_cmp(&b[figure]));
        rounds[rounds.len() / 2][figure]
    })
}

/// Does two things back to back, each going first in every other round, so that both meet the
/// same noise.
fn pair<T>(round: usize, a: impl FnOnce() -> T, b: impl FnOnce() -> T) -> [T; 2] {
    if round.is_multiple_of(2) {
        [a(), b()]
    } else {
        let b = b();
        [a(), b]
    }
}
