//! The numbers that are still to be played.

use std::collections::VecDeque;
use std::ops::Range;

/// In a round each worker claims once. This many rounds at the end are of one size.
const EVEN_ROUNDS: u64 = 4;

pub struct Queue {
    ranges: VecDeque<Range<u64>>,
    left: u64,
    workers: u64,
    claims: u64,
    /// Each worker's claim in this round, once the last numbers are being shared out.
    share: Option<u64>,
    /// No number from here on is handed out yet.
    pub horizon: u64,
}

impl Queue {
    pub fn new(numbers: impl IntoIterator<Item = Range<u64>>, most_workers: usize) -> Self {
        let ranges = VecDeque::from_iter(numbers);
        let left: u64 = ranges.iter().map(|range| range.end - range.start).sum();
        let workers = left.min(most_workers as u64);
        Self { ranges, left, workers, claims: 0, share: None, horizon: u64::MAX }
    }

    pub fn workers(&self) -> usize {
        self.workers as usize
    }

    /// About `wanted` numbers in a row: none at the horizon, and None when all are gone.
    pub fn claim(&mut self, wanted: u64) -> Option<Range<u64>> {
        let range = self.ranges.front_mut()?;
        // A batch has a fixed cost, so the last few are made equal, and no small one is left over.
        let most = wanted + wanted / 4;
        let rounds = self.left.div_ceil(self.workers * most);
        // Not while only some workers have begun a round, since those would end a batch late.
        if self.claims.is_multiple_of(self.workers) {
            self.share = (rounds <= EVEN_ROUNDS).then(|| self.left.div_ceil(self.workers * rounds));
        }
        let count = self.share.map_or(wanted, |share| share.min(most));
        let end = (range.start + count).min(range.end).min(self.horizon).max(range.start);
        let claimed = std::mem::replace(&mut range.start, end)..end;
        self.left -= claimed.end - claimed.start;
        self.claims += u64::from(!claimed.is_empty());
        if range.is_empty() {
            self.ranges.pop_front();
        }
        Some(claimed)
    }
}

#[test]
fn the_last_numbers_are_shared_out_evenly() {
    let claims = |games: u64| {
        let mut queue = Queue::new(std::iter::once(0..games), 2);
        std::iter::from_fn(|| queue.claim(1000)).map(Iterator::count).collect::<Vec<_>>()
    };
    assert_eq!(claims(3100), [775; 4]);
    assert_eq!(claims(4400), [1100; 4]);
    assert_eq!(claims(10_400), [&[1000; 2][..], &[1050; 8]].concat());
}
