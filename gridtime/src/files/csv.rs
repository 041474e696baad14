//! Writing a table that reads back as the same grid.

use gridtime_nostd::{Pos, Size};

use super::table::doubts::{self, Settled};
use super::text::write_joined;
use super::{Sink, characters, lattice};
use crate::error::Result;
use crate::{Document, Raster};

/// Whether the bare numbers would read back as rows of digits, as points or with labels.
fn could_mislead(raster: &Raster) -> bool {
    let Size { rows, cols } = raster.size();
    let digits = |row| Some(raster.get(Pos::new(row, 0))?.to_string().len());
    let may_be_digits = |width| characters::may_be_digits(Size::new(rows, width));
    cols == 1
        && digits(0).is_some_and(may_be_digits)
        && (1..rows).all(|row| digits(row) == digits(0))
        || lattice::could_be(raster)
        || doubts::refuse(raster, Settled::default()).is_err()
}

/// A wall is an empty cell. Where a bare one could be taken for a blank row, a trailing separator
/// or the corner above row names, it is written in quotes, which the reader takes at their word.
/// So is the first cell of a table that could be taken for something else.
pub(super) fn write(document: &Document, Sink { output, progress }: Sink) -> Result<()> {
    let raster = &document.raster;
    let Size { rows, cols } = raster.size();
    let is_wall = |row, col| raster.is_wall(Pos::new(row, col));
    let ends_in_walls = (0..rows).all(|row| is_wall(row, cols - 1));
    let is_corner = !is_wall(0, 1) && !is_wall(1, 0);
    let could_mislead = could_mislead(raster);
    let is_float = raster.cell_type().is_float();
    for row in 0..rows {
        progress.report_count(row, rows)?;
        let is_doubtful = (row == 0 && ends_in_walls) || (0..cols).all(|col| is_wall(row, col));
        let is_quoted = |col| is_doubtful && col == cols - 1 || is_corner && row + col == 0;
        write_joined(output, raster.row(row).enumerate(), ",", |output, (col, cell)| match cell {
            Some(value) if could_mislead && row + col == 0 => Ok(write!(output, "\"{value}\"")?),
            None if could_mislead && row + col == 0 => Ok(output.write_all(b"\"NA\"")?),
            // A first row of 0,1,2 over floats would look like pandas's header.
            Some(value) if is_float && row + col == 0 && value == 0.into() => {
                Ok(write!(output, "0.0")?)
            }
            Some(value) => Ok(write!(output, "{value}")?),
            None => Ok(output.write_all(if is_quoted(col) { b"\"\"" } else { b"" })?),
        })?;
        writeln!(output)?;
    }
    Ok(())
}
