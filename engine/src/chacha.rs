//! The dice's ChaCha8, up to sixteen blocks at a time. It gives the words of `rand_chacha`, which
//! makes four at a time and has no use for AVX-512. On a processor that has it, `wbw run contest`
//! takes about 13% longer with that crate.

use rand::SeedableRng;

/// The words in a block.
pub(crate) const WORDS: usize = 16;

#[derive(Clone)]
pub(crate) struct WideChaCha {
    key: [u32; 8],
    next_block: u64,
}

impl SeedableRng for WideChaCha {
    type Seed = [u8; 32];

    fn from_seed(seed: [u8; 32]) -> Self {
        let key = std::array::from_fn(|word| u32::from_le_bytes(seed.as_chunks().0[word]));
        Self { key, next_block: 0 }
    }
}

impl WideChaCha {
    /// Turns each of the next words into a number in [0, 1).
    pub(crate) fn fill<const LANES: usize>(&mut self, blocks: &mut [[f64; WORDS]; LANES]) {
        fill(blocks, &self.key, self.next_block);
        self.next_block += LANES as u64;
    }
}

/// Each row has one word of every block, and the compiler keeps it in vector lanes.
type Rows<const LANES: usize> = [[u32; LANES]; WORDS];

const COLUMNS: [[usize; 4]; 4] = [[0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15]];
const DIAGONALS: [[usize; 4]; 4] = [[0, 5, 10, 15], [1, 6, 11, 12], [2, 7, 8, 13], [3, 4, 9, 14]];

#[multiversion::multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn fill<const LANES: usize>(blocks: &mut [[f64; WORDS]; LANES], key: &[u32; 8], first_block: u64) {
    let mut start: Rows<LANES> = [[0; LANES]; WORDS];
    let constants = b"expand 32-byte k".as_chunks().0.iter().copied().map(u32::from_le_bytes);
    for (row, word) in start.iter_mut().zip(constants) {
        *row = [word; LANES];
    }
    for (row, &word) in start[4..].iter_mut().zip(key) {
        *row = [word; LANES];
    }
    let block = |lane| first_block + lane as u64;
    start[12] = std::array::from_fn(|lane| block(lane) as u32);
    start[13] = std::array::from_fn(|lane| (block(lane) >> 32) as u32);
    let mut rows = start;
    for _ in 0..4 {
        round(&mut rows, COLUMNS);
        round(&mut rows, DIAGONALS);
    }
    // The loops from here on are flat, since nested ones compile to slow gathers.
    let words = rows.as_flattened_mut();
    let spare = start.as_flattened_mut();
    for (word, first) in words.iter_mut().zip(&*spare) {
        *word = word.wrapping_add(*first);
    }
    // Four riffles turn the rows into blocks, sooner than picking out each word does.
    for _ in 0..2 {
        riffle(words, spare);
        riffle(spare, words);
    }
    for (roll, &word) in blocks.as_flattened_mut().iter_mut().zip(&*words) {
        *roll = f64::from(word) / (1u64 << 32) as f64;
    }
}

#[inline(always)]
fn riffle(from: &[u32], to: &mut [u32]) {
    let half = from.len() / 2;
    for index in 0..half {
        to[2 * index] = from[index];
        to[2 * index + 1] = from[half + index];
    }
}

#[inline(always)]
fn round<const LANES: usize>(
    rows: &mut Rows<LANES>,
    [first, second, third, fourth]: [[usize; 4]; 4],
) {
    for lane in 0..LANES {
        quarter_round(rows, lane, first);
        quarter_round(rows, lane, second);
        quarter_round(rows, lane, third);
        quarter_round(rows, lane, fourth);
    }
}

#[inline(always)]
fn quarter_round<const LANES: usize>(
    rows: &mut Rows<LANES>,
    lane: usize,
    [a, b, c, d]: [usize; 4],
) {
    let mut mix = |sum: usize, added: usize, turned: usize, bits| {
        rows[sum][lane] = rows[sum][lane].wrapping_add(rows[added][lane]);
        rows[turned][lane] = (rows[turned][lane] ^ rows[sum][lane]).rotate_left(bits);
    };
    mix(a, b, d, 16);
    mix(c, d, b, 12);
    mix(a, b, d, 8);
    mix(c, d, b, 7);
}
