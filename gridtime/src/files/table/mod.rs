//! Tables, as spreadsheets, R, pandas and NumPy save them.

mod cells;
mod comments;
pub(super) mod doubts;
mod frame;
mod labels;
pub(super) mod notation;
pub(super) mod rows;

use std::ops::Range;

use gridtime_nostd::Size;

pub(super) use labels::names_rows;

use super::abridged;
use super::source::Source;
use super::text::{Text, walls_note};
use crate::error::{Error, Result, quoted};
use crate::grid::limits::check_size;
use crate::{Document, Raster, ReadOptions};
use cells::parse_rows;
use notation::{EITHER_MARK, Notation, is_cell};
use rows::Row;

pub(super) fn read(text: &Text, source: &mut Source) -> Result<Option<Document>> {
    abridged::refuse(text)?;
    let raster = read_cells(text, source).map_err(|error| abridged::explain(text, error))?;
    Ok(Some(Document::new(raster)))
}

fn read_cells(text: &Text, Source { options, progress, notes, .. }: &mut Source) -> Result<Raster> {
    let (text, printed_size) = abridged::split_footer(&text.with_comments);
    let separator = rows::separator_of(text, options.decimal_mark);
    let mut rows = comments::without_comments(text, separator, options.keep_all, notes)?;
    let mut options = ReadOptions::clone(options);
    if rows::is_marked_as_cells(text) {
        options.header.get_or_insert(false);
        options.row_names.get_or_insert(false);
        options.keep_all = true;
    }
    let (cols, settled) = frame::trim(&mut rows, &options, notes)?;
    let size = check_size(Size::new(rows.len(), cols.len()))?;
    if printed_size.is_some_and(|printed| printed.rows > size.rows || printed.cols > size.cols) {
        return Err(abridged::cut_short());
    }
    if separator == b'\t' && options.decimal_mark.is_none() {
        refuse_doubtful_spaces(&rows, &cols)?;
    }
    let fields = rows.iter().flat_map(|row| row.cells(&cols).map(|field| (row.line, field)));
    let notation = Notation::of(text, separator, options.decimal_mark, fields)?;
    let raster = parse_rows(&rows, &cols, notation, progress)?.finish(size)?;
    doubts::refuse(&raster, settled)?;
    notes.extend(notation.note(options.decimal_mark));
    notes.extend(walls_note(raster.wall_count(), "empty or NA"));
    Ok(raster)
}

/// Between tabs, the space in `1 200` groups thousands. But if every row has as many such spaces,
/// they could just as well separate the cells of a wider grid.
fn refuse_doubtful_spaces(rows: &[Row], cols: &Range<usize>) -> Result<()> {
    let spaces = |row: &Row| row.cells(cols).flat_map(|field| field.matches(' ')).count();
    let (count, spaced) = (spaces(&rows[0]), rows[0].cells(cols).find(|field| field.contains(' ')));
    let is_even =
        |field: &&str| is_cell(field, b'\t') && rows.iter().all(|row| spaces(row) == count);
    let Some(field) = spaced.filter(is_even) else { return Ok(()) };
    let doubt = Error::malformed(format_args!("{} may be one number or two", quoted(field)));
    Err(doubt
        .advise("two need a tab between them, and one a known decimal mark")
        .settled_by(EITHER_MARK)
        .at_line(rows[0].line))
}
