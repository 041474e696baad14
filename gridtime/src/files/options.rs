//! What a caller can say about a file that the file does not say itself.

use crate::Value;

/// Settles what a file leaves open. By default, a table's layout is worked out from its content.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ReadOptions {
    pub(crate) wall: Option<Value>,
    pub(crate) header: Option<bool>,
    pub(crate) row_names: Option<bool>,
    pub(crate) decimal_mark: Option<DecimalMark>,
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

    /// Takes every cell of this value as a wall, in any format.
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
}
