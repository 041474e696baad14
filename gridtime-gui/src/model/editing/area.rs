//! Rectangles of cells, and places that may lie off the grid.

use gridtime::gridtime_nostd::{Pos, Size};

/// A rectangle of at least one cell. Both corners are part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) min: Pos,
    pub(crate) max: Pos,
}

impl Area {
    pub(crate) fn cell(pos: Pos) -> Self {
        Self { min: pos, max: pos }
    }

    pub(crate) fn between(a: Pos, b: Pos) -> Self {
        Self::cell(a).union(Self::cell(b))
    }

    pub(crate) fn at(min: Pos, size: Size) -> Self {
        let max = Pos::new(min.row + size.rows - 1, min.col + size.cols - 1);
        Self { min, max }
    }

    pub(crate) fn whole(size: Size) -> Self {
        Self::at(Pos::default(), size)
    }

    pub(crate) fn size(self) -> Size {
        Size::new(self.max.row - self.min.row + 1, self.max.col - self.min.col + 1)
    }

    pub(crate) fn contains(self, pos: Pos) -> bool {
        self.intersection(Self::cell(pos)).is_some()
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: Pos::new(self.min.row.min(other.min.row), self.min.col.min(other.min.col)),
            max: Pos::new(self.max.row.max(other.max.row), self.max.col.max(other.max.col)),
        }
    }

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let min = Pos::new(self.min.row.max(other.min.row), self.min.col.max(other.min.col));
        let max = Pos::new(self.max.row.min(other.max.row), self.max.col.min(other.max.col));
        (min.row <= max.row && min.col <= max.col).then_some(Self { min, max })
    }

    /// With this many more rows and columns on each side, as far as a grid reaches.
    pub(crate) fn grown(self, by: Size, grid: Size) -> Self {
        let (rows, cols) = (by.rows.cast_signed(), by.cols.cast_signed());
        let moved =
            |pos, sign| SignedPos::from(pos).moved(sign * rows, sign * cols).nearest_in(grid);
        Self { min: moved(self.min, -1), max: moved(self.max, 1) }
    }

    /// Row by row, like [`Size::positions`].
    pub(crate) fn positions(self) -> impl Iterator<Item = Pos> {
        (self.min.row..=self.max.row)
            .flat_map(move |row| (self.min.col..=self.max.col).map(move |col| Pos::new(row, col)))
    }
}

/// Where a cell would be if the grid had no edges: a stroke may leave the grid and come back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SignedPos {
    pub(crate) row: isize,
    pub(crate) col: isize,
}

impl SignedPos {
    pub(crate) fn moved(self, rows: isize, cols: isize) -> Self {
        Self { row: self.row + rows, col: self.col + cols }
    }

    pub(crate) fn inside(self, size: Size) -> Option<Pos> {
        let pos = Pos::new(self.row.try_into().ok()?, self.col.try_into().ok()?);
        size.contains(pos).then_some(pos)
    }

    pub(crate) fn nearest_in(self, size: Size) -> Pos {
        let clamp = |index: isize, count: usize| index.max(0).cast_unsigned().min(count - 1);
        Pos::new(clamp(self.row, size.rows), clamp(self.col, size.cols))
    }
}

impl From<Pos> for SignedPos {
    fn from(pos: Pos) -> Self {
        Self { row: pos.row.cast_signed(), col: pos.col.cast_signed() }
    }
}
