//! Where a raster lies on a map.

use gridtime_nostd::{Pos, Size, Wrap};

use crate::Value;
use crate::error::{Error, ErrorKind, Result};

/// The affine transform from a raster's rows and columns to the coordinates of the file that it came
/// from. North need not be up.
///
/// It holds the first cell in place, so it stays true when rows and columns are added or removed at
/// the bottom and the right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Georeference {
    /// The bottom left corner when the raster had `rows` rows. With no rows it is the top left
    /// one. Some formats give one and some the other, and a detour would change the last digits.
    anchor: MapPoint,
    rows: usize,
    per_col: MapPoint,
    per_row: MapPoint,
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
    /// A north-up raster.
    pub(crate) fn new(
        bottom_left: MapPoint,
        rows: usize,
        cell_width: f64,
        cell_height: f64,
    ) -> Result<Self> {
        if !(cell_width > 0.0 && cell_height > 0.0) {
            return Err(Error::malformed(format_args!(
                "expected a positive cell size, found cells of {cell_width:?} by {cell_height:?}"
            )));
        }
        let steps = [MapPoint { x: cell_width, y: 0.0 }, MapPoint { x: 0.0, y: -cell_height }];
        Self::from_steps(bottom_left, rows, steps)
    }

    /// Cells of 1 from 0,0, which is what a format that must have a place gives a bare grid.
    pub(crate) fn bare(rows: usize) -> Self {
        let [anchor, per_col, per_row] =
            [(0.0, 0.0), (1.0, 0.0), (0.0, -1.0)].map(|(x, y)| MapPoint { x, y });
        Self { anchor, rows, per_col, per_row }
    }

    /// From the outer corner of the last row's first cell, and [`steps`](Self::steps).
    pub(crate) fn from_steps(anchor: MapPoint, rows: usize, steps: [MapPoint; 2]) -> Result<Self> {
        // A turn that moves no cell by a millionth of its size is a rounding error.
        let [per_col, per_row] = steps.map(|MapPoint { x, y }| {
            let [x, y] =
                [x, y].map(|part| if part.abs() < 1e-11 * x.hypot(y) { 0.0 } else { part });
            MapPoint { x, y }
        });
        let place = Self { anchor, rows, per_col, per_row };
        let far = place.corner(Pos::new(crate::MAX_SIDE, crate::MAX_SIDE));
        if !(far.x.is_finite() && far.y.is_finite() && place.determinant() != 0.0) {
            let ([width, height], MapPoint { x, y }) = (place.cell_size(), anchor);
            return Err(Error::malformed(format_args!(
                "expected a finite corner and cells that have an area, \
                 found the corner {x:?}, {y:?} and cells of {width:?} by {height:?}"
            )));
        }
        Ok(place)
    }

    /// From GDAL's six numbers, for a raster of so many rows. See [`transform`](Self::transform).
    pub fn from_transform(transform: [f64; 6], rows: usize) -> Result<Self> {
        let [x, col_x, row_x, y, col_y, row_y] = transform;
        let steps = [MapPoint { x: col_x, y: col_y }, MapPoint { x: row_x, y: row_y }];
        let by_top = Self::from_steps(MapPoint { x, y }, 0, steps)?;
        let by_bottom = Self { anchor: by_top.corner(Pos::new(rows, 0)), rows, ..by_top };
        let is_exact = by_top.is_north_up() && by_bottom.transform() == by_top.transform();
        Ok(if is_exact { by_bottom } else { by_top })
    }

    /// GDAL's six numbers, which take a cell's top left corner to the map:
    /// `x = t[0] + col * t[1] + row * t[2]` and `y = t[3] + col * t[4] + row * t[5]`.
    pub fn transform(&self) -> [f64; 6] {
        let (MapPoint { x, y }, [per_col, per_row]) = (self.corner(Pos::new(0, 0)), self.steps());
        [x, per_col.x, per_row.x, y, per_col.y, per_row.y]
    }

    /// What a column adds to x and y, and what a row adds.
    pub fn steps(&self) -> [MapPoint; 2] {
        [self.per_col, self.per_row]
    }

    /// The width and the height of a cell, in map units.
    pub fn cell_size(&self) -> [f64; 2] {
        self.steps().map(|step| step.x.hypot(step.y))
    }

    /// Whether x changes only from column to column, and y only from row to row.
    pub fn is_axis_aligned(&self) -> bool {
        self.per_col.y == 0.0 && self.per_row.x == 0.0
    }

    pub(crate) fn is_north_up(&self) -> bool {
        self.is_axis_aligned() && self.per_col.x > 0.0 && self.per_row.y < 0.0
    }

    /// Whether the bottom left corner alone would lose the top one's last digits.
    pub(crate) fn needs_top(&self) -> bool {
        self.rows == 0
    }

    /// The center of a cell.
    pub fn center(&self, pos: Pos) -> MapPoint {
        self.point(pos.row as f64 + 0.5, pos.col as f64 + 0.5)
    }

    /// The top left corner of a cell, which may lie past the raster's last row or column.
    pub fn corner(&self, pos: Pos) -> MapPoint {
        self.point(pos.row as f64, pos.col as f64)
    }

    fn point(&self, row: f64, col: f64) -> MapPoint {
        let (Self { anchor, per_col, per_row, .. }, row) = (self, row - self.rows as f64);
        MapPoint {
            x: anchor.x + col * per_col.x + row * per_row.x,
            y: anchor.y + col * per_col.y + row * per_row.y,
        }
    }

    /// The cell that holds a point. With a `turn`, x counts modulo that, as a longitude does. A point
    /// just over a joined edge is on the other side.
    pub(crate) fn cell_at(
        &self,
        point: MapPoint,
        size: Size,
        wrap: Wrap,
        turn: Option<f64>,
    ) -> Result<Pos> {
        // A point that is typed on a line between cells must not fall short of it by a rounding.
        let index =
            |cells: f64| if cells.is_nan() { isize::MIN } else { (cells + 1e-9).floor() as isize };
        let cell = |x| {
            let [row, col] = self.locate(MapPoint { x, ..point }).map(|at| index(at) as usize);
            Pos::new(row, col)
        };
        let middle = self.point(size.rows as f64 / 2.0, size.cols as f64 / 2.0).x;
        let nearest =
            turn.map_or(point.x, |turn| point.x - ((point.x - middle) / turn).round() * turn);
        let cells = [cell(point.x), cell(nearest), wrap.fold(size, cell(nearest))];
        cells.into_iter().find(|&pos| size.contains(pos)).ok_or_else(|| {
            let corners = [(0, 0), (0, size.cols), (size.rows, 0), (size.rows, size.cols)]
                .map(|(row, col)| self.corner(Pos::new(row, col)));
            let [x, y] = [corners.map(|at| at.x), corners.map(|at| at.y)].map(|mut all| {
                all.sort_by(f64::total_cmp);
                format!("{} to {}", Value::from(all[0]).rounded(), Value::from(all[3]).rounded())
            });
            let turned = if self.is_axis_aligned() { "" } else { "is turned and " };
            let message =
                format!("this point is outside the map, which {turned}spans x {x} and y {y}");
            Error::new(ErrorKind::Size, message)
        })
    }

    /// How many rows and how many columns a point lies from the raster's top left corner.
    fn locate(&self, point: MapPoint) -> [f64; 2] {
        let (Self { per_col, per_row, .. }, corner) = (self, self.corner(Pos::new(0, 0)));
        let (x, y) = (point.x - corner.x, point.y - corner.y);
        [per_col.x * y - per_col.y * x, per_row.y * x - per_row.x * y]
            .map(|cross| cross / self.determinant())
    }

    /// A cell's area in map units. It is negative unless the raster is the map's mirror image.
    pub(crate) fn determinant(&self) -> f64 {
        self.per_col.x * self.per_row.y - self.per_col.y * self.per_row.x
    }
}
