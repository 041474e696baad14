//! What marks a row or a column as labels, and not as cells.

use super::doubts::is_even;
use super::notation::{is_cell, number};
use super::rows::Row;
use crate::files::text::is_sheet_error;

/// A row or a column of fields, without a total at its end.
pub(super) struct Labels<'a> {
    fields: Vec<&'a str>,
    separator: u8,
}

impl<'a> Labels<'a> {
    pub(super) fn of_row(row: &Row<'a>) -> Self {
        let fields = row.fields().take(row.used).filter(|field| !is_total(field)).collect();
        Self { fields, separator: row.separator }
    }

    pub(super) fn of_first_column(rows: &[Row<'a>]) -> Self {
        let fields = rows.iter().map(|row| row.first).filter(|name| !is_total(name));
        Self { fields: fields.collect(), separator: rows[0].separator }
    }

    pub(super) fn after_first(&self) -> Self {
        Self { fields: self.fields.iter().skip(1).copied().collect(), ..*self }
    }

    pub(super) fn first_number(&self) -> Option<f64> {
        self.fields.iter().find_map(|field| number(field, self.separator))
    }

    pub(super) fn len(&self) -> usize {
        self.fields.len()
    }

    /// Nothing, unless all are numbers.
    pub(super) fn numbers(&self) -> Vec<f64> {
        let numbers = self.fields.iter().map(|field| number(field, self.separator));
        numbers.collect::<Option<_>>().unwrap_or_default()
    }

    /// Whether all are words, and none is a number gone wrong, such as `#DIV/0!`, `$5` or `12m`.
    pub(super) fn are_names(&self) -> bool {
        self.fields.iter().all(|field| {
            let core = field.trim_matches(|mark: char| !mark.is_alphanumeric());
            // R prints `[1,]`, and pandas `(0, 5]`. A date is longer than most measures.
            let is_label = field.ends_with(']') || field.starts_with('#') && !core.is_empty();
            let is_measure =
                field.starts_with(|first: char| first.is_ascii_digit()) && field.len() < 8;
            !is_sheet_error(field)
                && !is_measure
                && (is_label || !is_cell(core, self.separator))
                && !is_cell(field, self.separator)
        })
    }

    /// Whether they are 0, 1, 2... or 1, 2, 3...
    pub(super) fn count_up(&self) -> bool {
        let counts_from = |first: usize| {
            self.fields.iter().zip(first..).all(|(field, count)| *field == count.to_string())
        };
        self.len() > 0 && (counts_from(0) || counts_from(1))
    }

    /// Whether they count up, or are three or more evenly spaced coordinates.
    pub(super) fn are_an_axis(&self) -> bool {
        self.count_up() || is_even(&self.numbers()) && self.fields[0] != self.fields[1]
    }

    /// What two or more all begin with, if they differ only in a number after it, as `V1` and `V2` do.
    pub(super) fn stem(&self) -> Option<&'a str> {
        let stem = stem_of(self.fields.get(1)?);
        self.fields.iter().all(|field| stem_of(field) == stem && *field != stem).then_some(stem)
    }
}

pub(super) fn stem_of(name: &str) -> &str {
    name.trim_end_matches(|last: char| last.is_ascii_digit() || ".,-".contains(last))
}

/// Whether a column of this name holds the names of rows.
pub(crate) fn names_rows(name: &str) -> bool {
    const NAMES: &str = "|#|row|rows|rowname|rownames|row.names|index|id|name|unnamed: 0";
    NAMES.split('|').any(|known| known.eq_ignore_ascii_case(name)) || name.contains('\\')
}

/// Whether a row or a column of this name sums up the others.
pub(super) fn is_total(name: &str) -> bool {
    const NAMES: &str = "total|totals|grand total|subtotal|row total|column total|sum|all|mean|average|summe|gesamt";
    NAMES.split('|').any(|known| known.eq_ignore_ascii_case(name.trim_end_matches(':')))
}
