//! The part of a grid that is worth looking at.

use gridtime_nostd::{Pos, Size};

use crate::Raster;

/// A grid of fewer cells is clear even when shown whole.
const FEWEST_CELLS: usize = 64 * 64;

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subject {
    /// Its top left cell.
    pub corner: Pos,
    /// Its rows and columns.
    pub size: Size,
}

impl Subject {
    /// The whole grid, unless its open cells are an island in a sea of walls, as on the map that a
    /// robot has made. Then it is that island, with a margin.
    pub fn of(raster: &Raster) -> Self {
        let whole = raster.size();
        let is_small = |part: &Self| {
            whole.cell_count() >= FEWEST_CELLS && part.size.cell_count() <= whole.cell_count() / 3
        };
        Self::round_open_cells(raster).filter(is_small).unwrap_or(Self::whole(whole))
    }

    pub(super) fn whole(size: Size) -> Self {
        Self { corner: Pos::new(0, 0), size }
    }

    pub(super) fn contains(self, Pos { row, col }: Pos) -> bool {
        let Self { corner, size } = self;
        size.contains(Pos::new(row.wrapping_sub(corner.row), col.wrapping_sub(corner.col)))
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
        let corner = Pos::new(top.saturating_sub(margin), left.saturating_sub(margin));
        let (bottom, right) = (rows.min(bottom + margin + 1), cols.min(right + margin + 1));
        Some(Self { corner, size: Size::new(bottom - corner.row, right - corner.col) })
    }
}
