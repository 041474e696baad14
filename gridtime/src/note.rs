//! What a reader tells about a file, and the choices that would read it another way.
//!
//! No sentence here names a flag or a button. Each front end words a [`Choice`] in its own terms.

use std::fmt::{self, Display};
use std::ops::Deref;

/// A way to read a file, which settles an [`Error`](crate::Error) or undoes what a [`Note`] reports.
/// [`ReadOptions::with`](crate::ReadOptions::with) applies it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Whether a table's first row of numbers is a header.
    Header(bool),
    /// Whether a table's first column holds the names of its rows.
    RowNames(bool),
    /// The decimal mark of a table.
    DecimalMark(DecimalMark),
    /// What the lines of a text file stand for.
    Layout(Layout),
    /// The column that holds the value of a point, by its name or its number from 1.
    Column(String),
    /// Totals, commented-out rows and rows of bare separators are cells.
    KeepAll,
    /// A ROS map's unknown cells may be crossed.
    OpenUnknown,
    /// Cells of this number are walls.
    Wall(String),
    /// Cells of this number are times, though it looks like a filler.
    KeepValue(String),
}

/// What the lines of a plain text file stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// Each line is a row, and each field a cell.
    Table,
    /// Each line is a point: `x y value`.
    Lattice,
    /// Each line is a cell: `row col value`.
    Indexed,
    /// Each line is a row, and each character a cell.
    Digits,
}

/// What separates a number's fraction from its whole part. The other mark may group thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

/// One clause on what was done, such as "skipped 2 comment lines". It never doubts the result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    text: String,
    choices: Vec<Choice>,
}

impl Note {
    pub(crate) fn new(
        text: impl Into<String>,
        undone_by: impl IntoIterator<Item = Choice>,
    ) -> Self {
        Self { text: text.into(), choices: Vec::from_iter(undone_by) }
    }

    /// The choices, any one of which would undo what this reports.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }
}

impl<T: Into<String>> From<T> for Note {
    fn from(text: T) -> Self {
        Self::new(text, [])
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// The notes on one file. They display as one line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes(Vec<Note>);

impl Notes {
    pub(crate) fn push(&mut self, note: impl Into<Note>) {
        self.0.push(note.into());
    }

    pub(crate) fn extend(&mut self, notes: impl IntoIterator<Item: Into<Note>>) {
        self.0.extend(notes.into_iter().map(Into::into));
    }
}

impl Deref for Notes {
    type Target = [Note];

    fn deref(&self) -> &[Note] {
        &self.0
    }
}

impl Display for Notes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(|note| &*note.text).collect::<Vec<_>>().join("; "))
    }
}
