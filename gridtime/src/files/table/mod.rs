//! Tables, as spreadsheets, R, pandas and NumPy save them.

mod comments;
mod frame;
mod labels;
pub(super) mod notation;
pub(super) mod rows;

use std::io::Write;
use std::ops::Range;

use gridtime_nostd::{Pos, Size};

pub(super) use labels::names_rows;

use super::source::Source;
use super::text::{Text, walls_note, write_joined};
use super::{abridged, characters, lattice, totals};
use crate::error::{Error, Result, quoted};
use crate::grid::limits::check_size;
use crate::grid::raster::Builder;
use crate::progress::Progress;
use crate::{Document, Raster};
use notation::{Notation, is_cell};
use rows::Row;

pub(super) fn read(
    text: &Text,
    source: &mut Source,
    notes: &mut Vec<String>,
) -> Result<Option<Document>> {
    abridged::refuse(text)?;
    let raster = read_cells(text, source, notes).map_err(|error| abridged::explain(text, error))?;
    Ok(Some(Document::new(raster)))
}

fn read_cells(
    text: &Text,
    Source { options, progress, .. }: &mut Source,
    notes: &mut Vec<String>,
) -> Result<Raster> {
    let (text, printed_size) = abridged::split_footer(&text.with_comments);
    let separator = rows::separator_of(text, options.decimal_mark);
    let mut rows = comments::without_comments(text, separator, options.keep_all, notes)?;
    let cols = frame::trim(&mut rows, options, notes)?;
    let size = check_size(Size::new(rows.len(), cols.len()))?;
    if printed_size.is_some_and(|printed| printed.rows > size.rows || printed.cols > size.cols) {
        return Err(abridged::cut_short());
    }
    if separator == b'\t' && options.decimal_mark.is_none() {
        refuse_doubtful_spaces(&rows, &cols)?;
    }
    let fields = rows.iter().flat_map(|row| row.cells(&cols).map(|field| (row.line, field)));
    let notation = Notation::of(text, separator, options.decimal_mark, fields)?;
    let mut cells = Builder::narrowest();
    for (index, row) in rows.iter().enumerate() {
        progress.report_count(index, size.rows)?;
        for (col, field) in row.cells(&cols).enumerate() {
            notation
                .parse(field)
                .and_then(|cell| cells.push(cell))
                .map_err(|error| error.at(format_args!("cell {index},{col}")).at_line(row.line))?;
        }
    }
    let raster = cells.finish(size)?;
    notes.extend(totals::note(&raster).filter(|_| !options.keep_all));
    notes.extend(notation.note(options.decimal_mark));
    notes.extend(walls_note(raster.wall_count(), "empty or NA"));
    Ok(raster)
}

/// Between tabs, the space in `1 200` groups thousands. But if every row has as many such spaces,
/// they could just as well part the cells of a wider grid.
fn refuse_doubtful_spaces(rows: &[Row], cols: &Range<usize>) -> Result<()> {
    let spaces = |row: &Row| row.cells(cols).flat_map(|field| field.matches(' ')).count();
    let (count, spaced) = (spaces(&rows[0]), rows[0].cells(cols).find(|field| field.contains(' ')));
    let is_even =
        |field: &&str| is_cell(field, b'\t') && rows.iter().all(|row| spaces(row) == count);
    let Some(field) = spaced.filter(is_even) else { return Ok(()) };
    let doubt = Error::malformed(format_args!("{} may be one number or two", quoted(field)));
    Err(doubt.settled_by("give --decimal if it is one, or else use tabs").at_line(rows[0].line))
}

/// Whether the bare numbers would read back as rows of digits or as points on a lattice.
fn could_mislead(raster: &Raster) -> bool {
    let Size { rows, cols } = raster.size();
    let digits = |row| Some(raster.get(Pos::new(row, 0))?.to_string().len());
    let is_long = |width| characters::is_long(Size::new(rows, width));
    cols == 1 && digits(0).is_some_and(is_long) && (1..rows).all(|row| digits(row) == digits(0))
        || lattice::could_be(raster)
}

/// A wall is an empty cell. Where a bare one could be taken for a blank row, a trailing separator
/// or the corner above row names, it is written in quotes, which the reader takes at their word.
/// So is the first cell of a table that could be taken for another layout.
pub(super) fn write(
    Document { raster, .. }: &Document,
    output: &mut dyn Write,
    progress: &mut Progress,
) -> Result<()> {
    let Size { rows, cols } = raster.size();
    let is_wall = |row, col| raster.is_wall(Pos::new(row, col));
    let ends_in_walls = (0..rows).all(|row| is_wall(row, cols - 1));
    let is_corner = !is_wall(0, 1) && !is_wall(1, 0);
    let could_mislead = could_mislead(raster);
    let is_float = raster.cell_type().is_float();
    for row in 0..rows {
        progress.report_count(row, rows)?;
        let is_doubtful = (row == 0 && ends_in_walls) || (0..cols).all(|col| is_wall(row, col));
        let is_quoted =
            |col| is_doubtful && col == cols - 1 || (is_corner || could_mislead) && row + col == 0;
        write_joined(output, raster.row(row).enumerate(), ",", |output, (col, cell)| match cell {
            Some(value) if could_mislead && row + col == 0 => Ok(write!(output, "\"{value}\"")?),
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
