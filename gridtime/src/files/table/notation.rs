//! Decimal marks and thousands.

use std::collections::HashSet;
use std::ops::Range;

use super::records::{Row, Table};
use crate::error::{Error, Result, quoted};
use crate::files::text::parse_cell;
use crate::{DecimalMark, Value};

/// How one table writes its numbers.
#[derive(Clone, Copy)]
pub(super) struct Notation {
    mark: DecimalMark,
    separator: u8,
}

impl Notation {
    /// Takes the mark from the first cell that only one mark can explain.
    pub(super) fn of(
        table: &Table,
        rows: &[Row],
        cols: &Range<usize>,
        given: Option<DecimalMark>,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        refuse_doubtful_spaces(table, rows, cols)?;
        let with = |mark| Self { mark, separator: table.separator };
        let (point, comma) = (with(DecimalMark::Point), with(DecimalMark::Comma));
        if given.is_some() || !(table.has_commas_in_fields() || table.separator == b';') {
            return Ok(given.map_or(point, with));
        }
        let (mut certain, mut doubtful) = (None, None);
        table.each_row(rows, |row, fields| {
            for field in fields
                .iter()
                .take(cols.end)
                .skip(cols.start)
                .filter(|field| field.contains(['.', ',']))
            {
                if certain.is_some() {
                    break;
                }
                match (point.parse(field), comma.parse(field)) {
                    (Ok(_), Err(_)) => certain = Some(point),
                    (Err(_), Ok(_)) => certain = Some(comma),
                    (Ok(_), Ok(_)) if doubtful.is_none() => {
                        doubtful = Some((row.line, field.to_owned()));
                    }
                    _ => {}
                }
            }
            Ok(())
        })?;
        let notation = match (certain, doubtful) {
            (Some(notation), _) => notation,
            (None, None) => point,
            // Semicolons are what spreadsheets use where the comma is the decimal mark.
            (None, Some((_, field))) if table.separator == b';' && field.contains(',') => comma,
            (None, Some((_, field))) if table.separator != b';' && field.contains('.') => point,
            (None, Some((line, field))) => {
                let message =
                    format!("{} may have a decimal mark or a thousands separator", quoted(&field));
                return Err(Error::malformed(message)
                    .settled_by("give --decimal point or --decimal comma")
                    .at_line(line));
            }
        };
        notes.extend(
            (notation.mark == DecimalMark::Comma).then(|| "read commas as decimal marks".into()),
        );
        Ok(notation)
    }

    /// The field as a number in either notation, or `Some(None)` for a wall.
    pub(super) fn either(field: &str, separator: u8) -> Option<Option<Value>> {
        [DecimalMark::Point, DecimalMark::Comma]
            .into_iter()
            .find_map(|mark| Self { mark, separator }.parse(field).ok())
    }

    pub(super) fn is_cell(field: &str, separator: u8) -> bool {
        Self::either(field, separator).is_some()
    }

    /// A number, or `None` for a wall.
    pub(super) fn parse(self, field: &str) -> Result<Option<Value>> {
        let plain = parse_cell(field);
        if plain.is_ok() && (self.mark == DecimalMark::Point || !field.contains('.')) {
            return plain;
        }
        if let Some(Ok(cell)) = self.plain_form(field).map(|number| parse_cell(&number)) {
            return Ok(cell);
        }
        plain.and_then(|_| {
            Err(Error::malformed(format_args!(
                "expected a decimal comma as in other cells, found {}",
                quoted(field)
            )))
        })
    }

    /// The number with a decimal point and no grouping, if it is well grouped.
    fn plain_form(self, field: &str) -> Option<String> {
        let (mark, other) = match self.mark {
            DecimalMark::Point => ('.', ','),
            DecimalMark::Comma => (',', '.'),
        };
        // Between other separators, a plain space more likely parts two numbers.
        let is_grouping = |next: char| {
            next == other
                || "\u{A0}\u{202F}'’".contains(next)
                || (next == ' ' && matches!(self.separator, b';' | b'\t'))
        };
        let (whole, fraction) = field.split_once(mark).unwrap_or((field, ""));
        let mut groups = whole.trim_start_matches(['+', '-', '−']).split(is_grouping);
        let has_digits = |group: &str, counts: Range<usize>| {
            counts.contains(&group.len()) && group.bytes().all(|byte| byte.is_ascii_digit())
        };
        let is_well_grouped = !whole.contains(is_grouping)
            || groups
                .next()
                .is_some_and(|first| has_digits(first, 1..4) && !first.starts_with('0'))
                && groups.all(|group| has_digits(group, 3..4));
        let is_whole = !field.ends_with(mark) && !field.starts_with(mark);
        let point = if fraction.is_empty() { "" } else { "." };
        (is_well_grouped && is_whole)
            .then(|| format!("{}{point}{fraction}", whole.replace(is_grouping, "")))
    }
}

/// Between tabs, the space in `1 200` groups thousands. But if every row has as many such spaces,
/// they could just as well part the cells of a wider grid.
fn refuse_doubtful_spaces(table: &Table, rows: &[Row], cols: &Range<usize>) -> Result<()> {
    let [first, ..] = rows else { return Ok(()) };
    let fields = if table.separator == b'\t' { table.fields(first)? } else { Vec::new() };
    let spaced = fields.iter().skip(cols.start).find(|field| field.contains(' '));
    let Some(spaced) = spaced.filter(|field| Notation::is_cell(field, table.separator)) else {
        return Ok(());
    };
    let mut counts = HashSet::new();
    table.each_row(rows, |_, fields| {
        let spaces = fields.iter().skip(cols.start).flat_map(|field| field.matches(' '));
        counts.insert(spaces.count());
        Ok(())
    })?;
    if counts.len() > 1 {
        return Ok(());
    }
    Err(Error::malformed(format_args!("{} may be one number or two", quoted(spaced)))
        .advise("remove such spaces, or put tabs in their place")
        .at_line(first.line))
}
