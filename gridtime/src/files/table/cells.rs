//! Parsing a table's cells, on all cores.

use std::ops::Range;

use super::notation::Notation;
use super::rows::Row;
use crate::error::Result;
use crate::files::decimals::plain_row;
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
