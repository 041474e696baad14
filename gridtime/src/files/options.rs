//! What a caller can say about a file that the file does not say itself.

use crate::{Choice, DecimalMark, Layout, Named, Value};

/// Settles what a file leaves open. By default, everything is worked out from its content.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReadOptions {
    /// Cells of these values are walls, in any format.
    pub walls: Vec<Value>,
    /// Cells of these values are times, though they look like fillers.
    pub kept_values: Vec<Value>,
    /// Whether a table has a header row.
    pub header: Option<bool>,
    /// Whether a table's first column holds the names of its rows.
    pub row_names: Option<bool>,
    /// The decimal mark of a table.
    pub decimal_mark: Option<DecimalMark>,
    /// What the lines of a plain text file stand for.
    pub layout: Option<Layout>,
    /// The column that holds the value of a point, by its name or its number from 1.
    pub column: Option<String>,
    /// Whether a table's totals, commented-out rows and rows of bare separators are cells.
    pub keep_all: bool,
    /// Whether the unknown cells of a ROS map may be crossed. By default they are walls.
    pub open_unknown: bool,
}

impl ReadOptions {
    /// These options, with a choice that an error or a note offered.
    #[must_use]
    pub fn with(mut self, choice: Choice) -> Self {
        match choice {
            Choice::Header(has_header) => self.header = Some(has_header),
            Choice::RowNames(has_names) => self.row_names = Some(has_names),
            Choice::DecimalMark(mark) => self.decimal_mark = Some(mark),
            Choice::Layout(layout) => self.layout = Some(layout),
            Choice::Column(column) => self.column = Some(column),
            Choice::KeepAll => self.keep_all = true,
            Choice::OpenUnknown => self.open_unknown = true,
            Choice::Wall(number) => self.walls.extend(number.parse::<Value>()),
            Choice::KeepValue(number) => self.kept_values.extend(number.parse::<Value>()),
        }
        self
    }
}

impl Named for Layout {
    const NAMES: &[(Self, &str)] = &[
        (Self::Table, "table"),
        (Self::Lattice, "lattice"),
        (Self::Indexed, "indexed"),
        (Self::Digits, "digits"),
    ];
}

impl Named for DecimalMark {
    const NAMES: &[(Self, &str)] = &[(Self::Point, "point"), (Self::Comma, "comma")];
}
