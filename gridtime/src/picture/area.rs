//! Rectangles of cells, and the one that is worth looking at.

use gridtime_nostd::{Pos, Size};

use crate::Raster;

/// A grid of fewer cells is clear even when shown whole.
const FEWEST_CELLS: usize = 64 * 64;

/// A rectangle of at least one cell. Both corners are part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub min: Pos,
    pub max: Pos,
}

impl Area {
    pub fn cell(pos: Pos) -> Self {
        Self { min: pos, max: pos }
    }

    pub fn between(a: Pos, b: Pos) -> Self {
        Self::cell(a).union(Self::cell(b))
    }

    pub fn at(min: Pos, size: Size) -> Self {
        let max = Pos::new(min.row + size.rows - 1, min.col + size.cols - 1);
        Self { min, max }
    }

    pub fn whole(size: Size) -> Self {
        Self::at(Pos::default(), size)
    }

    pub fn size(self) -> Size {
        Size::new(self.max.row - self.min.row + 1, self.max.col - self.min.col + 1)
    }

    pub fn contains(self, pos: Pos) -> bool {
        self.intersection(Self::cell(pos)).is_some()
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: Pos::new(self.min.row.min(other.min.row), self.min.col.min(other.min.col)),
            max: Pos::new(self.max.row.max(other.max.row), self.max.col.max(other.max.col)),
        }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let min = Pos::new(self.min.row.max(other.min.row), self.min.col.max(other.min.col));
        let max = Pos::new(self.max.row.min(other.max.row), self.max.col.min(other.max.col));
        (min.row <= max.row && min.col <= max.col).then_some(Self { min, max })
    }

    /// With this many more rows and columns on each side, as far as a grid reaches.
    pub fn grown(self, by: Size, grid: Size) -> Self {
        let Self { min, max } = self;
        let inside =
            |row: usize, col: usize| Pos::new(row.min(grid.rows - 1), col.min(grid.cols - 1));
        Self {
            min: inside(min.row.saturating_sub(by.rows), min.col.saturating_sub(by.cols)),
            max: inside(max.row + by.rows, max.col + by.cols),
        }
    }

    /// Row by row, like [`Size::positions`].
    pub fn positions(self) -> impl Iterator<Item = Pos> {
        (self.min.row..=self.max.row)
            .flat_map(move |row| (self.min.col..=self.max.col).map(move |col| Pos::new(row, col)))
    }

    /// The whole grid, unless its open cells are an island in a sea of walls, as on the map that a
    /// robot has made. Then it is that island, with a margin.
    pub fn of_interest(raster: &Raster) -> Self {
        let cells = raster.size().cell_count();
        let is_small = |part: &Self| cells >= FEWEST_CELLS && part.size().cell_count() <= cells / 3;
        Self::round_open_cells(raster).filter(is_small).unwrap_or(Self::whole(raster.size()))
    }

    /// Works inward from each side, so that a grid with open borders is hardly read.
    fn round_open_cells(raster: &Raster) -> Option<Self> {
        let Size { rows, cols } = raster.size();
        let is_open = |row, col| !raster.is_wall(Pos::new(row, col));
        let is_open_row = |&row: &usize| (0..cols).any(|col| is_open(row, col));
        let (top, bottom) = ((0..rows).find(is_open_row)?, (0..rows).rfind(is_open_row)?);
        let is_open_col = |&col: &usize| (top..=bottom).any(|row| is_open(row, col));
        let (left, right) = ((0..cols).find(is_open_col)?, (0..cols).rfind(is_open_col)?);
        let margin = 2 + (bottom - top).max(right - left) / 20;
        let island = Self { min: Pos::new(top, left), max: Pos::new(bottom, right) };
        Some(island.grown(Size::new(margin, margin), raster.size()))
    }
}
