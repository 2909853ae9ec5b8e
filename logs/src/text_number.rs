//! The numbers of log.out: `{:.4}` without trailing zeros, at a small part of its cost.

/// The most bytes that a writer here touches: the largest `f64` has 309 digits.
pub(crate) const NUMBER_BYTES: usize = 320;

const ZEROS: u32 = u32::from_le_bytes(*b"0000");

/// The four digits of each number below 10,000, the first in the lowest byte.
static DIGITS: [u32; 10_000] = {
    let mut table = [0; 10_000];
    let mut n = 0;
    while n < 10_000 {
        let digits = (n / 1000) | ((n / 100 % 10) << 8) | ((n / 10 % 10) << 16) | ((n % 10) << 24);
        table[n as usize] = digits | ZEROS;
        n += 1;
    }
    table
};

/// Writes a coordinate, and returns its length. Bytes past that length are scratch.
#[inline(always)]
pub(crate) fn write_decimal(out: &mut [u8; NUMBER_BYTES], value: f64) -> usize {
    // Adding 2^52 rounds to a whole number, and leaves that number in the low bits.
    const ROUNDER: f64 = (1u64 << 52) as f64;
    let scaled = value.abs() * 10_000.0;
    let shifted = scaled + ROUNDER;
    // Below 1e12 the product is off by under 0.0001, so only a near tie can round the wrong way.
    if !(scaled < 1e12 && (scaled - (shifted - ROUNDER)).abs() < 0.4999) {
        return write_exactly(out, value);
    }
    let units = shifted.to_bits() & ((1 << 52) - 1);
    let length = write_whole(out, value.is_sign_negative(), units / 10_000) % 32;
    let fraction = DIGITS[(units % 10_000) as usize];
    out[length] = b'.';
    out[length + 1..length + 5].copy_from_slice(&fraction.to_le_bytes());
    let places = 4 - (fraction ^ ZEROS).leading_zeros() as usize / 8;
    length + places + usize::from(places > 0)
}

/// Writes a score, and returns its length.
#[inline(always)]
pub(crate) fn write_integer(out: &mut [u8; NUMBER_BYTES], value: i64) -> usize {
    write_whole(out, value < 0, value.unsigned_abs())
}

#[inline(always)]
fn write_whole(out: &mut [u8; NUMBER_BYTES], negative: bool, whole: u64) -> usize {
    let sign = usize::from(negative);
    out[0] = b'-';
    let Some(&digits) = usize::try_from(whole).ok().and_then(|index| DIGITS.get(index)) else {
        return sign + copy(&mut out[sign..], itoa::Buffer::new().format(whole));
    };
    let padding = ((digits ^ ZEROS) | (1 << 24)).trailing_zeros() / 8;
    out[sign..sign + 4].copy_from_slice(&(digits >> (8 * padding)).to_le_bytes());
    sign + 4 - padding as usize
}

#[cold]
fn write_exactly(out: &mut [u8; NUMBER_BYTES], value: f64) -> usize {
    copy(out, format!("{value:.4}").trim_end_matches('0').trim_end_matches('.'))
}

fn copy(out: &mut [u8], text: &str) -> usize {
    out[..text.len()].copy_from_slice(text.as_bytes());
    text.len()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn written(write: impl Fn(&mut [u8; NUMBER_BYTES]) -> usize) -> String {
        let mut out = [0; NUMBER_BYTES];
        let length = write(&mut out);
        String::from_utf8(out[..length].to_vec()).unwrap()
    }

    #[test]
    fn writes_the_documented_forms() {
        let values = [10.0, 0.5, 0.03125, 0.09375, -0.0, -0.00001, 9999.99996, 1e15, 100.0001];
        let texts =
            ["10", "0.5", "0.0312", "0.0938", "-0", "-0", "10000", "1000000000000000", "100.0001"];
        assert_eq!(values.map(|value| written(|out| write_decimal(out, value))), texts);
        assert_eq!(written(|out| write_decimal(out, f64::MIN)).len(), 310);
    }

    fn near_tie() -> impl Strategy<Value = f64> {
        (0..45u32, any::<u64>(), -3..=3i64).prop_map(|(bits, units, nudge)| {
            let tie = ((units % (1 << bits)) as f64 + 0.5) / 10_000.0;
            f64::from_bits(tie.to_bits().wrapping_add_signed(nudge))
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 100_000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default()
        })]

        #[test]
        fn decimals_equal_the_standard_formatter(value in prop_oneof![
            -100.0..100.0, -2e8..2e8, any::<f64>(), near_tie(),
            any::<i32>().prop_map(|exact_tie| f64::from(exact_tie) / 32.0),
        ]) {
            let standard = format!("{value:.4}");
            let standard = standard.trim_end_matches('0').trim_end_matches('.');
            prop_assert_eq!(written(|out| write_decimal(out, value)), standard);
        }

        #[test]
        fn integers_equal_the_standard_formatter(value in prop_oneof![-20_000..20_000i64, any::<i64>()]) {
            prop_assert_eq!(written(|out| write_integer(out, value)), value.to_string());
        }
    }
}
