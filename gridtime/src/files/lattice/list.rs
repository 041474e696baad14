//! The lines of a list of points, and what each of its columns is taken for.

use super::columns::{Axes, Columns, has_step};
use super::header::{self, Declared};
use crate::error::{Error, Result};
use crate::files::table::notation::number;
use crate::files::table::rows::{Row, rows};
use crate::files::text::{is_comment, is_overflow};
use crate::{Layout, ReadOptions};

/// With more columns than this, only a header or an option makes a table a lattice.
pub(super) const MOST_COLUMNS: usize = 12;
/// How far down the first point is looked for.
const MOST_HEADER_LINES: usize = 1000;

/// A text taken as a header and points.
pub(super) struct List<'a> {
    pub(super) text: &'a str,
    pub(super) separator: u8,
    pub(super) above: Vec<Row<'a>>,
    /// How many fields the first point has, or 0 if there is none.
    pub(super) width: usize,
    pub(super) declared: Vec<Declared>,
    pub(super) columns: Columns<'a>,
}

/// What the columns are taken for.
pub(super) struct Roles {
    pub(super) kind: Axes,
    /// The columns of x and y, or of x alone in a profile.
    pub(super) axes: Vec<usize>,
    /// A doubt about it counts only once the points are known to be a lattice.
    pub(super) value: Result<usize>,
    /// How many columns come before those that may be axes, such as one that numbers the lines.
    pub(super) skipped: usize,
}

impl<'a> List<'a> {
    pub(super) fn of(text: &'a str, separator: u8, has_header: Option<bool>) -> Self {
        let all = rows(text, separator).map_while(Result::ok);
        let above = above_points(all.clone(), has_header);
        let width = all.skip(above.len()).find(is_point).map_or(0, |first| first.count);
        let (declared, columns) = (header::declared_axes(&above), Columns::of(&above, width));
        Self { text, separator, above, width, declared, columns }
    }

    pub(super) fn points(&self) -> impl Iterator<Item = Row<'a>> + Clone + use<'a> {
        let all = rows(self.text, self.separator).map_while(Result::ok);
        all.skip(self.above.len()).filter(is_point)
    }

    /// Whether the header leaves no doubt that these are points.
    pub(super) fn is_declared(&self) -> bool {
        !self.declared.is_empty() || self.columns.are_a_profile()
    }

    /// Whether the points are worth a look.
    pub(super) fn may_be_points(&self) -> bool {
        match self.columns.axes() {
            // A table's two columns may be called x and y.
            Some((axes, _)) => self.width > 2 || axes != Axes::Plane,
            None => (3..=MOST_COLUMNS).contains(&self.width),
        }
    }

    pub(super) fn roles(&self, options: &ReadOptions) -> Result<Roles> {
        let Self { columns, declared, width, .. } = self;
        let chosen = options.column.as_ref().map(|name| columns.find(name, *width)).transpose()?;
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
        let free = (skipped.into()..*width).filter(is_free);
        // Before axes of other names may stand the value, words, or a setting such as the temperature.
        let sole_value = columns.sole_value().filter(|_| declared.is_empty() && named.is_none());
        let is_no_axis = |&column: &usize| {
            sole_value.is_some_and(|it| it == column || has_step(self.points(), column, 0.0))
        };
        let likely = free.clone().take(MOST_COLUMNS).filter(|column| !is_no_axis(column));
        let likely = Some(Vec::from_iter(likely.take(count))).filter(|axes| axes.len() == count);
        let unnamed = likely.unwrap_or_else(|| free.clone().take(count).collect());
        let skipped = sole_value.and(unnamed.first().copied()).unwrap_or(skipped.into());
        let mut axes = named.map_or(unnamed, |(_, axes)| Vec::from(axes));
        if kind == Axes::Indices && named.is_none() {
            axes.reverse();
        }
        let others = Vec::from_iter(free.filter(|column| !axes.contains(column)));
        let Some(first) = chosen.or(others.first().copied()).filter(|_| axes.len() == count) else {
            return Err(Error::malformed(
                "expected a column for each of the two axes, and one for the value",
            ));
        };
        let is_by_name = chosen.is_none() && declared.is_empty() && columns.name(first).is_some();
        let value = if is_by_name { columns.value(&others, self.points()) } else { Ok(first) };
        Ok(Roles { kind, axes, value, skipped })
    }
}

pub(super) fn too_many_axes(found: impl std::fmt::Display) -> Error {
    Error::malformed(format_args!("a grid has at most two axes, or dimensions, but {found}"))
        .advise("save one slice of them")
}

/// A coordinate that a spreadsheet shows as `####` begins no comment.
fn is_point(row: &Row) -> bool {
    let has_overflow = || is_overflow(row.first) && matches!(row.numbers_and_words(), (2.., 1));
    row.used > 0 && (!is_comment(row.text) || has_overflow())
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
