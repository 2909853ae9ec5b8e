//! Observations and actions as numbers. The kit's `coding.py` gives the same bits from the same
//! order of operations, and a test holds the two together.

use wbw::{Action, HIT_HEIGHT, MAX_PLAYERS, PlayerView, REACH, Stats, Vec2, Vec3, View};

pub const OWN_SIZE: usize = 14;
pub const RIVAL_SIZE: usize = 7;
pub const ACTION_SIZE: usize = 6;

/// The distance, the speed and the coordinate that become one half.
const NEAR: f64 = 10.0;
const FAST: f64 = 5.0;
const FAR: f64 = 100.0;
/// The players that are measured together, in vector instructions.
const LANES: usize = 8;

/// An `f32` of a NumPy array.
pub type Cell = [u8; 4];

/// Writes observations. Its arrays are in turn order, and are worked on in whole groups of `LANES`.
pub struct Coder {
    /// Each player's squared distance from the balloon.
    squares: [f64; MAX_PLAYERS],
    /// What squashes its way from the balloon.
    shrinks: [f64; MAX_PLAYERS],
    /// Its squared distance and then its turn, as a number that sorts.
    keys: [i32; MAX_PLAYERS],
    /// Its place among the rivals, the nearest first. The learner comes last.
    ranks: [i32; MAX_PLAYERS],
}

impl Coder {
    pub fn new() -> Self {
        let floats = [0.0; MAX_PLAYERS];
        let integers = [0; MAX_PLAYERS];
        Self { squares: floats, shrinks: floats, keys: integers, ranks: integers }
    }

    /// Fills `out`, which is zeroed, with what the player at this place in the turn order sees.
    pub fn observe(&mut self, view: &View<'_>, turn: usize, out: &mut [Cell]) {
        self.measure(view, turn);
        let balloon = view.balloon();
        let count = view.players().len();
        let me = view.players().nth(turn).expect("the turn is a player's");
        let (own, rivals) = out.split_at_mut(OWN_SIZE);
        let per_turn = 1.0 / count as f64;
        let way = (balloon.position - me.position()) * self.shrinks[turn];
        let [speed, strength, luck] = shares(me);
        let numbers: [f64; OWN_SIZE] = [
            f64::from(view.step()) / f64::from(view.steps()),
            turn as f64 * per_turn,
            speed,
            strength,
            luck,
            f64::from(me.in_reach() & (balloon.height <= HIT_HEIGHT)),
            way.x,
            way.y,
            squash(balloon.height, HIT_HEIGHT),
            squash(balloon.velocity.x, FAST),
            squash(balloon.velocity.y, FAST),
            squash(balloon.velocity.z, FAST),
            squash(balloon.position.x, FAR),
            squash(balloon.position.y, FAR),
        ];
        own.copy_from_slice(&cells(numbers));

        let rivals = rivals.as_chunks_mut::<RIVAL_SIZE>().0;
        let shown = rivals.len().min(count - 1);
        // Those who are not shown go here, since chance would mispredict a branch around them.
        let mut unseen = [Cell::default(); RIVAL_SIZE];
        let measures = self.ranks.iter().zip(&self.shrinks).zip(&self.squares);
        for (place, (player, ((&rank, &shrink), &squared))) in
            view.players().zip(measures).enumerate()
        {
            let at = (player.position() - balloon.position) * shrink;
            let later = (place as f64 - turn as f64) * per_turn;
            let [speed, strength, luck] = shares(player);
            let slot = rivals[..shown].get_mut(rank as usize).unwrap_or(&mut unseen);
            *slot = cells([at.x, at.y, 0.0, later, speed, strength, luck]);
            slot[2] = (u32::from(squared <= REACH * REACH) * 1f32.to_bits()).to_ne_bytes();
        }
    }

    fn measure(&mut self, view: &View<'_>, turn: usize) {
        let balloon = view.balloon().position;
        let count = view.players().len();
        for (place, ((squared, key), player)) in
            self.squares.iter_mut().zip(&mut self.keys).zip(view.players()).enumerate()
        {
            *squared = player.position().distance_squared(balloon);
            *key = (*squared as f32).to_bits().cast_signed() & !0xff | place as i32;
        }
        self.keys[turn] = i32::MAX;
        for group in 0..count.div_ceil(LANES) {
            let squares = self.squares.as_chunks::<LANES>().0[group];
            self.shrinks.as_chunks_mut().0[group] = squares.map(|it| 1.0 / (NEAR + it.sqrt()));
            self.ranks.as_chunks_mut().0[group] =
                count_smaller(&self.keys[..count], &self.keys.as_chunks().0[group]);
        }
    }
}

/// For each of a group, how many keys are smaller.
fn count_smaller(keys: &[i32], group: &[i32; LANES]) -> [i32; LANES] {
    keys.iter().fold([0; LANES], |counts, &key| {
        std::array::from_fn(|lane| counts[lane] + i32::from(key < group[lane]))
    })
}

/// The legal action that these finite numbers stand for.
pub fn action(view: &View<'_>, numbers: [f32; ACTION_SIZE]) -> Action {
    let [x, y, hits, force @ ..] = numbers.map(|number| f64::from(number).clamp(-1.0, 1.0));
    let stats = view.me().stats();
    if (hits > 0.0) & view.can_hit() {
        let force = Vec3::new(force[0], force[1], force[2]);
        Action::Hit(force * (stats.strength() / force.length().max(1.0)))
    } else {
        let step = Vec2::new(x, y);
        Action::Move(step * (stats.speed() / step.length().max(1.0)))
    }
}

fn shares(player: PlayerView<'_>) -> [f64; 3] {
    let stats = player.stats();
    [stats.speed(), stats.strength(), stats.luck()].map(|stat| stat * (1.0 / Stats::BUDGET))
}

fn squash(number: f64, half: f64) -> f64 {
    number / (half + number.abs())
}

fn cells<const N: usize>(numbers: [f64; N]) -> [Cell; N] {
    numbers.map(|number| (number as f32).to_ne_bytes())
}
