//! Positions, sizes and the steps between cells.

use core::fmt;

/// The limit on a side, and on the cells of a search with a workspace, is 2 to this power: 30, or 14
/// on a 16-bit chip. Distances then fit an `isize`, and a row and a column pack into a `u32`.
pub(crate) const SIZE_BITS: u32 = if usize::BITS < 32 { 14 } else { 30 };

/// The position of a cell, counted from 0 at the top left. Displays as `row,col`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Pos {
    /// Rows below the top one.
    pub row: usize,
    /// Columns right of the left one.
    pub col: usize,
}

impl Pos {
    pub(crate) const OUTSIDE: Self = Self::new(usize::MAX, 0);

    /// The cell in `row` and `col`.
    #[inline]
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// A step off the top or the left wraps to a position that no grid contains.
    #[inline(always)]
    pub(crate) fn moved(self, by: Offset) -> Self {
        Self::new(self.row.wrapping_add_signed(by.rows), self.col.wrapping_add_signed(by.cols))
    }

    #[inline(always)]
    pub(crate) fn offset_to(self, other: Self) -> Offset {
        Offset::new(
            other.row.wrapping_sub(self.row).cast_signed(),
            other.col.wrapping_sub(self.col).cast_signed(),
        )
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

/// The rows and columns of a grid. Displays as `ROWSxCOLS`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Size {
    /// The number of rows.
    pub rows: usize,
    /// The number of columns.
    pub cols: usize,
}

impl Size {
    /// A size of `rows` by `cols`.
    #[inline]
    pub const fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    /// Rows times columns, or `usize::MAX` if that overflows.
    #[inline]
    pub const fn cell_count(self) -> usize {
        self.rows.saturating_mul(self.cols)
    }

    /// Whether `pos` is a cell of a grid of this size.
    #[inline(always)]
    pub const fn contains(self, pos: Pos) -> bool {
        pos.row < self.rows && pos.col < self.cols
    }

    /// Where `pos` is among cells stored row by row, or `None` outside the grid.
    ///
    /// ```
    /// # use gridtime_nostd::{Pos, Size};
    /// assert_eq!(Size::new(2, 3).index_of(Pos::new(1, 0)), Some(3));
    /// assert_eq!(Size::new(2, 3).index_of(Pos::new(0, 3)), None);
    /// ```
    #[inline(always)]
    pub const fn index_of(self, pos: Pos) -> Option<usize> {
        if self.contains(pos) {
            Some(pos.row.wrapping_mul(self.cols).wrapping_add(pos.col))
        } else {
            None
        }
    }

    /// Every position, row by row.
    pub fn positions(self) -> impl Iterator<Item = Pos> + Clone {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Pos::new(row, col)))
    }

    /// The position after `pos`, row by row. After the last comes one outside the grid.
    #[inline]
    pub(crate) fn after(self, pos: Pos) -> Pos {
        match pos.col.wrapping_add(1) {
            col if col < self.cols => Pos::new(pos.row, col),
            _ => Pos::new(pos.row.wrapping_add(1), 0),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

/// The way from one cell to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Offset {
    pub(crate) rows: isize,
    pub(crate) cols: isize,
}

impl Offset {
    pub(crate) const STAY: Self = Self::new(0, 0);

    pub(crate) const fn new(rows: isize, cols: isize) -> Self {
        Self { rows, cols }
    }

    #[inline(always)]
    pub(crate) fn reversed(self) -> Self {
        Self::new(self.rows.wrapping_neg(), self.cols.wrapping_neg())
    }

    #[inline(always)]
    pub(crate) fn is_diagonal(self) -> bool {
        self.rows != 0 && self.cols != 0
    }

    /// The steps to the two cells beside this diagonal one.
    #[inline(always)]
    pub(crate) fn sides(self) -> [Self; 2] {
        [Self::new(0, self.cols), Self::new(self.rows, 0)]
    }

    /// The length in steps between cells that share a side.
    #[inline(always)]
    pub(crate) fn manhattan(self) -> usize {
        self.rows.unsigned_abs().wrapping_add(self.cols.unsigned_abs())
    }

    /// The length in steps that may be diagonal.
    #[inline(always)]
    pub(crate) fn chebyshev(self) -> usize {
        self.rows.unsigned_abs().max(self.cols.unsigned_abs())
    }

    /// One step this way, along the axis with more left to go.
    #[inline(always)]
    pub(crate) fn first_step(self) -> Self {
        let [step, _] = self.unit_steps();
        step
    }

    /// [`first_step`](Self::first_step), and one step this way along the other axis.
    #[inline(always)]
    pub(crate) fn unit_steps(self) -> [Self; 2] {
        let unit = |length: isize| if length < 0 { -1 } else { 1 };
        let (vertical, horizontal) = (Self::new(unit(self.rows), 0), Self::new(0, unit(self.cols)));
        if self.rows.unsigned_abs() > self.cols.unsigned_abs() {
            [vertical, horizontal]
        } else {
            [horizontal, vertical]
        }
    }
}
