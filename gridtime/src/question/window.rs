//! A part of the grid round near ends, in which to look for the lowest route first.
//!
//! That search floods all that is lower than the route, which may be most of the grid. A window has a
//! rim in place of the rest, at the earliest time, so no way round is lower than the rim makes it seem.
//! If the window's lowest route keeps off the rim, it is therefore the grid's.

use std::ops::Range;

use gridtime_nostd::{Objective, Pos, Size};

use crate::error::Result;
use crate::grid::cell_type::with_type;
use crate::{CellValue, Raster};

/// The cells between the ends and the first window's rim.
pub(super) const FIRST_MARGIN: usize = 16;

pub(super) struct Window {
    /// With the rim.
    pub(super) raster: Raster,
    corner: Pos,
    /// The rows and the columns of the grid that are within the rim.
    inner: [Range<usize>; 2],
}

impl Window {
    /// `None` if the window would be so large that the whole grid had better be searched.
    pub(super) fn around(
        ends: impl Iterator<Item = Pos> + Clone,
        margin: usize,
        surface: &Raster,
        objective: Objective,
    ) -> Result<Option<Self>> {
        let Size { rows, cols } = surface.size();
        let span = |along: fn(Pos) -> usize, count: usize, margin: usize| {
            let places = ends.clone().map(along);
            let (first, last) = (places.clone().min().unwrap_or(0), places.max().unwrap_or(0));
            first.saturating_sub(margin)..count.min(last + margin + 1)
        };
        let spans = |margin| [span(|pos| pos.row, rows, margin), span(|pos| pos.col, cols, margin)];
        let ([down, across], inner) = (spans(margin + 1), spans(margin));
        let (size, corner) =
            (Size::new(down.len(), across.len()), Pos::new(down.start, across.start));
        if size.cell_count() > rows * cols / 4 {
            return Ok(None);
        }
        let raster = with_type!(surface.cell_type(), T => cropped::<T>(surface, corner, size))?;
        let mut window = Self { raster, corner, inner };
        let [least, greatest] = window.raster.extremes().unwrap_or_default();
        let earliest = if objective == Objective::Minimax { least } else { greatest };
        for pos in size.positions() {
            if window.to_grid(pos).is_none() {
                window.raster.set(pos, Some(earliest))?;
            }
        }
        Ok(Some(window))
    }

    pub(super) fn to_window(&self, pos: Pos) -> Pos {
        Pos::new(pos.row - self.corner.row, pos.col - self.corner.col)
    }

    /// `None` on the rim.
    pub(super) fn to_grid(&self, pos: Pos) -> Option<Pos> {
        let Pos { row, col } = Pos::new(pos.row + self.corner.row, pos.col + self.corner.col);
        (self.inner[0].contains(&row) && self.inner[1].contains(&col)).then_some(Pos { row, col })
    }
}

fn cropped<T: CellValue>(surface: &Raster, corner: Pos, size: Size) -> Result<Raster> {
    let whole = surface.as_slice::<T>().unwrap_or_default().chunks(surface.size().cols);
    let rows = whole.skip(corner.row).take(size.rows).map(|row| &row[corner.col..][..size.cols]);
    let mut raster = Raster::from_cells(size, rows.flatten().copied().collect())?;
    for pos in size.positions() {
        if surface.is_wall(Pos::new(pos.row + corner.row, pos.col + corner.col)) {
            raster.set_wall(pos, true)?;
        }
    }
    Ok(raster)
}
