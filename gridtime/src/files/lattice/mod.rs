//! Points on a lattice, one a line: `x y value`, or `row col value`.

mod axis;
mod columns;
mod header;
mod list;
mod points;
mod survey;

use gridtime_nostd::{Pos, Size};

use super::source::Source;
use super::table::notation::Notation;
use super::table::rows::{is_marked_as_cells, separator_of};
use super::text::{Text, is_comment, walls_note};
use crate::error::{Error, ErrorKind, Result, counted, quoted};
use crate::grid::unit::Unit;
use crate::{Choice, CoordinateSystem, Document, Layout, Note, Raster, Value};
use columns::Axes;
use list::{List, MOST_COLUMNS, too_many_axes};
use points::Points;
use survey::Survey;

const AS_TABLE: Choice = Choice::Layout(Layout::Table);

pub(super) fn read(text: &Text, source: &mut Source) -> Result<Option<Document>> {
    let (text, options, is_partial) = (&*text.with_comments, source.options, source.is_partial);
    let is_asked = match options.layout {
        Some(Layout::Lattice | Layout::Indexed) => true,
        None if options.column.is_some() || !is_marked_as_cells(text) => options.column.is_some(),
        _ => return Ok(None),
    };
    let list = List::of(text, separator_of(text, options.decimal_mark), options.header);
    let is_sure = is_asked || list.width > 0 && list.is_declared();
    if !is_sure && !list.may_be_points() {
        return Ok(None);
    }
    // A choice would keep an endless stream of points going.
    let or_table = |error: Error| {
        if is_asked || is_partial || error.kind() == ErrorKind::OutOfMemory {
            return error;
        }
        error.advise("they may be cells instead").settled_by([AS_TABLE])
    };
    let has_names = list.columns.axes().is_some();
    let roles = match list.roles(options) {
        Err(_) if !is_sure && !has_names => return Ok(None),
        roles => roles.map_err(or_table)?,
    };
    let fields = list.points().flat_map(|row| row.fields().map(move |field| (row.line, field)));
    let notation = match Notation::of(text, list.separator, options.decimal_mark, fields) {
        Err(_) if !is_sure => return Ok(None),
        notation => notation?,
    };
    let points = Points::read(&list, &roles, notation, &mut source.progress)?;

    // The value counts among the columns wherever it stands.
    let is_value_first = roles.value.as_ref().is_ok_and(|&value| value < roles.skipped);
    let width = list.width - roles.skipped + usize::from(is_value_first);
    let (survey, count) = (Survey::of(&points.places), points.places.len());
    let column = |index: usize| {
        list.points().map(|row| row.number(roles.skipped + index).unwrap_or(f64::NAN)).collect()
    };
    if !is_sure && survey.has_more_axes(width, column) {
        return Err(or_table(too_many_axes("the points fill a lattice of three or more")));
    }
    // A small table's columns may be called x, y and z too.
    let is_named =
        has_names && (roles.kind != Axes::Plane || survey.has_lines() || count > list.width.min(9));
    if !(is_sure || is_named || survey.is_likely(width)) {
        if width > 3 || points.fault.is_some() || !survey.may_be_points(points.values()) {
            return Ok(None);
        }
        let doubt = Error::malformed("these three columns look like points, x y value");
        let as_points = (!is_partial).then_some(Choice::Layout(Layout::Lattice));
        return Err(or_table(doubt.settled_by(as_points)));
    }
    let value = roles.value?;
    let mut document = points.place(&list, &survey, roles.kind).map_err(or_table)?;
    document.quantity.unit = list.columns.unit(value).unwrap_or_default().into();
    let length_unit = |&axis: &usize| Unit::named(list.columns.unit(axis)?);
    if let [Some(x), Some(y)] = Vec::from_iter(roles.axes.iter().map(length_unit))[..]
        && (x == y && roles.kind == Axes::Plane)
    {
        document.coordinate_system = Some(CoordinateSystem::local("unknown", Some(x)));
    }

    let headings = list.above.iter().filter(|row| !is_comment(row.text) && row.used > 0).count();
    source
        .notes
        .extend((headings > 0).then(|| format!("skipped {}", counted(headings, "header line"))));
    let what = if roles.kind == Axes::Indices { "cells of a grid" } else { "points on a lattice" };
    let read = format!("read {} as {what} of {}", counted(count, "line"), document.raster.size());
    let as_cells =
        (!has_names && survey.could_be_indices()).then_some(Choice::Layout(Layout::Indexed));
    source.note(Note::new(read, as_cells.into_iter().chain([AS_TABLE]).filter(|_| !is_sure)));
    let mut others = (value + 1..list.width).chain(0..value);
    let has_numbers = |column| list.points().take(100).any(|row| row.number(column).is_some());
    if let Some(other) = others.find(|&other| !roles.axes.contains(&other) && has_numbers(other)) {
        let name = list.columns.name(value).map_or((value + 1).to_string(), quoted);
        let took = format!("took the value from column {name}");
        source.note(Note::new(took, [list.columns.choice(other)]));
    }
    source.notes.extend(notation.note(options.decimal_mark));
    source.notes.extend(walls_note(document.raster.wall_count(), "missing or NA"));
    Ok(Some(document))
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
