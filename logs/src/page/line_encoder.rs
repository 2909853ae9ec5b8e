//! The digits, numbers and text in a line of a packed game.
//!
//! A digit holds six bits. A number is three digits of ten-thousandths, counted from its value in
//! the frame before, or else `!` and its exact bits.

use serde_json::Value;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const UNITS: f64 = 10_000.0;
/// What three digits hold for no change. They reach 13 each way, which is more than any move.
const MIDDLE: f64 = (1 << 17) as f64;

/// Past this, a float is too coarse to count in units.
const MOST_UNITS: f64 = 1e15;

/// The nearest whole number, but a multiple of five only if that is exact. The page rounds again, and
/// would take 0.104505, kept as 0.1045, for a half.
#[inline]
fn rounded(units: f64) -> f64 {
    let nearest = (units + 0.5f64.copysign(units)) as i64;
    let excess = units - nearest as f64;
    // A number that was read from four places is off by its last bit.
    let is_false_half = nearest % 5 == 0 && nearest != 0 && excess.abs() > 1e-6;
    nearest as f64 + if is_false_half { excess.signum() } else { 0.0 }
}

#[derive(Debug, Default)]
pub(super) struct LineEncoder(pub(super) Vec<u8>);

impl LineEncoder {
    /// The lowest digit comes first.
    pub(super) fn digits<const N: usize>(&mut self, bits: u64) {
        self.0
            .extend(std::array::from_fn::<_, N, _>(|at| DIGITS[(bits >> (6 * at)) as usize % 64]));
    }

    pub(super) fn flags(&mut self, flags: u8) {
        self.digits::<1>(flags.into());
    }

    pub(super) fn exact(&mut self, value: f64) {
        self.0.push(b'!');
        self.digits::<11>(value.to_bits());
    }

    #[inline]
    pub(super) fn change(&mut self, value: f64, units: &mut f64) {
        if (value * UNITS - *units).abs() < MIDDLE - 2.0 && units.abs() < MOST_UNITS {
            let change = rounded(value * UNITS) - *units;
            *units += change;
            self.digits::<3>((change + MIDDLE) as u64);
        } else {
            *units = (value * UNITS).trunc();
            self.exact(value);
        }
    }

    pub(super) fn changes<const N: usize>(&mut self, values: [f64; N], units: &mut [f64; N]) {
        values.into_iter().zip(units).for_each(|(value, units)| self.change(value, units));
    }

    pub(super) fn json(&mut self, value: &Value) {
        for unit in value.to_string().encode_utf16() {
            match u8::try_from(unit) {
                Ok(byte) if byte.is_ascii() && byte != b'<' => self.0.push(byte),
                _ => self.0.extend(format!("\\u{unit:04x}").bytes()),
            }
        }
    }
}
