//! Points on a lattice, one a line: `x y value`, or `row col value`.

mod axis;
mod header;
mod points;
mod survey;

use gridtime_nostd::{Pos, Size};

use super::source::Source;
use super::table::notation::{Notation, number};
use super::table::rows::{Row, rows, separator_of};
use super::text::{Text, is_comment, walls_note};
use crate::error::{Error, Result, counted};
use crate::{Choice, Document, Layout, Note, Raster, Value};
use header::Header;
use points::Points;
use survey::Survey;

/// With more columns than this, only a header or an option makes a table a lattice.
const MOST_COLUMNS: usize = 12;
/// So many short lines are more likely a list of points than a narrow grid.
const MANY_LINES: usize = 50;
/// How far down the first point is looked for.
const MOST_HEADER_LINES: usize = 1000;
/// After how many lines that are no points the rest is not looked at.
const MOST_FAULTS: usize = 100;

pub(super) fn read(text: &Text, source: &mut Source) -> Result<Option<Document>> {
    let (text, options) = (&*text.with_comments, source.options);
    let is_asked = match options.layout {
        None => false,
        Some(Layout::Lattice | Layout::Indexed) => true,
        Some(_) => return Ok(None),
    };
    let separator = separator_of(text, options.decimal_mark);
    let all_rows = || rows(text, separator).map_while(Result::ok);
    let above = above_points(all_rows(), options.header);
    let point_rows =
        || all_rows().skip(above.len()).filter(|row| !is_comment(row.text) && row.used > 0);
    let Some(first) = point_rows().next().filter(|first| first.count > 2 || is_asked) else {
        return Ok(None);
    };
    let header = Header::of(&above, first.count);
    let is_declared = is_asked || !header.axes.is_empty();
    // Quotes round the first cell alone say that these are cells.
    let quotes = |row: Option<Row>| row.map_or(0, |row| row.text.matches('"').count());
    let is_literal = text.starts_with('"')
        && above.is_empty()
        && quotes(Some(first)) == 2
        && quotes(point_rows().nth(1)) == 0;
    if !is_declared && (is_literal || header.named.is_none() && first.count > MOST_COLUMNS) {
        return Ok(None);
    }

    let is_indexed = options.layout.map_or(header.is_indexed, |layout| layout == Layout::Indexed);
    let skip = usize::from(options.row_names.unwrap_or(header.has_row_names));
    let [x, y] =
        header.named.unwrap_or(if is_indexed { [skip + 1, skip] } else { [skip, skip + 1] });
    let after = x.max(y) + 1;
    let value = (after..first.count)
        .find(|field| !header.labels.contains(field))
        .or(Some(after))
        .filter(|&after| after < first.count || x.min(y) == 0)
        .unwrap_or_else(|| x.min(y) - 1);
    let fields = point_rows().flat_map(|row| row.fields().map(move |field| (row.line, field)));
    let notation = match Notation::of(text, separator, options.decimal_mark, fields) {
        Err(_) if !is_declared => return Ok(None),
        notation => notation?,
    };
    // Points that are no lattice are a table, so a fault counts only once the others have told.
    let (mut points, mut faults) = (Points::default(), Vec::new());
    for (index, row) in point_rows().enumerate() {
        if index % 4096 == 4095 {
            source
                .progress
                .report_count(row.text.as_ptr().addr() - text.as_ptr().addr(), text.len())?;
        }
        faults.extend(
            points
                .push(&row, [x, y, value], first.count, notation)
                .err()
                .map(|error| error.at_line(row.line)),
        );
        if faults.len() > MOST_FAULTS {
            break;
        }
    }

    let (survey, count) = (Survey::of(&points.places), points.places.len());
    let is_named =
        header.named.is_some() && count > 1 && (is_indexed || survey.has_lines() || count >= 10);
    if !(is_declared || is_named || is_likely(&survey, count, first.count - skip)) {
        if first.count == 3 && (survey.is_full() || count >= MANY_LINES) && faults.is_empty() {
            source
                .note(Note::new("read three columns of cells", [Choice::Layout(Layout::Lattice)]));
        }
        return Ok(None);
    }
    // A doubt would keep an endless stream of points going.
    let or_table = |error: Error| match is_asked || source.is_partial {
        true => error,
        false => error.settled_by([Choice::Layout(Layout::Table)]),
    };
    header.check_has_two_axes().map_err(or_table)?;
    let open_quote = text.contains('"').then(|| rows(text, separator).find_map(Result::err));
    if let Some(fault) = faults.into_iter().next().or(open_quote.flatten()) {
        return Err(or_table(fault));
    }
    let line_of = |index| point_rows().nth(index).map_or(0, |row| row.line);
    let document =
        points::place(&points, &survey, &header, is_indexed, line_of).map_err(or_table)?;

    if let Some(title) = above.iter().rfind(|row| !is_comment(row.text) && row.used > 0) {
        source.note(format!("skipped the lines down to {} as a header", title.line));
    }
    let others: &[_] = match is_declared || is_indexed {
        true => &[],
        false if header.named.is_none() && survey.could_be_indices() => {
            &[Layout::Indexed, Layout::Table]
        }
        false => &[Layout::Table],
    };
    let what = if is_indexed { "row col value in a grid" } else { "x y value on a lattice" };
    let read = format!("read {} as {what} of {}", counted(count, "line"), document.raster.size());
    source.note(Note::new(read, others.iter().copied().map(Choice::Layout)));
    if first.count > 3 {
        source.note(format!("took the value from column {} of {}", value + 1, first.count));
    }
    source.notes.extend(notation.note(options.decimal_mark));
    source.notes.extend(walls_note(document.raster.wall_count(), "missing or NA"));
    Ok(Some(document))
}

/// The rows before the first point. A row of its width with two numbers is a point, if a damaged one.
fn above_points<'a>(rows: impl Iterator<Item = Row<'a>>, has_header: Option<bool>) -> Vec<Row<'a>> {
    let numbers =
        |row: &Row| row.fields().take(4).filter_map(|field| number(field, row.separator)).count();
    let mut above: Vec<Row> = Vec::new();
    for row in rows.take(MOST_HEADER_LINES) {
        let is_header = has_header == Some(true) && above.iter().all(|row| is_comment(row.text));
        // The search may also end among points that have no value.
        let is_last = above.len() + 1 == MOST_HEADER_LINES;
        if !is_header && !is_comment(row.text) && numbers(&row) + usize::from(is_last) > 2 {
            let is_point = |other: &Row| {
                !is_comment(other.text) && other.count == row.count && numbers(other) == 2
            };
            above.truncate(above.iter().position(is_point).unwrap_or(above.len()));
            break;
        }
        above.push(row);
    }
    above
}

/// Whether points that nothing declares are taken as a lattice.
fn is_likely(survey: &Survey, count: usize, width: usize) -> bool {
    survey.is_beyond_chance()
        && (width <= 3 || count >= 2 * width && (count >= MANY_LINES || !survey.has_repeats()))
}

/// Whether a raster's rows, written as bare numbers, might be taken for points.
pub(super) fn could_be(raster: &Raster) -> bool {
    let Size { rows, cols } = raster.size();
    let coordinate = |row, col| {
        raster.get(Pos::new(row, col)).map(Value::to_f64).filter(|number| number.is_finite())
    };
    let places = (0..rows).filter_map(|row| Some([coordinate(row, 0)?, coordinate(row, 1)?]));
    let places: Vec<_> = places.collect();
    (3..=MOST_COLUMNS).contains(&cols) && is_likely(&Survey::of(&places), places.len(), cols)
}
