//! Telling a title or a header from a table's first row of cells.

use super::labels::{Labels, names_rows};
use super::notation::Notation;
use super::records::{Row, Table};
use crate::error::{Error, Result};

/// A row that may stand above the cells, with its fields.
pub(super) struct Heading<'a> {
    pub(super) row: &'a Row,
    pub(super) names: Vec<String>,
}

impl<'a> Heading<'a> {
    pub(super) fn of(table: &Table, row: &'a Row) -> Result<Self> {
        Ok(Self { row, names: table.fields(row)? })
    }

    /// Whether this is a title or a header in words. Numbers with a word among them are a typo.
    pub(super) fn is_text(&self, table: &Table, next: &Row, last: &Row) -> bool {
        let all = Labels::new(&self.names, table.separator);
        let (words, numbers) = (all.words(), all.numbers().len());
        let is_word = |row: &Row| !Notation::is_cell(&row.first, table.separator);
        let leads_cells = next.line == self.row.line + 1
            && !next.first.is_empty()
            && is_word(next) == is_word(last);
        let is_full_row =
            self.row.used >= last.used || leads_cells && self.row.fields == last.fields;
        // A lone word that begins like a number is a mistyped cell of a grid with one column.
        let is_mistyped =
            last.fields == 1 && self.row.first.starts_with(|first: char| first.is_ascii_digit());
        words > 0
            && !is_mistyped
            && (numbers == 0 || is_word(self.row) && (words > numbers || !is_full_row))
    }

    /// Whether this row of numbers gives the grid's size or labels its columns.
    pub(super) fn is_numeric_header(
        &self,
        table: &Table,
        rest: &[Row],
        notes: &mut Vec<String>,
    ) -> Result<bool> {
        let all = Labels::new(&self.names, table.separator);
        let width = rest.iter().map(|row| row.used).max().unwrap_or(0);
        let (rows, cols) = (rest.len() as f64, width as f64);
        let numbers = all.numbers();
        if numbers.len() == all.len()
            && [&[rows, cols][..], &[cols, rows], &[rows]].contains(&&numbers[..])
        {
            if all.len() != width
                && (all.len() == 2 || rest.len() == width)
                && (self.row.fields != rest[0].fields)
            {
                return Ok(true);
            }
            if numbers == [rows, 2.0] && width == 2 && table.separator == b' ' {
                let doubt =
                    Error::malformed("this line may give the grid's size or be its first row");
                return Err(doubt
                    .settled_by("give --header or --no-header")
                    .at_line(self.row.line));
            }
        }
        let columns = Labels::new(self.names.iter().skip(1), table.separator);
        let row_names = Labels::new(rest.iter().map(|row| &row.first), table.separator);
        let are_row_names = row_names.are_words() || row_names.are_an_axis();
        let corner = &self.row.first;
        let is_labelled = !Notation::is_cell(corner, table.separator)
            && !row_names.are_words()
            && columns.len() > 1;
        if (names_rows(corner) || is_labelled)
            && are_row_names
            && (columns.are_an_axis()
                || !corner.is_empty() && names_rows(corner)
                || row_names.are_words())
        {
            return Ok(true);
        }
        if all.len() < 2 || !all.count_up() {
            return Ok(false);
        }
        let is_from_r = self.row.has_quotes && all.len() + 1 == width && are_row_names;
        if is_from_r || corner == "0" && are_floats(&table.fields(&rest[0])?) {
            return Ok(true);
        }
        notes.extend((all.len() > 2).then(|| {
            format!(
                "line {} counts up like a header, but was read as cells (--header skips it)",
                self.row.line
            )
        }));
        Ok(false)
    }
}

/// Whether a row is written as pandas writes floats, unlike the whole numbers that name its columns.
fn are_floats(fields: &[String]) -> bool {
    let mut numbers = fields.iter().filter(|field| !field.is_empty());
    let is_telling =
        numbers.clone().count() > 4 || numbers.clone().any(|field| field.ends_with(".0"));
    is_telling && numbers.all(|field| field.contains(['.', ',']))
}
