//! What a caller can say about a file that the file does not say itself.

use crate::{Named, Value};

/// Settles what a file leaves open. By default, a table's layout is worked out from its content.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ReadOptions {
    pub(crate) wall: Option<Value>,
    pub(crate) header: Option<bool>,
    pub(crate) row_names: Option<bool>,
    pub(crate) decimal_mark: Option<DecimalMark>,
    pub(crate) layout: Option<Layout>,
    pub(crate) keep_all: bool,
    pub(crate) open_unknown: bool,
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

impl Named for Layout {
    const NAMES: &[(Self, &str)] = &[
        (Self::Table, "table"),
        (Self::Lattice, "lattice"),
        (Self::Indexed, "indexed"),
        (Self::Digits, "digits"),
    ];
}

/// What parts a number's fraction from its whole part. The other mark may group thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

impl ReadOptions {
    /// Options that leave everything to the file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes every cell of this value as a wall, in any format. For several values, see
    /// [`Opened::add_walls`](crate::Opened::add_walls).
    #[must_use]
    pub fn with_wall(self, value: Value) -> Self {
        Self { wall: Some(value), ..self }
    }

    /// Says whether a table has a header row.
    #[must_use]
    pub fn with_header(self, has_header: bool) -> Self {
        Self { header: Some(has_header), ..self }
    }

    /// Says whether a table's first column holds the names of its rows.
    #[must_use]
    pub fn with_row_names(self, has_row_names: bool) -> Self {
        Self { row_names: Some(has_row_names), ..self }
    }

    /// Says which decimal mark a table uses.
    #[must_use]
    pub fn with_decimal_mark(self, mark: DecimalMark) -> Self {
        Self { decimal_mark: Some(mark), ..self }
    }

    /// Says what the lines of a plain text file stand for.
    #[must_use]
    pub fn with_layout(self, layout: Layout) -> Self {
        Self { layout: Some(layout), ..self }
    }

    /// Says whether a table's totals, commented-out rows and rows of bare separators are cells.
    #[must_use]
    pub fn with_keep_all(self, keep_all: bool) -> Self {
        Self { keep_all, ..self }
    }

    /// Says whether the unknown cells of a ROS map may be crossed. By default they are walls.
    #[must_use]
    pub fn with_open_unknown(self, open_unknown: bool) -> Self {
        Self { open_unknown, ..self }
    }

    /// What [`with_open_unknown`](Self::with_open_unknown) set.
    pub fn open_unknown(&self) -> bool {
        self.open_unknown
    }

    /// What [`with_wall`](Self::with_wall) set.
    pub fn wall(&self) -> Option<Value> {
        self.wall
    }

    /// What [`with_header`](Self::with_header) set.
    pub fn header(&self) -> Option<bool> {
        self.header
    }

    /// What [`with_row_names`](Self::with_row_names) set.
    pub fn row_names(&self) -> Option<bool> {
        self.row_names
    }

    /// What [`with_decimal_mark`](Self::with_decimal_mark) set.
    pub fn decimal_mark(&self) -> Option<DecimalMark> {
        self.decimal_mark
    }

    /// What [`with_layout`](Self::with_layout) set.
    pub fn layout(&self) -> Option<Layout> {
        self.layout
    }

    /// What [`with_keep_all`](Self::with_keep_all) set.
    pub fn keep_all(&self) -> bool {
        self.keep_all
    }
}
