use crate::MAX_PLAYERS;

/// This step's hitters, in turn order. It never grows, so a turn makes no call.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Hitters {
    count: usize,
    turns: [u8; MAX_PLAYERS],
}

impl Hitters {
    pub(crate) const NONE: Self = Self { count: 0, turns: [0; MAX_PLAYERS] };

    #[inline]
    pub(crate) fn push(&mut self, turn: usize) {
        self.turns[self.count % MAX_PLAYERS] = turn as u8;
        self.count += 1;
    }

    #[inline]
    pub(crate) fn turns(&self) -> &[u8] {
        &self.turns[..self.count]
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.count = 0;
    }
}
