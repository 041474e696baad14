//! Cells as words under a header that gave their number, however they are broken into lines.

use gridtime_nostd::Size;

use super::text::{Text, parse_cell};
use crate::error::{Error, Result, counted};
use crate::grid::raster::Builder;
use crate::progress::Progress;
use crate::{Raster, Value};

/// Programs in many locales write decimal commas here, and none groups thousands.
#[inline]
pub(super) fn number(word: &str) -> Result<Option<Value>> {
    parse_cell(word).or_else(|error| parse_cell(&word.replace(',', ".")).map_err(|_| error))
}

/// Reads all of `words`, which are slices of `text`, row by row.
pub(super) fn read_cells<'a>(
    text: &Text,
    mut words: impl Iterator<Item = &'a str>,
    size: Size,
    cell: impl Fn(&str) -> Result<Option<Value>>,
    progress: &mut Progress,
) -> Result<Raster> {
    let mut cells = Builder::narrowest();
    for row in 0..size.rows {
        progress.report_count(row, size.rows)?;
        for (col, word) in words.by_ref().take(size.cols).enumerate() {
            cell(word).and_then(|cell| cells.push(cell)).map_err(|error| {
                error.at(format_args!("cell {row},{col}")).at_line(text.line_of(word))
            })?;
        }
    }
    let Some(extra) = words.next() else { return cells.finish(size) };
    let needed = size.cell_count();
    let found = match words.take(needed).count() {
        more if more < needed => (needed + 1 + more).to_string(),
        _ => "more than twice as many".into(),
    };
    let message =
        format!("expected {} for a grid of {size}, found {found}", counted(needed, "cell"));
    Err(Error::malformed(message).at_line(text.line_of(extra)))
}
