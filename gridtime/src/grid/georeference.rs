//! Where a raster lies on a map.

use gridtime_nostd::Pos;

use crate::error::{Error, Result};

/// The place and cell size of a north-up raster, in the coordinates of the file that it came from.
///
/// It holds the top left corner in place, so it stays true when rows and columns are added or
/// removed at the bottom and the right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Georeference {
    /// The bottom left corner when the raster had `rows` rows. With no rows it is the top left
    /// one. Some formats give one and some the other, and a detour would change the last digits.
    corner: MapPoint,
    rows: usize,
    pub(crate) cell_width: f64,
    pub(crate) cell_height: f64,
}

/// A point in map coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapPoint {
    /// Easting or longitude.
    pub x: f64,
    /// Northing or latitude.
    pub y: f64,
}

impl Georeference {
    pub(crate) fn new(
        bottom_left: MapPoint,
        rows: usize,
        cell_width: f64,
        cell_height: f64,
    ) -> Result<Self> {
        let MapPoint { x, y } = bottom_left;
        let is_size = |length: f64| length > 0.0 && (length * crate::MAX_SIDE as f64).is_finite();
        if !(x.is_finite() && y.is_finite() && is_size(cell_width) && is_size(cell_height)) {
            return Err(Error::malformed(format_args!(
                "expected a finite corner and a positive cell size, \
                 found the corner {x:?}, {y:?} and cells of {cell_width:?} by {cell_height:?}"
            )));
        }
        Ok(Self { corner: bottom_left, rows, cell_width, cell_height })
    }

    pub(crate) fn from_top_left(
        top_left: MapPoint,
        rows: usize,
        cell_width: f64,
        cell_height: f64,
    ) -> Result<Self> {
        let by_top = Self::new(top_left, 0, cell_width, cell_height)?;
        let by_bottom = Self::new(by_top.bottom_left(rows), rows, cell_width, cell_height)?;
        Ok(if by_bottom.top_left() == top_left { by_bottom } else { by_top })
    }

    /// Whether the bottom left corner alone would lose the top one's last digits.
    pub(crate) fn needs_top(&self) -> bool {
        self.rows == 0
    }

    pub(crate) fn top_left(&self) -> MapPoint {
        self.bottom_left(0)
    }

    /// The center of a cell.
    pub fn center(&self, pos: Pos) -> MapPoint {
        MapPoint {
            x: self.corner.x + (pos.col as f64 + 0.5) * self.cell_width,
            y: self.corner.y + (self.rows as f64 - pos.row as f64 - 0.5) * self.cell_height,
        }
    }

    /// The bottom left corner of a raster that now has this many rows.
    pub(crate) fn bottom_left(&self, rows: usize) -> MapPoint {
        let y = self.corner.y + (self.rows as f64 - rows as f64) * self.cell_height;
        MapPoint { y, ..self.corner }
    }
}
