//! How a bot's place differs from the round before. The post and the site both show this.

use serde::Serialize;

use crate::store::league::Placings;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Move {
    New,
    /// It missed the round before.
    Back,
    Moved {
        /// Upward.
        places: i64,
        /// Whether its two ranges of places do not overlap, so that it is more than chance.
        is_clear: bool,
    },
}

/// Its move into the last of these rounds. There is none in a first round, or between two rounds
/// that were ranked by different figures.
pub fn move_of(name: &str, rounds: &[Placings]) -> Option<Move> {
    let [older @ .., before, latest] = rounds else { return None };
    let now = latest.of(name)?;
    let Some(then) = before.of(name) else {
        let has_played = older.iter().any(|round| round.of(name).is_some());
        return Some(if has_played { Move::Back } else { Move::New });
    };
    (before.rank_by == latest.rank_by).then(|| Move::Moved {
        places: then.place as i64 - now.place as i64,
        is_clear: now.rank[1] < then.rank[0] || now.rank[0] > then.rank[1],
    })
}

#[test]
fn a_move_is_counted_from_the_round_before_if_that_was_ranked_alike() {
    use serde_json::json;
    let round = |rank_by: &str, name: &str, place: usize| -> Placings {
        let rank = [place - 1, place + 1];
        let own = json!({"name": name, "place": place, "rank": rank, "mean": 0, "win_share": 0});
        serde_json::from_value(json!({"rank_by": rank_by, "standings": [own]})).unwrap()
    };
    let at = |place| round("mean", "A", place);
    let absent = || round("mean", "B", 2);
    let moved = |places, is_clear| Some(Move::Moved { places, is_clear });
    assert_eq!(move_of("A", &[at(2)]), None);
    assert_eq!(move_of("A", &[absent(), at(2)]), Some(Move::New));
    assert_eq!(move_of("A", &[at(2), absent(), at(2)]), Some(Move::Back));
    assert_eq!(move_of("A", &[at(4), at(2)]), moved(2, false));
    assert_eq!(move_of("A", &[at(2), at(5)]), moved(-3, true));
    assert_eq!(move_of("A", &[at(2), round("wins", "A", 5)]), None);
}
