//! Tables, as spreadsheets, R, pandas and NumPy save them.

mod heading;
mod labels;
mod layout;
mod notation;
mod records;

use std::io::Write;

use gridtime_nostd::{Pos, Size};

use super::source::Source;
use super::text::{Text, walls_note, write_joined};
use crate::Document;
use crate::error::Result;
use crate::grid::raster::Builder;
use crate::progress::Progress;
use layout::Layout;
use notation::Notation;
use records::Table;

pub(super) fn read(
    text: &Text,
    _: &str,
    Source { options, progress, .. }: &mut Source,
    notes: &mut Vec<String>,
) -> Result<Document> {
    let table = Table::new(text, options.decimal_mark, progress)?;
    let Layout { rows, cols, size } = Layout::of(&table, options, notes)?;
    let notation = Notation::of(&table, rows, &cols, options.decimal_mark, notes)?;
    let mut cells = Builder::narrowest();
    table.each_row(rows, |row, fields| {
        let row_number = cells.len() / size.cols;
        progress.report(0.25 + 0.75 * row_number as f32 / size.rows as f32)?;
        for (col, field) in fields.iter().take(cols.end).skip(cols.start).enumerate() {
            let at_cell = |error: crate::Error| {
                error.at(format_args!("cell {row_number},{col}")).at_line(row.line)
            };
            notation.parse(field).and_then(|cell| cells.push(cell)).map_err(at_cell)?;
        }
        Ok(())
    })?;
    let raster = cells.finish(size)?;
    notes.extend(walls_note(raster.wall_count(), "empty or NA"));
    Ok(Document::new(raster))
}

/// A wall is an empty cell. Where a bare one could be taken for a blank row, a trailing separator
/// or the corner above row names, it is written in quotes, which the reader takes at their word.
pub(super) fn write(
    Document { raster, .. }: &Document,
    output: &mut dyn Write,
    progress: &mut Progress,
) -> Result<()> {
    let Size { rows, cols } = raster.size();
    let is_wall = |row, col| raster.is_wall(Pos::new(row, col));
    let ends_in_walls = (0..rows).all(|row| is_wall(row, cols - 1));
    let is_corner = !is_wall(0, 1) && !is_wall(1, 0);
    let is_float = raster.cell_type().is_float();
    for row in 0..rows {
        progress.report_count(row, rows)?;
        let is_doubtful = (row == 0 && ends_in_walls) || (0..cols).all(|col| is_wall(row, col));
        let is_quoted =
            |col| (is_doubtful && col == cols - 1) || (is_corner && row == 0 && col == 0);
        write_joined(output, raster.row(row).enumerate(), ",", |output, (col, cell)| match cell {
            // A first row of 0,1,2 over floats would look like pandas's header.
            Some(value) if is_float && (row, col) == (0, 0) && value == 0.into() => {
                Ok(write!(output, "0.0")?)
            }
            Some(value) => Ok(write!(output, "{value}")?),
            None => Ok(output.write_all(if is_quoted(col) { b"\"\"" } else { b"" })?),
        })?;
        writeln!(output)?;
    }
    Ok(())
}
