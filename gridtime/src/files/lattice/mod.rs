//! Points on a lattice, one a line: `x y value`, or `row col value`.

mod axis;
mod columns;
mod header;
mod points;
mod survey;

use gridtime_nostd::{Pos, Size};

use super::source::Source;
use super::table::notation::{Notation, number};
use super::table::rows::{Row, is_marked_as_cells, rows, separator_of};
use super::text::{Text, is_comment, is_overflow, walls_note};
use crate::error::{Error, Result, counted, quoted};
use crate::{Choice, Document, Layout, Note, Raster, ReadOptions, Value};
use columns::{Axes, Columns};
use header::Declared;
use points::Points;
use survey::Survey;

/// With more columns than this, only a header or an option makes a table a lattice.
const MOST_COLUMNS: usize = 12;
/// How far down the first point is looked for.
const MOST_HEADER_LINES: usize = 1000;
/// After how many lines that are no points the rest is not looked at.
const MOST_FAULTS: usize = 100;

pub(super) fn read(text: &Text, source: &mut Source) -> Result<Option<Document>> {
    let (text, options, is_partial) = (&*text.with_comments, source.options, source.is_partial);
    let is_asked = match options.layout {
        Some(Layout::Lattice | Layout::Indexed) => true,
        None if options.column.is_some() || !is_marked_as_cells(text) => options.column.is_some(),
        _ => return Ok(None),
    };
    // A doubt would keep an endless stream of points going.
    let or_table = |error: Error| match is_asked || is_partial {
        true => error,
        false => {
            error.advise("they may be cells instead").settled_by([Choice::Layout(Layout::Table)])
        }
    };
    let separator = separator_of(text, options.decimal_mark);
    let all_rows = || rows(text, separator).map_while(Result::ok);
    let above = above_points(all_rows(), options.header);
    // A coordinate that a spreadsheet shows as #### begins no comment.
    let is_point = |row: &Row| {
        !is_comment(row.text) || is_overflow(row.first) && matches!(row.census(), (2.., 1))
    };
    let point_rows = all_rows().skip(above.len()).filter(|row| is_point(row) && row.used > 0);
    let Some(width) = point_rows.clone().next().map(|first| first.count) else {
        return if is_asked { Err(no_value()) } else { Ok(None) };
    };
    let (declared, columns) = (header::declared_axes(&above), Columns::of(&above, width));
    let named = columns.axes().filter(|_| declared.is_empty());
    let is_declared = is_asked || !declared.is_empty() || columns.are_a_profile();
    let may_fit = match named {
        // A table's two columns may be called x and y.
        Some((axes, _)) => width > 2 || axes != Axes::Plane,
        None => (3..=MOST_COLUMNS).contains(&width),
    };
    if !is_declared && !may_fit {
        return Ok(None);
    }

    let plan = Plan::of(&columns, &declared, width, options).map_err(or_table)?;
    let value = match plan.values[..] {
        [only] if options.column.is_some() || columns.name(only).is_none() => Ok(only),
        _ => columns.value(&plan.values, point_rows.clone()),
    };
    let fields =
        point_rows.clone().flat_map(|row| row.fields().map(move |field| (row.line, field)));
    let notation = match Notation::of(text, separator, options.decimal_mark, fields) {
        Err(_) if !is_declared => return Ok(None),
        notation => notation?,
    };
    // Points that are no lattice are a table, so a fault counts only once the others have told.
    let mut points = Points::new(&plan.axes, *value.as_ref().unwrap_or(&plan.values[0]), width);
    let mut faults = Vec::new();
    for (index, row) in point_rows.clone().enumerate() {
        if index % 4096 == 4095 {
            let done = row.text.as_ptr().addr() - text.as_ptr().addr();
            source.progress.report_count(done, text.len())?;
        }
        points.reserve()?;
        faults.extend(points.push(&row, notation).err().map(|error| error.at_line(row.line)));
        if faults.len() > MOST_FAULTS {
            break;
        }
    }
    if plan.kind == Axes::Degrees {
        points.join_across_date_line();
    }

    let (survey, count) = (Survey::of(&points.places), points.places.len());
    let is_named = named.is_some()
        && count > 1
        && (plan.kind == Axes::Indices || survey.has_lines() || count >= 10);
    let column = |index: usize| {
        let field = |row: Row| number(row.fields().nth(plan.skipped + index)?, separator);
        point_rows.clone().map(|row| field(row).unwrap_or(f64::NAN)).collect()
    };
    if !is_declared && survey.has_more_axes(width - plan.skipped, column) {
        return Err(or_table(too_many_axes("the points fill a lattice of three or more")));
    }
    if !(is_declared || is_named || survey.is_likely(width - plan.skipped)) {
        if width > 3 || !faults.is_empty() || !survey.may_be_points(points.values()) {
            return Ok(None);
        }
        let doubt = Error::malformed("these three columns look like points, x y value");
        let as_points = (!is_partial).then_some(Choice::Layout(Layout::Lattice));
        return Err(or_table(doubt.settled_by(as_points)));
    }
    let value = value?;
    let open_quote = text.contains('"').then(|| rows(text, separator).find_map(Result::err));
    if let Some(fault) = faults.into_iter().next().or(open_quote.flatten()) {
        return Err(or_table(fault));
    }
    let line_of = |index| point_rows.clone().nth(index).map_or(0, |row| row.line);
    let mut document = points.place(&survey, &declared, plan.kind, line_of).map_err(or_table)?;
    document.quantity.unit = columns.unit(value).unwrap_or_default().into();

    if let Some(title) = above.iter().rfind(|row| !is_comment(row.text) && row.used > 0) {
        source.note(format!("skipped the lines down to {} as a header", title.line));
    }
    let what = if plan.kind == Axes::Indices { "cells of a grid" } else { "points on a lattice" };
    let read = format!("read {} as {what} of {}", counted(count, "line"), document.raster.size());
    let indexed = (named.is_none() && survey.could_be_indices()).then_some(Layout::Indexed);
    let others = indexed.into_iter().chain([Layout::Table]).filter(|_| !is_declared);
    source.note(Note::new(read, others.map(Choice::Layout)));
    if width > plan.axes.len() + 1 {
        let name = columns.name(value).map(|name| format!(", {}", quoted(name)));
        let took = format!("took the value from column {}{}", value + 1, name.unwrap_or_default());
        let other = (value + 1..width).chain(0..value).find(|other| !plan.axes.contains(other));
        source
            .note(Note::new(took, other.filter(|_| !is_asked).map(|other| columns.choice(other))));
    }
    source.notes.extend(notation.note(options.decimal_mark));
    source.notes.extend(walls_note(document.raster.wall_count(), "missing or NA"));
    Ok(Some(document))
}

