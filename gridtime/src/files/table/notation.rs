//! Decimal marks and thousands.

use std::ops::Range;

use crate::error::{Error, Result, quoted};
use crate::files::text::{DASHES, has_either, parse_cell};
use crate::{Choice, DecimalMark, Value};

pub(super) const EITHER_MARK: [Choice; 2] =
    [Choice::DecimalMark(DecimalMark::Point), Choice::DecimalMark(DecimalMark::Comma)];

/// How one table writes its numbers.
#[derive(Clone, Copy)]
pub(crate) struct Notation {
    pub(super) mark: DecimalMark,
    separator: u8,
}

/// The field in either notation.
fn either(field: &str, separator: u8) -> Option<Option<Value>> {
    // Most words are told here, without the cost of an error. `inf`, `NA` and `null` are cells.
    if field.starts_with(|first: char| first.is_alphabetic() && !"inIN".contains(first)) {
        return None;
    }
    [DecimalMark::Point, DecimalMark::Comma]
        .into_iter()
        .find_map(|mark| Notation { mark, separator }.parse(field).ok())
}

pub(super) fn is_cell(field: &str, separator: u8) -> bool {
    either(field, separator).is_some()
}

pub(crate) fn number(field: &str, separator: u8) -> Option<f64> {
    Some(either(field, separator)??.to_f64())
}

impl Notation {
    /// Takes the mark from the first of `cells`, each with its line, that only one mark explains.
    pub(crate) fn of<'a>(
        text: &str,
        separator: u8,
        given: Option<DecimalMark>,
        cells: impl Iterator<Item = (usize, &'a str)>,
    ) -> Result<Self> {
        let with = |mark| Self { mark, separator };
        let (point, comma) = (with(DecimalMark::Point), with(DecimalMark::Comma));
        let sign = if separator == b',' { b'"' } else { b',' };
        let may_have_commas = separator == b';' || has_either(text, [sign; 2]);
        if given.is_some() || !may_have_commas {
            return Ok(given.map_or(point, with));
        }
        let mut doubtful = None;
        for (line, field) in cells.filter(|(_, field)| field.contains(['.', ','])) {
            match (point.parse(field), comma.parse(field)) {
                (Ok(_), Err(_)) => return Ok(point),
                (Err(_), Ok(_)) => return Ok(comma),
                (Ok(_), Ok(_)) => doubtful = doubtful.or(Some((line, field))),
                _ => {}
            }
        }
        match doubtful {
            None => Ok(point),
            // Semicolons are what spreadsheets use where the comma is the decimal mark.
            Some((_, field)) if separator == b';' && field.contains(',') => Ok(comma),
            Some((_, field)) if separator != b';' && field.contains('.') => Ok(point),
            Some((line, field)) => {
                let doubt =
                    format!("{} may have a decimal mark or a thousands separator", quoted(field));
                Err(Error::malformed(doubt).settled_by(EITHER_MARK).at_line(line))
            }
        }
    }

    pub(crate) fn note(self, given: Option<DecimalMark>) -> Option<String> {
        (self.mark == DecimalMark::Comma && given.is_none())
            .then(|| "read commas as decimal marks".into())
    }

    /// A number, or `None` for a wall.
    #[inline]
    pub(crate) fn parse(self, field: &str) -> Result<Option<Value>> {
        if self.mark == DecimalMark::Point || !field.contains(['.', ',']) {
            return parse_cell(field).or_else(|error| self.parse_grouped(field).ok_or(error));
        }
        self.parse_grouped(field).ok_or_else(|| {
            let mixed = Error::unexpected("a decimal comma as in other cells", field);
            parse_cell(field).err().unwrap_or(mixed)
        })
    }

    /// The cell, if its thousands are well grouped.
    fn parse_grouped(self, field: &str) -> Option<Option<Value>> {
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
        let mut groups =
            whole.trim_start_matches(['+', '-']).trim_start_matches(DASHES).split(is_grouping);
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
        let plain = || [&whole.replace(is_grouping, ""), point, fraction].concat();
        (is_well_grouped && is_whole).then(|| parse_cell(&plain()).ok())?
    }
}
