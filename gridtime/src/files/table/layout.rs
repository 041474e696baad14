//! Finding the cells among a table's titles, headers, row names and padding.

use std::ops::Range;

use gridtime_nostd::Size;

use super::heading::Heading;
use super::labels::{Labels, names_rows, stem_of};
use super::records::{Row, Table};
use crate::ReadOptions;
use crate::error::{Error, Result, counted, quoted};
use crate::grid::limits::{check_size, empty_grid};

pub(super) struct Layout<'a> {
    pub(super) rows: &'a [Row],
    /// The fields of each row that are cells.
    pub(super) cols: Range<usize>,
    pub(super) size: Size,
}

impl<'a> Layout<'a> {
    pub(super) fn of(
        table: &'a Table,
        options: &ReadOptions,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let mut rows = without_padding(&table.rows);
        let last = rows.last().ok_or_else(empty_grid)?;
        let mut skipped = Vec::new();

        let mut header = None;
        while let [row, rest @ ..] = rows {
            let heading = Heading::of(table, row)?;
            if rest.first().is_none_or(|next| !heading.is_text(table, next, last)) {
                break;
            }
            skipped.push(row);
            (header, rows) = (Some(heading), without_padding(rest));
        }
        if let [row, rest @ ..] = rows {
            let (heading, rest) = (Heading::of(table, row)?, without_padding(rest));
            let names_columns = header
                .as_ref()
                .is_some_and(|header| header.row.used > 1 && header.row.used >= last.used);
            let is_header = match options.header {
                Some(has_header) => has_header && !names_columns,
                None => {
                    !rest.is_empty()
                        && !row.is_literal
                        && !names_columns
                        && heading.is_numeric_header(table, rest, notes)?
                }
            };
            if is_header {
                skipped.push(row);
                (header, rows) = (Some(heading), rest);
            }
        }

        let width = width_of(rows, header.as_ref())?;
        let has_row_names = options
            .row_names
            .unwrap_or_else(|| has_row_names(table, header.as_ref(), rows, width, notes));
        let cols = usize::from(has_row_names)..width;
        let size = check_size(Size::new(rows.len(), cols.len()))?;

        notes.extend(skipped_note(&skipped, table));
        let blank = table.blank_lines + table.rows.len() - rows.len() - skipped.len();
        // Comment lines look blank by now, and have a note of their own.
        notes.extend((blank > table.comment_lines).then(|| "skipped blank rows".into()));
        notes.extend(has_row_names.then(|| "skipped a column of row names".into()));
        notes.extend(
            rows.iter()
                .all(|row| row.fields > width)
                .then(|| "skipped a separator at the end of each row".into()),
        );
        Ok(Self { rows, cols, size })
    }
}

/// The rows without those of bare separators at either end.
fn without_padding(rows: &[Row]) -> &[Row] {
    let end = rows.iter().rposition(|row| row.used > 0).map_or(0, |last| last + 1);
    &rows[rows.iter().position(|row| row.used > 0).unwrap_or(0)..end]
}

/// How many fields each row has, without empty columns at the right that no header names.
fn width_of(rows: &[Row], header: Option<&Heading>) -> Result<usize> {
    if let Some(empty) = rows.iter().find(|row| row.used == 0 && row.fields > 0) {
        let doubt =
            Error::malformed("a row of bare separators may be a blank row or a row of walls");
        return Err(doubt.advise("delete it, or write NA in it").at_line(empty.line));
    }
    let widest = rows.iter().rev().max_by_key(|row| row.used).ok_or_else(empty_grid)?;
    if let Some(short) = rows.iter().find(|row| row.fields < widest.used) {
        let (earlier, later) =
            if short.line < widest.line { (short, widest) } else { (widest, short) };
        let count = |row: &Row| row.fields.min(widest.used);
        let (found, expected) = (count(later), counted(count(earlier), "cell"));
        let message = format!(
            "expected {expected} as on line {}, found {found} starting with {}",
            earlier.line,
            quoted(&later.first)
        );
        return Err(Error::malformed(message).at_line(later.line));
    }
    let named = header.map_or(0, |header| header.row.used);
    Ok(if rows.iter().all(|row| row.fields >= named) {
        widest.used.max(named)
    } else {
        widest.used
    })
}

fn has_row_names(
    table: &Table,
    header: Option<&Heading>,
    rows: &[Row],
    width: usize,
    notes: &mut Vec<String>,
) -> bool {
    let column = Labels::new(rows.iter().map(|row| &row.first), table.separator);
    if width < 2 {
        return false;
    }
    // Words that begin like numbers, such as `12m`, are more likely cells than names, but dates are not.
    let is_name = |row: &Row| {
        !row.first.starts_with(|first: char| first.is_ascii_digit()) || row.first.len() >= 8
    };
    if column.are_words()
        && rows.iter().all(is_name)
        && (rows.len() > 1 || header.is_some_and(|header| names_rows(&header.row.first)))
    {
        return true;
    }
    let Some(Heading { row, names }) = header else { return false };
    let others = Labels::new(names.iter().skip(1), table.separator);
    let is_corner_left_out = names.len() + 1 == width
        && names.len() > 1
        && (row.has_quotes || Labels::new(names, table.separator).stem().is_some());
    let is_odd_one_out =
        others.len() > 1 && others.stem().is_some_and(|stem| stem != stem_of(&row.first));
    let has_names = if names.len() == width {
        names_rows(&row.first) || is_odd_one_out && column.are_an_axis()
    } else {
        is_corner_left_out && (column.count_up() || column.are_words())
    };
    if !has_names && rows.len() > 2 && column.count_up() {
        notes.push("the first column counts up like row names, but was read as cells (--row-names skips it)".into());
    }
    has_names
}

fn skipped_note(skipped: &[&Row], table: &Table) -> Option<String> {
    let (first, last) = (skipped.first()?, skipped.last()?);
    let start = table
        .fields(first)
        .ok()?
        .iter()
        .take(4)
        .cloned()
        .collect::<Vec<_>>()
        .join(&char::from(table.separator).to_string());
    let start = quoted(&if first.used > 4 { start + "..." } else { start });
    Some(match skipped.len() {
        1 => format!("skipped line {} ({start}) as a header", first.line),
        _ => {
            format!("skipped lines {} ({start}) to {} as a title and header", first.line, last.line)
        }
    })
}
