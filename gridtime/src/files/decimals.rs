//! The quick way through plain numbers, which are nearly all of a large text.

use super::text::parse_cell;
use crate::grid::value::FIRST_GAP;

/// The number that `text` begins with, and its length. Up to 15 digits and their power of ten are
/// both exact in an `f64`, so that one division gives the nearest value.
#[inline]
pub(super) fn short_decimal(text: &[u8]) -> Option<(f64, usize)> {
    const POWERS: [f64; 16] =
        [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
    let mut number = 0_i64;
    let mut digits_from = |mut at: usize| {
        while let Some(digit @ b'0'..=b'9') = text.get(at) {
            (number, at) = (number.wrapping_mul(10).wrapping_add((digit - b'0').into()), at + 1);
        }
        at
    };
    let start = usize::from(text.starts_with(b"-"));
    let point = digits_from(start);
    let end = if text.get(point) == Some(&b'.') { digits_from(point + 1) } else { point };
    let decimals = end.saturating_sub(point + 1);
    (1..POWERS.len()).contains(&(point - start + decimals)).then_some(())?;
    let (places, end) = match *text.get(end..)? {
        [b'e' | b'E', sign @ (b'+' | b'-'), tens @ b'0'..=b'9', ones @ b'0'..=b'9', ..] => {
            let exponent = usize::from(10 * (tens - b'0') + (ones - b'0'));
            (
                if sign == b'-' { decimals + exponent } else { decimals.checked_sub(exponent)? },
                end + 4,
            )
        }
        _ => (decimals, end),
    };
    Some((if start == 0 { number } else { -number } as f64 / POWERS.get(places)?, end))
}

/// Splits and parses in one pass, with NaN for a wall. `None` if a field needs more care, as
/// one with quotes, a decimal comma or a wide integer does.
pub(super) fn plain_row<'a>(
    mut text: &str,
    separator: u8,
    numbers: &'a mut Vec<f64>,
) -> Option<&'a [f64]> {
    numbers.clear();
    b",;\t ".contains(&separator).then_some(())?;
    loop {
        text = if separator == b'\t' { text } else { text.trim_ascii_start() };
        let bytes = text.as_bytes();
        let is_end = |at| bytes.get(at).is_none_or(|byte: &u8| *byte == separator);
        let (number, len) = short_decimal(bytes).filter(|&(_, len)| is_end(len)).or_else(|| {
            let len = memchr::memchr(separator, bytes).unwrap_or(bytes.len());
            match text[..len].parse::<f64>() {
                // Adding zero takes the sign off a zero.
                Ok(number) if number.abs() < FIRST_GAP => Some((number + 0.0, len)),
                _ => matches!(parse_cell(text[..len].trim()), Ok(None)).then_some((f64::NAN, len)),
            }
        })?;
        numbers.push(number);
        let Some(rest) = text.get(len + 1..) else { return Some(numbers) };
        text = rest;
    }
}
