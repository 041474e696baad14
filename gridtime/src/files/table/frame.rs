//! Finding the cells among a table's titles, header, row names, totals and padding.

use std::ops::Range;

use super::doubts::Settled;
use super::labels::{Labels, is_total, names_rows, stem_of};
use super::rows::Row;
use crate::error::{Error, Result, counted, quoted};
use crate::files::text::{is_overflow, is_sheet_error};
use crate::grid::limits::empty_grid;
use crate::{Choice, Note, Notes, ReadOptions};

/// Leaves only the rows of cells, and returns the fields of each that are cells, and what that
/// has settled.
pub(super) fn trim(
    rows: &mut Vec<Row>,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Result<(Range<usize>, Settled)> {
    rows.truncate(rows.iter().rposition(|row| row.used > 0).ok_or_else(empty_grid)? + 1);
    let headers = take_header(rows, options.header, notes)?;
    let header = headers.first().copied();
    let mut width = width_of(rows, header, options.keep_all)?;
    let names = Labels::of_first_column(rows);
    let are_names =
        names.are_names() && (rows.len() > 1 || header.is_some_and(|row| row.used < width));
    let is_marked = headers.iter().any(|header| marks_row_names(header, rows, width));
    let has_names = options.row_names.unwrap_or(width > 1 && (are_names || is_marked));

    if has_names {
        let number = names.first_number();
        let example = number.map(|name| format!(" such as {name}")).unwrap_or_default();
        let skipped = format!("skipped a column of row names{example}");
        notes.push(Note::new(skipped, number.map(|_| Choice::RowNames(false))));
    }
    if rows.iter().all(|row| row.count > width) {
        notes.push("skipped a separator at the end of each row");
    }

    let total = |what| Note::new(format!("skipped {what} as totals"), [Choice::KeepAll]);
    if !options.keep_all && has_names && !rows.iter().all(|row| is_total(row.first)) {
        let totals = rows.extract_if(.., |row| is_total(row.first));
        notes.extend(totals.map(|row| total(format!("line {} ({})", row.line, quoted(row.first)))));
    }
    let last_name = header
        .filter(|row| row.used + usize::from(has_names) >= width && width > 2)
        .and_then(|row| row.fields().nth(row.used - 1));
    if let Some(name) = last_name.filter(|name| !options.keep_all && is_total(name)) {
        notes.push(total(format!("the column {}", quoted(name))));
        width -= 1;
    }
    let settled = Settled {
        header: options.header.is_some()
            || header.is_some_and(|row| row.used + 1 >= width && (row.used > 1 || width == 1)),
        row_names: options.row_names.is_some() || has_names,
        totals: options.keep_all,
        has_empty_corner: rows[0].first.is_empty() && !rows[0].is_literal(),
        has_names,
    };
    Ok((usize::from(has_names)..width, settled))
}

/// Removes the rows above the cells, and returns those that name the columns, the lowest first.
fn take_header<'a>(
    rows: &mut Vec<Row<'a>>,
    given: Option<bool>,
    notes: &mut Notes,
) -> Result<Vec<Row<'a>>> {
    let last = rows[rows.len() - 1];
    let (last_is_named, mut has_numeric) = (last.is_named(), false);
    let (mut skipped, mut is_named, mut rest) = (Vec::new(), false, &rows[..]);
    while let [row, below @ ..] = rest {
        let is_kept = given == Some(false) && row.used >= last.used && row.has_numbers();
        if row.used > 0
            && !is_kept
            && below
                .first()
                .is_some_and(|next| is_text(row, next, (&last, last_is_named), is_named))
        {
            is_named = row.used >= last.used.max(2);
        } else if row.used > 0 {
            if is_named
                || has_numeric
                || !given.map_or_else(|| is_numeric_header(row, below), Ok)?
            {
                break;
            }
            (is_named, has_numeric) = (true, true);
        }
        skipped.extend(Some(*row).filter(|row| row.used > 0));
        rest = below;
    }
    rows.drain(..rows.len() - rest.len());
    let Some((first, end)) = skipped.first().zip(skipped.last()) else { return Ok(Vec::new()) };
    let (line, start) = (first.line, quoted(first.text.trim()));
    let has_numbers = given.is_none() && end.has_numbers();
    let text = match skipped.len() {
        1 => format!("skipped line {line} ({start}) as a header"),
        _ => format!("skipped lines {line} ({start}) to {} as a title and header", end.line),
    };
    notes.push(Note::new(text, has_numbers.then_some(Choice::Header(false))));
    let mut last_two = skipped.iter().rev().take(2);
    let lowest = *last_two.find(|row| row.used + 1 >= last.used).unwrap_or(end);
    // The lowest may be a row of units.
    let names = last_two.find(|row| row.used == last.used && names_rows(row.first));
    Ok([lowest].into_iter().chain(names.copied()).collect())
}

