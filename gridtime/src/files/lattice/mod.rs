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
use crate::progress::Progress;
use crate::{Document, Layout, Raster, Value};
use header::Header;
use points::Points;
use survey::Survey;

/// With more columns than this, only a header or an option makes a table a lattice.
const MOST_COLUMNS: usize = 12;
/// How far down the first point is looked for.
const MOST_HEADER_LINES: usize = 1000;

pub(super) fn read(
    text: &Text,
    source: &mut Source,
    notes: &mut Vec<String>,
) -> Result<Option<Document>> {
    let (text, options) = (&*text.with_comments, source.options);
    let is_asked = match options.layout {
        None => false,
        Some(Layout::Lattice | Layout::Indexed) => true,
        Some(_) => return Ok(None),
    };
    let separator = separator_of(text, options.decimal_mark);
    let all_rows = || rows(text, separator).map_while(Result::ok);
    let Some(found) = all_rows().take(MOST_HEADER_LINES).position(|row| is_point(&row)) else {
        let fault =
            Error::malformed("expected lines of three numbers, as the points of a lattice are");
        return if is_asked { Err(fault) } else { Ok(None) };
    };
    let mut above: Vec<_> = all_rows().take(found).collect();
    let has_names = above.iter().any(|row| !is_comment(row.text));
    above.extend(all_rows().nth(found).filter(|_| options.header == Some(true) && !has_names));
    let point_rows =
        || all_rows().skip(above.len()).filter(|row| !is_comment(row.text) && row.used > 0);
    let Some(first) = point_rows().next() else { return Ok(None) };
    let width = first.count;
    let header = Header::of(&above, width);
    let is_declared = is_asked || !header.axes.is_empty();
    // Quotes round the first cell alone say that these are cells.
    let is_literal = first.text.starts_with('"') && text.matches('"').nth(2).is_none();
    if !is_declared && (is_literal || header.named.is_none() && width > MOST_COLUMNS) {
        return Ok(None);
    }

    let is_indexed = options.layout.map_or(header.is_indexed, |layout| layout == Layout::Indexed);
    let skip = usize::from(options.row_names.unwrap_or(header.has_row_names));
    let [x, y] =
        header.named.unwrap_or(if is_indexed { [skip + 1, skip] } else { [skip, skip + 1] });
    let columns = [x, y, x.max(y) + 1];
    let fields = point_rows()
        .flat_map(|row| row.fields().skip(x.min(y)).take(3).map(move |field| (row.line, field)));
    let notation = match Notation::of(text, separator, options.decimal_mark, fields) {
        Err(_) if !is_declared => return Ok(None),
        notation => notation?,
    };
    let mut points = Points::default();
    let outcome = point_rows().try_for_each(|row| {
        report(&mut source.progress, points.places.len(), &row, text)?;
        points.push(&row, columns, width, notation).map_err(|error| error.at_line(row.line))
    });
    source.progress.check()?;

    let survey = Survey::of(&points.places);
    let count = points.places.len();
    let is_named =
        header.named.is_some() && count > 1 && (is_indexed || survey.has_lines() || count >= 10);
    if !(is_declared || is_named || is_likely(&survey, count, width - skip)) {
        if width == 3 && survey.is_full() && outcome.is_ok() {
            notes.push(
                "read three columns of cells (--layout lattice takes them as x y value)".into(),
            );
        }
        return Ok(None);
    }
    let or_table = |error: Error| {
        if is_asked {
            error
        } else {
            error.settled_by("give --layout table if these are columns of cells")
        }
    };
    header.check_has_two_axes().map_err(or_table)?;
    outcome?;
    let line_of = |index| point_rows().nth(index).map_or(0, |row| row.line);
    let document =
        points::place(&points, &survey, &header, is_indexed, line_of).map_err(or_table)?;

    let size = document.raster.size();
    let could_be_indexed = survey
        .ticks
        .iter()
        .all(|ticks| [0.0, 1.0].contains(&ticks[0]) && ticks.get(1) == Some(&(ticks[0] + 1.0)));
    let others = match () {
        _ if is_declared || header.named.is_some() && is_indexed => "",
        _ if could_be_indexed && header.named.is_none() => {
            " (--layout indexed takes them as row col value, and --layout table as cells)"
        }
        _ => " (--layout table takes the columns as cells)",
    };
    let what = if is_indexed { "row col value in a grid" } else { "x y value on a lattice" };
    notes.push(format!("read {} as {what} of {size}{others}", counted(count, "line")));
    if width > 3 {
        notes.push(format!("took the value from column {} of {width}", columns[2] + 1));
    }
    notes.extend(notation.note(options.decimal_mark));
    notes.extend(walls_note(document.raster.wall_count(), "missing or NA"));
    Ok(Some(document))
}

fn is_point(row: &Row) -> bool {
    let is_number =
        |index| row.fields().nth(index).is_some_and(|field| number(field, row.separator).is_some());
    !is_comment(row.text)
        && is_number(1)
        && row.count > 2
        && (is_number(0) || is_number(2) && is_number(3))
}

/// Whether points that nothing declares are taken as a lattice.
fn is_likely(survey: &Survey, count: usize, width: usize) -> bool {
    survey.is_beyond_chance()
        && (width <= 3 || count >= 2 * width && (count >= 50 || !survey.has_repeats()))
}

/// Whether a raster's rows, written as bare numbers, might be taken for points.
pub(super) fn could_be(raster: &Raster) -> bool {
    let Size { rows, cols } = raster.size();
    let coordinate = |row, col| {
        raster.get(Pos::new(row, col)).map(Value::to_f64).filter(|number| number.is_finite())
    };
    let places = (0..rows).map(|row| Some([coordinate(row, 0)?, coordinate(row, 1)?]));
    let places: Vec<_> = places.skip_while(Option::is_none).map_while(|place| place).collect();
    (3..=MOST_COLUMNS).contains(&cols) && is_likely(&Survey::of(&places), places.len(), cols)
}

fn report(progress: &mut Progress, done: usize, row: &Row, text: &str) -> Result<()> {
    match done % 4096 {
        4095 => progress.report_count(row.text.as_ptr().addr() - text.as_ptr().addr(), text.len()),
        _ => Ok(()),
    }
}
