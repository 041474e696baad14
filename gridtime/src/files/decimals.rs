//! The quick way through plain numbers, which are nearly all of a large text.

use super::text::parse_cell;
use crate::grid::value::FIRST_GAP;

/// The number that `text` begins with, and its length, unless it is too large for an `f64` to be sure of.
#[inline(always)]
pub(super) fn leading_number(text: &str) -> Option<(f64, usize)> {
    let (number, len) = fast_float2::parse_partial::<f64, _>(text).ok()?;
    // Adding zero takes the sign off a zero.
    (number.abs() < FIRST_GAP).then_some((number + 0.0, len))
}

/// Splits and parses the first fields in one pass, with NaN for a wall. `None` if they are too few,
/// or one needs more care, as one with quotes, a decimal comma or a wide integer does.
pub(super) fn plain_row(text: &str, separator: u8, numbers: &mut [f64]) -> Option<()> {
    let mut rest = b",;\t ".contains(&separator).then_some(text);
    for number in numbers {
        let text = if separator == b'\t' { rest? } else { rest?.trim_ascii_start() };
        let is_end = |at| text.as_bytes().get(at).is_none_or(|byte: &u8| *byte == separator);
        let (found, len) = leading_number(text).filter(|&(_, len)| is_end(len)).or_else(|| {
            let len = memchr::memchr(separator, text.as_bytes()).unwrap_or(text.len());
            matches!(parse_cell(text[..len].trim()), Ok(None)).then_some((f64::NAN, len))
        })?;
        (*number, rest) = (found, text.get(len + 1..));
    }
    Some(())
}