/// Whether this is a title or a header in words. Numbers with a word among them are a typo.
fn is_text(row: &Row, next: &Row, (last, has_names): (&Row, bool), is_under_header: bool) -> bool {
    let (numbers, words) = row.numbers_and_words();
    let leads_cells =
        next.line == row.line + 1 && !next.first.is_empty() && next.is_named() == has_names;
    let is_full = row.used >= last.used || leads_cells && row.count == last.count;
    let is_named_row = words == 1 && has_names && (row.used > 1 || is_under_header);
    // A lone word that begins like a number is a mistyped cell of a grid with one column.
    let is_mistyped =
        last.count == 1 && row.first.starts_with(|first: char| first.is_ascii_digit());
    let is_title = !is_full && (words >= numbers || !has_names);
    let is_wordy = numbers == 0 || row.is_named() && (words > numbers || is_title);
    let has_failed_cell =
        row.fields().any(|field| is_sheet_error(field) && field != "#N/A" || is_overflow(field));
    words > 0
        && is_wordy
        && !(has_failed_cell && is_full)
        && !(is_named_row && row.is_named() && is_full)
        && !is_mistyped
}

/// Whether a row of numbers gives the grid's size, or is a header as R and pandas leave signs of.
fn is_numeric_header(row: &Row, below: &[Row]) -> Result<bool> {
    // Beneath the header, pandas prints the name of the index on a line of its own.
    let is_gap =
        |next: &&Row| next.used == 0 || next.used == 1 && next.is_named() && row.is_named();
    let below = &below[below.iter().take_while(is_gap).count()..];
    let Some(next) = below.first().filter(|_| !row.is_literal()) else { return Ok(false) };
    let (all, width) = (Labels::of_row(row), below.iter().map(|row| row.used).max().unwrap_or(0));
    let (numbers, rows, cols) = (all.numbers(), below.len() as f64, width as f64);
    if numbers == [rows, 2.0] && width == 2 && row.separator == b' ' {
        let doubt = Error::malformed("this line may give the grid's size or be its first row");
        return Err(doubt.settled_by([true, false].map(Choice::Header)).at_line(row.line));
    }
    let is_size =
        numbers == [rows, cols] || numbers == [cols, rows] || numbers == [rows] && rows == cols;
    let names = Labels::of_first_column(below);
    let is_axis = all.are_an_axis() || all.after_first().are_an_axis();
    let has_labels = names.are_names() && !row.is_named()
        || names.are_an_axis() && is_axis
        || all.len() > 3
            && all.after_first().count_up()
            && row.fields().nth(1) == Some("0")
            && !names.numbers().is_empty()
        || row.is_named() && names_rows(row.first);
    // pandas names the columns 0, 1, 2 even above floats, which it writes with a point.
    let mut cells = next.fields().filter(|field| !field.is_empty());
    let are_floats = (cells.clone().count() > 4 || cells.clone().any(|cell| cell.ends_with(".0")))
        && cells.all(|cell| cell.contains(['.', ',']));
    Ok(is_size && all.len() != width && row.count != next.count
        || has_labels && marks_row_names(row, below, width)
        || row.first == "0" && all.len() > 1 && all.count_up() && are_floats)
}

/// Whether a header's corner says that the first column names the rows: it is empty, is called
/// `id` or the like, is unlike the other names, or is missing.
fn marks_row_names(header: &Row, rows: &[Row], width: usize) -> bool {
    let (columns, names) = (Labels::of_row(header), Labels::of_first_column(rows));
    if header.used >= width {
        let is_odd = columns.after_first().stem().is_some_and(|stem| stem != stem_of(header.first));
        return names_rows(header.first) || is_odd && names.are_an_axis();
    }
    let length = |row: &Row| row.text.trim_end().chars().count();
    let is_aligned = header.text.starts_with(' ') && length(header) == length(&rows[0]);
    let is_from_r = header.text.contains('"') && header.used > 1 || columns.stem().is_some();
    header.count + 1 == width
        && (is_aligned || is_from_r && (names.count_up() || names.are_names()))
}

/// How many fields each row has, without empty columns at the right that no header names.
fn width_of(rows: &[Row], header: Option<Row>, keep_all: bool) -> Result<usize> {
    if let Some(empty) = rows.iter().find(|row| row.used == 0 && !keep_all) {
        let doubt = Error::malformed("a row of bare separators may be blank or a row of walls")
            .advise("if it is blank, delete it");
        return Err(doubt.settled_by([Choice::KeepAll]).at_line(empty.line));
    }
    let widest = rows.iter().rev().max_by_key(|row| row.used).ok_or_else(empty_grid)?;
    if let Some(short) = rows.iter().find(|row| row.count < widest.used) {
        let (above, row) = if short.line < widest.line { (short, widest) } else { (widest, short) };
        let [expected, found] = [above, row].map(|row| row.count.min(widest.used));
        let (expected, line, start) = (counted(expected, "cell"), above.line, quoted(row.first));
        let message =
            format!("expected {expected} as on line {line}, found {found} starting with {start}");
        let error = Error::malformed(message).at_line(row.line);
        return Err(match short.line == rows[0].line && header.is_none() {
            true => error
                .advise(format_args!("line {line} may be a header"))
                .settled_by([Choice::Header(true)]),
            _ if row.separator == b' ' && (row.is_named() || above.is_named()) => {
                error.advise("if names hold spaces, save the table as CSV")
            }
            false => error,
        });
    }
    let named =
        header.map(|row| row.used).filter(|&named| rows.iter().all(|row| row.count >= named));
    Ok(widest.used.max(named.unwrap_or(0)))
}
