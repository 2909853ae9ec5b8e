//! The numbers of the JSON log: `serde_json`'s bytes, at a small part of its cost.
//!
//! They have the fewest digits that read back as the same `f64`. For the sizes that a game has,
//! one exact 128-bit product finds those.

use std::hint::select_unpredictable;

use crate::text_number::{DIGITS, NUMBER_BYTES, write_whole};

const POWERS_OF_5: [u64; 32] = powers(5);
const POWERS_OF_10: [u64; 32] = powers(10);
const EIGHT_DIGITS: u64 = POWERS_OF_10[8];

/// Those that do not fit are never needed.
const fn powers(base: u64) -> [u64; 32] {
    let mut table = [0; 32];
    let mut exponent = 0;
    while exponent < 32 {
        table[exponent] = base.wrapping_pow(exponent as u32);
        exponent += 1;
    }
    table
}

/// Writes a number, and returns its length. Bytes past that length are scratch.
#[inline(always)]
pub(crate) fn write_shortest(out: &mut [u8; NUMBER_BYTES], value: f64) -> usize {
    let size = value.abs();
    if !(1e-5..1e9).contains(&size) {
        return write_unusual(out, value);
    }
    let (digits, places) = shortest(size);
    let whole = u64::from(size as u32);
    let fraction = digits - whole * POWERS_OF_10[places % 32];
    let point = write_whole(out, value.is_sign_negative(), whole) % 32;

    // Past 16 places, the fraction starts with zeros and one more digit.
    let lead = places.saturating_sub(16) % 8;
    let fraction = fraction * POWERS_OF_10[16usize.saturating_sub(places)];
    out[point..point + 8].copy_from_slice(b"00000000");
    out[point + lead] = b'0' + (fraction / EIGHT_DIGITS / EIGHT_DIGITS) as u8;
    out[point] = b'.';
    let high = eight_digits((fraction / EIGHT_DIGITS) as u32 % EIGHT_DIGITS as u32);
    let low = eight_digits((fraction % EIGHT_DIGITS) as u32);
    let text = u128::from(high) | (u128::from(low) << 64);
    let start = point + 1 + lead;
    out[start..start + 16].copy_from_slice(&text.to_le_bytes());
    let zeros = (text ^ u128::from_le_bytes([b'0'; 16])).leading_zeros() as usize / 8;
    if zeros < 16 { start + 16 - zeros } else { without_zeros(&out[..start + 1], point) }
}

/// The length of a number whose last 16 places are zeros. One place always stays.
fn without_zeros(text: &[u8], point: usize) -> usize {
    let last = text.iter().rposition(|&byte| byte != b'0').unwrap_or(point);
    last.max(point + 1) + 1
}

/// The digits, perhaps with zeros at their end, and how many of them follow the point.
#[inline(always)]
fn shortest(size: f64) -> (u64, usize) {
    // The size is `mantissa / 2^halvings`.
    let mantissa = (size.to_bits() & ((1 << 52) - 1)) | (1 << 52);
    let halvings = 1075 - (size.to_bits() >> 52) as usize;
    // With this many places, neighbouring floats are from 1 to 10 last places apart. The fraction is
    // log10(2).
    let places = ((halvings * 78_913) >> 18) + 1;
    // In last places, the next float is `gap / 2^53` away, and the size is `exact / 2^64`.
    let gap = POWERS_OF_5[places % 32] << (53 + places - halvings);
    let exact = u128::from(mantissa << 11) * u128::from(gap);
    // From here on a last place is `ONE`.
    const ONE: u64 = 1 << 60;
    let below = (exact >> 64) as u64;
    let over = exact as u64 >> 4;
    let half_gap = gap << 6;
    // At most one multiple of ten is within half a gap, and it is shorter than any other choice.
    let tens = below / 10 * 10;
    let over_tens = below % 10 * ONE + over;
    let nearest = below + u64::from(over + below % 2 > ONE / 2);
    let digits = select_unpredictable(over_tens > 10 * ONE - half_gap, tens + 10, nearest);
    (select_unpredictable(over_tens < half_gap, tens, digits), places)
}

#[inline(always)]
fn eight_digits(number: u32) -> u64 {
    let number = number as usize;
    u64::from(DIGITS[number / 10_000]) | (u64::from(DIGITS[number % 10_000]) << 32)
}

fn write_unusual(out: &mut [u8; NUMBER_BYTES], value: f64) -> usize {
    if value == 0.0 {
        let point = write_whole(out, value.is_sign_negative(), 0);
        out[point..point + 2].copy_from_slice(b".0");
        return point + 2;
    }
    let mut rest = &mut out[..];
    serde_json::to_writer(&mut rest, &value).expect("any number fits");
    NUMBER_BYTES - rest.len()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Checks a number and its neighbours.
    fn check(value: f64) {
        for value in [value.next_down(), value, value.next_up(), -value] {
            let mut out = [b'?'; NUMBER_BYTES];
            let length = write_shortest(&mut out, value);
            assert_eq!(
                str::from_utf8(&out[..length]).unwrap(),
                serde_json::to_string(&value).unwrap()
            );
        }
    }

    #[test]
    fn round_numbers_equal_serdes() {
        (-60..60).for_each(|power| check(2f64.powi(power)));
        for digits in 0..1100 {
            (-12..18).for_each(|power| check(format!("{digits}e{power}").parse().unwrap()));
        }
        [f64::NAN, f64::INFINITY, f64::MAX].into_iter().for_each(check);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 100_000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default()
        })]

        /// Mantissas that end in zeros give the ties.
        #[test]
        fn any_number_equals_serdes(bits in 1e-6f64.to_bits()..1e10f64.to_bits(), zeros in 0..52) {
            check(f64::from_bits(bits));
            check(f64::from_bits(bits >> zeros << zeros));
        }
    }
}
