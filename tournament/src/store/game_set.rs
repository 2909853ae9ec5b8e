use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Game numbers as sorted ranges that do not touch, each `[first, past the last]`.
/// Games finish nearly in order, so there are about as many ranges as threads.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameSet(Vec<[u64; 2]>);

impl GameSet {
    pub fn insert(&mut self, games: Range<u64>) {
        let first = self.0.partition_point(|range| range[1] < games.start);
        let past = self.0.partition_point(|range| range[0] <= games.end);
        let joined = self.0[first..past]
            .iter()
            .fold([games.start, games.end], |all, it| [all[0].min(it[0]), all[1].max(it[1])]);
        self.0.splice(first..past, [joined]);
    }

    /// One more than the highest game.
    pub fn end(&self) -> u64 {
        self.0.last().map_or(0, |range| range[1])
    }

    pub fn contains(&self, game: u64) -> bool {
        self.0.iter().any(|&[first, past]| (first..past).contains(&game))
    }

    /// The games of `all` that are not in the set.
    pub fn missing_from(&self, all: Range<u64>) -> impl Iterator<Item = u64> + use<> {
        let starts = [all.start].into_iter().chain(self.0.iter().map(|range| range[1]));
        let ends = self.0.iter().map(|range| range[0]).chain([all.end]);
        starts.zip(ends).map(|(start, end)| start..end).collect::<Vec<_>>().into_iter().flatten()
    }
}

#[test]
fn games_join_into_ranges_in_any_order() {
    let mut set = GameSet::default();
    [13, 11, 17, 12, 16].into_iter().for_each(|game| set.insert(game..game + 1));
    assert_eq!(set.0, [[11, 14], [16, 18]]);
    assert_eq!(set.missing_from(10..20).collect::<Vec<_>>(), [10, 14, 15, 18, 19]);
    assert!(set.contains(13) && !set.contains(14));
}