/// What each column is taken for.
struct Plan {
    kind: Axes,
    /// The columns of x and y, or of x alone in a profile.
    axes: Vec<usize>,
    /// Those that may hold the value: at least one.
    values: Vec<usize>,
    /// 1 if the first column only numbers the lines.
    skipped: usize,
}

impl Plan {
    fn of(
        columns: &Columns,
        declared: &[Declared],
        width: usize,
        options: &ReadOptions,
    ) -> Result<Self> {
        let chosen = options.column.as_ref().map(|name| columns.find(name, width)).transpose()?;
        let is_free = |column: &usize| Some(*column) != chosen;
        let named =
            columns.axes().filter(|(_, axes)| declared.is_empty() && axes.iter().all(is_free));
        let kind = match (options.layout, named) {
            (Some(Layout::Indexed), _) => Axes::Indices,
            (_, None) | (Some(_), Some((Axes::Indices, _))) => Axes::Plane,
            (_, Some((kind, _))) => kind,
        };
        let count = match declared.len() {
            0 => 2 - usize::from(columns.are_a_profile()),
            count @ (1 | 2) => count,
            count => return Err(too_many_axes(format_args!("the header declares {count}"))),
        };
        let skipped = options.row_names.unwrap_or(declared.is_empty() && columns.has_row_names());
        let free = (skipped.into()..width).filter(is_free);
        let axes: Vec<_> = match named {
            Some((_, axes)) => axes.into(),
            None if kind == Axes::Indices => {
                Vec::from_iter(free.clone().take(2)).into_iter().rev().collect()
            }
            None => free.clone().take(count).collect(),
        };
        let mut values: Vec<_> = free.filter(|column| !axes.contains(column)).collect();
        if !declared.is_empty() || columns.name(0).is_none() {
            values.truncate(1);
        }
        let values = chosen.map_or(values, |chosen| vec![chosen]);
        if axes.len() < count || values.is_empty() {
            return Err(no_value());
        }
        Ok(Self { kind, axes, values, skipped: skipped.into() })
    }
}

fn no_value() -> Error {
    Error::malformed("expected a column for each of the two axes, and one for the value")
}

fn too_many_axes(found: impl std::fmt::Display) -> Error {
    Error::malformed(format_args!("a grid has at most two axes, or dimensions, but {found}"))
        .advise("save one slice of them")
}

/// The rows before the first point: the first row with two numbers that is as wide as the first
/// with three, since a point may lack its value.
fn above_points<'a>(rows: impl Iterator<Item = Row<'a>>, has_header: Option<bool>) -> Vec<Row<'a>> {
    let (mut above, mut is_header) = (Vec::new(), has_header == Some(true));
    for row in rows.take(MOST_HEADER_LINES) {
        let fields = row.fields().take(MOST_COLUMNS);
        let numbers = fields.filter_map(|field| number(field, row.separator)).count();
        // The columns of values may be named by their years.
        let names_axes = || {
            number(row.first, row.separator).is_none()
                && Columns::named_by(&row, row.count).is_some_and(|it| it.axes().is_some())
        };
        let is_point = !is_comment(row.text) && !std::mem::take(&mut is_header) && !names_axes();
        above.push((row, if is_point { numbers } else { 0 }));
        if is_point && numbers > 2 {
            break;
        }
    }
    let is_point = |(_, numbers): &&(Row, usize)| *numbers > 1;
    let width = above.iter().rfind(is_point).map(|(row, _)| row.count);
    let is_above = |heading: &&(Row, usize)| !is_point(heading) || Some(heading.0.count) != width;
    above.iter().take_while(is_above).map(|&(row, _)| row).collect()
}

/// Whether a raster's rows, written as bare numbers, might be taken for points.
pub(super) fn could_be(raster: &Raster) -> bool {
    let Size { rows, cols } = raster.size();
    if !(3..=MOST_COLUMNS).contains(&cols) {
        return false;
    }
    let at = |row, col| raster.get(Pos::new(row, col)).map_or(f64::NAN, Value::to_f64);
    let is_point = |&row: &usize| at(row, 0).is_finite() && at(row, 1).is_finite();
    let places = (0..rows).filter(is_point).map(|row| [at(row, 0), at(row, 1)]);
    let survey = Survey::of(&Vec::from_iter(places));
    let column = |col| Vec::from_iter((0..rows).map(|row| at(row, col)));
    survey.is_likely(cols)
        || survey.has_more_axes(cols, column)
        || cols == 3 && survey.may_be_points(column(2).into_iter())
}
