//! Telling the labels of rows and columns from cells.

use super::notation::Notation;

/// A row or a column of fields that may be labels.
pub(super) struct Labels<'a> {
    fields: Vec<&'a str>,
    separator: u8,
}

impl<'a> Labels<'a> {
    pub(super) fn new(fields: impl IntoIterator<Item = &'a String>, separator: u8) -> Self {
        Self { fields: fields.into_iter().map(String::as_str).collect(), separator }
    }

    pub(super) fn len(&self) -> usize {
        self.fields.len()
    }

    /// How many are neither numbers nor walls.
    pub(super) fn words(&self) -> usize {
        self.fields.iter().filter(|field| !Notation::is_cell(field, self.separator)).count()
    }

    pub(super) fn numbers(&self) -> Vec<f64> {
        self.fields
            .iter()
            .filter_map(|field| Some(Notation::either(field, self.separator)??.to_f64()))
            .collect()
    }

    pub(super) fn are_words(&self) -> bool {
        self.words() == self.len()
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
        let numbers = self.numbers();
        let [first, second, _, ..] = numbers[..] else { return self.count_up() };
        let step = second - first;
        numbers.len() == self.len()
            && numbers.windows(2).all(|pair| ((pair[1] - pair[0]) / step - 1.0).abs() < 0.02)
    }

    /// What they all begin with, if they differ only in a number after it, as `V1` and `V2` do.
    pub(super) fn stem(&self) -> Option<&'a str> {
        let first = stem_of(self.fields.first()?);
        self.fields.iter().all(|field| stem_of(field) == first && *field != first).then_some(first)
    }
}

pub(super) fn stem_of(name: &str) -> &str {
    name.trim_end_matches(|last: char| last.is_ascii_digit() || ".,-".contains(last))
}

/// Whether a column of this name holds the names of rows.
pub(super) fn names_rows(name: &str) -> bool {
    const NAMES: &[&str] = &[
        "",
        "#",
        "row",
        "rows",
        "rowname",
        "rownames",
        "row.names",
        "index",
        "id",
        "name",
        "unnamed: 0",
    ];
    NAMES.iter().any(|known| known.eq_ignore_ascii_case(name)) || name.contains('\\')
}
