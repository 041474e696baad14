//! Parsing a table's cells, on all cores.

use std::ops::Range;

use super::notation::Notation;
use super::rows::Row;
use crate::error::Result;
use crate::files::text::{leading_number, parse_cell};
use crate::grid::raster::Builder;
use crate::progress::Progress;
use crate::{DecimalMark, workers};

/// About how many cells one core takes on at a time.
const SHARE: usize = 1 << 13;
/// How many shares are parsed before their cells are stored.
const SHARES: usize = 32;

/// The fields `cols` of each row, of which there is at least one.
pub(super) fn parse_rows(
    rows: &[Row],
    cols: &Range<usize>,
    notation: Notation,
    progress: &mut Progress,
) -> Result<Builder> {
    let (width, share) = (cols.len(), SHARE.div_ceil(cols.len()));
    let batch = rows.len().min(SHARES * share);
    let (mut cells, mut numbers) = (Builder::narrowest(), vec![0.0; batch * width]);
    for (top, batch) in (0..).step_by(batch).zip(rows.chunks(batch)) {
        progress.report_count(top, rows.len())?;
        let mut lines: Vec<_> = batch.iter().zip(numbers.chunks_mut(width).map(Some)).collect();
        workers::each(lines.chunks_mut(share), |lines| {
            for (row, plain) in lines {
                let text =
                    row.text_from(cols.start).filter(|_| notation.mark == DecimalMark::Point);
                plain.take_if(|numbers| {
                    text.and_then(|text| plain_row(text, row.separator, numbers)).is_none()
                });
            }
        });
        for (index, (row, plain)) in (top..).zip(lines) {
            let added = match plain {
                Some(numbers) => cells.extend(numbers),
                None => row.cells(cols).enumerate().try_for_each(|(col, field)| {
                    let added = notation.parse(field).and_then(|cell| cells.push(cell));
                    added.map_err(|error| error.at(format_args!("cell {index},{col}")))
                }),
            };
            added.map_err(|error| error.at_line(row.line))?;
        }
    }
    Ok(cells)
}

/// Splits and parses the first fields in one pass, with NaN for a wall. `None` if they are too few,
/// or one needs more care, as one with quotes, a decimal comma or a wide integer does.
fn plain_row(text: &str, separator: u8, numbers: &mut [f64]) -> Option<()> {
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
